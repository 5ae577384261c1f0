//! The machine through its stored form.

use super::{running, spec};
use crate::machine::{AddOn, Machine, Model, Ram, Standby, stored};

#[test]
fn a_machine_in_mid_frame_comes_back_the_same_on_a_small_stack() {
    let mut spec = spec(Model::Zx81, Ram::K16);
    (spec.add_ons.chroma, spec.add_ons.printer) = (true, true);
    spec.add_ons.standby = Standby::of([AddOn::ZonX]);
    let code = "ld bc,$7fef|ld a,$24|out (c),a|out ($fb),a|ld ($c000),a|out ($fe),a|jr $";
    let mut machine = running(spec, code);
    machine.run(100_000);
    let bytes = rmp_serde::to_vec_named(&stored::Machine::from(&machine)).unwrap();
    let restore =
        move || Machine::try_from(rmp_serde::from_slice::<stored::Machine>(&bytes).unwrap());
    // Half of what WebAssembly and Windows give.
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    assert!(thread.spawn(restore).unwrap().join().unwrap() == Ok(machine));
}

#[test]
fn a_background_that_is_no_colour_is_refused() {
    let machine = running(spec(Model::Zx81, Ram::K1), "nop");
    let mut bytes = rmp_serde::to_vec_named(&stored::Machine::from(&machine)).unwrap();
    let name = b"background";
    let at = bytes.windows(name.len()).position(|it| it == name).unwrap();
    bytes[at + name.len()] = 16;
    let stored = rmp_serde::from_slice::<stored::Machine>(&bytes).unwrap();
    assert_eq!(
        Machine::try_from(stored).err(),
        Some("the television is out of step")
    );
}
