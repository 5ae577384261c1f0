//! What never changes: the games, the keys, the keywords and the graphics.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zeddy::player::legends::{Legends, ROWS, keys_of, legend};
use zeddy::player::{self, BuiltInGame};
use zeddy::{CLOCK_HZ, Config, Family, Model, Prompt, Rom, View};

use crate::files::Library;
use crate::output::Picture;
use crate::{Result, to_js};

const INVERSE: u8 = 0x80;

#[derive(Serialize)]
struct Game {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    card: &'static [(&'static str, &'static str)],
}

#[wasm_bindgen(unchecked_return_type = "Game[]")]
pub fn games() -> JsValue {
    to_js(&Vec::from_iter(BuiltInGame::all().iter().map(|game| {
        Game {
            name: game.name,
            title: game.title,
            about: game.summary,
            card: &game.card,
        }
    })))
}

/// A game's screen, past a first prompt that only asks for NEWLINE.
#[wasm_bindgen(js_name = gamePicture, unchecked_return_type = "Picture")]
pub fn game_picture(name: &str) -> Result<JsValue> {
    let mut operator = Library::default().switch_on(Config::default(), name.as_ref())?;
    operator.run_until_idle(20 * CLOCK_HZ);
    let names_newline = operator.screen().to_string().contains("NEWLINE");
    if operator.waiting() == Some(Prompt::Text) && names_newline {
        operator.type_line("")?;
        operator.run_until_idle(20 * CLOCK_HZ);
    }
    operator.run_for(CLOCK_HZ / 10);
    Ok(to_js(&Picture::from(&operator.picture(View::Bordered))))
}

#[derive(Serialize)]
struct Shape {
    text: &'static str,
    rows: Vec<u8>,
}

impl Shape {
    fn of(family: Family, code: u8) -> Self {
        let rows = &Rom::built_in(family).font()[usize::from(code & 0x3F) * 8..][..8];
        let ink = |&row: &u8| if code & INVERSE == 0 { row } else { !row };
        Self {
            text: family.glyph(code),
            rows: rows.iter().map(ink).collect(),
        }
    }
}

fn family(is_zx80: bool) -> Family {
    if is_zx80 { Family::Zx80 } else { Family::Zx81 }
}

/// The block graphics and the greys, and then their inverses.
#[wasm_bindgen(unchecked_return_type = "Shape[]")]
pub fn graphics(is_zx80: bool) -> JsValue {
    let family = family(is_zx80);
    let codes = || (0..0x40).filter(|&code| is_graphic(family, code));
    let all = codes()
        .chain([INVERSE])
        .chain(codes().map(|code| code | INVERSE));
    to_js(&Vec::from_iter(all.map(|code| Shape::of(family, code))))
}

fn is_graphic(family: Family, code: u8) -> bool {
    // Unicode's block elements, or the escape for a grey.
    (family.glyph(code)).starts_with(|first| matches!(first, '▀'..='▟' | '\\'))
}

#[derive(Serialize)]
struct KeyCap {
    index: usize,
    name: String,
    shifted: Option<String>,
    keyword: Option<String>,
    function: Option<String>,
    graphic: Option<Shape>,
}

/// A model's four rows of keys.
#[wasm_bindgen(unchecked_return_type = "KeyCap[][]")]
pub fn keyboard(model: &str) -> Result<JsValue> {
    let model: Model = model.parse()?;
    let family = model.family();
    let cap = |key| {
        let legends = Legends::of(family, key);
        let words = |code| legend(model, code);
        // A ZX80 has its graphics on the shifted keys.
        let shifted_graphic = legends.shifted.filter(|&code| is_graphic(family, code));
        KeyCap {
            index: key.index(),
            name: key.to_string(),
            shifted: (legends.shifted.filter(|_| shifted_graphic.is_none())).map(words),
            keyword: legends.keyword.map(words),
            function: legends.function.map(words),
            graphic: (legends.graphic.or(shifted_graphic)).map(|code| Shape::of(family, code)),
        }
    };
    Ok(to_js(
        &ROWS.map(|row| Vec::from_iter(keys_of(row).map(cap))),
    ))
}

#[derive(Serialize)]
struct Keyword {
    word: &'static str,
    example: &'static str,
    meaning: &'static str,
}

#[wasm_bindgen(unchecked_return_type = "Keyword[]")]
pub fn keywords(is_zx80: bool) -> JsValue {
    to_js(&Vec::from_iter(player::keywords(family(is_zx80)).map(
        |help| Keyword {
            word: help.word,
            example: help.example,
            meaning: help.meaning,
        },
    )))
}
