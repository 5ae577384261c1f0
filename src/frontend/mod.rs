//! The machine as a person meets it: a window, and pictures to keep.

mod capture;
mod keyboard;
mod pace;
mod window;

pub use capture::save_png;
pub use window::Window;
