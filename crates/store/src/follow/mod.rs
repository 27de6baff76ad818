//! What background reads take in, and what they leave: open items, and remarks.

mod findings;
mod items;
mod remarks;
mod transcript;

use skippy_protocol::app::Notice;

pub use self::findings::{Findings, NewItem, Speech};
pub use self::remarks::{Guidance, Kind};
pub use self::transcript::{Line, Read, Transcript};
use crate::Store;

/// How the matter of a day's digest ends.
pub const DIGEST: &str = "digest";

/// Whether the audience `?1` may see the conversation `c`: it is theirs, or a group's that they wrote in.
macro_rules! is_theirs {
    () => {
        "(c.audience_id = ?1 OR c.audience_id IN (SELECT stand_in FROM groups)
          AND EXISTS (SELECT 1 FROM turns WHERE conversation_id = c.id AND person_id = ?1))"
    };
}
use is_theirs;

impl Store {
    pub fn announce_follow_through(&self) {
        self.tell(None, Notice::FollowThroughChanged);
    }
}
