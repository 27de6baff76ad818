use super::*;
use crate::Sound;

const RATE: u32 = 16_000;

struct Bench {
    player: Player,
    output: Output,
    channels: usize,
    now: Instant,
    played: Vec<Played>,
}

impl Bench {
    fn new(channels: u16) -> Self {
        let (player, output) = player(RATE.try_into().unwrap(), channels.try_into().unwrap());
        Self { player, output, channels: channels.into(), now: Instant::now(), played: Vec::new() }
    }

    fn play(&mut self, id: u32, value: f32, samples: usize) {
        let sound = Sound { samples: vec![value; samples], rate: RATE };
        self.player.obey(Command::Play(SoundId(id), sound)).unwrap();
    }

    /// What the loudspeaker gets over so many buffers of ten milliseconds.
    fn listen(&mut self, buffers: usize) -> Vec<f32> {
        let mut heard = vec![0.0; buffers * 160 * self.channels];
        for buffer in heard.chunks_mut(160 * self.channels) {
            self.player.pump(|played| self.played.push(played));
            self.output.fill(buffer, self.now);
            self.now += Duration::from_millis(10);
        }
        self.player.pump(|played| self.played.push(played));
        heard
    }
}

#[test]
fn sounds_follow_each_other_and_are_stamped_to_the_sample() {
    let mut bench = Bench::new(1);
    let start = bench.now;
    bench.play(1, 0.25, 40_080);
    bench.play(2, 0.5, 100);
    let heard = bench.listen(260);

    assert_eq!(heard.iter().position(|&sample| sample == 0.5), Some(40_080));
    let second = bench.played.iter().find(|played| played.sound == SoundId(2)).unwrap();
    assert_eq!(
        (second.span.start, second.at),
        (Duration::ZERO, start + Duration::from_millis(2_505))
    );
    assert_eq!(bench.played.iter().filter(|played| played.finished).count(), 2);
}

#[test]
fn both_ears_hear_the_voice() {
    let mut bench = Bench::new(2);
    bench.play(1, 0.5, 1_000);
    assert_eq!(bench.listen(1), vec![0.5; 320]);
}

#[test]
fn a_hold_falls_silent_and_loses_nothing() {
    let mut bench = Bench::new(1);
    bench.play(1, 0.5, 1_600);
    let mut heard = bench.listen(2);
    bench.player.obey(Command::Hold).unwrap();
    let held = bench.listen(20);
    assert!(held[160..].iter().all(|&sample| sample == 0.0));
    bench.player.obey(Command::Resume).unwrap();
    heard.extend(held.into_iter().chain(bench.listen(20)));
    assert_eq!(heard.iter().filter(|&&sample| sample > 0.0).count(), 1_600);
}

#[test]
fn a_drop_forgets_the_queue_but_not_the_next_sound() {
    let mut bench = Bench::new(1);
    bench.play(1, 0.5, 80_000);
    bench.listen(2);
    bench.player.obey(Command::Hold).unwrap();
    bench.player.obey(Command::Drop).unwrap();
    bench.play(2, -0.5, 800);
    let heard = bench.listen(10);

    assert!(heard[160..].iter().all(|&sample| sample <= 0.0));
    assert_eq!(heard.iter().filter(|&&sample| sample < 0.0).count(), 800);
    let finished: Vec<_> =
        bench.played.iter().filter(|played| played.finished).map(|played| played.sound).collect();
    assert_eq!(finished, [SoundId(2)]);
}
