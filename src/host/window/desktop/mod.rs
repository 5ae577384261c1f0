//! What minifb cannot do or gets wrong, done for each kind of desktop: full screen, brief clicks,
//! the focus, and the key that closes a window. Each has a `Desktop` with the same methods.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod native;

pub use self::native::Desktop;
#[cfg(windows)]
pub use self::native::{fit_scale, hides_alt};

/// Whether Alt is down although minifb has not said so.
#[cfg(not(windows))]
pub fn hides_alt() -> bool {
    false
}

/// The magnification that stands for `scale` on this display.
#[cfg(not(windows))]
pub fn fit_scale(scale: usize, _height: impl Fn(usize) -> usize) -> usize {
    scale
}

/// Something that the mouse did. Those that a desktop reports, minifb does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouse {
    /// The left button went down at this pixel.
    Down((f32, f32)),
    Up,
    /// The wheel was turned by this many rows down.
    Wheel(isize),
}
