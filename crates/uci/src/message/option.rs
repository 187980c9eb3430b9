//! Options: how an engine declares one, and which values suit it.

use std::fmt;

use halfmove_chess::text::excerpt;

use super::ParseError;
use super::words::Words;

/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

/// An option that an engine declares.
///
/// ```
/// use halfmove_uci::{OptionKind, OptionSpec, OptionValue};
///
/// let options = [OptionSpec::new("Hash", OptionKind::Spin { default: 16, min: 1, max: 1024 })];
/// let hash = OptionSpec::find(&options, "hash")?;
/// assert_eq!(hash.to_string(), "option name Hash type spin default 16 min 1 max 1024");
/// assert_eq!(hash.value(Some("64"))?, OptionValue::Spin(64));
/// assert!(hash.value(Some("0")).is_err());
/// # Ok::<(), halfmove_uci::OptionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The name, which may hold spaces and matches in any case.
    pub name: String,
    /// The type, default and range.
    pub kind: OptionKind,
}

/// The type of an option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields have the protocol's own names")]
pub enum OptionKind {
    /// True or false.
    Check { default: bool },
    /// A whole number in a range.
    Spin { default: i64, min: i64, max: i64 },
    /// One of several words.
    Combo { default: String, choices: Vec<String> },
    /// An action with no value.
    Button,
    /// Any text.
    String { default: String },
}

/// A value that suits its option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    /// For a check.
    Check(bool),
    /// For a spin.
    Spin(i64),
    /// For a string, or for a combo in its declared spelling.
    Text(String),
    /// For a button.
    Button,
}

/// Why an option cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("there is no option {name:?}; the engine has {known}")]
    #[non_exhaustive]
    Unknown {
        /// The name asked for.
        name: String,
        /// The names declared, with commas between.
        known: String,
    },
    /// The value does not suit the option.
    #[error("option {name} needs {expected}, not {value:?}")]
    #[non_exhaustive]
    BadValue {
        /// The option.
        name: String,
        /// The values that it takes.
        expected: String,
        /// The value given.
        value: String,
    },
}

impl OptionSpec {
    /// A declaration.
    pub fn new(name: impl Into<String>, kind: OptionKind) -> OptionSpec {
        OptionSpec { name: name.into(), kind }
    }

    /// The option called `name`, in any case.
    pub fn find<'a>(options: &'a [OptionSpec], name: &str) -> Result<&'a OptionSpec, OptionError> {
        options.iter().find(|option| option.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|option| option.name.as_str()).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            OptionError::Unknown { name: excerpt(name), known }
        })
    }

    /// Checks the value of a `setoption` command.
    pub fn value(&self, text: Option<&str>) -> Result<OptionValue, OptionError> {
        let text = text.unwrap_or_default();
        let value = match &self.kind {
            OptionKind::Check { .. } => {
                let value = text.to_ascii_lowercase().parse().map(OptionValue::Check);
                value.map_err(|_| "true or false".to_owned())
            }
            OptionKind::Spin { min, max, .. } => {
                let number = text.parse().ok().filter(|number| (min..=max).contains(&number));
                number.map(OptionValue::Spin).ok_or(format!("a whole number from {min} to {max}"))
            }
            OptionKind::Combo { choices, .. } => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text));
                choice.cloned().map(OptionValue::Text).ok_or_else(|| choices.join(" or "))
            }
            OptionKind::Button => Ok(OptionValue::Button),
            OptionKind::String { .. } => Ok(OptionValue::Text(from_wire(text))),
        };
        value.map_err(|expected| OptionError::BadValue {
            name: self.name.clone(),
            expected,
            value: excerpt(text),
        })
    }

    pub(super) fn read(mut words: Words<'_>) -> Result<OptionSpec, ParseError> {
        if !words.eat("name") {
            return Err(words.unexpected("option", "name"));
        }
        let name = words.until(&["type"]);
        words.next();
        let kind = if words.eat("check") {
            OptionKind::Check { default: words.eat("default") && words.eat("true") }
        } else if words.eat("spin") {
            let number_after = |keyword: &str| {
                let mut words = words;
                words.until(&[keyword]);
                words.nth(1)?.parse().ok()
            };
            OptionKind::Spin {
                default: number_after("default").unwrap_or(0),
                min: number_after("min").unwrap_or(i64::MIN),
                max: number_after("max").unwrap_or(i64::MAX),
            }
        } else if words.eat("combo") {
            words.eat("default");
            let default = words.until(&["var"]).to_owned();
            let choice = || words.eat("var").then(|| words.until(&["var"]).to_owned());
            OptionKind::Combo { default, choices: std::iter::from_fn(choice).collect() }
        } else if words.eat("button") {
            OptionKind::Button
        } else if words.eat("string") {
            words.eat("default");
            OptionKind::String { default: from_wire(words.rest()) }
        } else {
            return Err(words.unexpected("option", "type check, spin, combo, button or string"));
        };
        Ok(OptionSpec::new(name, kind))
    }
}

fn from_wire(text: &str) -> String {
    if text == EMPTY { String::new() } else { text.to_owned() }
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {default}")?;
                choices.iter().try_for_each(|choice| write!(f, " var {choice}"))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String { default } => {
                write!(f, "string default {}", if default.is_empty() { EMPTY } else { default })
            }
        }
    }
}
