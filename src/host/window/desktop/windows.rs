//! Windows.

use std::error::Error;

use minifb::{ScaleMode, WindowOptions};
use winsafe::{GetKeyState, GetSystemMetrics, HWND, SetProcessDPIAware, co};

use super::Mouse;

/// Dots to the inch on a display that is set to 100%.
const USUAL_DPI: u32 = 96;

/// Whether Alt was down for the key that is being reported. minifb reports no Alt key here.
pub fn hides_alt() -> bool {
    GetKeyState(co::VK::LMENU).0
}

/// Takes over the display's scaling, and returns the magnification that stands for `scale` on it.
/// Left to Windows, a display at 150% would stretch the window and blur its pixels.
/// `height` is the window's at a magnification, and is not made greater than the screen's.
pub fn fit_scale(scale: usize, height: impl Fn(usize) -> usize) -> usize {
    // If this fails, Windows goes on stretching, and reports the usual size.
    let _ = SetProcessDPIAware();
    let dpi = HWND::GetDesktopWindow().GetDpiForWindow().max(USUAL_DPI);
    let room = GetSystemMetrics(co::SM::CYFULLSCREEN) as usize;
    let mut scales = scale..=scale * dpi as usize / USUAL_DPI as usize;
    scales.rfind(|&it| height(it) <= room).unwrap_or(scale)
}

pub struct Desktop {
    /// The window's size before it filled the screen.
    windowed: (usize, usize),
}

impl Desktop {
    pub fn of(window: &minifb::Window) -> Result<Self, Box<dyn Error>> {
        let windowed = window.get_size();
        Ok(Self { windowed })
    }

    pub fn mouse_events(&mut self) -> Vec<Mouse> {
        Vec::new()
    }

    pub fn is_focused(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Returns a window to take this one's place, since minifb cannot resize one or take its frame off.
    pub fn set_full_screen(
        &mut self,
        window: &minifb::Window,
        is_full: bool,
    ) -> Result<Option<minifb::Window>, Box<dyn Error>> {
        let (width, height) = if is_full {
            self.windowed = window.get_size();
            let side = |metric| GetSystemMetrics(metric) as usize;
            (side(co::SM::CXSCREEN), side(co::SM::CYSCREEN))
        } else {
            self.windowed
        };
        let options = WindowOptions {
            resize: !is_full,
            none: is_full,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new("Zeddy", width, height, options)?;
        if is_full {
            window.set_position(0, 0);
        }
        Ok(Some(window))
    }
}
