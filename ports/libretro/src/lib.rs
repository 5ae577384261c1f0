//! Zeddy as a libretro core: the functions that a front end calls. They check nothing but pointers,
//! and let no panic out. [`session`] does the work, on [`zeddy::player`].

mod frontend;
mod input;
mod options;
mod screen_keyboard;
mod session;

use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use libretro_sys as sys;
use zeddy::{Format, Hz};

use self::session::Session;

static SESSION: Mutex<Option<Session>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work`, or after a panic in it tells the user, ends the session and gives the default.
fn guarded<T: Default>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        *lock(&SESSION) = None;
        frontend::show("Zeddy has stopped, through a fault of its own");
        T::default()
    })
}

fn with_session<T: Default>(work: impl FnOnce(&mut Session) -> T) -> T {
    guarded(|| lock(&SESSION).as_mut().map(work).unwrap_or_default())
}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    sys::API_VERSION
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_info(info: *mut sys::SystemInfo) {
    static EXTENSIONS: LazyLock<CString> = LazyLock::new(|| {
        let all = Vec::from_iter(Format::extensions().chain(["z81", "zeddy"]));
        frontend::c_string(&all.join("|"))
    });
    let ours = sys::SystemInfo {
        library_name: c"Zeddy".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions: EXTENSIONS.as_ptr(),
        need_fullpath: false,
        // A zip is one tape, whose later parts the program may load.
        block_extract: true,
    };
    // SAFETY: the front end passes a struct to fill in.
    unsafe { info.write(ours) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_av_info(info: *mut sys::SystemAvInfo) {
    let ours = with_session(|session| Some(session.av_info()));
    // SAFETY: the front end passes a struct to fill in.
    unsafe { info.write(ours.unwrap_or(session::av_info(Hz::Fifty, Default::default()))) }
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_environment(callback: Option<sys::EnvironmentFn>) {
    frontend::set_callbacks(|all| all.environment = callback);
    guarded(|| frontend::declare(&options::declarations()));
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_video_refresh(callback: Option<sys::VideoRefreshFn>) {
    frontend::set_callbacks(|all| all.video = callback);
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample_batch(callback: Option<sys::AudioSampleBatchFn>) {
    frontend::set_callbacks(|all| all.audio = callback);
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_poll(callback: Option<sys::InputPollFn>) {
    frontend::set_callbacks(|all| all.poll = callback);
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_state(callback: Option<sys::InputStateFn>) {
    frontend::set_callbacks(|all| all.input = callback);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(game: *const sys::GameInfo) -> bool {
    // SAFETY: the front end passes null, or a struct whose pointers are null or good for this call.
    let (path, bytes) = unsafe {
        let game = game.as_ref();
        let path = game.map(|game| game.path).filter(|path| !path.is_null());
        let data = game.filter(|game| !game.data.is_null());
        (
            path.map(|path| frontend::path(CStr::from_ptr(path))),
            data.map(|game| slice::from_raw_parts(game.data.cast::<u8>(), game.size)),
        )
    };
    guarded(|| {
        let session = Session::load(path, bytes).map_err(frontend::refuse).ok();
        let is_loaded = session.is_some();
        *lock(&SESSION) = session;
        is_loaded
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    guarded(|| lock(&SESSION).take().map(Session::finish));
}

#[unsafe(no_mangle)]
extern "C" fn retro_init() {
    #[cfg(windows)]
    stay_loaded();
}

/// Keeps the library in memory, for build.rs's reason. Windows has no linker option for that.
#[cfg(windows)]
fn stay_loaded() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
    }
    const PIN: u32 = 1;
    const FROM_ADDRESS: u32 = 4;

    let mut module = std::ptr::null_mut();
    // SAFETY: the address is inside this library, and is only looked up.
    unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, (&raw const SESSION).cast(), &mut module) };
}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    retro_unload_game();
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    with_session(Session::reset);
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    frontend::poll_input();
    with_session(Session::run_frame);
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    let is_sixty = with_session(|session| session.hz() == Hz::Sixty);
    (if is_sixty {
        sys::Region::NTSC
    } else {
        sys::Region::PAL
    })
    .to_uint()
}

#[unsafe(no_mangle)]
extern "C" fn retro_serialize_size() -> usize {
    with_session(|session| session.state_size())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    // SAFETY: the front end passes `size` bytes to write, which may not be initialised.
    let buffer = (!data.is_null()).then(|| unsafe {
        data.write_bytes(0, size);
        slice::from_raw_parts_mut(data.cast(), size)
    });
    with_session(|session| buffer.is_some_and(|buffer| session.save_state(buffer)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    // SAFETY: the front end passes `size` bytes to read.
    let state = (!data.is_null()).then(|| unsafe { slice::from_raw_parts(data.cast(), size) });
    with_session(|session| {
        let restored = session.restore_state(state.unwrap_or_default());
        restored.map_err(frontend::show).is_ok()
    })
}

// A core must export all of these, though Zeddy has no use for them.

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: Option<sys::AudioSampleFn>) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_set(_index: c_uint, _enabled: bool, _code: *const c_char) {}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(
    _kind: c_uint,
    _: *const sys::GameInfo,
    _count: usize,
) -> bool {
    false
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(_id: c_uint) -> *mut c_void {
    std::ptr::null_mut()
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(_id: c_uint) -> usize {
    0
}
