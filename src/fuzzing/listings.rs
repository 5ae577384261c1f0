//! BASIC from text and back.

use super::Target;
use crate::basic::{
    Dialect, Entry, Family, Image, Names, Options, compile, keystrokes, list, variables,
};

const ICHING: &str = include_str!("../../tapes/iching.bas");
const DIALECTS: [Dialect; 4] = [
    Dialect::Zeddy,
    Dialect::Zmakebas,
    Dialect::Zxtext2p,
    Dialect::Magazine,
];
const FAMILIES: [Option<Family>; 3] = [None, Some(Family::Zx81), Some(Family::Zx80)];

/// The first byte chooses the family and the dialect, and the rest is the text.
pub const LISTING: Target = Target {
    name: "listing",
    samples: || {
        let texts = [
            ICHING,
            "10 LET A$(2 TO)=\"%A{PI}\\::\"+STR$ -1.5E3\n20 IF NOT A THEN GOTO 10\n",
            "# a comment\n@top: print \"a\\{7}`\";\\\n tab 3\ngoto @top\n",
            "10 DIM A(3)\n20 FOR I=1 TO RND(3)\n30 GO SUB PEEK(9)\n",
        ];
        let choices = |text: &'static str| (0..15).map(|how| [&[how], text.as_bytes()].concat());
        texts.into_iter().flat_map(choices).collect()
    },
    read: |bytes| {
        let Some((&how, text)) = bytes.split_first() else {
            return;
        };
        let (how, text) = (usize::from(how), String::from_utf8_lossy(text));
        let options = Options {
            family: FAMILIES[how % 3],
            dialect: DIALECTS.get(how / 3).copied(),
            fallback: DIALECTS.get(how >> 5).copied(),
        };
        match compile(&text, options) {
            Ok(image) => use_program(&image),
            Err(error) => drop(error.to_string()),
        }
        let (family, line) = (options.family.unwrap_or_default(), text.lines().next());
        let entry = [Entry::Line, Entry::Number, Entry::Text][how / 4 % 3];
        drop(keystrokes(
            family,
            line.unwrap_or_default(),
            entry,
            &Names::default(),
        ));
    },
};

/// A program for each family.
pub fn images() -> [Image; 2] {
    let zx80 = Options {
        family: Some(Family::Zx80),
        ..Options::default()
    };
    [
        compile(ICHING, Options::default()),
        compile("10 INPUT A\n20 IF A>1 THEN PRINT \"X\";RND(A)\n", zx80),
    ]
    .map(Result::unwrap)
}

/// Looks at every part of a program, and checks that its listing gives it back.
pub fn use_program(image: &Image) {
    let family = image.family();
    drop((image.ram_kb(), image.start_command(), Names::of(image)));
    variables(family, image.variables()).for_each(drop);
    let listing = list(image);
    // A file can claim the last bytes of memory, which BASIC needs for its stacks.
    let fits = image.end() < 0xFF00;
    if fits && listing.warnings.is_empty() && !image.program().is_empty() {
        let options = Options {
            family: Some(family),
            ..Options::default()
        };
        let again = compile(&listing.text, options);
        let again = again.unwrap_or_else(|error| panic!("{error}\n{}", listing.text));
        assert_eq!(again.program(), image.program(), "{}", listing.text);
    }
}
