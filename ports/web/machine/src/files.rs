//! The files that the page has been given, in place of a disk.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use wasm_bindgen::prelude::*;
use zeddy::error::{TapeError, TapeFault};
use zeddy::player::BuiltInGame;
use zeddy::{Config, Error, Folder, Format, ListingOptions, Model, Operator, Tape, parse_tape};

use crate::Result;

/// Clones share the files, so LOAD finds one that came after its machine was switched on.
#[derive(Clone, Debug, Default)]
pub struct Files(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl Files {
    pub fn all(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().expect("there is one thread")
    }

    pub fn read(&self, name: &Path) -> Option<Vec<u8>> {
        self.all().get(name).cloned()
    }
}

impl Folder for Files {
    fn files(&self) -> Vec<PathBuf> {
        self.all().files()
    }

    fn open(&self, file: &Path, options: ListingOptions) -> std::result::Result<Tape, TapeError> {
        self.all().open(file, options)
    }

    fn list(&self, path: &Path) -> Vec<(String, Option<u64>)> {
        self.all().list(path)
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        Folder::read(&*self.all(), path)
    }
}

/// Whether a file that starts with `head` must go through the decoder's module first.
#[wasm_bindgen(js_name = needsDecoder)]
pub fn needs_decoder(name: &str, head: &[u8]) -> bool {
    let tape = parse_tape(name, head, ListingOptions::default());
    matches!(tape, Err(TapeFault::Unsupported(_)))
}

#[wasm_bindgen(js_name = isListing)]
pub fn is_listing(name: &str) -> bool {
    Format::of(Path::new(name)) == Some(Format::Listing)
}

/// The file `name` in the format that the extension of `to` names, as `zeddy convert` makes it.
#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn convert(name: &str, bytes: &[u8], to: &str) -> Result<Vec<u8>> {
    let format = Format::of(Path::new(to)).ok_or(TapeFault::UnknownFormat)?;
    Ok(format.encode(&parse_tape(name, bytes, ListingOptions::default())?)?)
}

/// The name and the bytes of a file that holds `tape`.
pub fn as_file(stem: &str, tape: &Tape) -> Result<(String, Vec<u8>)> {
    let format = Format::Tzx.or_plain(tape);
    Ok((
        format!("{stem}.{}", format.extension()),
        format.encode(tape)?,
    ))
}

/// All that a machine can load.
#[derive(Default)]
pub struct Library {
    /// What has been opened or dropped in this visit.
    pub opened: Files,
    /// What SAVE has recorded, in any visit.
    pub saved: Files,
}

impl Library {
    /// Switches on the machine that an opened file or a built-in game needs.
    pub fn switch_on(&self, config: Config, file: &Path) -> std::result::Result<Operator, Error> {
        let Some(bytes) = self.opened.read(file) else {
            let game = BuiltInGame::named(file);
            let missing = || TapeFault::Io(ErrorKind::NotFound.into()).in_file(file);
            let tape = game
                .ok_or_else(missing)?
                .tape(config.model.map(Model::family));
            return Operator::with_tape(config, tape);
        };
        Operator::open_bytes_with(config, file, &bytes, |operator| {
            operator.add_folder(self.opened.clone());
            operator.set_tape_file(file);
        })
    }

    pub fn equip(&self, operator: &mut Operator) {
        operator.add_folder(self.saved.clone());
    }
}
