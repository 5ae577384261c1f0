//! The words that the tools share: times, keys and BASIC lines.

use super::Result;
use crate::basic::{Image, list_line};
use crate::machine::{CLOCK_HZ, FRAME, Key, Keys, Stick};

/// The longest time that can be asked for: a day.
pub const MAX_SECONDS: f64 = 86_400.0;

/// How much of a line's text is shown. A REM may hold kilobytes of code.
const TEXT_WIDTH: usize = 72;

/// A line as it was before a web page or a word processor had it: with straight quotes, and with
/// plain spaces between its words. What is inside quotes is kept, since it may be a file's name.
pub fn plain(line: &str) -> String {
    let mut opener = None;
    let undo = |character: char| match (opener, character) {
        (None, '"' | '“' | '”' | '„') => {
            opener = Some(character);
            '"'
        }
        (Some(_), '"') | (Some('“' | '”' | '„'), '“' | '”') => {
            opener = None;
            '"'
        }
        (None, space) if space.is_whitespace() => ' ',
        _ => character,
    };
    // Files that were joined each bring a byte order mark.
    line.trim_start_matches('\u{FEFF}')
        .chars()
        .map(undo)
        .collect()
}

/// The first word, in lower case, and the rest.
pub fn first_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// What comes before `keyword`, and what comes after it if it is there. Text in quotes is passed over.
pub fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let padded = format!(" {} ", text.to_ascii_lowercase().replace('\t', " "));
    let is_unquoted = |&at: &usize| !padded[..at].contains('"') || !padded[at..].contains('"');
    let word = format!(" {keyword} ");
    match padded
        .match_indices(&word)
        .map(|(at, _)| at)
        .find(is_unquoted)
    {
        Some(at) => (text[..at].trim(), Some(text[at + keyword.len()..].trim())),
        None => (text.trim(), None),
    }
}

/// An emulated time, such as `2s`, `1.5 seconds`, `20ms`, `10 frames` or `207t`, in T-states.
pub fn duration(text: &str) -> Result<u64> {
    let bad =
        || format!("`{text}` is not a time of up to a day, such as 2s, 20ms, 10 frames or 207t");
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).ok_or_else(bad)?);
    let unit = match unit.trim().to_ascii_lowercase().as_str() {
        "s" | "second" | "seconds" => CLOCK_HZ,
        "ms" => CLOCK_HZ / 1000,
        "f" | "frame" | "frames" => FRAME,
        "t" => 1,
        _ => return Err(bad()),
    };
    let tstates = number.trim().parse::<f64>().map_err(|_| bad())? * unit as f64;
    let allowed = 0.0..=MAX_SECONDS * CLOCK_HZ as f64;
    allowed
        .contains(&tstates)
        .then(|| tstates.round() as u64)
        .ok_or_else(bad)
}

/// T-states as seconds, for a message.
pub fn seconds(tstates: u64) -> String {
    format!(
        "{} s",
        (tstates as f64 / CLOCK_HZ as f64 * 1000.0).round() / 1000.0
    )
}

/// A line of the program as it is listed, or just its number if it is not there.
pub fn line_text(image: Option<&Image>, number: u16) -> String {
    let found =
        image.and_then(|image| Some((image, image.lines().find(|line| line.number == number)?)));
    let text = found.map_or(number.to_string(), |(image, line)| {
        list_line(image.family(), line)
    });
    match text.char_indices().nth(TEXT_WIDTH) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// Keys by their legends, apart or joined: `5`, `shift+0`, `Q P`.
pub fn keys(text: &str) -> Result<Keys> {
    let key = |name: &str| match name.to_ascii_lowercase().as_str() {
        "enter" => Some(Keys::from(Key::NEWLINE)),
        "break" => Some(Key::SPACE.into()),
        "left" => Some(Stick::Left.into()),
        "down" => Some(Stick::Down.into()),
        "up" => Some(Stick::Up.into()),
        "right" => Some(Stick::Right.into()),
        "fire" => Some(Stick::Fire.into()),
        _ => Key::all()
            .find(|key| key.to_string().eq_ignore_ascii_case(name))
            .map(Keys::from),
    };
    let names = text.split(['+', ' ', '\t']).filter(|name| !name.is_empty());
    let keys: Keys = names
        .map(|name| {
            key(name).ok_or(format!(
                "`{name}` is not a key: there are A-Z, 0-9, . shift, space and newline, and the joystick's left, down, up, right and fire"
            ))
        })
        .collect::<Result<_>>()?;
    if keys.is_empty() {
        Err("name a key".into())
    } else {
        Ok(keys)
    }
}

/// The keys that stay down when those in `text`, or all, are let go.
pub fn release(held: Keys, text: &str) -> Result<Keys> {
    let released = if text.is_empty() { held } else { keys(text)? };
    Ok(held.without(released))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_units_and_a_limit() {
        assert_eq!(duration("1.5 Seconds"), Ok(4_875_000));
        assert_eq!(duration("2f"), Ok(2 * FRAME));
        for bad in ["5", "-1s", "s", "90000s", "1 week", "NaNs"] {
            assert!(duration(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn curly_quotes_and_fixed_spaces_are_undone_outside_a_name() {
        assert_eq!(plain("find\u{A0}“A” „B“"), r#"find "A" "B""#);
        let name = "load \"The\u{A0}“Best”.p\"";
        assert_eq!(plain(name), name);
    }

    #[test]
    fn quoted_text_may_end_in_any_character() {
        let text = r#"text "▄£" within 2s"#;
        assert_eq!(
            split_at_keyword(text, "within"),
            (r#"text "▄£""#, Some("2s"))
        );
    }

    #[test]
    fn a_keyword_in_quotes_is_text() {
        let text = r#"text "£ within 5" WITHIN 2s"#;
        assert_eq!(
            split_at_keyword(text, "within"),
            (r#"text "£ within 5""#, Some("2s"))
        );
        assert_eq!(split_at_keyword("if a", "if"), ("", Some("a")));
        assert_eq!(split_at_keyword("shift", "if"), ("shift", None));
    }
}
