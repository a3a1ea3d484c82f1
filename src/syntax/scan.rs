//! Finds the ends of words, literals and comments in raw bytes.

/// Whether the byte can be part of a name or a number.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The end of the name or number that starts at `start`.
pub fn word_end(bytes: &[u8], start: usize) -> usize {
    start + bytes[start..].iter().take_while(|&&byte| is_word_byte(byte)).count()
}

/// The end of the line that holds `at`, before its line ending.
pub fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// The end of the literal whose quote is at `start`, or `Err` of where it breaks off.
pub fn literal_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let is_block = bytes[start..].starts_with(b"\"\"\"");
    let quote = &bytes[start..start + if is_block { 3 } else { 1 }];
    let mut at = start + quote.len();
    let mut escaped = false;
    while let Some(&byte) = bytes.get(at) {
        if !is_block && matches!(byte, b'\n' | b'\r') {
            break;
        }
        if !escaped && byte == quote[0] && bytes[at..].starts_with(quote) {
            return Ok(at + quote.len());
        }
        escaped = !escaped && byte == b'\\';
        at += 1;
    }
    Err(at)
}

/// If a comment starts at `start`: its end, or `Err` of the end of the text if it isn't closed.
pub fn comment_end(bytes: &[u8], start: usize) -> Option<Result<usize, usize>> {
    match &bytes[start..] {
        [b'/', b'/', ..] => Some(Ok(line_end(bytes, start))),
        [b'/', b'*', inside @ ..] => {
            let star =
                memchr::memchr_iter(b'*', inside).find(|&at| inside.get(at + 1) == Some(&b'/'));
            Some(star.map(|at| start + at + 4).ok_or(bytes.len()))
        }
        _ => None,
    }
}

/// The end of the word, literal or single symbol that starts at `start`.
pub fn token_end(bytes: &[u8], start: usize) -> usize {
    match bytes.get(start) {
        None => start,
        Some(b'"' | b'\'') => literal_end(bytes, start).unwrap_or_else(|end| end),
        Some(&byte) if is_word_byte(byte) => word_end(bytes, start),
        Some(_) => start + 1,
    }
}
