//! Pictures and snapshots in the files that a user names.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::host::files::{self, Kind, WriteError};
use crate::host::pictures::png;
use crate::machine::Picture;
use crate::operator::Operator;

/// Far more than a screenshot has.
const MAX_PIXELS: u64 = 1 << 22;

/// Saves a picture as a PNG.
pub fn save_png(picture: &Picture, path: &Path) -> Result<(), WriteError> {
    files::write_output(path, Kind::Png, &png(picture))
}

/// Saves a snapshot, unless it is too big to be opened again.
pub fn save_snapshot(operator: &Operator, path: &Path) -> Result<(), Box<dyn Error>> {
    let unfit = |cause| format!("cannot write {}: {cause}", path.display());
    let bytes = operator.proven_snapshot().map_err(unfit)?;
    Ok(files::write_output(path, Kind::Snapshot, &bytes)?)
}

/// Reads a PNG in any of its colour types, since optimisers change that.
pub fn read_png(path: &Path) -> Result<Picture, Box<dyn Error>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let size = reader
        .output_buffer_size()
        .filter(|_| u64::from(width) * u64::from(height) <= MAX_PIXELS);
    let mut samples = vec![0; size.ok_or("it is too large")?];
    let frame = reader.next_frame(&mut samples)?;
    let pixels = samples
        .chunks(frame.color_type.samples())
        .map(|pixel| match *pixel {
            [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
            _ => u32::from(pixel[0]) * 0x01_01_01,
        });
    Ok(Picture {
        width: width as usize,
        height: height as usize,
        pixels: pixels.collect(),
    })
}
