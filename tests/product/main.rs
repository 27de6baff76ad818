//! The whole product, through the real `skippy` command, with real speech models.
#![cfg(test)]

mod calls;
mod chat;
mod doctor;
mod faults;
mod household;
mod model;
mod recordings;
mod routes;
mod sound;
