//! A recording as a tape: the programs that can be recovered, and the data between them.

use super::Format;
use crate::tape::recovery::{self, Audio, Entry};
use crate::tape::source::{Join, Source};
use crate::tape::{Cause, Tape};

pub fn read(source: &mut dyn Source, format: Format, join: Join) -> Result<Tape, Cause> {
    let size = source.size()?;
    let audio = match format {
        Format::M4a => Audio::open_seekable(source.open_seekable()?)?,
        _ => Audio::open(source.open()?, Some(size))?,
    };
    let findings = recovery::recover(audio, join, |_| ())?;
    let entries = findings.entries();
    if entries.is_empty() {
        return Err(recovery::Error::NoProgram.into());
    }
    let takes: Vec<_> = findings.programs.iter().collect();
    let groups = recovery::combine(&takes);
    let mut tape = Tape::default();
    for Entry { program, blocks } in entries {
        let group = program.and_then(|index| {
            let group = groups.iter().find(|group| group.takes.contains(&index))?;
            Some((index, group))
        });
        if let Some((index, group)) = group {
            // Damaged takes are combined, so only one of each group goes on the tape.
            let is_sound = |&&take: &&usize| takes[take].is_sound();
            let standing = *group.takes.iter().find(is_sound).unwrap_or(&group.takes[0]);
            if takes[index].is_sound() {
                tape.push(takes[index].program.clone().into());
            } else if index == standing || !blocks.is_empty() {
                if !group.best.is_sound() {
                    tape.warn(format!(
                        "the program at {} is damaged, so it may not work; `zeddy recover` says where",
                        takes[index].place
                    ));
                }
                tape.push(group.best.program.clone().into());
            }
        }
        if let Some(first) = blocks
            .first()
            .filter(|_| group.is_none() && !takes.is_empty())
        {
            tape.warn(format!(
                "the data at {} could not be made into a program, and is kept as it was heard",
                first.place
            ));
        }
        let tracks = blocks.iter().flat_map(|block| block.tracks.iter().cloned());
        tracks.for_each(|track| tape.push(track));
    }
    findings.losses.into_iter().for_each(|loss| tape.warn(loss));
    Ok(tape)
}
