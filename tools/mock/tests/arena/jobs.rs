//! A job goes on from whatever a kill has left.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use halfmove_arena::{CrossTable, EloModel, Job, MatchError, Sprt, Tournament};

use crate::{player, script};

fn plan() -> Tournament {
    let players = [("first", ""), ("second", ""), ("second", "illegal-pv")];
    let mut plan = Tournament::new(players.map(|(name, fault)| player(name, fault)).into(), 5);
    (plan.conditions.openings, plan.conditions.concurrency) = (script([4, 1, 3]), 2);
    plan
}

/// The results, and how many games were played now.
fn run(plan: Tournament, folder: &Path) -> Result<(CrossTable, usize), MatchError> {
    let (mut started, mut played) = (plan.start(&Arc::default())?, 0);
    started.resume(Job::open(folder)?)?;
    let table = started.play(|_, _| {
        played += 1;
        Ok::<(), MatchError>(())
    });
    Ok((table?, played))
}

#[test]
fn a_journal_cut_anywhere_ends_with_the_same_results() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, journal) = (run(plan(), folder.path()).unwrap().0, folder.path().join("games.txt"));
    let bytes = fs::read(&journal).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for length in [0, bytes.len() - 1, bytes.len()]
        .into_iter()
        .chain([0; 6].map(|_| rng.usize(..bytes.len())))
    {
        fs::write(&journal, &bytes[..length]).unwrap();
        let kept = bytes.iter().take(length + 1).filter(|&&byte| byte == b'\n').count();
        assert_eq!(run(plan(), folder.path()).unwrap(), (whole.clone(), 15 - kept));
        assert_eq!(run(plan(), folder.path()).unwrap(), (whole.clone(), 0));
    }
}

#[test]
fn a_file_of_games_cut_anywhere_is_completed() {
    let (folder, file) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let mut plan = plan();
    plan.games = 1;
    run(plan, folder.path()).unwrap();
    let (job, earlier) = (Job::open(&folder).unwrap(), "[Event \"Engine match\"]\n\n1. e4 *\n\n");
    fs::write(&file, earlier).unwrap();
    assert_eq!(job.complete_pgn(&file).unwrap(), 3);
    let whole = fs::read_to_string(&file).unwrap();
    for length in earlier.len()..=whole.len() {
        fs::write(&file, &whole[..length]).unwrap();
        job.complete_pgn(&file).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), whole, "{length}");
    }
}

#[test]
fn a_decided_test_stays_decided() {
    let (folder, mut plan) = (tempfile::tempdir().unwrap(), plan());
    plan.players.pop();
    (plan.games, plan.conditions.openings) = (1000, script([4]));
    plan.sprt = Some(Sprt::new([0.0, 100.0], EloModel::Normalised, 0.05, 0.05).unwrap());
    let (table, played) = run(plan.clone(), folder.path()).unwrap();
    assert!(played < 100);
    assert_eq!(run(plan, folder.path()).unwrap(), (table, 0));
}

#[test]
fn a_job_that_is_damaged_foreign_or_in_use_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || run(plan(), folder.path()).unwrap_err().to_string();
    run(plan(), folder.path()).unwrap();
    let held = Job::open(&folder).unwrap();
    assert!(refusal().contains("another process"));
    drop(held);
    let first_game = fs::read_to_string(folder.path().join("games.txt")).unwrap();
    let first_game = first_game.split_inclusive('\n').next().unwrap();
    for (name, old, new, cause) in [
        ("games.txt", "Engine", "engine", "line 1: it is damaged"),
        ("games.txt", first_game, &first_game.repeat(2), "is there twice"),
        ("job.txt", "job 1", "job 2", "it has format 2"),
        ("job.txt", "match", "perft", "a job of perft"),
        ("job.txt", "match", "tune", "a job of tune"),
        ("job.txt", "checksum: ", "checksum: 0", "engine 1 file checksum"),
    ] {
        let path = folder.path().join(name);
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, text.replacen(old, new, 1)).unwrap();
        assert!(refusal().contains(cause), "{}", refusal());
        fs::write(&path, text.replace('\n', "\r\n")).unwrap();
        assert_eq!(run(plan(), folder.path()).unwrap().1, 0);
        fs::write(&path, text).unwrap();
    }
    fs::remove_file(folder.path().join("job.txt")).unwrap();
    assert!(refusal().contains("holds games.txt and no job.txt"));
}

#[test]
fn the_log_of_a_start_that_failed_does_not_bar_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.txt");
    fs::write(&path, halfmove_uci::Log::HEADING).unwrap();
    Job::open(&folder).unwrap();
    fs::write(&path, "Someone's notes\n".repeat(9)).unwrap();
    assert!(Job::open(&folder).unwrap_err().cause.contains("holds talk.txt"));
}
