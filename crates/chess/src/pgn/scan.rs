//! Searching text eight bytes at a time. Tokens are too short to repay a call to vector code.

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// The index of the first byte below `bound`, or 8. A borrow can only mislead about later bytes.
#[inline(always)]
pub(super) fn first_below(bound: u8, bytes: u64) -> usize {
    let marks = bytes.wrapping_sub(ONES * u64::from(bound)) & !bytes & ONES << 7;
    marks.trailing_zeros() as usize / 8
}

/// The index of the first `wanted` or line break.
#[inline(always)]
pub(super) fn find_or_line_end(wanted: u8, bytes: &[u8]) -> Option<usize> {
    find_either(wanted, b'\n', bytes)
}

#[inline(always)]
pub(super) fn find_either(one: u8, other: u8, bytes: &[u8]) -> Option<usize> {
    let in_chunk = |chunk| first_equal(one, chunk).min(first_equal(other, chunk));
    find(bytes, in_chunk, |byte| byte == one || byte == other)
}

/// The index of the first line break or ASCII from `{` up: one addition finds both braces.
#[inline(always)]
pub(super) fn find_brace_or_line_end(bytes: &[u8]) -> Option<usize> {
    let in_chunk = |chunk: u64| {
        let marks = ((chunk & !(ONES << 7)) + ONES * u64::from(0x80 - b'{')) & !chunk & ONES << 7;
        (marks.trailing_zeros() as usize / 8).min(first_equal(b'\n', chunk))
    };
    find(bytes, in_chunk, |byte| matches!(byte, b'{'..0x80 | b'\n'))
}

#[inline(always)]
fn first_equal(wanted: u8, bytes: u64) -> usize {
    first_below(1, bytes ^ (ONES * u64::from(wanted)))
}

#[inline(always)]
fn find(
    bytes: &[u8],
    in_chunk: impl Fn(u64) -> usize,
    is_wanted: impl Fn(u8) -> bool,
) -> Option<usize> {
    let find_in = |start: usize, chunk: &[u8; 8]| {
        Some(in_chunk(u64::from_le_bytes(*chunk)))
            .filter(|&found| found < 8)
            .map(|found| start + found)
    };
    let Some(last) = bytes.last_chunk() else {
        return bytes.iter().position(|&byte| is_wanted(byte));
    };
    let mut chunks = bytes.as_chunks().0.iter().enumerate();
    chunks
        .find_map(|(index, chunk)| find_in(8 * index, chunk))
        .or_else(|| find_in(bytes.len() - 8, last))
}

/// A table that says of each byte whether it is among `members`.
pub(super) const fn byte_set(mut members: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    while let [first, rest @ ..] = members {
        table[*first as usize] = true;
        members = rest;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_agree_with_plain_ones() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let bytes: Vec<u8> = (0..random.usize(..60)).map(|_| random.u8(..)).collect();
            let plain = bytes.iter().position(|&byte| byte == b'}' || byte == b'\n');
            assert_eq!(find_or_line_end(b'}', &bytes), plain);
            let plain = bytes.iter().position(|byte| b"{|}~\x7f\n".contains(byte));
            assert_eq!(find_brace_or_line_end(&bytes), plain);
            let Some(&first) = bytes.first_chunk() else { continue };
            let plain = first.iter().position(|&byte| byte < b'!').unwrap_or(8);
            assert_eq!(first_below(b'!', u64::from_le_bytes(first)), plain);
        }
    }
}
