//! How Skippy says something unasked.
