//! The signals that ask a process to end.

use std::sync::{Mutex, Once};

/// What a shell reports of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static HANDLED: Once = Once::new();
static WRITING: Mutex<()> = Mutex::new(());

/// Writes a file to its end even if asked to stop, since stopping halfway could leave it under a hidden name.
pub fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock();
    on_termination(|| ());
    write()
}

/// On Ctrl-C, SIGTERM and SIGHUP, calls `last_work` on a thread of its own, and exits. Only the first call counts.
/// Under `nohup`, SIGHUP stays ignored.
pub fn on_termination(last_work: impl Fn() + Send + 'static) {
    HANDLED.call_once(|| {
        #[cfg(unix)]
        let was_ignored = ignore_hangups();
        // Without the handler, the last file that was saved still stands.
        let _ = ctrlc::set_handler(move || {
            last_work();
            let _written = WRITING.lock();
            std::process::exit(INTERRUPTED);
        });
        #[cfg(unix)]
        if was_ignored {
            ignore_hangups();
        }
    });
}

/// Returns whether they were ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells how a signal is handled")]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code, and nothing else in this program relies on SIGHUP.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
