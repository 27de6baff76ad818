//! Decodes a voice note to plain samples.

use std::path::Path;

use skippy_audio::{AudioFile, FRAME, RATE, WavFile};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::unreadable;

pub(crate) const SPEECH: &str = "speech.wav";

const MOST_MINUTES: usize = 90;

pub(super) fn decode(file: &Path) -> Result<()> {
    // The decoder's message would name the copy.
    let explain =
        |error: Error| unreadable(error.message.replacen(&*file.to_string_lossy(), "It", 1));
    let mut frames = AudioFile::open(file).map_err(explain)?;
    let mut speech = WavFile::create(SPEECH.as_ref(), RATE)?;
    for frame in frames.by_ref().take(MOST_MINUTES * 60 * RATE as usize / FRAME) {
        speech.write(&frame.map_err(explain)?)?;
    }
    if frames.next().is_some() {
        let message = format!("It is longer than {MOST_MINUTES} minutes. Send it in parts.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    speech.finish()
}
