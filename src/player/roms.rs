//! Changing the ROM during play.

use std::error::Error;

use super::Player;
use crate::basic::Family;
use crate::machine::{CLOCK_HZ, Model, Ram};
use crate::operator::{self, Config, Operator, Rom};

/// ROMs.
impl Player {
    /// Uses `rom` from now on, on the models that it fits. If this is one, the program starts again
    /// on it. Returns their family. An image that makes no picture, such as an add-on's, is refused.
    pub fn use_rom(&mut self, rom: Rom) -> Result<Family, Box<dyn Error>> {
        let model = self.game.operator.machine().spec().model;
        let mut models = [model].into_iter().chain(Model::ALL.iter().copied());
        let model = (models.find(|&model| rom.fits(model)))
            .ok_or("a ROM has 8192 bytes, or 4096 for a ZX80")?;
        let (family, name) = (model.family(), rom.name().to_owned());
        if !makes_picture(&rom, Model::of(family)) {
            return Err(format!(
                "{name} makes no picture, so it is not kept as the {family}'s ROM"
            )
            .into());
        }
        self.change_rom(model, Some(rom))?;
        self.say(format_args!("the {family}'s ROM is now {name}"));
        Ok(family)
    }

    /// Sets the ROM of the models that are like `model`. `None` is the built-in one.
    pub(super) fn change_rom(
        &mut self,
        model: Model,
        rom: Option<Rom>,
    ) -> Result<(), operator::Error> {
        let mut game = self.game.clone();
        game.source.config.own_roms.retain(|own| !own.fits(model));
        game.source.config.own_roms.extend(rom);
        if model.family() == game.operator.family() {
            let model = game.operator.machine().spec().model;
            self.change(game.refit(model, game.source.config.ram)?);
        } else {
            self.game = game;
        }
        Ok(())
    }
}

/// Whether a machine with this ROM has a steady picture soon after it is switched on.
fn makes_picture(rom: &Rom, model: Model) -> bool {
    const TENTHS_TO_START: usize = 50;
    const STEADY_TENTHS: usize = 3;
    let mut operator = Operator::power_on(Config {
        model: Some(model),
        ram: Some(Ram::K16),
        rom: Some(rom.clone()),
        ..Config::default()
    });
    let mut steady = 0;
    (0..TENTHS_TO_START).any(|_| {
        operator.run_for(CLOCK_HZ / 10);
        let is_locked = operator.machine().is_picture_locked();
        steady = if is_locked { steady + 1 } else { 0 };
        steady == STEADY_TENTHS
    })
}
