mod controls;
mod ending;
mod interrupting;
mod properties;
mod speaking_up;

use super::*;

/// A turn-taker on a simulated clock, which notes each action with its time in milliseconds.
struct Scene {
    taker: TurnTaker,
    start: Instant,
    now: Instant,
    done: Vec<(u64, Action)>,
    saying: &'static str,
    level_tone: bool,
}

impl Scene {
    fn new() -> Self {
        Self::on(Terms::default())
    }

    fn on(terms: Terms) -> Self {
        let start = Instant::now();
        let taker = TurnTaker::new(start, terms);
        Self { taker, start, now: start, done: Vec::new(), saying: "", level_tone: false }
    }

    fn replying() -> Self {
        let mut scene = Self::new();
        scene.say(1_000, "What's on tomorrow?").feed(Event::Answering).wait(2_000);
        scene.restart();
        scene
    }

    fn restart(&mut self) -> &mut Self {
        self.done.clear();
        self.start = self.now;
        self
    }

    fn control(&mut self, control: CallControl) -> &mut Self {
        self.feed(Event::Control(control))
    }

    fn begin(&mut self) -> &mut Self {
        self.feed(Event::VoiceBegan { at: self.now, saying: self.saying.into() })
    }

    fn end(&mut self) -> &mut Self {
        self.feed(Event::VoiceEnded { at: self.now, level_tone: self.level_tone })
    }

    /// How long after these words the turn is committed, with a model that begins at once.
    fn patience(&mut self, millis: u64, words: &str) -> u64 {
        self.restart().say(millis, words);
        for _ in 0..400 {
            self.feed(Event::DraftBegan).wait(10);
        }
        let commit = self.done.iter().find(|(_, action)| matches!(action, Action::Commit { .. }));
        let patience = commit.unwrap().0 - millis;
        self.feed(Event::ReplyEnded);
        patience
    }

    fn feed(&mut self, event: Event) -> &mut Self {
        self.taker.feed(self.now, event);
        let at = (self.now - self.start).as_millis() as u64;
        self.done.extend(std::iter::from_fn(|| self.taker.poll()).map(|action| (at, action)));
        self
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        let until = self.now + Duration::from_millis(millis);
        while let Some(deadline) = self.taker.deadline().filter(|&deadline| deadline <= until) {
            self.now = deadline.max(self.now);
            self.feed(Event::Tick);
        }
        self.now = until;
        self
    }

    fn sound(&mut self, millis: u64) -> &mut Self {
        self.begin().wait(millis).end()
    }

    /// Speaks for so long. The words arrive 100 ms after.
    fn say(&mut self, millis: u64, words: &str) -> &mut Self {
        self.sound(millis).wait(100).feed(Event::Heard(words.into()))
    }

    fn story(&self) -> Vec<String> {
        let tell = |(at, action): &(u64, Action)| match action {
            Action::Commit { speech_ended, .. } => {
                format!("{at} Commit {}", (*speech_ended - self.start).as_millis())
            }
            Action::Draft(words) => format!("{at} Draft {words}"),
            other => format!("{at} {other:?}"),
        };
        self.done.iter().map(tell).collect()
    }
}
