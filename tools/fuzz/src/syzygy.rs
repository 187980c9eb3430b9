//! Syzygy tables, through a search. An input is a name, a line end, a WDL file and any DTZ file.

use std::fs;

use fastrand::Rng;
use halfmove_chess::{Color, Game, Piece, PieceKind, Position, Setup, Square};
use halfmove_engine::{Cpu, Limits, Tablebases};

use crate::Target;
use crate::support::{accepted, engine};

pub const TARGET: Target = Target {
    name: "syzygy",
    check,
    seeds: &[
        // White's part of the WDL file is compressed, and every other part is a constant.
        b"KQvK\n\x71\xe8\x23\x5d\x01\0\x66\x55\xee\0\0\x06\x0f\0\x01\0\0\0\x01\x01\0\0\x08\0\
          \x01\x10\0\x02\x20\0\x03\x30\0\x04\x40\0\x05\x50\0\x06\x60\0\x07\x70\0\x04\xf0\xff\x80\0\
          \0\0\0\0\0\x40\xff\x7f\0\0\0\0\0\0\0\0\
          \xd7\x66\x0c\xa5\0\0\x06\x05\x0e\0\x80\x03",
    ],
};

const DTZ_MARK: &[u8] = b"\xd7\x66\x0c\xa5";
const PLACINGS: usize = 8;

fn check(input: &[u8]) -> Option<()> {
    let (name, files) = input.split_at(input.iter().take(9).position(|&byte| byte == b'\n')?);
    let (name, files) = (str::from_utf8(name).ok()?, &files[1..]);
    let men = men(name)?;
    let dtz_start = files.windows(DTZ_MARK.len()).position(|window| window == DTZ_MARK);
    let (wdl, dtz) = files.split_at(dtz_start.unwrap_or(files.len()));
    let folder = tempfile::tempdir().unwrap();
    for (extension, bytes) in [("rtbw", wdl), ("rtbz", dtz)] {
        let mut bytes = bytes.to_vec();
        // No other length gets past the first check.
        bytes.resize(bytes.len().next_multiple_of(64) + 16, 0);
        fs::write(folder.path().join(format!("{name}.{extension}")), bytes).unwrap();
    }

    let mut engine = engine(Cpu::detect());
    engine.set_tablebases(Some(accepted(Tablebases::open(folder.path()))?));
    let (mut rng, mut hits) = (Rng::with_seed(files.len() as u64), 0);
    for position in (0..PLACINGS).filter_map(|_| place(&men, &mut rng)) {
        let report = engine.search(&Game::new(position), &Limits::depth(1));
        assert_eq!(report.best_move().is_some(), position.has_legal_moves(), "{position}");
        assert!(report.best_move().is_none_or(|mv| position.is_legal(mv)), "{position}");
        hits += report.tablebase_hits;
    }
    accepted(engine.take_tablebase_faults().pop().map_or(Ok(()), Err))?;
    (hits > 0).then_some(())
}

fn men(name: &str) -> Option<Vec<Piece>> {
    let (white, black) = name.split_once('v')?;
    let side = |color, letters: &str| -> Option<Vec<Piece>> {
        let man = |letter| Some(Piece::new(color, PieceKind::from_letter(letter)?));
        letters.chars().map(man).collect()
    };
    Some([side(Color::White, white)?, side(Color::Black, black)?].concat())
}

fn place(men: &[Piece], rng: &mut Rng) -> Option<Position> {
    let mut setup = Setup::empty();
    men.iter().for_each(|&man| setup.set(rng.choice(Square::all()).unwrap(), Some(man)));
    setup.turn = rng.choice(Color::ALL)?;
    let position = setup.validate().ok()?;
    Some(if rng.bool() { position } else { position.swap_colors() })
}
