//! The review that a game's PGN holds.

use halfmove_chess::Color;
use halfmove_chess::pgn::Reader;
use halfmove_play::Review;

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "review",
    check,
    seeds: &[
        b"[ReviewedBy \"halfmove\"]\n\n{[%eval 0.2]} 1. f3 $2 {Mistake: it gives up castling \
          (1... e5 2. Nc3). e4 was better.} {[%eval -0.9]} (1. e4 c5 (1... e5 {[%eval 0.2]})) e5 \
          {[%eval -1]} 2. g4 $4 {Blunder: it allows mate in 1. Nc3 was better. [%eval #-1]} Qh4# 0-1",
        "1. e4 {[%eval 0.2]} e5?? {(0.2 → Mate in 9) Checkmate is now unavoidable. c5 was best.} \
         {[%eval #9]} (1... c5 2. Nf3) *"
            .as_bytes(),
    ],
};

fn check(input: &[u8]) -> Option<()> {
    let mut tree = accepted(Reader::new(input).next()?)?;
    let (review, game) = (Review::read(&tree)?, tree.to_game().unwrap());
    assert!(!review.to_string().is_empty());
    assert!(review.lessons(None).all(|lesson| game.moves().starts_with(lesson.game().moves())));
    review.annotate(&mut tree);
    assert_eq!(tree.to_game().unwrap(), game);
    let again = Review::read(&tree).unwrap();
    assert_eq!(Color::ALL.map(|it| again.accuracy(it)), Color::ALL.map(|it| review.accuracy(it)));
    Some(())
}
