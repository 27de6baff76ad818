//! Reminders, approvals and what Skippy says unasked.
