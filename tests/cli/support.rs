//! Running the binary.

use std::time::Duration;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_halfmove");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }

    /// Asserts exit status 0, and these parts of the output one after another.
    #[track_caller]
    pub fn assert_in_order(&self, parts: &[&str]) {
        let mut rest = self.stdout.as_str();
        for part in parts {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {self:?}")).1;
        }
        assert_eq!(self.code, 0, "{self:?}");
    }

    /// Asserts exit status 2 and a message that holds `cause`.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.code == 2 && self.stderr.contains(cause), "expected {cause:?} in {self:?}");
    }
}

pub fn halfmove(args: &[&str]) -> Run {
    halfmove_with_input(args, "")
}

pub fn halfmove_with_input(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    run(assert_cmd::Command::new(BINARY).args(args).write_stdin(input))
}

pub fn run(command: &mut assert_cmd::Command) -> Run {
    let output = command.timeout(Duration::from_secs(300)).output().expect("the binary starts");
    Run {
        code: output.status.code().expect("the binary exits by itself"),
        stdout: String::from_utf8(output.stdout).expect("the output is UTF-8"),
        stderr: String::from_utf8(output.stderr).expect("the messages are UTF-8"),
    }
}
