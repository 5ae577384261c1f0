//! The window: the television's picture, with the player's controls round it.

mod canvas;
mod card;
mod debug_window;
mod desktop;
mod input;
mod keyboard;
mod panel;
mod scene;

use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};

pub use self::canvas::Canvas;
pub use self::debug_window::DebugWindow;
use self::desktop::{Desktop, Mouse};
use self::input::{Event, Input};
use self::scene::{Scene, Target, window_size};
use super::session::Session;
use super::settings::Settings;
use crate::machine::{Key, Keys, Picture};
use crate::player::{Action, Cap, KeyId, KeyPress, Player, TOOLBAR};

/// minifb does not say when a window has been uncovered, so even a still one is sent this often.
const REFRESH: Duration = Duration::from_millis(250);
/// minifb tells only whether a button is down now, so it is asked more often than a click lasts.
const MOUSE_INTERVAL: Duration = Duration::from_millis(5);
/// The mouse is one more key, with an id that no other has.
const MOUSE: KeyId = KeyId::MAX;

pub struct Window {
    window: minifb::Window,
    desktop: Desktop,
    title: String,
    is_full_screen: bool,
    has_pointer: bool,
    input: Input,
    is_focused: bool,
    canvas: Canvas,
    /// What is on the canvas, and when it was last sent.
    shown: Option<(Scene, Picture)>,
    sent: Instant,
    pointer: Option<(f32, f32)>,
    hovered: Option<Target>,
    is_clicking: bool,
    /// A mouse presses one key at a time, so a click on SHIFT holds it for the next key.
    is_shift_latched: bool,
}

impl Window {
    /// Fails where there is no display, and says why.
    pub fn open(settings: &Settings) -> Result<Self, String> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let size = |scale| window_size(scale, settings.show_keyboard);
        let (width, height) = size(desktop::fit_scale(settings.scale.into(), |it| size(it).1));
        let window =
            minifb::Window::new("Zeddy", width, height, options).map_err(|error| match error {
                // minifb's own text for this leaves the cause out.
                minifb::Error::WindowCreate(cause) => cause,
                other => other.to_string(),
            })?;
        let desktop = Desktop::of(&window).map_err(|error| error.to_string())?;
        Ok(Self::new(window, desktop))
    }

    fn new(mut window: minifb::Window, desktop: Desktop) -> Self {
        // minifb's own pacing only sleeps, and so drifts.
        window.set_target_fps(0);
        Self {
            input: Input::of(&mut window),
            window,
            desktop,
            title: String::new(),
            is_full_screen: false,
            has_pointer: true,
            is_focused: false,
            canvas: Canvas::default(),
            shown: None,
            sent: Instant::now(),
            pointer: None,
            hovered: None,
            is_clicking: false,
            is_shift_latched: false,
        }
    }

    /// Plays until the window is closed.
    pub fn play(mut self, session: &mut Session) -> minifb::Result<()> {
        while self.window.is_open() && !session.is_finished() {
            if session.wants_full_screen() != self.is_full_screen {
                self = self.switch_full_screen(session);
            }
            session.run_slice();
            self.name(session.player());
            let has_pointer = !self.is_full_screen || session.player().panel().is_some();
            if std::mem::replace(&mut self.has_pointer, has_pointer) != has_pointer {
                self.window.set_cursor_visibility(has_pointer);
            }
            self.show(self.scene(session.player()), session.player().picture())?;
            self.listen(session);
            let next_slice = Instant::now() + session.rest();
            while let Some(rest) = next_slice.checked_duration_since(Instant::now()) {
                let may_click = self.hovered.is_some();
                std::thread::sleep(if may_click {
                    rest.min(MOUSE_INTERVAL)
                } else {
                    rest
                });
                self.window.update();
                self.listen(session);
            }
        }
        Ok(())
    }

    fn switch_full_screen(mut self, session: &mut Session) -> Self {
        let is_full_screen = !self.is_full_screen;
        match self.desktop.set_full_screen(&self.window, is_full_screen) {
            Ok(Some(window)) => {
                // Windows hides the pointer for the whole thread, so the new window inherits that.
                self = Self {
                    has_pointer: self.has_pointer,
                    ..Self::new(window, self.desktop)
                };
                session.input(Player::release_keys);
            }
            Ok(None) => {}
            Err(error) => session.input(|player| player.show_failure(error)),
        }
        Self {
            is_full_screen,
            ..self
        }
    }

    /// Keeps the program's name in the title bar.
    fn name(&mut self, player: &Player) {
        let title = match player.title() {
            Some(name) => format!("{} - Zeddy", name.replace(char::is_control, "?")),
            None => "Zeddy".into(),
        };
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    fn scene(&self, player: &Player) -> Scene {
        let latched = if self.is_shift_latched {
            Key::SHIFT.into()
        } else {
            Keys::NONE
        };
        Scene {
            size: self.window.get_size(),
            model: player.operator().machine().spec().model,
            view: player.view(),
            is_full_screen: self.is_full_screen,
            as_television: player.preferences().look.television,
            card: player.card().map(|game| (game, player.card_place())),
            toolbar: Some(TOOLBAR.each_ref().map(|(_, action)| player.is_on(action))),
            hovered: self
                .hovered
                .filter(|target| matches!(target, Target::Button(_))),
            status: player.status(),
            keyboard: player
                .preferences()
                .show_keyboard
                .then(|| player.lit_keys() | latched),
            panel: player.panel().cloned(),
        }
    }

    /// Draws as little as will bring the window up to date, and takes in its events.
    fn show(&mut self, scene: Scene, picture: Picture) -> minifb::Result<()> {
        let mut has_changed = true;
        match &self.shown {
            Some((old, same)) if *old == scene && *same == picture => has_changed = false,
            Some((old, _)) if *old == scene && scene.panel.is_none() => {
                scene.draw_picture(&mut self.canvas, &picture)
            }
            _ => scene.draw(&mut self.canvas, &picture),
        }
        self.shown = Some((scene, picture));
        let Canvas {
            pixels,
            width,
            height,
            ..
        } = &self.canvas;
        if (has_changed || self.sent.elapsed() > REFRESH) && !pixels.is_empty() {
            self.sent = Instant::now();
            self.window.update_with_buffer(pixels, *width, *height)
        } else {
            self.window.update();
            Ok(())
        }
    }

    /// Whether the focus has just gone. A key that comes up in another window is never reported here.
    fn has_lost_focus(&mut self) -> bool {
        let is_focused = self.desktop.is_focused(&mut self.window);
        let lost = std::mem::replace(&mut self.is_focused, is_focused) && !is_focused;
        if lost {
            self.input.forget();
        }
        lost
    }

    fn listen(&mut self, session: &mut Session) {
        for event in self.input.events() {
            session.input(|player| match event {
                Event::Down(press) => player.key_down(press),
                Event::Up(id) => player.key_up(id),
            });
        }
        if self.has_lost_focus() {
            session.input(Player::release_keys);
        }
        self.follow_mouse(session);
    }

    fn target(&self, pixel: (f32, f32)) -> Option<Target> {
        self.shown.as_ref()?.0.target(pixel)
    }

    fn follow_mouse(&mut self, session: &mut Session) {
        let pointer = self.window.get_unscaled_mouse_pos(MouseMode::Discard);
        self.hovered = pointer.and_then(|pixel| self.target(pixel));
        // A menu that opens or scrolls under a resting pointer keeps its own choice.
        let has_moved = std::mem::replace(&mut self.pointer, pointer) != pointer;
        if let (true, Some(Target::Row(row))) = (has_moved, self.hovered) {
            session.input(|player| {
                player
                    .panel_mut()
                    .into_iter()
                    .for_each(|panel| panel.point_at(row))
            });
        }
        let mut events = self.desktop.mouse_events();
        let wheel = self
            .window
            .get_scroll_wheel()
            .filter(|&(across, down)| down.abs() > across.abs());
        events.extend(wheel.map(|(_, down)| Mouse::Wheel(-down.signum() as isize)));
        let is_clicking = self.window.get_mouse_down(MouseButton::Left);
        match (
            std::mem::replace(&mut self.is_clicking, is_clicking),
            is_clicking,
        ) {
            (false, true) => events.extend(pointer.map(Mouse::Down)),
            (true, false) => events.push(Mouse::Up),
            _ => {}
        }
        for event in events {
            session.input(|player| match event {
                Mouse::Down(pixel) => self.click(player, self.target(pixel)),
                Mouse::Up => player.key_up(MOUSE),
                Mouse::Wheel(rows) => player
                    .panel_mut()
                    .into_iter()
                    .for_each(|panel| panel.move_by(rows)),
            });
        }
    }

    fn click(&mut self, player: &mut Player, target: Option<Target>) {
        let cap = match target {
            Some(Target::Card) => return player.act(Action::SwitchKeyboard),
            Some(Target::Button(index)) => Cap::Function(index as u8 + 1),
            Some(Target::Key(Key::SHIFT)) => return self.is_shift_latched ^= true,
            Some(Target::Key(key)) => {
                let is_shifted =
                    std::mem::take(&mut self.is_shift_latched) || self.input.is_shifted();
                Cap::Sinclair(if is_shifted {
                    Key::SHIFT | key
                } else {
                    key.into()
                })
            }
            Some(Target::Row(row)) => return player.choose(Some(row)),
            None => return player.choose(None),
        };
        player.key_down(KeyPress {
            id: MOUSE,
            cap,
            place: None,
        });
    }
}
