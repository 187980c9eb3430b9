//! Perft suites. One reader takes every format, so each target keeps to inputs with its own mark.

use halfmove_suite::{Format, Test, read, write};

use crate::Target;
use crate::support::accepted;

pub const EPD: Target = Target {
    name: "suite-epd",
    check: |input| check(input, b";d", |test| written(test, Format::EpdWithNames)),
    seeds: &[
        b"A title\n4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66 ;id \"a b\" # note\r\n\
          k7/8/K7/8/8/8/8/8 w - -;d1 3;hmvc 4;acd 2\0\nstartpos ;D4 197,281",
        b"\"4k3/8/8/8/8/8/8/3K3R w KQ e6\";D1 16",
    ],
};

pub const GAMES_CORE: Target = Target {
    name: "suite-games-core",
    check: |input| check(input, b"position", |test| written(test, Format::GamesCore)),
    seeds: &[
        b"# note\nname a #1\nposition fen 4k3/8/8/8/8/8/8/4K2R w K -\nperft 1 15\nperft2 66\n\n\
               position startpos\nperft 1: 20\nstart k7/8/K7/8/8/8/8/8 w - -\nperft 1 3",
    ],
};

pub const ID_EPD_PERFT: Target = Target {
    name: "suite-id-epd-perft",
    check: |input| check(input, b"epd", as_id_epd_perft),
    seeds: &[b"id one\nepd 4k3/8/8/8/8/8/8/4K2R w K -\nperft 1 15\nperft 3 1 197\n\n\
               id two\nepd k7/8/K7/8/8/8/8/8 w - - ;D1 3\nperft 2 7"],
};

pub const FEN_DEPTH_COUNT: Target = Target {
    name: "suite-fen-depth-count",
    check: |input| check(input, b";", as_fen_depth_count),
    seeds: &[
        b"4k3/8/8/8/8/8/8/4K2R w K - 0 1; 3; 1197\nkings; k7/8/K7/8/8/8/8/8 w - -; 2; 7",
        b"Name;FEN;Depth;Nodes\n\"a;b\";4k3/8/8/8/8/8/8/4K2R w K -;4;7.059",
    ],
};

pub const COMMAS: Target = Target {
    name: "suite-commas",
    check: |input| check(input, b",", as_commas),
    seeds: &[
        b"4k3/8/8/8/8/8/8/4K2R w K - 0 1,15,66,1197\nk7/8/K7/8/8/8/8/8 w - -,3,7,",
        b"fen,D1,perft 3,id\n\"4k3/8/8/8/8/8/8/4K2R w K -\",15,\"1,197\",rook",
    ],
};

pub const FORUM: Target = Target {
    name: "suite-forum",
    check: |input| check(input, b"/", as_forum_list),
    seeds: &[
        b"k7/8/K7/8/8/8/8/8 w - -; perft(1) = 3, depth 2: 7 nodes\nk7/8/K7/8/8/8/8/8 w - - ;1 3 ;2 7",
        b"[code]\nKings:\nFEN: k7/8/K7/8/8/8/8/8 w - -\nperft 1: 3\n2 7\n[/code]",
        b"`k7/8/K7/8/8/8/8/8 w - -`\n| Depth | Nodes | Checks |\n|--:|---|---|\n| 1 | **3** | 0 |",
        b"| # | Position | FEN | D1 |\n|---|---|---|---|\n| 1 | a | k7/8/K7/8/8/8/8/8 w - - | 3 |",
    ],
};

pub const JSON: Target = Target {
    name: "suite-json",
    check: |input| check(input, b"{", |test| written(test, Format::Json)),
    seeds: &[
        br#"[{"fen": "k7/8/K7/8/8/8/8/8 w - -", "depth": 2, "nodes": 7, "moves": [], "id": 1}]"#,
        br#"{"format":"halfmove-suite","version":1,"tests":[
{"name":"\u00e9","fen":"startpos","counts":[{"depth":14,"nodes":"61885021521585529237"}]}]}"#,
    ],
};

/// `spell` writes a test in the target's format, if the format can hold it.
fn check(input: &[u8], mark: &[u8], spell: fn(&Test) -> Option<String>) -> Option<()> {
    input.windows(mark.len()).find(|window| window.eq_ignore_ascii_case(mark))?;
    let tests = accepted(read(input))?.tests;
    assert!(!tests.is_empty() && tests.is_sorted_by_key(|test| test.line));
    check_saved_by_windows(input, &tests);
    for test in &tests {
        assert!(!test.counts.is_empty() && test.counts.is_sorted_by(|a, b| a.depth < b.depth));
        assert_eq!(outline(&read_one(&written(test, Format::Json).unwrap())), outline(test));
        // Only JSON is sure to keep a count at depth 0.
        if let Some(text) = spell(test).filter(|_| test.counts[0].depth > 0) {
            let again = read_one(&text);
            assert!(again.position().repeats(test.position()), "{text}");
            assert_eq!(counts(&again), counts(test), "{text}");
        }
    }
    Some(())
}

fn check_saved_by_windows(input: &[u8], tests: &[Test]) {
    let is_plain = |text: &&str| !text.contains(['\0', '\r', '\u{feff}']);
    let Some(text) = str::from_utf8(input).ok().filter(is_plain) else { return };
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let bytes: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let again = read(&bytes[..]).unwrap().tests;
    assert!(again.iter().map(outline).eq(tests.iter().map(outline)));
}

fn read_one(text: &str) -> Test {
    let suite = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text}"));
    let [test] = suite.tests.try_into().unwrap();
    test
}

fn counts(test: &Test) -> Vec<(u32, u128)> {
    test.counts.iter().map(|count| (count.depth, count.nodes)).collect()
}

fn outline(test: &Test) -> String {
    format!("{:?} {} {:?}", test.name, test.position(), counts(test))
}

fn written(test: &Test, format: Format) -> Option<String> {
    let mut text = Vec::new();
    accepted(write(std::slice::from_ref(test), format, &mut text))?;
    Some(String::from_utf8(text).unwrap())
}

fn as_id_epd_perft(test: &Test) -> Option<String> {
    let lines = test.counts.iter().map(|count| format!("perft {} {}\n", count.depth, count.nodes));
    Some(format!("id test\nepd {}\n{}", test.fen(), lines.collect::<String>()))
}

fn as_fen_depth_count(test: &Test) -> Option<String> {
    let [count] = test.counts[..] else { return None };
    Some(format!("fen; depth; nodes\n{}; {}; {}", test.fen(), count.depth, count.nodes))
}

fn as_forum_list(test: &Test) -> Option<String> {
    let counts =
        test.counts.iter().map(|count| format!("\nperft({}) = {}", count.depth, count.nodes));
    Some(format!("{}{}", test.fen(), counts.collect::<String>()))
}

fn as_commas(test: &Test) -> Option<String> {
    let cells = test.counts.iter().map(|it| (format!(",D{}", it.depth), format!(",{}", it.nodes)));
    let (titles, counts): (String, String) = cells.unzip();
    Some(format!("fen{titles}\n{}{counts}", test.fen()))
}
