//! Finds repeats with the choices that zlib makes, so that lessons print the JDK's sizes. The
//! crates that compress make other choices.

use super::blocks::{Token, Writer};

const SHORTEST: usize = 3;
const LONGEST: usize = 258;
const WINDOW: usize = 1 << 15;
const FARTHEST: usize = WINDOW - LONGEST - SHORTEST - 1;
/// A shortest repeat from further back than this costs more than its bytes.
const TOO_FAR: usize = 4096;
const TOKENS_IN_BLOCK: usize = (1 << 14) - 1;

/// How hard a level looks, in lengths of repeats.
#[derive(Clone, Copy)]
struct Effort {
    /// With one this long in hand, it tries only a quarter of the places.
    good: usize,
    /// One this long is taken without a look at the next byte, or at a low level isn't indexed.
    lazy: usize,
    /// One this long ends a search.
    nice: usize,
    tries: usize,
}

const FIRST_LAZY_LEVEL: usize = 4;
const EFFORTS: [[usize; 4]; 9] = [
    [4, 4, 8, 4],
    [4, 5, 16, 8],
    [4, 6, 32, 32],
    [4, 4, 16, 16],
    [8, 16, 32, 32],
    [8, 16, 128, 128],
    [8, 32, 128, 256],
    [32, 128, 258, 1024],
    [32, 258, 258, 4096],
];

/// `is_wrapped` adds the header and the checksum of RFC 1950.
pub fn compress(input: &[u8], level: usize, is_wrapped: bool) -> Vec<u8> {
    let mut out = Writer::default();
    if is_wrapped {
        out.bytes(&[0x78, [0x01, 0x01, 0x5E, 0x5E, 0x5E, 0x5E, 0x9C, 0xDA, 0xDA, 0xDA][level]]);
    }
    if level == 0 {
        out.stored(input, true);
    } else {
        let [good, lazy, nice, tries] = EFFORTS[level - 1];
        let (latest, earlier) = (vec![0; WINDOW], vec![0; WINDOW]);
        let search = Search { input, effort: Effort { good, lazy, nice, tries }, latest, earlier };
        let tokens = if level < FIRST_LAZY_LEVEL { search.greedy() } else { search.lazy() };
        let (blocks, last) = tokens.as_chunks::<TOKENS_IN_BLOCK>();
        let rest = blocks.iter().fold(input, |rest, block| out.block(block, rest, false));
        out.block(last, rest, true);
    }
    if is_wrapped {
        out.bytes(&miniz_oxide::mz_adler32_oxide(1, input).to_be_bytes());
    }
    out.finish()
}

struct Search<'a> {
    input: &'a [u8],
    effort: Effort,
    /// By a hash of three bytes, where they last started. Zero is nowhere.
    latest: Vec<usize>,
    /// By place, the one before it with the same hash.
    earlier: Vec<usize>,
}

impl Search<'_> {
    /// Gives the last place that started alike.
    fn index(&mut self, at: usize) -> usize {
        let Some(next) = self.input.get(at..at + SHORTEST) else { return 0 };
        let hash = next.iter().fold(0, |hash, &it| hash << 5 ^ usize::from(it)) % WINDOW;
        self.earlier[at % WINDOW] = std::mem::replace(&mut self.latest[hash], at);
        self.earlier[at % WINDOW]
    }

    /// The length and the distance of the longest repeat that beats `known`.
    fn longest(&self, at: usize, mut place: usize, known: usize) -> Option<(usize, usize)> {
        if place == 0 || at - place > FARTHEST {
            return None;
        }
        let wanted = &self.input[at..self.input.len().min(at + LONGEST)];
        let Effort { good, nice, tries, .. } = self.effort;
        let (mut best, mut most) = (None, known);
        for _ in 0..if known >= good { tries / 4 } else { tries } {
            let length =
                wanted.iter().zip(&self.input[place..]).take_while(|(a, b)| a == b).count();
            if length > most {
                (best, most) = (Some((length, at - place)), length);
            }
            place = self.earlier[place % WINDOW];
            if best.is_some() && most >= nice.min(wanted.len())
                || place <= at.saturating_sub(FARTHEST)
            {
                break;
            }
        }
        best
    }

    fn greedy(mut self) -> Vec<Token> {
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(&byte) = self.input.get(at) {
            let place = self.index(at);
            let token =
                self.longest(at, place, SHORTEST - 1).map_or(Token::Byte(byte), Token::from);
            if token.length() <= self.effort.lazy {
                (at + 1..at + token.length()).for_each(|it| _ = self.index(it));
            }
            at += token.length();
            tokens.push(token);
        }
        tokens
    }

    /// Takes a repeat only if the next byte starts no longer one.
    fn lazy(mut self) -> Vec<Token> {
        let (mut tokens, mut at, mut held) = (Vec::new(), 0, None::<Token>);
        while let Some(&byte) = self.input.get(at) {
            let (place, known) = (self.index(at), held.map_or(1, Token::length).max(SHORTEST - 1));
            let better = (known < self.effort.lazy).then(|| self.longest(at, place, known));
            let better =
                better.flatten().filter(|&(length, far)| length > SHORTEST || far <= TOO_FAR);
            if better.is_none() && known >= SHORTEST {
                tokens.extend(held.take());
                (at + 1..at + known - 1).for_each(|it| _ = self.index(it));
                at += known - 1;
            } else {
                tokens.extend(held.map(|_| Token::Byte(self.input[at - 1])));
                held = Some(better.map_or(Token::Byte(byte), Token::from));
                at += 1;
            }
        }
        tokens.extend(held);
        tokens
    }
}
