//! A speaker whose words are numbers, each written in one sample, and a recogniser that reads them.

use std::sync::Mutex;

use futures::FutureExt;
use skippy_protocol::ErrorCode;

use super::*;

const FRAMES_A_WORD: usize = 10;
const MUMBLE: f32 = -1.0;

/// Notes how long each sound was.
#[derive(Default)]
struct Levels(Mutex<Vec<usize>>);

impl Recogniser for Levels {
    fn recognise(&self, samples: Vec<f32>, _: Hints) -> BoxFuture<'static, Result<String>> {
        self.0.lock().unwrap().push(samples.len());
        let ends = samples.iter().filter(|&&sample| sample > 0.5);
        let words: Vec<_> = ends.map(|word| word.to_string()).collect();
        let result = match samples.contains(&MUMBLE) {
            true => Err(Error::new(ErrorCode::NotCaught, "A mumble.")),
            false => Ok(words.join(" ")),
        };
        Box::pin(async { result })
    }
}

struct Speaker {
    listener: Listener,
    levels: Arc<Levels>,
    words: usize,
    latest: Option<Words>,
}

impl Speaker {
    fn new() -> Self {
        let levels = Arc::new(Levels::default());
        let listener = Listener::new(levels.clone(), watch::channel(Vec::new()).1);
        Self { listener, levels, words: 0, latest: None }
    }

    fn frame(&mut self, samples: [f32; FRAME], edge: Option<Edge>) {
        self.listener.follow(&Frame { samples, at: Instant::now() }, edge, String::new);
        while let Some(words) = self.listener.words().now_or_never() {
            self.latest = Some(words);
        }
    }

    fn sound(&mut self, level: f32, frames: usize, mut edge: Option<Edge>) {
        (0..frames).for_each(|_| self.frame([level; FRAME], edge.take()));
    }

    /// Counts on from the last word.
    fn say(&mut self, words: usize) -> &mut Self {
        for word in 0..words {
            self.words += 1;
            let began = (word == 0).then_some(Edge::Began { ago: FRAME });
            self.sound(0.1, FRAMES_A_WORD - 1, began);
            let mut end = [0.1; FRAME];
            end[0] = self.words as f32;
            self.frame(end, None);
        }
        self
    }

    fn mumble(&mut self, seconds: usize) -> &mut Self {
        self.sound(MUMBLE, seconds * 100, Some(Edge::Began { ago: FRAME }));
        self
    }

    fn pause(&mut self, frames: usize) -> &mut Self {
        self.sound(0.0, frames, Some(Edge::Ended { ago: FRAME }));
        self
    }

    fn heard(&mut self) -> Words {
        self.pause(50).latest.take().filter(|words| words.complete).unwrap()
    }
}

#[test]
fn five_minutes_keep_every_word_once_and_leave_little_to_hear_at_the_end() {
    for seed in 0..3 {
        let (mut random, mut speaker) = (fastrand::Rng::with_seed(seed), Speaker::new());
        while speaker.words < 3_000 {
            let most = random.choice([10, 60, 400]).unwrap();
            speaker.say(random.usize(1..most)).pause(random.usize(1..240));
        }
        let heard = speaker.say(5).heard().text;
        let said: Vec<_> = (1..=speaker.words).map(|word| word.to_string()).collect();
        assert_eq!(heard, said.join(" "), "seed {seed}");
        let longest = speaker.levels.0.lock().unwrap().iter().copied().max();
        assert!(longest <= Some(18 * RATE as usize), "seed {seed}: {longest:?}");
    }
}

#[test]
fn a_piece_that_cannot_be_made_out_keeps_its_place() {
    assert_eq!(Speaker::new().mumble(7).pause(60).say(2).heard().text, "[unclear] 1 2");
    let heard = Speaker::new().say(70).pause(60).mumble(1).heard();
    assert!(heard.text.ends_with("69 70 [unclear]") && !heard.mumbled);
}

#[test]
fn a_mumble_of_any_length_has_no_words() {
    for seconds in [1, 40] {
        let heard = Speaker::new().mumble(seconds).heard();
        assert_eq!((heard.text.as_str(), heard.mumbled), ("", true));
    }
}
