//! How events are stored.
