//! Starting the binary and reading what it prints.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The binary, with none of the developer's own settings.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon-miners"));
    command.args(args).env_clear().current_dir(env!("CARGO_TARGET_TMPDIR")).stdin(Stdio::null());
    command
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

pub fn run_with_input(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut command = command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // The command may rightly stop reading, so a failed write is no fault.
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap().into()
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Asserts success, and that standard output holds each phrase.
    #[track_caller]
    pub fn says(&self, phrases: &[&str]) -> &Self {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        assert_holds(&self.stdout, phrases);
        self
    }

    /// Asserts a failure that is no crash, and that standard error holds each phrase.
    #[track_caller]
    pub fn fails(&self, phrases: &[&str]) -> &Self {
        assert!(matches!(self.code, Some(1 | 2)), "{self:#?}");
        assert_holds(&self.stderr, phrases);
        self
    }

    /// Every line of standard output, as JSON.
    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Asserts success, and that standard output is one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.says(&[]).stdout).expect(&self.stdout)
    }
}

#[track_caller]
fn assert_holds(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
