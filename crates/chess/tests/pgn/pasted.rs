//! PGN out of web pages, forums and word processors.

use halfmove_chess::pgn::Reader;

use crate::{fault, outline, tree, trees};

const FIRST: &str = "[Event \"a\"]\n[Result \"1-0\"]\n\n1. b3 e5 1-0\n";
const SECOND: &str = "[White \"b\"]\n[Result \"0-1\"]\n\n1. f4 d5 0-1\n";
const GAMES: [&str; 2] = ["b2b3 e7e5", "f2f4 d7d5"];
const PLAIN_HEADINGS: [&str; 13] = [
    "Club games, spring",
    "Round one\n---------",
    "# Round 1",
    "=== Round 2 ===",
    "2024 Club championship",
    "Партия 1",
    "Game 1 (rapid)",
    "----",
    "---",
    "```",
    "</pre>",
    "Downloaded from https://example.org/a/b",
    "12 games",
];

fn written(text: &str) -> Vec<String> {
    trees(text).iter().map(ToString::to_string).collect()
}

#[test]
fn headings_make_no_games() {
    let others = [
        "1. Alder - Birch",
        "1. A - B, round 3",
        "1st Club Open",
        "Alder - Birch 1-0",
        "**Game 1**",
        "* * *",
        "12.03.2024",
        "e4 openings",
        "(continued)",
        "[b]Round 1[/b]",
        "7",
    ];
    for heading in PLAIN_HEADINGS.iter().chain(&others) {
        for gap in ["\n", "\n\n"] {
            let text = format!("{heading}{gap}{FIRST}{gap}{heading}{gap}{SECOND}{gap}{heading}");
            assert_eq!(written(&text), written(&format!("{FIRST}{SECOND}")), "{text}");
            assert_eq!(
                outline(format!("{heading}{gap}1. b3 e5 *{gap}{heading}{gap}1. f4 d5")),
                GAMES,
                "{text}"
            );
        }
    }
    let text = format!("Title\n\n{FIRST}The Sicilian, 1. e4 c5\n===\n\n[Event \"b\"]\n1. e5 *");
    assert!(outline(&text)[1].starts_with("game 2, line 11: move 1. e5 is not legal"));
    for heading in ["[Round one]", "[Game 1](https://example.org)"] {
        assert_eq!(written(&format!("{heading}\n\n{FIRST}")), written(FIRST));
    }
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!((reader.next().is_some(), reader.game_line()), (true, 3));
}

#[test]
fn a_heading_ends_a_game_that_has_no_result() {
    for heading in PLAIN_HEADINGS {
        let text = format!("[Event \"a\"]\n1. b3 e5\n\n{heading}\n\n1. f4 d5\n\n{heading}\n");
        assert_eq!(outline(text), GAMES, "{heading}");
    }
    assert_eq!(outline("```pgn\n1. b3 e5\n```\n1. f4 d5 0-1 White resigns"), GAMES);
}

#[test]
fn wrappers() {
    for (open, close) in [
        ("[pgn]", "[/pgn]"),
        ("[PGN flip=true]", "[/PGN]"),
        ("[pgn height=\"300\"]", "[/pgn]"),
        ("[pgn_compat]", "[/pgn_compat]"),
        ("[code]", "[/code]"),
        ("See this: [pgn]", "[/pgn] Nice!"),
        ("<pre>", "</pre>"),
    ] {
        for gap in ["", "\n"] {
            let wrapped =
                [FIRST, SECOND].map(|game| format!("{open}{gap}{}{gap}{close}\n", game.trim()));
            assert_eq!(written(&wrapped.concat()), written(&format!("{FIRST}{SECOND}")), "{open}");
        }
    }
    assert_eq!(outline("[pgn]1. b3 e5[/pgn] and [pgn]1. f4 d5 [/pgn]"), GAMES);
    let one_line = "[pgn][Event “a”] [Site “b]c”] 1. b3 e5 *[/pgn]".repeat(1_000);
    assert_eq!(outline(one_line), [GAMES[0]; 1_000]);
}

#[test]
fn what_may_be_a_game_or_its_start_is_never_passed_over() {
    for text in [
        "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4 *",
        "Start: 4k3/8/8/8/8/8/4P3/4K3 w\n\n1. e4 *",
        "[fen]4k3/8/8/8/8/8/4P3/4K3 w - - 0 1[/fen]\n1. e4 *",
        "[pgn fen=4k3/8/8/8/8/8/4P3/4K3]\n1. e4 *",
        "FEN \"4k3/8/8/8/8/8/4P3/4K3 w\"]\n[White \"w\"]\n1. e4 *",
        "Game 2: 1. e4 e5 *",
        "Game 2: 1. e4 e5\nd4 d5 *",
        "1. P-K4 P-K4",
        "\u{435}4 \u{435}5",
        "(1... c5 2. Nf3)",
        "1. e4 e5\n\nSf3",
        "1. e4 e5\n\nand so\n\n2. Nf3 *",
    ] {
        let found = outline(format!("{FIRST}\n{text}"));
        assert!(found.len() == 2 && found[1].starts_with("game 2, "), "{text}: {found:?}");
    }
    assert_eq!(
        outline("\nDear Ada,\nno games today"),
        ["game 1, line 2: \"Dear Ada,\" is not a move or a tag, and no game follows it"]
    );
}

#[test]
fn typography() {
    let clean = "[Event \"a\"] [FEN \"r3k3/8/8/3p4/4P3/8/8/4K2R w Kq - 0 1\"]\n[Result \"1-0\"]\n\n\
        1. e4xd5 +- 1... O-O-O 2. O-O -- 3. Rf1-f8 1-0\n";
    let dashes = "‐‑‒–—―−﹘﹣－".chars().map(|dash| clean.replace('-', &dash.to_string()));
    let spaces =
        "\u{a0}\u{2009}\u{202f}\u{3000}".chars().map(|gap| clean.replace(' ', &gap.to_string()));
    let quotes = [("“", "”"), ("„", "“"), ("«", "»"), ("”", "″"), ("\"", "”"), ("“", "\"")].map(
        |(open, close)| {
            clean.replace(" \"", &format!(" {open}")).replace("\"]", &format!("{close}]"))
        },
    );
    let signs = [clean.replace('x', "×"), clean.replace("...", "…")];
    for text in dashes.chain(spaces).chain(quotes).chain(signs) {
        assert_eq!(written(&text.repeat(2)), written(&clean.repeat(2)), "{text}");
    }
    for (at, mark) in (0..clean.len())
        .filter(|at| !(8..10).contains(at))
        .zip("\u{200b}\u{200e}\u{2060}\u{ad}".chars().cycle())
    {
        let text = format!("{}{mark}{}", &clean[..at], &clean[at..]);
        assert_eq!(written(&text), written(clean), "{text:?}");
    }
    assert_eq!(
        tree("[Event “The “Immortal” – a”] *").tags.get("Event"),
        Some("The “Immortal” – a")
    );
}

#[test]
fn look_alike_letters_are_named() {
    for (text, name) in [
        ("1. \u{435}4", "with the Cyrillic U+0435"),
        ("1. N\u{441}3", "\"N\u{441}3\" is not a move (with the Cyrillic U+0441)"),
        ("1. \u{39f}-\u{39f}", "(with the Greek U+039F)"),
        ("1. e\u{ff14}", "full-width U+FF14"),
        ("[F\u{415}N \"x\"]", "Cyrillic U+0415"),
    ] {
        assert!(fault(text).contains(name), "{}", fault(text));
    }
}
