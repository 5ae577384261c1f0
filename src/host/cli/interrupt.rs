//! Ctrl-C, and the other signals to end. A process calls at most one of these functions.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// Makes Ctrl-C set `flag`, and not end the process.
pub fn flag_ctrl_c(flag: Arc<AtomicBool>) -> io::Result<()> {
    #[cfg(unix)]
    return signal_hook::flag::register(SIGINT, flag).map(drop);
    #[cfg(windows)]
    ctrlc::set_handler(move || flag.store(true, std::sync::atomic::Ordering::Relaxed))
        .map_err(io::Error::other)
}

/// The same for every signal to end, and for the loss of the terminal.
pub fn flag_any_end(flag: Arc<AtomicBool>) -> io::Result<()> {
    #[cfg(unix)]
    for signal in [SIGHUP, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    flag_ctrl_c(flag)
}

/// Makes a signal to end wait for any file that is being written, which would leave its draft.
#[cfg(unix)]
pub fn end_between_files() -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        let signal = signals.forever().next()?;
        let _no_more = crate::host::files::finish_writing();
        signal_hook::low_level::emulate_default_handler(signal).ok()
    })?;
    Ok(())
}

/// Windows has no signal to raise again, so this ends with the status that Ctrl-C gives there.
#[cfg(windows)]
pub fn end_between_files() -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

    let end = || {
        let _no_more = crate::host::files::finish_writing();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
