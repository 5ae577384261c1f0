//! The choices that people repeat, kept in `settings.toml` in the usual config folder.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};

use crate::basic::Family;
use crate::host::files;
use crate::player::{Arrows, Look, Preferences, Typing};

const VERSION: u32 = 1;
const NO_HOME: &str = "there is no home folder to keep settings in";
pub const MAX_SCALE: u8 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    version: u32,
    pub keyboard: Typing,
    pub show_keyboard: bool,
    pub scale: u8,
    pub arrows: Arrows,
    pub sound: bool,
    television: bool,
    inverse: bool,
    blend: bool,
    zx81_rom: Option<PathBuf>,
    zx80_rom: Option<PathBuf>,
    /// Each program's own arrows, by the player's name for its content.
    #[serde(skip_serializing)]
    pub program_arrows: BTreeMap<String, Arrows>,
}

impl Default for Settings {
    fn default() -> Self {
        let Preferences {
            keyboard,
            show_keyboard,
            arrows,
            sound,
            look,
        } = Preferences::default();
        Self {
            version: VERSION,
            keyboard,
            show_keyboard,
            scale: 2,
            arrows,
            sound,
            television: look.television,
            inverse: look.inverse,
            blend: look.blend,
            zx81_rom: None,
            zx80_rom: None,
            program_arrows: BTreeMap::new(),
        }
    }
}

/// The folder that `ZEDDY_HOME` names, or else one of the usual ones. None if there is no home.
fn folder(usual: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    let named = std::env::var_os("ZEDDY_HOME").and_then(|home| std::path::absolute(home).ok());
    named.or_else(|| Some(usual(&ProjectDirs::from("", "", "zeddy")?).into()))
}

/// Where edited programs are kept.
pub fn data_folder() -> Option<PathBuf> {
    folder(ProjectDirs::data_dir)
}

pub fn path() -> Option<PathBuf> {
    Some(folder(ProjectDirs::config_dir)?.join("settings.toml"))
}

/// A file's text and its settings. One that is not there is empty.
fn read(path: &Path) -> Result<(String, Settings), String> {
    let text = match files::read_toml(path, "settings") {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text.map_err(|error| error.to_string())?,
    };
    match Settings::parse(&text) {
        Ok(settings) => Ok((text, settings)),
        Err(cause) => Err(format!(
            "{}: {}",
            path.display(),
            cause.to_string().trim_end()
        )),
    }
}

fn write(path: &Path, document: &DocumentMut) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(files::write(path, document.to_string().as_bytes())?)
}

/// The settings of one visit, and the file that they can be kept in.
#[derive(Default)]
pub struct SettingsFile {
    /// None if there is no home.
    path: Option<PathBuf>,
    /// The settings before options and menus changed them, or when they were last kept.
    unchanged: Settings,
    now: Settings,
}

impl SettingsFile {
    pub fn new(path: Option<PathBuf>, unchanged: Settings, now: Settings) -> Self {
        Self {
            path,
            unchanged,
            now,
        }
    }

    pub fn now(&self) -> &Settings {
        &self.now
    }

    /// Writes the settings that this visit has changed into the file as it now is, and leaves the
    /// rest of it alone. Returns its path.
    pub fn save(&mut self, preferences: &Preferences) -> Result<&Path, Box<dyn Error>> {
        let path = self.path.as_ref().ok_or(NO_HOME)?;
        let Preferences {
            keyboard,
            show_keyboard,
            arrows,
            sound,
            look,
        } = *preferences;
        self.now = Settings {
            keyboard,
            show_keyboard,
            arrows,
            sound,
            television: look.television,
            inverse: look.inverse,
            blend: look.blend,
            ..self.now.clone()
        };
        let mut document: DocumentMut = read(path)?.0.parse()?;
        let is_new = document.to_string().is_empty();
        let unchanged = toml_edit::ser::to_document(&self.unchanged)?;
        for (key, item) in toml_edit::ser::to_document(&self.now)?.iter() {
            if is_new || unchanged.get(key).map(Item::to_string) != Some(item.to_string()) {
                let mut item = item.clone();
                if let Some((new, old)) = item
                    .as_value_mut()
                    .zip(document.get(key).and_then(Item::as_value))
                {
                    // The comment at the end of the line.
                    *new.decor_mut() = old.decor().clone();
                }
                document[key] = item;
            }
        }
        write(path, &document)?;
        self.unchanged = self.now.clone();
        Ok(path)
    }

    /// Writes one program's keys into the file.
    pub fn keep_arrows(&self, program: &str, arrows: Arrows) -> Result<(), Box<dyn Error>> {
        self.edit(|document| {
            let programs = document["program-arrows"].or_insert(toml_edit::table());
            programs[program] = toml_edit::value(String::from(arrows));
        })
    }

    /// Writes the user's ROM for a BASIC into the file, or with `None` takes it out.
    pub fn keep_rom(&self, family: Family, rom: Option<&Path>) -> Result<(), Box<dyn Error>> {
        let key = match family {
            Family::Zx81 => "zx81-rom",
            Family::Zx80 => "zx80-rom",
        };
        let Some(rom) = rom else {
            return self.edit(|document| drop(document.remove(key)));
        };
        let rom = std::path::absolute(rom)?;
        let rom = rom
            .to_str()
            .ok_or("the settings cannot hold the ROM's name, which is not UTF-8")?;
        self.edit(|document| document[key] = toml_edit::value(rom))
    }

    /// A file of this name in the same folder.
    pub fn beside(&self, name: &str) -> Option<PathBuf> {
        Some(self.path.as_ref()?.with_file_name(name))
    }

    fn edit(&self, change: impl FnOnce(&mut DocumentMut)) -> Result<(), Box<dyn Error>> {
        let path = self.path.as_ref().ok_or(NO_HOME)?;
        let mut document: DocumentMut = read(path)?.0.parse()?;
        document["version"].or_insert(toml_edit::value(i64::from(VERSION)));
        change(&mut document);
        write(path, &document)
    }
}

impl Settings {
    /// The user's settings, or the defaults if there is no file.
    pub fn load() -> Result<Self, String> {
        path().map_or(Ok(Self::default()), |path| Ok(read(&path)?.1))
    }

    pub fn preferences(&self) -> Preferences {
        let Self {
            keyboard,
            show_keyboard,
            arrows,
            sound,
            ..
        } = *self;
        Preferences {
            keyboard,
            show_keyboard,
            arrows,
            sound,
            look: Look {
                television: self.television,
                inverse: self.inverse,
                blend: self.blend,
            },
        }
    }

    fn parse(text: &str) -> Result<Self, Box<dyn Error>> {
        // This comes first, as a later release may have settings that are unknown here.
        let version = text
            .parse::<DocumentMut>()?
            .get("version")
            .and_then(Item::as_integer);
        if version > Some(VERSION.into()) {
            return Err("these settings are from a later release of Zeddy".into());
        }
        let settings: Self = toml_edit::de::from_str(text)?;
        if !(1..=MAX_SCALE).contains(&settings.scale) {
            return Err(format!("scale must be from 1 to {MAX_SCALE}").into());
        }
        Ok(settings)
    }

    /// The user's own ROMs.
    pub fn roms(&self) -> impl Iterator<Item = PathBuf> {
        let roms = [&self.zx81_rom, &self.zx80_rom].into_iter().flatten();
        roms.filter_map(|rom| rom_path(rom))
    }

    /// Leaves out the ROMs whose files have gone, and returns their paths.
    pub fn take_missing_roms(&mut self) -> Vec<PathBuf> {
        let is_missing = |rom: &mut PathBuf| rom_path(rom).is_some_and(|path| !path.exists());
        let roms = [&mut self.zx81_rom, &mut self.zx80_rom].into_iter();
        roms.filter_map(|rom| rom_path(&rom.take_if(is_missing)?))
            .collect()
    }
}

/// `~` is the home folder, and a relative path starts at the settings file.
fn rom_path(rom: &Path) -> Option<PathBuf> {
    Some(match rom.strip_prefix("~") {
        Ok(in_home) => BaseDirs::new()?.home_dir().join(in_home),
        Err(_) => folder(ProjectDirs::config_dir)?.join(rom),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users have files like this one, so every later release must read it.
    const VERSION_1: &str = "version = 1\r\nkeyboard = \"authentic\"\r\nshow-keyboard = false\r\n\
        scale = 3\r\narrows = \"oaqp_\"\r\nsound = false\r\n\
        zx81-rom = \"/roms/zx81.rom\"\r\nzx80-rom = \"/roms/zx80.rom\"\r\n";

    #[test]
    fn a_version_1_file_is_read_and_survives_saving() {
        let settings = Settings::parse(VERSION_1).unwrap();
        assert_eq!((settings.keyboard, settings.scale), (Typing::Authentic, 3));
        assert_eq!((settings.show_keyboard, settings.sound), (false, false));
        assert_eq!(String::from(settings.arrows), "OAQP_");
        // Windows puts a drive in front.
        let from_root = |rom: PathBuf| rom.iter().skip(cfg!(windows).into()).collect::<PathBuf>();
        let wanted = ["/roms/zx81.rom", "/roms/zx80.rom"].map(PathBuf::from);
        assert!(settings.roms().map(from_root).eq(wanted));
        let saved = toml_edit::ser::to_string(&settings).unwrap();
        assert_eq!(Settings::parse(&saved).unwrap(), settings);
    }

    #[test]
    fn the_look_and_each_programs_arrows_are_read() {
        let more = "television = true\ninverse = true\nblend = true\n[program-arrows]\n0badcafe = \"ZAQX_\"\n";
        let settings = Settings::parse(&format!("{VERSION_1}{more}")).unwrap();
        let look = settings.preferences().look;
        assert_eq!([look.television, look.inverse, look.blend], [true; 3]);
        assert_eq!(String::from(settings.program_arrows["0badcafe"]), "ZAQX_");
    }

    #[test]
    fn a_rom_that_has_gone_is_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let [gone, there] = ["gone.rom", "there.rom"].map(|name| folder.path().join(name));
        fs::write(&there, []).unwrap();
        let mut settings = Settings {
            zx81_rom: Some(gone.clone()),
            zx80_rom: Some(there.clone()),
            ..Settings::default()
        };
        assert_eq!(settings.take_missing_roms(), [gone]);
        assert!(settings.roms().eq([there]));
    }

    const BY_HAND: &str = "# Mine\nscale = 3  # a big screen\n\nsound   = true # for now\n\
        arrows = 'oaqp_'\nzx81-rom = \"~/zx81.rom\"\n# The end\n";

    #[test]
    fn keeping_changes_only_the_lines_of_what_was_changed_even_if_the_file_was_ignored() {
        for loaded in [Settings::parse(BY_HAND).unwrap(), Settings::default()] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("settings.toml");
            fs::write(&path, BY_HAND).unwrap();
            let chosen = Preferences {
                sound: false,
                keyboard: Typing::Authentic,
                ..loaded.preferences()
            };
            SettingsFile::new(Some(path.clone()), loaded.clone(), loaded)
                .save(&chosen)
                .unwrap();
            let wanted = BY_HAND
                .replace("true", "false")
                .replace("# The end", "keyboard = \"authentic\"\n# The end");
            assert_eq!(fs::read_to_string(path).unwrap(), wanted);
        }
    }

    #[test]
    fn a_file_that_is_not_understood_is_left_alone_and_a_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("zeddy/settings.toml");
        let mut file = SettingsFile {
            path: Some(path.clone()),
            ..SettingsFile::default()
        };
        file.save(&Preferences::default()).unwrap();
        assert!(
            fs::read_to_string(&path)
                .unwrap()
                .starts_with("version = 1\nkeyboard = \"natural\"\n")
        );
        for text in ["version = 2\n", "scale = \n"] {
            fs::write(&path, text).unwrap();
            let error = file.save(&Preferences::default()).unwrap_err().to_string();
            assert!(error.contains("settings.toml"), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_file_is_read_as_ms_dos_ends_it_and_a_huge_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, "\u{FEFF}scale = 3\r\n\x1A").unwrap();
        assert_eq!(read(&path).unwrap().1.scale, 3);
        fs::write(&path, "#".repeat((1 << 20) + 1)).unwrap();
        let error = read(&path).unwrap_err();
        assert!(error.contains("settings.toml: it is over 1 MB"), "{error}");
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, named) in [
            ("scael = 3", "scael"),
            ("scale = 0", "scale"),
            ("arrows = \"56\"", "left, down, up"),
            ("version = 2\nshader = true", "later release"),
        ] {
            let error = Settings::parse(text).unwrap_err().to_string();
            assert!(error.contains(named), "{error}");
        }
    }
}
