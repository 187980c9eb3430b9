//! Reading one answer to a perft command, and knowing where it ends.

use std::time::{Duration, Instant};

use halfmove_uci::Error as ProcessError;

use super::dialect::in_coordinates;
use super::layout::{Layout, Reading};
use super::session::{Said, Session};
use crate::{Answer, Question};

/// The waits between nudges grow from the first to the last.
const NUDGES: (Duration, Duration) = (Duration::from_micros(500), Duration::from_millis(50));
/// How long each line that usually follows the total is waited for.
const TRAILER_TIME: Duration = Duration::from_millis(500);
/// How long a list that has every legal move may still grow, where nothing tells its end.
const TAIL_TIME: Duration = Duration::from_millis(20);

/// An engine's perft command.
#[derive(Clone, Debug, Default)]
pub(super) struct Perft {
    /// One line or several, perhaps with `{depth}` and `{fen}`; for a script, its arguments.
    pub command: String,
    pub layout: Layout,
    /// How many plies deeper it counts than it is told.
    pub offset: i32,
    /// The depth that it counts to whatever it is told.
    pub fixed_depth: Option<u32>,
    /// At depth 1 it lists no moves, or gives each a count of zero.
    pub lists_from_depth_two: bool,
    /// Its answer stays in a buffer until it has something else to say.
    pub needs_nudges: bool,
}

impl Perft {
    /// The depth that it counts to when it is asked about `depth`.
    fn counted(&self, depth: u32) -> u32 {
        self.fixed_depth.unwrap_or(depth.max(if self.lists_from_depth_two { 2 } else { 1 }))
    }

    pub fn command_for(&self, depth: u32) -> String {
        let told = self.counted(depth).saturating_add_signed(-self.offset);
        self.command.replace("{depth}", &told.to_string())
    }

    /// Reads the answer to a question that has been put. `None` means that it holds no count.
    pub fn read(
        &mut self,
        session: &mut Session,
        question: &Question,
        patience: Duration,
        runs_to_its_end: bool,
    ) -> Result<Option<Answer>, ProcessError> {
        let depth = self.counted(question.depth);
        let legal = question.position().count_legal_moves() as usize;
        let mut reader = Reader { session, depth, patience, reading: Reading::default() };
        let outcome = if runs_to_its_end {
            reader.until_exit(&self.layout)
        } else if self.layout.ends_with_total {
            reader.until_total(self, legal)
        } else {
            reader.until_silence(&self.layout, legal)
        };
        let Reading { moves, total, .. } = reader.reading;
        match outcome {
            // What it does once it has answered, such as divide by a time of zero, is its own affair.
            Err(ProcessError::Exited(_)) if total.is_some() && self.layout.ends_with_total => {}
            Err(ProcessError::Exited(Some(status))) if status.success() && !moves.is_empty() => {}
            other => other?,
        }
        if !self.layout.lists_moves() {
            return Ok(total.or((legal == 0).then_some(0)).map(Answer::Total));
        }
        let only_listing = depth != question.depth;
        let position = question.position();
        let moves = moves.into_iter().map(|(text, count)| {
            let text = in_coordinates(text, question);
            let is_listed = || count > 0 || position.parse_uci(&text).is_ok();
            let count = if only_listing { is_listed().into() } else { count };
            (text, count)
        });
        Ok(Some(Answer::Divide { moves: moves.collect(), total: total.filter(|_| !only_listing) }))
    }
}

struct Reader<'a> {
    session: &'a mut Session,
    depth: u32,
    patience: Duration,
    reading: Reading,
}

impl Reader<'_> {
    /// What came by `deadline`, if anything.
    fn hear(&mut self, layout: &Layout, deadline: Instant) -> Result<Option<Said>, ProcessError> {
        match self.session.next(deadline) {
            Err(ProcessError::Timeout) => Ok(None),
            Ok(Said::Line(line)) => {
                layout.read(&line, self.depth, &mut self.reading);
                Ok(Some(Said::Line(line)))
            }
            other => other.map(Some),
        }
    }

    fn until_exit(&mut self, layout: &Layout) -> Result<(), ProcessError> {
        let deadline = Instant::now() + self.patience;
        while !(layout.ends_with_total && self.reading.total.is_some()) {
            match self.hear(layout, deadline) {
                Err(ProcessError::Exited(Some(status))) if status.success() => break,
                heard => drop(heard?.ok_or(ProcessError::Timeout)?),
            }
        }
        Ok(())
    }

    /// Nothing is sent meanwhile unless it must be, since input cuts some engines' counts short.
    fn until_total(&mut self, perft: &mut Perft, legal: usize) -> Result<(), ProcessError> {
        let deadline = Instant::now() + self.patience;
        // With no move to count, some print a remark or nothing in place of a total.
        let may_end_early = legal == 0 && self.session.can_sync;
        let mut wait = if may_end_early { self.patience / 20 } else { NUDGES.0 };
        while self.reading.total.is_none() {
            let nudges = perft.needs_nudges || may_end_early;
            let until = if nudges { deadline.min(Instant::now() + wait) } else { deadline };
            match self.hear(&perft.layout, until)? {
                Some(Said::Ready) if may_end_early && !perft.needs_nudges => return Ok(()),
                Some(_) => {}
                None if until == deadline => return Err(ProcessError::Timeout),
                None => {
                    self.session.nudge()?;
                    wait = if may_end_early { wait } else { (2 * wait).min(NUDGES.1) };
                }
            }
        }
        // Until it has printed its last line it may drop what it is sent.
        let mut seen = 0;
        while seen < perft.layout.trailer && !perft.needs_nudges {
            match self.hear(&perft.layout, Instant::now() + TRAILER_TIME)? {
                Some(Said::Line(line)) => seen += usize::from(!line.trim().is_empty()),
                Some(Said::Ready) => {}
                None => perft.layout.trailer = seen,
            }
        }
        Ok(())
    }

    /// The answer has ended when a silence is followed by a sign of life, and that by silence.
    fn until_silence(&mut self, layout: &Layout, legal: usize) -> Result<(), ProcessError> {
        let deadline = Instant::now() + self.patience;
        let can_sync = self.session.can_sync;
        let mut is_ready = !can_sync;
        loop {
            let (listed, has_total) = (self.reading.moves.len(), self.reading.total.is_some());
            let quiet = match if layout.lists_moves() { listed >= legal } else { has_total } {
                true if can_sync && listed > 0 => Duration::ZERO,
                true => TAIL_TIME,
                false if listed == 0 && is_ready => self.patience / 2,
                false => self.patience / if can_sync { 40 } else { 10 },
            };
            match self.hear(layout, Instant::now() + quiet)? {
                _ if Instant::now() > deadline + self.patience => {
                    return Err(ProcessError::Timeout);
                }
                Some(_) => is_ready = !can_sync,
                None if is_ready => return Ok(()),
                None => {
                    self.session.nudge()?;
                    let mut hear = || self.hear(layout, deadline)?.ok_or(ProcessError::Timeout);
                    while let Said::Line(_) = hear()? {}
                    is_ready = true;
                }
            }
        }
    }
}
