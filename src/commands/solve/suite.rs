//! Reading an EPD test suite.

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::CastlingMode;
use halfmove_chess::epd::{self, EpdError, Operation};
use halfmove_chess::text::Kind;

use super::problem::Problem;
use crate::args::{CastlingArgs, Input};
use crate::by_line;

/// A file with this many faults is of some other kind.
const MAX_FAULTS: usize = 10_000;
const MAX_PROBLEMS: usize = 500_000;
const UNPOSED: &str = "nothing to solve: expected bm, am or dm";

#[derive(Default)]
pub struct Suite {
    pub problems: Vec<Problem>,
    /// The lines that cannot be used, and why.
    pub faults: Vec<(usize, String)>,
}

impl Suite {
    /// Reads every line, and names those that cannot be used. There is at least one problem.
    pub fn read(input: Input, mode: Option<CastlingMode>) -> Result<Suite> {
        let Input { name, reader } = input.expect(Kind::Positions)?;
        let (mut suite, mut warnings, mut has_counts) = (Suite::default(), Vec::new(), false);
        for record in epd::records(reader, mode) {
            let epd::Record { line, epd, .. } =
                record.with_context(|| format!("cannot read {name}"))?;
            match epd {
                Ok(epd) => {
                    let messages = CastlingArgs::explain(&epd.warnings);
                    warnings.extend(messages.into_iter().map(|message| (line, message)));
                    has_counts |= epd.operations.iter().any(is_count);
                    match Problem::new(line, &epd) {
                        Ok(Some(problem)) => suite.problems.push(problem),
                        Ok(None) => suite.faults.push((line, UNPOSED.to_owned())),
                        Err(fault) => suite.faults.push((line, format!("{fault:#}"))),
                    }
                }
                Err(title @ EpdError::Title(_)) => warnings.push((line, title.to_string())),
                Err(fault) => suite.faults.push((line, fault.to_string())),
            }
            ensure!(
                suite.problems.len() <= MAX_PROBLEMS,
                "{name} is over the limit of {MAX_PROBLEMS} positions"
            );
            if suite.faults.len() == MAX_FAULTS {
                break;
            }
        }
        let Suite { problems, faults } = &suite;
        if problems.is_empty() && has_counts {
            bail!("{name} holds perft counts and no moves to find: see `halfmove verify`");
        }
        by_line::warnings(&name, warnings.into_iter());
        by_line::errors(&name, faults.iter().cloned());
        match (faults.len(), problems.len()) {
            (MAX_FAULTS, _) => bail!("gave up on {name} after {MAX_FAULTS} faulty lines"),
            (0, 0) => bail!("{name} holds no positions: expected lines like FEN bm Qg6;"),
            (_, 0) => bail!("no line of {name} can be used: expected lines like FEN bm Qg6;"),
            _ => Ok(suite),
        }
    }
}

fn is_count(operation: &Operation) -> bool {
    let depth = operation.opcode.strip_prefix(['D', 'd']);
    operation.is("perft") || depth.is_some_and(|depth| depth.parse::<u32>().is_ok())
}
