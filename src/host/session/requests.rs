//! Carrying out the player's requests on this computer.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::Session;
use super::browse::{self, Answer, is_rom};
use crate::host::open::open_tape;
use crate::host::{files, pictures, tapes};
use crate::operator::{Operator, Rom};
use crate::player::{Action, Purpose, Request, Row};
use crate::tape::Format;

impl Session {
    /// Returns any news for the user.
    pub(super) fn carry_out(&mut self, request: Request) -> Result<Option<String>, Box<dyn Error>> {
        let (player, out) = (&mut self.player, &self.launch.out);
        let saved = |path: PathBuf| Ok(Some(format!("saved {}", path.display())));
        let save = |extension, bytes: &[u8]| {
            files::write_new(out, &player.source().stem(), extension, bytes)
        };
        match request {
            Request::OpenMenu => {
                let dialog = Row::item(
                    "File dialog...",
                    "a tape, listing or snapshot",
                    Action::Dialog,
                );
                let browse = Action::Browse(player.source().folder(), Purpose::Open);
                let mut rows = Vec::from_iter(self.has_window.then_some(dialog));
                rows.push(Row::item("Browse...", "the files in a folder", browse));
                rows.extend(self.recent.rows());
                rows.extend(self.kept.rows());
                player.show_open_menu(rows);
            }
            Request::Browse(folder, purpose) => {
                player.show_panel(browse::folder(&folder, purpose)?)
            }
            Request::Dialog(folder) => {
                let chosen = browse::dialog(&folder);
                // The keys that asked for the dialog came up inside it.
                player.release_keys();
                match chosen {
                    Answer::File(file) => player.act(Action::Open(file)),
                    Answer::NoDialog => player.act(Action::Browse(folder, Purpose::Open)),
                    Answer::Cancelled => player.say("no file was chosen"),
                }
            }
            Request::Open(opening) if is_rom(opening.file()) => {
                let family = player.use_rom(Rom::open(opening.file())?)?;
                self.settings.keep_rom(family, Some(opening.file()))?;
            }
            Request::ForgetRom(family) => self.settings.keep_rom(family, None)?,
            Request::Open(opening) => {
                player.open(*opening, |config, file| Operator::open(config, file))
            }
            Request::Insert(file) => {
                let model = player.operator().machine().spec().model;
                player
                    .operator_mut()
                    .insert_tape(open_tape(&file, Some(model), None)?);
                return Ok(Some("the tape is in, ready for LOAD".into()));
            }
            Request::Equip => {
                if let Some(file) = player
                    .source()
                    .file
                    .clone()
                    .filter(|_| player.is_program_chosen())
                {
                    player.operator_mut().look_beside(&file);
                }
                self.launch.equip(player.operator_mut());
                self.note_file();
            }
            Request::Copy(text) => {
                let clipboard = self
                    .clipboard
                    .take()
                    .map_or_else(arboard::Clipboard::new, Ok);
                let clipboard = self
                    .clipboard
                    .insert(clipboard.map_err(|_| "there is no clipboard")?);
                clipboard.set_text(text)?;
                return Ok(Some("copied to the clipboard".into()));
            }
            Request::FullScreen if self.has_window => self.wants_full_screen ^= true,
            Request::FullScreen => return Err("only the window has a full screen".into()),
            Request::SaveAs { name, tape } => {
                let path = tapes::keep_as(&name, &tape, out, Format::Tzx)?;
                return self.note_saved(&path);
            }
            Request::Paste => {
                let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
                player.paste(&text.map_err(|_| "there is no text on the clipboard")?);
            }
            Request::ConnectSound => self.connect_sound(),
            Request::SavePreferences => {
                let path = self.settings.save(player.preferences())?;
                return Ok(Some(format!("settings kept in {}", path.display())));
            }
            Request::KeepArrows { program, arrows } => {
                self.settings.keep_arrows(&program, arrows)?
            }
            Request::Keep { number, image } => self.kept.keep(number, image),
            Request::SaveTape(tape) => {
                let format = self.launch.record.unwrap_or_default().format();
                // The machine's own report says that all went well, so a failure gets a panel.
                let kept = tapes::keep(&tape, out, format);
                let path = kept.map_err(|error| format!("SAVE has made no file:\n{error}"))?;
                return self.note_saved(&path);
            }
            Request::SaveCardFile(file) => return saved(tapes::keep_card_file(&file, out)?),
            Request::SavePlay(play) => {
                return saved(self.save_play.ok_or("a play cannot be saved here")?(
                    &play, out,
                )?);
            }
            Request::SavePicture { extension, picture } => {
                let stem = player.source().stem();
                return saved(pictures::keep(&picture, out, &stem, extension)?);
            }
            Request::SaveFile { extension, bytes } => return saved(save(extension, &bytes)?),
            Request::Quit => self.is_finished.store(true, Ordering::Relaxed),
        }
        Ok(None)
    }

    /// Makes a saved program easy to find again: F2 lists it, and the news has its whole path.
    fn note_saved(&self, path: &Path) -> Result<Option<String>, Box<dyn Error>> {
        self.recent.add(path);
        let path = std::path::absolute(path)?;
        Ok(Some(format!("saved {}", path.display())))
    }
}
