//! A zip archive, as one tape with everything in it.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::collection::{Part, join};
use super::kind::{Format, is_only_comments, is_prose};
use crate::limit;
use crate::tape::source::{Source, Stream};
use crate::tape::track::MAX_TRACKS;
use crate::tape::{Cause, Tape, Track};

/// The most that is unpacked of recordings, and of anything else.
const MAX_AUDIO_MEGABYTES: u64 = 512;
const MAX_OTHER_MEGABYTES: u64 = 16;
/// The most that the tapes in it may come to, in bytes or their like in pulses.
const MAX_WEIGHT: usize = 16 << 20;
/// How many archives may lie one inside another.
const MAX_DEPTH: usize = 4;

/// Reads one file of an archive, given its name.
type ReadMember<'a> = &'a mut dyn FnMut(&Path, &mut dyn Source) -> Result<Tape, Cause>;

/// Reads the archive called `name`. A file in it that cannot be read becomes a warning.
pub fn read(
    name: &Path,
    source: impl Read + Seek + Send + Sync,
    read_member: ReadMember,
) -> Result<Tape, Cause> {
    let mut contents = Contents::default();
    contents.add_archive(ZipArchive::new(source)?, Path::new(""), 1, read_member)?;
    if contents.parts.is_empty() {
        return Err(contents
            .failures
            .into_iter()
            .next()
            .unwrap_or(Cause::EmptyArchive));
    }
    let mut tape = join(name, contents.parts);
    for failure in contents.failures {
        let warning = format!("left out {failure}");
        match failure {
            Cause::Member { cause, .. } if matches!(*cause, Cause::Spectrum) => {
                tape.point_out(warning)
            }
            _ => tape.warn(warning),
        }
    }
    Ok(tape)
}

/// What has been found so far, and how much of each limit it has used.
#[derive(Default)]
struct Contents {
    parts: Vec<Part>,
    failures: Vec<Cause>,
    audio_bytes: u64,
    other_bytes: u64,
    files: usize,
    tracks: usize,
    weight: usize,
}

impl Contents {
    /// Adds the files of an archive that lies at `folder` in the outermost one.
    fn add_archive<R: Read + Seek + Send + Sync>(
        &mut self,
        archive: ZipArchive<R>,
        folder: &Path,
        depth: usize,
        read_member: ReadMember,
    ) -> Result<(), Cause> {
        if !archive.has_duplicate_names() {
            let names = archive.file_names_raw().map(Vec::from).collect();
            return self.add_members(archive, names, folder, depth, read_member);
        }
        let start = archive.central_directory_start() as usize;
        let mut source = archive.into_inner();
        source.rewind()?;
        let what = "an archive with two files of one name";
        let mut bytes = limit::read_at_most(source, MAX_OTHER_MEGABYTES, what)?;
        let names = rename_repeats(bytes.get_mut(start..).unwrap_or_default());
        let archive = ZipArchive::new(Cursor::new(bytes))?;
        if archive.len() != names.len() || archive.has_duplicate_names() {
            return Err(io::Error::other("too many of its files have one name").into());
        }
        self.add_members(archive, names, folder, depth, read_member)
    }

    fn add_members<R: Read + Seek + Send + Sync>(
        &mut self,
        mut archive: ZipArchive<R>,
        names: Vec<Vec<u8>>,
        folder: &Path,
        depth: usize,
        read_member: ReadMember,
    ) -> Result<(), Cause> {
        for (index, name) in names.iter().enumerate() {
            // This reads only the directory, so a spoilt file costs no other.
            let file = archive.by_index_data(index)?;
            let name = PathBuf::from(String::from_utf8_lossy(name).replace('\\', "/"));
            // macOS adds a hidden twin of every file.
            let is_hidden = name
                .file_name()
                .is_none_or(|name| name.as_encoded_bytes().starts_with(b"._"));
            if is_hidden || file.is_dir() {
                continue;
            }
            let (path, size) = (folder.join(name), file.size());
            let mut member = Member {
                archive: &mut archive,
                index,
                size,
            };
            let added = match Format::of(&path).or_else(|| format_by_content(&mut member)) {
                Some(format) => self.add_file(&path, format, &mut member, depth, read_member),
                None if is_snapshot(&path) => Err(Cause::PackedSnapshot),
                None => continue,
            };
            match added {
                Err(cause @ (Cause::TooLong | Cause::TooManyTracks)) => return Err(cause),
                Err(cause) if !is_prose(&path, &cause) => self.failures.push(Cause::Member {
                    name: path.display().to_string(),
                    cause: cause.into(),
                }),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_file(
        &mut self,
        path: &Path,
        format: Format,
        file: &mut dyn Source,
        depth: usize,
        read_member: ReadMember,
    ) -> Result<(), Cause> {
        self.reserve(format, file.size()?)?;
        if format == Format::Zip {
            if depth == MAX_DEPTH {
                return Err(Cause::TooDeep);
            }
            let bytes = limit::read_at_most(file.open()?, MAX_OTHER_MEGABYTES, "an archive")?;
            let inner = ZipArchive::new(Cursor::new(bytes))?;
            return self.add_archive(inner, path, depth + 1, read_member);
        }
        let tape = read_member(path, file)?;
        self.tracks += tape.tracks().len();
        self.weight += tape.tracks().iter().map(Track::weight).sum::<usize>();
        if self.tracks > MAX_TRACKS {
            return Err(Cause::TooManyTracks);
        }
        if self.weight > MAX_WEIGHT {
            return Err(Cause::TooLong);
        }
        if !is_only_comments(path, &tape) {
            let path = path.into();
            self.parts.push(Part { path, format, tape });
        }
        Ok(())
    }

    /// Counts a file against the limits, before any of it is unpacked.
    fn reserve(&mut self, format: Format, size: u64) -> Result<(), Cause> {
        // Each program may come with its instructions.
        self.files += 1;
        if self.files > 2 * MAX_TRACKS {
            return Err(Cause::TooManyTracks);
        }
        let (used, megabytes) = match format {
            _ if format.is_recording() => (&mut self.audio_bytes, MAX_AUDIO_MEGABYTES),
            _ => (&mut self.other_bytes, MAX_OTHER_MEGABYTES),
        };
        if used.saturating_add(size) > megabytes << 20 {
            return Err(limit::too_big(megabytes, "an archive once it is unpacked").into());
        }
        *used += size;
        Ok(())
    }
}

/// The zip library keeps one file of each name, so this changes the first byte of each repeat in
/// an archive's `directory`. Returns all the names as they were.
fn rename_repeats(mut directory: &mut [u8]) -> Vec<Vec<u8>> {
    const HEADER: usize = 46;
    /// Where the header has the lengths of the name and of the two fields that follow it.
    const LENGTHS: [usize; 3] = [28, 30, 32];
    let (mut names, mut taken) = (Vec::new(), BTreeSet::new());
    while directory.len() >= HEADER && directory.starts_with(b"PK\x01\x02") {
        let [length, extra, comment] =
            LENGTHS.map(|at| usize::from(u16::from_le_bytes([directory[at], directory[at + 1]])));
        let Some((entry, rest)) = directory.split_at_mut_checked(HEADER + length + extra + comment)
        else {
            break;
        };
        let name = &mut entry[HEADER..HEADER + length];
        names.push(name.to_vec());
        for first in b'0'..=b'Z' {
            if taken.insert(name.to_vec()) || name.is_empty() {
                break;
            }
            name[0] = first;
        }
        directory = rest;
    }
    names
}

/// The format of a file with no known extension, if it starts as a tape or a recording does.
fn format_by_content(file: &mut dyn Source) -> Option<Format> {
    let mut head = [0; 12];
    file.open().ok()?.read_exact(&mut head).ok()?;
    // Documents are zips too, and some pictures start as WAV files do.
    Format::by_signature(&head).filter(|&format| {
        format != Format::Zip && (format != Format::Wav || head.ends_with(b"WAVE"))
    })
}

fn is_snapshot(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    extension == "z81" || extension == "zeddy"
}

/// A file of an archive, which is unpacked as it is read.
struct Member<'a, R> {
    archive: &'a mut ZipArchive<R>,
    index: usize,
    size: u64,
}

impl<R: Read + Seek + Send + Sync> Source for Member<'_, R> {
    fn open(&mut self) -> io::Result<Stream<'_>> {
        // One byte more than is there makes the reader reach the end, where it tries the checksum.
        let most = self.size.saturating_add(1);
        Ok(Box::new(self.archive.by_index(self.index)?.take(most)))
    }

    fn size(&mut self) -> io::Result<u64> {
        Ok(self.size)
    }
}

/// Makes an archive of one file.
pub fn write(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let packed = archive
        .start_file(name, SimpleFileOptions::default())
        .and_then(|()| Ok(archive.write_all(bytes)?))
        .and_then(|()| archive.finish());
    packed.expect("memory takes any write").into_inner()
}
