//! Results on standard output; everything else on standard error.
//!
//! Commands write results with `writeln!(console::stdout(), ..)?`, never `println!`, which panics
//! on a closed pipe. Nothing that is printed here can command the terminal, whoever wrote it.

mod escaping;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
pub use halfmove_chess::printable;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use textwrap::WordSplitter;

use escaping::{Escape, Escaping};

/// Standard output, which drops colour when it is not a terminal or `NO_COLOR` is set.
pub fn stdout() -> Escaping<anstream::Stdout> {
    Escaping::new(anstream::stdout(), Escape::AllButColour)
}

/// Standard output for games and suites. A file or a pipe gets their text as it is.
pub fn data() -> impl Write {
    let escape = if io::stdout().is_terminal() { Escape::All } else { Escape::Nothing };
    Escaping::new(io::stdout().lock(), escape)
}

pub fn print_json(document: &impl Serialize) -> io::Result<()> {
    let mut out = Escaping::new(BufWriter::new(io::stdout().lock()), Escape::Json);
    serde_json::to_writer_pretty(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

/// A value on one line, escaped as by [`print_json`].
pub fn json_line(value: &serde_json::Value) -> String {
    Escape::Json.apply(&value.to_string()).into_owned()
}

/// Timing and other remarks.
pub fn note(message: impl Display) {
    tell("", message);
}

/// What clap has to say about the arguments, which it quotes.
pub fn usage_error(error: &clap::Error) {
    let mut out = Escaping::new(anstream::stderr(), Escape::AllButColour);
    let _ = write!(out, "{}", error.render().ansi());
}

pub fn warn(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub fn error(message: impl Display) {
    labelled("error", AnsiColor::Red, message);
}

fn labelled(label: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    tell(&format!("{style}{label}:{style:#} "), message);
}

fn tell(label: &str, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{label}{}", printable(&message.to_string()));
}

/// Lines of at most `width` columns, broken only at spaces, so that a move or a FEN's field stays whole.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// A bar that is drawn only on a terminal, and vanishes when dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}, {eta} left  {wide_msg}")
            .expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}

/// Keeps a bar moving through work that reports seldom.
pub fn ticking(bar: ProgressBar) -> ProgressBar {
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    bar
}

/// A number with commas between thousands.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A number and its noun: "1 count", "2,000 counts".
pub fn amount(number: impl TryInto<u128>, noun: &str) -> String {
    let number = number.try_into().unwrap_or_default();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
