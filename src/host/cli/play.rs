//! `zeddy [FILE]`: play in a window, or else in the terminal, or else as `run` does.

use std::io::{self, IsTerminal};

use rand::TryRng;
use rand::rngs::SysRng;

use super::headless::{Output, headless};
use super::options::MachineOptions;
use super::{Result, Status, say};
use crate::host::files;
use crate::host::session::{Session, is_rom};
use crate::host::settings::{self, MAX_SCALE, SettingsFile};
use crate::host::terminal::Terminal;
use crate::host::window::Window;
use crate::machine::Model;
use crate::operator::{Operator, Rom};
use crate::player::{Action, Arrows, MAX_TYPED_MEGABYTES, Typing};
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    machine: MachineOptions,

    /// Play in the terminal, even where there is a display
    #[arg(long, help_heading = "Playing")]
    terminal: bool,

    /// Start FILE again whenever it changes
    #[arg(long, requires = "file", help_heading = "Playing")]
    watch: bool,

    /// What the keys do [default: natural]
    #[arg(
        long,
        value_name = "MODE",
        ignore_case = true,
        help_heading = "Playing"
    )]
    keyboard: Option<Typing>,

    /// The keys that left, down, up, right and Tab press in a game [default: 56780]
    #[arg(long, value_name = "KEYS", help_heading = "Playing")]
    arrows: Option<Arrows>,

    /// The picture's magnification when the window opens [default: 2]
    #[arg(long, value_name = "N", help_heading = "Playing")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_SCALE)))]
    scale: Option<u8>,

    /// Start with the picture filling the screen
    #[arg(long, conflicts_with = "terminal", help_heading = "Playing")]
    full_screen: bool,

    /// No sound
    #[arg(long, help_heading = "Playing")]
    mute: bool,
}

impl Args {
    fn settings(&self) -> Result<SettingsFile> {
        let loaded = self.machine.settings()?;
        let mut settings = loaded.clone();
        settings.keyboard = self.keyboard.unwrap_or(settings.keyboard);
        settings.arrows = self.arrows.unwrap_or(settings.arrows);
        settings.scale = self.scale.unwrap_or(settings.scale);
        settings.sound &= !self.mute;
        Ok(SettingsFile::new(settings::path(), loaded, settings))
    }
}

pub fn run(args: Args) -> Result {
    let settings = args.settings()?;
    // The player starts without a ROM that has gone, since that is where another is chosen.
    let mut usable = settings.now().clone();
    let missing_roms = usable.take_missing_roms();
    let mut launch = args.machine.launch(&usable, SysRng.try_next_u64()?)?;
    let rom = launch.file.take_if(|file| is_rom(file));
    // A bad one is refused here, as any other file is.
    let own_rom = rom.as_ref().map(Rom::open).transpose()?;
    if let Some(rom) = own_rom {
        if rom.fits(Model::Zx80) {
            launch.config.model.get_or_insert(Model::Zx80);
        }
        launch.config.rom = Some(rom);
    }
    let operator = launch.operator()?;
    let (window, no_window) = match (!args.terminal).then(|| Window::open(settings.now())) {
        Some(Ok(window)) => (Some(window), None),
        Some(Err(cause)) => (None, Some(format!("there is no window: {cause}"))),
        None => (None, None),
    };
    // In a terminal, this is there to be read once the player has ended.
    no_window.iter().for_each(say);
    if window.is_none() && !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        if let Some(rom) = missing_roms.first() {
            return Err(
                format!("{} has gone (it is named in settings.toml)", rom.display()).into(),
            );
        }
        super::interrupt::end_between_files()?;
        return type_piped_input(operator, &args.machine);
    }

    let data = settings::data_folder();
    let mut session = Session::new(operator, launch, settings, data);
    session.save_play = Some(super::recorded::save);
    session.connect_sound();
    session.connect_pads();
    for rom in missing_roms {
        let warning = format!(
            "{} has gone, so the built-in ROM is in use; F3 chooses one",
            rom.display()
        );
        say(&warning);
        session.input(|player| player.show_failure(warning));
    }
    if let Some(rom) = rom {
        session.input(|player| player.act(Action::Open(rom)));
    }
    if window.is_some() {
        session.show_in_window(args.full_screen);
    }
    if args.watch {
        session.watch();
    }
    // Asked to end, the player first gives back the terminal and keeps what was typed.
    super::interrupt::flag_any_end(session.finish_flag())?;
    let played: Result<()> = match window {
        Some(window) => window.play(&mut session).map_err(Into::into),
        None => Terminal::open()
            .and_then(|terminal| terminal.play(&mut session))
            .map_err(Into::into),
    };
    session.finish().iter().for_each(say);
    played.map(|()| Status::Fine)
}

fn type_piped_input(mut operator: Operator, options: &MachineOptions) -> Result {
    say("no window or terminal, so running as `zeddy run` and typing the lines of standard input");
    let typed = piped_input()
        .and_then(|text| Ok(text.lines().try_for_each(|line| operator.type_line(line))?));
    typed.map_err(|error| format!("standard input: {error}"))?;
    headless(operator, options, &Output::default())
}

/// The text that is piped in. A keyboard is not waited for, as its owner could not see the screen.
fn piped_input() -> Result<String> {
    if io::stdin().is_terminal() {
        return Ok(String::new());
    }
    let bytes = files::read_at_most(io::stdin(), MAX_TYPED_MEGABYTES, "typing")?;
    Ok(text::normalised(&text::decode(&bytes)))
}
