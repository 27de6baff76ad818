//! iCalendar files and their repeats.
