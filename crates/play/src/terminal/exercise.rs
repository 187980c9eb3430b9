//! A lesson as a dialogue in text.

use halfmove_chess::{Move, Position};
use halfmove_engine::{Analyst, AnalystError, Control, Limits};

use super::command::HELP_HEADING;
use super::{Look, board, listing};
use crate::{Lesson, ReviewedMove, read_move};

const COMMANDS: [(&str, &str); 7] = [
    ("hint", "name the piece to move"),
    ("solution", "show the best line, and go on"),
    ("skip", "go on to the next mistake"),
    ("moves", "list the legal moves, or with a square those of one piece"),
    ("board", "draw the board again"),
    ("help", "print this list"),
    ("quit", "leave"),
];

/// Where an exercise stands after a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It waits for another.
    Open,
    /// A good move came first, with no hint.
    SolvedAtOnce,
    /// A good move came in the end.
    Solved,
    /// It was skipped, or its solution was shown.
    GivenUp,
    /// The player asked to leave.
    Left,
}

/// Asks for a better move until it gets one.
#[derive(Debug)]
pub struct Exercise {
    lesson: Lesson,
    look: Look,
    is_first_try: bool,
}

impl Exercise {
    /// Nothing has been tried yet.
    pub fn new(lesson: Lesson, look: Look) -> Exercise {
        Exercise { lesson, look, is_first_try: true }
    }

    /// The board and the task. What the mistake lost is left out, since that may be the answer.
    pub fn question(&self) -> String {
        let (fault, side) = (self.lesson.fault(), self.position().turn());
        let mark = fault.judgement.and_then(|it| it.glyph().symbol()).unwrap_or_default();
        format!(
            "{}\n\n{}{mark} was played here ({} to {}). Find a better move for {}.",
            board::draw_game(self.lesson.game(), side, self.look, Default::default()),
            self.position().san_line(&[fault.played]),
            fault.before,
            fault.after,
            side.pick("White", "Black"),
        )
    }

    /// As in `12. White> `.
    pub fn prompt(&self) -> String {
        let position = self.position();
        format!("{}. {}> ", position.fullmove_number(), position.turn().pick("White", "Black"))
    }

    /// The legal moves and the commands.
    pub fn completions(&self) -> Vec<String> {
        listing::names(self.position()).chain(COMMANDS.map(|(name, _)| name.to_owned())).collect()
    }

    /// Carries out one typed line, and gives what to say to it.
    pub fn answer(
        &mut self,
        line: &str,
        engine: &mut dyn Analyst,
        limits: &Limits,
    ) -> Result<(Progress, String), AnalystError> {
        let (position, control) = (*self.position(), Control::new());
        let mut solution =
            || self.lesson.solution(engine, limits, &control).map(Option::unwrap_or_default);
        let lower = line.to_lowercase();
        let text = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] => String::new(),
            ["quit" | "exit" | "q"] => return Ok((Progress::Left, String::new())),
            ["skip" | "next"] => return Ok((Progress::GivenUp, String::new())),
            ["solution" | "answer"] => {
                let best = format!("Best: {}", position.san_line(&solution()?));
                return Ok((Progress::GivenUp, format!("{best}\n{}", self.moral())));
            }
            ["hint"] => {
                let hint = hint(&position, solution()?.first());
                self.is_first_try = false;
                hint
            }
            ["moves"] => listing::legal_moves(&position, ""),
            ["moves", square] => listing::legal_moves(&position, square),
            ["board" | "show"] => self.question(),
            ["help" | "?"] => {
                let rows = COMMANDS.map(|(name, purpose)| format!("\n  {name:<10}{purpose}"));
                format!("{HELP_HEADING}{}", rows.concat())
            }
            _ => match read_move(&position, line) {
                Ok(mv) => {
                    let tried = self.lesson.attempt(mv, engine, limits, &control)?;
                    return Ok(tried.map_or((Progress::Open, String::new()), |it| self.judge(&it)));
                }
                Err(wrong) => wrong.to_string(),
            },
        };
        Ok((Progress::Open, text.trim_end().to_owned()))
    }

    fn judge(&mut self, tried: &ReviewedMove) -> (Progress, String) {
        let (san, score) = (self.position().san(tried.played), tried.after);
        if tried.judgement.is_some() {
            self.is_first_try = false;
            let why = match tried.misses_a_gain() {
                true => "there is more to be won.".to_owned(),
                false => reason(tried),
            };
            return (Progress::Open, format!("Not {san} ({score}): {why}\nTry again."));
        }
        let best = self.position().san_line(&tried.best_line);
        let praise = match tried.best_line.first() == Some(&tried.played) {
            true => format!("{san} is the best move ({score}): {best}"),
            false => format!("{san} is good ({score}). Best: {best}"),
        };
        let progress = if self.is_first_try { Progress::SolvedAtOnce } else { Progress::Solved };
        (progress, format!("{praise}\n{}", self.moral()))
    }

    fn moral(&self) -> String {
        let fault = self.lesson.fault();
        format!("Why not {}: {}", self.position().san(fault.played), reason(fault))
    }

    fn position(&self) -> &Position {
        self.lesson.game().position()
    }
}

fn reason(fault: &ReviewedMove) -> String {
    let words = fault.explanation().unwrap_or_default();
    match fault.refutation_text() {
        line if line.is_empty() => format!("{words}."),
        line => format!("{words}.\nRefutation: {line}"),
    }
}

fn hint(position: &Position, best: Option<&Move>) -> String {
    match best.and_then(|mv| Some((position.piece_at(mv.from())?.kind(), mv.from()))) {
        Some((kind, square)) => format!("Move the {kind} on {square}."),
        None => "there is no move to suggest".to_owned(),
    }
}
