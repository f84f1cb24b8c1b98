//! Runs and times things.

use std::{
    io::{ErrorKind, Read, Seek},
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use crate::Fallible;

/// A quick job is repeated until this has passed, up to `MAX_REPEATS` times.
const REPEAT_FOR: Duration = Duration::from_secs(4);
const MAX_REPEATS: usize = 51;

pub struct Timed<T = String> {
    pub seconds: f64,
    pub output: T,
}

/// The median run.
pub fn time<T>(mut job: impl FnMut() -> Fallible<T>) -> Fallible<Timed<T>> {
    let (begun, mut times) = (Instant::now(), Vec::new());
    loop {
        let start = Instant::now();
        let output = job()?;
        times.push(start.elapsed());
        if times.len() == MAX_REPEATS || begun.elapsed() > REPEAT_FOR {
            times.sort();
            return Ok(Timed { seconds: times[(times.len() - 1) / 2].as_secs_f64(), output });
        }
    }
}

/// Output goes to a file, so that no reader competes for a core.
pub fn run(program: impl AsRef<Path>, arguments: &str, files: &[&Path]) -> Fallible<Timed> {
    let Timed { seconds, output: mut file } = time(|| {
        let file = tempfile::tempfile()?;
        let status = Command::new(program.as_ref())
            .args(arguments.split_whitespace())
            .args(files)
            .stdout(file.try_clone()?)
            .status()?;
        if status.success() { Ok(file) } else { Err(format!("{arguments}: {status}").into()) }
    })?;
    let mut output = String::new();
    file.rewind()?;
    file.read_to_string(&mut output)?;
    Ok(Timed { seconds, output })
}

pub fn is_installed(peer: &str) -> bool {
    let is_missing =
        Command::new(peer).arg("--version").output().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if is_missing {
        eprintln!("{peer} is not installed, so it is skipped: see docs/performance.md");
    }
    !is_missing
}

pub fn build_grundy() -> Fallible {
    let status = Command::new(env!("CARGO")).args(["build", "--release", "--quiet"]).status()?;
    if status.success() && !cfg!(debug_assertions) {
        Ok(())
    } else {
        Err("run it from the workspace, with --release".into())
    }
}

pub fn grundy(arguments: &str, files: &[&Path]) -> Fallible<Timed> {
    run(
        std::env::current_exe()?.with_file_name(format!("grundy{}", std::env::consts::EXE_SUFFIX)),
        arguments,
        files,
    )
}

/// One field of each line of `--json` output.
pub fn field(output: &str, name: &str) -> Fallible<Vec<String>> {
    output
        .lines()
        .map(|line| Ok(serde_json::from_str::<serde_json::Value>(line)?[name].to_string()))
        .collect()
}
