//! What typed text asks for, before any look at the position.

use halfmove_chess::typography::plain;
use halfmove_chess::{Bitboard, CastlingSide, File, PieceKind, Position, Rank, Square};

#[derive(Clone, Copy, Debug)]
pub(super) enum Wish {
    /// On this wing, or on whichever is possible.
    Castle(Option<CastlingSide>),
    Step(Step),
}

/// A move other than castling, with the parts that were written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    /// Unknown only when the origin is given in full.
    pub piece: Option<PieceKind>,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub to_file: File,
    /// Left out in a short pawn capture such as `exd`.
    pub to_rank: Option<Rank>,
    pub promotion: Option<PieceKind>,
}

impl Step {
    pub fn from(self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    pub fn to(self) -> Option<Square> {
        Some(Square::new(self.to_file, self.to_rank?))
    }

    /// Whether what was written of the origin suits `square`.
    pub fn leaves(self, square: Square) -> bool {
        self.from_file.is_none_or(|file| file == square.file())
            && self.from_rank.is_none_or(|rank| rank == square.rank())
    }

    /// The mover's pieces that the text could mean.
    pub fn movers(self, position: &Position) -> Bitboard {
        let ours = position.by_color(position.turn());
        let named = self.piece.map_or(ours, |kind| ours & position.by_kind(kind));
        named.into_iter().filter(|&square| self.leaves(square)).collect()
    }
}

/// The ways to read `text`, likeliest first: a leading `b` is a file or a bishop.
pub(super) fn readings(text: &str) -> Vec<Wish> {
    let word = squeeze(text);
    let lower = word.to_ascii_lowercase();
    if let Some(castle) = castling(&lower) {
        return vec![castle];
    }
    let captures = lower.contains('x');
    let letters: Vec<char> = lower.chars().filter(|&letter| letter != 'x').collect();
    let named = letters
        .split_first()
        .and_then(|(&first, rest)| step(Some(PieceKind::from_letter(first)?), rest, captures));
    let unnamed = step(None, &letters, captures);
    let ordered = if word.starts_with('B') { [named, unnamed] } else { [unnamed, named] };
    ordered.into_iter().flatten().map(Wish::Step).collect()
}

/// Drops the move number and punctuation, and turns words and figurines into letters.
fn squeeze(text: &str) -> String {
    let text = plain(text);
    let text = text.trim();
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if after_number.starts_with('.') { after_number } else { text };
    let words = text.split_whitespace().map(without_glyph).map(|word| {
        let lower = word.to_lowercase();
        match PieceKind::ALL.into_iter().find(|kind| kind.to_string() == lower) {
            Some(kind) => kind.letter().to_ascii_uppercase().to_string(),
            None if lower == "takes" => "x".to_owned(),
            None if lower == "castles" => "castle".to_owned(),
            None if lower == "to" => String::new(),
            None => word.to_owned(),
        }
    });
    let letter = |symbol: char| match symbol {
        '♔'..='♟' => "KQRBNP".chars().nth((symbol as usize - '♔' as usize) % 6),
        ':' => Some('x'),
        _ if "+#!?=-.,()/±∓⩲⩱∞‼⁇⁉⁈□".contains(symbol) => None,
        _ => Some(symbol),
    };
    let word: String = words.collect::<String>().chars().filter_map(letter).collect();
    word.strip_suffix("ep").unwrap_or(&word).to_owned()
}

/// `$1` and the like.
fn without_glyph(word: &str) -> &str {
    word.rsplit_once('$').filter(|(_, glyph)| glyph.parse::<u8>().is_ok()).map_or(word, |it| it.0)
}

/// The piece's move that text such as `Cxd4` or `Dxe5` is in French, Spanish or German.
pub(super) fn foreign_reading(text: &str) -> Option<Wish> {
    let word = squeeze(text);
    let piece = match word.chars().next()? {
        'C' => PieceKind::Knight,
        'A' | 'F' => PieceKind::Bishop,
        'D' => PieceKind::Queen,
        _ => return None,
    };
    // Text in capitals throughout has no small file, and fails here. `C3d4` is coordinates.
    let letters: Vec<char> = word.chars().skip(1).filter(|&letter| letter != 'x').collect();
    step(Some(piece), &letters, true).filter(|step| step.from_rank.is_none()).map(Wish::Step)
}

fn castling(word: &str) -> Option<Wish> {
    let word = word.replace('0', "o");
    if word == "castle" {
        return Some(Wish::Castle(None));
    }
    let side = match word.replace("castle", "").as_str() {
        "oo" | "short" | "kingside" => CastlingSide::Kingside,
        "ooo" | "long" | "queenside" => CastlingSide::Queenside,
        _ => return None,
    };
    Some(Wish::Castle(Some(side)))
}

/// Reads `[file][rank]file[rank][promotion]`, from its end.
fn step(piece: Option<PieceKind>, mut letters: &[char], captures: bool) -> Option<Step> {
    let promotion = match letters {
        [.., rank, _] if rank.is_ascii_digit() => take_last(&mut letters, PieceKind::from_letter),
        _ => None,
    };
    let to_rank = take_last(&mut letters, Rank::from_char);
    let to_file = take_last(&mut letters, File::from_char)?;
    let from_rank = take_last(&mut letters, Rank::from_char);
    let mut from_file = take_last(&mut letters, File::from_char);
    let piece = piece.or(from_rank.and(from_file).is_none().then_some(PieceKind::Pawn));
    let is_pawn = piece == Some(PieceKind::Pawn);
    let short_capture = is_pawn
        && from_rank.is_none()
        && from_file.is_some_and(|file| file.index().abs_diff(to_file.index()) == 1);
    if !letters.is_empty() || (to_rank.is_none() && !short_capture) {
        return None;
    }
    if is_pawn && !captures {
        from_file = from_file.or(Some(to_file));
    }
    Some(Step { piece, from_file, from_rank, to_file, to_rank, promotion })
}

fn take_last<T>(letters: &mut &[char], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = letters.split_last()?;
    read(last).inspect(|_| *letters = rest)
}
