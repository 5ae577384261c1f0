//! One loaded piece of content: a player, fed and shown through the front end.

use std::error::Error;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use libretro_sys as sys;
use zeddy::player::{Player, Request, Source, Tone};
use zeddy::{CLOCK_HZ, Config, Format, Hz, Operator, Picture, Rom, View};

use crate::frontend;
use crate::input::{self, Input};
use crate::options::{Border, Options};
use crate::screen_keyboard::ScreenKeyboard;

const SAMPLE_RATE: u32 = 48_000;
/// While the machine starts or takes typed keys, it runs this many hundredths of a second in a frame.
/// A count, not a clock, keeps every run the same.
const HURRIED_STEPS: u32 = 25;
const ROM_FILES: [&str; 2] = ["zx81.rom", "zx80.rom"];

/// A state is this, the format number, [`STATE_HEAD`] bytes of the core's own, the player's state
/// and zeros. The core's are the pad's buttons (2), the screen keyboard (3) and the length of the
/// player's state (4), lowest byte first.
const SIGNATURE: &[u8] = b"ZEDDY-RETRO\x1A";
const FORMAT: u8 = 1;
const STATE_HEAD: usize = 9;
/// libretro fixes the size of states at loading. This is the room for them to grow: memory and two
/// frames that do not compress, and some later tapes and saves.
const STATE_ROOM: usize = 384 << 10;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

enum Content {
    None,
    File(PathBuf),
    Bytes(PathBuf, Vec<u8>),
}

pub struct Session {
    content: Content,
    player: Player,
    options: Options,
    input: Input,
    saves: PathBuf,
    /// What the front end was last told of the picture.
    shown: (Hz, Border),
    said: String,
    state_size: usize,
}

impl Content {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::None => None,
            Self::File(path) | Self::Bytes(path, _) => Some(path),
        }
    }

    fn folder(&self) -> Option<&Path> {
        self.path().filter(|path| path.is_file())?.parent()
    }

    fn switch_on(&self, mut config: Config) -> Result<(Operator, Source)> {
        config.seed = RandomState::new().hash_one(());
        let roms = frontend::system_folder().map(|folder| ROM_FILES.map(|name| folder.join(name)));
        for file in roms.into_iter().flatten().filter(|file| file.exists()) {
            config.own_roms.push(Rom::open(file)?);
        }
        let operator = match self {
            Self::None => Operator::power_on(config.clone()),
            Self::File(path) => Operator::open(config.clone(), path)?,
            Self::Bytes(name, bytes) => Operator::open_bytes(config.clone(), name, bytes)?,
        };
        let file = self.path().map(PathBuf::from);
        Ok((
            operator,
            Source {
                config,
                file,
                ..Source::default()
            },
        ))
    }
}

pub fn av_info(hz: Hz, border: Border) -> sys::SystemAvInfo {
    let (base_width, base_height) = match (border, hz) {
        (Border::Normal, _) => (320, 240),
        (Border::None, _) => (256, 192),
        (Border::WholeRaster, Hz::Fifty) => (414, 310),
        (Border::WholeRaster, Hz::Sixty) => (414, 262),
    };
    sys::SystemAvInfo {
        geometry: sys::GameGeometry {
            base_width,
            base_height,
            max_width: frontend::MAX_WIDTH,
            max_height: frontend::MAX_HEIGHT,
            aspect_ratio: 4.0 / 3.0,
        },
        timing: sys::SystemTiming {
            fps: CLOCK_HZ as f64 / hz.frame() as f64,
            sample_rate: SAMPLE_RATE.into(),
        },
    }
}

impl Session {
    pub fn load(path: Option<PathBuf>, bytes: Option<&[u8]>) -> Result<Self> {
        if !frontend::connect(&input::button_names()) {
            return Err("this front end cannot show 32-bit pixels".into());
        }
        // The front end may have patched the bytes, or have taken them from an archive.
        let content = match (path.filter(|path| path != ""), bytes) {
            (None, None) => Content::None,
            (Some(path), None) => Content::File(path),
            (Some(path), Some(bytes)) if fs::read(&path).is_ok_and(|file| file == bytes) => {
                Content::File(path)
            }
            (path, Some(bytes)) => Content::Bytes(path.unwrap_or("content.p".into()), bytes.into()),
        };
        let options = Options::read();
        let (operator, source) = content.switch_on(options.config.clone())?;
        let shown = (operator.machine().spec().hz, options.border);
        let mut player = Player::new(operator, source, options.preferences);
        player.set_sample_rate(Some(SAMPLE_RATE));
        player.set_rom_hint(": put it in the system folder, as zx81.rom or zx80.rom");
        player.do_without_menus(": raise the RAM option, and restart");
        let mut session = Self {
            saves: (frontend::save_folder().or(content.folder().map(PathBuf::from)))
                .unwrap_or(".".into()),
            state_size: player.state().len() + STATE_ROOM,
            content,
            player,
            options,
            input: Input::default(),
            shown,
            said: String::new(),
        };
        session.equip();
        Ok(session)
    }

    pub fn hz(&self) -> Hz {
        self.player.operator().machine().spec().hz
    }

    pub fn av_info(&self) -> sys::SystemAvInfo {
        av_info(self.hz(), self.options.border)
    }

    pub fn reset(&mut self) {
        self.options = Options::read();
        self.said.clear();
        match self.content.switch_on(self.options.config.clone()) {
            Ok((operator, source)) => self.player.take_over(operator, source),
            Err(error) => frontend::show(error),
        }
        self.answer_player();
    }

    pub fn finish(mut self) {
        self.player.finish();
        self.answer_player();
    }

    pub fn run_frame(&mut self) {
        if frontend::have_options_changed() {
            self.options = Options::read();
        }
        self.player.set_preferences(self.options.preferences);
        self.input.work(&mut self.player, self.options.button_keys);
        self.player.suspend_sound(!frontend::is_heard());
        let mut steps = 0..HURRIED_STEPS;
        self.player
            .advance(self.hz().frame(), || steps.next().is_some());
        self.answer_player();

        let showing = (self.hz(), self.options.border);
        let shown = std::mem::replace(&mut self.shown, showing);
        if shown != showing {
            frontend::change_av_info(self.av_info(), shown.0 != showing.0);
        }
        frontend::draw(&self.picture());
        frontend::play(&self.player.take_samples());
    }

    fn picture(&self) -> Picture {
        let operator = self.player.operator();
        let mut picture = match self.options.border {
            Border::Normal => operator.picture(View::Bordered),
            Border::WholeRaster => operator.picture(View::Raster),
            Border::None => {
                let Picture { width, pixels, .. } = operator.picture(View::Bordered);
                let rows = pixels.chunks(width).skip(24).take(192);
                let pixels = rows.flat_map(|row| &row[32..][..256]).copied().collect();
                Picture {
                    width: 256,
                    height: 192,
                    pixels,
                }
            }
        };
        if self.input.screen_keyboard.is_shown {
            (self.input.screen_keyboard).draw(&mut picture, operator.machine().spec().model);
        }
        picture
    }

    /// Tells LOAD where to look.
    fn equip(&mut self) {
        for folder in self.content.folder().into_iter().chain([&*self.saves]) {
            self.player.operator_mut().look_in(folder);
        }
    }

    /// Carries out the player's requests, and passes on what it has to say.
    fn answer_player(&mut self) {
        while let Some(request) = self.player.next_request() {
            let stem = self.player.source().stem();
            let saved: Result<PathBuf> = match request {
                Request::SaveTape(tape) => {
                    zeddy::save_tape(&tape, &self.saves, Format::Tzx).map_err(Into::into)
                }
                Request::SaveCardFile(file) => {
                    zeddy::save_card_file(&file, &self.saves).map_err(Into::into)
                }
                Request::SavePicture { extension, picture } => {
                    zeddy::save_picture(&picture, &self.saves, &stem, extension).map_err(Into::into)
                }
                Request::Equip => {
                    self.equip();
                    continue;
                }
                _ => continue,
            };
            frontend::show(saved.map_or_else(
                |error| error.to_string(),
                |path| format!("saved {}", path.display()),
            ));
        }
        // A panel would hold the machine still, and nobody can see it.
        if let Some(panel) = self.player.panel() {
            let rows = panel
                .rows
                .iter()
                .map(|row| format!(" {} {}", row.label, row.detail));
            frontend::show(format!("{}:{}", panel.title, String::from_iter(rows)));
            self.player.choose(None);
        }
        let status = self.player.status();
        if status.tone == Tone::Warning && status.text != self.said {
            frontend::show(&status.text);
            self.said = status.text;
        }
    }

    pub fn state_size(&self) -> usize {
        self.state_size
    }

    /// Returns false if the state has outgrown `buffer`.
    pub fn save_state(&mut self, buffer: &mut [u8]) -> bool {
        let (player, keyboard) = (self.player.state(), self.input.screen_keyboard);
        let state = [
            SIGNATURE,
            &[FORMAT],
            &self.input.buttons.to_le_bytes(),
            &[
                keyboard.is_shown.into(),
                keyboard.is_shifted.into(),
                keyboard.chosen,
            ],
            &(player.len() as u32).to_le_bytes(),
            &player,
        ]
        .concat();
        let place = buffer.get_mut(..state.len());
        place.map(|place| place.copy_from_slice(&state)).is_some()
    }

    pub fn restore_state(&mut self, state: &[u8]) -> Result<()> {
        let rest = match state.strip_prefix(SIGNATURE) {
            Some([FORMAT, rest @ ..]) => rest,
            Some(_) => return Err("that state is from a later Zeddy".into()),
            None => return Err("that is not a state of Zeddy's".into()),
        };
        let cut_short = "that state has been cut short";
        let (head, rest) = rest.split_first_chunk::<STATE_HEAD>().ok_or(cut_short)?;
        let [low, high, is_shown, is_shifted, chosen, length @ ..] = *head;
        self.player.restore(
            rest.get(..u32::from_le_bytes(length) as usize)
                .ok_or(cut_short)?,
        )?;
        self.input.buttons = u16::from_le_bytes([low, high]);
        self.input.screen_keyboard = ScreenKeyboard {
            is_shown: is_shown != 0,
            is_shifted: is_shifted != 0,
            chosen,
        };
        self.input.lift_stale_keys(&mut self.player);
        self.answer_player();
        Ok(())
    }
}
