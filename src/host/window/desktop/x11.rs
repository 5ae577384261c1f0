//! X11, through a connection of our own beside minifb's.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

use super::Mouse;

const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

pub struct Desktop {
    connection: RustConnection,
    root: u32,
    window: u32,
    /// Where the window was before it filled a screen that has no window manager.
    windowed: Option<ConfigureWindowAux>,
}

impl Desktop {
    /// minifb tells only whether a button is down now, and only one client can ask for a window's
    /// clicks. So an invisible window of ours covers it, and takes them all.
    pub fn of(window: &minifb::Window) -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = x11rb::connect(None)?;
        let root = connection.setup().roots[screen].root;
        let window = window.get_window_handle().addr() as u32;
        let (cover, side) = (connection.generate_id()?, i16::MAX as u16);
        let clicks = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let (class, wanted) = (
            WindowClass::INPUT_ONLY,
            CreateWindowAux::new().event_mask(clicks),
        );
        connection.create_window(0, cover, window, 0, 0, side, side, 0, class, 0, &wanted)?;
        connection.map_window(cover)?.check()?;
        Ok(Self {
            connection,
            root,
            window,
            windowed: None,
        })
    }

    pub fn mouse_events(&mut self) -> Vec<Mouse> {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok()?);
        let mouse = |event| match event {
            Event::ButtonPress(press) => match press.detail {
                LEFT_BUTTON => Some(Mouse::Down((press.event_x.into(), press.event_y.into()))),
                WHEEL_UP => Some(Mouse::Wheel(-1)),
                WHEEL_DOWN => Some(Mouse::Wheel(1)),
                _ => None,
            },
            Event::ButtonRelease(release) if release.detail == LEFT_BUTTON => Some(Mouse::Up),
            _ => None,
        };
        events.filter_map(mouse).collect()
    }

    pub fn is_focused(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Returns a window to take this one's place, if it takes another.
    pub fn set_full_screen(
        &mut self,
        _: &minifb::Window,
        is_full: bool,
    ) -> Result<Option<minifb::Window>, Box<dyn Error>> {
        let x = &self.connection;
        let atom = |name: &str| -> Result<u32, Box<dyn Error>> {
            Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };
        let wanted = atom("_NET_WM_STATE_FULLSCREEN")?;
        let supported = atom("_NET_SUPPORTED")?;
        let supported = x.get_property(false, self.root, supported, AtomEnum::ATOM, 0, 4096)?;
        if (supported.reply()?.value32()).is_some_and(|mut atoms| atoms.any(|it| it == wanted)) {
            let data = [is_full.into(), wanted, 0, 1, 0];
            let request = ClientMessageEvent::new(32, self.window, atom("_NET_WM_STATE")?, data);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            x.send_event(false, self.root, manager, request)?;
        } else {
            let place = |window| -> Result<_, Box<dyn Error>> {
                let place = x.get_geometry(window)?.reply()?;
                let corner = ConfigureWindowAux::new()
                    .x(i32::from(place.x))
                    .y(i32::from(place.y));
                Ok(corner
                    .width(u32::from(place.width))
                    .height(u32::from(place.height)))
            };
            let place = match self.windowed.take() {
                Some(windowed) => windowed,
                None => {
                    self.windowed = Some(place(self.window)?);
                    place(self.root)?
                }
            };
            x.configure_window(self.window, &place)?;
        }
        x.flush()?;
        Ok(None)
    }
}
