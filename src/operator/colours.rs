//! Colour files, which have a Chroma colour a program that knows nothing of it.
//!
//! A `.col` file is XML. Its `colourisation` holds a `border`, and an `entry` for each run of
//! characters, with a `paper` and an `ink` for each `line`. Those hold a `colour` and a `bright`.

use roxmltree::{Document, Node};

use super::stored;
use crate::stored::store;

const CHARACTERS: usize = 128;
const LINES: usize = 8;
const BRIGHT_WHITE: u8 = 15;
/// Both are far more than the format needs. The work grows with the square of the nesting, of one
/// element's attributes, and of the namespaces.
const MAX_DEPTH: usize = 12;
const MAX_ATTRIBUTES: usize = 100;

/// A colour for each line of each character, and for the border.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colours {
    /// As Chroma's RAM has it, with the paper in the high half of each byte.
    pub(super) table: Vec<u8>,
    pub(super) border: u8,
}

store!(struct Colours as stored::Colours { table, border });

impl Colours {
    /// Reads a `.col` file, or says what is wrong with it. What it leaves out is black on white.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = crate::text::decode(bytes);
        let text = text.trim_matches(|it: char| it != '<' && it != '>');
        let document = document(text)?;
        let root =
            (named(document.root(), "colourisation").next()).ok_or("it has no <colourisation>")?;
        let mut table = vec![BRIGHT_WHITE << 4; CHARACTERS * LINES];
        for entry in named(root, "entry") {
            let (codes, lines) = (span(entry, "code", CHARACTERS)?, named(entry, "line"));
            for line in lines {
                let byte = colour(line, "paper", BRIGHT_WHITE)? << 4 | colour(line, "ink", 0)?;
                let indices = span(line, "index", LINES)?;
                for code in codes.clone() {
                    table[code * LINES..][indices.clone()].fill(byte);
                }
            }
        }
        let border = colour(root, "border", BRIGHT_WHITE)?;
        Ok(Self { table, border })
    }
}

fn document(text: &str) -> Result<Document<'_>, String> {
    let attributes = text
        .split('<')
        .map(|tag| tag.matches(['"', '\'']).count() / 2);
    let namespaces = text.matches("xmlns").count();
    if attributes.fold(namespaces, usize::max) > MAX_ATTRIBUTES {
        return Err(format!(
            "it has over {MAX_ATTRIBUTES} namespaces, or attributes in one element"
        ));
    }
    let document = Document::parse(text).map_err(|error| format!("it is not XML: {error}"))?;
    let is_too_deep = |node: Node| node.is_element() && node.ancestors().count() > MAX_DEPTH + 1;
    if document.descendants().any(is_too_deep) {
        return Err(format!("its elements are nested over {MAX_DEPTH} deep"));
    }
    Ok(document)
}

fn named<'a>(parent: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    (parent.descendants()).filter(move |node| node.tag_name().name().eq_ignore_ascii_case(name))
}

fn number(text: Option<&str>, name: &str, limit: usize) -> Result<Option<usize>, String> {
    let parse = |text: &str| text.trim().parse().ok().filter(|&number| number < limit);
    let wrong = |text| format!("{text:?} is no {name}: give 0 to {}", limit - 1);
    text.map(|text| parse(text).ok_or_else(|| wrong(text)))
        .transpose()
}

/// The characters or lines that an element stands for: a `quantity` of them, from its `first` attribute.
fn span(node: Node, first: &str, limit: usize) -> Result<std::ops::Range<usize>, String> {
    let attribute = |name: &str| {
        let found = node
            .attributes()
            .find(|it| it.name().eq_ignore_ascii_case(name));
        found.map(|it| it.value())
    };
    let start = number(attribute(first), first, limit)?;
    let start = start.ok_or_else(|| format!("a <{}> has no {first}", node.tag_name().name()))?;
    let quantity = number(attribute("quantity"), "quantity", limit + 1)?.unwrap_or(1);
    Ok(start..limit.min(start + quantity.max(1)))
}

fn colour<'a>(parent: Node<'a, 'a>, name: &'a str, default: u8) -> Result<u8, String> {
    let Some(node) = named(parent, name).next() else {
        return Ok(default);
    };
    let part = |name, limit| {
        number(
            named(node, name).next().and_then(|it| it.text()),
            name,
            limit,
        )
    };
    Ok((part("bright", 2)?.unwrap_or(0) << 3 | part("colour", 8)?.unwrap_or(0)) as u8)
}
