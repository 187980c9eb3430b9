//! A generator that is right except where a hook says otherwise.

use std::collections::HashMap;

use halfmove_reference::{Board, Cell, Color, Move, Special, Square};

use crate::{Breakdown, CastlingTest, Defect, Hook};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The functions on one kind of hook.
macro_rules! hooks {
    ($generator:expr, $kind:ident) => {
        $generator.hooks.iter().filter_map(|hook| match hook {
            Hook::$kind(function) => Some(function),
            _ => None,
        })
    };
}

/// What a move wins at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gain {
    /// It is a quiet move.
    Nothing,
    /// It captures or promotes.
    Material,
    /// It mates.
    Mate,
}

/// A board with a make-and-undo perft, as an engine has.
#[derive(Debug)]
pub struct Generator {
    hooks: Vec<Hook>,
    board: Board,
    table: HashMap<(Board, u32), u64>,
}

impl Generator {
    /// A generator with these faults, at the start position.
    pub fn new<'a>(faults: impl IntoIterator<Item = &'a Defect>) -> Generator {
        Generator {
            hooks: faults.into_iter().flat_map(|fault| fault.hooks).copied().collect(),
            board: Board::from_fen(START).expect("the start position is valid"),
            table: HashMap::new(),
        }
    }

    /// Loads a FEN, or `startpos`, and plays moves up to the first that it does not accept.
    pub fn load(&mut self, fen: &str, moves: &[&str]) -> Result<(), String> {
        let fen = if fen == "startpos" { START } else { fen };
        let mut board = Board::from_fen(fen)?;
        if hooks!(self, Refuse).any(|refuses| refuses(&board)) {
            return Err("invalid position".to_owned());
        }
        hooks!(self, Read).for_each(|read| read(&self.board, fen, &mut board));
        self.board = board;
        moves.iter().try_for_each(|text| self.play(text))
    }

    /// The count below each move. `depth` is at least one.
    pub fn divide(&mut self, depth: u32) -> Vec<(Move, u64)> {
        if !self.hooks.iter().any(|hook| matches!(hook, Hook::KeepTable)) {
            self.table.clear();
        }
        self.moves(&self.board).into_iter().map(|mv| (mv, self.count_below(mv, depth))).collect()
    }

    /// The position that has been loaded.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Each move, with what it wins at once.
    pub fn scored_moves(&self) -> Vec<(Move, Gain)> {
        let gain = |mv: Move| {
            let after = self.make(&self.board, mv);
            let king = after.king(after.turn);
            let is_check = king.is_some_and(|king| self.is_attacked(&after, king, !after.turn));
            match mv.special {
                _ if is_check && self.moves(&after).is_empty() => Gain::Mate,
                Special::Promotion(_) | Special::EnPassant => Gain::Material,
                _ if self.board[mv.to].belongs_to(after.turn) => Gain::Material,
                _ => Gain::Nothing,
            }
        };
        self.moves(&self.board).into_iter().map(|mv| (mv, gain(mv))).collect()
    }

    /// Plays the move of that name, if it has one.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let is_named = |mv: &Move| mv.to_string() == text || mv.standard_text() == text;
        let named = self.moves(&self.board).into_iter().find(is_named);
        let parsed = hooks!(self, Parse).fold(named, |mv, parse| parse(&self.board, mv?));
        self.board = self.make(&self.board, parsed.ok_or(format!("illegal move {text}"))?);
        Ok(())
    }

    /// Goes back to an earlier position.
    pub fn restore(&mut self, board: Board) {
        self.board = board;
    }

    fn count_below(&mut self, mv: Move, depth: u32) -> u64 {
        if depth == 1 {
            return 1;
        }
        let before = self.board;
        let made = self.make(&before, mv);
        self.board = made;
        let nodes = self.count(depth - 1);
        self.undo(&before, mv, &made);
        nodes
    }

    fn count(&mut self, depth: u32) -> u64 {
        let key = hooks!(self, Key).next().filter(|_| depth > 1).map(|blur| {
            let mut key = (Board { halfmove_clock: 0, fullmove_number: 0, ..self.board }, depth);
            blur(&mut key.0, &mut key.1);
            key
        });
        if let Some(&nodes) = key.and_then(|key| self.table.get(&key)) {
            return nodes;
        }
        let moves = self.moves(&self.board);
        let nodes = moves.into_iter().map(|mv| self.count_below(mv, depth)).sum();
        self.table.extend(key.map(|key| (key, nodes)));
        nodes
    }

    fn make(&self, board: &Board, mv: Move) -> Board {
        let mut after = board.play(mv);
        hooks!(self, Make).for_each(|make| make(board, mv, &mut after));
        after
    }

    /// Puts back only the squares that the move changed, so that damage from deeper down stays.
    fn undo(&mut self, before: &Board, mv: Move, made: &Board) {
        let after = std::mem::replace(&mut self.board, *before);
        for undo in hooks!(self, Undo) {
            for square in Square::all().filter(|&square| before[square] == made[square]) {
                self.board[square] = after[square];
            }
            undo(&after, mv, &mut self.board);
        }
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        for hook in &self.hooks {
            match hook {
                Hook::Break(how, applies) if applies(board) => break_down(*how),
                _ => {}
            }
        }
        let mut moves = board.pseudo_legal_moves();
        moves.extend(board.castling_candidates().filter(|&castle| self.may_castle(board, castle)));
        hooks!(self, Generate).for_each(|generate| generate(board, &mut moves));
        moves.retain(|&mv| {
            let is_legal = mv.special == Special::Castling
                || self.is_safe(board, mv)
                || hooks!(self, Allow).any(|allows| allows(board, mv));
            is_legal && !hooks!(self, Omit).any(|omits| omits(board, mv))
        });
        for repeats in hooks!(self, Repeat) {
            moves.extend(moves.clone().into_iter().filter(|&mv| repeats(board, mv)));
        }
        moves
    }

    fn is_safe(&self, board: &Board, mv: Move) -> bool {
        let after = self.make(board, mv);
        after.king(board.turn).is_none_or(|king| !self.is_attacked(&after, king, !board.turn))
    }

    fn may_castle(&self, board: &Board, castle: Move) -> bool {
        let (king, rook) = (castle.from, castle.to);
        let (king_to, rook_to) = castle.castling_destinations();
        let paths = king.span(king_to).chain(rook.span(rook_to));
        let mut test = CastlingTest {
            empty: paths.filter(|&square| square != king && square != rook).collect(),
            safe: king.span(king_to).collect(),
            board: *board,
        };
        test.board[rook] = Cell::Empty;
        hooks!(self, Castle).for_each(|change| change(board, castle, &mut test));
        test.empty.iter().all(|&square| board[square] == Cell::Empty)
            && !test.safe.iter().any(|&square| self.is_attacked(&test.board, square, !board.turn))
    }

    fn is_attacked(&self, board: &Board, target: Square, by: Color) -> bool {
        let is_seen = |from| !hooks!(self, Overlook).any(|misses| misses(board, from, target));
        board.attackers(target, by).any(is_seen)
            || hooks!(self, Imagine).any(|imagines| imagines(board, target, by))
    }
}

fn break_down(how: Breakdown) -> ! {
    loop {
        match how {
            Breakdown::Crash => panic!("index out of range"),
            Breakdown::Hang => std::thread::park(),
            Breakdown::Flood => println!("debug: no move found, trying again"),
        }
    }
}
