//! People, their tokens and their personas.
