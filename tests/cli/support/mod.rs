//! Runs the binary in a folder of its own, with its own `FOURS_HOME`.

#[cfg(unix)]
pub mod terminal;

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// Runs `fours` once, in a fresh sandbox.
pub fn fours(arguments: &[&str]) -> Run {
    Sandbox::new().run(arguments)
}

/// Runs a script from standard input, in a fresh sandbox.
pub fn script(text: &str) -> Run {
    Sandbox::new().feed(&[], text)
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A path in the working folder. `FOURS_HOME` is `home`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fours"));
        command.args(arguments).current_dir(self.0.path()).env("FOURS_HOME", self.path("home"));
        command.env("LC_ALL", "C.UTF-8").env("TERM", "xterm").env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
        Run::of(self.command(arguments), stdin)
    }
}

#[derive(Debug)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

impl Run {
    pub fn of(command: Command, stdin: impl Into<Vec<u8>>) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
        Self {
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            status: output.status.code().unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    /// Checks the whole of standard output, but for the last line ending, and success.
    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout.trim_end_matches('\n'), stdout, "{}", self.stderr);
        self.exits(0)
    }

    /// Checks for `words` on standard output, however the lines were wrapped.
    #[track_caller]
    pub fn shows(self, words: &str) -> Self {
        assert_has(&self.stdout, words);
        self
    }

    /// Checks for `words` on standard error, however the lines were wrapped.
    #[track_caller]
    pub fn warns(self, words: &str) -> Self {
        assert_has(&self.stderr, words);
        self
    }

    /// Each line of standard output, as JSON.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped(text).contains(&unwrapped(words)), "no `{words}` in\n{text}");
}
