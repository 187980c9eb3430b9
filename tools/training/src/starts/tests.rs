use halfmove_chess::{Bitboard, Color, File, PieceKind};
use halfmove_engine::Options;

use super::*;
use crate::record::for_each_game;

const MIX: Mix = Mix { random_plies: 8, chess960: 30, odds: 5, human_like: 10, endings: 20 };

fn starts(kind: Kind, tries: usize) -> Vec<Position> {
    let mut options = Options::default();
    options.hash_mb = 0;
    let (mut engine, mut rng) = (Engine::new(options).unwrap(), Rng::with_seed(1));
    let starts: Vec<_> =
        (0..tries).filter_map(|_| MIX.start(kind, &mut engine, &mut rng)).collect();
    assert!(starts.len() > tries / 3, "{kind:?}: only {}", starts.len());
    assert!(starts.iter().all(|start| is_ending(start) == (kind == Kind::Ending)));
    starts
}

fn white_lead(position: &Position) -> i32 {
    let count = |color, kind| position.pieces(color, kind).count() as i32;
    let lead = |(kind, worth)| worth * (count(Color::White, kind) - count(Color::Black, kind));
    PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(lead).sum()
}

#[test]
fn each_kind_has_its_share() {
    let share = |kind| (0..100).filter(|&at| MIX.kind_at(at) == kind).count();
    assert_eq!(
        [Kind::Odds, Kind::HumanLike, Kind::Ending, Kind::Random].map(share),
        [5, 10, 20, 65]
    );
    assert!(MIX.check().is_ok() && Mix { odds: 71, ..MIX }.check().is_err());
}

#[test]
fn either_side_gives_odds_and_careless_play_is_mostly_level() {
    let leads = |kind| starts(kind, 60).iter().map(white_lead).collect::<Vec<_>>();
    let (odds, careless) = (leads(Kind::Odds), leads(Kind::HumanLike));
    for sign in [1, -1] {
        assert!(odds.iter().filter(|&lead| sign * lead >= 2).count() > 10, "{odds:?}");
    }
    assert!(careless.iter().filter(|lead| lead.abs() <= 3).count() > 30, "{careless:?}");
}

#[test]
fn endings_include_the_wrong_bishop_and_the_right_one_for_both_sides() {
    let starts = starts(Kind::Ending, 2000);
    for (color, is_dark) in Color::ALL.into_iter().flat_map(|color| [(color, true), (color, false)])
    {
        let matches = |start: &&Position| {
            let bishops = start.pieces(color, PieceKind::Bishop);
            start.occupied().count() == 4
                && (start.pieces(color, PieceKind::Pawn) & Bitboard::file(File::H)).any()
                && (bishops
                    & if is_dark { Bitboard::DARK_SQUARES } else { !Bitboard::DARK_SQUARES })
                .any()
        };
        assert!(starts.iter().filter(matches).count() > 15);
    }
}

#[test]
fn a_file_of_starts_depends_on_the_seed_alone_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, threads: u16| {
        let (file, threads) = (folder.path().join(name), threads.try_into().ok());
        command::run(&command::Args { file: file.clone(), count: 20, seed: 1, threads, mix: MIX })?;
        let mut records = vec![];
        for_each_game(&[file], |record| records.push(record)).map(|()| records)
    };
    let records = write("a", 1).unwrap();
    assert!(records.len() == 20 && records == write("b", 3).unwrap());
    assert!(write("a", 1).unwrap_err().to_string().contains("exists already"));
}
