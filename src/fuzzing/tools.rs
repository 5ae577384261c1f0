//! The files of the developer tools.

use std::sync::LazyLock;

use super::Target;
use crate::debug::{Files, Place, Result, Script, Symbols};
use crate::machine::{Picture, View};
use crate::operator::{Config, Operator, Rom};

static MACHINE: LazyLock<(Operator, Symbols)> = LazyLock::new(|| {
    let mut zx = Operator::power_on(Config::default());
    zx.enter("LET A=7").unwrap();
    let symbols = Symbols::of_machine(zx.family(), zx.rom().symbols().unwrap());
    (zx, symbols)
});

/// Every text file holds this text, and every picture is the machine's own. Nothing can be written.
pub struct NoDisk<'a>(pub &'a str);

impl Files for NoDisk<'_> {
    fn read_symbols(&self, _: &str) -> Result<String> {
        Ok(self.0.into())
    }

    fn read_picture(&self, _: &str) -> Result<Picture> {
        Ok(MACHINE.0.picture(View::Bordered))
    }

    fn save_snapshot(&self, name: &str, _: &Operator) -> Result {
        Err(name.into())
    }

    fn save_picture(&self, name: &str, _: &Picture) -> Result {
        Err(name.into())
    }
}

pub const SCRIPT: Target = Target {
    name: "script",
    samples: || {
        let samples = [
            include_str!("../../tapes/iching.zxtest"),
            "symbols \"a.sym\"\nlimit 2.5 s\npress SHIFT+A for 3 frames\nhold 5 8\nrelease 5\n\
             poke D_FILE+1 $26,%101,0x7F\nwait 20ms\nwait until address 4082h within 1s\n\
             at 1.5s begin\nat 2s hold 5\nsnapshot a.zeddy\nscreenshot a.png\nend\n",
            "expect that ([E_LINE]-HL*2)/(A%3)<<4>=-1&&!BC\nexpect no row 3 \"A%B\"\n\
             expect variable A 7\nwait memory 16514 1 2\nexpect report 0/0\nexpect text \"0\"\n",
        ];
        samples.map(Vec::from).into()
    },
    read: |bytes| {
        if let Ok(script) = Script::parse("a.zxtest", &String::from_utf8_lossy(bytes)) {
            script.rehearse(&MACHINE.0, &MACHINE.1, &NoDisk(""));
        }
    },
};

/// Symbol and line files, one after another, with a form feed between them. The debugger reads
/// these, and so does the operator when one lies beside a ROM.
pub const SYMBOLS: Target = Target {
    name: "symbols",
    samples: || {
        let samples = [
            "watch_key_wait EQU 004C1H\r\npin_0038 EQU 00038H\r\ngame.loop: EQU 0x00004090\r\n",
            include_str!("../../tests/debugging/eightyone.sym"),
            include_str!("../../tests/debugging/sjasmplus/count.sld"),
            include_str!("../../tests/debugging/sjasmplus/count.lst"),
            include_str!("../../tests/debugging/z88dk/debug.map"),
            concat!(
                include_str!("../../tests/debugging/z88dk/sum.map"),
                "\x0C",
                include_str!("../../tests/debugging/z88dk/start.lis"),
            ),
        ];
        samples.map(Vec::from).into()
    },
    read: |bytes| {
        let (text, mut symbols) = (String::from_utf8_lossy(bytes), Symbols::default());
        for file in text.split('\x0C') {
            drop(symbols.read("a.map", &NoDisk(file)));
        }
        let words = text.split_whitespace().take(50);
        let values = words.filter_map(|word| symbols.value(word));
        for value in values.chain([0, u16::MAX]) {
            assert!(!symbols.name(value).is_empty());
        }
        symbols.data_labels().for_each(drop);
        let lines = &symbols.lines;
        for (address, source, row) in lines.code().take(8) {
            lines.starts_row(address);
            drop(
                (lines.find_file(&source.name)).and_then(|file| lines.trigger(Place { file, row })),
            );
        }
        drop(Rom::described("a.rom", &[], &text));
    },
};
