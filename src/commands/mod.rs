//! The commands, one module each.

mod analyse;
mod bench;
mod check;
mod completions;
mod debug;
mod engine_match;
mod games;
mod learn;
mod man;
mod perft;
mod pgn;
mod play;
mod review;
mod serve;
mod show;
mod solve;
mod suite;
mod tune;
mod uci;
mod verify;

use anyhow::Result;

use crate::status::Status;
pub use uci::obey_arguments;

#[derive(clap::Subcommand)]
pub enum Command {
    Perft(perft::Args),
    Verify(verify::Args),
    Debug(debug::Args),
    Suite(suite::Args),
    Show(show::Args),
    Pgn(pgn::Args),
    Play(play::Args),
    Games(games::Args),
    Serve(serve::Args),
    Analyse(analyse::Args),
    Review(review::Args),
    Learn(learn::Args),
    Solve(solve::Args),
    Match(engine_match::Args),
    Check(check::Args),
    Tune(tune::Args),
    Bench(bench::Args),
    Uci(uci::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Default for Command {
    fn default() -> Command {
        Command::Uci(uci::Args::default())
    }
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Command::Perft(args) => perft::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Debug(args) => debug::run(args),
            Command::Suite(args) => suite::run(args),
            Command::Show(args) => show::run(args),
            Command::Pgn(args) => pgn::run(args),
            Command::Play(args) => play::run(args),
            Command::Games(args) => games::run(args),
            Command::Serve(args) => serve::run(args),
            Command::Analyse(args) => analyse::run(args),
            Command::Review(args) => review::run(args),
            Command::Learn(args) => learn::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Match(args) => engine_match::run(args),
            Command::Check(args) => check::run(args),
            Command::Tune(args) => tune::run(args),
            Command::Bench(args) => bench::run(args),
            Command::Uci(args) => uci::run(args),
            Command::Completions(args) => completions::run(args),
            Command::Man(args) => man::run(args),
        }
    }
}
