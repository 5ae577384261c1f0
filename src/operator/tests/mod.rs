//! The operator on the real firmware.

mod hardiness;
mod loading;
mod running;
mod saving;
