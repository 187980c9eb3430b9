use halfmove_chess::pgn::Reader;

use super::*;

fn name(openings: &Openings, moves: &str) -> Option<String> {
    let tree = Reader::new(moves.as_bytes()).next().unwrap().unwrap();
    openings.of(&tree.to_game().unwrap()).map(Opening::to_string)
}

#[test]
fn no_two_main_lines_reach_one_position() {
    let rows = tsv::read(&include_bytes!("main-lines.tsv")[..]).unwrap();
    assert!(rows.len() > 300);
    assert_eq!(Openings::default().by_key.len(), rows.len());
}

#[test]
fn the_latest_named_position_counts_in_any_order_of_moves() {
    let openings = Openings::default();
    let nimzo = Some("E20 Nimzo-Indian Defense".to_owned());
    assert_eq!(name(&openings, "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. h4 h5 *"), nimzo);
    assert_eq!(name(&openings, "1. c4 e6 2. Nc3 Bb4 3. d4 Nf6 *"), nimzo);
    assert_eq!(
        name(&openings, "1. Nf3 e6 2. d4 Nf6 3. c4 *"),
        name(&openings, "1. d4 Nf6 2. c4 e6 3. Nf3 *")
    );
    assert_eq!(name(&openings, "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n1. Rh2 *"), None);
}

#[test]
fn a_users_list_adds_and_renames() {
    let mut openings = Openings::default();
    let list = "\u{feff}Name\tECO\tpgn\tuci\r\n\r\n\"Mine, \"\"all\"\"\"\tc20\t1.e4 e5 2.h4\t\r\n\
                Königsbauer\tB00\t1. e4\te2e4\r\n";
    openings.add("list", list.as_bytes()).unwrap();
    assert_eq!(name(&openings, "1. e4 e5 2. h4 *").unwrap(), "C20 Mine, \"all\"");
    assert_eq!(name(&openings, "1. e4 *").unwrap(), "B00 Königsbauer");
    assert_eq!(name(&openings, "1. e4 c5 *").unwrap(), "B20 Sicilian Defense");
}

#[test]
fn a_faulty_list_is_refused_by_line() {
    let long = format!("A00\tLong\t{}", "Nf3 Nf6 Ng1 Ng8 ".repeat(26));
    let cases = [
        ("", "no openings"),
        ("eco,name,pgn", "line 1: expected eco, name and pgn with tabs"),
        ("A00\tFine\t1. h3\nF00\tOdd\t1. e4", "line 2: expected a code"),
        ("A00\t\t1. e4", "expected a name"),
        ("A00\tOdd\t1. e4 e4", "e4"),
        ("A00\tOdd\t1.", "plies, not 0"),
        (&long, "plies, not 104"),
        (&"\n".repeat(100_001), "over the limit"),
    ];
    for (list, cause) in cases {
        let error = Openings::default().add("list", list.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
