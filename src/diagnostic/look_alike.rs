//! Characters from a word processor or a Chinese keyboard that pass for ASCII.

/// The ASCII character that `c` was typed or printed for.
pub fn ascii_twin(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    Some(match c {
        '！'..='～' => return char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET),
        '“' | '”' | '„' => '"',
        '‘' | '’' | '′' => '\'',
        '‐'..='―' | '−' => '-',
        '。' | '·' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '×' | '∗' => '*',
        '÷' => '/',
        '\u{37e}' => ';',
        _ => return None,
    })
}
