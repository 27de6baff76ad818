//! What has yet to be played, so that another loudspeaker can go on from where one was lost.

use std::{collections::VecDeque, time::Duration};

use crate::{Command, Played, Sound, SoundId};

#[derive(Default)]
pub(super) struct Backlog {
    sounds: VecDeque<Unfinished>,
    held: bool,
}

struct Unfinished {
    id: SoundId,
    sound: Sound,
    played: Duration,
    /// What earlier loudspeakers played, of which this one knows nothing.
    skipped: Duration,
}

impl Backlog {
    pub fn note(&mut self, command: &Command) {
        match command {
            Command::Play(id, sound) => self.sounds.push_back(Unfinished {
                id: *id,
                sound: sound.clone(),
                played: Duration::ZERO,
                skipped: Duration::ZERO,
            }),
            Command::Hold => self.held = true,
            Command::Resume => self.held = false,
            Command::Drop => *self = Self::default(),
        }
    }

    /// Takes a player's report, and gives it back as a stretch of the whole sound.
    pub fn advance(&mut self, mut played: Played) -> Played {
        if let Some(first) = self.sounds.front_mut().filter(|first| first.id == played.sound) {
            played.span = played.span.start + first.skipped..played.span.end + first.skipped;
            first.played = played.span.end;
            if played.finished {
                self.sounds.pop_front();
            }
        }
        played
    }

    /// What a new player must be told.
    pub fn hand_over(&mut self) -> impl Iterator<Item = Command> {
        let rests = self.sounds.iter_mut().map(|Unfinished { id, sound, played, skipped }| {
            *skipped = *played;
            let done = (played.as_secs_f64() * f64::from(sound.rate)).round() as usize;
            let samples = sound.samples.get(done..).unwrap_or_default().to_vec();
            Command::Play(*id, Sound { samples, rate: sound.rate })
        });
        self.held.then_some(Command::Hold).into_iter().chain(rests)
    }
}

#[cfg(test)]
mod tests {
    use std::{num::NonZero, time::Instant};

    use super::*;
    use crate::{RATE, player::player};

    fn backlog_of(commands: impl IntoIterator<Item = Command>) -> Backlog {
        let mut backlog = Backlog::default();
        commands.into_iter().for_each(|command| backlog.note(&command));
        backlog
    }

    /// Each lasts 100 ms.
    fn play(id: u32) -> Command {
        Command::Play(SoundId(id), Sound { samples: vec![0.5; 1_600], rate: RATE })
    }

    /// What a new loudspeaker reports, if it lasts for so many buffers of ten milliseconds.
    fn on_a_loudspeaker(backlog: &mut Backlog, rate: u32, buffers: usize) -> Vec<Played> {
        let (mut player, mut output) = player(rate.try_into().unwrap(), NonZero::<u16>::MIN);
        backlog.hand_over().for_each(|command| player.obey(command).unwrap());
        let mut reports = Vec::new();
        player.pump(drop);
        for _ in 0..buffers {
            output.fill(&mut vec![0.0_f32; rate as usize / 100], Instant::now());
            player.pump(|played| reports.push(backlog.advance(played)));
        }
        reports
    }

    #[test]
    fn sounds_go_on_from_where_they_were_at_any_rate() {
        let mut backlog = backlog_of([play(1), play(2)]);
        let reports = [(48_000, 4), (16_000, 9), (44_100, 20)]
            .map(|(rate, buffers)| on_a_loudspeaker(&mut backlog, rate, buffers))
            .concat();

        for id in [SoundId(1), SoundId(2)] {
            let reports: Vec<_> = reports.iter().filter(|played| played.sound == id).collect();
            assert!(reports.windows(2).all(|pair| pair[0].span.end == pair[1].span.start));
            let ends = reports.iter().filter(|played| played.finished);
            assert_eq!(ends.map(|played| played.span.end.as_millis()).collect::<Vec<_>>(), [100]);
        }
        assert_eq!(backlog.hand_over().count(), 0);
    }

    #[test]
    fn a_hold_outlives_the_loudspeaker() {
        let mut backlog = backlog_of([play(1), Command::Hold]);
        assert!(!on_a_loudspeaker(&mut backlog, RATE, 20).iter().any(|played| played.finished));
        backlog.note(&Command::Resume);
        assert!(on_a_loudspeaker(&mut backlog, RATE, 20).iter().any(|played| played.finished));
    }

    #[test]
    fn what_was_dropped_meanwhile_is_not_played() {
        let mut backlog = backlog_of([play(1), Command::Hold, Command::Drop, play(2)]);
        let reports = on_a_loudspeaker(&mut backlog, RATE, 20);
        assert!(reports.iter().all(|played| played.sound == SoundId(2)));
        assert!(reports.last().unwrap().finished);
    }
}
