//! Running a program, and reading what it prints.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;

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

/// Runs any command with `input` as its standard input.
pub fn feed(command: &mut Command, input: impl Into<Vec<u8>>) -> Ran {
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
    // Where a line breaks is no part of what it says.
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(unwrapped(text).contains(&unwrapped(phrase)), "no {phrase:?} in:\n{text}");
    }
}

/// A command that runs until it is dropped.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    #[track_caller]
    pub fn next_line(&mut self) -> String {
        self.lines.recv_timeout(Duration::from_secs(120)).expect("a line of output")
    }

    #[track_caller]
    pub fn next_json(&mut self) -> Value {
        serde_json::from_str(&self.next_line()).unwrap()
    }

    /// The JSON lines up to the first that is wanted, which comes last.
    #[track_caller]
    pub fn json_until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        let mut lines = vec![self.next_json()];
        while !lines.last().is_some_and(&is_wanted) {
            lines.push(self.next_json());
        }
        lines
    }

    /// Sends it SIGTERM.
    pub fn terminate(&self) {
        run(Command::new("kill").arg(self.child.id().to_string())).says(&[]);
    }

    /// Kills it unless it ends within `time`, and returns its exit code and the lines not yet taken.
    pub fn kill_after(mut self, time: Duration) -> (Option<i32>, Vec<String>) {
        let start = Instant::now();
        while start.elapsed() < time && self.child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        self.child.kill().unwrap();
        (self.child.wait().unwrap().code(), self.lines.iter().collect())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
