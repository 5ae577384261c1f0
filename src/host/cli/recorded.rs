//! Writing a play as a script. Each way of stating the machine is tried by running the script, and
//! the plainest that ends just as the play did is kept.

use std::path::{Path, PathBuf};

use super::Result;
use super::scripted::switch_on;
use super::tool_files::ToolFiles;
use crate::debug::{Purpose, Script, Symbols, TestResult};
use crate::host::files;
use crate::machine::{AddOns, Hz, Spec, View};
use crate::operator::{LoadMode, Operator, Start, snapshot};
use crate::player::Play;

const ADVICE: &str =
    "# `zeddy test` repeats it. With --script, run, profile, raster and debug work on
# the part from `begin` to `end`.";

/// Writes the script in `folder`, with a snapshot if it needs one, and returns its path.
pub fn save(play: &Play, folder: &Path) -> Result<PathBuf> {
    let Spec { model, ram, .. } = play.end.machine().spec();
    let steps = play.steps.clone() + &Script::expecting_screen(&play.end);
    let with_head = |head: &str| format!("# A play on a {model} {ram}.\n{ADVICE}\n{head}\n{steps}");
    let stem = play.source.stem() + "-play";
    let heads = heads(play, folder).unwrap_or_default();
    let mut scripts = heads.iter().map(|head| with_head(head));
    let script = match scripts.find(|script| repeats(script, play, folder).unwrap_or(false)) {
        Some(script) => script,
        None => {
            let bytes = play.start.proven_snapshot()?;
            let path = files::write_new(folder, &stem, snapshot::EXTENSION, &bytes)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let script = with_head(&format!("load \"{name}\"\n"));
            if !repeats(&script, play, folder)? {
                let start = path.display();
                return Err(format!(
                    "the keys alone do not repeat this play; its start is in {start}"
                )
                .into());
            }
            script
        }
    };
    Ok(files::write_new(
        folder,
        &stem,
        "zxtest",
        script.as_bytes(),
    )?)
}

/// The `machine` and `load` lines that may give the machine that the play began with: first with
/// its size, and then with that left to the program, since a stated size never grows.
fn heads(play: &Play, folder: &Path) -> Option<Vec<String>> {
    (play.start.clock() == 0).then_some(())?;
    let Spec { model, ram, hz, .. } = play.start.machine().spec();
    let (config, rom) = (&play.source.config, play.start.rom());
    let mut options = format!("--seed {}", config.seed);
    let mut add = |option: &str| options = format!("{options} {option}");
    if hz != model.stock_hz() {
        add(if hz == Hz::Sixty { "60hz" } else { "--hz 50" });
    }
    if config.own_roms.iter().any(|own| own.name() == rom.name()) {
        let path = path_from(folder, rom.name().as_ref())?;
        add(&format!("--rom {}", shlex::try_quote(&path).ok()?));
    }
    if config.load == LoadMode::Real {
        add("--load real");
    }
    if let Some(dialect) = config.dialect {
        add(&format!("--dialect {dialect}"));
    }
    match config.start {
        Start::Auto => {}
        Start::No => add("--no-run"),
        Start::Line(line) => add(&format!("--start {line}")),
    }
    let load = match &play.source.file {
        Some(file) if file.is_file() => format!("load \"{}\"\n", path_from(folder, file)?),
        Some(game) => format!("load {}\n", game.to_str()?),
        None => String::new(),
    };
    let machines = [format!("{model} {ram}"), model.to_string()];
    Some(
        machines
            .map(|machine| format!("machine {machine} {options}\n{load}"))
            .into(),
    )
}

/// How a script in `folder` names `file`.
fn path_from(folder: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (
        std::path::absolute(folder).ok()?,
        std::path::absolute(file).ok()?,
    );
    Some(file.strip_prefix(folder).unwrap_or(&file).to_str()?.into())
}

fn repeats(text: &str, play: &Play, folder: &Path) -> Result<bool> {
    let (script, folder) = (Script::parse("the play", text)?, ToolFiles(folder.into()));
    let mut operator = switch_on(&script, &folder)?;
    let result = script.run(&mut operator, &Symbols::default(), &folder, Purpose::Check);
    Ok(matches!(result, TestResult::Passed) && is_same(&operator, &play.end))
}

fn is_same(one: &Operator, other: &Operator) -> bool {
    let state = |operator: &Operator| {
        let machine = operator.machine();
        let mut spec = machine.spec();
        // Hardware that was never used, or that would show in the picture, need not be the same.
        let AddOns { standby, wrx, .. } = AddOns::default();
        (spec.add_ons.standby, spec.add_ons.wrx) = (standby, wrx);
        let (memory, picture) = (
            machine.peek_range(0..u16::MAX),
            operator.picture(View::Raster),
        );
        (spec, machine.now(), *machine.cpu(), memory, picture)
    };
    state(one) == state(other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{CLOCK_HZ, Ram};
    use crate::operator::Config;
    use crate::player::{Action, Cap, KeyPress, Player, Preferences, Request, Source};

    fn player(file: Option<&str>, ram: Option<Ram>) -> Player {
        let config = Config {
            seed: 77,
            ram,
            ..Config::default()
        };
        let operator = match file {
            Some(file) => Operator::open(config.clone(), file).unwrap(),
            None => Operator::power_on(config.clone()),
        };
        let source = Source {
            config,
            file: file.map(PathBuf::from),
            lines: Vec::new(),
        };
        let mut player = Player::new(operator, source, Preferences::default());
        wait(&mut player, 40);
        player
    }

    /// Slices of an odd length, as a real clock gives.
    fn wait(player: &mut Player, slices: u32) {
        (0..slices).for_each(|_| player.advance(CLOCK_HZ / 47, || true));
    }

    fn tap(player: &mut Player, cap: Cap) {
        player.key_down(KeyPress {
            id: 1,
            cap,
            place: None,
        });
        wait(player, 5);
        player.key_up(1);
        wait(player, 15);
    }

    /// The script, which `save` has found to end as the play did.
    fn saved(player: &mut Player) -> String {
        let folder = tempfile::tempdir().unwrap();
        player.act(Action::SavePlay);
        let play = std::iter::from_fn(|| player.next_request()).find_map(|request| match request {
            Request::SavePlay(play) => Some(play),
            _ => None,
        });
        let mut play = play.unwrap();
        let script = std::fs::read_to_string(save(&play, folder.path()).unwrap()).unwrap();
        play.end.machine_mut().poke_all(0x4000, &[1, 2]);
        assert!(!repeats(&script, &play, folder.path()).unwrap());
        script
    }

    #[test]
    fn a_play_names_its_machine_and_leaves_out_what_was_rewound() {
        let mut player = player(Some("iching"), None);
        tap(&mut player, Cap::Char('x'));
        (0..4).for_each(|_| player.act(Action::Rewind));
        wait(&mut player, 40);
        tap(&mut player, Cap::Enter);
        let script = saved(&mut player);
        assert!(
            script.contains("machine zx81 1k --seed 77\nload iching\n"),
            "{script}"
        );
        assert!(
            script.contains("hold NEWLINE") && !script.contains("hold X"),
            "{script}"
        );
    }

    #[test]
    fn a_paste_is_repeated_and_a_tape_button_starts_the_play_from_a_snapshot() {
        let mut player = player(None, Some(Ram::K16));
        player.paste("1 CLS\n2 PRINT 7\n3 CLS\n4 PRINT 8\nRUN\n");
        wait(&mut player, 120);
        let script = saved(&mut player);
        assert!(script.contains("expect row 0 \"8\""), "{script}");
        player.act(Action::RewindTape);
        tap(&mut player, Cap::Enter);
        assert!(saved(&mut player).contains("load \"zeddy-play.zeddy\""));
    }
}
