//! The board, with the players and the latest moves beside it.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anstyle::{Ansi256Color, Style};
use halfmove_chess::{Bitboard, Color, File, Game, Piece, PieceKind, Rank, Square};

use crate::LiveGame;

// Mid tones, light square first, so that white and black pieces both stand out on each.
const PLAIN: [u8; 2] = [137, 94];
const LAST_MOVE: [u8; 2] = [106, 64];
const CHECK: [u8; 2] = [160, 160];
const PIECES: [u8; 2] = [231, 16];
const MOVE_ROWS: usize = 4;

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Letters, with `[ ]` round the last move's squares and `! !` round a king in check.
    Plain,
    /// Letters on coloured squares.
    Letters,
    /// Chess symbols on coloured squares.
    Symbols,
}

#[derive(Clone, Copy)]
enum Mark {
    None,
    LastMove,
    Check,
}

/// Nine lines, with `near`'s pieces at the bottom.
pub(super) fn draw(live: &LiveGame, near: Color, look: Look, now: Instant) -> String {
    draw_game(live.game(), near, look, [!near, near].map(|side| player_line(live, side, now)))
}

/// The same with any text beside the top and bottom ranks.
pub(super) fn draw_game(game: &Game, near: Color, look: Look, beside: [String; 2]) -> String {
    let (mut ranks, mut files) = (Rank::ALL, File::ALL);
    match near {
        Color::White => ranks.reverse(),
        Color::Black => files.reverse(),
    }
    let mut panel = vec![String::new(); ranks.len()];
    [panel[0], panel[7]] = beside;
    panel.splice(2..2 + MOVE_ROWS, latest_moves(game));

    let mut text = String::new();
    for (rank, beside) in ranks.into_iter().zip(panel) {
        let cells = files.map(|file| cell(game, Square::new(file, rank), look));
        let line = format!(" {rank} {}   {beside}", cells.concat());
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text + "  " + &files.map(|file| format!("  {file}")).concat()
}

fn mark(game: &Game, square: Square) -> Mark {
    let position = game.position();
    let touched = match (game.moves().last(), game.positions()) {
        (Some(mv), [.., before, _]) if mv.is_castling() => {
            before.occupied() ^ position.occupied() | mv.from() | mv.to()
        }
        (Some(mv), _) => Bitboard::square(mv.from()) | mv.to(),
        (None, _) => Bitboard::EMPTY,
    };
    if position.is_check() && square == position.king(position.turn()) {
        Mark::Check
    } else if touched.contains(square) {
        Mark::LastMove
    } else {
        Mark::None
    }
}

fn cell(game: &Game, square: Square, look: Look) -> String {
    let piece = game.position().piece_at(square);
    let (open, close, shades) = match mark(game, square) {
        Mark::None => (' ', ' ', PLAIN),
        Mark::LastMove => ('[', ']', LAST_MOVE),
        Mark::Check => ('!', '!', CHECK),
    };
    let face = match look {
        Look::Plain => return format!("{open}{}{close}", piece.map_or('.', Piece::letter)),
        Look::Letters => piece.map_or(' ', Piece::letter).to_string(),
        // Solid shapes for both sides; the selector keeps the pawn from becoming an emoji.
        Look::Symbols => piece
            .map_or(" ", |piece| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.kind().index()])
            .to_owned(),
    };
    let shade = shades[usize::from(Bitboard::DARK_SQUARES.contains(square))];
    let ink = PIECES[piece.map_or(0, |piece| piece.color().index())];
    let style = Style::new().bg_color(Some(shade.into())).fg_color(Some(Ansi256Color(ink).into()));
    format!("{style} {face} {style:#}")
}

fn player_line(live: &LiveGame, side: Color, now: Instant) -> String {
    let mut line = format!("{}: {}", side.pick("White", "Black"), live.name(side));
    if let Some(left) = live.remaining(side, now) {
        let _ = write!(line, "  {}", clock_face(left));
    }
    let material = |color| -> u32 {
        let values = PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]);
        values.map(|(kind, value)| value * live.position().pieces(color, kind).count()).sum()
    };
    match material(side).saturating_sub(material(!side)) {
        0 => line,
        lead => format!("{line}  +{lead}"),
    }
}

/// Exactly [`MOVE_ROWS`] rows of a score sheet.
fn latest_moves(game: &Game) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (position, &mv) in game.positions().iter().zip(game.moves()) {
        let (number, san) = (position.fullmove_number(), position.san(mv).to_string());
        match (position.turn(), rows.last_mut()) {
            (Color::White, _) => rows.push(format!("{number:>3}. {san:<8}")),
            (Color::Black, Some(row)) => *row += &san,
            (Color::Black, None) => rows.push(format!("{number:>3}. {:<8}{san}", "...")),
        }
    }
    rows.drain(..rows.len().saturating_sub(MOVE_ROWS));
    rows.resize(MOVE_ROWS, String::new());
    rows
}

/// As in `4:59`, `1:30:00` or, in the last ten seconds, `0:07.3`.
pub(super) fn clock_face(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds {
        0..10 => format!("0:0{seconds}.{}", time.subsec_millis() / 100),
        10..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
