//! What a user can do with Zeddy: its command line, its window and its library.
#![cfg(feature = "frontend")]

mod command_line;
mod deck;
mod desktop;
mod games;
mod guide;
mod hardiness;
mod listings;
mod manual;
mod monitor;
mod pages;
mod profile;
mod recover;
mod saving;
mod scripts;
mod snapshots;
mod sound;
mod support;
mod tapes;
mod terminal;
mod window;
