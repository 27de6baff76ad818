//! What waits for a tap.
