//! A game in progress as PGN. docs/playing.md describes the tags.

use std::fmt::Display;
use std::str::FromStr;
use std::time::{Duration, Instant, SystemTime};

use halfmove_chess::pgn::{GameResult, GameTree, Tags};
use halfmove_chess::text::excerpt;
use halfmove_chess::{Color, Game, MoveError};
use halfmove_engine::Strength;

use crate::clock::Clock;
use crate::live::Help;
use crate::notes::Original;
use crate::{Ending, LiveGame, Player, Settings, TimeControl};

const FORMAT_TAG: &str = "HalfmoveFormat";
const FORMAT: &str = "1";
const STRENGTH_TAGS: [&str; 2] = ["HalfmoveWhite", "HalfmoveBlack"];
const CLOCK_TAGS: [&str; 2] = ["HalfmoveWhiteMs", "HalfmoveBlackMs"];
const HELP_TAGS: [&str; 3] = ["HalfmoveHints", "HalfmoveTakebacks", "HalfmoveGivenPlies"];
const RESIGNED_TAG: &str = "HalfmoveResigned";
const TIME_FORFEIT: &str = "time forfeit";

/// Why PGN is not a saved game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    /// Another program wrote it. Its moves can still be the opening of new [`Settings`].
    #[error("halfmove did not save this game: it has no {FORMAT_TAG} tag")]
    Foreign,
    /// A later halfmove wrote it.
    #[error("the game is in format {0:?} and this halfmove reads format {FORMAT}: upgrade it")]
    Version(String),
    /// A tag holds something else than halfmove writes there.
    #[error("the tag {name} cannot be {value:?}")]
    #[non_exhaustive]
    Tag {
        /// The tag.
        name: &'static str,
        /// What it holds.
        value: String,
    },
    /// The game holds a null move.
    #[error(transparent)]
    Move(#[from] MoveError),
}

impl LiveGame {
    /// The game with all that [`LiveGame::from_pgn`] needs to go on with it. One that came from
    /// PGN keeps its tags, and the notes and variations of the moves that still stand.
    pub fn to_pgn(&self, now: Instant) -> GameTree {
        let fresh = || GameTree::new(*self.game.start());
        let mut tree = self.original.as_ref().map_or_else(fresh, |it| it.tree().clone());
        tree.set_castling_mode(self.mode);
        let (mut node, known) = (tree.end(), tree.main_line().count());
        for (&mv, &left) in self.game.moves().iter().zip(&self.move_clocks).skip(known) {
            node = tree.add_move(node, mv).expect("the game's moves are legal");
            if let Some(left) = left {
                tree[node].set_clock(left);
            }
        }
        tree.set_result(self.ending.map(Ending::result).unwrap_or_default());

        let tags = &mut tree.tags;
        let (date, time) = date_and_time(self.date);
        fill(tags, "Event", "halfmove game");
        fill(tags, "Date", date);
        fill(tags, "UTCTime", time);
        if let Some(control) = self.time_control() {
            let [base, increment] = [control.base(), control.increment()].map(|t| t.as_secs_f64());
            fill(tags, "TimeControl", format_args!("{base}+{increment}"));
        }
        let termination = match self.ending {
            None => "unterminated",
            Some(Ending::OutOfTime(_) | Ending::OutOfTimeDraw) => TIME_FORFEIT,
            Some(_) => "normal",
        };
        tags.set("Termination", termination);
        tags.set(FORMAT_TAG, FORMAT);
        match self.ending {
            Some(Ending::ResignedDraw(side)) => tags.set(RESIGNED_TAG, side),
            _ => tags.remove(RESIGNED_TAG),
        }
        for side in Color::ALL {
            fill(tags, side.pick("White", "Black"), self.name(side));
            if let Player::Computer(strength) = self.player(side) {
                tags.set(STRENGTH_TAGS[side.index()], strength);
            }
            if let Some(left) = self.remaining(side, now) {
                tags.set(CLOCK_TAGS[side.index()], left.as_millis());
            }
        }
        let counts = [self.help.hints, self.help.takebacks, self.help.given_plies];
        for (name, count) in HELP_TAGS.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            tags.set(name, count);
        }
        tree
    }

    /// A saved game, finished or not. Its clock waits for [`LiveGame::start_clock`].
    pub fn from_pgn(tree: &GameTree) -> Result<LiveGame, SavedError> {
        let tags = &tree.tags;
        match tags.get(FORMAT_TAG) {
            Some(FORMAT) => {}
            Some(other) => return Err(SavedError::Version(excerpt(other))),
            None => return Err(SavedError::Foreign),
        }
        let player = |name| {
            tag(tags, name, read_strength)
                .map(|found| found.map_or(Player::Human, Player::Computer))
        };
        // A program that saved the file again may have added PGN's words for none and unknown.
        let time_control = tag(tags, "TimeControl", |text| match text {
            "-" | "?" => Some(None),
            _ => TimeControl::read(text, 1.0).map(Some),
        })?
        .flatten();
        let mut live = LiveGame::new(Settings {
            players: [player(STRENGTH_TAGS[0])?, player(STRENGTH_TAGS[1])?],
            opening: tree.to_game()?,
            mode: tree.castling_mode(),
            time_control,
            date: read_date(tags).unwrap_or_else(SystemTime::now),
        });
        live.original = Some(Original::new(tree));
        live.move_clocks = tree.main_line().map(|node| tree[node].clock()).collect();
        if let Some(control) = time_control {
            let left = |name| {
                tag(tags, name, number).map(|ms| ms.map_or(control.base(), Duration::from_millis))
            };
            live.clock =
                Some(Clock::stopped(control, [left(CLOCK_TAGS[0])?, left(CLOCK_TAGS[1])?]));
        }
        let [hints, takebacks, given] =
            HELP_TAGS.map(|name| tag(tags, name, number).map(Option::unwrap_or_default));
        live.help = Help { hints: hints?, takebacks: takebacks?, given_plies: given? };
        let side = |text: &str| Color::ALL.into_iter().find(|side| side.to_string() == text);
        let resigned = tag(tags, RESIGNED_TAG, side)?;
        live.ending = live.ending.or_else(|| ending_off_the_board(tree, &live.game, resigned));
        Ok(live)
    }
}

/// Sets a tag that a person may have changed, unless it has a value.
fn fill(tags: &mut Tags, name: &str, value: impl Display) {
    if tags.get(name).is_none() {
        tags.set(name, value);
    }
}

fn ending_off_the_board(tree: &GameTree, game: &Game, resigned: Option<Color>) -> Option<Ending> {
    let termination = tree.tags.get("Termination");
    let on_time = termination.is_some_and(|text| text.eq_ignore_ascii_case(TIME_FORFEIT));
    let claimed = || game.claimable_draw().map_or(Ending::Agreed, Ending::Rules);
    Some(match (tree.result().winner(), on_time) {
        _ if tree.result() == GameResult::Unknown => return None,
        (Some(winner), true) => Ending::OutOfTime(!winner),
        (Some(winner), false) => Ending::Resigned(!winner),
        (None, true) => Ending::OutOfTimeDraw,
        (None, false) => resigned.map_or_else(claimed, Ending::ResignedDraw),
    })
}

/// The value of a tag that may be missing but must not be unreadable.
fn tag<T>(
    tags: &Tags,
    name: &'static str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, SavedError> {
    let read = |value| read(value).ok_or_else(|| SavedError::Tag { name, value: excerpt(value) });
    tags.get(name).map(read).transpose()
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn read_strength(text: &str) -> Option<Strength> {
    match text.split_once(' ')? {
        ("level", level) => Strength::from_level(number(level)?),
        // The range may have moved since, with a new calibration.
        (elo, "Elo") => Some(Strength::nearest(number(elo)?)),
        _ => None,
    }
}

/// `2026.01.31` and `18:05:00`, in UTC.
pub(crate) fn date_and_time(moment: SystemTime) -> (String, String) {
    let text = humantime::format_rfc3339_seconds(moment.max(SystemTime::UNIX_EPOCH)).to_string();
    (text[..10].replace('-', "."), text[11..19].to_owned())
}

fn read_date(tags: &Tags) -> Option<SystemTime> {
    let (date, time) = (tags.get("Date")?.replace('.', "-"), tags.get("UTCTime")?);
    humantime::parse_rfc3339(&format!("{date}T{time}Z")).ok()
}
