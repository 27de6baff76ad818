//! Search, lasting facts, forgetting, export and import.
