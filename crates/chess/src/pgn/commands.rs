//! The commands inside comments, such as `[%clk 0:02:59]` and `[%eval 0.25]`.

use std::{fmt, ops::Range, time::Duration};

use super::Node;

/// A score in `[%eval]`, which is always White's.
///
/// ```
/// use halfmove_chess::pgn::{Eval, GameTree, NodeId};
///
/// let node = &mut GameTree::default()[NodeId::ROOT];
/// node.comments.push("Sharp. [%eval -0.5,18]".to_owned());
/// assert_eq!((node.eval(), node.text()), (Some(Eval::Centipawns(-50)), "Sharp.".to_owned()));
/// node.set_eval(Eval::Mate(-3));
/// assert_eq!(node.comments, ["Sharp. [%eval #-3]"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves until mate: negative if Black mates, and zero if the side to move is mated already.
    Mate(i32),
}

/// Writes pawns with no plus sign, or `#` and the moves to mate.
impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Eval::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
            Eval::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

impl Node {
    /// The time left to the player who made the move, from `[%clk H:MM:SS]`.
    pub fn clock(&self) -> Option<Duration> {
        read_time(self.command("clk")?)
    }

    /// Records the time left, to the millisecond.
    pub fn set_clock(&mut self, left: Duration) {
        self.set_command("clk", &time_text(left));
    }

    /// The time that the move took, from `[%emt H:MM:SS]`.
    #[doc(alias = "emt")]
    pub fn elapsed(&self) -> Option<Duration> {
        read_time(self.command("emt")?)
    }

    /// Records the time that the move took, to the millisecond.
    pub fn set_elapsed(&mut self, elapsed: Duration) {
        self.set_command("emt", &time_text(elapsed));
    }

    /// White's score after the move, from `[%eval]`.
    pub fn eval(&self) -> Option<Eval> {
        // Some programs add the depth after a comma.
        let text = self.command("eval")?.split(',').next()?.trim();
        if let Some(moves) = text.strip_prefix('#') {
            return moves.parse().ok().map(Eval::Mate);
        }
        let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
        Some(Eval::Centipawns((pawns * 100.0).round() as i32))
    }

    /// Records White's score after the move.
    pub fn set_eval(&mut self, eval: Eval) {
        self.set_command("eval", &eval.to_string());
    }

    /// The value of the first `[%name value]` in the comments.
    pub fn command(&self, name: &str) -> Option<&str> {
        let (comment, value) = self.find_command(name)?;
        Some(self.comments[comment][value].trim())
    }

    /// Changes `[%name value]` in the comments, or adds it. Square brackets are left out of both.
    pub fn set_command(&mut self, name: &str, value: &str) {
        let [name, value] = [name, value].map(|text| text.replace(['[', ']'], ""));
        match (self.find_command(&name), self.comments.last_mut()) {
            (Some((comment, old)), _) => {
                self.comments[comment].replace_range(old, &format!(" {value}"));
            }
            (None, Some(last)) => *last += &format!(" [%{name} {value}]"),
            (None, None) => self.comments.push(format!("[%{name} {value}]")),
        }
    }

    /// Takes every `[%name value]` out of the comments, and drops a comment that held nothing else.
    pub fn remove_command(&mut self, name: &str) {
        while let Some((index, value)) = self.find_command(name) {
            let comment = &self.comments[index];
            let before = comment[..value.start - name.len() - "[%".len()].trim_end();
            match format!("{before} {}", comment[value.end + 1..].trim_start()).trim() {
                "" => drop(self.comments.remove(index)),
                rest => self.comments[index] = rest.to_owned(),
            }
        }
    }

    /// What the comments before and after the move say, on one line and without their commands.
    pub fn text(&self) -> String {
        let pieces = self.comments_before.iter().chain(&self.comments).flat_map(|comment| {
            let mut parts = comment.split("[%");
            let first = parts.next();
            first.into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |it| it.1)))
        });
        Vec::from_iter(pieces.flat_map(str::split_whitespace)).join(" ")
    }

    /// The comment that holds a command, and where its value is, with the space before it.
    fn find_command(&self, name: &str) -> Option<(usize, Range<usize>)> {
        self.comments.iter().enumerate().find_map(|(index, comment)| {
            let value = comment.match_indices('[').find_map(|(at, _)| {
                let rest = comment[at..].strip_prefix("[%")?.strip_prefix(name)?;
                rest.starts_with(char::is_whitespace).then_some(rest)
            })?;
            let start = comment.len() - value.len();
            Some((index, start..start + value.find(']')?))
        })
    }
}

fn read_time(text: &str) -> Option<Duration> {
    let mut fields = text.rsplit(':');
    let mut time = Duration::try_from_secs_f64(fields.next()?.parse().ok()?).ok()?;
    for (unit, field) in [60, 3600].into_iter().zip(&mut fields) {
        time = time.checked_add(Duration::from_secs(unit) * field.parse::<u32>().ok()?)?;
    }
    fields.next().is_none().then_some(time)
}

fn time_text(time: Duration) -> String {
    let seconds = time.as_secs();
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    let text = format!("{hours}:{minutes:02}:{:02}.{:03}", seconds % 60, time.subsec_millis());
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
