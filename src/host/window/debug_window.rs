//! The window for a machine that somebody else runs, as the debugger does.

use super::Window;
use super::input::Event;
use super::scene::Scene;
use crate::host::settings::Settings;
use crate::machine::View;
use crate::operator::Operator;
use crate::player::{HeldKeys, Role, SHORTEST_PRESS, Status};

/// The picture and a status line. The host's keys go straight to the matrix.
pub struct DebugWindow {
    window: Window,
    held_keys: HeldKeys,
    /// The operator's clock at the last update.
    clock: u64,
}

impl DebugWindow {
    /// Fails where there is no display.
    pub fn open() -> Result<Self, String> {
        let mut settings = Settings::default();
        settings.show_keyboard = false;
        Ok(Self {
            window: Window::open(&settings)?,
            held_keys: HeldKeys::default(),
            clock: 0,
        })
    }

    /// Shows the machine and gives it the keys that are down. False once the window has been closed.
    pub fn update(&mut self, operator: &mut Operator, status: &str) -> bool {
        let spec = operator.machine().spec();
        let scene = Scene {
            size: self.window.window.get_size(),
            model: spec.model,
            view: View::Bordered,
            is_full_screen: false,
            as_television: false,
            card: None,
            toolbar: None,
            hovered: None,
            status: Status::of(spec, status.into()),
            keyboard: None,
            panel: None,
        };
        let is_shown = self
            .window
            .show(scene, operator.picture(View::Bordered))
            .is_ok();
        let last = std::mem::replace(&mut self.clock, operator.clock());
        self.held_keys.age(self.clock.abs_diff(last));
        for event in self.window.input.events() {
            match event {
                Event::Down(press) => {
                    let chord = press.place.or(press.cap.chord(operator.family()));
                    self.held_keys.press(
                        press.id,
                        chord.unwrap_or_default(),
                        Role::Holding,
                        SHORTEST_PRESS,
                    );
                }
                Event::Up(id) => self.held_keys.release(id),
            }
        }
        if self.window.has_lost_focus() {
            self.held_keys = HeldKeys::default();
        }
        operator.hold(self.held_keys.held());
        is_shown && self.window.window.is_open()
    }
}
