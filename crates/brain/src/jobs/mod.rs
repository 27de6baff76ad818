//! The scheduler and the outbox.
