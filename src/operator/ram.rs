//! How much RAM a tape needs, as far as its bytes show.

use super::Error;
use crate::basic::{FULL_DISPLAY, Family, Image, zx81};
use crate::machine::Ram;
use crate::tape::Track;

/// The ROMs look for RAM no higher than this.
pub(super) const USUAL_RAMTOP: usize = 0x8000;

/// What a program needs below RAMTOP to have a chance of running.
const RUNNING_ROOM: usize = 256;

pub(super) fn passes_usual_ramtop(image: &Image) -> bool {
    image.end() + RUNNING_ROOM > USUAL_RAMTOP
}

/// An opcode fetch from here up reads 4000h-7FFFh, so no display file can be there.
const TOP_MIRROR: usize = 0xC000;

/// Where a ZX81 program's display file lies, if the image holds one.
fn display_file(image: &Image) -> Option<std::ops::Range<usize>> {
    let file = image.block().word(zx81::D_FILE)..image.block().word(zx81::VARS);
    (image.family() == Family::Zx81 && !file.is_empty() && file.end < image.end()).then_some(file)
}

/// Whether the display file is where M1NOT would run it as code.
pub(super) fn has_high_display(image: &Image) -> bool {
    display_file(image).is_some_and(|file| file.start >= USUAL_RAMTOP)
}

/// Says so if the display file is where no ZX81 can show it. The ROM runs the file with A15 set, so
/// one that goes on from 7FFFh to 8000h takes the processor from FFFFh to 0.
pub(super) fn display_fault(image: &Image) -> Option<Error> {
    let mut file = display_file(image)?;
    // A collapsed file fills out as BASIC prints, whereas machine code may have a screen of its own.
    let mut codes = image.lines().flat_map(|line| line.body);
    if !codes.any(|&code| Family::Zx81.spells(code, "USR")) {
        file.end = file.end.max(file.start + FULL_DISPLAY);
    }
    if file.end > TOP_MIRROR {
        return Some(Error::DisplayTooHigh);
    }
    (file.start < USUAL_RAMTOP && file.end > USUAL_RAMTOP).then(|| Error::DisplayAcross {
        padding: USUAL_RAMTOP - file.start,
    })
}

/// The memory for the first of `tracks`, and for the parts that it goes on to load.
pub(super) fn ram_for(tracks: &[Track]) -> Ram {
    let mut kb = 1;
    for (index, track) in tracks.iter().enumerate() {
        let Some(program) = track.program() else {
            // There is no telling where a custom loader will put its bytes.
            return Ram::holding(kb).max(Ram::K16);
        };
        kb = kb.max(program.image.ram_kb().into());
        let is_followed_by_data = tracks
            .get(index + 1)
            .is_some_and(|next| next.program().is_none());
        let is_loader = program.image.autostarts() && program.loads().next().is_some();
        if !is_loader && !is_followed_by_data {
            break;
        }
    }
    Ram::holding(kb)
}
