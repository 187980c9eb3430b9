//! The commands, their flags and the UCI options.

use crate::support::{halfmove, halfmove_with_input};

#[test]
fn every_command_takes_its_flags() {
    // The parser stops at --help, having judged what came before, so no command runs.
    let takes = |command: &str, word: &str| {
        halfmove(&command.split(' ').chain([word, "--help"]).collect::<Vec<_>>()).code == 0
    };
    let mut lost = Vec::new();
    for line in include_str!("first-release/commands.txt").lines().skip(1) {
        let (command, words) = line.split_once(": ").unwrap();
        assert!(!takes(command, "--no-such-flag"), "{command} takes any flag");
        let refused = words.split(' ').filter(|word| !takes(command, word));
        lost.extend(refused.map(|word| format!("{command} {word}")));
    }
    let bare = ["-h", "--help", "help", "-V", "--version"].into_iter();
    lost.extend(bare.filter(|word| halfmove(&[word]).code != 0).map(String::from));
    assert!(lost.is_empty(), "refused: {lost:#?}");
}

#[test]
fn every_uci_option_keeps_its_name_and_type() {
    let declaration = |line: &str| line.split(" default ").next().unwrap().to_owned();
    let greeting = halfmove_with_input(&[], "uci\n").stdout;
    let declared: Vec<_> = greeting.lines().map(declaration).collect();
    for option in include_str!("first-release/uci-options.txt").lines().map(declaration) {
        assert!(declared.contains(&option), "no {option:?} in {greeting}");
    }
}
