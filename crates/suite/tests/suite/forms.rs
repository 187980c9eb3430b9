//! Every format in every form that people save it in.

use halfmove_suite::read;

/// `@` and `&` stand for two positions; `<` and `>` mark the ends of a cell.
const FORMATS: [&str; 8] = [
    "<@> ;<D1 20> ;<D3 8902>\n<&> ;<D1 0>\n",
    "name a\nposition fen @\nperft 1 20\nperft3 8902\n\nname a\nposition fen &\nperft 1 0\n",
    "id a\nepd @\nperft 1 20\nperft 3 8902\n\nid b\nepd &\nperft 1 0\n",
    "<@>; <1>; <20>\n<@>; <3>; <8902>\n<&>; <1>; <0>\n",
    "<@>,<20>,<>,<8902>\n<&>,<0>\n",
    "<name>,<fen>,<D1>,<D3>\n<start>,<@>,<20>,<8902>\n<id 2>,<&>,<0>,<>\n",
    r#"[{"fen": "@", "depth": 1, "nodes": 20}, {"fen": "@", "depth": 3, "nodes": "8902"},
        {"fen": "&", "depth": 1, "nodes": 0}]"#,
    r#"{"format": "halfmove-suite", "version": 1, "tests": [
        {"fen": "@", "counts": [{"depth": 1, "nodes": "20"}, {"depth": 3, "nodes": "8902"}]},
        {"fen": "&", "counts": [{"depth": 1, "nodes": "0"}]}]}"#,
];
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MATE: &str = "7k/8/8/8/8/8/5PPP/r5K1 w - - 0 1";

type Change<T> = (&'static str, fn(&str) -> T);

const FORMS: &[Change<String>] = &[
    ("clean", |text| text.to_owned()),
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("CR", |text| text.replace('\n', "\r")),
    ("NUL", |text| text.replace('\n', "\0\n")),
    ("tabs", |text| text.replace(' ', "\t")),
    ("doubled spaces", |text| text.replace(' ', "  ")),
    ("leading spaces", |text| format!("  {}", text.replace('\n', "\n  "))),
    ("non-breaking spaces", |text| text.replace(' ', "\u{a0}")),
    ("lower case", |text| text.replace('D', "d")),
    ("no final newline", |text| text.trim_end().to_owned()),
    ("blank lines", |text| format!("\n{}", text.replace('\n', "\n\n"))),
    ("comment", |text| format!("# café\n{text}")),
    ("title", |text| format!("Résultats of May 5, 2024\n\n{text}")),
    ("header row", |text| format!("FEN | counts\n{text}")),
    ("quoted cells", |text| text.replace(['<', '>'], "\"")),
    ("grouping by spaces", |text| text.replace("8902", "8 902")),
    ("grouping by commas", |text| text.replace("8902", "8,902").replace(['<', '>'], "\"")),
    ("four fields", |text| text.replace("- 0 1", "-")),
];

const ENCODINGS: &[Change<Vec<u8>>] = &[
    ("UTF-8", |text| text.into()),
    ("UTF-8 with a mark", |text| format!("\u{feff}{text}").into()),
    ("Latin-1", |text| text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()),
    ("UTF-16LE", |text| utf16(text, u16::to_le_bytes)),
    ("UTF-16BE", |text| utf16(text, u16::to_be_bytes)),
];

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn every_form_of_every_format_gives_the_clean_result() {
    for format in FORMATS.map(|format| format.replace('@', START).replace('&', MATE)) {
        for (form, change) in FORMS {
            let text = change(&format).replace(['<', '>'], "");
            for (encoding, encode) in ENCODINGS {
                let case = format!("{form}, {encoding}: {text:?}");
                let suite =
                    read(&encode(&text)[..]).unwrap_or_else(|error| panic!("{case}: {error}"));
                let counts = suite.tests.iter().flat_map(|test| {
                    test.counts.iter().map(|count| (test.fen(), count.depth, count.nodes))
                });
                let expected = [(START, 1, 20), (START, 3, 8902), (MATE, 1, 0)];
                assert_eq!(Vec::from_iter(counts), expected, "{case}");
            }
        }
    }
}

#[test]
fn startpos_stands_for_its_fen_in_every_format() {
    let posted = [
        "@; perft 2 = 400",
        "@; perft(2) 400",
        "@; depth 2: 400",
        "@; D2=400",
        "@ ;1 20 ;2 400",
        "@\nperft 1: 20",
        "@\n1 20\n2 400",
        "name,fen,depth,nodes\nx,@,2,400",
        "name,fen,depth,nodes\nstartpos deep,@,2,400",
        "Perft counts for kiwipete, startpos\n@ ;D1 20",
    ];
    for format in FORMATS.into_iter().chain(posted) {
        let [named, spelled] = ["startpos", START].map(|start| {
            let text = format.replace('@', start).replace('&', MATE).replace(['<', '>'], "");
            let tests =
                read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}")).tests;
            Vec::from_iter(tests.into_iter().map(|test| (test.fen().to_owned(), test.counts)))
        });
        assert!(named == spelled && named[0].0 == START, "{format}");
    }
}
