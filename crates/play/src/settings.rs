//! What a game starts from.

use std::time::SystemTime;

use halfmove_chess::{CastlingMode, Color, Game};
use halfmove_engine::Strength;

use crate::TimeControl;

/// Who makes one side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// The engine.
    Computer(Strength),
}

impl Player {
    /// The engine's strength, or `None` for a person.
    pub fn strength(self) -> Option<Strength> {
        match self {
            Player::Human => None,
            Player::Computer(strength) => Some(strength),
        }
    }
}

/// What a game starts from. The default is two people, the usual position and no clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// White, then Black.
    pub players: [Player; 2],
    /// The start position, and any moves that are given rather than played.
    pub opening: Game,
    /// How castling is written.
    pub mode: CastlingMode,
    /// The clock, if there is one.
    pub time_control: Option<TimeControl>,
    /// The date for the game's PGN; by default, now.
    pub date: SystemTime,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            players: [Player::Human; 2],
            opening: Game::default(),
            mode: CastlingMode::Standard,
            time_control: None,
            date: SystemTime::now(),
        }
    }
}

impl Settings {
    /// A person with the `human` pieces against the engine.
    pub fn against(strength: Strength, human: Color) -> Settings {
        let mut settings = Settings::default();
        settings.players[(!human).index()] = Player::Computer(strength);
        settings
    }
}
