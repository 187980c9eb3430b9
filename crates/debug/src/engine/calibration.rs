//! Choosing a method for an engine with no perft, by trying each where the answer is known.
//!
//! Engines ignore `searchmoves`, show pseudo-legal moves or leave out underpromotions on purpose.
//! What a method gets wrong in the plainest positions is taken for such a habit, not for a fault.

use std::time::{Duration, Instant};

use halfmove_uci::Program;

use super::clock::Clock;
use super::dialect::{Dialect, EDIT, SETBOARD, Source, UCI_POSITION};
use super::listing::{Difference, Listing, Sight};
use super::manners::{Manners, Protocol};
use super::observation::Observer;
use super::samples::{SAMPLES, about};
use super::sweep::stop_for;
use super::{Engine, Hints};
use crate::{Error, Method, Question};

const PATIENCE: Duration = Duration::from_millis(1200);
/// A method that works is not cut short before its blind spots are known.
const MOST_SIGHT_TIME: Duration = Duration::from_secs(60);
/// No position has more moves than this, and few that are asked about have more than `FEW`.
const MOST_MOVES: usize = 256;
const FEW: usize = 48;

const GO_DEPTH: &str = "go depth {depth}";
/// For an engine that searches on and on when it is given only a depth.
const TIMED: [&str; 2] = ["go movetime 30", "go wtime 1000 btime 1000"];
const XBOARD_GO: &str = "easy\npost\nst 1\nsd {depth}\ngo";

/// Each has one legal move.
const ONLY_MOVES: [&str; 4] = [
    "7k/p7/8/8/8/8/1r6/K7 w - - 0 1",
    "k7/2K5/8/8/8/p7/P7/7R b - - 0 1",
    "7k/7p/8/8/8/8/8/Kq6 w - - 0 1",
    "k6R/8/8/8/8/p7/P7/1R5K b - - 0 1",
];
/// A pinned piece, a king beside attacked squares, and a check that most moves leave.
const TEMPTATIONS: [&str; 3] = [
    "k3r3/p7/8/8/8/8/P3N3/4K3 w - - 0 1",
    "3r3k/p7/8/8/8/8/P7/4K3 w - - 0 1",
    "k3r3/p7/8/8/8/8/P6P/4K3 w - - 0 1",
];
const PROMOTIONS: [&str; 2] =
    ["8/1P6/8/8/7p/6k1/8/K7 w - - 0 1", "k7/8/6K1/7P/8/8/1p6/8 b - - 0 1"];
/// Only promotion to a knight mates.
const KNIGHT_MATE: &str = "6nb/5Ppk/7p/8/8/8/8/K5R1 w - - 0 1";
const MATES: [&str; 3] = [
    "6k1/5ppp/8/8/8/8/8/R6K w - - 0 1",
    "r6k/8/8/8/8/8/5PPP/6K1 b - - 0 1",
    "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1",
];
const DEAD: [&str; 2] = ["7k/8/8/8/8/8/8/KN6 w - - 0 1", "7k/8/8/8/8/8/8/K7 b - - 0 1"];
const NO_MOVES: [&str; 2] = ["R5k1/5ppp/8/8/8/8/8/7K b - - 0 1", "7k/p7/8/8/8/1q6/8/K7 w - - 0 1"];

/// The method that sees the most, if any works.
pub(super) fn find_method(
    program: &Program,
    manners: &Manners,
    hints: &Hints,
    clock: &Clock,
    last_words: &mut String,
) -> Result<Option<Engine>, Error> {
    for mut dialect in candidates(manners) {
        if let Some(command) = &hints.position_command {
            command.clone_into(&mut dialect.position_command);
        }
        let mut trial = Trial { engine: Engine::new(program, dialect), clock, last_words };
        if !clock.is_up() && trial.works()? {
            clock.renew(MOST_SIGHT_TIME);
            trial.find_sight()?;
            trial.engine.survey(hints)?;
            return Ok(Some(trial.engine));
        }
    }
    Ok(None)
}

fn candidates(manners: &Manners) -> Vec<Dialect> {
    let dialect = |method, go, most, position_command| {
        let listing = Listing { method, go, most, sight: Sight::FULL };
        let mut dialect = Dialect::new(manners, Source::Listing(listing), position_command);
        let is_needed = [
            ("ownbook", "OwnBook value false".to_owned()),
            ("multipv", format!("MultiPV value {most}")),
        ];
        for (name, setting) in is_needed {
            if manners.option(name).is_some() && (name != "multipv" || method == Method::MultiPv) {
                dialect.manners.setup.insert(0, format!("setoption name {setting}"));
            }
        }
        dialect.abilities.lists_moves = true;
        dialect.abilities.fixed_depth = Some(1);
        dialect.abilities.shows_few_moves = most < FEW;
        dialect.renews |= manners.protocol == Protocol::Xboard && method == Method::BestMove;
        dialect
    };
    let mut all = Vec::new();
    if manners.protocol == Protocol::Uci && !manners.is_batch {
        let declared = manners
            .option("multipv")
            .and_then(|it| it.split_once("max ")?.1.split(' ').next()?.parse().ok());
        let most = declared.unwrap_or(0).min(MOST_MOVES);
        all.extend((most > 1).then(|| dialect(Method::MultiPv, GO_DEPTH, most, UCI_POSITION)));
        for method in [Method::SearchMoves, Method::CurrMove] {
            all.push(dialect(method, GO_DEPTH, MOST_MOVES, UCI_POSITION));
        }
        all.extend(
            [GO_DEPTH]
                .into_iter()
                .chain(TIMED)
                .map(|go| dialect(Method::BestMove, go, 1, UCI_POSITION)),
        );
        all.sort_by_key(|dialect| dialect.abilities.shows_few_moves);
    } else if manners.protocol == Protocol::Xboard {
        let loading = if manners.has_feature("setboard=1") { SETBOARD } else { EDIT };
        all.extend(manners.can_sync.then(|| dialect(Method::Refusal, "", MOST_MOVES, loading)));
        all.push(dialect(Method::BestMove, XBOARD_GO, 1, loading));
    }
    all
}

struct Trial<'a> {
    engine: Engine,
    clock: &'a Clock,
    /// The end of the last exchange.
    last_words: &'a mut String,
}

impl Trial<'_> {
    fn listing(&mut self) -> &mut Listing {
        match &mut self.engine.dialect.source {
            Source::Listing(listing) => listing,
            Source::Perft(_) => unreachable!("only listings are calibrated"),
        }
    }

    /// Runs `work` on the running process. Nothing comes back if that breaks down.
    fn observe<T>(
        &mut self,
        question: &Question,
        work: impl FnOnce(&Listing, &mut Observer) -> Result<T, halfmove_uci::Error>,
    ) -> Result<Option<T>, Error> {
        let listing = self.listing().clone();
        let outcome = self.engine.take_session(question).and_then(|mut session| {
            let (dialect, deadline) =
                (&self.engine.dialect, self.clock.cap(Instant::now() + PATIENCE));
            let seen = work(&listing, &mut Observer { dialect, session: &mut session, deadline });
            *self.last_words = session.process.transcript();
            let seen = seen.inspect_err(|error| *self.last_words += &format!("\n({error})"))?;
            session.is_used = true;
            self.engine.session = Some(session).filter(|it| !it.has_ended);
            Ok(seen)
        });
        outcome.map(Some).or_else(|error| stop_for(error).map(|()| None))
    }

    fn look(&mut self, fen: &str) -> Result<Option<Difference>, Error> {
        let question = about(fen, 1);
        self.observe(&question, |listing, observer| listing.look(observer, &question, None))
    }

    /// How many of the positions get an answer that passes `test`. A breakdown ends the count.
    fn count(&mut self, fens: &[&str], test: impl Fn(&Difference) -> bool) -> Result<usize, Error> {
        let mut passed = 0;
        for fen in fens {
            let Some(difference) = self.look(fen)? else { break };
            passed += usize::from(test(&difference));
        }
        Ok(passed)
    }

    /// The moves that the method itself shows, with nothing filled in.
    fn shown(&mut self, question: &Question) -> Result<Option<Vec<String>>, Error> {
        let legal = question.position().legal_moves().into_iter().map(|mv| question.text(mv));
        let legal: Vec<String> = legal.collect();
        self.observe(question, |listing, observer| {
            let go = listing.go.replace("{depth}", "1");
            Ok(match listing.method {
                Method::MultiPv => observer.search(question, &go)?.pv_moves.into_iter().collect(),
                Method::CurrMove => {
                    observer.search(question, &go)?.current_moves.into_iter().collect()
                }
                Method::BestMove => observer.search(question, &go)?.best.into_iter().collect(),
                _ => {
                    let missing = listing.look(observer, question, None)?.missing;
                    legal.into_iter().filter(|text| !missing.contains(text)).collect()
                }
            })
        })
    }

    /// Whether it shows as many of the position's legal moves as it should, and no others.
    fn is_exact(&mut self, question: &Question) -> Result<Option<bool>, Error> {
        let position = question.position();
        let wanted = self.listing().most.min(position.count_legal_moves() as usize);
        let is_legal = |text: &&String| position.parse_uci(text).is_ok();
        Ok(self.shown(question)?.map(|shown| shown.iter().filter(is_legal).count() >= wanted))
    }

    /// Half of the samples are enough, since the engine may have faults.
    fn works(&mut self) -> Result<bool, Error> {
        self.listing().sight.illegal_moves = false;
        let is_best_move = self.listing().method == Method::BestMove;
        let mut exact = 0;
        for fen in SAMPLES.iter().chain(if is_best_move { &ONLY_MOVES[..] } else { &[] }) {
            let Some(is_exact) = self.is_exact(&about(fen, 1))? else { return Ok(false) };
            exact += usize::from(is_exact);
        }
        let mut works = exact >= if is_best_move { 5 } else { 2 };
        if works && self.listing().method == Method::Refusal {
            let (question, nonsense) = (about(SAMPLES[2], 1), ["b2c4".to_owned()]);
            let accepted =
                self.observe(&question, |_, it| it.accepted(&question, &nonsense, true))?;
            works = accepted.flatten().is_some_and(|accepted| accepted.is_empty());
            // One that exits on a refusal would have to be started for each illegal move.
            self.listing().sight.illegal_moves = self.engine.session.is_some();
        } else {
            self.listing().sight.illegal_moves = true;
        }
        Ok(works)
    }

    fn find_sight(&mut self) -> Result<(), Error> {
        let is_clean = Difference::is_empty;
        let is_best_move = self.listing().method == Method::BestMove;
        let mut sight = self.listing().sight;
        sight.illegal_moves &= self.count(&TEMPTATIONS, |it| it.illegal.is_empty())? > 0;
        self.listing().sight = sight;
        if is_best_move {
            let has_depth = self.listing().go.contains("{depth}");
            sight.mates = has_depth && self.count(&MATES, is_clean)? == MATES.len();
            sight.underpromotions = sight.mates && self.count(&[KNIGHT_MATE], is_clean)? == 1;
        } else {
            let has_all = |it: &Difference| it.missing.iter().all(|text| text.len() < 5);
            sight.underpromotions = self.count(&PROMOTIONS, has_all)? > 0;
            sight.mates = self.count(&MATES, |it| it.missing.is_empty())? == MATES.len();
        }
        sight.dead_positions = true;
        for fen in DEAD {
            sight.dead_positions &= self.is_exact(&about(fen, 1))? == Some(true);
        }
        sight.no_moves = sight.illegal_moves && self.count(&NO_MOVES, is_clean)? == NO_MOVES.len();
        self.listing().sight = sight;

        // After one move it must show the other side's moves.
        let mut line = about(SAMPLES[2], 1);
        line.moves.push(line.start.parse_uci("b2b5").expect("the move is legal"));
        self.engine.dialect.abilities.plays_moves = self.is_exact(&line)? == Some(true);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_samples_are_what_they_are_called() {
        let start = |fen| about(fen, 1).start;
        let mating = |fen| {
            let position = start(fen);
            let mates =
                position.legal_moves().into_iter().filter(|&mv| position.play(mv).is_checkmate());
            mates.map(|mv| position.san(mv).to_string()).collect::<Vec<_>>()
        };
        assert_eq!(ONLY_MOVES.map(|fen| start(fen).count_legal_moves()), [1; 4]);
        assert_eq!(NO_MOVES.map(|fen| start(fen).count_legal_moves()), [0; 2]);
        assert_eq!(MATES.map(|fen| mating(fen).len()), [1; 3]);
        assert_eq!(mating(KNIGHT_MATE), ["f8=N#"]);
    }
}
