use super::*;

fn random_record(seed: u64) -> Record {
    let mut rng = fastrand::Rng::with_seed(seed);
    let start = Position::double_chess960(rng.u32(..960), rng.u32(..960)).unwrap();
    let plies = (0..rng.usize(..60)).scan(start, |position, _| {
        let mv = rng.choice(position.legal_moves().to_vec())?;
        *position = position.play(mv);
        Some((mv, rng.i16(..)))
    });
    let winner = [None, Some(Color::White), Some(Color::Black)][seed as usize % 3];
    Record { start, plies: plies.collect(), winner }
}

fn read_all(bytes: &[u8]) -> (Vec<Record>, usize) {
    let mut records = Vec::new();
    let damaged = read::read(bytes, |record| records.push(record)).unwrap();
    (records, damaged)
}

#[test]
fn records_come_back_from_a_file_larger_than_the_buffer() {
    let records: Vec<_> = (0..7000).map(random_record).collect();
    let bytes: Vec<u8> = records.iter().flat_map(Record::encode).collect();
    assert!(bytes.len() > 1_200_000);
    assert!(read_all(&bytes) == (records, 0));
}

#[test]
fn a_record_torn_anywhere_spoils_neither_neighbour() {
    let [first, torn, last] = [1, 2, 3].map(random_record);
    for kept in 0..torn.encode().len() {
        let bytes = [&first.encode(), &torn.encode()[..kept], &last.encode()].concat();
        assert_eq!(read_all(&bytes), (vec![first.clone(), last.clone()], kept));
    }
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    let whole = random_record(4).encode();
    for index in 0..whole.len() {
        let mut bytes = whole.clone();
        bytes[index] ^= 0x10;
        assert_eq!(read_all(&bytes), (vec![], whole.len()));
    }
}

#[test]
fn a_newer_format_and_an_endless_stream_of_junk_are_refused() {
    let newer = [MARK.as_slice(), &[2, 0, 0], &checksum(2, &[]).to_le_bytes()].concat();
    assert!(read::read(newer.as_slice(), drop).unwrap_err().to_string().contains("format 2"));
    assert!(read::read(std::io::repeat(0), drop).unwrap_err().to_string().contains("no game"));
}

#[test]
fn format_1_still_opens() {
    let stored = b"HMG\x01\x28\x00\x85\x5c\x1d\x5f\x02\x1e\
        4k3/8/8/8/8/8/8/4K2R w H - 0 1\xc4\x21\xf4\x01\xfc\x1c\xf9\xff";
    let start: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse().unwrap();
    let castle = start.parse_move("O-O").unwrap();
    let plies = vec![(castle, 500), (start.play(castle).parse_move("Kd7").unwrap(), -7)];
    assert_eq!(read_all(stored), (vec![Record { start, plies, winner: Some(Color::White) }], 0));
}
