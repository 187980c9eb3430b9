//! Pins, planes and pictures.

use std::collections::HashSet;

use halfmove_chess::{Bitboard, CastlingMode, Color, Position, Square, planes};

use crate::position;

#[test]
fn a_piece_is_pinned_if_lifting_it_exposes_its_king() {
    for position in halfmove_samples::positions(3).take(3000) {
        for color in Color::ALL {
            let attackers = |occupied| {
                position.attackers(position.king(color), occupied) & position.by_color(!color)
            };
            let all = position.occupied();
            let own = position.by_color(color).into_iter();
            let pinned = own.filter(|&square| attackers(all ^ square) != attackers(all));
            assert!(pinned.eq(position.pinned_of(color)), "{position}");
        }
    }
}

#[test]
fn each_legal_move_has_the_index_of_its_text() {
    let moves = Vec::from_iter(planes::moves());
    assert_eq!(HashSet::<_>::from_iter(&moves).len(), planes::MOVES);
    assert_eq!([0, 1967].map(|index| moves[index].to_string()), ["a1b1", "h8g8"]);
    for position in halfmove_samples::positions(4).take(3000) {
        for mv in position.legal_moves() {
            for mode in [CastlingMode::Standard, CastlingMode::Chess960] {
                assert_eq!(moves[planes::move_index(mv, mode)], mv.to_uci(mode));
            }
        }
    }
}

#[test]
fn planes_hold_the_pieces_and_the_state() {
    let planes = planes::of(&position("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 2"));
    let [full, empty] = [Bitboard::FULL, Bitboard::EMPTY];
    assert_eq!([planes[0], planes[9]], [Square::E5, Square::A8].map(Bitboard::square));
    assert_eq!(planes[12..], [full, full, empty, empty, full, Bitboard::square(Square::D6)]);
}

#[test]
fn a_picture_stands_alone_from_either_side() {
    let mut picture = Position::start().svg();
    let text = picture.to_string();
    assert!(text.contains(r#"data-piece="Ke1" transform="translate(400 700)""#));
    assert_eq!(text.matches("data-piece").count(), 32);
    assert!(
        ["class=", "href", " id=", "\"></g>"].iter().all(|part| !text.contains(part)),
        "{text}"
    );
    picture.side = Color::Black;
    assert!(picture.to_string().contains(r#"data-piece="Ke1" transform="translate(300 0)""#));
}
