//! Pictures as files.

use std::path::Path;

use crate::files::{self, WriteError};
use crate::machine::Picture;

/// Saves a picture as a PNG.
pub fn save_png(picture: &Picture, path: &Path) -> Result<(), WriteError> {
    files::write(path, &png(picture))
}

/// A PNG file with a pixel for each pixel.
pub fn png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgb(&picture.pixels)));
    written.expect("a picture has as many pixels as its size says");
    bytes
}

pub fn rgb(pixels: &[u32]) -> Vec<u8> {
    let channels = |pixel: &u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue]
    };
    pixels.iter().flat_map(channels).collect()
}
