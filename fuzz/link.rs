//! The web page's links. Their reader is in a crate that only builds for a browser, so its file is
//! compiled here too.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use zeddy::fuzzing::Target;
use zeddy::{Format, ListingOptions, Model, Ram, parse_tape};

use crate::web_link::Link;

/// Random bytes would never pass the checksum, so the input is also tried as what a link unpacks to.
pub const LINK: Target = Target {
    name: "link",
    samples: || {
        let listing = b"10 PRINT \"HI\"\n20 GOTO 10\n";
        let tape = parse_tape("a.bas", listing, ListingOptions::default()).unwrap();
        let files = [
            ("a.bas", listing.to_vec()),
            ("a.p", Format::P.encode(&tape).unwrap()),
            ("a.tzx", Format::Tzx.encode(&tape).unwrap()),
        ];
        let both = |(name, bytes): (&str, _)| {
            let link = Link {
                name: name.into(),
                bytes,
                model: Some("zx81".into()),
                ram: Some("16K".into()),
                arrows: Some("5678".into()),
            };
            let plain = rmp_serde::to_vec_named(&link).unwrap();
            [link.pack().unwrap().into_bytes(), plain]
        };
        files.into_iter().flat_map(both).collect()
    },
    read: |bytes| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::none());
        packer.write_all(bytes).unwrap();
        let packed = URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
        follow(&format!("v1.{packed}"));
        follow(&String::from_utf8_lossy(bytes));
    },
};

fn follow(fragment: &str) {
    let link = match Link::unpack(fragment) {
        Ok(link) => link,
        Err(error) => return drop(error.to_string()),
    };
    drop(link.ram.map(|name| name.parse::<Ram>()));
    let model = link.model.and_then(|name| name.parse().ok());
    let mut options = ListingOptions::default();
    options.family = model.map(Model::family);
    if let Err(error) = parse_tape(&link.name, &link.bytes, options) {
        drop(error.to_string());
    }
}
