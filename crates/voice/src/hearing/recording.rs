//! Keeps the sound that holds speech, and cuts a long stretch into pieces that Whisper can take.

use std::ops::Range;

use skippy_audio::{Edge, FRAME, RATE, ends_level, rms};

const fn millis(count: usize) -> usize {
    count * RATE as usize / 1_000
}

/// The detector is late for a soft first sound and early for a soft last one.
const PRE_ROLL: usize = millis(400);
const POST_ROLL: usize = millis(250);
/// A longer silence is shortened to this. Whisper invents words to fill one.
const LONGEST_SILENCE: usize = millis(1_500);
/// A pause that is unlikely to be inside a word.
const CLEAR_PAUSE: usize = millis(200);

pub(crate) struct Piece {
    pub samples: Vec<f32>,
    /// Counts the stretches of speech, and is None if one was under way. Two pieces with the same
    /// count hold the same words.
    pub stretches: Option<u64>,
}

pub(crate) struct Recording {
    samples: Vec<f32>,
    speech: Speech,
    stretches: u64,
    /// A piece has been cut since the speech was last forgotten.
    is_long: bool,
    /// Each silence that was shortened: the count of samples by then, and how many were taken out.
    shortened: Vec<(usize, usize)>,
    count: usize,
    /// A piece is cut at the first clear pause after the start of this range, and by force at its end.
    lengths: Range<usize>,
}

#[derive(Clone, Copy)]
enum Speech {
    None,
    Ongoing,
    EndedAt(usize),
}

impl Recording {
    /// Short pieces, so that little is left to hear when the person stops.
    pub fn live() -> Self {
        Self::new(millis(6_000)..millis(16_000))
    }

    pub fn unhurried() -> Self {
        Self::new(millis(18_000)..millis(28_000))
    }

    fn new(lengths: Range<usize>) -> Self {
        Self {
            samples: Vec::new(),
            speech: Speech::None,
            stretches: 0,
            is_long: false,
            shortened: Vec::new(),
            count: 0,
            lengths,
        }
    }

    /// Takes a frame with the detector's word on it, and hands over a piece that is complete.
    pub fn push(&mut self, frame: &[f32; FRAME], edge: Option<Edge>) -> Option<Piece> {
        self.samples.extend(frame);
        self.count += FRAME;
        let length = self.samples.len();
        let mut piece = None;
        match (edge, self.speech) {
            (Some(Edge::Began { ago }), speech) => {
                let began = length.saturating_sub(ago);
                if let Speech::EndedAt(end) = speech
                    && end >= self.lengths.start
                    && began >= end + CLEAR_PAUSE
                {
                    piece = Some(
                        self.cut(end.midpoint(began).min(end + POST_ROLL), Some(self.stretches)),
                    );
                }
                self.speech = Speech::Ongoing;
                self.stretches += 1;
            }
            (Some(Edge::Overtook { ago }), _) => {
                // In a long turn it is more likely the same speaker, calling to someone.
                if !self.is_long {
                    self.samples.drain(..length.saturating_sub(ago + CLEAR_PAUSE));
                }
                self.speech = Speech::Ongoing;
                self.stretches += 1;
            }
            (Some(Edge::Ended { ago }), _) => {
                self.speech = Speech::EndedAt(length - self.kept_of_last(ago))
            }
            (None, Speech::Ongoing) if length >= self.lengths.end => {
                piece = Some(self.cut(self.quietest(), None))
            }
            (None, Speech::Ongoing) => {}
            (None, Speech::None) => drop(self.samples.drain(..length.saturating_sub(PRE_ROLL))),
            (None, Speech::EndedAt(end)) => {
                if length > end + LONGEST_SILENCE {
                    self.samples.drain(end + LONGEST_SILENCE - PRE_ROLL..length - PRE_ROLL);
                    self.shortened.push((self.count, length - self.samples.len()));
                }
            }
        }
        piece
    }

    /// The speech since the last piece, if there is any.
    pub fn so_far(&self) -> Option<Piece> {
        let (end, stretches) = match self.speech {
            Speech::None => return None,
            Speech::Ongoing => (self.samples.len(), None),
            Speech::EndedAt(0) => (0, Some(self.stretches)),
            Speech::EndedAt(end) => (self.samples.len().min(end + POST_ROLL), Some(self.stretches)),
        };
        Some(Piece { samples: self.samples[..end].to_vec(), stretches })
    }

    pub fn ends_level(&self) -> bool {
        matches!(self.speech, Speech::EndedAt(end) if self.samples.get(..end).is_some_and(ends_level))
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    /// Forgets the speech so far. What is being said now still counts.
    pub fn forget(&mut self) {
        self.is_long = false;
        self.shortened.clear();
        match self.speech {
            Speech::EndedAt(end) => {
                self.samples.drain(..self.samples.len().min(end + POST_ROLL));
                self.speech = Speech::None;
            }
            Speech::None | Speech::Ongoing => {}
        }
    }

    pub fn is_long(&self) -> bool {
        self.is_long
    }

    /// How many of the last `samples` that were heard are still here.
    pub fn kept_of_last(&self, samples: usize) -> usize {
        let within = self.shortened.iter().rev().take_while(|(at, _)| at + samples > self.count);
        samples.saturating_sub(within.map(|(_, taken)| taken).sum()).min(self.samples.len())
    }

    fn cut(&mut self, at: usize, stretches: Option<u64>) -> Piece {
        self.is_long = true;
        Piece { samples: self.samples.drain(..at).collect(), stretches }
    }

    /// The middle of the quietest tenth of a second that would make a piece long enough.
    fn quietest(&self) -> usize {
        const SPAN: usize = millis(100);
        let level = |start: &usize| rms(&self.samples[*start..][..SPAN]);
        let starts = (self.lengths.start..self.lengths.end - SPAN).step_by(FRAME);
        starts.min_by(|a, b| level(a).total_cmp(&level(b))).unwrap_or(self.lengths.start) + SPAN / 2
    }
}
