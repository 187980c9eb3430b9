//! Why a generator could not be examined.

/// A reason to give up. A generator's crashes and hangs are findings, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The user interrupted the run.
    #[error("interrupted")]
    Interrupted,
    /// The program could not be started or written to.
    #[error(transparent)]
    Process(halfmove_uci::Error),
    /// The program showed its moves in no way that could be read.
    #[error("{cause}\n\n{ADVICE}{}", last_words(transcript))]
    #[non_exhaustive]
    NoPerft {
        /// What was tried, or what happened.
        cause: String,
        /// What was sent, and what came back.
        transcript: String,
    },
    /// A command template lacks its placeholder.
    #[error("the command {template:?} needs {placeholder} in it")]
    #[non_exhaustive]
    Template {
        /// The template as it was given.
        template: String,
        /// What it lacks.
        placeholder: &'static str,
    },
    /// The time limit has passed. [`diagnose`](crate::diagnose) turns this into a report.
    #[doc(hidden)]
    #[error("the time is up")]
    OutOfTime,
    /// The counter that supplies the right answers refused a depth.
    #[error(transparent)]
    Count(#[from] halfmove_perft::PerftError),
}

const ADVICE: &str = "\
To add perft, answer `go perft N` for the position last set by `position fen FEN [moves ...]`:

    perft(depth): 1 if depth is 0, else the sum over the legal moves of
                  make the move, perft(depth - 1), undo the move

Print `e2e4: 600` for each legal move, with perft(N - 1) after it, then `Nodes searched: 8902`
with the sum, and flush the output. If the command exists under another name, pass
--perft-command \"NAME {depth}\". --init sends a line first, and --log keeps all that is said.";

fn last_words(transcript: &str) -> String {
    let lines = transcript.lines().map(|line| format!("\n    {line}"));
    let heading = if transcript.is_empty() {
        ""
    } else {
        "\n\nWhat was said (> sent, < received, ! standard error):"
    };
    lines.fold(heading.to_owned(), |text, line| text + &line)
}

impl From<halfmove_uci::Error> for Error {
    fn from(error: halfmove_uci::Error) -> Error {
        match error {
            halfmove_uci::Error::Interrupted => Error::Interrupted,
            other => Error::Process(other),
        }
    }
}
