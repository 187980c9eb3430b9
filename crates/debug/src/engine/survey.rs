//! What else an engine needs and can do, once its moves can be learnt.

use std::time::{Duration, Instant};

use halfmove_chess::Position;

use super::counting::Perft;
use super::dialect::{SETBOARD, UCI_POSITION};
use super::manners::Protocol;
use super::samples::{SAMPLE_DEPTH, SAMPLES, about};
use super::{Engine, Hints};
use crate::symptom::{Symptom, Truth};
use crate::{Answer, BreakdownKind, Error, Generator, Method, Notation, Question};

const PATIENCE: Duration = Duration::from_millis(1500);
const POSITION_COMMANDS: [&str; 13] = [
    UCI_POSITION,
    SETBOARD,
    // Without `force`, an engine of the xboard family may answer a position with a move.
    "force\nsetboard {fen}",
    "fen {fen}",
    "position {fen}",
    "pos {fen}",
    "load fen {fen}",
    "loadfen {fen}",
    "load {fen}",
    "setfen {fen}",
    "set fen {fen}",
    "setpos {fen}",
    "set {fen}",
];
const FEN_SUFFIXES: [&str; 3] = [" {fen}", " fen {fen}", " \"{fen}\""];
const MOVE_COMMANDS: [&str; 5] =
    ["move {move}", "{move}", "make {move}", "play {move}", "usermove {move}"];
/// How many answers in a row show that an engine takes questions as fast as they come.
const REPEATS: usize = 4;
/// How many position commands may leave it silent before the rest are given up.
const MOST_HANGS: usize = 2;
const CASTLING: &str = "4k3/p7/8/8/8/8/P7/4K2R w K - 0 1";
const CHESS960: &str = "1r1k2r1/pp4pp/8/8/8/8/PP4PP/1R1K2R1 w GBgb - 0 1";
const DOUBLE_CHESS960: &str = "r1k2r2/ppp2ppp/8/8/8/8/PPP2PPP/1R2K2R w HBfa - 0 1";

impl Engine {
    /// Whether there is a way to give it a position. If `ignores_first`, the one it has is none.
    pub(super) fn find_position_command(
        &mut self,
        hints: &Hints,
        ignores_first: bool,
    ) -> Result<bool, Error> {
        self.dialect.abilities.lists_moves = self.dialect.lists_moves();
        let first = self.dialect.clone();
        if !ignores_first {
            return Ok(self.loads([0, 2, 1, 3, 4], true)? == Some(true));
        } else if hints.position_command.is_some() || first.perft_command().contains("{fen}") {
            return Ok(false);
        }
        let others = POSITION_COMMANDS.iter().filter(|it| **it != first.position_command);
        let others = others.map(|command| first.loading_with(command, ""));
        let suffixed = FEN_SUFFIXES.iter().map(|suffix| first.loading_with("", suffix));
        let (mut for_white_only, mut hangs) = (None, 0);
        for dialect in others.chain(suffixed) {
            self.dialect = dialect;
            match self.loads([0, 2, 4], false)? {
                Some(true) if self.loads([1, 3], true)? == Some(true) => return Ok(true),
                Some(true) => for_white_only = for_white_only.or(Some(self.dialect.clone())),
                Some(false) => {}
                None if hangs == MOST_HANGS => break,
                None => hangs += 1,
            }
        }
        let is_found = for_white_only.is_some();
        self.dialect = for_white_only.unwrap_or(first);
        Ok(is_found)
    }

    /// Whether it answers about any of these samples; nothing if it does not answer at all.
    fn loads<const N: usize>(
        &mut self,
        samples: [usize; N],
        afresh: bool,
    ) -> Result<Option<bool>, Error> {
        for index in samples {
            let question = self.sample(SAMPLES[index]);
            let (truth, position) = (Truth::of(&question)?, question.position());
            let is_about = match self.ask(&question, PATIENCE)? {
                Answer::Divide { moves, .. } => {
                    let legal = moves.iter().filter(|(text, _)| position.parse_uci(text).is_ok());
                    2 * legal.count() > truth.divide.len()
                }
                Answer::Breakdown(it) if it.kind == BreakdownKind::Hang => return Ok(None),
                other => other.total() == Ok(truth.total),
            };
            if is_about {
                self.dialect.sound_sample = index;
                return Ok(Some(true));
            }
            // A counter that is never reset would spoil every answer but the first.
            self.session.take_if(|_| afresh);
        }
        Ok(Some(false))
    }

    /// Answers are compared with the engine's own where possible, since it may have faults.
    pub(super) fn survey(&mut self, hints: &Hints) -> Result<(), Error> {
        let castling = self.ask(&about(CASTLING, 1), PATIENCE)?;
        if let Answer::Divide { moves, .. } = castling {
            let lists = |wanted| moves.iter().any(|(text, _)| text == wanted);
            self.dialect.king_takes_rook = lists("e1h1") && !lists("e1g1");
        }
        if self.method() == Method::Perft {
            self.survey_moves()?;
        }
        if hints.chess960 != Some(false) {
            self.survey_chess960(hints)?;
        }
        Ok(())
    }

    /// Finds what it takes to get the same count twice. Returns how many samples it gets wrong.
    pub(super) fn survey_perft(&mut self) -> Result<usize, Error> {
        let sample = self.sample(SAMPLES[self.dialect.sound_sample]);
        if !self.is_right(&sample)? {
            self.session = None;
        }
        let first = self.ask(&sample, PATIENCE)?;
        for remedy in 0..2 {
            if !self.dialect.is_single_use && !self.repeats(&sample, &first)? {
                self.dialect.renews = remedy == 0 && !self.dialect.manners.new_game.is_empty();
                self.dialect.is_single_use = !self.dialect.renews;
                self.session = None;
            } else {
                break;
            }
        }

        // A fixed depth that happens to be the samples' own has gone unnoticed so far.
        if self.dialect.fixed_depth().is_none()
            && first.total().is_ok()
            && self.ask(&sample.at_depth(SAMPLE_DEPTH + 1), PATIENCE)?.total() == first.total()
        {
            self.dialect.perft_mut().into_iter().for_each(|it| it.fixed_depth = Some(SAMPLE_DEPTH));
        }
        self.dialect.abilities.fixed_depth = self.dialect.fixed_depth();

        // A nudge may have been taken for the cause of an answer that was only slow.
        let mut unnudged = self.dialect.clone();
        if unnudged.perft_mut().is_some_and(|perft| std::mem::take(&mut perft.needs_nudges))
            && let Some(session) = &mut self.session
        {
            let put = session.put_question(&unnudged, &sample);
            let read = |perft: &mut Perft| perft.read(session, &sample, PATIENCE / 4, false);
            match (put, unnudged.perft_mut().map(read)) {
                (Ok(()), Some(Ok(Some(_)))) => self.dialect = unnudged,
                _ => session.has_ended |= session.settle(Instant::now() + PATIENCE).is_err(),
            }
        }
        if self.dialect.lists_moves() && !self.is_right(&sample.at_depth(1))? {
            // The list at depth 1 may be a special case of its own: empty, or pseudo-legal.
            let plain = self.dialect.clone();
            self.dialect.perft_mut().into_iter().for_each(|it| it.lists_from_depth_two = true);
            let lists_any =
                |answer| matches!(answer, Answer::Divide { moves, .. } if !moves.is_empty());
            if !lists_any(self.ask(&sample.at_depth(1), PATIENCE)?) {
                self.dialect = plain;
            }
        }
        let mut mistakes = 0;
        for fen in &SAMPLES[..4] {
            mistakes += usize::from(!self.is_right(&self.sample(fen))?);
        }
        Ok(mistakes)
    }

    /// Whether a person must start a game first. Only a recipe needs to know, and it costs a process.
    pub(super) fn needs_new_game(&self) -> bool {
        let is_uci_perft =
            self.dialect.manners.protocol == Protocol::Uci && self.method() == Method::Perft;
        *self.needs_new_game.get_or_init(|| {
            let mut bare = self.clone();
            bare.dialect.manners.new_game = &[];
            let mut loads =
                || bare.loads([self.dialect.sound_sample], false).is_ok_and(|it| it == Some(true));
            self.dialect.manners.protocol == Protocol::Xboard || is_uci_perft && !loads()
        })
    }

    /// Whether the same question gets the same answer again and again. Asking finds the pause.
    fn repeats(&mut self, question: &Question, first: &Answer) -> Result<bool, Error> {
        let mut in_a_row = 0;
        while in_a_row < REPEATS && !self.dialect.is_single_use {
            let pause = self.dialect.pause;
            if self.ask(question, PATIENCE / 3)?.total() != first.total() {
                return Ok(self.session.is_none()
                    && self.ask(question, PATIENCE)?.total() == first.total());
            }
            in_a_row = if self.dialect.pause == pause { in_a_row + 1 } else { 0 };
        }
        Ok(true)
    }

    /// It plays moves if a position gets the same count by them as by its FEN.
    fn survey_moves(&mut self) -> Result<(), Error> {
        let root = self.sample(SAMPLES[2]);
        let unmoved = self.ask(&root, PATIENCE)?.total().ok();
        let at_start = halfmove_perft::count(&Position::start(), root.depth)?;
        // Each length is tried, since the engine may answer a move with one of its own.
        let (mut line, mut lines) = (root, Vec::new());
        for text in ["b2b5", "g7g3"] {
            line.moves.push(line.position().parse_uci(text).expect("the move is legal"));
            lines.push((line.clone(), self.ask(&line.by_fen(), PATIENCE)?.total().ok()));
        }
        let is_uci = self.dialect.position_command == UCI_POSITION;
        let is_open =
            self.dialect.move_command.is_none() && !self.dialect.position_command.is_empty();
        let others = MOVE_COMMANDS.into_iter().filter(|_| is_open && !is_uci).map(Some);
        let first = self.dialect.move_command;
        for command in [first].into_iter().chain(others) {
            self.dialect.move_command = command;
            let mut plays_moves = true;
            for (line, by_fen) in &lines {
                plays_moves = plays_moves
                    && match self.ask(line, PATIENCE)?.total() {
                        Ok(total) if Some(total) == *by_fen => true,
                        // In UCI a wrong count or a crash is a fault to find later.
                        Ok(total) => {
                            is_uci && ![Some(0), Some(at_start), unmoved].contains(&Some(total))
                        }
                        Err(breakdown) => is_uci && breakdown.kind == BreakdownKind::Crash,
                    };
            }
            if plays_moves {
                self.dialect.abilities.plays_moves = true;
                return Ok(());
            }
        }
        self.dialect.move_command = first;
        if is_uci {
            // Many read `moves` after `startpos` only.
            let mut line = Question { start: Position::start(), moves: Vec::new(), ..lines[0].0 };
            line.moves.push(line.start.parse_uci("e2e4").expect("the move is legal"));
            self.dialect.abilities.plays_from_start = true;
            self.dialect.abilities.plays_from_start = self.is_right(&line)?;
        }
        self.session = None;
        Ok(())
    }

    fn survey_chess960(&mut self, hints: &Hints) -> Result<(), Error> {
        let has_option = self.dialect.manners.option("uci_chess960").is_some();
        let claims_chess960 = hints.chess960.unwrap_or(has_option);
        let abilities = self.dialect.abilities;
        if abilities.shows_few_moves || self.method() != Method::Perft && !claims_chess960 {
            return Ok(());
        }
        let mut is_spoilt = false;
        let mut is_right = |fen, notation| -> Result<bool, Error> {
            let depth = abilities.fixed_depth.map_or(SAMPLE_DEPTH, |_| 1);
            let question = Question { notation, ..about(fen, depth) };
            if !abilities.lists_moves && abilities.fixed_depth.is_some() {
                return Ok(false);
            }
            let is_right = self.is_right(&question)?;
            // A position that the engine does not understand may have left it in any state.
            is_spoilt |= !is_right;
            Ok(is_right)
        };
        let x_fen = is_right(CHESS960, Notation::XFen)?;
        let shredder_fen = is_right(CHESS960, Notation::Shredder)?;
        let notation = if shredder_fen { Notation::Shredder } else { Notation::XFen };
        let lacks_double_chess960 =
            (shredder_fen || x_fen) && !is_right(DOUBLE_CHESS960, notation)?;
        self.session.take_if(|_| is_spoilt);
        self.dialect.abilities.x_fen = x_fen;
        self.dialect.abilities.shredder_fen = shredder_fen || claims_chess960 && !x_fen;
        self.dialect.abilities.lacks_double_chess960 = lacks_double_chess960;
        Ok(())
    }

    fn sample(&self, fen: &str) -> Question {
        about(fen, self.dialect.fixed_depth().unwrap_or(SAMPLE_DEPTH))
    }

    fn is_right(&mut self, question: &Question) -> Result<bool, Error> {
        let answer = self.ask(question, PATIENCE)?;
        Ok(Symptom::of(question, &Truth::of(question)?, &answer).is_none())
    }
}
