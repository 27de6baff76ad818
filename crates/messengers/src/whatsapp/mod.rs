//! WhatsApp, by the official Agent Platform or as a linked device.

mod agent;
mod allowance;
mod linked;
mod phone;
#[cfg(test)]
mod tests;

pub use self::{agent::Agent, linked::Linked, phone::Phone};

const LONGEST: usize = 4_096;

/// A photo or a voice note comes with only its type.
fn name_for(kind: &str, media_type: &str) -> String {
    let ending = match media_type.split([';', '/']).nth(1) {
        Some("jpeg") => "jpg",
        Some("mpeg") => "mp3",
        Some("mp4") if kind == "audio" => "m4a",
        ending => ending.unwrap_or("bin"),
    };
    format!("{kind}.{ending}")
}
