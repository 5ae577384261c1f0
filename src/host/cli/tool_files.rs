//! The symbols, listings, pictures and snapshots that the developer tools read and write.

use std::path::{Path, PathBuf};

use strum::VariantArray;

use crate::basic::{Dialect, Options, compile_with_warnings};
use crate::debug::{self, Files, Symbols};
use crate::host::capture::{read_png, save_png, save_snapshot};
use crate::host::files;
use crate::machine::Picture;
use crate::operator::Operator;
use crate::tape::{Format, listing_options};

/// Where the files are that a script or the debugger names. The default is the working folder.
#[derive(Default)]
pub struct ToolFiles(pub PathBuf);

impl ToolFiles {
    /// The files in the folder of `script`.
    pub fn beside(script: &Path) -> Self {
        Self(script.parent().unwrap_or(Path::new("")).into())
    }

    /// The machine's own symbols, and those in the files `names`. With no names, those beside `program`.
    pub fn symbols(
        &self,
        operator: &Operator,
        program: Option<&Path>,
        names: &[String],
    ) -> debug::Result<Symbols> {
        let (rom, here) = (operator.rom(), Self::default());
        let beside = |file: &Path, extension: &str| {
            files::companion(file, extension).map(|path| path.display().to_string())
        };
        let of_rom = rom.symbols().map(String::from);
        let of_rom =
            of_rom.or_else(|| here.read_symbols(&beside(rom.name().as_ref(), "sym")?).ok());
        let mut symbols = Symbols::of_machine(operator.family(), &of_rom.unwrap_or_default());
        // z88dk's lists are placed by its map.
        let (lists, others): (Vec<_>, Vec<_>) = names
            .iter()
            .partition(|name| name.to_ascii_lowercase().ends_with(".lis"));
        for name in others.into_iter().chain(lists) {
            symbols.read(name, self)?;
        }
        if let Some(program) = program.filter(|_| names.is_empty()) {
            // These were not asked for, so one that is missing or of another kind is no error.
            let mut read = |extension: &str| {
                beside(program, extension).is_some_and(|name| symbols.read(&name, &here).is_ok())
            };
            let own = program.extension().unwrap_or_default().display();
            let _ = read("sld") || read("lst");
            let _ = read("sym")
                || read("map")
                || read(&format!("{own}.sym"))
                || read(&format!("{own}.map"));
        }
        if let Some((path, rows)) = program.and_then(|program| listing_of(program, operator)) {
            symbols.lines.add_listing(&path, rows);
        }
        Ok(symbols)
    }
}

/// The listing that the launched program was made from, which is its file or lies beside that, and
/// the row of each line.
fn listing_of(program: &Path, operator: &Operator) -> Option<(PathBuf, Vec<(u16, usize)>)> {
    let image = operator.launched()?;
    let paths = match Format::of(program) {
        Some(Format::Listing) => vec![program.into()],
        _ => (["bas", "b81", "b80"].into_iter())
            .filter_map(|extension| files::companion(program, extension))
            .collect(),
    };
    paths.into_iter().find_map(|path| {
        let text = files::read_text(&path, "a listing").ok()?;
        let mut dialects = [None]
            .into_iter()
            .chain(Dialect::VARIANTS.iter().copied().map(Some));
        let compiled = dialects.find_map(|dialect| {
            let options = Options {
                family: Some(image.family()),
                dialect,
                fallback: None,
            };
            let compiled = compile_with_warnings(&text, listing_options(&path, options)).ok();
            compiled.filter(|compiled| compiled.image.program() == image.program())
        })?;
        Some((path, compiled.rows))
    })
}

impl Files for ToolFiles {
    fn read_symbols(&self, name: &str) -> debug::Result<String> {
        files::read_text(&self.0.join(name), "a symbol file").map_err(|error| error.to_string())
    }

    fn read_picture(&self, name: &str) -> debug::Result<Picture> {
        let path = self.0.join(name);
        read_png(&path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
    }

    fn picture_advice(&self) -> &str {
        "; `zeddy test --update` writes the picture"
    }

    fn save_snapshot(&self, name: &str, operator: &Operator) -> debug::Result {
        save_snapshot(operator, &self.0.join(name)).map_err(|error| error.to_string())
    }

    fn save_picture(&self, name: &str, picture: &Picture) -> debug::Result {
        save_png(picture, &self.0.join(name)).map_err(|error| error.to_string())
    }
}
