"""One module for each instrument. Each has `CONTROLS`, a list of `Control`."""
