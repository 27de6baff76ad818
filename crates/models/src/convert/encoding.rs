//! The ways in which ggml stores numbers.

use half::f16;

/// Quantised values share one scale in blocks of this many.
const BLOCK: usize = 32;

/// Each discriminant is ggml's own number for the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    F32 = 0,
    F16 = 1,
    Q4_0 = 2,
    Q8_0 = 8,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::F16 => "f16",
            Self::Q4_0 => "q4_0",
            Self::Q8_0 => "q8_0",
        }
    }

    /// ggml's number for a file whose matrices have this type.
    pub fn file_type(self) -> u32 {
        if self == Self::Q8_0 { 7 } else { self as u32 }
    }

    /// A row must be a whole number of blocks.
    pub fn suits(self, row_length: usize) -> bool {
        matches!(self, Self::F32 | Self::F16) || row_length.is_multiple_of(BLOCK)
    }

    pub fn bytes_for(self, values: usize) -> usize {
        match self {
            Self::F32 => values * 4,
            Self::F16 => values * 2,
            Self::Q4_0 => values / BLOCK * (2 + BLOCK / 2),
            Self::Q8_0 => values / BLOCK * (2 + BLOCK),
        }
    }

    pub fn encode(self, values: &[f32]) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.bytes_for(values.len()));
        let (blocks, _) = values.as_chunks();
        match self {
            Self::F32 => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Self::F16 => out.extend(values.iter().flat_map(|&value| half_bytes(value))),
            Self::Q4_0 => blocks.iter().for_each(|block| push_q4_0(block, &mut out)),
            Self::Q8_0 => blocks.iter().for_each(|block| push_q8_0(block, &mut out)),
        }
        out
    }
}

/// A scale, then each value as a signed byte.
fn push_q8_0(block: &[f32; BLOCK], out: &mut Vec<u8>) {
    let scale = extreme(block).abs() / 127.0;
    let inverse = reciprocal(scale);
    out.extend(half_bytes(scale));
    out.extend(block.map(|value| ((value * inverse).round() as i8).cast_unsigned()));
}

/// A scale, then the first half of the values in low nibbles and the second half in high ones.
fn push_q4_0(block: &[f32; BLOCK], out: &mut Vec<u8>) {
    // Levels run from -8 to 7, so the scale's sign gives the extreme value the longer side.
    let scale = extreme(block) / -8.0;
    let inverse = reciprocal(scale);
    let nibbles = block.map(|value| ((value * inverse + 8.5) as u8).min(15));
    let (low, high) = nibbles.split_at(BLOCK / 2);
    out.extend(half_bytes(scale));
    out.extend(low.iter().zip(high).map(|(low, high)| low | (high << 4)));
}

/// The value furthest from zero.
fn extreme(block: &[f32]) -> f32 {
    block.iter().fold(0.0, |far, &value| if value.abs() > f32::abs(far) { value } else { far })
}

fn reciprocal(scale: f32) -> f32 {
    if scale == 0.0 { 0.0 } else { scale.recip() }
}

fn half_bytes(value: f32) -> [u8; 2] {
    f16::from_f32(value).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(values: &[(usize, f32)]) -> [f32; BLOCK] {
        let mut block = [0.0; BLOCK];
        for &(at, value) in values {
            block[at] = value;
        }
        block
    }

    #[test]
    fn q8_0_scales_the_extreme_to_127_and_rounds_the_rest() {
        let bytes = Encoding::Q8_0.encode(&block(&[(0, -254.0), (1, 5.2), (31, -2.9)]));
        let mut expected = [0; 34];
        expected[..4].copy_from_slice(&[0x00, 0x40, 0x81, 3]); // 2.0, -127, 3
        expected[33] = 0xff; // -1
        assert_eq!(bytes, expected);
    }

    #[test]
    fn q4_0_pairs_each_value_with_the_one_sixteen_on() {
        let bytes = Encoding::Q4_0.encode(&block(&[(0, 16.0), (16, -16.0), (1, -4.2), (31, 5.9)]));
        let mut expected = [0x88; 18];
        expected[..4].copy_from_slice(&[0x00, 0xc0, 0xf0, 0x8a]); // -2.0, (-8, 7), (2, 0)
        expected[17] = 0x58; // (0, -3)
        assert_eq!(bytes, expected);
    }

    #[test]
    fn a_block_of_zeros_stays_zero() {
        assert_eq!(Encoding::Q8_0.encode(&[0.0; BLOCK]), [0; 34]);
        assert_eq!(Encoding::Q4_0.encode(&[0.0; BLOCK])[2..], [0x88; 16]);
    }

    #[test]
    fn the_size_is_known_beforehand() {
        for encoding in [Encoding::F32, Encoding::F16, Encoding::Q4_0, Encoding::Q8_0] {
            assert_eq!(encoding.encode(&[1.5; 96]).len(), encoding.bytes_for(96), "{encoding:?}");
        }
    }
}
