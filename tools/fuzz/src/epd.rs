//! EPD files.

use halfmove_chess::epd::{self, Epd};

use crate::Target;
use crate::support::{Trickle, accepted};
use crate::text::is_damaged_archive;

pub const TARGET: Target = Target {
    name: "epd",
    check,
    seeds: &[
        b"# caf\xe9\r\n6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id \"a \\\"b\\\"\"; hmvc 3; fmvn 30;\r\n",
        "\u{feff}k7/8/K7/8/8/8/8/7R w - - 0 1 dm 1; c0 “mate”\n// end\0\n".as_bytes(),
        b"Mates\n\nk7/8/K7/8/8/8/8/7R w - - ; bm Rh8 + #1; 00:02 @ C2; v=31; Duals(2); id a b",
    ],
};

fn check(input: &[u8]) -> Option<()> {
    if is_damaged_archive(input) {
        return None;
    }
    let outline = |record| accepted(record).map(|epd::Record { line, epd, .. }| (line, epd));
    let records: Vec<_> = epd::records(input, None).map(outline).collect();
    let trickled: Vec<_> = epd::records(Trickle(input), None).map(outline).collect();
    assert_eq!(records, trickled);
    let read = records.into_iter().flatten().filter_map(|(_, epd)| accepted(epd));
    (read.map(check_round_trip).count() > 0).then_some(())
}

fn check_round_trip(mut epd: Epd) {
    let written = epd.to_string();
    assert!(!written.contains(char::is_control), "{written:?}");
    let again: Epd = written.parse().unwrap();
    for operand in epd.operations.iter_mut().flat_map(|operation| &mut operation.operands) {
        *operand = operand.replace(char::is_control, " ");
    }
    assert_eq!((again.position, again.operations), (epd.position, epd.operations));
    assert_eq!(again.notes.len(), epd.notes.len());
}
