use super::*;

/// A turn-taker on a simulated clock, which notes each action with its time in milliseconds.
struct Scene {
    taker: TurnTaker,
    start: Instant,
    now: Instant,
    done: Vec<(u64, Action)>,
}

impl Scene {
    fn new() -> Self {
        let start = Instant::now();
        Self { taker: TurnTaker::default(), start, now: start, done: Vec::new() }
    }

    fn replying() -> Self {
        let mut scene = Self::new();
        scene.say(1_000, "What's on tomorrow?").feed(Event::DraftBegan).wait(900);
        scene.done.clear();
        scene.start = scene.now;
        scene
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
        self.feed(Event::VoiceBegan { at: self.now }).wait(millis);
        self.feed(Event::VoiceEnded { at: self.now })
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

#[test]
fn a_request_is_drafted_at_once_and_committed_after_a_short_pause() {
    let mut scene = Scene::new();
    scene.say(1_000, "What's the time?").wait(200).feed(Event::DraftBegan).wait(5_000);
    assert_eq!(scene.story(), ["1100 Draft What's the time?", "1450 Commit 1000"]);
}

#[test]
fn going_on_withdraws_the_draft() {
    let mut scene = Scene::new();
    scene.say(1_000, "Book Friday.").feed(Event::DraftBegan).wait(200);
    scene.say(1_000, "Book Friday, no, Thursday.").feed(Event::DraftBegan).wait(5_000);
    assert_eq!(
        scene.story(),
        [
            "1100 Draft Book Friday.",
            "1650 Withdraw",
            "2400 Draft Book Friday, no, Thursday.",
            "2750 Commit 2300"
        ]
    );
}

#[test]
fn a_breath_costs_neither_the_draft_nor_the_clock() {
    let mut scene = Scene::new();
    scene
        .say(1_000, "Hello there.")
        .feed(Event::DraftBegan)
        .wait(150)
        .say(60, "Hello, there")
        .wait(5_000);
    assert_eq!(scene.story(), ["1100 Draft Hello there.", "1450 Commit 1000"]);
}

#[test]
fn an_unfinished_sentence_is_waited_for() {
    for words in ["Remind me to...", "Remind me to, um.", "Add milk and"] {
        let mut scene = Scene::new();
        scene.say(1_000, words).feed(Event::DraftBegan).wait(5_000);
        assert_eq!(scene.story()[1], "2500 Commit 1000", "{words}");
    }
}

#[test]
fn a_story_may_pause_between_sentences() {
    let mut scene = Scene::new();
    scene.say(20_000, "And that was the whole day.").feed(Event::DraftBegan).wait(5_000);
    assert_eq!(scene.story()[1], "21100 Commit 20000");
}

#[test]
fn a_silent_model_does_not_keep_the_words_from_the_record() {
    let mut scene = Scene::new();
    scene.say(1_000, "Hello?").wait(5_000);
    assert_eq!(scene.story()[1], "2500 Commit 1000");
}

#[test]
fn a_sound_with_no_words_is_no_turn() {
    let mut scene = Scene::new();
    scene.say(300, "").wait(5_000);
    assert_eq!(scene.story(), ["700 Ignore"]);
    assert!(scene.taker.is_idle());
}

#[test]
fn speech_holds_a_reply_at_once_and_its_words_end_it() {
    let mut scene = Scene::replying();
    scene.say(800, "No, wait.");
    assert_eq!(scene.story(), ["0 Hold", "900 Abandon", "900 Draft No, wait."]);
}

#[test]
fn a_cough_or_a_murmur_lets_the_reply_go_on() {
    for words in ["", "Mm-hmm."] {
        let mut scene = Scene::replying();
        scene.say(300, words).wait(5_000);
        assert_eq!(scene.story(), ["0 Hold", "700 Ignore", "700 Resume"]);
    }
}

#[test]
fn a_tap_ends_a_reply() {
    let mut scene = Scene::replying();
    scene.feed(Event::Hush).feed(Event::Hush);
    assert_eq!(scene.story(), ["0 Abandon"]);
}

#[test]
fn stalled_hearing_ends_in_listening() {
    let mut scene = Scene::new();
    scene.sound(1_000).wait(60_000);
    assert_eq!(scene.story(), ["31000 GiveUp"]);
    assert!(scene.taker.is_idle());
}

#[test]
fn skippy_speaks_up_at_once_in_a_quiet_room() {
    let mut scene = Scene::new();
    scene.say(300, "").wait(9_600).feed(Event::WantsAWord).wait(9_000);
    assert_eq!(scene.story(), ["700 Ignore", "10000 SpeakUp"]);
}

#[test]
fn skippy_speaks_up_only_after_the_person_the_reply_and_a_lull() {
    let mut scene = Scene::new();
    scene.feed(Event::VoiceBegan { at: scene.now }).feed(Event::WantsAWord).wait(3_000);
    scene.feed(Event::VoiceEnded { at: scene.now }).feed(Event::Heard("Hello.".into()));
    scene.feed(Event::DraftBegan).wait(5_000).feed(Event::ReplyEnded).wait(9_000);
    assert_eq!(scene.story(), ["3000 Draft Hello.", "3450 Commit 3000", "10000 SpeakUp"]);
}

#[test]
fn what_skippy_says_unasked_gives_way_to_the_person() {
    let mut scene = Scene::new();
    scene.feed(Event::WantsAWord).wait(2_500).say(800, "What's the time?");
    assert_eq!(
        scene.story(),
        ["2000 SpeakUp", "2500 Hold", "3400 Abandon", "3400 Draft What's the time?"]
    );
}

#[test]
fn whatever_happens_no_turn_is_left_open_and_none_is_committed_during_speech() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut scene = Scene::new();
        let (mut sounding, mut drafted, mut held) = (false, false, false);
        for _ in 0..60 {
            scene.done.clear();
            match random.u8(..9) {
                0 | 1 => {
                    sounding = !sounding;
                    let at = scene.now;
                    scene.feed(if sounding {
                        Event::VoiceBegan { at }
                    } else {
                        Event::VoiceEnded { at }
                    })
                }
                2 => scene.feed(Event::Heard(
                    random.choice(["", "Mm.", "Yes.", "Add the"]).unwrap().into(),
                )),
                3 => scene.feed(Event::DraftBegan),
                4 => scene.feed(Event::Hush),
                5 => scene.feed(Event::WantsAWord),
                _ => scene.wait(random.u64(..2_000)),
            };
            for (_, action) in &scene.done {
                match action {
                    Action::Draft(_) => {
                        assert!(!std::mem::replace(&mut drafted, true) && !held, "seed {seed}")
                    }
                    Action::Withdraw => assert!(std::mem::take(&mut drafted), "seed {seed}"),
                    Action::Commit { .. } => {
                        assert!(std::mem::take(&mut drafted) && !sounding, "seed {seed}")
                    }
                    Action::SpeakUp => assert!(!sounding && !drafted && !held, "seed {seed}"),
                    Action::Hold => held = true,
                    Action::Resume | Action::Abandon => held = false,
                    Action::Ignore | Action::GiveUp => assert!(!drafted, "seed {seed}"),
                }
            }
            let waiting = !sounding && (drafted || held || scene.taker.person.is_some());
            assert!(!waiting || scene.taker.deadline().is_some(), "seed {seed}");
        }
    }
}
