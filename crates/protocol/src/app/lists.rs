//! To-dos, cards, notes and goals.
