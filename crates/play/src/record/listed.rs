//! A game as one row of a list, and searching such rows.

use halfmove_chess::Color;
use halfmove_chess::pgn::{GameTree, Tags};
use halfmove_chess::text::excerpt;

use crate::{Opening, Openings, Review};

/// What a list says of one game. Text that the game does not give is empty.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    /// As in `2026.01.31` or `1927`.
    pub date: String,
    pub event: String,
    /// White, then Black.
    pub players: [String; 2],
    /// As in `C50 Italian Game`.
    pub opening: Option<String>,
    /// As in `1-0` or `*`.
    pub result: String,
    /// Each side's, in percent, if the game has been reviewed.
    pub accuracy: [Option<u32>; 2],
    pub plies: usize,
    /// The person's side, in a game of the record against the engine.
    pub own_side: Option<Color>,
    /// Why the game cannot be opened.
    pub fault: Option<String>,
}

/// Words that a row must all have, in any case and order.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Query(Vec<String>);

impl Listed {
    /// An `Opening` tag goes before the name in `openings`.
    pub fn of(tree: &GameTree, openings: &Openings) -> Listed {
        let tagged = Listed::of_tags(&tree.tags);
        let named = || Listed::opening_of(tree, openings).map(Opening::to_string);
        Listed {
            opening: tagged.opening.or_else(named),
            accuracy: accuracy(tree),
            plies: tree.main_line().count(),
            ..tagged
        }
    }

    fn opening_of<'a>(tree: &GameTree, openings: &'a Openings) -> Option<&'a Opening> {
        tree.main_line().filter_map(|node| openings.at(tree[node].position())).last()
    }

    pub(super) fn of_tags(tags: &Tags) -> Listed {
        let known = |name| {
            let value = tags.get(name).filter(|value| value.contains(|it| !"?.- ".contains(it)));
            value.map(excerpt)
        };
        let date = known("Date").or_else(|| known("UTCDate")).unwrap_or_default();
        let opening = known("Opening").map(|name| match known("ECO") {
            Some(eco) => format!("{eco} {name}"),
            None => name,
        });
        Listed {
            date: date.trim_end_matches(['?', '.']).to_owned(),
            event: known("Event").unwrap_or_default(),
            players: ["White", "Black"].map(|name| known(name).unwrap_or_default()),
            opening,
            result: excerpt(tags.result_text()),
            ..Listed::default()
        }
    }

    /// The other side's name, where one side is the person's own.
    pub fn opponent(&self) -> Option<&str> {
        self.own_side.map(|side| self.players[(!side).index()].as_str())
    }

    /// How the game went for the person: `won`, `drawn` or `lost`.
    pub fn own_result(&self) -> Option<&'static str> {
        let side = self.own_side?;
        match self.result.as_str() {
            "1-0" => Some(side.pick("won", "lost")),
            "0-1" => Some(side.pick("lost", "won")),
            "1/2-1/2" => Some("drawn"),
            _ => None,
        }
    }

    pub fn matches(&self, query: &Query) -> bool {
        if query.0.is_empty() {
            return true;
        }
        let ([white, black], opening) = (&self.players, self.opening.as_deref().unwrap_or(""));
        let own = self.own_result().unwrap_or_default();
        let text = [&*self.date, &self.event, white, black, opening, &self.result, own].join(" ");
        let text = text.to_lowercase();
        // Otherwise the 3 of "level 3" would find every game played on the 13th.
        let has_number =
            |number| text.split(|it: char| !it.is_alphanumeric()).any(|it| it == number);
        query.0.iter().all(|word| {
            let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
            if is_number { has_number(word) } else { text.contains(word) }
        })
    }
}

pub(super) fn accuracy(tree: &GameTree) -> [Option<u32>; 2] {
    let review = Review::read(tree);
    Color::ALL.map(|side| review.as_ref()?.accuracy(side))
}

impl Query {
    /// Only the first 100 characters count.
    pub fn new(text: &str) -> Query {
        let text = text.chars().take(100).collect::<String>().to_lowercase();
        Query(
            text.split([' ', '\t', '\u{a0}', ','])
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect(),
        )
    }
}
