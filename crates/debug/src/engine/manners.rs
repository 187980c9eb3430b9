//! What a program needs to be told before it is asked anything.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Protocol {
    Uci,
    Xboard,
    /// It reads commands, but knows neither greeting.
    #[default]
    Console,
    /// It takes its question as arguments, in perftree's convention.
    Script,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Manners {
    pub protocol: Protocol,
    pub says_uciok: bool,
    /// It answers `isready` or `ping`.
    pub can_sync: bool,
    /// It flushes nothing before it exits, so each question takes a process.
    pub is_batch: bool,
    /// Its counts go to standard error.
    pub uses_stderr: bool,
    /// How long it took to answer the greeting.
    pub startup: Duration,
    /// The UCI options or xboard features that it declared, in lower case.
    pub declared: Vec<String>,
    /// The user's lines and the options, sent once after the greeting.
    pub setup: Vec<String>,
    /// The lines that begin a game, sent after those.
    pub new_game: &'static [&'static str],
}

impl Manners {
    /// The declaration of a UCI option, from its type on.
    pub fn option(&self, name: &str) -> Option<&str> {
        let start = format!("option name {name} type");
        self.declared.iter().find_map(|line| line.strip_prefix(&start))
    }

    /// Whether it declared an xboard feature such as `ping=1`.
    pub fn has_feature(&self, feature: &str) -> bool {
        self.declared.iter().any(|line| line.split_whitespace().any(|word| word == feature))
    }

    /// Whether its answer ends with its exit.
    pub fn runs_to_its_end(&self) -> bool {
        self.is_batch || self.protocol == Protocol::Script
    }

    /// The lines with which a conversation opens.
    pub fn greeting(&self) -> &'static [&'static str] {
        match self.protocol {
            Protocol::Uci if self.says_uciok => &["uci"],
            Protocol::Xboard => &["xboard", "protover 2"],
            _ => &[],
        }
    }
}
