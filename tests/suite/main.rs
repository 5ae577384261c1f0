//! What a user can do with Zeddy: its command line, its window and its library.
#![cfg(feature = "frontend")]

mod command_line;
mod deck;
mod desktop;
mod saving;
mod sound;
mod games;
mod listings;
mod support;
mod tapes;
mod terminal;
mod window;
