//! The machine as a person meets it: in a window or a terminal, with sound.

mod capture;
mod gif;
mod launch;
mod legends;
mod pace;
mod player;
mod settings;
mod sound;
mod terminal;
mod window;

pub use capture::{png, read_png, save_png};
pub use launch::Launch;
pub use pace::Pace;
pub use player::{MOST_TYPED_MEGABYTES, Player};
pub(crate) use settings::{Arrows, MOST_SCALE, Settings, Typing};
pub use sound::{Speaker, record_wav};
pub use terminal::Terminal;
pub use window::{Canvas, Monitor, Window};
