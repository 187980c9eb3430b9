//! The syntax of FEN's fields.

use super::{FenError, Reading, Warning, rights};
use crate::{CastlingMode, Color, File, Piece, Rank, Setup, Square, excerpt};

/// Reads a FEN of four to six fields, dropping castling rights and an en passant square that the
/// pieces contradict.
///
/// With no `mode`, file letters in the castling field mean Chess960. So does `KQkq` if every right
/// fits Chess960, some right fits nothing else, and the kings that have rights share a file.
pub fn read(text: &str, mode: Option<CastlingMode>) -> Result<Reading, FenError> {
    let fields: Vec<&str> = text.split_whitespace().take(7).collect();
    let (4..=6, &[placement, turn, castling, en_passant, ref counters @ ..]) =
        (fields.len(), &fields[..])
    else {
        let count = text.split_whitespace().count();
        return Err(FenError::FieldCount { text: excerpt(text.trim()), count });
    };
    let mut setup = Setup::empty();
    place_pieces(placement, &mut setup)?;
    setup.turn = match turn {
        "w" => Color::White,
        "b" => Color::Black,
        _ => return Err(bad("side to move", turn, "expected w or b")),
    };
    let letters = castling_letters(castling)?;
    if en_passant != "-" {
        let malformed = |_| bad("en passant square", en_passant, "expected - or a square like e3");
        setup.en_passant = Some(en_passant.parse().map_err(malformed)?);
    }
    setup.halfmove_clock = counter("halfmove clock", counters.first())?;
    setup.fullmove_number = counter("move number", counters.get(1))?;

    let mut warnings = Vec::new();
    let mode = rights::grant(&letters, mode, &mut setup, &mut warnings);
    if let Some(square) = setup.impossible_en_passant() {
        setup.en_passant = None;
        warnings.push(Warning::DroppedEnPassant(square));
    }
    Ok(Reading { position: setup.validate().map_err(FenError::Unplayable)?, mode, warnings })
}

fn bad(field: &'static str, text: &str, reason: impl Into<String>) -> FenError {
    FenError::Field { field, text: excerpt(text), reason: reason.into() }
}

fn place_pieces(placement: &str, setup: &mut Setup) -> Result<(), FenError> {
    let row_count = placement.split('/').count();
    if row_count != 8 {
        return Err(bad(
            "piece placement",
            placement,
            format!("expected 8 ranks, found {row_count}"),
        ));
    }
    for (row, rank) in placement.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for symbol in row.chars() {
            if let Some(gap @ 1..=8) = symbol.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::from_letter(symbol).ok_or_else(|| {
                bad(
                    "rank",
                    row,
                    format!("{symbol:?} is neither a piece (PNBRQK, pnbrqk) nor 1 to 8"),
                )
            })?;
            if let Some(&file) = File::ALL.get(width) {
                setup.set(Square::new(file, rank), Some(piece));
            }
            width += 1;
        }
        if width != 8 {
            return Err(bad("rank", row, format!("rank {rank} has {width} squares, expected 8")));
        }
    }
    Ok(())
}

fn castling_letters(field: &str) -> Result<Vec<char>, FenError> {
    let mut letters = Vec::new();
    for letter in field.chars().filter(|_| field != "-") {
        if !matches!(letter.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h') {
            return Err(bad(
                "castling rights",
                field,
                "expected -, letters of KQkq, or rook files like HAha",
            ));
        }
        if letters.contains(&letter) {
            return Err(bad("castling rights", field, format!("{letter} appears twice")));
        }
        letters.push(letter);
    }
    Ok(letters)
}

fn counter(name: &'static str, field: Option<&&str>) -> Result<u32, FenError> {
    let Some(text) = field else { return Ok(0) };
    text.parse().map_err(|_| bad(name, text, format!("expected a whole number up to {}", u32::MAX)))
}
