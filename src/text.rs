//! Text files as editors save them. Every reader of text turns its bytes into text here.

use std::borrow::Cow;

/// The text in `bytes`, which are UTF-8, or UTF-16 after a byte order mark. The mark is dropped, and
/// whatever is in neither encoding becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `text` without the Ctrl-Z with which MS-DOS ended a file, or the NULs that fill its last block.
pub fn unpadded(text: &str) -> &str {
    const PADDING: [char; 2] = ['\u{1A}', '\0'];
    let content = text.trim_end_matches(|it: char| it.is_whitespace() || PADDING.contains(&it));
    let padding = text[content.len()..].find(PADDING);
    padding.map_or(text, |offset| &text[..content.len() + offset])
}

/// `text`, [`unpadded`], with `\n` for each kind of line end.
pub fn normalised(text: &str) -> String {
    unpadded(text).replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines of a stream, [`decode`]d and [`normalised`], each as soon as it has arrived. A CRLF ends
/// two lines, of which the second is empty.
#[cfg(feature = "frontend")]
pub fn lines(source: impl std::io::BufRead) -> impl Iterator<Item = std::io::Result<String>> {
    const MAX_MEGABYTES: u64 = 1;
    let (mut decoder, mut bytes) = (encoding_rs::UTF_8.new_decoder(), source.bytes());
    let mut read = move || {
        let mut line = String::new();
        for byte in &mut bytes {
            line.reserve(decoder.max_utf8_buffer_length(1).unwrap_or_default());
            let _ = decoder.decode_to_string(&[byte?], &mut line, false);
            if line.ends_with(['\n', '\r']) {
                break;
            } else if line.len() as u64 > MAX_MEGABYTES << 20 {
                return Err(crate::limit::too_big(MAX_MEGABYTES, "a line"));
            }
        }
        Ok((!line.is_empty()).then(|| normalised(&line)))
    };
    std::iter::from_fn(move || read().transpose())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_goes_only_from_the_end() {
        for saved in ["A\0B\r\n", "A\0B\r\x1A", "A\0B\n\x1A\r\n\0\0"] {
            assert_eq!(normalised(saved), "A\0B\n");
        }
    }

    #[test]
    #[cfg(feature = "frontend")]
    fn a_line_is_given_before_more_arrives_and_an_endless_one_is_refused() {
        use std::io::{BufReader, Read, repeat};
        let mut lines = lines(BufReader::new(b"c\n".chain(repeat(b'x'))));
        assert_eq!(lines.next().unwrap().unwrap(), "c\n");
        let refusal = lines.next().unwrap().unwrap_err().to_string();
        assert_eq!(refusal, "it is over 1 MB, which is too big for a line");
    }
}
