//! What the panels say.

use textwrap::wrap;

use super::game::Game;
use super::legends::{ROWS, keys_of, legend};
use super::status::{model_name, wants_ram_pack};
use super::{
    Action, Arrows, BuiltInGame, Look, Panel, Preferences, Purpose, Row, Source, keywords,
};
use crate::basic::Family;
use crate::machine::{Model, Ram, View};
use crate::operator::{Legends, LoadMode, Missed, Operator};

/// The characters that fit across a panel, in the usual window and in a terminal.
const WIDTH: usize = 76;
/// The title of F2's menu.
pub const OPEN: &str = "Open";

/// The characters that fit beside a keyword's example.
const HELP_WIDTH: usize = WIDTH - 26;

/// The card of the game that is being played, the keys, and the keywords.
pub fn help(game: &Game, has_window: bool) -> Panel {
    let rows = [
        ("Typing", "Spell keywords out: 10 PRINT \"HELLO\", then RUN"),
        ("Esc", "BREAK; stops an INPUT; drops the line being typed"),
        (
            "Up, Down, Tab",
            "Choose a line of the program; Tab edits it",
        ),
        ("Enter", "The key that the machine calls NEWLINE"),
        ("Alt+key, %A", "The graphic on that key; an inverse A"),
        (
            "In a game",
            "Keys are held down; arrows are 5 6 7 8, Tab fires",
        ),
        ("", ""),
        (
            "F2  F3  F4",
            "Open a game or a file; the tape; model and memory",
        ),
        ("F5", "Reset"),
        ("F6  F7  F8", "Pause; hold to rewind; full speed"),
        ("F9", "Show the Sinclair keyboard"),
        ("F10, Ctrl+K", "Natural typing, or the authentic keyboard"),
        ("F11  F12", "Record a GIF; save the picture"),
        ("", ""),
        ("Ctrl+S", "Name the program, and save it as a tape file"),
        // In a terminal, Ctrl+C quits.
        match has_window {
            true => (
                "Ctrl+C  Ctrl+V",
                "Copy the screen as text; type the clipboard",
            ),
            false => ("F3  Ctrl+V", "Copy the screen as text; type the clipboard"),
        },
        ("Ctrl+F", "Full screen, and back"),
        ("Ctrl+Z", "Undo a reset, NEW, a lost line or a new machine"),
        ("Ctrl+R", "The whole raster: the picture and its sync"),
        ("Ctrl+Q", "Quit; F2 lists the programs that you typed"),
        ("", ""),
    ];
    let keys = (rows.into_iter())
        .filter(|&(keys, _)| has_window || keys != "Ctrl+F")
        .map(|(keys, meaning)| Row::text(keys, meaning));
    let words = keywords(game.operator.family()).map(|help| Row::text(help.example, help.meaning));
    let (title, mut card) = match game.built_in() {
        Some(game) => (
            format!("{}; keys and keywords", game.title),
            card(game, HELP_WIDTH),
        ),
        None => ("Zeddy: keys and keywords".into(), Vec::new()),
    };
    card.extend((!card.is_empty()).then(|| Row::text("", "")));
    Panel::new(title, card.into_iter().chain(keys).chain(words).collect())
}

/// A game's card as rows: each heading, with its paragraph wrapped to `width` characters.
pub fn card(game: &BuiltInGame, width: usize) -> Vec<Row> {
    let paragraph = |&(heading, text): &(&'static str, &'static str)| {
        let headings = [heading].into_iter().chain(std::iter::repeat(""));
        (headings.zip(wrap(text, width))).map(|(heading, line)| Row::text(heading, line))
    };
    game.card.iter().flat_map(paragraph).collect()
}

/// The keyboard's legends as a table, where it cannot be drawn.
pub fn legends(family: Family) -> Panel {
    let model = Model::of(family);
    let row = |key| {
        let Legends {
            shifted,
            keyword,
            function,
            graphic,
            ..
        } = Legends::of(family, key);
        let cells =
            [shifted, keyword, function, graphic].map(|code| code.map(|code| legend(model, code)));
        let cells = cells.map(|cell| format!("{:10}", cell.unwrap_or_default()));
        Row::text(key, cells.concat().trim_end())
    };
    let heading = Row::text("Key", "Shift     Keyword   Function  Graphic");
    let rows = ROWS.into_iter().flat_map(keys_of).map(row);
    Panel::new(
        format!("The {family}'s keyboard"),
        [heading].into_iter().chain(rows).collect(),
    )
}

pub fn arrows() -> Panel {
    let presets = Arrows::presets().map(|arrows| Row::item(arrows, "", Action::Arrows(arrows)));
    let own = Row::item("Press the game's own keys...", "", Action::AskArrows);
    Panel::new(
        "Left, down, up and right",
        [own].into_iter().chain(presets).collect(),
    )
}

pub fn failure(message: &str) -> Panel {
    // A line that fits keeps its spaces, which may point at something in the one above.
    let lines = message.lines().flat_map(|line| wrap(line, WIDTH));
    Panel::message(
        "That did not work",
        lines.map(|line| Row::text(line, "")).collect(),
    )
}

/// The pasted lines that did not go in.
pub fn missed(missed: &[Missed]) -> Panel {
    let rows = missed
        .iter()
        .map(|missed| Row::text(format!("{:.32}", missed.line.trim()), &missed.cause));
    let title = match missed.len() {
        1 => "1 pasted line did not go in".into(),
        count => format!("{count} pasted lines did not go in"),
    };
    Panel::message(title, rows.collect())
}

pub fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

pub fn open(source: &Source, others: Vec<Row>) -> Panel {
    let games = BuiltInGame::all()
        .iter()
        .map(|game| Row::item(game.title, game.summary, Action::Open(game.name.into())));
    let again = source
        .name()
        .map(|name| Row::item("Start again", name, Action::Restart));
    Panel::new(OPEN, games.chain(again).chain(others).collect())
}

pub fn tape(game: &Game) -> Panel {
    let Game {
        operator, source, ..
    } = game;
    let programs = game
        .tape()
        .programs()
        .iter()
        .enumerate()
        .map(|(index, program)| {
            let size = format!("on the tape: {} bytes", program.image.bytes().len());
            let label = format!("Load {}. {}", index + 1, program.title());
            Row::item(format!("{label:.32}"), size, Action::LoadProgram(index))
        });
    let has_own_rom = operator.rom().symbols().is_none();
    let deck = operator.deck();
    let place = match deck.tape().programs().len() {
        0 => "there is no tape".into(),
        _ => format!("{:.0}% has been played", deck.progress() * 100.0),
    };
    let play = if operator.is_tape_playing() {
        "Stop the tape"
    } else {
        "Play the tape"
    };
    let loading = if source.config.load == LoadMode::Real {
        "at tape speed"
    } else {
        "at once"
    };
    let rows = [
        Some(Row::item("Save the program...", "Ctrl+S", Action::AskName)),
        Some(Row::item(
            "Save the whole machine",
            "a snapshot, for F2",
            Action::SaveSnapshot,
        )),
        cfg!(feature = "frontend")
            .then(|| Row::item("Save this play as a script", "Ctrl+P", Action::SavePlay)),
        operator
            .paper()
            .map(|_| Row::item("Save the printer's paper", "a PNG", Action::SavePaper)),
        Some(Row::item(
            "Copy the listing",
            "to the clipboard",
            Action::CopyListing,
        )),
        Some(Row::item("Copy the screen", "as text", Action::CopyScreen)),
        Some(Row::item(
            "Insert another tape...",
            "without a reset",
            Action::Browse(source.folder(), Purpose::Insert),
        )),
        Some(Row::item(play, place, Action::PlayTape)),
        Some(Row::item("Rewind the tape", "", Action::RewindTape)),
        Some(Row::item("Loading", loading, Action::SwitchLoading)),
        Some(Row::item(
            "ROM...",
            if has_own_rom {
                operator.rom().name()
            } else {
                "the built-in one"
            },
            Action::Browse(source.folder(), Purpose::Rom),
        )),
        Some(Row::item("Use the built-in ROM", "", Action::BuiltInRom)),
    ];
    Panel::new("Tape", rows.into_iter().flatten().chain(programs).collect())
}

pub fn machine(
    operator: &Operator,
    preferences: &Preferences,
    view: View,
    has_window: bool,
) -> Panel {
    let look = preferences.look;
    let switch = |label, is_on, look| Row::item(label, on_or_off(is_on), Action::Look(look));
    let spec = operator.machine().spec();
    let offer = Row::item(
        "Fit a 16K RAM pack",
        "the program is kept",
        Action::Ram(Ram::K16),
    );
    let rows = [
        Row::item("Model...", model_name(spec.model), Action::ModelMenu),
        Row::item("RAM...", format!("{}K", spec.ram.kb()), Action::RamMenu),
        Row::item("Arrow keys...", preferences.arrows, Action::ArrowsMenu),
        Row::item("Sound", on_or_off(preferences.sound), Action::SwitchSound),
        Row::item("Full screen", "Ctrl+F", Action::FullScreen),
        switch(
            "Television look",
            look.television,
            Look {
                television: !look.television,
                ..look
            },
        ),
        switch(
            "Inverse video",
            look.inverse,
            Look {
                inverse: !look.inverse,
                ..look
            },
        ),
        switch(
            "Blend frames",
            look.blend,
            Look {
                blend: !look.blend,
                ..look
            },
        ),
        Row::item(
            "Whole raster",
            on_or_off(view == View::Raster),
            Action::SwitchView,
        ),
        Row::item("Undo", "Ctrl+Z", Action::Undo),
        Row::item(
            "Keep these settings",
            "keyboard, picture and sound",
            Action::SavePreferences,
        ),
    ];
    let needs_window = |row: &Row| match row.action {
        Some(Action::Look(new)) => new.television != look.television,
        _ => row.action == Some(Action::FullScreen),
    };
    let rows = rows
        .into_iter()
        .filter(|row| has_window || !needs_window(row));
    let restart = operator.ram_to_restart_with().map(|ram| {
        let label = format!("Start again with {}K", ram.kb());
        Row::item(label, "Ctrl+Z undoes that", Action::Ram(ram))
    });
    let offer = restart.or(wants_ram_pack(operator).then_some(offer));
    Panel::new("Machine", offer.into_iter().chain(rows).collect())
}

pub fn models(present: Model) -> Panel {
    let about = |model| match model {
        Model::Zx81 => "Sinclair, 1981",
        Model::Zx80 => "Sinclair, 1980: integer BASIC",
        Model::Zx80With8k => "ZX81 BASIC, without SLOW",
        Model::Ts1000 => "Timex, 1982: 2K at 60 Hz",
    };
    let rows = Model::ALL
        .iter()
        .map(|&model| Row::item(model_name(model), about(model), Action::Model(model)));
    Panel::new("Model", rows.collect()).at(present as usize)
}

pub fn rams(present: Ram) -> Panel {
    let about = |ram| match ram {
        Ram::K1 => "the bare board",
        Ram::K2 => "as in the TS1000",
        Ram::K16 => "the usual RAM pack",
        Ram::K32 | Ram::K48 | Ram::K56 => "",
    };
    let rows = Ram::ALL
        .iter()
        .map(|&ram| Row::item(format!("{}K", ram.kb()), about(ram), Action::Ram(ram)));
    Panel::new("RAM", rows.collect()).at(present as usize)
}
