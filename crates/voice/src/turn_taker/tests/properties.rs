use super::*;

/// What a call would know from the actions alone.
#[derive(Default)]
struct Onlooker {
    sounding: bool,
    pressed: bool,
    drafted: bool,
    held: bool,
    replying: bool,
    answering: bool,
}

impl Onlooker {
    fn allows(&mut self, action: &Action) -> bool {
        let quiet = !self.sounding && !self.drafted && !self.held;
        match action {
            Action::Draft(_) => {
                self.answering = false;
                !std::mem::replace(&mut self.drafted, true) && !self.replying
            }
            Action::Withdraw => std::mem::take(&mut self.drafted),
            Action::Commit { .. } => {
                self.replying = true;
                std::mem::take(&mut self.drafted) && !self.sounding && !self.pressed
            }
            Action::SpeakUp | Action::AskAgain { .. } => {
                !std::mem::replace(&mut self.replying, true) && quiet
            }
            Action::Acknowledge => {
                !std::mem::replace(&mut self.answering, true) && self.replying && quiet
            }
            Action::Hold => !std::mem::replace(&mut self.held, true) && self.replying,
            Action::Resume => std::mem::take(&mut self.held) && !self.sounding,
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
        let mut scene = Scene::on(Terms { paid: random.bool(), ends_when_idle: true });
        let mut seen = Onlooker::default();
        for _ in 0..80 {
            scene.restart();
            match random.u8(..16) {
                0..4 => {
                    seen.sounding = !seen.sounding;
                    if seen.sounding { scene.begin() } else { scene.end() }
                }
                4..7 => {
                    let words = random.choice(["", "Mm.", "Yes.", "Add the", "Why?", "So, um"]);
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
                _ => scene.wait(
                    random.choice([300, 2_000, 25_000]).map(|most| random.u64(..most)).unwrap(),
                ),
            };
            for (_, action) in &scene.done {
                assert!(seen.allows(action), "seed {seed}: {action:?}");
            }
            if scene.done.iter().any(|(_, action)| *action == Action::HangUp) {
                break;
            }
            // A reply that is under way ends by itself, or by the model's own time limits.
            let deadline = scene.taker.deadline();
            assert!(deadline.is_some() || (seen.replying && !seen.held), "seed {seed}");
            assert!(deadline.is_none_or(|deadline| deadline > scene.now), "seed {seed}");
        }
    }
}
