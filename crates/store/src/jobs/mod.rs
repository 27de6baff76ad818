//! Jobs, the outbox, reminders and approvals.
