//! Clocks, takebacks, endings and the record, through the public API.

use std::fs;
use std::time::{Duration, Instant};

use halfmove_chess::pgn::Reader;
use halfmove_chess::{CastlingMode, Color, Game, Outcome, Position};
use halfmove_play::*;

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";

fn level(number: u8) -> Strength {
    Strength::from_level(number).unwrap()
}

fn timed(fen: Option<&str>) -> LiveGame {
    let mut settings = Settings::against(level(2), Color::White);
    settings.opening = fen.map_or_else(Game::default, |fen| Game::new(fen.parse().unwrap()));
    settings.time_control = "1+2".parse().ok();
    LiveGame::new(settings)
}

/// Plays a move every five seconds from `start`, and returns the time of the last.
fn play(live: &mut LiveGame, moves: &str, start: Instant) -> Instant {
    moves.split(' ').fold(start, |last, text| {
        let now = last + Duration::from_secs(5);
        live.play_text(text, now).unwrap();
        now
    })
}

fn seconds(live: &LiveGame, now: Instant) -> [u64; 2] {
    Color::ALL.map(|side| live.remaining(side, now).unwrap().as_secs())
}

fn reread(pgn: &str) -> Result<LiveGame, SavedError> {
    LiveGame::from_pgn(&Reader::new(pgn.as_bytes()).next().unwrap().unwrap())
}

#[test]
fn the_clock_starts_with_the_first_move_and_undo_gives_time_back() {
    let mut live = timed(None);
    let now = play(&mut live, "e4 e5 Nf3 Nc6", Instant::now());
    assert_eq!(seconds(&live, now + Duration::from_secs(9)), [50, 54]);
    assert!(live.is_rated());
    assert_eq!(live.undo(now), Ok(2));
    assert_eq!(seconds(&live, now), [62, 57]);
    assert_eq!(live.undo(now), Ok(2));
    assert_eq!(live.undo(now), Err(PlayError::NothingToUndo));
    assert!(!live.is_rated() && !live.is_clock_running());
}

#[test]
fn a_fallen_flag_loses_unless_the_opponent_cannot_mate() {
    let lone_king = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    for (moves, ending) in
        [("Ra2", Ending::OutOfTime(Color::Black)), ("Ra2 Kd8", Ending::OutOfTimeDraw)]
    {
        let mut live = timed(Some(lone_king));
        let now = play(&mut live, moves, Instant::now());
        assert_eq!(live.check_flag(now + Duration::from_secs(59)), None);
        let late = now + Duration::from_secs(62);
        assert_eq!(live.play_text("Ke2", late), Err(PlayError::Over(ending)));
    }
}

#[test]
fn a_threefold_needs_a_claim_and_a_fivefold_none() {
    let (mut live, now) = (LiveGame::new(Settings::default()), Instant::now());
    let early = live.claim_draw(now);
    assert!(matches!(early, Err(PlayError::NoClaim { occurrences: 1, quiet_moves: 0, .. })));
    play(&mut live, SHUFFLE, now);
    assert_eq!(live.clone().claim_draw(now), Ok(Ending::Rules(Outcome::ThreefoldRepetition)));
    play(&mut live, SHUFFLE, now);
    assert_eq!(live.ending(), Some(Ending::Rules(Outcome::FivefoldRepetition)));
}

#[test]
fn a_claim_may_rest_on_the_move_about_to_be_made() {
    let mut live = LiveGame::new(Settings::default());
    let now = play(&mut live, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6", Instant::now());
    assert_eq!(live.claimable_draw(), None);
    play(&mut live, "Ng1", now);
    assert_eq!(live.claim_draw(now), Ok(Ending::Rules(Outcome::ThreefoldRepetition)));
    assert_eq!(live.game().occurrences(), 3);

    let mut live = timed(Some("4k3/8/8/8/8/8/8/R3K3 w - - 99 80"));
    assert_eq!(live.claim_draw(now), Ok(Ending::Rules(Outcome::FiftyMoves)));
}

#[test]
fn resigning_against_a_bare_king_is_a_draw() {
    let (mut live, now) = (timed(Some("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")), Instant::now());
    assert_eq!(live.clone().resign(Color::Black, now), Ok(Ending::Resigned(Color::Black)));
    assert_eq!(live.resign(Color::White, now), Ok(Ending::ResignedDraw(Color::White)));
    assert_eq!(reread(&live.to_pgn(now).to_string()).unwrap().ending(), live.ending());
}

#[test]
fn a_game_saved_in_format_1_is_read() {
    let (live, now) = (reread(include_str!("format-1.pgn")).unwrap(), Instant::now());
    assert_eq!(live.challenge(), Some((Color::White, level(3))));
    assert_eq!((live.game().moves().len(), live.ending(), live.is_rated()), (2, None, false));
    assert_eq!((live.time_control(), seconds(&live, now)), ("5+3".parse().ok(), [291, 302]));
    assert_eq!(live.to_pgn(now).tags.get("UTCTime"), Some("18:05:00"));
}

#[test]
fn the_engine_takes_draws_only_when_they_suit_it_and_can_be_stopped() {
    let (mut computer, now, go) = (Computer::new(1).unwrap(), Instant::now(), Control::new());
    let losing = timed(Some("4k3/8/8/8/8/8/8/R3K3 b - - 100 80"));
    assert_eq!(computer.reply(&losing, now, &go), Some(Reply::ClaimDraw));
    assert!(computer.accepts_draw(&losing, &go));
    let winning = timed(Some("4k3/p7/q7/8/8/8/8/4K3 b - - 100 80"));
    assert!(!computer.accepts_draw(&timed(Some("4k3/p7/q7/8/8/8/8/4K3 w - - 0 80")), &go));
    go.stop();
    assert_eq!(computer.reply(&winning, now, &go), None);
    assert_eq!(computer.hint(&winning, &go), None);
}

#[test]
fn every_state_survives_saving() {
    let finishes: [fn(&mut LiveGame, Instant) -> bool; 6] = [
        |_, _| true,
        |live, now| live.undo(now).is_ok(),
        |live, now| live.resign(Color::White, now).is_ok(),
        |live, now| live.claim_draw(now).is_ok(),
        |live, now| live.play_text("e4", now).and(live.agree_draw(now)).is_ok(),
        |live, now| live.check_flag(now + Duration::from_secs(99)).is_some(),
    ];
    for finish in finishes {
        let mut live = timed(None);
        let now = play(&mut live, SHUFFLE, Instant::now());
        assert!(finish(&mut live, now));
        let pgn = live.to_pgn(now).to_string();
        let again = reread(&pgn).unwrap();
        assert_eq!(again.to_pgn(now).to_string(), pgn);
        assert_eq!((again.ending(), again.is_rated()), (live.ending(), live.is_rated()));
        assert_eq!((again.game(), again.challenge()), (live.game(), live.challenge()));
        assert_eq!(seconds(&again, now), seconds(&live, now));
    }
}

#[test]
fn chess960_survives_saving_and_is_rated() {
    let mut settings = Settings::against(Strength::nearest(1234), Color::Black);
    settings.opening = Game::new(Position::chess960(3).unwrap());
    settings.mode = CastlingMode::Chess960;
    let mut live = LiveGame::new(settings);
    let now = play(&mut live, "O-O O-O", Instant::now());
    let again = reread(&live.to_pgn(now).to_string()).unwrap();
    assert_eq!((again.game(), again.challenge()), (live.game(), live.challenge()));
    assert!(again.is_rated() && again.mode() == CastlingMode::Chess960);
}

#[test]
fn unreadable_tags_and_later_formats_are_named() {
    let error = |tags: &str| reread(&format!("{tags}\n\n1. e4 *")).unwrap_err().to_string();
    assert!(error("[White \"Ada\"]").contains("no HalfmoveFormat tag"));
    assert!(error("[HalfmoveFormat \"2\"]").contains("upgrade"));
    assert_eq!(
        error("[HalfmoveFormat \"1\"]\n[HalfmoveBlack \"level 11\"]"),
        "the tag HalfmoveBlack cannot be \"level 11\""
    );
}

#[test]
fn the_record_tallies_games_and_reports_a_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let (record, now) = (Record::in_folder(folder.path()), Instant::now());
    assert_eq!(record.history().standing().rating, None);
    for (loser, hinted) in [(Color::Black, false), (Color::Black, false), (Color::White, true)] {
        let mut live = LiveGame::new(Settings::against(level(4), Color::White));
        let mut slot = record.new_slot();
        slot.save(&live, now).unwrap();
        assert_eq!(slot.path(), None);
        play(&mut live, "e4 e5", now);
        slot.save(&live, now).unwrap();
        if hinted {
            live.count_hint();
        }
        live.resign(loser, now).unwrap();
        slot.save(&live, now).unwrap();
    }
    fs::write(record.folder().join("torn.pgn"), "1. e4 e4").unwrap();
    fs::write(record.folder().join("long.PGN"), format!("{SHUFFLE} ").repeat(2501)).unwrap();
    let history = record.history();
    assert!(matches!(history.faults[..], [RecordError::TooLong(_), RecordError::Pgn(..)]));
    assert_eq!(history.entries.len(), 3);
    let standing = history.standing();
    let tally = standing.tallies[&level(4)];
    assert_eq!((tally.wins, tally.losses, tally.unrated), (2, 0, 1));
    assert!(standing.rating.unwrap().games == 2 && standing.suggestion > level(4));
    assert!(history.into_unfinished().is_none());
}

#[test]
fn a_slot_overwrites_neither_a_finished_game_nor_another_process() {
    let folder = tempfile::tempdir().unwrap();
    let (record, now) = (Record::in_folder(folder.path()), Instant::now());
    let (mut live, mut slot) = (LiveGame::new(Settings::default()), record.new_slot());
    play(&mut live, "e4", now);
    slot.save(&live, now).unwrap();

    let mut other = record.history().into_unfinished().unwrap();
    play(&mut other.game, "c5 Nf3", now);
    other.slot.save(&other.game, now).unwrap();
    assert_eq!(other.slot.path(), slot.path());

    play(&mut live, "e5", now);
    live.agree_draw(now).unwrap();
    slot.save(&live, now).unwrap();
    live.undo(now).unwrap();
    slot.save(&live, now).unwrap();
    let lengths: Vec<_> =
        record.history().entries.iter().map(|entry| entry.game.game().moves().len()).collect();
    assert_eq!(lengths, [3, 2, 1]);
}

#[test]
fn saving_an_unchanged_game_does_not_copy_one_that_went_on_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let (record, now) = (Record::in_folder(folder.path()), Instant::now());
    let (mut live, mut slot) = (LiveGame::new(Settings::default()), record.new_slot());
    play(&mut live, "e4", now);
    slot.save(&live, now).unwrap();

    let mut other = record.history().into_unfinished().unwrap();
    play(&mut other.game, "c5", now);
    other.slot.save(&other.game, now).unwrap();
    slot.save(&live, now).unwrap();
    assert_eq!(record.history().entries.len(), 1);
}
