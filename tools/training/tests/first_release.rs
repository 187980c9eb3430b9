//! Files that the first release, 1fd6c27, wrote must open, whole. Never replace one to pass.

use std::fs::File;
use std::path::{Path, PathBuf};

use halfmove_engine::{Network, training};
use halfmove_network::Shape;
use halfmove_training::record::{self, Record};
use halfmove_training::train::{Matrix, Optimiser, checkpoint};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/first-release").join(name)
}

fn games() -> Vec<Record> {
    let (file, mut games) = (File::open(stored("self-play.games")).unwrap(), Vec::new());
    assert_eq!(record::read(file, |game| games.push(game)).unwrap(), 0, "damaged bytes");
    games
}

/// A CRC-32 of the values as text, to compare with that of what the first release read.
fn digest(values: impl Iterator<Item = impl ToString>) -> u32 {
    crc32fast::hash(values.map(|value| value.to_string() + "\n").collect::<String>().as_bytes())
}

#[test]
fn self_play_games_keep_every_position_score_and_result() {
    let games = games();
    let plies = games.iter().flat_map(|game| {
        let result = game.result();
        game.replay().map(move |(position, mv, score)| {
            format!("{} {score} {result}", position.play(mv).fen().shredder())
        })
    });
    assert_eq!(games.iter().map(|game| game.plies.len()).sum::<usize>(), 547);
    assert_eq!((games.len(), digest(plies)), (6, 1898473533));
}

#[test]
fn a_network_gives_the_same_outputs() {
    let (network, games) = (Network::open(stored("narrow.nn")).unwrap(), games());
    let positions = games.iter().flat_map(Record::replay).map(|(position, ..)| position);
    let outputs = positions.map(|position| training::output(&network, &position));
    assert_eq!(
        (network.width(), digest(network.weights()), digest(outputs)),
        (32, 1208499445, 2285951015)
    );
}

#[test]
fn a_checkpoint_keeps_every_number() {
    let run = "width 32, 315 positions, loss 0.020736725, \
        Schedule { epochs: 40, rate: 2000, decay: 500, seed: 1 }";
    let mut optimiser = Optimiser::new(&Matrix::zeros(Shape::plain(32).unwrap()));
    checkpoint::restore(&stored("resumed.nn.checkpoint"), run, &mut optimiser).unwrap();
    let Optimiser { parts, means, squares, steps } = optimiser;
    let numbers = [parts, means, squares].into_iter().flat_map(|matrix| matrix.numbers);
    assert_eq!((steps, digest(numbers.map(f32::to_bits))), (30, 681320007));
}

/// A checkpoint knows its run by nine digits of a loss, which depend on the system's `exp`.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
#[test]
fn the_killed_command_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["self-play.games", "narrow.nn", "resumed.nn.checkpoint"] {
        std::fs::copy(stored(name), folder.path().join(name)).unwrap();
    }
    let command =
        "train self-play.games --output resumed.nn --width 32 --from narrow.nn --epochs 40";
    let mut train = std::process::Command::new(env!("CARGO_BIN_EXE_halfmove-training"));
    let run = train.args(command.split(' ')).current_dir(&folder).output().unwrap();
    let log = String::from_utf8(run.stderr).unwrap();
    let first_epoch = log.lines().find(|line| line.starts_with("epoch ")).unwrap_or_default();
    assert!(run.status.success() && first_epoch.starts_with("epoch 31:"), "{log}");
    assert_eq!(Network::open(folder.path().join("resumed.nn")).unwrap().width(), 32);
}
