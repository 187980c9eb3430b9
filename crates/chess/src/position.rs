//! A playable position and the questions it answers at once.

use std::{fmt, hash};

use crate::{
    Bitboard, CastlingMode, CastlingSide, Color, Move, Piece, PieceKind, Setup, Square, attacks,
    castling, zobrist,
};

/// A position that can be played: one king a side, and the side not to move is not in check.
///
/// It is a small value with no history; playing a move makes a new one. [`Game`](crate::Game) adds
/// history, repetition and undo. Two positions are equal when their FENs are.
///
/// ```
/// use halfmove_chess::Position;
///
/// let start = Position::start();
/// let after = start.play(start.parse_uci("e2e4")?);
/// assert_eq!(after.to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), halfmove_chess::MoveError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    pub(crate) board: [Option<Piece>; 64],
    pub(crate) by_kind: [Bitboard; 6],
    pub(crate) by_color: [Bitboard; 2],
    pub(crate) castling_rooks: Bitboard,
    pub(crate) checkers: Bitboard,
    pub(crate) pinned: Bitboard,
    pub(crate) key: u64,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    pub(crate) turn: Color,
    pub(crate) passed_square: Option<Square>,
    pub(crate) can_capture_en_passant: bool,
}

impl Position {
    /// An empty board, before move one.
    pub(crate) const fn bare(turn: Color, castling_rooks: Bitboard) -> Position {
        let turn_key = if matches!(turn, Color::Black) { zobrist::BLACK_TO_MOVE } else { 0 };
        Position {
            board: [None; 64],
            by_kind: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            castling_rooks,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            key: zobrist::castling(castling_rooks) ^ turn_key,
            halfmove_clock: 0,
            fullmove_number: 1,
            turn,
            passed_square: None,
            can_capture_en_passant: false,
        }
    }

    /// Places the pieces and nothing more, so that validation can ask about attacks.
    pub(crate) fn assemble(setup: &Setup) -> Position {
        let mut position = Position::bare(setup.turn, setup.castling_rooks);
        position.halfmove_clock = setup.halfmove_clock;
        position.fullmove_number = setup.fullmove_number.max(1);
        for square in Square::all() {
            if let Some(piece) = setup.piece_at(square) {
                position.put(piece, square);
            }
        }
        position
    }

    /// Completes an assembled position that has passed validation.
    pub(crate) fn finish(mut self, passed_square: Option<Square>) -> Position {
        self.find_checks_and_pins();
        if let Some(square) = passed_square {
            self.note_double_push(square);
        }
        self
    }

    /// An editable copy. Its en passant square is set only if the capture is legal.
    pub fn to_setup(&self) -> Setup {
        Setup {
            board: self.board,
            turn: self.turn,
            castling_rooks: self.castling_rooks,
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    /// The same position with the sides exchanged and the board upside down. Its moves mirror
    /// this one's, which makes it a test for any generator or evaluation.
    ///
    /// ```
    /// let position: halfmove_chess::Position = "4k3/p7/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.swap_colors().to_string(), "4k2r/8/8/8/8/8/P7/4K3 b k - 0 1");
    /// # Ok::<(), halfmove_chess::fen::FenError>(())
    /// ```
    #[must_use]
    pub fn swap_colors(&self) -> Position {
        let mut setup = self.to_setup();
        setup.turn = !self.turn;
        setup.castling_rooks = self.castling_rooks.flip_rank();
        for square in Square::all() {
            let twin = self.piece_at(square).map(|piece| Piece::new(!piece.color(), piece.kind()));
            setup.set(square.flip_rank(), twin);
        }
        Position::assemble(&setup).finish(self.passed_square.map(Square::flip_rank))
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares of one side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// The squares of both sides' bishops and queens.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    /// The squares of both sides' rooks and queens.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    /// Where `color`'s king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_low_bits(self.pieces(color, PieceKind::King).0.trailing_zeros())
    }

    /// The squares of the rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The rook with which `color` may still castle on that wing.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let mut rooks = (self.castling_rooks & self.by_color(color)).into_iter();
        rooks.find(|&rook| CastlingSide::of(self.king(color), rook) == side)
    }

    /// [`CastlingMode::Chess960`] if a remaining right needs that notation, else standard.
    pub fn castling_mode(&self) -> CastlingMode {
        let standard = Color::ALL.into_iter().all(|color| {
            let mut rooks = (self.castling_rooks & self.by_color(color)).into_iter();
            rooks.all(|rook| castling::is_standard(self.king(color), rook))
        });
        if standard { CastlingMode::Standard } else { CastlingMode::Chess960 }
    }

    /// The target of an en passant capture, only if one is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        if self.can_capture_en_passant { self.passed_square } else { None }
    }

    /// The square that a pawn has just passed over, whether or not it can be captured there. It
    /// has no part in equality, repetition or the key.
    ///
    /// ```
    /// use halfmove_chess::{Position, Square};
    ///
    /// let after = Position::start().play(Position::start().parse_move("e4")?);
    /// assert_eq!((after.passed_square(), after.en_passant()), (Some(Square::E3), None));
    /// # Ok::<(), halfmove_chess::MoveError>(())
    /// ```
    #[inline(always)]
    pub fn passed_square(&self) -> Option<Square> {
        self.passed_square
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move to be played; it starts at one and grows after Black's move.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The Zobrist key of the pieces, the turn, the castling rights and a legal en passant capture.
    ///
    /// Keys are the same on every machine. Books use another: [`polyglot::key`](crate::polyglot::key).
    ///
    /// ```
    /// use halfmove_chess::Position;
    ///
    /// let after = |moves: [&str; 3]| {
    ///     moves.iter().fold(Position::start(), |now, text| now.play(now.parse_move(text).unwrap()))
    /// };
    /// assert_eq!(after(["d4", "Nf6", "c4"]).key(), after(["c4", "Nf6", "d4"]).key());
    /// ```
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The pieces of the side to move that alone shield their king from a slider.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The pieces of `color` that alone shield their king from a slider, whoever is to move.
    pub fn pinned_of(&self, color: Color) -> Bitboard {
        let mut view = Position { turn: color, ..*self };
        view.find_checks_and_pins();
        view.pinned
    }

    /// The pieces of both sides that would attack `square` if only `occupied` blocked sliders.
    ///
    /// ```
    /// use halfmove_chess::{Position, Square};
    ///
    /// let start = Position::start();
    /// let guards = start.attackers(Square::F3, start.occupied());
    /// assert_eq!(Vec::from_iter(guards), [Square::G1, Square::E2, Square::G2]);
    /// ```
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn)
            | attacks::knight(square) & self.by_kind(PieceKind::Knight)
            | attacks::king(square) & self.by_kind(PieceKind::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// Whether a piece of `attacker` attacks `square`.
    #[inline(always)]
    pub fn is_attacked(&self, square: Square, attacker: Color) -> bool {
        (self.attackers(square, self.occupied()) & self.by_color(attacker)).any()
    }

    /// The piece that a legal move would capture.
    #[inline(always)]
    pub fn captured_by(&self, mv: Move) -> Option<PieceKind> {
        match self.piece_at(mv.to()) {
            Some(piece) if !mv.is_castling() => Some(piece.kind()),
            _ => mv.is_en_passant().then_some(PieceKind::Pawn),
        }
    }

    /// Whether the two count as the same for repetition: equal but for the move counters.
    pub fn repeats(&self, other: &Position) -> bool {
        self.key == other.key
            && self.board == other.board
            && self.turn == other.turn
            && self.castling_rooks == other.castling_rooks
            && self.en_passant() == other.en_passant()
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::start()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.repeats(other)
            && self.halfmove_clock == other.halfmove_clock
            && self.fullmove_number == other.fullmove_number
    }
}

impl Eq for Position {}

impl hash::Hash for Position {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.key);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
