//! Writes the blocks of RFC 1951, each in the shortest of its three forms.

use super::huffman;

const END_OF_BLOCK: usize = 256;
const LONGEST_STORED: usize = 0xFFFF;
/// The order in which a block gives the lengths of the code for its codes' lengths.
const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

#[derive(Clone, Copy)]
pub enum Token {
    Byte(u8),
    Repeat { length: u16, distance: u16 },
}

impl From<(usize, usize)> for Token {
    fn from((length, distance): (usize, usize)) -> Token {
        Token::Repeat { length: length as u16, distance: distance as u16 }
    }
}

impl Token {
    pub fn length(self) -> usize {
        match self {
            Token::Byte(_) => 1,
            Token::Repeat { length, .. } => length.into(),
        }
    }
}

/// A symbol of the first or the second alphabet of a block, and the plain bits that follow it.
#[derive(Clone, Copy)]
struct Symbol {
    alphabet: usize,
    number: usize,
    extra: usize,
    extra_bits: u8,
}

impl Symbol {
    fn new(number: usize, extra: usize, extra_bits: u8) -> Symbol {
        Symbol { alphabet: 0, number, extra, extra_bits }
    }

    /// Each `1 << kept` symbols cover twice as many values as the ones before them.
    fn scaled(value: u16, kept: u32, first: usize) -> Symbol {
        let extra_bits = value.max(1).ilog2().saturating_sub(kept);
        let number = first + (extra_bits << kept) as usize + usize::from(value >> extra_bits);
        Symbol::new(number, usize::from(value) % (1 << extra_bits), extra_bits as u8)
    }
}

fn symbols(tokens: &[Token]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for &token in tokens {
        match token {
            Token::Byte(byte) => symbols.push(Symbol::new(byte.into(), 0, 0)),
            Token::Repeat { length, distance } => symbols.extend([
                if length == 258 {
                    Symbol::new(285, 0, 0)
                } else {
                    Symbol::scaled(length - 3, 2, 257)
                },
                Symbol { alphabet: 1, ..Symbol::scaled(distance - 1, 1, 0) },
            ]),
        }
    }
    symbols.push(Symbol::new(END_OF_BLOCK, 0, 0));
    symbols
}

/// A code's lengths, with runs of them shortened.
fn runs(lengths: &[u8]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        let plain = Symbol::new(run[0].into(), 0, 0);
        let mut left = run.len();
        if run[0] > 0 {
            symbols.push(plain);
            left -= 1;
        }
        while left >= 3 {
            let taken = left.min(if run[0] > 0 { 6 } else { 138 });
            symbols.push(match (run[0], taken) {
                (0, ..=10) => Symbol::new(17, taken - 3, 3),
                (0, _) => Symbol::new(18, taken - 11, 7),
                _ => Symbol::new(16, taken - 3, 2),
            });
            left -= taken;
        }
        symbols.extend(std::iter::repeat_n(plain, left));
    }
    symbols
}

fn best_lengths(symbols: &[Symbol], alphabet: usize, limit: u8) -> Vec<u8> {
    let mut counts = [0; 286];
    symbols.iter().filter(|it| it.alphabet == alphabet).for_each(|it| counts[it.number] += 1);
    huffman::lengths(&counts, limit)
}

fn fixed_lengths() -> [Vec<u8>; 2] {
    let stretches = [(8, 144), (9, 112), (7, 24), (8, 8)];
    [stretches.into_iter().flat_map(|(length, count)| vec![length; count]).collect(), vec![5; 30]]
}

fn cost(symbols: &[Symbol], lengths: &[Vec<u8>]) -> usize {
    symbols.iter().map(|it| usize::from(lengths[it.alphabet][it.number] + it.extra_bits)).sum()
}

#[derive(Default)]
pub struct Writer {
    done: Vec<u8>,
    pending: usize,
    pending_bits: u8,
}

impl Writer {
    fn bits(&mut self, value: usize, count: u8) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += count;
        while self.pending_bits >= 8 {
            self.done.push(self.pending as u8);
            (self.pending, self.pending_bits) = (self.pending >> 8, self.pending_bits - 8);
        }
    }

    /// They start at the next whole byte.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bits(0, (8 - self.pending_bits) % 8);
        self.done.extend(bytes);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes(&[]);
        self.done
    }

    pub fn stored(&mut self, mut bytes: &[u8], is_last: bool) {
        loop {
            let (now, later) = bytes.split_at(bytes.len().min(LONGEST_STORED));
            self.bits((is_last && later.is_empty()).into(), 3);
            self.bytes(
                [now.len() as u16, !(now.len() as u16)].map(u16::to_le_bytes).as_flattened(),
            );
            self.bytes(now);
            bytes = later;
            if bytes.is_empty() {
                break;
            }
        }
    }

    /// The tokens stand for the start of `input`. Gives the rest of it.
    pub fn block<'a>(&mut self, tokens: &[Token], input: &'a [u8], is_last: bool) -> &'a [u8] {
        let (plain, rest) = input.split_at(tokens.iter().map(|it| it.length()).sum());
        let (body, fixed) = (symbols(tokens), fixed_lengths());
        let own = [0, 1].map(|alphabet| best_lengths(&body, alphabet, 15));
        let header = [runs(&own[0]), runs(&own[1])].concat();
        let header_code = [best_lengths(&header, 0, 7)];
        let listed = ORDER.map(|it| header_code[0].get(it).copied().unwrap_or(0));
        let listed = &listed[..=listed.iter().rposition(|&it| it > 0).unwrap_or(0).max(3)];

        let own_bits = 14 + 3 * listed.len() + cost(&header, &header_code) + cost(&body, &own);
        let [own_size, fixed_size] = [own_bits, cost(&body, &fixed)].map(|it| (it + 3).div_ceil(8));
        if plain.len() + 4 <= own_size.min(fixed_size) {
            self.stored(plain, is_last);
        } else if fixed_size <= own_size {
            self.bits(usize::from(is_last) | 1 << 1, 3);
            self.symbols(&body, &fixed);
        } else {
            self.bits(usize::from(is_last) | 2 << 1, 3);
            self.bits(own[0].len() - 257, 5);
            self.bits(own[1].len() - 1, 5);
            self.bits(listed.len() - 4, 4);
            listed.iter().for_each(|&length| self.bits(length.into(), 3));
            self.symbols(&header, &header_code);
            self.symbols(&body, &own);
        }
        rest
    }

    fn symbols(&mut self, symbols: &[Symbol], lengths: &[Vec<u8>]) {
        let codes: Vec<_> = lengths.iter().map(|it| huffman::codes(it)).collect();
        for &Symbol { alphabet, number, extra, extra_bits } in symbols {
            self.bits(codes[alphabet][number].into(), lengths[alphabet][number]);
            self.bits(extra, extra_bits);
        }
    }
}
