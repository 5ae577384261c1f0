//! The front end's callbacks, as safe functions.

use std::ffi::{CStr, CString, c_char, c_int, c_uint};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::ptr;
use std::sync::Mutex;

use libretro_sys as sys;
use zeddy::Picture;

use crate::lock;

// libretro.h has these, but the bindings are older.
const GET_AUDIO_VIDEO_ENABLE: c_uint = 47 | sys::ENVIRONMENT_EXPERIMENTAL;
const AUDIO_ENABLED: c_int = 2;
const AUDIO_HARD_DISABLED: c_int = 8;
const SET_CONTENT_INFO_OVERRIDE: c_uint = 65;

#[repr(C)]
struct ContentInfoOverride {
    extensions: *const c_char,
    need_fullpath: bool,
    persistent_data: bool,
}

const MESSAGE_FRAMES: c_uint = 300;
/// The size of the whole raster.
pub const MAX_WIDTH: c_uint = 414;
pub const MAX_HEIGHT: c_uint = 310;
const MAX_PIXELS: usize = (MAX_WIDTH * MAX_HEIGHT) as usize;

#[derive(Clone, Copy)]
pub struct Callbacks {
    pub environment: Option<sys::EnvironmentFn>,
    pub video: Option<sys::VideoRefreshFn>,
    pub audio: Option<sys::AudioSampleBatchFn>,
    pub poll: Option<sys::InputPollFn>,
    pub input: Option<sys::InputStateFn>,
}

/// A call of the keyboard callback. Either the code or the character may be 0.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub is_down: bool,
    pub code: u32,
    pub character: u32,
    pub modifiers: u16,
}

static CALLBACKS: Mutex<Callbacks> = Mutex::new(Callbacks {
    environment: None,
    video: None,
    audio: None,
    poll: None,
    input: None,
});
/// These may come at any time, even from within another callback, so they wait here.
static KEY_EVENTS: Mutex<Vec<KeyEvent>> = Mutex::new(Vec::new());
/// RetroArch keeps the address of the last picture, and reads it again for a pause, a menu or a
/// screenshot. So the pixels are never freed or moved.
static PIXELS: Mutex<[u32; MAX_PIXELS]> = Mutex::new([0; MAX_PIXELS]);

pub fn set_callbacks(change: impl FnOnce(&mut Callbacks)) {
    change(&mut lock(&CALLBACKS));
}

fn callbacks() -> Callbacks {
    *lock(&CALLBACKS)
}

/// # Safety
/// `T` must be the type that libretro.h gives for `command`, or the element of such an array.
unsafe fn environment<T: ?Sized>(command: c_uint, data: &mut T) -> bool {
    let data = ptr::from_mut(data).cast();
    // SAFETY: the caller answers for the type.
    (callbacks().environment).is_some_and(|call| unsafe { call(command, data) })
}

/// Text for the front end, with no control characters.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace(char::is_control, " ")).unwrap_or_default()
}

/// libretro's paths are UTF-8.
pub fn path(path: &CStr) -> PathBuf {
    path.to_string_lossy().into_owned().into()
}

/// Says that the core can start with no content, opens a zip by its path, and has these options.
pub fn declare(options: &[(CString, CString)]) {
    let variables = options
        .iter()
        .map(|(key, value)| (key.as_ptr(), value.as_ptr()));
    let variables = variables.chain([(ptr::null(), ptr::null())]);
    let mut variables = Vec::from_iter(variables.map(|(key, value)| sys::Variable { key, value }));
    // RetroArch fails to read a zip into memory when it may not extract it.
    let mut by_path = [c"zip".as_ptr(), ptr::null()].map(|extensions| ContentInfoOverride {
        extensions,
        need_fullpath: true,
        persistent_data: false,
    });
    // SAFETY: these take a bool, and arrays that end in a null pointer, which the front end copies.
    unsafe {
        environment(sys::ENVIRONMENT_SET_SUPPORT_NO_GAME, &mut true);
        environment(SET_CONTENT_INFO_OVERRIDE, &mut by_path);
        environment(sys::ENVIRONMENT_SET_VARIABLES, &mut variables[..]);
    }
}

/// Asks for the keyboard and for 32-bit pixels, and names the pad's buttons for remapping. Returns
/// false if the pixels are refused.
pub fn connect(buttons: &[(c_uint, &'static CStr)]) -> bool {
    extern "C" fn callback(is_down: bool, code: c_uint, character: u32, modifiers: u16) {
        lock(&KEY_EVENTS).push(KeyEvent {
            is_down,
            code,
            character,
            modifiers,
        });
    }
    let names = buttons.iter().map(|&(id, name)| (id, name.as_ptr()));
    let mut descriptors =
        Vec::from_iter(names.chain([(0, ptr::null())]).map(|(id, description)| {
            sys::InputDescriptor {
                port: 0,
                device: sys::DEVICE_JOYPAD,
                index: 0,
                id,
                description,
            }
        }));
    lock(&KEY_EVENTS).clear();
    // SAFETY: these take a keyboard callback, an array that ends in a null description, and an enum.
    unsafe {
        environment(
            sys::ENVIRONMENT_SET_KEYBOARD_CALLBACK,
            &mut sys::KeyboardCallback { callback },
        );
        environment(sys::ENVIRONMENT_SET_INPUT_DESCRIPTORS, &mut descriptors[..]);
        environment(
            sys::ENVIRONMENT_SET_PIXEL_FORMAT,
            &mut sys::PixelFormat::ARGB8888.to_uint(),
        )
    }
}

pub fn option(key: &str) -> Option<String> {
    let key = c_string(key);
    let mut variable = sys::Variable {
        key: key.as_ptr(),
        value: ptr::null(),
    };
    // SAFETY: this takes a variable, and sets its value to a C string or to null.
    unsafe {
        let is_set =
            environment(sys::ENVIRONMENT_GET_VARIABLE, &mut variable) && !variable.value.is_null();
        is_set.then(|| CStr::from_ptr(variable.value).to_string_lossy().into())
    }
}

pub fn have_options_changed() -> bool {
    let mut have_changed = false;
    // SAFETY: this takes a bool.
    unsafe { environment(sys::ENVIRONMENT_GET_VARIABLE_UPDATE, &mut have_changed) && have_changed }
}

fn folder(command: c_uint) -> Option<PathBuf> {
    let mut folder: *const c_char = ptr::null();
    // SAFETY: both commands set a pointer to a C string or to null.
    let folder = unsafe {
        (environment(command, &mut folder) && !folder.is_null())
            .then(|| path(CStr::from_ptr(folder)))
    };
    folder.filter(|folder| folder != "")
}

pub fn system_folder() -> Option<PathBuf> {
    folder(sys::ENVIRONMENT_GET_SYSTEM_DIRECTORY)
}

pub fn save_folder() -> Option<PathBuf> {
    folder(sys::ENVIRONMENT_GET_SAVE_DIRECTORY)
}

fn enabled_outputs() -> Option<c_int> {
    let mut enabled: c_int = 0;
    // SAFETY: this takes an int.
    unsafe { environment(GET_AUDIO_VIDEO_ENABLE, &mut enabled) }.then_some(enabled)
}

/// False for a frame that is run ahead and taken back.
pub fn is_heard() -> bool {
    enabled_outputs().is_none_or(|enabled| enabled & AUDIO_ENABLED != 0)
}

/// Changes the picture's size, and with `is_new_rate` the frame rate. Only `retro_run` may.
pub fn change_av_info(mut info: sys::SystemAvInfo, is_new_rate: bool) {
    // SAFETY: each takes the struct that it is named for.
    unsafe {
        if is_new_rate {
            environment(sys::ENVIRONMENT_SET_SYSTEM_AV_INFO, &mut info);
        } else {
            environment(sys::ENVIRONMENT_SET_GEOMETRY, &mut info.geometry);
        }
    }
}

/// Puts a message on the screen.
pub fn show(message: impl Display) {
    let text = c_string(&message.to_string());
    let mut message = sys::Message {
        msg: text.as_ptr(),
        frames: MESSAGE_FRAMES,
    };
    // SAFETY: this takes a message, which the front end copies.
    unsafe { environment(sys::ENVIRONMENT_SET_MESSAGE, &mut message) };
}

/// Tells why content cannot be loaded. A front end that was started with it ends before it draws a
/// message, so this goes to standard error too.
pub fn refuse(cause: impl Display) {
    let text = c_string(&cause.to_string());
    let _ = writeln!(io::stderr(), "Zeddy: {}", text.to_string_lossy());
    show(cause);
}

pub fn poll_input() {
    if let Some(poll) = callbacks().poll {
        // SAFETY: it takes nothing.
        unsafe { poll() }
    }
}

pub fn is_button_down(id: c_uint) -> bool {
    // SAFETY: it takes only numbers.
    (callbacks().input).is_some_and(|state| unsafe { state(0, sys::DEVICE_JOYPAD, 0, id) } != 0)
}

/// RetroArch can run ahead on a second copy of the core, and then gives that copy all the keys. What
/// was typed would be in no state, and would vanish at the pad's next move. So it takes none.
pub fn take_key_events() -> Vec<KeyEvent> {
    let events = std::mem::take(&mut *lock(&KEY_EVENTS));
    if enabled_outputs().is_none_or(|enabled| enabled & AUDIO_HARD_DISABLED == 0) {
        return events;
    }
    if events.iter().any(|event| event.is_down) {
        show("to type, turn off Use Second Instance for Run-Ahead, and load the content again");
    }
    Vec::new()
}

pub fn draw(picture: &Picture) {
    let Picture {
        width,
        height,
        pixels,
    } = picture;
    let mut shown = lock(&PIXELS);
    shown[..pixels.len()].copy_from_slice(pixels);
    if let Some(video) = callbacks().video {
        // SAFETY: there are `width * height` pixels, of four bytes each.
        unsafe {
            video(
                shown.as_ptr().cast(),
                *width as c_uint,
                *height as c_uint,
                4 * width,
            )
        }
    }
}

/// Plays mono samples on both sides.
pub fn play(samples: &[f32]) {
    let pair = |sample: &f32| [(sample * f32::from(i16::MAX)) as i16; 2];
    let pairs = Vec::from_iter(samples.iter().map(pair));
    let (Some(audio), mut rest) = (callbacks().audio, &pairs[..]) else {
        return;
    };
    while !rest.is_empty() {
        // SAFETY: there are that many pairs. The front end returns how many it took.
        match unsafe { audio(rest.as_ptr().cast(), rest.len()) } {
            0 => break,
            taken => rest = &rest[taken.min(rest.len())..],
        }
    }
}
