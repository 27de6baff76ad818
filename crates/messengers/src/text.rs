//! Tags in what arrives, and cutting what is sent.

use sha2::{Digest, Sha256};

const TAG: &str = "@skippy";

/// The text without its first tag. None if it has none, and an address such as `a@skippy.example`
/// is none.
pub fn untagged(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let stands_alone = |&at: &usize| {
        let mut after = text[at + TAG.len()..].chars();
        let goes_on = match after.next() {
            Some('.' | '-') => after.next().is_some_and(char::is_alphanumeric),
            next => next.is_some_and(|it| it.is_alphanumeric() || it == '_'),
        };
        !goes_on && !text[..at].ends_with(|it: char| it.is_alphanumeric() || it == '/')
    };
    let at = lower.match_indices(TAG).map(|(at, _)| at).find(stands_alone)?;
    Some(addressed(&text[..at], &text[at + TAG.len()..]))
}

/// A tag at the start only gets his attention. Anywhere else it is his name in a sentence.
pub fn addressed(before: &str, after: &str) -> String {
    match (before.trim(), after.trim_start_matches([',', ':']).trim()) {
        ("", "") => "Skippy".into(),
        ("", words) => words.into(),
        _ => format!("{before}Skippy{after}").trim().into(),
    }
}

/// Pieces that each weigh at most `most`, cut between paragraphs, lines or words where it can be.
pub fn pieces(text: &str, most: usize, weight: fn(char) -> usize) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let mut total = 0;
        let too_much = rest.char_indices().skip(1).find(|&(_, letter)| {
            total += weight(letter);
            total + rest.chars().next().map_or(0, weight) > most
        });
        let end = too_much.map_or(rest.len(), |(end, _)| {
            let gap = |gap| rest[..end].rfind(gap).filter(|&at| at > end / 2);
            gap("\n\n").or(gap("\n")).or(gap(" ")).unwrap_or(end)
        });
        let piece = rest[..end].trim_end();
        rest = rest[end..].trim_start();
        (!piece.is_empty()).then_some(piece)
    })
}

/// 24 hexadecimal digits that stand for an id of any length or alphabet.
pub fn digest(id: &str) -> String {
    Sha256::digest(id)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_a_word_of_its_own() {
        assert_eq!(untagged("@Skippy, add milk").unwrap(), "add milk");
        assert_eq!(untagged("İ asked @SKIPPY.").unwrap(), "İ asked Skippy.");
        for text in ["skippy", "hub@skippy", "@skippy.example", "@skippy_fan", "a.example/@skippy"]
        {
            assert_eq!(untagged(text), None, "{text}");
        }
    }

    #[test]
    fn pieces_fit_and_lose_no_word() {
        let mut random = fastrand::Rng::with_seed(6);
        let bare = |text: &str| text.split_whitespace().collect::<String>();
        for _ in 0..200 {
            let bits = ["word", " ", "\n", "\n\n", "😀", &"x".repeat(70)];
            let text: String =
                (0..random.usize(..60)).filter_map(|_| random.choice(bits)).collect();
            let cut: Vec<_> = pieces(&text, 50, char::len_utf16).collect();
            assert!(cut.iter().all(|piece| piece.encode_utf16().count() <= 50), "{cut:?}");
            assert_eq!(bare(&cut.concat()), bare(&text));
        }
    }
}
