//! Leans the decoder towards the household's names, token by token. Listing them in a prompt does
//! not work with a narrow window: the decoder loops, and finds words in noise.

use super::tokens::Token;

// In log odds. A name must not displace a common word that only sounds like its start.
const TO_BEGIN: f32 = 4.5;
const TO_GO_ON: f32 = 12.0;

/// Each name as its tokens.
#[derive(Default)]
pub(super) struct Names(pub Vec<Vec<Token>>);

impl Names {
    /// The tokens that would begin or continue a name after `words`, and how much each is favoured.
    pub fn leanings<'a>(&'a self, words: &'a [Token]) -> impl Iterator<Item = (Token, f32)> + 'a {
        self.0.iter().flat_map(move |name| {
            let next = (0..name.len()).filter(move |&said| words.ends_with(&name[..said]));
            next.map(move |said| (name[said], if said == 0 { TO_BEGIN } else { TO_GO_ON }))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_begun_is_favoured_more_than_one_that_is_not() {
        let names = Names(vec![vec![1, 2, 3], vec![7]]);
        let after = |words: &[Token]| names.leanings(words).collect::<Vec<_>>();
        assert_eq!(after(&[2]), [(1, TO_BEGIN), (7, TO_BEGIN)]);
        assert_eq!(after(&[9, 1, 2]), [(1, TO_BEGIN), (3, TO_GO_ON), (7, TO_BEGIN)]);
    }
}
