//! The ZX81's five-byte floating-point numbers.
//!
//! An exponent byte `e` is followed by a 32-bit mantissa `m`, high byte first, and the value is
//! `m * 2^(e - 160)`. The mantissa's top bit is always 1, so the sign is kept there instead.
//! An exponent of 0 means zero.

/// A number as the ZX81 stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float(pub [u8; 5]);

const SIGN: u32 = 1 << 31;
/// An `f64` has this many more bits of mantissa.
const SPARE_BITS: u32 = 53 - 32;
/// Enough decimal places to write out exactly any `f64` in the ZX81's range.
const EXACT_PLACES: usize = 200;

impl Float {
    pub const ZERO: Self = Self([0; 5]);

    /// The nearest number to a decimal such as `12`, `-.5` or `1E+5`, with halves going away from
    /// zero. `None` if it is too big, or no decimal.
    pub fn parse(decimal: &str) -> Option<Self> {
        let value: f64 = decimal.parse().ok().filter(|v: &f64| v.is_finite())?;
        let bits = value.abs().to_bits();
        let mantissa = bits & ((1 << 52) - 1) | 1 << 52;
        let half = 1 << (SPARE_BITS - 1);
        // Parsing has rounded once already, and may have come up to the halfway point from below.
        let false_half = mantissa % (2 * half) == half
            && significant(decimal) < significant(&format!("{value:.EXACT_PLACES$e}"));
        let rounded = (mantissa + half - u64::from(false_half)) >> SPARE_BITS;
        let carry = rounded >> 32;
        let (exponent, mantissa) = match (bits >> 52) as i64 - 1023 + 129 + carry as i64 {
            ..0 => return Some(Self::ZERO),
            0 => (1, SIGN),
            exponent => (u8::try_from(exponent).ok()?, (rounded >> carry) as u32),
        };
        let sign = if value < 0.0 { SIGN } else { 0 };
        let [a, b, c, d] = (mantissa & !SIGN | sign).to_be_bytes();
        Some(Self([exponent, a, b, c, d]))
    }

    /// The exact value.
    pub fn value(self) -> f64 {
        let Self([exponent, mantissa @ ..]) = self;
        let mantissa = u32::from_be_bytes(mantissa);
        let magnitude = f64::from(mantissa | SIGN) * 2_f64.powi(i32::from(exponent) - 160);
        match (exponent, mantissa & SIGN) {
            (0, _) => 0.0,
            (_, 0) => magnitude,
            _ => -magnitude,
        }
    }

    /// The shortest decimal that gives the same five bytes as `value`.
    pub fn decimal(value: f64) -> String {
        let exact = Self::parse(&format!("{value:E}"));
        let mut roundings = (0..17).map(|places| format!("{value:.places$E}"));
        let shortest = roundings.find(|decimal| Self::parse(decimal) == exact);
        match shortest
            .and_then(|decimal| decimal.parse::<f64>().ok())
            .unwrap_or(value)
        {
            value if value == 0.0 || (1e-5..1e13).contains(&value.abs()) => value.to_string(),
            value => format!("{value:E}"),
        }
    }
}

/// The digits of a decimal from the first to the last that is not 0.
fn significant(decimal: &str) -> String {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    let digits: String = mantissa.chars().filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn bytes(decimal: &str) -> Option<u64> {
        let Float([e, a, b, c, d]) = Float::parse(decimal)?;
        Some(u64::from_be_bytes([0, 0, 0, e, a, b, c, d]))
    }

    #[test]
    fn decimals_get_their_nearest_value() {
        assert_eq!(bytes("0"), Some(0));
        assert_eq!(bytes("1"), Some(0x81_0000_0000));
        assert_eq!(bytes("-10"), Some(0x84_A000_0000));
        assert_eq!(bytes(".5"), Some(0x80_0000_0000));
        assert_eq!(bytes(".1"), Some(0x7D_4CCC_CCCD));
        assert_eq!(bytes("4294967295.9"), Some(0xA1_0000_0000));
    }

    #[test]
    fn a_value_just_under_a_half_is_not_rounded_twice() {
        assert_eq!(bytes("4294967297"), Some(0xA1_0000_0001));
        assert_eq!(bytes("4294967296.99999999999999"), Some(0xA1_0000_0000));
    }

    #[test]
    fn the_range_ends_in_zero_and_in_refusal() {
        assert_eq!(bytes("1E-50"), Some(0));
        assert_eq!(bytes("2E-39"), Some(0x01_0000_0000));
        assert_eq!(bytes("1.701411834E38"), Some(0xFF_7FFF_FFFE));
        assert_eq!(bytes("1.7014118346E38"), None);
        assert_eq!(bytes("1E999"), None);
        assert_eq!(bytes("NaN"), None);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn no_other_number_is_nearer(digits in 1..1_u128 << 40, places in 0..12_u32) {
            let number = bytes(&format!("{digits}E-{places}")).unwrap();
            let (exponent, mantissa) = ((number >> 32) as u32, u128::from(number as u32 | SIGN));
            // Both values, and one last bit, as multiples of 2^-80 * 10^-places.
            let last_bit = 10_u128.pow(places) << (exponent - 80);
            prop_assert!((mantissa * last_bit).abs_diff(digits << 80) <= last_bit / 2);
        }
    }
}
