//! PGN and EPD files in every form that people save them in.

use halfmove_chess::epd;

use crate::trees;

const PGN: &str = "[Event \"Café\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n\
    1. O-O {à} (1. Rh8+ $2) 1... Ke7 ;b\n2. Rf2 1/2-1/2\n\n[Event \"b\"]\n\n1. e4 e5 *\n";
const EPD: &str = "# à\n4k3/8/8/8/8/8/8/4K2R w K - bm O-O Rh8+; id \"Café\"; hmvc 3;\n\
    4k3/8/8/8/8/8/8/4K2R b - - 1 2\n";

fn forms(clean: &str) -> Vec<Vec<u8>> {
    let replaced = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\0\n"),
        ("\n", "\n  "),
        ("\n", " \t\n"),
        ("\n", "\n\n"),
        (" ", "\t"),
        (" ", "  "),
        (" ", "\u{a0}"),
    ];
    let texts = replaced.map(|(from, to)| clean.replace(from, to));
    let encode = |text: &str| {
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let latin1 = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
        [text.into(), latin1, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.into()]
    };
    texts.iter().map(String::as_str).chain([clean.trim_end()]).flat_map(encode).collect()
}

#[test]
fn every_form_of_pgn_gives_the_clean_games() {
    let written = |bytes: &[u8]| Vec::from_iter(trees(bytes).iter().map(ToString::to_string));
    let clean = written(PGN.as_bytes());
    assert_eq!(clean.len(), 2);
    for form in forms(PGN) {
        assert_eq!(written(&form), clean, "{}", form.escape_ascii());
    }
}

#[test]
fn every_form_of_epd_gives_the_clean_records() {
    let read = |bytes: &[u8]| {
        Vec::from_iter(epd::records(bytes, None).map(|record| record.unwrap().epd.unwrap()))
    };
    let clean = read(EPD.as_bytes());
    assert_eq!(clean.len(), 2);
    for form in forms(EPD) {
        assert_eq!(read(&form), clean, "{}", form.escape_ascii());
    }
}
