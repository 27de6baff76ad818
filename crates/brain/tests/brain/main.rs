//! Turns against a real store and a model that each test plays by hand.
#![cfg(test)]

mod acting;
mod claims;
mod context;
mod failures;
mod interruptions;
mod looks;
mod rambles;
mod repeats;
mod scene;
mod seam;
mod speech;
mod steering;
mod tiers;
