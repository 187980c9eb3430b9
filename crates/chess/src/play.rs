//! Making moves.

use crate::{
    Bitboard, Move, MoveError, Piece, PieceKind, Position, Square, attacks, castling, moves,
    zobrist,
};

impl Position {
    /// The position after a legal move.
    ///
    /// # Panics
    ///
    /// If the move is not legal here. [`Position::try_play`] returns an error instead.
    #[must_use]
    #[track_caller]
    pub fn play(&self, mv: Move) -> Position {
        assert!(self.is_legal(mv), "{mv:?} is not legal in {self}");
        self.play_unchecked(mv)
    }

    /// The position after a move, or an error if the move is not legal here.
    ///
    /// ```
    /// let start = halfmove_chess::Position::start();
    /// let e4 = start.parse_move("e4")?;
    /// let after = start.try_play(e4)?;
    /// assert!(after.try_play(e4).is_err());
    /// # Ok::<(), halfmove_chess::MoveError>(())
    /// ```
    pub fn try_play(&self, mv: Move) -> Result<Position, MoveError> {
        if self.is_legal(mv) {
            Ok(self.play_unchecked(mv))
        } else {
            Err(MoveError::illegal(&mv.to_uci(self.castling_mode()).to_string(), self))
        }
    }

    /// The position after a move that is known to be legal, such as one just generated.
    ///
    /// An illegal move panics in a debug build. Otherwise it gives a meaningless position, but
    /// never undefined behaviour.
    #[must_use]
    #[inline(always)]
    pub fn play_unchecked(&self, mv: Move) -> Position {
        let mut after = self.copy_inline();
        after.play_in_place(mv);
        after.copy_inline()
    }

    #[inline(always)]
    pub(crate) fn play_in_place(&mut self, mv: Move) {
        debug_assert!(self.is_legal(mv), "{mv:?} is not legal in {self}");
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        self.hand_over();
        let Some(piece) = self.piece_at(from) else { return };
        self.lift(piece, from);
        if let Some(target) = self.piece_at(to) {
            self.lift(target, to);
            if !mv.is_castling() {
                self.halfmove_clock = 0;
            }
        }
        match mv.tag() {
            moves::PLAIN => self.put(piece, to),
            moves::CASTLING => {
                let (king_to, rook_to) = castling::destinations(from, to);
                self.put(piece, king_to);
                self.put(Piece::new(us, PieceKind::Rook), rook_to);
            }
            moves::EN_PASSANT => {
                self.lift(Piece::new(!us, PieceKind::Pawn), to.en_passant_partner());
                self.put(piece, to);
            }
            _ => self.put(Piece::new(us, mv.promotion().unwrap_or(PieceKind::Queen)), to),
        }

        let mut disturbed = Bitboard::square(from) | to;
        if piece.kind() == PieceKind::King {
            disturbed |= self.by_color(us);
        }
        let lost_rights = self.castling_rooks & disturbed;
        self.castling_rooks ^= lost_rights;
        self.key ^= zobrist::castling(lost_rights);

        self.find_checks_and_pins();
        if piece.kind() == PieceKind::Pawn {
            self.halfmove_clock = 0;
            if from.index() ^ to.index() == 16 {
                self.note_double_push(to.en_passant_partner());
            }
        }
    }

    /// Whether `mv` is legal and gives check.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.is_legal(mv) && self.play_unchecked(mv).is_check()
    }

    /// The key after a legal move, unless castling, en passant or promotion come into it: a quick
    /// guess to prefetch by.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let (from, to) = (mv.from(), mv.to());
        let mut key = self.key ^ zobrist::BLACK_TO_MOVE;
        if let Some(piece) = self.piece_at(from) {
            key ^= zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
        }
        if let Some(target) = self.piece_at(to) {
            key ^= zobrist::piece(target, to);
        }
        key
    }

    /// The position after a null move, which only hands over the turn; `None` in check.
    ///
    /// ```
    /// use halfmove_chess::{Color, Position};
    ///
    /// assert_eq!(Position::start().pass().map(|after| after.turn()), Some(Color::Black));
    /// ```
    #[must_use]
    #[inline(always)]
    pub fn pass(&self) -> Option<Position> {
        if self.is_check() {
            return None;
        }
        let mut after = self.copy_inline();
        after.hand_over();
        after.find_checks_and_pins();
        Some(after)
    }

    /// A copy field by field. In one piece it is too large to inline and calls `memcpy`, which costs
    /// a perft loop a fifth of its speed. Rebuilding one field keeps the compiler from rejoining them.
    #[inline(always)]
    fn copy_inline(&self) -> Position {
        Position { by_color: [self.by_color[0], self.by_color[1]], ..*self }
    }

    /// The changes that every move makes.
    #[inline(always)]
    fn hand_over(&mut self) {
        self.key ^= zobrist::BLACK_TO_MOVE;
        if let Some(target) = self.en_passant() {
            self.key ^= zobrist::en_passant(target);
        }
        self.passed_square = None;
        self.can_capture_en_passant = false;
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(self.turn as u32);
        self.turn = !self.turn;
    }

    #[inline(always)]
    pub(crate) const fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square.index()] = Some(piece);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square.index()] = None;
    }

    #[inline(always)]
    const fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.kind().index()].0 ^= Bitboard::square(square).0;
        self.by_color[piece.color().index()].0 ^= Bitboard::square(square).0;
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    pub(crate) fn find_checks_and_pins(&mut self) {
        let king = self.king(self.turn);
        let (enemies, occupied) = (self.by_color(!self.turn), self.occupied());
        let leapers = attacks::knight(king) & self.by_kind(PieceKind::Knight)
            | attacks::pawn(self.turn, king) & self.by_kind(PieceKind::Pawn);
        let aligned = attacks::bishop_rays(king) & self.diagonal_sliders()
            | attacks::rook_rays(king) & self.straight_sliders();
        let (mut checkers, mut shields) = (leapers & enemies, Bitboard::EMPTY);
        for slider in aligned & enemies {
            let blockers = attacks::between(king, slider) & occupied;
            if blockers.is_empty() {
                checkers |= slider;
            }
            if !blockers.several() {
                shields |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = shields & !enemies;
    }

    #[inline(always)]
    pub(crate) fn note_double_push(&mut self, passed: Square) {
        self.passed_square = Some(passed);
        if self.en_passant_capturers(passed).any() {
            self.can_capture_en_passant = true;
            self.key ^= zobrist::en_passant(passed);
        }
    }
}
