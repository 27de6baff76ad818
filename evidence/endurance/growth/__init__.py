"""Start-up, a turn and a backup, with ten times the data of a heavy year."""
