"""What each run leaves behind, and how far it can still be believed."""
