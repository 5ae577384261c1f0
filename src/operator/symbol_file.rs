//! The symbol files that assemblers write. A ROM's profile comes from one, and so do the debugger's names.
//!
//! ```text
//! pasmo      draw EQU 04082H
//! sjasmplus  draw: EQU 0x00004082
//! z88dk      _draw = $4082 ; addr, public, , game_c, code_compiler, game.c:12
//! ```

/// A line's name and value, and whether it may be an address.
pub fn definition(line: &str) -> Option<(&str, u16, bool)> {
    let (code, comment) = line.split_once(';').unwrap_or((line, ""));
    let mut words = code
        .split(|it: char| it.is_whitespace() || it == ':' || it == '=')
        .filter(|word| !word.is_empty());
    let (name, value) = (
        words.next()?,
        words.find(|word| !word.eq_ignore_ascii_case("equ"))?,
    );
    let value = u16::try_from(number(value)?).ok()?;
    let is_name = name.starts_with(is_name_start) && name.chars().all(is_name_character);
    (is_name && words.next().is_none()).then_some((
        name,
        value,
        !comment.trim().starts_with("const"),
    ))
}

pub fn is_name_start(c: char) -> bool {
    c.is_ascii_alphabetic() || "_.@".contains(c)
}

pub fn is_name_character(c: char) -> bool {
    is_name_start(c) || c.is_ascii_digit()
}

/// A decimal, or hexadecimal as `$4082`, `0x4082` or `4082h`, or binary as `%101`.
pub fn number(word: &str) -> Option<i64> {
    let word = word.to_ascii_lowercase();
    let suffixed = word
        .strip_suffix('h')
        .filter(|_| word.starts_with(|c: char| c.is_ascii_digit()));
    match (
        word.strip_prefix('$')
            .or(word.strip_prefix("0x"))
            .or(suffixed),
        word.strip_prefix('%'),
    ) {
        (Some(hex), _) => i64::from_str_radix(hex, 16).ok(),
        (_, Some(binary)) => i64::from_str_radix(binary, 2).ok(),
        _ => word.parse().ok(),
    }
}
