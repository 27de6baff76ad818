//! The whole product, through the real `skippy` command, with real speech models.
#![cfg(test)]

mod attachments;
mod calendar;
mod calls;
mod chat;
mod doctor;
mod faults;
mod files;
mod hosted;
mod household;
mod hub;
mod joining;
mod kills;
mod lists;
mod memory;
mod model;
mod people;
mod privacy;
mod recordings;
mod reminders;
mod routes;
mod server;
mod settings;
mod sharing;
mod sound;
