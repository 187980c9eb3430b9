//! The last lines of a conversation, with their times.

use std::collections::VecDeque;
use std::time::Instant;

const LINES: usize = 14;
const STDERR_LINES: usize = 5;
const LINE_CHARS: usize = 400;

pub struct Transcript {
    started: Instant,
    lines: VecDeque<String>,
    ends_with_info: bool,
}

impl Transcript {
    pub fn new() -> Transcript {
        Transcript { started: Instant::now(), lines: VecDeque::new(), ends_with_info: false }
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// An `info` line takes the place of one just before it.
    pub fn record(&mut self, at: Instant, mark: char, line: &str, is_info: bool) {
        if std::mem::replace(&mut self.ends_with_info, is_info) && is_info {
            self.lines.pop_back();
        }
        let seconds = at.saturating_duration_since(self.started).as_secs_f64();
        self.lines.drain(..(self.lines.len() + 1).saturating_sub(LINES));
        self.lines.push_back(format!("{seconds:7.3} {mark} {}", shortened(line, LINE_CHARS)));
    }

    /// Adds an earlier line, unless it is there.
    pub fn quote(&mut self, line: &str) {
        let line = shortened(line, LINE_CHARS);
        if !self.lines.iter().any(|kept| kept.ends_with(&line)) {
            self.lines.push_back(format!("earlier < {line}"));
        }
    }

    pub fn text(&self, stderr: &str) -> String {
        let errors = stderr.lines().skip(stderr.lines().count().saturating_sub(STDERR_LINES));
        let errors = errors.map(|line| format!("        ! {}", shortened(line, LINE_CHARS)));
        self.lines.iter().cloned().chain(errors).collect::<Vec<_>>().join("\n")
    }
}

pub fn shortened(line: &str, most: usize) -> String {
    let shown = line.trim_end().chars().take(most).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(line.chars().nth(most).into_iter().flat_map(|_| "...".chars())).collect()
}
