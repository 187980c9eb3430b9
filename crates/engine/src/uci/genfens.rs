//! `genfens N seed S book FILE`, with which OpenBench asks for openings to make training data from.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;

use fastrand::Rng;
use halfmove_chess::text::{Kind, Utf8Reader};
use halfmove_chess::{CastlingMode, Game, Position, epd, pgn};

use super::session::Session;
use crate::Limits;

const USAGE: &str = "expected genfens N seed S book FILE or None, and perhaps plies P up to 100";
/// An opening is kept if a search of this size finds no greater lead than this.
const NODES: u64 = 5000;
const MAX_LEAD: i32 = 400;
/// After so many failures in a row the book is taken to hold nothing level.
const MAX_TRIES: u32 = 1000;
const MAX_STARTS: u64 = 100_000;

struct Order<'a> {
    count: u64,
    seed: u64,
    book: Option<&'a str>,
    /// The fewest random moves to play. Half of the openings get one more.
    plies: u32,
}

impl Order<'_> {
    fn parse(line: &str) -> Option<Order<'_>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["genfens", count, "seed", seed, "book", book, ref extra @ ..] = words[..] else {
            return None;
        };
        let book = Some(book).filter(|book| !book.eq_ignore_ascii_case("none"));
        let plies = match extra {
            [] => {
                if book.is_some() {
                    2
                } else {
                    8
                }
            }
            ["plies", plies] => plies.parse().ok().filter(|&plies| plies <= 100)?,
            _ => return None,
        };
        // OpenBench's seeds may be signed.
        let seed = seed.parse::<i128>().ok()? as u64;
        Some(Order { count: count.parse().ok()?, seed, book, plies })
    }
}

impl Session<'_, '_> {
    /// OpenBench takes any line that begins `info string genfens` for an opening.
    pub fn generate_openings(&mut self, line: &str) {
        if let Err(cause) = self.try_openings(line) {
            self.output.remark(format_args!("cannot generate openings: {cause}"));
        }
    }

    fn try_openings(&mut self, line: &str) -> Result<(), String> {
        let order = Order::parse(line).ok_or(USAGE)?;
        let mut rng = Rng::with_seed(order.seed);
        let starts = match order.book {
            Some(path) => draw_starts(path, order.count.clamp(1000, MAX_STARTS), &mut rng)
                .map_err(|cause| format!("{path}: {cause}"))?,
            None => vec![Position::start()],
        };
        self.engine.new_game();
        for _ in (0..order.count).take_while(|_| !self.output.has_failed()) {
            let level = (0..MAX_TRIES).find_map(|_| {
                let mut game = Game::new(starts[below(&mut rng, starts.len())]);
                for _ in 0..order.plies + rng.u32(..2) {
                    let moves = game.position().legal_moves();
                    game.play(*moves.get(below(&mut rng, moves.len()))?).ok()?;
                }
                let mut lead = || self.engine.search(&game, &Limits::nodes(NODES)).best().score;
                (game.outcome_with_claims().is_none() && lead().centipawns().abs() <= MAX_LEAD)
                    .then(|| *game.position())
            });
            let position = level.ok_or_else(|| format!("none of {MAX_TRIES} tries was level"))?;
            let fen = match position.castling_mode() {
                CastlingMode::Standard => position.fen(),
                CastlingMode::Chess960 => position.fen().shredder(),
            };
            self.output.remark(format_args!("genfens {fen}"));
        }
        Ok(())
    }
}

/// A 64-bit draw, so that a seed means the same everywhere.
fn below(rng: &mut Rng, count: usize) -> usize {
    rng.u64(..count.max(1) as u64) as usize
}

/// Up to `wanted` positions of a book of EPD or PGN, by reservoir sampling.
fn draw_starts(path: &str, wanted: u64, rng: &mut Rng) -> Result<Vec<Position>, Box<dyn Error>> {
    // Opening a pipe would wait for a writer.
    if !std::fs::metadata(path)?.is_file() {
        return Err("it is not a plain file".into());
    }
    let (kind, text) = Kind::peek(BufReader::new(Utf8Reader::new(File::open(path)?)))?;
    let (mut starts, mut seen) = (Vec::new(), 0);
    let mut offer = |position: Position| {
        seen += 1;
        if seen <= wanted {
            starts.push(position);
        } else if let Some(slot) = starts.get_mut(rng.u64(..seen) as usize) {
            *slot = position;
        }
    };
    if kind == Some(Kind::Games) {
        for tree in pgn::Reader::new(text) {
            offer(*tree?.to_game()?.position());
        }
    } else {
        for record in epd::records(text, None) {
            match record? {
                epd::Record { epd: Ok(epd), .. } => offer(epd.position),
                epd::Record { epd: Err(epd::EpdError::Title(_)), .. } => {}
                epd::Record { epd: Err(cause), line, .. } => {
                    return Err(format!("line {line}: {cause}").into());
                }
            }
        }
    }
    if starts.is_empty() { Err("it holds no openings".into()) } else { Ok(starts) }
}
