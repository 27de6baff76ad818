//! Which of this conversation's messages the model is given.

use skippy_protocol::{ErrorCode, Role};
use skippy_store::{Said, Window};
use skippy_tools::memory::quoting::shortened;

use super::budget::{BYTES_A_TOKEN, Budget, tokens};

/// The model always sees this many messages, if there are that many and they fit.
pub(super) const WINDOW: usize = 40;
/// Dropping any message spoils the cached prefix, so a small model's go this many at a time.
const SMALL_BLOCK: usize = 40;
/// A large model's go when their ids cross a multiple of this, which needs nothing remembered.
const BLOCK: i64 = 16;
/// What a message or a call costs beyond its text.
const FRAMING: usize = 4;
/// How many bytes stand in for a message that the model refused as too long.
const EXCERPT: usize = 200;
/// A larger model may have been given more of a file than this one has room for.
const NOTE_CUT: &str = "\" The rest is left out: read_files has it.)";

pub(super) struct Conversation {
    /// The first turn, once it has parted from the rest.
    pub first: Vec<Said>,
    pub rest: Vec<Said>,
}

impl Conversation {
    pub fn new(window: Window, budget: Budget, small: bool) -> Self {
        let Window { from, mut first, mut messages, .. } = window;
        for said in first.iter_mut().chain(&mut messages) {
            fit(said, budget.conversation / 4);
        }
        let set_aside: usize = first.iter().map(weight).sum();
        let room = budget.conversation.saturating_sub(set_aside + budget.ramble);
        let start = if small {
            small_start(&messages, from, room)
        } else {
            large_start(&messages, budget.earlier.saturating_sub(set_aside), room)
        };
        let rest = messages.split_off(start);
        first.retain(|said| rest.first().is_none_or(|next| said.id < next.id));
        Self { first, rest }
    }
}

/// It keeps what it had, until there is a block to drop or no more room.
fn small_start(messages: &[Said], from: i64, room: usize) -> usize {
    let start = messages.partition_point(|said| said.id < from);
    if messages.len() - start < WINDOW + SMALL_BLOCK && start >= fitting(messages, room) {
        return start;
    }
    let (window, least) = (window_start(messages), fitting(messages, room));
    // If even the window does not fit, room is left over, so that the next turn need drop nothing.
    let from = if least <= window { window } else { fitting(messages, room * 2 / 3) };
    turn_start(messages, start.max(from))
}

fn large_start(messages: &[Said], earlier: usize, room: usize) -> usize {
    let window = window_start(messages);
    let least = fitting(&messages[..window], earlier).max(fitting(messages, room));
    let Some(dropped) = least.checked_sub(1) else { return 0 };
    let block = messages.partition_point(|said| said.id / BLOCK <= messages[dropped].id / BLOCK);
    // Where messages are long, a whole block would be too much to lose.
    let most = fitting(&messages[..window], earlier * 3 / 4);
    turn_start(messages, block.min(most).max(least))
}

/// Where the last 40 messages begin, or the turn that holds the first of them.
fn window_start(messages: &[Said]) -> usize {
    let mut before = messages.iter().take((messages.len() + 1).saturating_sub(WINDOW));
    before.rposition(|said| said.role == Role::User).unwrap_or(0)
}

/// A reply is never given without its question.
fn turn_start(messages: &[Said], from: usize) -> usize {
    from + messages[from..].iter().take_while(|said| from > 0 && said.role != Role::User).count()
}

/// The first index from which all the messages fit in `room`.
fn fitting(messages: &[Said], room: usize) -> usize {
    let mut total = 0;
    let too_many = messages.iter().rposition(|said| {
        total += weight(said);
        total > room
    });
    too_many.map_or(0, |index| index + 1)
}

/// One long message must not crowd out the rest, or make every later turn fail.
fn fit(said: &mut Said, most: usize) {
    if said.failure.as_ref().is_some_and(|error| error.code == ErrorCode::TooLarge) {
        said.text = shortened(&said.text, EXCERPT);
    }
    if let Some(note) = said.note.as_mut().filter(|note| tokens(note) > most) {
        *note = shortened(note, (most * BYTES_A_TOKEN / 2).max(EXCERPT)) + NOTE_CUT;
    }
    if weight(said) > most {
        let share = most / (1 + said.steps.iter().flatten().count());
        let results = said.steps.iter_mut().flatten().map(|call| &mut call.result);
        for text in results.chain([&mut said.text]) {
            let bytes_a_token = (text.len() / tokens(text).max(1)).min(BYTES_A_TOKEN);
            *text = shortened(text, (share * bytes_a_token).max(EXCERPT));
        }
    }
}

fn weight(said: &Said) -> usize {
    let calls = said.steps.iter().flatten();
    let calls = calls.flat_map(|call| [&call.tool, &call.arguments, &call.result]);
    calls.chain(&said.note).chain([&said.text]).map(|text| tokens(text) + FRAMING).sum()
}
