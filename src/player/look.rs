//! Ways to show the picture other than as its plain pixels. Each is a function from pictures to a picture.

use crate::machine::Picture;

/// How the picture is shown. Screenshots and GIFs keep the plain pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// Whether the front end is to magnify the picture with [`television`].
    pub television: bool,
    /// Whether [`Player::picture`](super::Player::picture) is [`inverse`].
    pub inverse: bool,
    /// Whether it is a [`blend`] of the last two frames.
    pub blend: bool,
}

/// A tube's black and white, as red, green and blue.
const TUBE_BLACK: [u32; 3] = [16, 18, 20];
const TUBE_WHITE: [u32; 3] = [226, 232, 228];
/// The brightness of the gap between two scan lines, in 256ths.
const GAP_BRIGHTNESS: u32 = 200;

/// White on black.
pub fn inverse(mut picture: Picture) -> Picture {
    (picture.pixels.iter_mut()).for_each(|pixel| *pixel ^= 0xFF_FFFF);
    picture
}

/// The mean of two frames, as the eye sees a program that shows them by turns.
pub fn blend(mut picture: Picture, previous: &Picture) -> Picture {
    for (pixel, &other) in picture.pixels.iter_mut().zip(&previous.pixels) {
        *pixel = mix(*pixel, other, 128);
    }
    picture
}

/// The picture `scale` times as wide and high, with a soft white, scan lines and a little glow.
/// Scan lines need a scale of at least 2.
pub fn television(picture: &Picture, scale: usize) -> Picture {
    let (width, height) = (picture.width * scale, picture.height * scale);
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..picture.height {
        let (row, start) = (glowing_row(picture, y), pixels.len());
        // The beam takes a moment to change, so a pixel starts part of the way from the last.
        let mut last = row.first().copied().unwrap_or_default();
        for &pixel in &row {
            pixels.extend((0..scale).map(|x| if x == 0 { mix(pixel, last, 64) } else { pixel }));
            last = pixel;
        }
        for _ in 1..scale {
            pixels.extend_from_within(start..start + width);
        }
        let gap = (scale + 1) / 3;
        for pixel in &mut pixels[start + (scale - gap) * width..] {
            *pixel = mix(0, *pixel, GAP_BRIGHTNESS);
        }
    }
    Picture {
        width,
        height,
        pixels,
    }
}

/// A row in the tube's colours, with some of the light of the four pixels round each.
fn glowing_row(picture: &Picture, y: usize) -> Vec<u32> {
    let row =
        |y: usize| &picture.pixels[y.min(picture.height - 1) * picture.width..][..picture.width];
    let (above, here, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
    let glowing = |x: usize| {
        let beside = mix(
            here[x.saturating_sub(1)],
            here[(x + 1).min(here.len() - 1)],
            128,
        );
        let round = mix(beside, mix(above[x], below[x], 128), 128);
        let [_, light @ ..] = mix(here[x], round, 40).to_be_bytes();
        (0..3).fold(0, |pixel, gun| {
            let range = TUBE_WHITE[gun] - TUBE_BLACK[gun];
            pixel << 8 | (TUBE_BLACK[gun] + u32::from(light[gun]) * range / 255)
        })
    };
    (0..picture.width).map(glowing).collect()
}

/// The colour that is `share` 256ths of the way from one to another.
pub(crate) fn mix(from: u32, to: u32, share: u32) -> u32 {
    let guns = |mask: u32| (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask;
    guns(0xFF_00FF) | guns(0x00_FF00)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(pixels: &[u32]) -> Picture {
        Picture {
            width: pixels.len(),
            height: 1,
            pixels: pixels.into(),
        }
    }

    #[test]
    fn what_shows_in_every_other_frame_is_grey() {
        let blended = blend(row(&[0, 0, 0xFF_FFFF]), &row(&[0, 0xFF_FFFF, 0xFF_FFFF]));
        assert_eq!(blended.pixels, [0, 0x7F_7F7F, 0xFF_FFFF]);
        assert_eq!(inverse(blended).pixels, [0xFF_FFFF, 0x80_8080, 0]);
    }

    #[test]
    fn a_television_has_a_soft_white_scan_lines_and_a_glow() {
        let shown = television(&row(&[0xFF_FFFF, 0xFF_FFFF, 0, 0]), 3);
        assert_eq!((shown.width, shown.height), (12, 3));
        let at = |x: usize, y: usize| shown.pixels[y * 12 + x];
        assert_eq!(
            [at(1, 0), at(1, 1), at(11, 0)],
            [0xE2_E8E4, 0xE2_E8E4, 0x10_1214]
        );
        assert_eq!(at(1, 2), 0xB0_B5B2);
        assert!(at(8, 0) > at(11, 0), "black glows beside white");
        assert_eq!(television(&row(&[0xFF_FFFF]), 1).pixels, [0xE2_E8E4]);
    }
}
