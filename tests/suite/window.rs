//! The player in a real window.

use crate::desktop::Desktop;
use crate::support::hexagram;

#[test]
fn newline_in_the_window_casts_a_hexagram() {
    let Some(desktop) = Desktop::play(&["iching"]) else {
        return;
    };
    desktop.wait_for("\"%L\"");
    desktop.xdotool(&["key", "Return"]);
    let screen = desktop.wait_for("0/340");
    assert!(hexagram(&screen).is_some(), "{screen}");
}
