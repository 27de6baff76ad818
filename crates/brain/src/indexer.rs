//! Embeds new messages in the background.
