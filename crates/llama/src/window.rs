//! Which messages to leave out when a conversation outgrows the model's context.

/// Old messages go this many at a time, so that the start of the prompt seldom changes.
const BLOCK: usize = 8;

/// The index of the first message to keep, so that it and all after it fit in `room` tokens.
pub fn first_kept(lengths: &[usize], room: usize) -> usize {
    let totals = lengths.iter().rev().scan(0, |total, length| {
        *total += length;
        Some(*total)
    });
    let first = lengths.len() - totals.take_while(|&total| total <= room).count();
    let whole_blocks = first.next_multiple_of(BLOCK);
    if whole_blocks + BLOCK <= lengths.len() { whole_blocks } else { first }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conversation_that_fits_is_kept_whole() {
        assert_eq!(first_kept(&[10; 40], 400), 0);
        assert_eq!(first_kept(&[], 400), 0);
    }

    #[test]
    fn the_start_holds_still_while_a_block_fills() {
        let starts: Vec<_> = (41..=49).map(|count| first_kept(&vec![10; count], 400)).collect();
        assert_eq!(starts, [8, 8, 8, 8, 8, 8, 8, 8, 16]);
    }

    #[test]
    fn a_few_long_messages_go_one_at_a_time() {
        assert_eq!(first_kept(&[300, 100, 100, 100], 400), 1);
    }
}
