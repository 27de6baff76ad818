//! A token can end in the middle of a character.

/// Takes the whole characters from `bytes`, and leaves the start of an unfinished one.
pub fn take_text(bytes: &mut Vec<u8>) -> String {
    let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    let unfinished = str::from_utf8(tail).is_err_and(|error| error.error_len().is_none());
    let end = bytes.len() - if unfinished { tail.len() } else { 0 };
    String::from_utf8_lossy(bytes.drain(..end).as_slice()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(input: &[u8]) -> Vec<String> {
        let mut pending = Vec::new();
        let feed = |&byte: &u8| {
            pending.push(byte);
            take_text(&mut pending)
        };
        input.iter().map(feed).collect()
    }

    #[test]
    fn a_character_waits_for_its_last_byte() {
        assert_eq!(pieces("é🙂!".as_bytes()), ["", "é", "", "", "", "🙂", "!"]);
    }

    #[test]
    fn a_broken_character_does_not_hold_up_the_rest() {
        assert_eq!(pieces(b"\xf0\x9fa\xffb"), ["", "", "\u{fffd}a", "\u{fffd}", "b"]);
    }
}
