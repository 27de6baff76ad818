//! How much of what the model has read also serves for a new prompt.

/// A shift rewrites the whole cache, which costs about as much as reading this many tokens.
const SHORTEST_SHIFT: usize = 32;

/// The cache is `kept`, `dropped`, `moved` and a rest that is thrown away, in that order. Without
/// `dropped` and the rest, it is the start of the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reuse {
    pub kept: usize,
    pub dropped: usize,
    pub moved: usize,
}

/// Always leaves the prompt's last token to be read, because only reading gives a next token.
pub fn plan<T: PartialEq>(cached: &[T], prompt: &[T], can_shift: bool) -> Reuse {
    let prompt = &prompt[..prompt.len().saturating_sub(1)];
    let kept = common_prefix(cached, prompt);
    let shifts = (1..cached.len() - kept).map(|dropped| Reuse {
        kept,
        dropped,
        moved: common_prefix(&cached[kept + dropped..], &prompt[kept..]),
    });
    shifts
        .filter(|shift| can_shift && shift.moved >= SHORTEST_SHIFT)
        .max_by_key(|shift| shift.moved)
        .unwrap_or(Reuse { kept, dropped: 0, moved: 0 })
}

pub fn common_prefix<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    fn tokens<const N: usize>(runs: [Range<u32>; N]) -> Vec<u32> {
        runs.into_iter().flatten().collect()
    }

    fn keeps(kept: usize) -> Reuse {
        Reuse { kept, dropped: 0, moved: 0 }
    }

    #[test]
    fn a_prompt_keeps_what_it_shares_but_its_last_token() {
        assert_eq!(plan(&[1, 2], &[1, 2, 3, 4], true), keeps(2));
        assert_eq!(plan(&[1, 2, 3], &[1, 9, 3, 4], true), keeps(1));
        assert_eq!(plan(&[1, 2, 3, 4], &[1, 2, 3], true), keeps(2));
        assert_eq!(plan(&[], &[1], true), keeps(0));
        assert_eq!(plan(&[1], &[], true), keeps(0));
    }

    #[test]
    fn dropped_messages_shift_the_rest_if_the_model_allows() {
        let (cached, prompt) = (tokens([0..10, 10..500]), tokens([0..10, 200..520]));
        assert_eq!(plan(&cached, &prompt, true), Reuse { kept: 10, dropped: 190, moved: 300 });
        assert_eq!(plan(&cached, &prompt, false), keeps(10));
    }

    #[test]
    fn a_short_match_is_not_worth_a_shift() {
        assert_eq!(plan(&tokens([0..10, 10..100]), &tokens([0..10, 90..200]), true), keeps(10));
    }

    #[test]
    fn of_two_matches_the_longer_wins() {
        let cached = tokens([0..5, 100..140, 5..10, 100..200]);
        assert_eq!(
            plan(&cached, &tokens([0..2, 100..300]), true),
            Reuse { kept: 2, dropped: 48, moved: 100 }
        );
    }

    #[test]
    fn what_is_left_always_starts_the_prompt() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let cached: Vec<_> = (0..random.usize(..200)).map(|_| random.u8(..3)).collect();
            let mut prompt = cached.clone();
            let from = random.usize(..=prompt.len());
            prompt.drain(from..random.usize(from..=prompt.len()));
            prompt.extend((0..random.usize(1..5)).map(|_| random.u8(..3)));

            let Reuse { kept, dropped, moved } = plan(&cached, &prompt, true);
            let left = [&cached[..kept], &cached[kept + dropped..][..moved]].concat();
            assert!(prompt.starts_with(&left) && left.len() < prompt.len());
        }
    }
}
