//! A suite named on the command line.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::CastlingMode;
use halfmove_chess::fen::Warning;
use halfmove_perft::{Options, Perft};
use halfmove_suite::{Builtin, ReadError, Reader, Test};

use crate::args::{CastlingArgs, EncodingArgs, Input};
use crate::by_line;
use crate::console::{self, amount};

/// A file, standard input or a built-in suite, read to its end.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub tests: Vec<Test>,
    is_builtin: bool,
}

impl Source {
    /// Reads all of `names` before giving up on any, so that one run shows every malformed line.
    pub fn load_all(
        names: &[impl AsRef<Path>],
        mode: Option<CastlingMode>,
        encoding: EncodingArgs,
    ) -> Result<Vec<Source>> {
        let (mut sources, mut last_error) = (Vec::new(), None);
        for name in names {
            match Source::load(name.as_ref(), mode, encoding) {
                Ok(source) => sources.push(source),
                Err(error) => {
                    if let Some(earlier) = last_error.replace(error) {
                        console::error(format_args!("{earlier:#}"));
                    }
                }
            }
        }
        last_error.map_or(Ok(sources), Err)
    }

    /// Lets the recorded counts say what each doubtful castling field means. An engine cannot be
    /// left to find out, since it may know only one of the meanings.
    pub fn settle_castling(&mut self) -> Result<()> {
        const DEEPEST_QUICK_COUNT: u32 = 5;
        let mut options = Options::default();
        (options.threads, options.hash_mb) = (1, Some(0));
        let perft = Perft::new(options)?;
        for test in &mut self.tests {
            if test.warnings().iter().any(|warning| matches!(warning, Warning::AssumedMode(_))) {
                let test = std::slice::from_mut(test);
                halfmove_suite::verify(test, &perft, Some(DEEPEST_QUICK_COUNT), |_| {})?;
            }
        }
        Ok(())
    }

    pub fn load(path: &Path, mode: Option<CastlingMode>, encoding: EncodingArgs) -> Result<Source> {
        if let Some(builtin) = path.to_str().and_then(Builtin::from_name) {
            let name = builtin.name().to_owned();
            if path.is_file() {
                console::warn(format_args!(
                    "{name} is the built-in suite; write ./{name} for the file"
                ));
            }
            return Ok(Source { name, tests: builtin.tests(), is_builtin: true });
        }
        let is_bare_word = path.extension().is_none() && path.parent() == Some(Path::new(""));
        ensure!(
            !is_bare_word || path == "-" || path.exists(),
            "{} is neither a file nor a built-in suite ({})",
            path.display(),
            Builtin::ALL.iter().map(|suite| suite.name()).collect::<Vec<_>>().join(", ")
        );
        let Input { name, reader } = encoding.open(path)?;
        let suite = match Reader::new().with_castling_mode(mode).read(reader) {
            Err(ReadError::Malformed(faults)) => {
                by_line::errors(&name, faults.iter().map(|it| (it.line, it.message.clone())));
                bail!("{name} has {}", amount(faults.len(), "malformed line"));
            }
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        by_line::warnings(
            &name,
            suite.ignored.into_iter().map(|remark| (remark.line, remark.message)),
        );
        Ok(Source { name, tests: suite.tests, is_builtin: false })
    }

    /// Says what was repaired or guessed in the positions. Counting may overturn a guess, so this
    /// comes after it.
    pub fn warn_of_repairs(&self) {
        let tests = self.tests.iter().filter(|_| !self.is_builtin);
        let warnings = tests.flat_map(|test| {
            CastlingArgs::explain(test.warnings()).into_iter().map(|message| (test.line, message))
        });
        by_line::warnings(&self.name, warnings);
    }
}
