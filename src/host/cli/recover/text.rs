//! What was found, in words.

use std::collections::BTreeSet;

use super::results::{Item, Kept, Results};
use crate::basic::Family;
use crate::host::cli::console::{counted, one_to_a_line};
use crate::tape::recovery::{self, Block, Found};

/// A longer list of doubtful places or of flaws is cut short, unless all are asked for.
const MAX_LISTED: usize = 8;

/// The report on standard output.
pub fn report(results: &Results, all: bool) -> String {
    let mut lines = Vec::new();
    for (index, side) in results.sides.iter().enumerate() {
        lines.push(format!(
            "{}: {}",
            side.path.display(),
            summary(results, index)
        ));
        for item in &results.items[index] {
            let (text, file, notes) = match item {
                &Item::Take { program, take } => {
                    let kept = &results.programs[program];
                    let (best, name) = (&kept.best, name(&kept.best));
                    if take > 0 {
                        (format!("another take of {name}"), &kept.file, Vec::new())
                    } else {
                        let size = counted(best.program.image.bytes().len(), "byte");
                        let notes = takes(results, kept).into_iter().chain(notes(best, all));
                        let text = format!("{name}, {size}, {}", verdict(best));
                        (text, &kept.file, notes.collect())
                    }
                }
                Item::Data {
                    block,
                    follows_program,
                    file,
                } => (data(block, *follows_program).into(), file, Vec::new()),
            };
            let place = results.place(item);
            lines.push(format!("  {place}  {text}: {}", written(file)));
            lines.extend(notes.iter().map(|note| format!("    {note}")));
        }
        lines.extend(side.findings.losses.iter().map(|loss| format!("  {loss}")));
    }
    one_to_a_line(&lines)
}

/// Such as "2 programs, 1 damaged".
pub fn summary(results: &Results, side: usize) -> String {
    let program = |item: &Item| match *item {
        Item::Take { program, .. } => Some(program),
        Item::Data { .. } => None,
    };
    let programs: BTreeSet<usize> = results.items[side].iter().filter_map(program).collect();
    let is_damaged = |&&program: &&usize| !results.programs[program].best.is_sound();
    match (programs.len(), programs.iter().filter(is_damaged).count()) {
        (0, _) => recovery::Error::NoProgram.to_string(),
        (count, 0) => counted(count, "program"),
        (count, damaged) => format!("{}, {damaged} damaged", counted(count, "program")),
    }
}

pub fn name(found: &Found) -> String {
    match found.program.image.family() {
        Family::Zx81 => format!("ZX81 \"{}\"", found.program.title()),
        Family::Zx80 => "ZX80".into(),
    }
}

pub fn verdict(found: &Found) -> &'static str {
    if found.is_sound() { "sound" } else { "damaged" }
}

pub fn written(file: &Option<String>) -> &str {
    file.as_deref().unwrap_or("not written")
}

pub fn data(block: &Block, follows_program: bool) -> &'static str {
    match (block.has_rom_signal, follows_program) {
        (true, _) => "data with no start: the rest of a program, or a format of its own",
        (false, true) => "data for a custom loader",
        (false, false) => "data in a signal of its own",
    }
}

/// Where each take of a program was, if it had several.
fn takes(results: &Results, kept: &Kept) -> Option<String> {
    let places = kept.takes.iter().map(|take| {
        let file = results.sides[take.side].path.display();
        format!("{file} {}", take.found.place)
    });
    let how = if kept.is_combined {
        "combined from"
    } else {
        "written once for"
    };
    let (count, places) = (kept.takes.len(), places.collect::<Vec<_>>().join(", "));
    (count > 1).then(|| format!("{how} {count} takes: {places}"))
}

/// All that is wrong or odd about a program.
pub fn notes(found: &Found, all: bool) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |text: String| notes.push(text);
    if found.missing > 0 {
        note(format!(
            "the signal stops {} early",
            counted(found.missing, "byte")
        ));
    }
    if found.glitches > 0 {
        note(format!(
            "samples were lost or repeated at {}",
            counted(found.glitches, "place")
        ));
    }
    if found.is_out_of_step {
        note("it is out of step: bits were gained or lost on the way".into());
    }
    if found.is_name_unclear {
        note("its name was not clearly heard".into());
    }
    if !found.doubtful.is_empty() {
        let runs = found.doubtful.chunk_by(|a, b| b - a == 1);
        let places = listed(all, runs.map(|run| addresses(found, run)));
        note(format!(
            "{}: {places}",
            counted(found.doubtful.len(), "doubtful byte")
        ));
    }
    if found.settled > 0 {
        note(format!(
            "{} settled by the rest of the program",
            counted(found.settled, "unclear byte")
        ));
    }
    if !found.flaws.is_empty() {
        let flaws = listed(all, found.flaws.iter().map(ToString::to_string));
        note(match found.is_sound() {
            true => format!("clearly recorded that way, as machine code often is: {flaws}"),
            false => flaws,
        });
    }
    notes
}

fn listed(all: bool, items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    if !all && items.len() > MAX_LISTED {
        let more = items.split_off(MAX_LISTED).len();
        items.push(format!("and {more} more (--all lists them)"));
    }
    items.join(", ")
}

/// A run of addresses, with the BASIC line that it starts in.
pub fn addresses(found: &Found, run: &[u16]) -> String {
    let (image, first) = (&found.program.image, run[0]);
    let mut text = format!("{first:04X}h");
    if let [_, .., last] = run {
        text += &format!("-{last:04X}h");
    }
    let offset = usize::from(first).checked_sub(image.family().layout().program);
    let offset = offset.filter(|&offset| offset < image.program().len());
    let line = offset.and_then(|offset| {
        image
            .lines()
            .take_while(|line| line.offset <= offset)
            .last()
    });
    if let Some(line) = line {
        text += &format!(" (line {})", line.number);
    }
    text
}
