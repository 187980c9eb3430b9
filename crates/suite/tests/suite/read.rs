//! Every format, as people save it, and every kind of malformed line.

use halfmove_chess::CastlingMode;
use halfmove_suite::{ReadError, Reader, Test, read};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

/// The tests of `text`, in which `@` stands for the start position.
#[track_caller]
fn tests(text: &str) -> Vec<Test> {
    read(text.replace('@', START).as_bytes())
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
        .tests
}

#[track_caller]
fn counts(text: &str) -> Vec<(u32, u128)> {
    tests(text)
        .iter()
        .flat_map(|test| &test.counts)
        .map(|count| (count.depth, count.nodes))
        .collect()
}

#[track_caller]
fn faults(text: &str) -> Vec<String> {
    match read(text.replace('@', START).as_bytes()) {
        Err(ReadError::Malformed(faults)) => faults.iter().map(ToString::to_string).collect(),
        other => panic!("{text:?} gave {other:?}"),
    }
}

const SPELLINGS: &[&str] = &[
    "@ 0 1 ;D1 20 ;D2 400 ;D3 8902",
    "@;D1 20;D2 400;D3 8902;",
    "@ D1 20; D3 8,902; D2 400 // a comment",
    "  @ 0\t;\td1\u{a0}20  ; d2 400 ; c0 \"x; # y\" ;d3 8 902 # a comment",
    "\"@ 0 1\";\"D1 20\";\"D2 400\";\"D3 8.902\"",
    "\"@ 0 1 ;D1 20 ;D2 400 ;D3 8902\"",
    "@ 0 1,D1 20,D2 400,\"D3 8,902\"",
    "@\tD1 20\tD2 400\tD3 8902",
    "# é\n\nname a\nposition fen @\nperft 1 20\n# b\nperft 2 400\nperft 3 8902\n",
    "name a\nposition fen @\nperft1 20\nperft2 400\nperft3 8_902",
    "start @\nperft 1 20\nperft 2 400\nperft 3 8'902",
    "Perft results\n\nid a\nepd @\nperft 1 20\nperft 2 400\nperft 3 8902",
    "@ 0 1; 1; 20\n@ 0 1; 2; 400\n@ 0 1; 3; 8,902",
    "@,1,20\n@,2,400\n@,3,8902",
    "@,20,400,8902",
    "@;20;400;8902;;\n;;;;;",
    "@\t20\t400\t8,902",
    "sep=,\nPosition,one,two,three\n\"@\", \"20\",400.0,\"8,902\"",
    "time,Nodes,Depth,FEN\n0.1,20,1,@\n0.2,400,2,@\n0.3,8902,3,@",
    "name\tfen\tD3\tdepth 2\tperft(1)\n\t@\t8902\t400\t20",
    r#"[{"fen": "@", "depth": 1, "nodes": 20}, {"nodes": "400", "depth": "2", "fen": "@"},
        {"fen": "@", "depth": 3, "nodes": 8902.0, "note": []}]"#,
    "{\"fen\":\"@\",\"depth\":1,\"nodes\":20}\n{\"fen\":\"@\",\"depth\":2,\"nodes\":400}\n{\"fen\":\"@\",\"depth\":3,\"nodes\":8902}",
    "name\tfen\tD1\tD2\tD3\nstart\t@\t20\t400\t8902",
    "position 3,@,20,400,8902",
    ",fen,D1,moves,D2,D3\n0,@,20,20,400,8902",
    "@ ;D1 20 ;D2 400\n[{\"fen\":\"@\",\"depth\":3,\"nodes\":8902}]",
    "@ ;D1 20\nepd @\nperft 2 400\n@; 3; 8902",
    "@ 0 1; perft 1 = 20\n@; Perft(2)=400;\n@ 0 1, depth 3: 8,902 nodes",
    "@ perft 1 = 20, perft 2 = 400, perft 3 = 8,902 // a comment",
    "@ ;D1=20 ;id \"a;perft 4 1\" ;D2 400 ;depth 3 nodes 8902",
    "fen;nodes;depth\n@;20;1\n@;400;2\n@;8 902;3",
    "1. @; perft 1 = 20\nWith more:\n- @ 0 1 - perft 2 = 400\n> @; perft 3 = 8902 (0.1 s)",
    "[d]@[/d]\n1. 20\n* perft 2: 400\nperft  3=   8902( 0.000 sec)",
    "| FEN | 1 | 2 | 3 |\n|-|:-:| - |-|\n| @ | 20 | 400 | 8902 |",
    "@ ;1 20 ;2 400 ;3 8 902",
    "@ ;1 20\n@ 0 1;2 400\n@; 3: 8902",
    "@\nperft 1: 20\n\nperft(2) = 400\nPerft 3 -> 8902",
    "[code]@ 0 1;\n1 20\n2: 400\n3\t8,902[/code]",
    "Start:\n```text\nFEN: @\n;D1 20 ;D2 400\n```\n\nPosition 2\n\n`@`\nDepth 3, nodes: 8902",
    "@\nDepth  Nodes  Captures\n-----  -----  --------\n1  20  0\n2  400  0\n3  8,902  34",
    "## Start\n`@`\n\n| Depth | Nodes | Checks |\n|--:|--:|--:|\n| 1 | 20 | 0 |\n| 2 | 400 | 0 |\n| 3 | 8 902 | 12 |",
    "| FEN | Depth | Nodes |\n|---|---|---|\n| @ | 1 | 20 |\n| `@` | 2 | **400** |\n| @ | 3 | 8,902 |",
    "| # | Position | FEN | D1 | D2 | D3 |\n| :-- | :-: | --- | - | - | - |\n| 1 | start | `@` | 20 | 400 | 8902 |",
    "FEN | perft(1) | perft(2) | perft(3)\n--- | --- | --- | ---\n@ | 20 | 400 | 8902",
];

#[test]
fn every_spelling_gives_the_same_counts() {
    for text in SPELLINGS {
        assert_eq!(counts(text), [(1, 20), (2, 400), (3, 8902)], "{text}");
        assert!(tests(text).iter().all(|test| test.fen() == format!("{START} 0 1")), "{text}");
    }
}

#[test]
fn every_spelling_survives_windows() {
    for text in SPELLINGS.iter().map(|text| text.replace('@', START)) {
        let saved = format!("\u{feff}{}\0", text.replace('\n', "\0\r\n"));
        let bytes: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(
            format!("{:?}", read(&bytes[..]).unwrap()),
            format!("{:?}", read(text.as_bytes()).unwrap())
        );
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let marks: Vec<char> = ";,\t\"\\/# \n{}[]:d0.é“".chars().collect();
    let (mut accepted, mut refused) = (0, 0);
    for text in SPELLINGS.repeat(300) {
        let mut letters: Vec<char> = text.replace('@', START).chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..letters.len());
            letters.splice(
                at..at + random.usize(0..2),
                random.choice(&marks).copied().filter(|_| random.bool()),
            );
        }
        match read(String::from_iter(letters).as_bytes()) {
            Ok(suite) => {
                accepted += usize::from(suite.tests.iter().all(|test| !test.counts.is_empty()))
            }
            Err(_) => refused += 1,
        }
    }
    assert_eq!(accepted + refused, SPELLINGS.len() * 300);
    assert!(accepted > 100 && refused > 100);
}

#[test]
fn counts_may_be_zero_sparse_or_huge() {
    let huge = 2_015_099_950_053_364_471_960;
    assert_eq!(counts(&format!("@ ;D15 {huge} ;D4 0")), [(4, 0), (15, huge)]);
    assert_eq!(counts(&format!(r#"[{{"fen":"@","depth":15,"nodes":{huge}}}]"#)), [(15, huge)]);
    assert_eq!(counts("@,20,,8902"), [(1, 20), (3, 8902)]);
    assert_eq!(counts("7k/8/8/8/8/8/5PPP/r5K1 w - -,0,0"), [(1, 0), (2, 0)]);
}

#[test]
fn two_numbers_are_told_apart_by_the_position() {
    let six_moves = "k7/8/8/8/r3K3/8/8/8 w - -";
    assert_eq!(counts(&format!("{six_moves}; 6; 706045")), [(6, 706_045)]);
    assert_eq!(counts("@;20;400"), [(1, 20), (2, 400)]);
    assert_eq!(counts("@,6,119060324"), [(6, 119_060_324)]);
    // A wrong count stays a wrong count.
    assert_eq!(counts("@;21;400"), [(1, 21), (2, 400)]);
    assert_eq!(counts("@; 2; 401"), [(2, 401)]);
}

#[test]
fn an_en_passant_square_is_not_a_depth() {
    let text = "4k3/8/8/8/2pP4/8/8/4K3 b - d3 0 1; 1; 7";
    assert_eq!(counts(text), [(1, 7)]);
    assert_eq!(tests(text)[0].fen(), "4k3/8/8/8/2pP4/8/8/4K3 b - d3 0 1");
}

#[test]
fn names_lines_and_counters_are_kept() {
    let read = tests(
        "name position #3\nposition fen @\n\nperft 1 20\nposition fen @ 3 9\nperft 1 20\n@ id \"a;b\"; hmvc 4; D1 20\nlast #4,@,20",
    );
    let seen: Vec<_> = read
        .iter()
        .map(|test| {
            (test.name.as_deref(), test.line, test.counts[0].line, &test.fen()[START.len()..])
        })
        .collect();
    assert_eq!(
        seen,
        [
            (Some("position #3"), 2, 4, " 0 1"),
            (None, 5, 6, " 3 9"),
            (Some("a;b"), 7, 7, " 4 1"),
            (Some("last #4"), 8, 8, " 0 1")
        ]
    );
    assert_eq!(tests("\n[\n\n{\"fen\":\"@\",\n\"depth\":1,\"nodes\":20,\"id\":7}]")[0].line, 4);
}

#[test]
fn what_is_passed_over_is_reported() {
    let suite = read(format!("[My suite]\n{START} ;D1 20 ;E2 400 ;acd 5").as_bytes()).unwrap();
    let ignored: Vec<String> = suite.ignored.iter().map(ToString::to_string).collect();
    assert_eq!(
        ignored,
        ["line 1: took \"[My suite]\" for a title", "line 2: ignored the operation \"E2 400\""]
    );
}

#[test]
fn each_malformed_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("@", "expected counts"),
        ("@ ;D1 2o", "expected a count, found \"2o\""),
        ("@ ;D1 -20", "expected a count"),
        ("@ ;D1 20 ;D2", "depth 2: expected a count"),
        ("@ ;D1 20 D2 400", "expected a count"),
        ("@ ;id x D1 20", "expected ;"),
        ("@ ;D1 20 ;D 2 400", "like \"D1 20\""),
        ("@ ;D1 20 ;D1 21", "twice"),
        ("@ ;D1000 1", "a depth of at most"),
        ("@ ;D3 89,02", "expected a count"),
        ("@; 6; 1.19E+08", "rounded"),
        ("@ ;D1 999999999999999999999999999999999999999", "128 bits"),
        ("@,20,400,119,060,324", "in quotes"),
        ("8/8/8/8/8/8/8/8 w - - ;D1 0", "king"),
        ("rnbqkbnr/pppppppp w KQkq - ;D1 20", "8 ranks"),
        ("perft 1 20", "before the count"),
        ("name lonely", "expected a position"),
        ("position fen @", "expected counts"),
        ("@ ;D1 20 ;moves e2e4", "cannot play the moves"),
        ("@\t\t20\t\t400", "two tabs"),
        ("@; perft 2 = 4\u{41e}0", "(with the Cyrillic U+041E)"),
        ("@ ;1 20 ;400", "expected an opcode"),
        ("@; perft 2 = 400 in 3 ms", "expected a count"),
        ("@; perft 2 = 400 (perft 3 = 8902)", "expected a count"),
        ("some words", "expected a test"),
    ] {
        let found = faults(&format!("@ ;D1 20\n{line}\n@ ;D1 20"));
        assert!(
            matches!(&found[..], [fault] if fault.starts_with("line 2: ") && fault.contains(cause)),
            "{line}: {found:?}"
        );
    }
}

#[test]
fn a_broken_first_test_is_no_title() {
    for first in [
        "rnbqkbnr/pppppppp w KQkq -,20",
        "x ;D1 20",
        "fen,D1\n\"cut short",
        "Kiwipete 48",
        "my position; 2; 2039",
        "20,400",
    ] {
        assert_eq!(faults(&format!("{first}\n@,20")).len(), 1, "{first}");
    }
}

#[test]
fn all_faults_are_listed_at_once_and_each_once() {
    let found = faults(
        "k7/8/8/8/8 w - -,3\nname a\nposition fen x\nperft 1 20\nname b\nposition fen @\nperft 1 x\nperft 2 y",
    );
    let lines: Vec<&str> = found.iter().map(|fault| &fault[..7]).collect();
    assert_eq!(lines, ["line 1:", "line 3:", "line 7:", "line 8:"]);
    assert_eq!(faults("[{\"fen\":\"@\",\"depth\":1},\n{\"depth\":1,\"nodes\":2},\n3]").len(), 3);
}

#[test]
fn files_that_are_no_suite_are_refused() {
    assert!(matches!(read(&b"# nothing\n\n"[..]), Err(ReadError::Empty)));
    assert!(matches!(read(&b"[]"[..]), Err(ReadError::Empty)));
    assert!(matches!(read(std::io::repeat(b'x')), Err(ReadError::TooLarge { .. })));
    assert!(faults(&"y\n".repeat(20_000)).last().unwrap().contains("stopped reading"));
    assert!(faults("[{\"fen\":\n")[0].contains("bad JSON"));
    assert!(faults(r#"{"version":2,"tests":{}}"#)[0].contains("newer halfmove"));
}

#[test]
fn another_kind_of_file_gets_one_message() {
    for (line, advice) in [
        ("@ bm e4; id \"x\";\n", "`halfmove solve`"),
        ("@ bm #3; 00:02;\n", "`halfmove solve`"),
        ("[Event \"x\"]\n\n1. e4 *\n", "`halfmove pgn`"),
        ("@\n", "no counts"),
    ] {
        let error = read(line.replace('@', START).repeat(300).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(advice) && !error.contains('\n'), "{error}");
    }
}

#[test]
fn a_heading_names_the_position_below_it() {
    let read = tests("Start:\n@\n1 20\n\nPosition 2\n@\n1 20");
    assert_eq!(
        [&read[0].name, &read[1].name].map(Option::as_deref),
        [Some("Start"), Some("Position 2")]
    );
    // A count that cannot be read is no heading.
    for count in ["perft two 400", "depth 2 is 400", "Nodes searched: 400", "D2 x"] {
        assert_eq!(faults(&format!("@\n1 20\n{count}\n@\n1 20")).len(), 1, "{count}");
    }
}

#[test]
fn a_short_fen_is_filled_out() {
    for fen in ["k7/8/K7/8/8/8/8/8 w", "k7/8/K7/8/8/8/8/8_w_-_-_0_1", "k7/8/K7/8/8/8/8/8 w – –"]
    {
        for tail in [" ;D1 3", "; 1; 3", ",3", " perft 1 = 3", "\n1 3"] {
            let [test] = &tests(&format!("{fen}{tail}"))[..] else { panic!("{fen}{tail}") };
            assert_eq!((test.fen(), test.counts[0].nodes), ("k7/8/K7/8/8/8/8/8 w - - 0 1", 3));
        }
    }
}

#[test]
fn a_repaired_or_overruled_fen_is_rewritten() {
    assert_eq!(
        tests("4k3/8/8/8/8/8/8/4K2R w KQ e6 ;D1 15")[0].fen(),
        "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    );
    let reader = Reader::new().with_castling_mode(Some(CastlingMode::Chess960));
    let suite = reader.read(&b"4k3/8/8/8/8/8/8/4K2R w K - ;D1 15"[..]).unwrap();
    assert_eq!(suite.tests[0].fen(), "4k3/8/8/8/8/8/8/4K2R w H - 0 1");
}

#[test]
fn no_count_is_passed_over_in_silence() {
    let warning =
        |text: &str| read(text.replace('@', START).as_bytes()).unwrap().ignored[0].to_string();
    assert!(warning("@ ;D1 20 ;id pos #3 ;D2 401").contains("D2 401\" for a comment"));
    assert!(warning("fen,D1,D2 nodes\n@,20,401").contains("the column \"D2 nodes\""));
    assert!(warning(r#"{"fen":"@","depth":1,"nodes":20,"d2":401}"#).contains("the field \"d2\""));
    assert!(faults("fen,D1,,D2\n@,20,401,")[0].contains("no column for \"401\""));
    assert!(faults("fen,fen,D1\n@,@,20")[0].contains("a second position"));
    assert!(faults("fen,moves,D1\n@,e2e4,20")[0].contains("cannot play the moves"));
    assert_eq!(counts("id,fen,D1,D2\n#1,@,20,401"), [(1, 20), (2, 401)]);
    assert_eq!(counts("fen,D1,D2\n@,20,400\n@; 3; 8902"), [(1, 20), (2, 400), (3, 8902)]);
    assert!(faults("@ ;D1 20 ;D2_401")[0].contains("expected a depth and a count"));
    for cut in [
        "@,20,400,8,902,197,281",
        "fen,D1,D2,D3,D4\n@,20,400,8,902",
        "fen,depth,nodes,comment\n@,3,8,902",
        "fen,depth,nodes,ms,note\n@,5,4,865,609",
    ] {
        assert!(faults(cut)[0].contains("put that count in quotes"), "{cut}");
    }
    assert_eq!(counts("fen,depth,nodes,ms\n@,2,400,125"), [(2, 400)]);
    assert!(faults("position startpos moves e2e4\n@ ;D1 20")[0].starts_with("line 1"));
    assert!(
        faults(r#"[{"fen": "@", "moves": "e2e4", "depth": 1, "nodes": 20}]"#)[0].contains("e2e4")
    );
}

#[test]
fn a_markdown_table_may_have_other_columns() {
    for table in [
        "| Position | Depth | Result | Time |\n|-|-|-|-|\n| @ | 2 | 400 | 3 |",
        "| FEN | Depth | Result | Nodes |\n|-|-|-|-|\n| @ | 2 | ok | 400 |",
        "@\n| Depth | Time | Nodes | Checks |\n|-|-|-|-|\n| 2 | 3 | 400 | 0 |",
        "@\n| Depth | Total time | Nodes |\n|-|-|-|\n| 2 | 3 | 400 |",
    ] {
        assert_eq!(counts(table), [(2, 400)], "{table}");
    }
    let shifted = "@\n| Depth | Time | Nodes | Checks |\n| 2 | | 400 | 0 |";
    assert!(faults(shifted)[0].starts_with("line 3"));
}

#[test]
fn limits() {
    let refusal = |text: String| read(text.as_bytes()).unwrap_err().to_string();
    let widest = format!("startpos{}\n", ",1".repeat(100));
    assert!(refusal(widest.repeat(20_001)).contains("limit of 2000000 counts"));
    assert!(refusal(format!("#{}", "x".repeat(1 << 20))).contains("limit of 1048576 bytes"));
    let ignored = read(format!("startpos,20\n{START} ;D1 20{}", ";x 1".repeat(20_000)).as_bytes());
    assert_eq!(ignored.unwrap().ignored.len(), 10_001);
}

/// If this fails, files that exist can no longer be read: the format needs a new version.
#[test]
fn json_format_1_is_still_read() {
    let stored = include_str!("format-1.json");
    let tests = read(stored.as_bytes()).unwrap().tests;
    assert_eq!(
        (tests[0].name.as_deref(), tests[1].counts[0].nodes),
        (Some("kings"), 2_015_099_950_053_364_471_960)
    );
    assert_eq!(crate::written(&tests, halfmove_suite::Format::Json), stored);
    for later in ["2", "\"2\"", "2.0"] {
        let text = stored.replace("\"version\":1", &format!("\"version\":{later}"));
        assert!(faults(&text)[0].contains("is in format 2, which needs a newer halfmove"));
    }
}
