//! Ids are short, because a model pays for each character and must copy it exactly. They are random,
//! so that an invented one names nothing.

/// Leaves out what looks like another character.
pub const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

pub fn item_id() -> String {
    random(8)
}

/// Also for receipts, of which a household makes many more than items.
pub fn turn_id() -> String {
    random(12)
}

fn random(length: usize) -> String {
    (0..length).filter_map(|_| fastrand::choice(ALPHABET)).map(|&byte| char::from(byte)).collect()
}
