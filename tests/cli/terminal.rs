//! Users' text cannot command the terminal.

#![cfg(unix)]

use crate::outputs::Desk;

const OBEYED: [char; 5] = ['\u{9b}', '\u{202e}', '\u{2067}', '\x07', '\x1b'];

#[test]
fn controls_and_bidi_overrides_are_shown_by_their_code_points() {
    let odd = "a\u{9b}2J\u{202e}\u{2067}\x1b]0;t\x07z";
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let desk = Desk::with(&[
        ("good.pgn", format!("[White \"{odd}\"]\n\n1. e4 *")),
        ("bad.pgn", format!("[White \"{odd}\"]\n\n1. {odd} *")),
        ("perft.epd", format!("{fen} ;D1 1 ;id \"{odd}\"")),
        ("mate.epd", format!("{fen} bm Ra2; id \"{odd}\";")),
    ]);
    for command in [
        "halfmove $odd",
        "halfmove perft $odd",
        "halfmove show --fen $odd",
        "halfmove show --moves $odd",
        "halfmove pgn $odd",
        "halfmove pgn bad.pgn",
        "halfmove pgn bad.pgn --json",
        "halfmove pgn good.pgn --to json",
        "halfmove review good.pgn --depth 1 --summary",
        "halfmove review good.pgn --depth 1 --json",
        "halfmove games good.pgn",
        "halfmove games good.pgn --json",
        "halfmove verify perft.epd",
        "halfmove verify perft.epd --json",
        "halfmove solve mate.epd --depth 1",
        "halfmove analyse --syzygy $odd",
        "halfmove debug --engine $odd",
        "echo $odd | halfmove play",
        "echo setoption name $odd | halfmove",
    ] {
        // Forced colour lets through all that a terminal would get.
        let run = desk.run(&format!("export CLICOLOR_FORCE=1; odd='{odd}'; {command}"));
        let printed = (run.stdout + &run.stderr).replace("\x1b[", "");
        assert!(
            !printed.contains(OBEYED) && printed.to_lowercase().contains("202e"),
            "{command}: {printed:?}"
        );
    }
    let converted = desk.run("halfmove pgn good.pgn --to pgn").stdout;
    assert!(converted.contains("\u{202e}\u{2067}"), "{converted:?}");
}
