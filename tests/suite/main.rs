//! What a user can do with Zeddy: its command line, its window and its library.
#![cfg(feature = "frontend")]

mod choosing;
mod collections;
mod command_line;
mod converting;
mod desktop;
mod games;
mod guide;
mod interrupt;
mod limits;
mod listings;
mod manual;
mod monitor;
#[path = "../needs/mod.rs"]
mod needs;
mod outputs;
mod overwriting;
mod pages;
mod player;
mod profile;
mod recorded;
mod recover;
mod scripts;
mod snapshots;
mod sound;
mod support;
mod tapes;
mod terminal;
mod text_files;
mod window;
