//! The player in a real window.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::desktop::Desktop;
use crate::needs::installed;
use crate::support::{Running, Seat, eventually, hexagram};

/// Shows, without end, a bit for each half-row with a key down: 4 for Q's and 32 for P's.
const TWO_KEYS: [&str; 8] = [
    "--type",
    "10 PRINT AT 0,0;\"ROWS \";255-PEEK 16421;\" \"",
    "--type",
    "20 GOTO 10",
    "--type",
    "RUN",
    "--ram",
    "16k",
];

#[test]
fn newline_in_the_window_casts_a_hexagram() {
    let Some(desktop) = Desktop::play(&["iching"]) else {
        return;
    };
    desktop.wait_for("\"%L\"");
    desktop.press(&["Return"]);
    let screen = desktop.wait_for("0/340");
    assert!(hexagram(&screen).is_some(), "{screen}");
}

#[test]
fn a_program_is_written_on_a_zx81() {
    let Some(desktop) = Desktop::play(&[]) else {
        return;
    };
    desktop.write_a_program("save \"squares\"\n", "squares.p");
}

#[test]
fn a_program_is_written_on_a_zx80() {
    let Some(desktop) = Desktop::play(&["--model", "zx80"]) else {
        return;
    };
    desktop.write_a_program("save\n", "program.o");
}

#[test]
fn two_keys_are_held_in_a_game_and_let_go_with_the_focus() {
    let Some(desktop) = Desktop::play(&TWO_KEYS) else {
        return;
    };
    desktop.wait_for("ROWS 0\n");
    desktop.xdotool(&["keydown", "q", "keydown", "p"]);
    desktop.wait_for("ROWS 36\n");
    desktop.xdotool(&["keyup", "q"]);
    desktop.wait_for("ROWS 32\n");
    // This finds the root window.
    desktop.xdotool(&["search", "--maxdepth", "0", "--name", "", "windowfocus"]);
    desktop.wait_for("ROWS 0\n");
}

#[test]
fn the_drawn_keyboard_is_clicked_after_a_resize() {
    let Some(desktop) = Desktop::play(&[]) else {
        return;
    };
    desktop.on_window(&[
        "windowmove",
        "%1",
        "20",
        "10",
        "windowsize",
        "%1",
        "800",
        "940",
    ]);
    let keys = eventually(|| {
        let screenshot = desktop.screenshot();
        let is_resized = screenshot.television().is_some_and(|((x, _), _)| x == 100);
        Some(screenshot.keys())
            .filter(|keys| is_resized && keys.len() == 40)
            .ok_or("no keyboard")
    });
    let key = |cap| {
        keys["1234567890QWERTYUIOPASDFGHJKL\n^ZXCVBNM. "
            .find(cap)
            .unwrap()]
    };
    let wait_until_lit = |cap, lit| {
        eventually(|| {
            (desktop.screenshot().is_light(key(cap)) != lit)
                .then_some(())
                .ok_or(cap)
        });
    };
    for cap in "P6^B7\n".chars() {
        let (x, y) = key(cap);
        desktop.xdotool(&[
            "mousemove",
            &x.to_string(),
            &(y + 24).to_string(),
            "sleep",
            "0.1",
        ]);
        desktop.xdotool(&["mousedown", "1"]);
        wait_until_lit(cap, true);
        desktop.xdotool(&["mouseup", "1", "sleep", "0.3"]);
        // SHIFT stays down for the next key.
        wait_until_lit(cap, cap == '^');
    }
    assert!(desktop.wait_for("0/0").starts_with("42\n"));
}

#[test]
fn keys_type_what_they_say_on_a_french_keyboard() {
    let Some(desktop) = Desktop::play(&[]).filter(|_| installed(&["setxkbmap"])) else {
        return;
    };
    // The first key from xdotool sets the server's layout back.
    desktop.press(&["Escape"]);
    assert!(
        desktop
            .client("setxkbmap")
            .arg("fr")
            .status()
            .unwrap()
            .success()
    );
    desktop.type_text("print \"amaze £\";(1+5)*7.5\n");
    desktop.wait_for("AMAZE £45");
}

#[test]
fn shift_and_full_stop_give_a_comma_on_the_authentic_keyboard() {
    let Some(desktop) = Desktop::play(&[]) else {
        return;
    };
    desktop.press(&["F10", "p", "1", "shift+period", "2"]);
    desktop.wait_for("PRINT 1,2%L");
}

#[test]
fn the_clipboard_is_typed() {
    let Some(desktop) = Desktop::play(&[]).filter(|_| installed(&["xclip"])) else {
        return;
    };
    let mut xclip = desktop.client("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]);
    let mut xclip = Running::spawn(xclip.stdin(Stdio::piped()).stderr(Stdio::null()));
    let listing = b"10 PRINT \"PASTED \";\r\n20 PRINT SQR 49\r\nRUN\r\n";
    xclip.0.stdin.take().unwrap().write_all(listing).unwrap();
    eventually(|| {
        let clipboard = desktop
            .client("xclip")
            .args(["-out", "-selection", "clipboard"])
            .output();
        (clipboard.unwrap().stdout == listing)
            .then_some(())
            .ok_or("nothing on the clipboard")
    });
    desktop.press(&["ctrl+v"]);
    desktop.wait_for("PASTED 7");
}

#[test]
fn a_watched_file_starts_again_when_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.bas");
    fs::write(&file, "10 PRINT \"FIRST\"\n").unwrap();
    let Some(desktop) = Desktop::play(&[file.to_str().unwrap(), "--watch"]) else {
        return;
    };
    desktop.wait_for("FIRST");
    fs::write(&file, "10 PRINT \"SECOND\"\n").unwrap();
    desktop.wait_for("SECOND");
}

#[test]
fn the_title_names_the_game_and_a_full_screen_has_the_picture_alone() {
    let Some(desktop) = Desktop::play(&["logarithm"]) else {
        return;
    };
    desktop.xdotool(&["search", "--sync", "--name", "^The Logarithm Game - Zeddy$"]);
    desktop.wait_for("OF WHAT NUMBER?");
    let windowed = desktop.screenshot().television();
    // The desktop is 1280 by 1024, so the picture is 1280 by 960.
    for (keys, wanted) in [("ctrl+f", Some(((0, 32), 4))), ("alt+Return", windowed)] {
        desktop.press(&[keys]);
        eventually(|| {
            let television = desktop.screenshot().television();
            (television == wanted)
                .then_some(())
                .ok_or(format!("{television:?}"))
        });
        desktop.wait_for("OF WHAT NUMBER?");
    }
}

#[test]
fn no_click_is_too_short_and_the_screen_is_copied() {
    let Some(desktop) = Desktop::play(&[]).filter(|_| installed(&["xclip"])) else {
        return;
    };
    let (x, y) = desktop.screenshot().keys()[6];
    let (x, y) = (x.to_string(), (y + 20).to_string());
    desktop.xdotool(&[
        "mousemove",
        &x,
        &y,
        "click",
        "--repeat",
        "20",
        "--delay",
        "0",
        "1",
    ]);
    desktop.wait_for(&"7".repeat(20));
    desktop.press(&["ctrl+c"]);
    eventually(|| {
        let xclip = desktop
            .client("xclip")
            .args(["-out", "-selection", "clipboard"])
            .output();
        let text = String::from_utf8(xclip.unwrap().stdout).unwrap();
        (text.trim() == "7".repeat(20) + "%K")
            .then_some(())
            .ok_or(text)
    });
}

#[test]
fn the_wheel_moves_a_menu_and_scrolling_sideways_does_not() {
    let Some(desktop) = Desktop::play(&[]) else {
        return;
    };
    desktop.press(&["F2"]);
    desktop.on_window(&["mousemove", "--window", "%1", "5", "100", "sleep", "1"]);
    desktop.xdotool(&[
        "click", "5", "click", "7", "click", "7", "click", "6", "click", "5", "sleep", "1",
    ]);
    desktop.press(&["Return"]);
    desktop.wait_for("OF WHAT NUMBER?");
}

#[test]
fn a_resting_pointer_does_not_choose_a_row_and_a_moving_one_does() {
    let Some(desktop) = Desktop::play(&[]) else {
        return;
    };
    // This is over the third row of F2's menu.
    let point_at = |x| desktop.on_window(&["mousemove", "--window", "%1", x, "248", "sleep", "1"]);
    point_at("300");
    desktop.xdotool(&["key", "F2", "sleep", "1", "key", "Return"]);
    desktop.wait_for("DOES YOUR FUTURE LIE");
    desktop.xdotool(&["key", "F2", "sleep", "1"]);
    point_at("310");
    desktop.press(&["Return"]);
    desktop.wait_for("OF WHAT NUMBER?");
}
