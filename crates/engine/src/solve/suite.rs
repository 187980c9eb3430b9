//! Reading an EPD test suite.

use std::io::Read;

use halfmove_chess::epd::{self, EpdError, Operation};
use halfmove_chess::text::TextError;
use halfmove_chess::{CastlingMode, fen};

use super::Problem;

const MAX_PROBLEMS: usize = 500_000;
const UNPOSED: &str = "nothing to solve: expected bm, am or dm";

/// A file's problems, and what there is to say of its lines.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Suite {
    /// The lines that can be used, if any.
    pub problems: Vec<Problem>,
    /// The lines that cannot be used, and why. Reading stops at [`Suite::MAX_FAULTS`].
    pub faults: Vec<(usize, String)>,
    /// The lines whose FEN was repaired.
    pub repairs: Vec<(usize, Vec<fen::Warning>)>,
    /// The lines that were passed over as a title.
    pub titles: Vec<(usize, String)>,
}

/// Why a file is no test suite.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SuiteError {
    /// The input is not lines of text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// It has too many problems.
    #[error("it is over the limit of {MAX_PROBLEMS} positions")]
    TooLong,
    /// It is a perft suite.
    #[error("it holds perft counts and no moves to find")]
    Counts,
}

impl Suite {
    /// A file with this many faults is of some other kind.
    pub const MAX_FAULTS: usize = 10_000;

    /// Reads every line. `mode` is as for [`fen::read`].
    pub fn read(source: impl Read, mode: Option<CastlingMode>) -> Result<Suite, SuiteError> {
        let (mut suite, mut has_counts) = (Suite::default(), false);
        for record in epd::records(source, mode) {
            let epd::Record { line, epd, .. } = record?;
            match epd {
                Ok(epd) => {
                    has_counts |= epd.operations.iter().any(is_count);
                    match Problem::new(line, &epd) {
                        Ok(Some(problem)) => suite.problems.push(problem),
                        Ok(None) => suite.faults.push((line, UNPOSED.to_owned())),
                        Err(fault) => suite.faults.push((line, fault)),
                    }
                    suite
                        .repairs
                        .extend((!epd.warnings.is_empty()).then_some((line, epd.warnings)));
                }
                Err(title @ EpdError::Title(_)) => suite.titles.push((line, title.to_string())),
                Err(fault) => suite.faults.push((line, fault.to_string())),
            }
            if suite.problems.len() > MAX_PROBLEMS {
                return Err(SuiteError::TooLong);
            }
            if suite.faults.len() == Suite::MAX_FAULTS {
                break;
            }
        }
        if suite.problems.is_empty() && has_counts { Err(SuiteError::Counts) } else { Ok(suite) }
    }
}

fn is_count(operation: &Operation) -> bool {
    let depth = operation.opcode.strip_prefix(['D', 'd']);
    operation.is("perft") || depth.is_some_and(|depth| depth.parse::<u32>().is_ok())
}
