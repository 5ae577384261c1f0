//! Loads the built library and drives it as a front end does.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use libloading::Library;
use libretro_sys as sys;
use tempfile::TempDir;
use zeddy::{Config, Operator, View};

const GET_AUDIO_VIDEO_ENABLE: c_uint = 47 | sys::ENVIRONMENT_EXPERIMENTAL;
const SET_CONTENT_INFO_OVERRIDE: c_uint = 65;

#[repr(C)]
struct ContentInfoOverride {
    extensions: *const c_char,
    need_fullpath: bool,
    persistent_data: bool,
}

/// What the core has told the front end, and what the front end will tell the core.
#[derive(Default)]
struct Seen {
    folder: CString,
    options: Vec<(&'static CStr, &'static CStr)>,
    buttons: u16,
    is_second_instance: bool,
    keyboard: Option<sys::KeyboardEventFn>,
    messages: Vec<String>,
    /// The extensions that the core wants by path.
    by_path: Vec<String>,
    picture: Vec<u32>,
    picture_address: usize,
    samples: usize,
}

static SEEN: Mutex<Option<Seen>> = Mutex::new(None);
/// A core has one session in a process, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

fn seen<T>(look: impl FnOnce(&mut Seen) -> T) -> T {
    look(SEEN.lock().unwrap().get_or_insert_default())
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: each command's data is of the type that libretro.h gives.
    seen(|seen| unsafe {
        match command {
            sys::ENVIRONMENT_SET_PIXEL_FORMAT => return *data.cast::<c_uint>() == 1,
            sys::ENVIRONMENT_GET_SAVE_DIRECTORY | sys::ENVIRONMENT_GET_SYSTEM_DIRECTORY => {
                *data.cast::<*const c_char>() = seen.folder.as_ptr();
            }
            sys::ENVIRONMENT_SET_KEYBOARD_CALLBACK => {
                seen.keyboard = Some((*data.cast::<sys::KeyboardCallback>()).callback);
            }
            sys::ENVIRONMENT_SET_MESSAGE => {
                let text = CStr::from_ptr((*data.cast::<sys::Message>()).msg);
                seen.messages.push(text.to_string_lossy().into());
            }
            sys::ENVIRONMENT_GET_VARIABLE => {
                let variable = &mut *data.cast::<sys::Variable>();
                let set = seen
                    .options
                    .iter()
                    .find(|it| it.0 == CStr::from_ptr(variable.key));
                variable.value = set.map_or(std::ptr::null(), |it| it.1.as_ptr());
            }
            // The picture is wanted, and the sound never will be.
            GET_AUDIO_VIDEO_ENABLE if seen.is_second_instance => *data.cast::<c_uint>() = 1 | 8,
            SET_CONTENT_INFO_OVERRIDE => {
                let entries = (0..).map(|index| &*data.cast::<ContentInfoOverride>().add(index));
                for entry in entries.take_while(|entry| !entry.extensions.is_null()) {
                    let extensions = CStr::from_ptr(entry.extensions).to_string_lossy();
                    seen.by_path
                        .extend(entry.need_fullpath.then(|| extensions.into()));
                }
            }
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn video(data: *const c_void, _width: c_uint, height: c_uint, pitch: usize) {
    // SAFETY: the core passes that many rows.
    let pixels = unsafe { std::slice::from_raw_parts(data.cast(), height as usize * pitch / 4) };
    seen(|seen| (seen.picture, seen.picture_address) = (pixels.into(), data.expose_provenance()));
}

/// Takes only part of a long batch, as a front end may.
extern "C" fn audio(_: *const i16, frames: usize) -> usize {
    seen(|seen| seen.samples += frames.min(500));
    frames.min(500)
}

extern "C" fn input(_port: c_uint, _device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    seen(|seen| seen.buttons >> id & 1) as i16
}

struct Core {
    library: Library,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

/// Calls an exported function, whose type is written after its name.
macro_rules! call {
    ($core:expr, $name:ident($($value:expr => $kind:ty),*) $(-> $result:ty)?) => {{
        let name = stringify!($name).as_bytes();
        // SAFETY: the types are those of libretro.h.
        unsafe { $core.library.get::<unsafe extern "C" fn($($kind),*) $(-> $result)?>(name).unwrap()($($value),*) }
    }};
}

impl Core {
    fn new(options: &[(&'static CStr, &'static CStr)]) -> Self {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let file = std::env::current_exe()
            .unwrap()
            .with_file_name(format!("{DLL_PREFIX}zeddy_libretro{DLL_SUFFIX}"));
        // SAFETY: loading it runs no code.
        let library = unsafe { Library::new(file) }.unwrap();
        let core = Self {
            library,
            folder: TempDir::new().unwrap(),
            _turn,
        };
        let folder = CString::new(core.folder.path().to_str().unwrap()).unwrap();
        seen(|seen| {
            *seen = Seen {
                folder,
                options: options.into(),
                ..Seen::default()
            }
        });
        call!(core, retro_set_environment(environment => sys::EnvironmentFn));
        call!(core, retro_set_video_refresh(video => sys::VideoRefreshFn));
        call!(core, retro_set_audio_sample_batch(audio => sys::AudioSampleBatchFn));
        call!(core, retro_set_input_state(input => sys::InputStateFn));
        call!(core, retro_init());
        core
    }

    fn load(&self, path: &Path, bytes: Option<&[u8]>) -> bool {
        let path = CString::new(path.to_str().unwrap()).unwrap();
        let game = sys::GameInfo {
            path: path.as_ptr(),
            data: bytes.map_or(std::ptr::null(), |bytes| bytes.as_ptr().cast()),
            size: bytes.map_or(0, <[u8]>::len),
            meta: std::ptr::null(),
        };
        call!(self, retro_load_game(&game => *const sys::GameInfo) -> bool)
    }

    fn load_listing(&self, text: &str) {
        assert!(self.load(Path::new("game.bas"), Some(text.as_bytes())));
        self.run(60);
    }

    fn load_nothing(&self) {
        assert!(call!(self, retro_load_game(std::ptr::null() => *const sys::GameInfo) -> bool));
    }

    /// The picture of each frame.
    fn run(&self, frames: usize) -> Vec<Vec<u32>> {
        let frame = |_| {
            call!(self, retro_run());
            seen(|seen| seen.picture.clone())
        };
        (0..frames).map(frame).collect()
    }

    fn tap(&self, buttons: &[c_uint]) {
        for buttons in buttons.iter().flat_map(|id| [1 << id, 0]) {
            seen(|seen| seen.buttons = buttons);
            self.run(4);
        }
    }

    fn key(&self, character: char) {
        let callback = seen(|seen| seen.keyboard.unwrap());
        for is_down in [true, false] {
            // SAFETY: it takes only numbers.
            unsafe {
                callback(
                    is_down,
                    character.to_ascii_lowercase().into(),
                    character.into(),
                    0,
                )
            };
        }
    }

    fn state(&self) -> Vec<u8> {
        let mut state = vec![0xEE; call!(self, retro_serialize_size() -> usize)];
        assert!(
            call!(self, retro_serialize(state.as_mut_ptr() => *mut u8, state.len() => usize) -> bool)
        );
        state
    }

    fn restore(&self, state: &[u8]) -> bool {
        call!(self, retro_unserialize(state.as_ptr() => *const u8, state.len() => usize) -> bool)
    }

    fn av_info(&self) -> sys::SystemAvInfo {
        let mut info = std::mem::MaybeUninit::uninit();
        call!(self, retro_get_system_av_info(info.as_mut_ptr() => *mut sys::SystemAvInfo));
        // SAFETY: the core has filled it in.
        unsafe { info.assume_init() }
    }

    /// Checks the top row of the picture against a machine that was told to print `text`.
    #[track_caller]
    fn assert_shows(&self, text: &str) {
        let mut zx = Operator::power_on(Config::default());
        zx.enter(&format!("PRINT \"{text}\"")).unwrap();
        zx.run_for(zeddy::CLOCK_HZ / 10);
        let (expected, row) = (zx.picture(View::Bordered).pixels, 320 * 24..320 * 32);
        let picture = self.run(20).pop().unwrap();
        let dots = |line: &[u32]| {
            String::from_iter(
                line[32..132]
                    .iter()
                    .map(|&p| if p == 0 { '#' } else { ' ' }),
            )
        };
        let shown = Vec::from_iter(picture[row.clone()].chunks(320).map(dots));
        assert!(
            picture[row.clone()] == expected[row],
            "not {text}: {shown:#?}"
        );
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        call!(self, retro_unload_game());
        call!(self, retro_deinit());
    }
}

const MOVING: &str = "10 PRINT AT 0,0;INKEY$;RND\n20 GOTO 10";

#[test]
fn a_state_restores_to_the_same_frames_even_in_another_session() {
    let core = Core::new(&[]);
    core.load_listing(MOVING);
    core.key('Q');
    core.run(1);
    let (state, frames) = (core.state(), core.run(40));
    assert!(frames[0] != frames[39]);
    assert!(core.restore(&state) && core.run(40) == frames);
    drop(core);

    let core = Core::new(&[]);
    core.load_nothing();
    assert!(core.restore(&state) && core.run(40) == frames);
    assert!(!core.restore(&state[..200]) && !core.restore(b"ZEDDY"));
    assert_eq!(seen(|seen| seen.messages.len()), 2);
}

#[test]
fn a_state_of_format_1_opens() {
    let core = Core::new(&[]);
    core.load_nothing();
    // It was taken at the INPUT of: 10 INPUT A, 20 POKE 16507,A, 30 SAVE "KEPT"
    assert!(core.restore(include_bytes!("state-1.bin")));
    "42\r".chars().for_each(|character| core.key(character));
    core.run(60);
    let kept = fs::read(core.folder.path().join("kept.p")).unwrap();
    assert_eq!(kept[16507 - 16393], 42);
}

#[test]
fn typing_with_no_content_survives_running_ahead() {
    let core = Core::new(&[]);
    core.load_nothing();
    "print 6*7\r"
        .chars()
        .for_each(|character| core.key(character));
    for _ in 0..30 {
        core.run(1);
        let state = core.state();
        core.run(1);
        assert!(core.restore(&state));
    }
    core.assert_shows("42");
}

#[test]
fn a_second_instance_takes_no_typing_that_it_would_lose() {
    let core = Core::new(&[]);
    core.load_listing("10 PRINT \"BEFORE\"");
    seen(|seen| seen.is_second_instance = true);
    "cls\r".chars().for_each(|character| core.key(character));
    core.assert_shows("BEFORE");
    assert!(seen(|seen| seen.messages.concat()).contains("Second Instance"));
}

#[test]
fn the_pad_alone_answers_a_question_and_then_works_the_arrows() {
    use sys::{
        DEVICE_ID_JOYPAD_B as B, DEVICE_ID_JOYPAD_DOWN as DOWN, DEVICE_ID_JOYPAD_RIGHT as RIGHT,
    };
    use sys::{DEVICE_ID_JOYPAD_SELECT as SELECT, DEVICE_ID_JOYPAD_START as START};
    let core = Core::new(&[(c"zeddy_key_right", c"P")]);
    core.load_listing(
        "10 INPUT A$\n20 LET K$=INKEY$\n30 IF K$<\"A\" OR K$>\"Z\" THEN GOTO 20\n40 PRINT A$;K$",
    );
    core.tap(&[SELECT, DOWN, RIGHT, B, SELECT, START]);
    core.run(20);
    core.tap(&[RIGHT]);
    core.assert_shows("WP");
}

#[test]
fn a_program_finds_its_next_part_and_saves_replace_nothing() {
    let (core, games) = (Core::new(&[]), TempDir::new().unwrap());
    fs::write(games.path().join("one.bas"), "10 LOAD \"TWO\"").unwrap();
    fs::write(
        games.path().join("two.bas"),
        "# start: 10\n10 SAVE \"SCORE\"\n20 PRINT \"TWO\"",
    )
    .unwrap();
    fs::write(core.folder.path().join("score.p"), "older").unwrap();
    assert!(core.load(&games.path().join("one.bas"), None));
    core.run(80);
    core.assert_shows("TWO");
    assert_eq!(
        fs::read(core.folder.path().join("score.p")).unwrap(),
        b"older"
    );
    assert!(core.folder.path().join("score~2.p").is_file());
}

#[test]
fn an_american_model_runs_at_60_hz_with_sound_to_match() {
    let core = Core::new(&[(c"zeddy_model", c"ts1000"), (c"zeddy_border", c"none")]);
    core.load_listing(MOVING);
    let info = core.av_info();
    assert_eq!(
        (info.timing.fps.round(), info.geometry.base_width),
        (60.0, 256)
    );
    assert_eq!(seen(|seen| seen.picture.len()), 256 * 192);
    let expected = 60.0 * info.timing.sample_rate / info.timing.fps;
    assert!((seen(|seen| seen.samples) as f64 - expected).abs() < 3.0);
}

#[test]
fn a_rom_is_taken_from_the_system_folder() {
    let core = Core::new(&[]);
    // It holds VSYNC on for ever, which makes the picture black.
    fs::write(
        core.folder.path().join("zx81.rom"),
        [0xDB, 0xFE].repeat(4096),
    )
    .unwrap();
    core.load_nothing();
    assert!(core.run(5)[4].iter().all(|&pixel| pixel == 0));
}

#[test]
fn a_bad_file_gets_a_message_and_a_failed_load() {
    let core = Core::new(&[]);
    assert!(!core.load(
        Path::new("broken\u{1b}.tzx"),
        Some(b"ZXTape!\x1A\x01\x14\x19")
    ));
    let message = seen(|seen| seen.messages.concat());
    assert!(
        message.contains("broken") && !message.contains('\u{1b}'),
        "{message}"
    );
    core.run(1);
}

#[test]
fn advice_names_the_option_and_no_function_key_and_comes_again_after_a_reset() {
    let core = Core::new(&[(c"zeddy_ram", c"1k")]);
    core.load_listing("10 DIM A(2000)");
    core.run(150);
    call!(core, retro_reset());
    core.run(210);
    let advice = "4/10: out of memory at line 10: raise the RAM option, and restart";
    assert_eq!(seen(|seen| seen.messages.clone()), [advice; 2]);
}

#[test]
fn the_last_picture_can_be_read_again_as_retroarch_does_for_a_screenshot() {
    let core = Core::new(&[(c"zeddy_border", c"whole raster")]);
    core.load_listing(MOVING);
    core.state();
    call!(core, retro_unload_game());
    seen(|seen| {
        let address = std::ptr::with_exposed_provenance::<u32>(seen.picture_address);
        // SAFETY: the core keeps the pixels for as long as it is loaded.
        assert!(seen.picture == unsafe { std::slice::from_raw_parts(address, 414 * 310) });
    });
}

#[test]
fn a_zip_is_asked_for_by_its_path_and_opens_whole() {
    let core = Core::new(&[]);
    assert_eq!(seen(|seen| seen.by_path.clone()), ["zip"]);
    let tape = zeddy::parse_tape("a.bas", b"10 PRINT \"ZIPPED\"", Default::default()).unwrap();
    let file = core.folder.path().join("game.zip");
    fs::write(&file, zeddy::Format::Zip.encode(&tape).unwrap()).unwrap();
    assert!(core.load(&file, None));
    core.run(60);
    core.assert_shows("ZIPPED");
}

#[test]
fn an_empty_path_is_no_content() {
    assert!(Core::new(&[]).load(Path::new(""), None));
}

#[test]
fn the_info_file_lists_the_extensions_that_the_core_opens() {
    let core = Core::new(&[]);
    let mut info = std::mem::MaybeUninit::<sys::SystemInfo>::uninit();
    call!(core, retro_get_system_info(info.as_mut_ptr() => *mut sys::SystemInfo));
    // SAFETY: the core has filled it in, with strings that last as long as the library.
    let extensions = unsafe { CStr::from_ptr(info.assume_init().valid_extensions) };
    let line = format!("supported_extensions = {extensions:?}");
    let file = include_str!("../zeddy_libretro.info");
    assert!(file.lines().any(|it| it == line), "{line}");
}
