//! Files of self-play games. An input is read as it is, and as the version and body of a record.

use halfmove_training::record::{self, MARK, Record};

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "self-play",
    check,
    seeds: &[
        b"\x01\x02\x18k7/8/K7/8/8/8/8/7R w - -\xc7\x1f\xff\x7f",
        b"\x01\x01\x1b4k3/P7/8/8/8/8/8/4K2R w H -\xc4\x21\x10\0\x3c\x1d\xf0\xff",
    ],
};

fn check(input: &[u8]) -> Option<()> {
    read(input);
    let (&version, body) = input.split_first()?;
    let length = u16::try_from(body.len()).ok()?.to_le_bytes();
    let file =
        [MARK, &[version][..], &length, &crc32fast::hash(input).to_le_bytes(), body].concat();
    let (records, damaged) = read(&file)?;
    let ([record], 0) = (&records[..], damaged) else { panic!("a whole record was passed over") };
    assert!(record.replay().all(|(position, mv, _)| position.is_legal(mv)));

    // A record that a kill has torn spoils neither of its neighbours.
    let whole = record.encode();
    let torn = &whole[..usize::from(input[input.len() - 1]) % whole.len()];
    let (again, damaged) = read(&[&whole, torn, &whole].concat()).unwrap();
    assert_eq!((again, damaged), (vec![record.clone(); 2], torn.len()));
    Some(())
}

fn read(file: &[u8]) -> Option<(Vec<Record>, usize)> {
    let mut records = Vec::new();
    let damaged = accepted(record::read(file, |record| records.push(record)))?;
    Some((records, damaged))
}
