"""Whether Skippy drops no ball and does not nag."""
