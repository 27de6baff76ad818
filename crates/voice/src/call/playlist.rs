//! Follows a reply's sounds through the loudspeaker, to know which words have been heard.

use std::{
    collections::VecDeque,
    ops::Range,
    time::{Duration, Instant},
};

use skippy_audio::{Endpoint, Played, SoundId};

use super::voicing::Voiced;

struct Entry {
    id: SoundId,
    source: Range<usize>,
    phrase_end: Option<usize>,
    speech: Duration,
    unplayed: Duration,
    /// Where it becomes audible, until that has been played.
    onset: Option<Duration>,
}

/// A phrase became audible.
pub(super) struct Onset {
    pub at: Instant,
    pub phrase_end: Option<usize>,
}

#[derive(Default)]
pub(super) struct Playlist {
    entries: VecDeque<Entry>,
    /// In bytes of the reply.
    reached: usize,
    /// The end of the last phrase that became audible.
    begun: Option<usize>,
}

impl Playlist {
    pub fn play(
        &mut self,
        Voiced { sound, speech, source, phrase_end }: Voiced,
        endpoint: &mut Endpoint,
    ) {
        let (unplayed, onset) = (sound.duration(), sound.onset());
        self.entries.push_back(Entry {
            id: endpoint.play(sound),
            source,
            phrase_end,
            speech,
            unplayed,
            onset,
        });
    }

    pub fn advance(&mut self, played: &Played) -> Option<Onset> {
        let entry = self.entries.iter_mut().find(|entry| entry.id == played.sound)?;
        entry.unplayed = entry.unplayed.saturating_sub(played.span.end - played.span.start);
        let share = played.span.end.div_duration_f32(entry.speech).min(1.0);
        self.reached = entry.source.start + (entry.source.len() as f32 * share) as usize;
        let onset = entry.onset.take_if(|onset| *onset < played.span.end).map(|onset| Onset {
            at: played.at + onset.saturating_sub(played.span.start),
            phrase_end: entry.phrase_end,
        });
        self.entries.retain(|entry| !(played.finished && entry.id == played.sound));
        onset
            .filter(|onset| onset.phrase_end.is_none_or(|end| self.begun.replace(end) != Some(end)))
    }

    pub fn unplayed(&self) -> Duration {
        self.entries.iter().map(|entry| entry.unplayed).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn heard<'a>(&self, reply: &'a str) -> &'a str {
        whole_words(reply, self.reached)
    }
}

/// A word counts as heard once more than half of it has been.
fn whole_words(text: &str, reached: usize) -> &str {
    let mut end = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if end + word.trim_end().len() / 2 >= reached {
            break;
        }
        end += word.len();
    }
    text[..end].trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_falls_between_words() {
        let text = "Zoë swims at nine.";
        let cuts: Vec<_> =
            [0, 2, 3, 7, 8, 13, 99].iter().map(|&reached| whole_words(text, reached)).collect();
        assert_eq!(cuts, ["", "", "Zoë", "Zoë", "Zoë swims", "Zoë swims at", text]);
    }
}
