//! One change to some bytes.

use std::ops::Range;

use fastrand::Rng;

/// Around the ends of the clock, the calendar and each type of integer.
const NUMBERS: &str = "0 1 -1 00 13 24 31 32 53 60 61 127 128 255 256 366 999 9999 -9999 32768 65536 \
                       2147483647 2147483648 -2147483648 4294967295 4294967296 9223372036854775807 \
                       -9223372036854775808 18446744073709551615 99999999999999999999999 0.5 1e308";
/// Wide, invisible, of another length in the other case, or a digit that is not ASCII.
const CHARACTERS: &str =
    "é日😀İßﬁ٣２½²’“\u{301}\u{a0}\u{85}\u{200d}\u{2028}\u{202e}\u{feff}\0\r\n\t \"\\";
const WORDS: [u32; 7] = [0, 1, 0xffff, 0x7fff_ffff, 0x7f80_0000, 0x7fc0_0000, u32::MAX];

pub(crate) fn mutate(input: &mut Vec<u8>, donor: &[u8], tokens: &[&str], random: &mut Rng) {
    let (range, token) = (stretch(input, random), *random.choice(tokens).unwrap_or(&""));
    let (at, line) = (range.start, around(input, range.start, |byte| byte != b'\n'));
    let (range, new): (_, Vec<u8>) = match random.u8(..16) {
        0 => (at..input.len(), Vec::new()),
        1 => (range, Vec::new()),
        2 => (at..input.len().min(at + 1), vec![random.u8(..)]),
        3 => (at..at, input[range].repeat(random.usize(1..40))),
        4 => (range, donor[stretch(donor, random)].into()),
        5 => {
            let word = random.choice(WORDS).unwrap_or(0);
            (at..input.len().min(at + 4), word.to_le_bytes().into())
        }
        6 | 7 => {
            let characters = Vec::from_iter(CHARACTERS.chars());
            (at..at, String::from_iter(random.choice(characters)).into())
        }
        8..=10 => {
            let digit = (at..input.len()).find(|&at| input[at].is_ascii_digit()).unwrap_or(at);
            (around(input, digit, |byte| byte.is_ascii_digit()), number(random).into())
        }
        11 => (at..at, token.into()),
        12 => (around(input, at, |byte| byte.is_ascii_alphanumeric()), token.into()),
        13 => (line.end..line.end, token.into()),
        14 => (line, Vec::new()),
        _ => {
            let lent = around(donor, random.usize(..=donor.len()), |byte| byte != b'\n');
            (line.end..line.end, [b"\n", &donor[lent]].concat())
        }
    };
    input.splice(range, new);
}

pub(crate) fn number(random: &mut Rng) -> &'static str {
    random.choice(Vec::from_iter(NUMBERS.split(' '))).unwrap_or_default()
}

fn stretch(bytes: &[u8], random: &mut Rng) -> Range<usize> {
    let start = random.usize(..=bytes.len());
    start..bytes.len().min(start + random.usize(1..24))
}

/// The run of bytes that touches `at`.
fn around(bytes: &[u8], at: usize, belongs: fn(u8) -> bool) -> Range<usize> {
    let before = bytes[..at].iter().rev().take_while(|&&byte| belongs(byte)).count();
    at - before..at + bytes[at..].iter().take_while(|&&byte| belongs(byte)).count()
}
