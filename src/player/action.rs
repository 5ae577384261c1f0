//! What the user can ask the player to do.

use std::path::PathBuf;

use super::{Arrows, Look};
use crate::machine::{Model, Ram};

/// What a key, a button or a row of a menu does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Lists the keys.
    Help,
    /// Lists the games, and what else can be opened.
    OpenMenu,
    /// Shows the menu for the tape and for saving.
    TapeMenu,
    /// Shows the menu for the machine and the preferences.
    MachineMenu,
    /// Lists the models.
    ModelMenu,
    /// Lists the sizes of RAM.
    RamMenu,
    /// Lists the layouts for the arrow keys.
    ArrowsMenu,
    /// Lists a folder's files.
    Browse(PathBuf, Purpose),
    /// Shows the desktop's own file dialog.
    Dialog,
    /// Loads and starts a file or a built-in game, on this model if it runs there.
    Open(PathBuf),
    /// Loads a kept program to go on editing it, and does not start it.
    Resume(PathBuf),
    /// Puts a file in the cassette player of the machine as it is.
    Insert(PathBuf),
    /// Loads and starts the program of this index in [`Player::programs`](super::Player::programs), on the machine that it needs.
    LoadProgram(usize),
    /// Opens the file again.
    Restart,
    /// Switches off and on.
    Reset,
    /// Changes the model under the program.
    Model(Model),
    /// Changes the RAM under the program.
    Ram(Ram),
    /// Brings back the machine from before a change.
    Undo,
    /// Plays or stops the tape.
    PlayTape,
    /// Winds the tape back to its start.
    RewindTape,
    /// Switches between loading at once and at tape speed.
    SwitchLoading,
    /// Pauses, or goes on.
    Pause,
    /// Goes back a quarter of a second.
    Rewind,
    /// Switches full speed on or off.
    FullSpeed,
    /// Types the clipboard.
    Paste,
    /// Asks for the keys that the arrows are to press.
    AskArrows,
    /// Sets them.
    Arrows(Arrows),
    /// Switches between natural typing and the authentic keyboard.
    SwitchTyping,
    /// Shows or hides the Sinclair keyboard.
    SwitchKeyboard,
    /// Switches between the usual picture and the whole raster.
    SwitchView,
    /// Sets how the picture is shown.
    Look(Look),
    /// Switches the sound on or off.
    SwitchSound,
    /// Keeps the preferences.
    SavePreferences,
    /// Saves the program as a tape.
    SaveProgram,
    /// Asks for a name to save it under.
    AskName,
    /// Saves it under this name.
    SaveAs(String),
    /// Copies the screen as text.
    CopyScreen,
    /// Copies the program's listing.
    CopyListing,
    /// Fills the screen with the picture, or goes back to the window.
    FullScreen,
    /// Goes back to Zeddy's own ROM.
    BuiltInRom,
    /// Saves the whole machine.
    SaveSnapshot,
    /// Saves the play so far as a script that repeats it.
    SavePlay,
    /// Saves the printer's paper.
    SavePaper,
    /// Saves the picture.
    Screenshot,
    /// Starts a GIF, or ends and saves it.
    Gif,
    /// Ends the play.
    Quit,
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// [`Action::Open`].
    Open,
    /// [`Action::Insert`].
    Insert,
    /// [`Action::Open`], for a ROM.
    Rom,
}

/// The labels and actions of F1 to F12.
pub static TOOLBAR: [(&str, Action); 12] = [
    ("Help", Action::Help),
    ("Open", Action::OpenMenu),
    ("Tape", Action::TapeMenu),
    ("Machine", Action::MachineMenu),
    ("Reset", Action::Reset),
    ("Pause", Action::Pause),
    ("Rewind", Action::Rewind),
    ("Speed", Action::FullSpeed),
    ("Keyboard", Action::SwitchKeyboard),
    ("Natural", Action::SwitchTyping),
    ("GIF", Action::Gif),
    ("Picture", Action::Screenshot),
];
