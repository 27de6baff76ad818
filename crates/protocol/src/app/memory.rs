//! What Skippy holds about a person.
