//! The problems of an EPD test suite, and what solves them.

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::epd::{self, Epd};
use halfmove_chess::text::excerpt;
use halfmove_chess::{CastlingMode, Move, Position};
use halfmove_engine::Score;

use crate::args::{CastlingArgs, Input};
use crate::console;

/// A file with this many faults is of some other kind.
const MOST_FAULTS: usize = 100;
const MAX_PROBLEMS: usize = 500_000;

pub struct Problem {
    pub line: usize,
    pub id: Option<String>,
    pub position: Position,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// A mate in this many moves.
    pub mate: Option<u32>,
}

impl Problem {
    fn new(line: usize, epd: &Epd) -> Result<Problem> {
        let moves = |opcode| -> Result<Vec<Move>> {
            let texts = epd
                .operands(opcode)
                .unwrap_or_default()
                .iter()
                .flat_map(|text| text.split([',', ' ']));
            let mut moves = Vec::new();
            for text in texts.filter(|text| !text.is_empty()) {
                let mv = epd.position.parse_move(text).context(opcode)?;
                moves.extend((!moves.contains(&mv)).then_some(mv));
            }
            Ok(moves)
        };
        let in_evaluation = epd
            .operand("ce")
            .and_then(|text| text.trim_start_matches('+').strip_prefix(['M', '#']));
        let mate = epd.operand("dm").or(in_evaluation).map(|text| {
            let moves = text.parse().ok().filter(|&moves| moves > 0);
            moves.with_context(|| {
                format!("expected a number of moves to mate, found {:?}", excerpt(text))
            })
        });
        // The standard's `ce` for a mate is 32,767 less its plies.
        let score = epd.operand("ce").and_then(|text| text.parse::<u32>().ok());
        let scored = score.filter(|score| (32_001..32_767).contains(score));
        let (id, position) = (epd.operand("id").map(excerpt), epd.position);
        let problem = Problem {
            line,
            id,
            position,
            best: moves("bm")?,
            avoid: moves("am")?,
            mate: mate.transpose()?.or(scored.map(|score| (32_768 - score) / 2)),
        };
        let is_posed =
            !problem.best.is_empty() || !problem.avoid.is_empty() || problem.mate.is_some();
        ensure!(is_posed, "nothing to solve: expected bm, am or dm");
        Ok(problem)
    }

    /// Any mate as short as the stated one will do, and so will a move that fits `bm` and `am`.
    pub fn is_solved_by(&self, mv: Move, score: Score) -> bool {
        let fits = self.best.contains(&mv) || self.best.is_empty() && self.mate.is_none();
        !self.avoid.contains(&mv)
            && (fits || self.mate.is_some_and(|moves| score >= Score::Mate(moves)))
    }

    /// What solves it, as in `Qg6 or Qh4`.
    pub fn expected(&self) -> String {
        let san = |moves: &[Move]| -> Vec<_> {
            moves.iter().map(|&mv| self.position.san(mv).to_string()).collect()
        };
        let mut ways = san(&self.best);
        ways.extend(self.mate.map(|moves| format!("a mate in {moves}")));
        let wanted = if ways.is_empty() { "anything".to_owned() } else { ways.join(" or ") };
        if self.avoid.is_empty() {
            wanted
        } else {
            format!("{wanted} but {}", san(&self.avoid).join(" or "))
        }
    }
}

/// Every problem of the file, or every fault.
pub fn read_all(input: Input, mode: Option<CastlingMode>) -> Result<Vec<Problem>> {
    let (name, mut problems, mut faults) = (input.name, Vec::new(), 0);
    for record in epd::records(input.reader, mode) {
        let epd::Record { line, epd, .. } =
            record.with_context(|| format!("cannot read {name}"))?;
        for warning in epd.iter().flat_map(|epd| &epd.warnings) {
            console::warn(format_args!("{name}:{line}: {}", CastlingArgs::explain(warning)));
        }
        match epd.map_err(Into::into).and_then(|epd| Problem::new(line, &epd)) {
            Ok(problem) => problems.push(problem),
            Err(fault) => {
                console::error(format_args!("{name}:{line}: {fault:#}"));
                faults += 1;
                ensure!(faults < MOST_FAULTS, "gave up on {name} after {faults} faulty lines");
            }
        }
        ensure!(
            problems.len() <= MAX_PROBLEMS,
            "{name} is over the limit of {MAX_PROBLEMS} positions"
        );
    }
    match (faults, problems.len()) {
        (0, 0) => bail!("{name} holds no positions: expected lines like FEN bm Qg6;"),
        (0, _) => Ok(problems),
        _ => bail!("nothing was solved, since {faults} of the lines of {name} cannot be used"),
    }
}
