//! The window: the television's picture, with the host's keyboard on the key matrix.

mod input;

use std::time::Instant;

use minifb::{ScaleMode, WindowOptions};

use super::keyboard::Fingers;
use super::pace::Pace;
use crate::machine::View;
use crate::operator::Operator;

pub struct Window(minifb::Window);

impl Window {
    /// Fails where there is no display.
    pub fn open() -> minifb::Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new("Zeddy", 640, 480, options)?;
        // minifb's own pacing only sleeps, and so drifts.
        window.set_target_fps(0);
        Ok(Self(window))
    }

    /// Runs the machine in real time until the window is closed.
    pub fn play(self, mut operator: Operator) -> minifb::Result<()> {
        let Self(mut window) = self;
        let events = input::listen(&mut window);
        let mut fingers = Fingers::new();
        let mut pace = Pace::starting(Instant::now());
        let mut focused = false;
        while window.is_open() {
            std::thread::sleep(pace.rest(Instant::now()));
            window.update();
            for (key, down) in events.try_iter() {
                match input::chord(key) {
                    Some(chord) if down => fingers.press(key, chord),
                    _ => fingers.release(key),
                }
            }
            // A key that comes up in another window is never reported to this one.
            if std::mem::replace(&mut focused, window.is_active()) && !focused {
                fingers.release_all();
            }

            let (due, before) = (pace.due(Instant::now()), operator.clock());
            operator.hold(fingers.hold_for(due));
            operator.run_for(due);
            pace.spend(operator.clock() - before);
            for notice in operator.take_notices() {
                window.set_title(&format!("Zeddy: {notice}"));
            }

            let picture = operator.picture(View::Bordered);
            window.update_with_buffer(&picture.pixels, picture.width, picture.height)?;
        }
        Ok(())
    }
}
