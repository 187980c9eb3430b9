//! A file of games or positions, as a list.

use std::sync::LazyLock;

use halfmove_play::{Collection, Openings};

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "collection",
    check,
    seeds: &[
        b"[White \"A\"]\n\n1. e4 {[%eval 0.2]} c5 1-0\n\n[White \"B\"]\n\n1. e5 *\n\n1. d4 (1. c4) *",
        b"Kings\n4k3/8/8/8/8/8/8/4K3 w - - id \"one\";\n8/8/8/8/8/8/8/8 w - -\n",
    ],
};

static OPENINGS: LazyLock<Openings> = LazyLock::new(Openings::default);

fn check(input: &[u8]) -> Option<()> {
    let file = accepted(Collection::read(input, None, &OPENINGS))?;
    let index = input.len() % file.rows().len();
    let row = &file.rows()[index];
    match file.game(index) {
        Ok((tree, _)) => assert_eq!((tree.main_line().count(), &None), (row.plies, &row.fault)),
        Err(error) => assert_eq!(Some(error.to_string()), row.fault),
    }
    Some(())
}
