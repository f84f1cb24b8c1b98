//! The signals that ask a process to end.

/// Calls `handler`, on a thread of its own, on Ctrl-C, SIGTERM and SIGHUP. Under `nohup`, SIGHUP stays ignored.
pub fn on_termination(handler: impl FnMut() + Send + 'static) {
    #[cfg(unix)]
    let was_ignored = ignore_hangups();
    // Without the handler, the last periodic save still stands.
    let _ = ctrlc::set_handler(handler);
    #[cfg(unix)]
    if was_ignored {
        ignore_hangups();
    }
}

/// Returns whether they were ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells how a signal is handled")]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code, and nothing else in this program relies on SIGHUP.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
