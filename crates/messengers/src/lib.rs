//! Slack, WhatsApp and mail. A [`Door`] only translates: it knows no person, record or model.

mod door;
mod mail;
mod slack;
mod text;
mod whatsapp;

pub use self::{
    door::*,
    mail::{Account, Mail},
    slack::Slack,
    whatsapp::{Agent, Linked, Phone},
};
