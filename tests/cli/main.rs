//! Tests of the `grundy` binary.

mod commands;
#[cfg(unix)]
mod docs;
mod files;
mod input;
mod limits;
mod play;
mod typed;
mod values;

use std::{
    io::{Seek, Write},
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[derive(Debug, PartialEq)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input).and_then(|()| file.rewind()).unwrap();
        let output = command.stdin(file).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.status, &*self.err), (Some(0), ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Returns what it printed before it failed.
    #[track_caller]
    fn fails(self, status: i32, cause: &str) -> String {
        assert!(
            self.status == Some(status) && self.err.contains(cause),
            "expected {status} and {cause:?} in {self:?}"
        );
        self.out
    }
}

/// A scratch folder to run in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(GRUNDY);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    fn grundy(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }

    /// Runs a script in which `grundy` is the binary.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        let path =
            format!("{}:{}", Path::new(GRUNDY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        Run::of(Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(&self.0), b"")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies in a folder of the repository.
    fn with(self, source: &str, name: &str) -> Self {
        std::fs::create_dir_all(self.path(name)).unwrap();
        for file in root().join(source).read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), self.path(name).join(file.file_name())).unwrap();
        }
        self
    }
}

fn grundy(arguments: &str) -> Run {
    Folder::new().grundy(arguments)
}

fn fed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut Folder::new().command(arguments), input.as_ref())
}

/// Each game, with its example position.
fn games() -> Vec<(String, String)> {
    let text = |game: &Value, field: &str| game[field].as_str().unwrap().to_string();
    grundy("games --json").lines().iter().map(|game| (text(game, "game"), text(game, "example"))).collect()
}
