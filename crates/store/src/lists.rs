//! Who may read to-dos, cards, notes and goals.
