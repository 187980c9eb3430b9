//! Positions in one tree that a table must tell apart, although their pieces stand alike.

use std::collections::HashMap;

use halfmove_chess::{Bitboard, CastlingSide, Color, File, PieceKind, Square};

use super::node::Node;
use crate::generate::coverage::feature::{Notes, note};

/// Two lines of moves first meet on the third ply.
const FIRST_PLY: usize = 3;

#[derive(Clone, Copy, PartialEq)]
struct State {
    rights: Bitboard,
    en_passant: Option<Square>,
    leaves: u64,
}

/// The states met so far, by the plies left and where the pieces stand.
#[derive(Default)]
pub(super) struct Transpositions(HashMap<(u32, Bitboard, [Bitboard; 6]), Vec<State>>);

impl Transpositions {
    pub(super) fn observe(&mut self, node: &Node, leaves: u64, notes: &mut Notes) {
        if node.path.len() != FIRST_PLY {
            return;
        }
        let position = node.position;
        let kinds = PieceKind::ALL.map(|kind| position.by_kind(kind));
        let met = self.0.entry((node.left, position.by_color(Color::White), kinds)).or_default();
        let state =
            State { rights: position.castling_rooks(), en_passant: position.en_passant(), leaves };
        if met.contains(&state) {
            return;
        }
        for other in met.iter().filter(|other| other.leaves != leaves) {
            let rights = state.rights ^ other.rights;
            if rights.is_empty() {
                note!(notes, "hash-needs-en-passant-at-depth-{}", node.left);
            } else if state.en_passant != other.en_passant {
                // Either difference would tell them apart.
            } else if state.rights.count() == other.rights.count() {
                note!(notes, "hash-needs-wing-of-right");
            } else if let Some(rook) = rights.first().filter(|_| !rights.several()) {
                let wing = CastlingSide::of(Square::new(File::E, rook.rank()), rook);
                note!(notes, "hash-needs-{}-right", wing);
            }
        }
        met.push(state);
    }
}
