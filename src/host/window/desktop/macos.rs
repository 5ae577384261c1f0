//! macOS.

use std::error::Error;

use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::NSApplication;

use super::Mouse;

pub struct Desktop(Retained<NSApplication>);

impl Desktop {
    pub fn of(_: &minifb::Window) -> Result<Self, Box<dyn Error>> {
        let thread = MainThreadMarker::new().ok_or("a window needs the main thread")?;
        Ok(Self(NSApplication::sharedApplication(thread)))
    }

    pub fn mouse_events(&mut self) -> Vec<Mouse> {
        Vec::new()
    }

    /// minifb never sees the focus go, so the application is asked.
    pub fn is_focused(&self, _: &mut minifb::Window) -> bool {
        self.0.isActive()
    }

    /// Returns a window to take this one's place, if it takes another.
    pub fn set_full_screen(
        &mut self,
        _: &minifb::Window,
        _is_full: bool,
    ) -> Result<Option<minifb::Window>, Box<dyn Error>> {
        let window = self
            .0
            .mainWindow()
            .or_else(|| self.0.windows().firstObject());
        window.ok_or("there is no window")?.toggleFullScreen(None);
        Ok(None)
    }
}
