//! The compression: runs of values are merged pair by pair into symbols, and the symbols are
//! Huffman-coded in blocks of a fixed size.

use super::file::{Cursor, FileError, array_at, bytes_at, require};

const MAX_BLOCK_BITS: u8 = 10;
const MAX_CODE_BITS: u8 = 32;
/// Marks a symbol that is a value and no pair.
const NO_SYMBOL: u16 = 0xfff;
/// A block holds at most this many values.
const BLOCK_VALUES: u32 = 1 << 16;

#[derive(Clone, Copy)]
struct Symbol {
    /// The first half of the pair, or the value.
    left: u16,
    right: u16,
    /// How many values it stands for; zero until that is known.
    len: u32,
}

/// The codes of one length. They are consecutive numbers, and lower than all shorter codes.
struct Codes {
    bits: u8,
    /// The lowest of them, in the top bits.
    lowest: u64,
    first_symbol: u16,
}

/// One compressed list of values.
pub struct Pairs {
    block_bits: u8,
    /// The index has a signpost for each run of two to this power values.
    span_bits: u8,
    signposts: u64,
    blocks: u64,
    /// The blocks, and a few more past the end that signposts may name.
    listed_blocks: u64,
    codes: Vec<Codes>,
    symbols: Vec<Symbol>,
    signposts_at: u64,
    lengths_at: u64,
    blocks_at: u64,
}

impl Pairs {
    /// Reads the header of a list of `size` values.
    pub fn read(cursor: &mut Cursor<'_>, size: u64) -> Result<Pairs, FileError> {
        let [block_bits, span_bits, padding] = cursor.array()?;
        let blocks = u64::from(u32::from_le_bytes(cursor.array()?));
        let [longest, shortest] = cursor.array()?;
        require(
            block_bits <= MAX_BLOCK_BITS && span_bits < 32,
            "its blocks have no possible size",
        )?;
        require(
            (1..=longest).contains(&shortest) && longest <= MAX_CODE_BITS,
            "its codes have no possible length",
        )?;
        let first_symbols = cursor.items(u16::from(longest - shortest + 1))?;
        let symbol_count = cursor.word()?;
        let symbols = read_symbols(&cursor.items(symbol_count)?)?;
        cursor.skip(u64::from(symbol_count % 2));

        let (mut codes, mut lowest) = (Vec::<Codes>::new(), 0);
        for (bits, first_symbol) in (shortest..=longest).zip(first_symbols).rev() {
            let first_symbol = u16::from_le_bytes(first_symbol);
            let longer_codes =
                codes.last().map_or(0, |longer| first_symbol.wrapping_sub(longer.first_symbol));
            lowest = (lowest + u64::from(longer_codes)) / 2;
            codes.push(Codes { bits, lowest: lowest << (64 - bits), first_symbol });
        }
        codes.reverse();
        Ok(Pairs {
            block_bits,
            span_bits,
            signposts: size.div_ceil(1 << span_bits),
            blocks,
            listed_blocks: blocks + u64::from(padding),
            codes,
            symbols,
            signposts_at: 0,
            lengths_at: 0,
            blocks_at: 0,
        })
    }

    /// After the headers a file has every list's signposts, then their lengths, then their blocks.
    pub fn locate(lists: &mut [&mut Pairs], cursor: &mut Cursor<'_>) {
        for list in lists.iter_mut() {
            list.signposts_at = cursor.skip(list.signposts * 6);
        }
        for list in lists.iter_mut() {
            list.lengths_at = cursor.skip(list.listed_blocks * 2);
        }
        for list in lists {
            cursor.align(64);
            list.blocks_at = cursor.skip(list.blocks << list.block_bits);
        }
    }

    pub fn value(&self, file: &[u8], index: u64) -> Result<u16, FileError> {
        let (block, mut offset) = self.find_block(file, index)?;
        let start = self.blocks_at + (block << self.block_bits);
        let bytes = bytes_at(file, start, 1 << self.block_bits)?;
        let mut bit = 0;
        let mut symbol = loop {
            require(bit / 8 < bytes.len(), "a block ends too soon")?;
            let word = first_word(&bytes[bit / 8..]);
            let (symbol, bits) =
                self.decode(word << (bit % 8)).ok_or(FileError::Damaged("a code has no symbol"))?;
            if offset < symbol.len {
                break symbol;
            }
            (offset, bit) = (offset - symbol.len, bit + usize::from(bits));
        };
        while symbol.right != NO_SYMBOL {
            let left = self.symbols[usize::from(symbol.left)];
            symbol = match offset.checked_sub(left.len) {
                None => left,
                Some(rest) => {
                    offset = rest;
                    self.symbols[usize::from(symbol.right)]
                }
            };
        }
        Ok(symbol.left)
    }

    /// The symbol whose code is at the top of `word`, and the code's length.
    fn decode(&self, word: u64) -> Option<(Symbol, u8)> {
        let codes = self.codes.iter().find(|codes| word >= codes.lowest)?;
        let number = ((word - codes.lowest) >> (64 - codes.bits)) + u64::from(codes.first_symbol);
        Some((*self.symbols.get(number as usize)?, codes.bits))
    }

    /// The block that holds a value, and its place there. A signpost names the middle of its span.
    fn find_block(&self, file: &[u8], index: u64) -> Result<(u64, u32), FileError> {
        let (signpost, span) = (index >> self.span_bits, 1 << self.span_bits);
        let [a, b, c, d, low, high] = array_at(file, self.signposts_at + signpost * 6)?;
        let mut block = u64::from(u32::from_le_bytes([a, b, c, d]));
        let mut offset =
            i64::from(u16::from_le_bytes([low, high])) + index as i64 % span - span / 2;
        let length = |block: u64| -> Result<i64, FileError> {
            require(block < self.listed_blocks, "its index names no block")?;
            Ok(i64::from(u16::from_le_bytes(array_at(file, self.lengths_at + block * 2)?)) + 1)
        };
        while offset < 0 {
            block = block.wrapping_sub(1);
            offset += length(block)?;
        }
        loop {
            let length = length(block)?;
            if offset < length {
                return Ok((block, offset as u32));
            }
            (block, offset) = (block + 1, offset - length);
        }
    }
}

/// Zeros stand for the bytes past a block's end.
fn first_word(bytes: &[u8]) -> u64 {
    u64::from_be_bytes(bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        word
    }))
}

/// Reads the symbols' two 12-bit halves, and works out their lengths.
fn read_symbols(packed: &[[u8; 3]]) -> Result<Vec<Symbol>, FileError> {
    require(packed.len() <= NO_SYMBOL.into(), "it has too many symbols")?;
    let unpack = |&[a, b, c]: &[u8; 3]| {
        let (left, right) = (u16::from_le_bytes([a, b]) & 0xfff, u16::from_le_bytes([b, c]) >> 4);
        Symbol { left, right, len: (right == NO_SYMBOL).into() }
    };
    let mut symbols: Vec<Symbol> = packed.iter().map(unpack).collect();
    // Each pass measures the pairs whose halves are known. A cycle stops all progress.
    let mut unknown: Vec<usize> =
        (0..symbols.len()).filter(|&index| symbols[index].len == 0).collect();
    while !unknown.is_empty() {
        let before = unknown.len();
        unknown.retain(|&index| {
            let halves = [symbols[index].left, symbols[index].right];
            let [left, right] =
                halves.map(|half| symbols.get(usize::from(half)).map_or(0, |symbol| symbol.len));
            if left > 0 && right > 0 && left + right <= BLOCK_VALUES {
                symbols[index].len = left + right;
            }
            symbols[index].len == 0
        });
        require(unknown.len() < before, "a symbol is not made of others")?;
    }
    Ok(symbols)
}
