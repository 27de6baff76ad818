use super::*;

/// What a call would know from the actions alone.
#[derive(Default)]
struct Onlooker {
    sounding: bool,
    pressed: bool,
    /// The button was let go since the last commit, which needs no pause.
    released: bool,
    /// The latest hearing found no speech.
    wordless: bool,
    drafted: bool,
    held: bool,
    replying: bool,
    answering: bool,
}

impl Onlooker {
    fn allows(&mut self, action: &Action, now: Instant) -> bool {
        let quiet = !self.sounding && !self.drafted && !self.held;
        match action {
            Action::Draft(_) => {
                self.answering = false;
                !std::mem::replace(&mut self.drafted, true) && !self.replying
            }
            Action::Withdraw => std::mem::take(&mut self.drafted),
            Action::Commit { speech_ended, .. } => {
                self.replying = true;
                let paused = now - *speech_ended >= Duration::from_millis(400);
                let over = std::mem::take(&mut self.released) || paused;
                std::mem::take(&mut self.drafted) && over && !self.sounding && !self.pressed
            }
            Action::SpeakUp | Action::AskAgain { .. } => {
                !std::mem::replace(&mut self.replying, true) && quiet
            }
            Action::Acknowledge => {
                !std::mem::replace(&mut self.answering, true) && self.replying && quiet
            }
            Action::Hold => !std::mem::replace(&mut self.held, true) && self.replying,
            Action::Resume => std::mem::take(&mut self.held) && (!self.sounding || self.wordless),
            Action::Abandon => {
                self.held = false;
                std::mem::take(&mut self.replying)
            }
            Action::Ignore => !self.drafted,
            Action::HangUp => quiet && !self.replying,
        }
    }
}

#[test]
fn there_is_always_a_deadline_and_nothing_is_done_before_a_turn_has_ended() {
    for seed in 0..1_000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let terms = Terms { paid: random.bool(), ends_when_idle: random.bool() };
        let mut scene = Scene::on(terms);
        let mut seen = Onlooker::default();
        for _ in 0..80 {
            scene.restart();
            match random.u8(..17) {
                0..4 => {
                    seen.sounding = !seen.sounding;
                    if seen.sounding { scene.begin() } else { scene.end() }
                }
                4..7 => {
                    let words = random.choice(["", "Mm.", "Yes.", "Add the", "Why?", "So, um"]);
                    seen.wordless = words == Some("");
                    scene.feed(words.map_or(Event::Mumbled, |words| Event::Heard(words.into())))
                }
                7 => {
                    let events =
                        [Event::DraftBegan, Event::Working, Event::WantsAWord, Event::Mumbled];
                    scene.feed(random.choice(events).unwrap())
                }
                8 => {
                    seen.answering = true;
                    scene.feed(Event::Answering)
                }
                9 => {
                    (seen.replying, seen.held) = (false, false);
                    scene.feed(Event::ReplyEnded)
                }
                10 => {
                    seen.released |= seen.pressed;
                    seen.pressed = !seen.pressed;
                    scene.control(if seen.pressed {
                        CallControl::Press
                    } else {
                        CallControl::Release
                    })
                }
                11 => {
                    let controls = [CallControl::Hush, CallControl::Mute, CallControl::Unmute];
                    scene.control(random.choice(controls).unwrap())
                }
                12 => {
                    seen.wordless = random.bool();
                    scene.feed(Event::HeardPart { wordless: seen.wordless })
                }
                _ => scene.wait(
                    random.choice([300, 2_000, 25_000]).map(|most| random.u64(..most)).unwrap(),
                ),
            };
            for (at, action) in &scene.done {
                let now = scene.start + Duration::from_millis(*at);
                assert!(seen.allows(action, now), "seed {seed}: {action:?}");
            }
            if scene.done.iter().any(|(_, action)| *action == Action::HangUp) {
                break;
            }
            // A reply that is under way ends by itself, or by the model's and the voice's time limits.
            let deadline = scene.taker.deadline();
            let listening_for_ever = !terms.ends_when_idle && scene.taker.is_idle();
            let playing = seen.replying && !seen.held;
            assert!(deadline.is_some() || playing || listening_for_ever, "seed {seed}");
            assert!(deadline.is_none_or(|deadline| deadline > scene.now), "seed {seed}");
        }
    }
}
