//! How bad a move is.

use std::fmt;

use halfmove_chess::pgn::Glyph;
use halfmove_engine::Score;

/// A lead of this many centipawns makes the odds ten to one. People convert a lead far less surely
/// than the engine's own win chances say.
const TENFOLD_LEAD: f64 = 600.0;
/// The least share of a point that each judgement takes, worst first.
const THRESHOLDS: [(f64, Judgement); 3] =
    [(0.15, Judgement::Blunder), (0.10, Judgement::Mistake), (0.05, Judgement::Inaccuracy)];

/// The points that people can expect from a score, from 0 to 1.
#[doc(hidden)]
pub fn expected_points(score: Score) -> f64 {
    1.0 / (1.0 + 10f64.powf(-f64::from(score.centipawns()) / TENFOLD_LEAD))
}

/// The share of a point that the mover gives away in going from one score to the other.
pub(super) fn points_lost(best: Score, played: Score) -> f64 {
    (expected_points(best) - expected_points(played)).max(0.0)
}

/// A fault in a move, by the share of a point that it gave away. So a pawn dropped in a level game
/// counts, and one dropped when a queen ahead does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Judgement {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// From mild to grave.
    pub const ALL: [Judgement; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges by the mover's score with the best move and with the one played.
    pub(super) fn of(best: Score, played: Score) -> Option<Judgement> {
        let lost = points_lost(best, played);
        let by_points = THRESHOLDS.into_iter().find(|&(least, _)| lost >= least);
        // Missing or allowing a forced mate is worth a remark, however the game stood.
        let is_of_mate = matches!(
            (best, played),
            (Score::Mate(_), Score::Centipawns(_)) | (Score::Centipawns(_), Score::Mated(_))
        );
        by_points.map(|(_, judgement)| judgement).or(is_of_mate.then_some(Self::Inaccuracy))
    }

    /// As it starts a sentence.
    pub(super) fn title(self) -> &'static str {
        match self {
            Judgement::Inaccuracy => "Inaccuracy",
            Judgement::Mistake => "Mistake",
            Judgement::Blunder => "Blunder",
        }
    }

    /// What a mark in PGN says.
    #[doc(hidden)]
    pub fn from_glyph(glyph: Glyph) -> Option<Judgement> {
        Judgement::ALL.into_iter().find(|judgement| judgement.glyph() == glyph)
    }

    /// Its mark in PGN.
    pub fn glyph(self) -> Glyph {
        match self {
            Judgement::Inaccuracy => Glyph::DUBIOUS,
            Judgement::Mistake => Glyph::MISTAKE,
            Judgement::Blunder => Glyph::BLUNDER,
        }
    }
}

/// `inaccuracy`, `mistake` or `blunder`.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_ascii_lowercase())
    }
}
