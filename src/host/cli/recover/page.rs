//! The report as one web page, which needs no other file and runs no script.

use std::fmt::{Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;

use super::results::{Item, Kept, Results};
use super::text;
use super::waveform::{Doubt, MAX_PLACES, doubts};
use crate::basic::marked_lines;
use crate::host::cli::console::{counted, printable};
use crate::host::files::REPORT_START;
use crate::host::pictures::png;
use crate::machine::{CLOCK_HZ, View};
use crate::operator::{Config, Operator};
use crate::tape::recovery::{Found, Place};

/// How long a program runs before its picture is taken, besides the time that its data takes to load.
const SECONDS_RUN: u64 = 5;

/// `refusals` say which recordings could not be read.
pub fn page(results: &Results, refusals: &[String]) -> String {
    let doubts = doubts(results.sides);
    let sound = results.programs.iter().filter(|kept| kept.best.is_sound());
    let mut page = format!(
        "{REPORT_START}<meta name='viewport' content='width=device-width'>\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\
         <title>Recovered cassettes</title>\n<style>\n{}</style>\n<h1>Recovered cassettes</h1>\n\
         <p>{} in {}, of which {} sound. Yellow marks what is in doubt.</p>\n<h2>Sides</h2>\n",
        include_str!("page.css"),
        counted(results.programs.len(), "program"),
        counted(results.sides.len(), "recording"),
        sound.count(),
    );
    for refusal in refusals {
        _ = writeln!(
            page,
            "<p>{} {}</p>",
            state("damaged", "not read"),
            escaped(refusal)
        );
    }
    for (index, doubts) in doubts.iter().enumerate() {
        page += &side(results, index, doubts);
    }
    let programs = results.programs.par_iter().enumerate();
    page.par_extend(programs.map(|(index, kept)| program(results, index, kept, &doubts)));
    page
}

fn escaped(text: impl Display) -> String {
    quick_xml::escape::escape(printable(&text.to_string())).into()
}

fn state(class: &str, text: &str) -> String {
    format!("<span class='state {class}'>{text}</span>")
}

/// The class and the words for how a take fared.
fn fate(kept: &Kept, take: &Found) -> (&'static str, &'static str) {
    match (take.is_sound(), kept.best.is_sound()) {
        (true, _) => ("sound", "sound"),
        (false, true) => ("mended", "mended by another take"),
        (false, false) => ("damaged", "damaged"),
    }
}

fn side(results: &Results, index: usize, doubts: &[Vec<Doubt>]) -> String {
    let side = &results.sides[index];
    let seconds = side.findings.seconds.max(1.0);
    let position = |place: Place| {
        let [left, width] = [place.start, place.seconds()].map(|part| 100.0 * part / seconds);
        format!("style='left:{left:.2}%;width:{width:.2}%'")
    };
    let (mut strip, mut rows) = (String::new(), String::new());
    for item in &results.items[index] {
        let ((class, words), link, label, file) = match item {
            &Item::Take { program, take } => {
                let kept = &results.programs[program];
                let link = format!(" href='#program-{}'", program + 1);
                let fate = fate(kept, kept.takes[take].found);
                (fate, link, text::name(&kept.best), &kept.file)
            }
            Item::Data {
                block,
                follows_program,
                file,
            } => {
                let label = text::data(block, *follows_program).into();
                (("data", "data"), String::new(), label, file)
            }
        };
        let (place, label) = (results.place(item), escaped(label));
        let (position, state) = (position(place), state(class, words));
        _ = write!(
            strip,
            "<a{link} class='{class}' {position} title='{place} {label}'>{label}</a>"
        );
        let file = escaped(text::written(file));
        _ = writeln!(
            rows,
            "<tr><td>{place}<td><a{link}>{label}</a><td>{state}<td>{file}"
        );
    }
    for doubt in doubts.iter().flatten() {
        _ = write!(strip, "<i {}></i>", position(doubt.place));
    }
    let whole = seconds.round() as u64;
    format!(
        "<h3>{} <small>{}</small></h3>\n<div class='strip'>{strip}</div>\n\
         <small class='ruler'><span>0:00</span><span>{}:{:02}</span></small>\n<table>\n{rows}</table>\n{}",
        escaped(side.path.display()),
        text::summary(results, index),
        whole / 60,
        whole % 60,
        list(&side.findings.losses),
    )
}

fn list(notes: &[String]) -> String {
    let items: String = (notes.iter().map(|note| format!("<li>{}", escaped(note)))).collect();
    match notes {
        [] => items,
        _ => format!("<ul>{items}</ul>\n"),
    }
}

fn program(results: &Results, index: usize, kept: &Kept, doubts: &[Vec<Vec<Doubt>>]) -> String {
    let (best, verdict) = (&kept.best, text::verdict(&kept.best));
    let mut html = format!(
        "<h2 id='program-{}'>{} {}</h2>\n<p>{}{}: {}</p>\n{}<div class='program'>{}<pre>{}</pre></div>\n",
        index + 1,
        escaped(text::name(best)),
        state(verdict, verdict),
        counted(best.program.image.bytes().len(), "byte"),
        if kept.is_combined {
            ", combined from its takes"
        } else {
            ""
        },
        escaped(text::written(&kept.file)),
        list(&text::notes(best, true)),
        screen(kept).unwrap_or_default(),
        listing(best),
    );
    for (number, take) in (1..).zip(&kept.takes) {
        let (side, (class, words)) = (&results.sides[take.side], fate(kept, take.found));
        let (file, place) = (escaped(side.path.display()), take.found.place);
        let state = state(class, words);
        _ = writeln!(
            html,
            "<h4>Take {number} <small>{file} {place}</small> {state}</h4>"
        );
        let own = side.findings.programs.iter().zip(&doubts[take.side]);
        let own = own.filter(|(found, _)| std::ptr::eq(*found, take.found));
        let own: Vec<&Doubt> = own.flat_map(|(_, doubts)| doubts).collect();
        html += "<div class='waveforms'>";
        for Doubt {
            place,
            caption,
            svg,
        } in own.iter().take(MAX_PLACES)
        {
            let svg = svg.as_deref().unwrap_or_default();
            _ = writeln!(
                html,
                "<figure>{svg}<figcaption>{place}: {caption}</figcaption></figure>"
            );
        }
        html += "</div>\n";
        if let more @ 1.. = own.len().saturating_sub(MAX_PLACES) {
            _ = writeln!(html, "<p>And {}.</p>", counted(more, "more place"));
        }
    }
    html
}

/// The picture that the program shows soon after it starts.
fn screen(kept: &Kept) -> Option<String> {
    let data = kept.blocks.iter().flat_map(|block| block.tracks.clone());
    let tracks = [kept.best.program.clone().into()].into_iter().chain(data);
    let loading: f64 = tracks.clone().skip(1).map(|track| track.seconds()).sum();
    let mut operator = Operator::with_tape(Config::default(), tracks.collect()).ok()?;
    operator.run_for((SECONDS_RUN + loading.ceil() as u64) * CLOCK_HZ);
    let picture = BASE64_STANDARD.encode(png(&operator.settled_picture(View::Bordered)));
    let words = escaped(operator.screen().to_string().trim());
    Some(format!(
        "<img src='data:image/png;base64,{picture}' alt='Its screen: {words}'>"
    ))
}

fn listing(found: &Found) -> String {
    let is_doubtful = |address: usize| found.doubtful.binary_search(&(address as u16)).is_ok();
    let mut html = String::new();
    for line in marked_lines(&found.program.image, is_doubtful) {
        for (text, is_marked) in line {
            match is_marked {
                true => _ = write!(html, "<mark>{}</mark>", escaped(text)),
                false => html += &escaped(text),
            }
        }
        html.push('\n');
    }
    html
}
