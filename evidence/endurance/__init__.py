"""Whether Skippy lasts: through faults, a long call, a crowd and years of data."""
