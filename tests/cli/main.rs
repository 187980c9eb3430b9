//! The command line as users run it: one test binary, one module for each command.

mod analyse;
mod bench;
mod cases;
mod debug;
mod engine_match;
mod files;
mod installation;
mod job;
mod limits;
mod outputs;
mod perft;
mod pgn;
mod play;
mod promises;
mod review;
mod serve;
mod show;
mod solve;
mod suite;
mod support;
mod terminal;
mod uci;
mod verify;
