//! A player in a page: its time, what it opens, and what it shares.

use std::path::{Path, PathBuf};

use js_sys::{Date, Math};
use wasm_bindgen::prelude::*;
use zeddy::player::look::Look;
use zeddy::player::{Action, BuiltInGame, Player, Preferences, Source};
use zeddy::{CLOCK_HZ, Config, Family, Format, Image, Model, Operator, Picture, Rom, Start};

use crate::Result;
use crate::files::{Library, as_file};
use crate::link::Link;

#[wasm_bindgen]
pub struct Zeddy {
    pub(crate) player: Player,
    pub(crate) library: Library,
    pub(crate) shown: Option<Picture>,
    /// The model that the user has picked, for the files that run on it.
    model: Option<Model>,
    roms: Vec<Rom>,
    seed: Option<u32>,
}

#[wasm_bindgen]
impl Zeddy {
    /// A machine that is switched on. With a `seed`, chance is as `--seed` has it.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: Option<u32>) -> Self {
        let operator = Operator::power_on(Config::default());
        Self {
            player: Player::new(operator, Source::default(), Preferences::default()),
            library: Library::default(),
            shown: None,
            model: None,
            roms: Vec::new(),
            seed,
        }
    }

    /// Lets time pass. In a hurry, the machine runs for as long as `budget` allows. Both are in
    /// milliseconds.
    pub fn advance(&mut self, time: f64, budget: f64) {
        let deadline = Date::now() + budget;
        let tstates = (time * CLOCK_HZ as f64 / 1000.0).round() as u64;
        self.player.advance(tstates, || Date::now() < deadline);
    }

    pub fn act(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: &str,
    ) -> Result<()> {
        self.player.act(match action {
            "pause" => Action::Pause,
            "reset" => Action::Reset,
            "restart" => Action::Restart,
            "save" => Action::SaveProgram,
            "screenshot" => Action::Screenshot,
            "speed" => Action::FullSpeed,
            "tape" => Action::TapeMenu,
            "typing" => Action::SwitchTyping,
            "undo" => Action::Undo,
            _ => return Err(JsError::new("there is no such action")),
        });
        Ok(())
    }

    #[wasm_bindgen(js_name = setModel)]
    pub fn set_model(&mut self, name: &str) -> Result<()> {
        self.player
            .act(Action::Model(*self.model.insert(name.parse()?)));
        Ok(())
    }

    #[wasm_bindgen(js_name = setRam)]
    pub fn set_ram(&mut self, name: &str) -> Result<()> {
        self.player.act(Action::Ram(name.parse()?));
        Ok(())
    }

    #[wasm_bindgen(js_name = setLook)]
    pub fn set_look(&mut self, television: bool, inverse: bool) {
        // A tube's afterglow is what steadies a program that shows two frames by turns.
        let blend = television;
        self.player.act(Action::Look(Look {
            television,
            inverse,
            blend,
        }));
        self.shown = None;
    }

    pub fn say(&mut self, news: &str) {
        self.player.say(news);
    }

    /// The user's own ROMs, for the machines that are switched on from now.
    #[wasm_bindgen(js_name = setRoms)]
    pub fn set_roms(&mut self, roms: Vec<js_sys::Uint8Array>) {
        let rom = |bytes: &js_sys::Uint8Array| Rom::from_bytes("your ROM", &bytes.to_vec());
        self.roms = roms.iter().map(rom).collect();
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.library.opened.all().insert(name.into(), bytes);
    }

    /// Gives LOAD a tape that was saved, or with no `bytes` takes it away.
    #[wasm_bindgen(js_name = setSaved)]
    pub fn set_saved(&mut self, name: String, bytes: Option<Vec<u8>>) {
        let mut saved = self.library.saved.all();
        match bytes {
            Some(bytes) => saved.insert(name.into(), bytes),
            None => saved.remove(Path::new(&name)),
        };
    }

    /// Switches on with no program, and types these lines.
    #[wasm_bindgen(js_name = switchOn)]
    pub fn switch_on(&mut self, lines: Vec<String>) -> Result<()> {
        let config = self.config(self.model);
        let mut operator = Operator::power_on(config.clone());
        lines.iter().try_for_each(|line| operator.type_line(line))?;
        let source = Source {
            config,
            ..Source::default()
        };
        self.player.take_over(operator, source);
        Ok(())
    }

    /// Loads a file that has been added, or a built-in game, on the user's model if it runs there.
    pub fn open(&mut self, name: &str, starts: bool) -> Result<()> {
        let start = if starts { Start::Auto } else { Start::No };
        // A listing is for the ZX81 unless it says otherwise, as it is in the editor.
        let is_listing = Format::of(Path::new(name)) == Some(Format::Listing);
        let chosen = self
            .model
            .filter(|&model| !(is_listing && model == Model::Zx80));
        let [first, second] = [chosen, None].map(|model| Config {
            start,
            ..self.config(model)
        });
        match self.start(first, name) {
            Err(_) if chosen.is_some() => self.start(second, name),
            started => started,
        }
    }

    /// Puts a ROM in the machine that is running, or keeps it for a model that it fits.
    #[wasm_bindgen(js_name = useRom)]
    pub fn use_rom(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let used = self.player.use_rom(Rom::from_bytes(name, bytes));
        used.map(drop)
            .map_err(|error| JsError::new(&error.to_string()))
    }

    /// Goes back to Zeddy's own ROM for a BASIC, "ZX81" or "ZX80".
    #[wasm_bindgen(js_name = useBuiltInRom)]
    pub fn use_built_in_rom(&mut self, family: &str) {
        if self.player.operator().family().to_string() == family {
            self.player.act(Action::BuiltInRom);
        } else {
            let rom = Rom::built_in(match family {
                "ZX80" => Family::Zx80,
                _ => Family::Zx81,
            });
            if let Err(error) = self.player.use_rom(rom.clone()) {
                self.player.show_failure(error);
            }
        }
    }

    /// Puts a file that has been added in the cassette player.
    pub fn insert(&mut self, name: &str) -> Result<()> {
        let tape = zeddy::Folder::open(&self.library.opened, name.as_ref(), Default::default())?;
        self.player.operator_mut().insert_tape(tape);
        self.player.say("the tape is in, ready for LOAD");
        Ok(())
    }

    /// Opens the fragment of an address: a game's name, or a packed program. Returns the keys that
    /// it gives the arrows.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, fragment: &str) -> Result<Option<String>> {
        if let Some(game) = BuiltInGame::named(fragment) {
            return self.open(game.name, true).map(|()| None);
        }
        let link = Link::unpack(fragment)?;
        let damaged = |_| crate::link::Error::Damaged;
        let model = link.model.map(|name| name.parse().map_err(damaged));
        let ram = link.ram.map(|name| name.parse().map_err(damaged));
        let config = Config {
            ram: ram.transpose()?,
            ..self.config(model.transpose()?)
        };
        self.add_file(link.name.clone(), link.bytes);
        self.start(config, &link.name)?;
        Ok(link.arrows)
    }

    /// The fragment for the program in the machine. Only a tape or a listing goes into it, so a
    /// snapshot gives just its BASIC program, without its ROM.
    pub fn link(&self) -> Result<String> {
        let (source, operator) = (self.player.source(), self.player.operator());
        let spec = operator.machine().spec();
        let stem = source.stem();
        let mut ram = source.config.ram;
        let (name, bytes) = match self.unedited() {
            Some((file, Some(bytes))) if Format::of(file) == Some(Format::Listing) => {
                (file.to_string_lossy().into(), bytes)
            }
            Some((game, None)) if ram.is_none() && spec.model == Model::Zx81 => {
                return Ok(game.to_string_lossy().into());
            }
            Some((file, bytes)) => {
                let tape = match bytes {
                    Some(_) => zeddy::Folder::open(&self.library.opened, file, Default::default())?,
                    None => self
                        .library
                        .switch_on(source.config.clone(), file)?
                        .tape()
                        .clone(),
                };
                as_file(&stem, &tape)?
            }
            None => {
                ram = Some(spec.ram);
                let image = self.program()?;
                let extension = Format::plain(image.family()).extension();
                (format!("{stem}.{extension}"), image.bytes().to_vec())
            }
        };
        let link = Link {
            name,
            bytes,
            model: Some(spec.model.to_string()),
            ram: ram.map(|ram| ram.to_string()),
            arrows: Some(self.arrows()),
        };
        Ok(link.pack()?)
    }

    /// The program in the machine as text: the listing that was opened, comments and all, if it
    /// has not been edited since.
    pub fn listing(&self) -> Result<String> {
        let program = self.program()?;
        let file = self.player.source().file.as_deref();
        let bytes = file.and_then(|file| self.library.opened.read(file));
        let text = bytes.map(|bytes| zeddy::decode_text(&bytes).into_owned());
        let is_same = |text: &String| {
            let image = zeddy::compile(text, Default::default());
            image.is_ok_and(|image| image.program() == program.program())
        };
        Ok(text
            .filter(is_same)
            .unwrap_or_else(|| zeddy::list(&program).text))
    }

    /// The same for any copy of the program that was opened, whatever its name and format.
    #[wasm_bindgen(js_name = programId)]
    pub fn program_id(&self) -> String {
        self.player.program_id().unwrap_or("none".into())
    }

    /// The fragment for a listing in the editor.
    #[wasm_bindgen(js_name = listingLink)]
    pub fn listing_link(&self, name: String, text: String) -> Result<String> {
        let family = zeddy::compile(&text, Default::default())?.family();
        let model = self.model.filter(|model| model.family() == family);
        let link = Link {
            name,
            bytes: text.into(),
            model: model.map(|model| model.to_string()),
            ram: None,
            arrows: Some(self.arrows()),
        };
        Ok(link.pack()?)
    }
}

impl Zeddy {
    fn config(&self, model: Option<Model>) -> Config {
        let chance = || (Math::random() * f64::from(u32::MAX)) as u32;
        Config {
            model,
            own_roms: self.roms.clone(),
            seed: self.seed.unwrap_or_else(chance).into(),
            ..Config::default()
        }
    }

    fn start(&mut self, config: Config, name: &str) -> Result<()> {
        let operator = self.library.switch_on(config.clone(), name.as_ref())?;
        let source = Source {
            config,
            file: Some(PathBuf::from(name)),
            ..Source::default()
        };
        self.player.take_over(operator, source);
        Ok(())
    }

    /// The tape or listing that the program is just as it came from, with its bytes unless it is a
    /// built-in game.
    fn unedited(&self) -> Option<(&Path, Option<Vec<u8>>)> {
        let file = self.player.source().file.as_deref()?;
        let bytes = self.library.opened.read(file);
        let is_snapshot = bytes.is_some() && Format::of(file).is_none();
        (!is_snapshot && !self.player.is_edited()).then_some((file, bytes))
    }

    fn program(&self) -> Result<Image> {
        let image = self.player.operator().image();
        let image = image.filter(|image| !image.program().is_empty());
        image.ok_or_else(|| {
            JsError::new("there is no program in the machine: type one, or open one")
        })
    }
}
