//! A game kept as cheaply as its main line, from which a tree can still be made.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::pgn::parser::Sink;
use crate::pgn::tree_builder::TreeBuilder;
use crate::pgn::{GameTree, Glyph, MainLine, write};
use crate::{CastlingMode, Move, Position};

/// A game that a [`Selection`](super::Selection) has found.
#[derive(Debug, Default)]
pub struct Found {
    pub(super) line: MainLine,
    /// The keys of the main line's positions.
    keys: Vec<u64>,
    events: Vec<Event>,
    comments: Vec<u8>,
}

#[derive(Debug)]
enum Event {
    Begin,
    Play(Option<Move>),
    Comment(Range<usize>),
    Glyph(Glyph),
    Open,
    Close,
}

impl Found {
    /// Its tags and main line.
    pub fn main_line(&self) -> &MainLine {
        &self.line
    }

    /// The whole game, made anew.
    pub fn tree(&self) -> GameTree {
        let mut builder = TreeBuilder::new();
        for event in &self.events {
            match event {
                Event::Begin => {
                    builder.begin(&self.line.start, self.line.castling_mode);
                    builder.tree.reserve(self.line.moves.len());
                }
                Event::Play(mv) => builder.replay(*mv),
                Event::Comment(bytes) => builder.comment(&self.comments[bytes.clone()]),
                Event::Glyph(glyph) => builder.glyph(*glyph),
                Event::Open => builder.open_variation(),
                Event::Close => builder.close_variation(),
            }
        }
        builder.tree.tags = self.line.tags.clone();
        builder.tree
    }

    /// The game as its [`tree`](Found::tree) displays, in a fraction of the time.
    pub fn to_pgn(&self) -> String {
        self.write_as_read().unwrap_or_else(|| self.tree().to_string())
    }

    /// `None` if a tree would rearrange the game, or clean a comment up.
    fn write_as_read(&self) -> Option<String> {
        let MainLine { tags, start, castling_mode, moves, .. } = &self.line;
        let mut text =
            write::header(tags, start, *castling_mode, self.comments.len() + 16 * moves.len());
        let (mut position, mut follows_comment) = (*start, false);
        for event in &self.events {
            match *event {
                Event::Begin => {}
                Event::Play(Some(mv)) => {
                    text.start_move(&position, Some(mv));
                    position.play_in_place(mv);
                    text.end_move(&position);
                    follows_comment = false;
                }
                Event::Comment(ref bytes) => {
                    let comment = self.comments[bytes.clone()].trim_ascii();
                    if comment.is_empty() || !write::is_plain(comment) {
                        return None;
                    }
                    text.plain_comment(comment);
                    follows_comment = true;
                }
                Event::Glyph(glyph) if !follows_comment => text.glyph(glyph),
                _ => return None,
            }
        }
        Some(text.finish(tags.result().as_str()))
    }

    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.events.clear();
        self.comments.clear();
    }

    pub(super) fn reaches(&self, target: &Position) -> bool {
        self.keys.contains(&target.key()) && self.line.positions().any(|it| it.repeats(target))
    }

    /// Keeps the first plies of the main line alone. False if the game is shorter, or is over or
    /// has had a null move by then, so that engines could not play on.
    pub(super) fn cut(&mut self, plies: usize) -> bool {
        self.line.moves.truncate(plies);
        let Ok(game) = self.line.to_game() else { return false };
        self.line.end = *game.position();
        self.line.tags.set("Result", "*");
        self.line.tags.remove("PlyCount");
        self.events.clear();
        self.events.push(Event::Begin);
        self.events.extend(self.line.moves.iter().copied().map(Event::Play));
        game.moves().len() == plies && game.outcome_with_claims().is_none()
    }

    /// Of the players, the start and the moves. It is wide enough never to collide by chance.
    pub(super) fn fingerprint(&self) -> u128 {
        let (mut hasher, tags) = (DefaultHasher::new(), &self.line.tags);
        let players = ["White", "Black"].map(|side| tags.get(side).unwrap_or("?").trim());
        (players, self.line.start.key(), &self.line.moves).hash(&mut hasher);
        let high = hasher.finish();
        hasher.write_u8(0);
        u128::from(high) << 64 | u128::from(hasher.finish())
    }
}

impl Sink for Found {
    fn begin(&mut self, start: &Position, mode: CastlingMode) {
        self.line.begin(start, mode);
        self.keys.push(start.key());
        self.events.push(Event::Begin);
    }

    #[inline(always)]
    fn play(&mut self, mv: Option<Move>, after: &Position, is_main_line: bool) {
        self.events.push(Event::Play(mv));
        if is_main_line {
            self.line.moves.push(mv);
            self.keys.push(after.key());
        }
    }

    #[inline(always)]
    fn comment(&mut self, bytes: &[u8]) {
        let start = self.comments.len();
        self.comments.extend_from_slice(bytes);
        self.events.push(Event::Comment(start..self.comments.len()));
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.events.push(Event::Glyph(glyph));
    }

    fn open_variation(&mut self) {
        self.events.push(Event::Open);
    }

    fn close_variation(&mut self) {
        self.events.push(Event::Close);
    }

    fn finish(&mut self, end: &Position) {
        self.line.finish(end);
    }
}
