//! The syntax of FEN's fields.

use super::{FenError, Reading, Warning, rights};
use crate::{CastlingMode, Color, File, Piece, Rank, Setup, Square, excerpt, typography};

/// Reads a FEN of two to six fields, dropping castling rights and an en passant square that the
/// pieces contradict. It may be quoted, have underscores for spaces, end in `;`, or give its
/// counters as EPD does.
///
/// With no `mode`, file letters in the castling field mean Chess960. So does `KQkq` if every right
/// fits Chess960, some right fits nothing else, and the kings that have rights share a file.
pub fn read(text: &str, mode: Option<CastlingMode>) -> Result<Reading, FenError> {
    let plain = typography::plain(text);
    let words = words(&plain);
    let fields = with_epd_counters(words.clone().take(11).collect());
    let (2..=6, &[placement, turn, ref rest @ ..]) = (fields.len(), &fields[..]) else {
        return Err(FenError::FieldCount { text: excerpt(text.trim()), count: words.count() });
    };
    let [castling, en_passant] = [0, 1].map(|index| rest.get(index).copied().unwrap_or("-"));
    let counters = rest.get(2..).unwrap_or_default();
    let mut setup = Setup::empty();
    place_pieces(placement, &mut setup)?;
    setup.turn = match turn {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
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
    if rest.is_empty() && rights::any_is_possible(mode, &setup) {
        warnings.push(Warning::NoCastlingField);
    }
    if let Some(square) = setup.impossible_en_passant() {
        setup.en_passant = None;
        warnings.push(Warning::DroppedEnPassant(square));
    }
    Ok(Reading { position: setup.validate().map_err(FenError::Unplayable)?, mode, warnings })
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == '_';
    let bare = text.trim_matches(|symbol| is_gap(symbol) || matches!(symbol, '"' | '\'' | ';'));
    bare.split(is_gap).filter(|word| !word.is_empty())
}

/// The first four fields of a FEN that [`read`] accepts, punctuated as every program expects.
#[doc(hidden)]
pub fn without_counters(text: &str) -> String {
    let plain = typography::plain(text);
    let mut fields: Vec<String> = words(&plain).chain(["-"; 4]).take(4).map(String::from).collect();
    fields[1].make_ascii_lowercase();
    fields.join(" ")
}

/// Turns `hmvc 3; fmvn 9` after the fourth field into the fifth and sixth.
fn with_epd_counters(mut fields: Vec<&str>) -> Vec<&str> {
    let Some(first) = fields.iter().skip(4).position(|field| matches!(*field, "hmvc" | "fmvn"))
    else {
        return fields;
    };
    let (given, operations) = fields[4..].split_at(first);
    let mut counters =
        [0, 1].map(|index| given.get(index).map_or("0", |it| it.trim_end_matches(';')));
    for operation in operations.chunks(2) {
        match *operation {
            ["hmvc", value] if first <= 2 => counters[0] = value.trim_end_matches(';'),
            ["fmvn", value] if first <= 2 => counters[1] = value.trim_end_matches(';'),
            _ => return fields,
        }
    }
    fields.splice(4.., counters);
    fields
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
