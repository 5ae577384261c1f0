//! What the player shows and asks for.

use std::path::Path;

use serde::Serialize;
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;
use zeddy::player::{self, Action, Purpose, Tone, look};
use zeddy::{Format, Image, Key, Tape};

use crate::files::as_file;
use crate::session::Zeddy;
use crate::{Result, to_js};

/// The least that has room for scan lines.
const TELEVISION_SCALE: usize = 2;

#[derive(Serialize)]
pub struct Picture {
    width: usize,
    height: usize,
    rgba: ByteBuf,
}

impl From<&zeddy::Picture> for Picture {
    fn from(picture: &zeddy::Picture) -> Self {
        let opaque = |pixel: &u32| (pixel << 8 | 0xFF).to_be_bytes();
        let rgba = Vec::from_iter(picture.pixels.iter().map(opaque));
        Self {
            width: picture.width,
            height: picture.height,
            rgba: rgba.into_flattened().into(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct State {
    machine: String,
    model: String,
    ram: String,
    status: String,
    tone: &'static str,
    tape: Option<u8>,
    file: Option<String>,
    is_paused: bool,
    is_fast: bool,
    is_natural: bool,
    is_waiting: bool,
    arrows: [usize; 5],
    lit: Vec<usize>,
}

#[derive(Serialize)]
struct Panel<'a> {
    title: &'a str,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    label: &'a str,
    detail: &'a str,
    is_choice: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Request {
    Keep {
        number: u32,
        name: String,
        summary: String,
        bytes: ByteBuf,
    },
    Save {
        name: String,
        bytes: ByteBuf,
    },
    File {
        name: String,
        bytes: ByteBuf,
    },
    Picture {
        name: String,
        picture: Picture,
    },
    Copy {
        text: String,
    },
    Insert,
    ChooseRom,
    ForgetRom {
        family: String,
    },
}

fn keep(number: u32, stem: &str, image: &Image) -> Request {
    let listing = zeddy::list(image).text;
    let first_line = listing.lines().next().unwrap_or_default();
    Request::Keep {
        number,
        name: format!("{stem}.{}", Format::plain(image.family()).extension()),
        summary: first_line.chars().take(60).collect(),
        bytes: image.bytes().to_vec().into(),
    }
}

/// A tape as a file, named so that LOAD finds it.
fn save(stem: &str, tape: &Tape) -> Result<Request> {
    let (name, bytes) = as_file(stem, tape)?;
    Ok(Request::Save {
        name,
        bytes: bytes.into(),
    })
}

#[wasm_bindgen]
impl Zeddy {
    /// The television's picture, unless it is as it was last time.
    #[wasm_bindgen(js_name = newPicture, unchecked_return_type = "Picture | undefined")]
    pub fn new_picture(&mut self) -> JsValue {
        let picture = self.player.picture();
        // `==` would call WebAssembly's memcmp, which goes a byte at a time.
        let is_same = |shown: &zeddy::Picture| {
            shown.width == picture.width && shown.pixels.iter().eq(&picture.pixels)
        };
        if self.shown.as_ref().is_some_and(is_same) {
            return JsValue::UNDEFINED;
        }
        let picture = self.shown.insert(picture);
        if self.player.preferences().look.television {
            return to_js(&Picture::from(&look::television(picture, TELEVISION_SCALE)));
        }
        to_js(&Picture::from(&*picture))
    }

    #[wasm_bindgen(js_name = takeSamples, unchecked_return_type = "Float32Array<ArrayBuffer>")]
    pub fn take_samples(&mut self) -> Vec<f32> {
        self.player.take_samples()
    }

    #[wasm_bindgen(js_name = setSampleRate)]
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.player.set_sample_rate(rate);
    }

    #[wasm_bindgen(js_name = bendSampleRate)]
    pub fn bend_sample_rate(&mut self, bend: f64) {
        self.player.bend_sample_rate(bend);
    }

    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&self) -> String {
        self.player.operator().screen().to_string()
    }

    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> JsValue {
        let player = &self.player;
        let (status, spec) = (player.status(), player.operator().machine().spec());
        let lit = Key::all().filter(|&key| player.lit_keys().contains(key));
        let file = player.source().file.as_deref();
        to_js(&State {
            machine: status.machine,
            model: spec.model.to_string(),
            ram: spec.ram.to_string(),
            status: status.text,
            tone: match status.tone {
                Tone::Hint => "hint",
                Tone::News => "news",
                Tone::Warning => "warning",
            },
            tape: status.tape,
            file: file.map(Path::to_string_lossy).map(String::from),
            is_paused: player.is_on(&Action::Pause),
            is_fast: player.is_on(&Action::FullSpeed),
            is_natural: player.is_on(&Action::SwitchTyping),
            is_waiting: player.is_in_editor(),
            arrows: player.arrows().0.map(Key::index),
            lit: lit.map(Key::index).collect(),
        })
    }

    /// The player's menu or page, behind which the machine stands still.
    #[wasm_bindgen(unchecked_return_type = "Panel | undefined")]
    pub fn panel(&self) -> JsValue {
        to_js(&self.player.panel().map(|panel| Panel {
            title: &panel.title,
            rows: Vec::from_iter(panel.rows.iter().map(|row| Row {
                label: &row.label,
                detail: &row.detail,
                is_choice: row.action.is_some(),
            })),
        }))
    }

    /// Closes the panel, and does what this row of it says.
    pub fn choose(&mut self, row: Option<usize>) {
        let rows = self.player.panel().map(|panel| &panel.rows);
        let action = rows
            .zip(row)
            .and_then(|(rows, row)| rows.get(row)?.action.as_ref());
        // Asking for a name needs keys that a dialog does not pass on. SAVE "NAME" gives one.
        match action {
            Some(Action::AskName) => {
                self.player.choose(None);
                self.player.act(Action::SaveProgram);
            }
            _ => self.player.choose(row),
        }
    }

    /// The next thing for the page to do. Requests that need no page are carried out on the way.
    #[wasm_bindgen(js_name = nextRequest, unchecked_return_type = "Request | undefined")]
    pub fn next_request(&mut self) -> Result<JsValue> {
        while let Some(request) = self.player.next_request() {
            let stem = self.player.source().stem();
            let request = match request {
                player::Request::Open(opening) => {
                    let library = &self.library;
                    (self.player).open(*opening, |config, file| library.switch_on(config, file));
                    continue;
                }
                player::Request::Equip => {
                    self.library.equip(self.player.operator_mut());
                    continue;
                }
                player::Request::Copy(text) => Request::Copy { text },
                player::Request::ForgetRom(family) => Request::ForgetRom {
                    family: family.to_string(),
                },
                player::Request::Browse(_, Purpose::Rom) => Request::ChooseRom,
                player::Request::Browse(..) => Request::Insert,
                player::Request::Keep { number, image } => keep(number, &stem, &image),
                player::Request::SaveTape(tape) => save(&tape.file_stem(), &tape)?,
                player::Request::SaveAs { name, tape } => save(&name, &tape)?,
                player::Request::SaveCardFile(file) => Request::Save {
                    name: file.version_name(file.latest_version(&self.library.saved) + 1),
                    bytes: file.bytes.into(),
                },
                player::Request::SavePicture { extension, picture } => Request::Picture {
                    name: format!("{stem}.{extension}"),
                    picture: Picture::from(&picture),
                },
                player::Request::SaveFile { extension, bytes } => Request::File {
                    name: format!("{stem}.{extension}"),
                    bytes: bytes.into(),
                },
                _ => continue,
            };
            return Ok(to_js(&request));
        }
        Ok(JsValue::UNDEFINED)
    }
}
