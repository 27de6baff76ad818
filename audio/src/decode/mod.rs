//! Reads people's recordings a packet at a time, so that length costs no memory.

mod codec;

use std::{
    fmt::Display,
    fs::File,
    io,
    path::{Path, PathBuf},
};

use skippy_protocol::{Error, ErrorCode, Result};
use symphonia::core::{
    errors::Error as Fault,
    formats::{FormatReader, probe::Hint},
    io::MediaSourceStream,
};

use self::codec::Codec;
use crate::{FRAME, RATE, resample::Resampler};

/// A recording as mono frames at [`RATE`]. Its format is read from its bytes, whatever its name.
pub struct AudioFile {
    path: PathBuf,
    container: Box<dyn FormatReader>,
    codec: Codec,
    /// With the rate that it was made for, since joined recordings can change theirs.
    resampler: Option<(u32, Resampler)>,
    ready: Vec<f32>,
    /// Why a packet failed, while none has succeeded.
    unreadable: Option<Fault>,
    ended: bool,
}

impl AudioFile {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| cannot_read(path, &cause))?;
        if path.is_dir() {
            return Err(not_audio(path, "it is a folder"));
        }
        let source = MediaSourceStream::new(Box::new(file), Default::default());
        let container = symphonia::default::get_probe()
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(|fault| explain(path, fault))?;
        let codec = Codec::for_container(&*container).map_err(|fault| explain(path, fault))?;
        let mut file = Self {
            path: path.into(),
            container,
            codec,
            resampler: None,
            ready: Vec::new(),
            unreadable: None,
            ended: false,
        };
        file.fill()?;
        Ok(file)
    }

    fn fill(&mut self) -> Result<()> {
        while self.ready.len() < FRAME && !self.ended {
            match self.container.next_packet() {
                Ok(Some(packet)) => match self.codec.decode(&packet) {
                    Ok(Some((rate, samples))) => self.take(rate, &samples)?,
                    Ok(None) => {}
                    // One damaged packet should not cost the rest.
                    Err(fault) => self.unreadable = Some(fault),
                },
                Err(Fault::ResetRequired) => {
                    self.codec = Codec::for_container(&*self.container)
                        .map_err(|fault| explain(&self.path, fault))?;
                }
                // A recorder that was stopped or that streams leaves a header that promises more.
                Err(Fault::IoError(cause)) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    self.end()?
                }
                Ok(None) => self.end()?,
                Err(fault) => return Err(explain(&self.path, fault)),
            }
        }
        Ok(())
    }

    fn take(&mut self, rate: u32, samples: &[f32]) -> Result<()> {
        let mut resampler = match self.resampler.take() {
            Some((earlier, resampler)) if earlier == rate => resampler,
            earlier => {
                earlier.map_or(Ok(()), |(_, resampler)| resampler.finish(&mut self.ready))?;
                Resampler::new(rate, RATE).map_err(|cause| not_audio(&self.path, cause))?
            }
        };
        resampler.push(samples, &mut self.ready)?;
        self.resampler = Some((rate, resampler));
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.ended = true;
        match (self.resampler.take(), self.unreadable.take()) {
            (Some((_, resampler)), _) => resampler.finish(&mut self.ready)?,
            (None, Some(fault)) => return Err(explain(&self.path, fault)),
            (None, None) => {}
        }
        self.ready.resize(self.ready.len().next_multiple_of(FRAME), 0.0);
        Ok(())
    }
}

impl Iterator for AudioFile {
    type Item = Result<[f32; FRAME]>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.fill() {
            self.ended = true;
            return Some(Err(error));
        }
        let frame = *self.ready.first_chunk()?;
        self.ready.drain(..FRAME);
        Some(Ok(frame))
    }
}

fn explain(path: &Path, fault: Fault) -> Error {
    match fault {
        Fault::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            not_audio(path, "it ends too soon")
        }
        Fault::IoError(cause) if cause.raw_os_error().is_some() => cannot_read(path, &cause),
        Fault::Unsupported(reason) | Fault::DecodeError(reason) => not_audio(path, reason),
        other => not_audio(path, other),
    }
}

fn cannot_read(path: &Path, cause: &io::Error) -> Error {
    Error::io(format_args!("read {}", path.display()), cause)
}

fn not_audio(path: &Path, reason: impl Display) -> Error {
    let message = format!(
        "{} is not audio that Skippy can read ({reason}). Use a whole WAV, FLAC, MP3 or Ogg Opus \
         file, or a mono or stereo M4A.",
        path.display()
    );
    Error::new(ErrorCode::NotAudio, message)
}
