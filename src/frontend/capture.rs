//! Pictures as files.

use std::path::Path;

use crate::files::{self, WriteError};
use crate::machine::Picture;

/// Saves a picture as a PNG, a pixel for a pixel.
pub fn save_png(picture: &Picture, path: &Path) -> Result<(), WriteError> {
    let bytes = png(picture).expect("a picture has as many pixels as its size says");
    files::write(path, &bytes)
}

fn png(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb(picture))?;
    writer.finish()?;
    Ok(bytes)
}

fn rgb(picture: &Picture) -> Vec<u8> {
    let channels = |pixel: &u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue]
    };
    picture.pixels.iter().flat_map(channels).collect()
}
