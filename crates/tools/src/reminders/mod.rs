//! Reminders and timers.
