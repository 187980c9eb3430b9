//! The leaves of the tree, sorted by the move that reached them.

mod leaves;
mod walk;

use crate::PerftError;
pub(crate) use walk::Walker;

/// How many leaves were reached by each sort of move. A move can be of several sorts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// All leaves.
    pub nodes: u128,
    /// Captures, en passant included.
    pub captures: u128,
    /// Captures en passant.
    pub en_passants: u128,
    /// Castling on either wing.
    pub castles: u128,
    /// Promotions, one for each choice of piece.
    pub promotions: u128,
    /// Every check, mates included.
    pub checks: u128,
    /// Checks by one piece that did not itself move.
    pub discovered_checks: u128,
    /// Checks by two pieces.
    pub double_checks: u128,
    /// Checks with no reply.
    pub checkmates: u128,
}

/// The numbers of a [`Stats`], in the order of its fields.
pub(crate) type Columns<T> = [T; 9];

impl Stats {
    pub(crate) fn from_columns(columns: Columns<u128>) -> Stats {
        let [
            nodes,
            captures,
            en_passants,
            castles,
            promotions,
            checks,
            discovered_checks,
            double_checks,
            checkmates,
        ] = columns;
        Stats {
            nodes,
            captures,
            en_passants,
            castles,
            promotions,
            checks,
            discovered_checks,
            double_checks,
            checkmates,
        }
    }
}

/// No column exceeds the first, so only that can overflow.
#[inline(always)]
pub(crate) fn add(sum: &mut Columns<u128>, part: &Columns<u128>) -> Result<(), PerftError> {
    sum[0].checked_add(part[0]).ok_or(PerftError::Overflow)?;
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += part;
    }
    Ok(())
}
