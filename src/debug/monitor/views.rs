//! What the monitor shows.

use super::Session;
use crate::basic::{Image, variables};
use crate::debug::Result;
use crate::debug::debugger::Halt;
use crate::debug::guard::Victim;
use crate::debug::symbols::ROM_END;
use crate::debug::words::{line_text, seconds};
use crate::machine::CycleKind;
use crate::z80::disassemble;

const BYTES_IN_A_ROW: usize = 16;
const LINES_LISTED: usize = 10;
/// Smaller words are more often numbers than the addresses of ROM routines.
const FIRST_NAMED: u16 = 0x0200;

impl Session {
    /// Why a run that began at `start` has ended.
    pub(super) fn explain(&self, halt: Halt, start: u64) -> String {
        match halt {
            Halt::Arrived => String::new(),
            Halt::Hit(hit) => {
                let stop = self.debugger.stops.iter().find(|stop| stop.0 == hit.number);
                let mut text = format!(
                    "Stopped by {}: {}\n",
                    hit.number,
                    stop.map_or("", |stop| &stop.1.text)
                );
                if let Some((pc, cycle)) = hit.access {
                    let (verb, place) = match cycle.kind {
                        CycleKind::Input => ("read", format!("from port ${:04X}", cycle.address)),
                        CycleKind::Output => ("wrote", format!("to port ${:04X}", cycle.address)),
                        CycleKind::Read => {
                            ("read", format!("from {}", self.symbols.name(cycle.address)))
                        }
                        _ => ("wrote", format!("to {}", self.symbols.name(cycle.address))),
                    };
                    let (name, instruction) = (self.symbols.name(pc), self.instruction(pc).0);
                    text += &format!(
                        "`{instruction}` at {name} {verb} ${:02X} {place}\n",
                        cycle.data
                    );
                }
                text
            }
            Halt::Damage(damage) => {
                let (register, role) = match damage.victim {
                    Victim::Ix => (
                        "IX",
                        "the display jumps to the address in IX twice a frame,\nand this one leads to no display routine",
                    ),
                    Victim::AlternateAf => (
                        "AF'",
                        "the NMI counts the lines of the margins in A',\nso both that count and the program's value are lost",
                    ),
                };
                format!(
                    "Stopped before an instruction that ruins the display by changing {register}.\n\
                     In SLOW mode {role}. Use another register, or FAST mode.\n"
                )
            }
            Halt::Idle => match self.operator().report() {
                Some(report) => {
                    format!("Report {report}. The machine waits for a line: `type` gives it one.\n")
                }
                None => "The machine waits for a line: `type` gives it one.\n".into(),
            },
            Halt::OutOfTime => format!(
                "Ran for {}.\n",
                seconds(self.operator().clock().saturating_sub(start))
            ),
            Halt::Oldest => "Nothing earlier is remembered.\n".into(),
        }
    }

    /// The instruction that is next, and the BASIC line if the ROM is at work on one.
    pub fn position(&self) -> String {
        let subject = self.debugger.subject();
        let pc = subject.cpu().pc;
        let line = subject.line.filter(|_| pc < ROM_END);
        let line = line.map(|line| line_text(self.operator().image().as_ref(), line) + "\n");
        let state = match (subject.cpu().halted, subject.in_display()) {
            (true, _) => "  (halted)",
            (_, true) => "  (in the display)",
            _ => "",
        };
        format!(
            "{}{}{state}\n",
            line.unwrap_or_default(),
            self.instruction_row(pc).0
        )
    }

    fn instruction(&self, address: u16) -> (String, u16) {
        let bytes = [0, 1, 2, 3].map(|offset| self.machine().peek(address.wrapping_add(offset)));
        let is_jump = matches!(bytes[0], 0x10 | 0x18 | 0xC3 | 0xCD)
            || matches!(bytes[0] & 0xC7, 0x00 | 0xC2 | 0xC4);
        let name = |word| {
            self.symbols
                .label(word)
                .filter(|_| is_jump || word >= FIRST_NAMED)
                .map(String::from)
        };
        let instruction = disassemble(bytes, address, &name);
        (instruction.text, instruction.length)
    }

    fn instruction_row(&self, address: u16) -> (String, u16) {
        let (text, length) = self.instruction(address);
        let bytes = (0..length)
            .map(|offset| format!("{:02X}", self.machine().peek(address.wrapping_add(offset))));
        let name = self
            .symbols
            .locate(address)
            .map(|_| self.symbols.name(address));
        (
            format!(
                "{address:04X}  {:8}  {:20}  {text}",
                bytes.collect::<String>(),
                name.unwrap_or_default()
            ),
            length,
        )
    }

    pub(super) fn disassembly(&self, mut address: u16, count: u16) -> String {
        let mut text = String::new();
        for _ in 0..count {
            let (row, length) = self.instruction_row(address);
            text.extend([&row, "\n"]);
            address = address.wrapping_add(length);
        }
        text
    }

    pub(super) fn registers(&self) -> String {
        let (machine, cpu) = (self.machine(), self.machine().cpu());
        let flag = |(bit, name): (usize, char)| if cpu.f << bit & 0x80 != 0 { name } else { '-' };
        let flags: String = "SZ5H3PNC".chars().enumerate().map(flag).collect();
        let on = |is_on| if is_on { "on" } else { "off" };
        let ((line, tstate), signals) = (machine.beam(), machine.signals());
        [
            format!(
                "AF  {:04X}  BC  {:04X}  DE  {:04X}  HL  {:04X}  flags {flags}\n",
                cpu.af(),
                cpu.bc,
                cpu.de,
                cpu.hl
            ),
            format!(
                "AF' {:04X}  BC' {:04X}  DE' {:04X}  HL' {:04X}  ",
                cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt
            ),
            format!("I {:02X}  R {:02X}\n", cpu.i, cpu.r()),
            format!(
                "IX  {:04X}  IY  {:04X}  SP  {:04X}  PC  {:04X}  ",
                cpu.ix, cpu.iy, cpu.sp, cpu.pc
            ),
            format!("IM {}, interrupts {}\n", cpu.im, on(cpu.iff1)),
            format!(
                "beam at line {line}, T {tstate}; character row {}; ",
                signals.line_counter
            ),
            format!(
                "NMI {}; VSYNC {}; {} T since power-on\n",
                on(signals.nmi_generator),
                on(signals.vsync),
                machine.now()
            ),
        ]
        .concat()
    }

    pub(super) fn memory(&self, first: u16, size: u16) -> String {
        let addresses: Vec<u16> = (0..size).map(|offset| first.wrapping_add(offset)).collect();
        let row = |addresses: &[u16]| {
            let bytes = || {
                addresses
                    .iter()
                    .map(|&address| self.machine().peek(address))
            };
            let hex: String = bytes().map(|byte| format!("{byte:02X} ")).collect();
            // One column to a byte: inverse letters as plain ones, and a dot for what has no shape.
            let character = |byte: u8| match self.operator().family().glyph(byte) {
                _ if byte & 0x40 != 0 => '·',
                grey if grey.starts_with('\\') => '▒',
                glyph => glyph.chars().last().unwrap_or('·'),
            };
            let text: String = bytes().map(character).collect();
            format!("{:04X}  {hex:48} {text}", addresses[0])
                .trim_end()
                .to_owned()
                + "\n"
        };
        addresses.chunks(BYTES_IN_A_ROW).map(row).collect()
    }

    /// A value in decimal and in hexadecimal, and as an address if it has a name.
    pub(super) fn described(&self, value: i64) -> String {
        match u16::try_from(value) {
            Ok(word @ ROM_END..) if self.symbols.locate(word).is_some() => {
                format!("{value}  ${word:04X}  {}", self.symbols.name(word))
            }
            Ok(word) => format!("{value}  ${word:04X}"),
            Err(_) => value.to_string(),
        }
    }

    pub(super) fn backtrace(&self) -> String {
        let subject = self.debugger.subject();
        let mut rows = vec![format!("at {}", self.symbols.name(subject.cpu().pc))];
        rows.extend(subject.interrupted.map(|was| {
            format!(
                "in the display, which interrupted {}",
                self.symbols.name(was.pc)
            )
        }));
        for call in subject.own_calls().iter().rev() {
            rows.push(format!(
                "in {}, called from {}",
                self.symbols.name(call.to),
                self.symbols.name(call.from)
            ));
        }
        if let Some(line) = subject.line {
            let image = self.operator().image();
            let lines = [line].into_iter().chain(subject.gosubs().into_iter().rev());
            rows.extend(lines.map(|line| format!("in line {}", line_text(image.as_ref(), line))));
        }
        rows.join("\n") + "\n"
    }

    pub(super) fn system_variables(&self) -> String {
        let machine = self.machine();
        let rows = self
            .operator()
            .family()
            .sysvars()
            .iter()
            .filter_map(|sysvar| {
                let value = match sysvar.size {
                    1 => format!("{0:5}  ${0:02X}", machine.peek(sysvar.address)),
                    2 => format!("{0:5}  ${0:04X}", machine.peek_word(sysvar.address)),
                    _ => return None,
                };
                Some(format!(
                    "{:04X}  {:9}{value}\n",
                    sysvar.address, sysvar.name
                ))
            });
        rows.collect()
    }

    fn image(&self) -> Result<Image> {
        self.operator()
            .image()
            .ok_or("BASIC's pointers make no sense at present".into())
    }

    /// Refuses a line that the program lacks, unless there is no program yet or more is being typed.
    pub(super) fn require_line(&self, number: u16) -> Result {
        let Some(image) = self
            .operator()
            .image()
            .filter(|_| !self.operator().is_typing())
        else {
            return Ok(());
        };
        let missing =
            image.lines().next().is_some() && image.lines().all(|line| line.number != number);
        if missing {
            Err(format!("the program has no line {number}"))
        } else {
            Ok(())
        }
    }

    pub(super) fn listing(&self, around: u16) -> Result<String> {
        let image = self.image()?;
        let before = image
            .lines()
            .take_while(|line| line.number < around)
            .count();
        let row = |number| {
            let marker = if self.debugger.subject().line == Some(number) {
                '>'
            } else {
                ' '
            };
            format!("{marker} {}\n", line_text(Some(&image), number))
        };
        let lines = image
            .lines()
            .skip(before.saturating_sub(LINES_LISTED / 3))
            .take(LINES_LISTED);
        Ok(lines.map(|line| row(line.number)).collect())
    }

    pub(super) fn variables(&self) -> Result<String> {
        let image = self.image()?;
        let variables = variables(image.family(), image.variables());
        Ok(variables
            .map(|variable| format!("{} = {}\n", variable.name, variable.value))
            .collect())
    }
}
