//! A position's moves, learnt from an engine that has no perft.
//!
//! No method sees everything. What it cannot see is filled in with the right answer, and what
//! looks wrong is asked about again in another way, so that only a real difference is left.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use halfmove_chess::{Color, File, Move, PieceKind, Position, Rank, Square};
use halfmove_uci::Error as ProcessError;

use super::dialect::{Dialect, EDIT};
use super::observation::{Observer, Search};
use super::session::Session;
use crate::naming::near_misses;
use crate::{Answer, Breakdown, BreakdownKind, Method, Question};

/// Engines call a position a draw, and stop listing, when the fifty-move rule is this near.
const LATE_CLOCK: u32 = 90;
/// The depths of a first search and of a second look: for lists, and for the best move.
const LIST_DEPTHS: [u32; 2] = [1, 3];
const BEST_MOVE_DEPTHS: [u32; 2] = [3, 5];

/// What calibration has shown that a method can see in this engine.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sight {
    /// It shows no move that leaves the king in check.
    pub illegal_moves: bool,
    pub underpromotions: bool,
    /// Its list stays whole when a move mates; for the best move, it plays a mate in one.
    pub mates: bool,
    /// It shows moves although neither side can mate.
    pub dead_positions: bool,
    /// It says so when it has no move.
    pub no_moves: bool,
}

impl Sight {
    pub const FULL: Sight = Sight {
        illegal_moves: true,
        underpromotions: true,
        mates: true,
        dead_positions: true,
        no_moves: true,
    };
}

#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub method: Method,
    /// The lines that start a search, perhaps with `{depth}`.
    pub go: &'static str,
    /// The most moves that one search shows.
    pub most: usize,
    pub sight: Sight,
}

/// How the moves shown differ from the legal ones.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Difference {
    pub missing: BTreeSet<String>,
    pub illegal: BTreeSet<String>,
    /// The engine showed nothing, so the lack of a difference means nothing.
    pub is_unseen: bool,
}

impl Difference {
    fn unseen() -> Difference {
        Difference { is_unseen: true, ..Difference::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.illegal.is_empty()
    }
}

impl Listing {
    pub fn description(&self) -> &'static str {
        match self.method {
            Method::MultiPv => "no perft, so its moves are read from MultiPV",
            Method::SearchMoves => "no perft, so its moves are tried with `searchmoves`",
            Method::CurrMove => "no perft, so its moves are read from `currmove`",
            Method::Refusal => "no perft, so its moves are those that it does not refuse",
            _ => {
                "no perft, so it is judged by the move that it plays where a rule leaves no choice"
            }
        }
    }

    pub fn blind_spots(&self, dialect: &Dialect) -> Vec<String> {
        let Sight { illegal_moves, underpromotions, mates, dead_positions, no_moves } = self.sight;
        let is_best_move = self.method == Method::BestMove;
        let tries_moves = matches!(self.method, Method::SearchMoves | Method::Refusal);
        let too_many = format!("missing moves in positions with more than {} moves", self.most);
        [
            (true, "faults in undoing moves"),
            (true, "moves that are generated twice"),
            (!dialect.abilities.plays_moves, "faults in making moves"),
            (is_best_move, "wrong moves that never decide its choice"),
            (dialect.abilities.shows_few_moves && !is_best_move, &too_many),
            (!illegal_moves, "illegal moves"),
            (illegal_moves && tries_moves, "moves that no piece could make"),
            (!underpromotions, "missing underpromotions"),
            (!mates, if is_best_move { "missing castling" } else { "missing moves beside a mate" }),
            (!dead_positions, "positions without mating material"),
            (!no_moves, "checkmate and stalemate"),
            (dialect.position_command == EDIT, "faults in reading FEN"),
        ]
        .into_iter()
        .filter(|(is_blind, _)| *is_blind)
        .map(|(_, words)| words.to_owned())
        .collect()
    }

    /// What follows the position when a person asks. The wrong move is theirs to fill in.
    pub fn recipe(&self) -> Vec<String> {
        let go = self.go(0);
        match self.method {
            Method::SearchMoves => vec![format!("{go} searchmoves {{move}}")],
            Method::Refusal => vec!["{move}".to_owned()],
            _ => go.lines().map(str::to_owned).collect(),
        }
    }

    fn go(&self, look: usize) -> String {
        let depths = if self.method == Method::BestMove { BEST_MOVE_DEPTHS } else { LIST_DEPTHS };
        self.go.replace("{depth}", &depths[look].to_string())
    }

    /// The engine's moves as far as they can be seen, each with a count of one.
    pub fn list(
        &self,
        dialect: &Dialect,
        session: &mut Session,
        question: &Question,
        patience: Duration,
    ) -> Result<Answer, ProcessError> {
        let mut observer = Observer { dialect, session, deadline: Instant::now() + patience };
        let difference = match self.compare(&mut observer, question) {
            // A search may be slow for reasons that have nothing to do with generating moves.
            Err(ProcessError::Timeout | ProcessError::LineTooLong) => {
                session.has_ended = true;
                Difference::unseen()
            }
            other => other?,
        };
        if difference.is_unseen {
            return Ok(Answer::Breakdown(Breakdown::new(
                BreakdownKind::PassedOver,
                "the engine showed no moves",
            )));
        }
        let legal = question.position().legal_moves().into_iter().map(|mv| question.text(mv));
        let moves = legal
            .filter(|text| !difference.missing.contains(text))
            .chain(difference.illegal.clone());
        Ok(Answer::Divide { moves: moves.map(|text| (text, 1)).collect(), total: None })
    }

    /// Only what two different looks agree on, and what this engine is not known to hide.
    pub fn compare(
        &self,
        observer: &mut Observer,
        question: &Question,
    ) -> Result<Difference, ProcessError> {
        let position = question.position();
        if position.halfmove_clock() >= LATE_CLOCK
            || repeats_a_position(question)
            || !self.sight.no_moves && !position.has_legal_moves()
            || !self.sight.dead_positions && is_nearly_dead(&position)
        {
            return Ok(Difference::unseen());
        }
        let is_edited = observer.dialect.position_command == EDIT;
        let question = &match question.by_double_step().filter(|_| is_edited) {
            Some(by_moves) => by_moves,
            None => question.clone(),
        };
        let is_hidden = |text: &String| is_edited && is_lost_in_edit(question, text);
        let mut found = self.look(observer, question, None)?;
        found.missing.retain(|text| {
            !is_hidden(text) && (self.sight.underpromotions || !is_underpromotion(text))
        });
        found.illegal.retain(|text| !is_hidden(text));
        if !found.is_empty() && !observer.session.has_ended {
            let again = self.look(observer, question, Some(&found))?;
            found.missing.retain(|text| again.missing.contains(text));
            found.illegal.retain(|text| again.illegal.contains(text));
        }
        Ok(found)
    }

    /// A first look, or a second at what the first found.
    pub fn look(
        &self,
        observer: &mut Observer,
        question: &Question,
        first: Option<&Difference>,
    ) -> Result<Difference, ProcessError> {
        let position = question.position();
        let legal: Vec<String> =
            position.legal_moves().into_iter().map(|mv| question.text(mv)).collect();
        let go = self.go(usize::from(first.is_some()));
        let (wanted, unwanted): (Vec<String>, Vec<String>) = match first {
            Some(it) => {
                (it.missing.iter().cloned().collect(), it.illegal.iter().cloned().collect())
            }
            None => {
                let tries = near_misses(&position, question.notation.mode()).into_iter();
                (
                    legal.clone(),
                    tries.filter(|_| self.sight.illegal_moves).map(|mv| mv.to_string()).collect(),
                )
            }
        };
        let (shown, is_whole) = match self.method {
            Method::Refusal => {
                let moves = [wanted, unwanted].concat();
                match observer.accepted(question, &moves, first.is_some())? {
                    Some(accepted) => (accepted, true),
                    None => return Ok(Difference::unseen()),
                }
            }
            Method::SearchMoves => {
                let mut shown = BTreeSet::new();
                // It cannot choose an illegal move that it lacks, so those are offered together.
                for offer in wanted.chunks(1).chain((!unwanted.is_empty()).then_some(&unwanted[..]))
                {
                    let search = observer
                        .search(question, &format!("{go} searchmoves {}", offer.join(" ")))?;
                    shown.extend(search.best.filter(|best| offer.contains(best)));
                }
                (shown, true)
            }
            Method::BestMove => return self.judge_choice(observer, question, first),
            _ => {
                let Search { pv_moves, current_moves, best, saw_mate, .. } =
                    observer.search(question, &go)?;
                let mut shown =
                    if self.method == Method::MultiPv { pv_moves } else { current_moves };
                // With no list at all, the move came from a book, or the search was cut short.
                let is_listed =
                    shown.len() > usize::from(self.method == Method::MultiPv && legal.len() > 3);
                let has_mate = saw_mate == Some(true) || mates(&position).next().is_some();
                shown.retain(|text| self.sight.illegal_moves || position.parse_uci(text).is_ok());
                let is_whole = (is_listed || best.is_none() && self.sight.no_moves)
                    && shown.len() < self.most
                    && legal.len() <= self.most
                    && (self.sight.mates || !has_mate);
                shown.extend(best);
                // With no legal move, what it prints may be left over from anywhere.
                shown.retain(|text| !legal.is_empty() || unwanted.contains(text));
                (shown, is_whole)
            }
        };
        let (right, illegal): (BTreeSet<String>, _) =
            shown.into_iter().partition(|text| position.parse_uci(text).is_ok());
        let right: Vec<Move> = right.iter().flat_map(|text| position.parse_uci(text)).collect();
        let missing =
            position.legal_moves().into_iter().filter(|mv| is_whole && !right.contains(mv));
        let missing = missing.map(|mv| question.text(mv)).collect();
        Ok(Difference { missing, illegal, is_unseen: false })
    }

    /// What its choice proves: an illegal move, no move where there is one, or a mate passed over.
    fn judge_choice(
        &self,
        observer: &mut Observer,
        question: &Question,
        first: Option<&Difference>,
    ) -> Result<Difference, ProcessError> {
        let position = question.position();
        let texts =
            |moves: &mut dyn Iterator<Item = Move>| moves.map(|mv| question.text(mv)).collect();
        // An engine that sees itself mated may give no move, but not in the shallowest search.
        let gave_none =
            first.is_some_and(|it| it.missing.len() == position.count_legal_moves() as usize);
        let go = if gave_none && position.has_legal_moves() {
            self.go.replace("{depth}", "1")
        } else {
            self.go(usize::from(first.is_some_and(|it| !it.missing.is_empty())))
        };
        let search = observer.search(question, &go)?;
        let mut found = Difference::default();
        if search.gave_up {
            return Ok(Difference::unseen());
        }
        let Some(best) = search.best else {
            found.missing = texts(
                &mut position.legal_moves().into_iter().filter(|_| search.saw_mate != Some(true)),
            );
            return Ok(found);
        };
        match position.parse_uci(&best) {
            Err(_) => {
                let mut tries = near_misses(&position, question.notation.mode()).into_iter();
                let is_tried = tries.any(|mv| mv.to_string() == best);
                let lacks_letter = position.parse_uci(&format!("{best}q")).is_ok();
                let is_wrong = !lacks_letter || self.sight.underpromotions;
                if is_tried || position.has_legal_moves() && is_wrong {
                    found.illegal.insert(best);
                }
            }
            Ok(mv)
                if self.sight.mates
                    && search.saw_mate == Some(false)
                    && !position.play(mv).is_checkmate() =>
            {
                found.missing = texts(&mut mates(&position));
            }
            Ok(_) => {}
        }
        Ok(found)
    }
}

fn mates(position: &Position) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(|&mv| position.play(mv).is_checkmate())
}

fn is_underpromotion(text: &str) -> bool {
    text.len() == 5 && !text.ends_with('q')
}

/// Engines differ on which endings are dead, so this is generous.
fn is_nearly_dead(position: &Position) -> bool {
    let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
    position.occupied() == minors | position.by_kind(PieceKind::King) && minors.count() <= 3
}

fn repeats_a_position(question: &Question) -> bool {
    let last = question.position();
    (0..question.moves.len()).any(|plies| question.position_after(plies).repeats(&last))
}

/// `edit` grants a right to every king and rook at home, and names no en passant square.
fn is_lost_in_edit(question: &Question, text: &str) -> bool {
    let (start, position) = (question.start, question.position());
    let is_en_passant = position.parse_uci(text).is_ok_and(Move::is_en_passant);
    let is_granted = |color: Color, file| {
        let home = |file| Square::new(file, Rank::First.relative_to(color));
        start.king(color) == home(File::E)
            && start.pieces(color, PieceKind::Rook).contains(home(file))
            && !start.castling_rooks().contains(home(file))
    };
    match text {
        "e1g1" | "e8g8" => is_granted(position.turn(), File::H),
        "e1c1" | "e8c8" => is_granted(position.turn(), File::A),
        _ => is_en_passant && question.moves.is_empty(),
    }
}
