//! What a user can do with Zeddy: its command line, its window and its library.
#![cfg(feature = "frontend")]

mod command_line;
mod desktop;
mod sound;
mod listings;
mod support;
mod terminal;
mod window;
