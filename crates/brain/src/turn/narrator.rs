//! Keeps the person company through a look-up. Its lines come from the calls, so they are true.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::ZonedDateTime;
use skippy_protocol::ReplyEvent;
use skippy_tools::Source;
use tokio::time::{Instant, sleep_until};

use super::task::Events;

/// It leaves a door or a voice three seconds to get the line out.
const SILENCE: Duration = Duration::from_secs(11);
const MOST_SOURCES: usize = 4;
const MOST_SPOKEN_SOURCES: usize = 2;

pub(super) struct Narrator<'a> {
    events: &'a Events,
    story: Mutex<Story>,
}

#[derive(Default)]
struct Story {
    doing: Option<String>,
    done: Vec<String>,
    /// What the last line was about.
    told: Option<String>,
}

impl<'a> Narrator<'a> {
    pub fn new(events: &'a Events) -> Self {
        Self { events, story: Mutex::default() }
    }

    /// Says what is about to be checked and where, unless a look-up is under way already.
    pub fn announce(&self, doings: &[String]) {
        let mut story = self.story();
        let line = match doings {
            _ if story.told.is_some() => return,
            [] => return,
            [only] => format!("I'm {only}."),
            [first, second, ..] => format!("I'm {first}, and {second}."),
        };
        story.told = doings.first().cloned();
        self.events.send(ReplyEvent::Progress { text: line });
    }

    pub fn begin(&self, doing: Option<String>) {
        self.story().doing = doing;
    }

    pub fn end(&self, has_worked: bool) {
        let mut story = self.story();
        let doing = story.doing.take().filter(|_| has_worked);
        story.done.extend(doing);
    }

    pub fn done(&self) -> Vec<String> {
        self.story().done.clone()
    }

    /// Runs for ever.
    pub async fn keep_company(&self) {
        let mut since = Instant::now();
        loop {
            sleep_until(since + SILENCE).await;
            if self.events.last_words() <= since {
                self.next_line()
                    .into_iter()
                    .for_each(|text| self.events.send(ReplyEvent::Progress { text }));
                since = Instant::now();
            }
            since = since.max(self.events.last_words());
        }
    }

    fn next_line(&self) -> Option<String> {
        let Story { doing, done, told } = &mut *self.story();
        let line = match (doing.as_ref(), done.last()) {
            (Some(doing), _) if told.as_ref() == Some(doing) => format!("I'm still {doing}."),
            (Some(doing), _) => format!("Now I'm {doing}."),
            (None, Some(done)) => {
                format!("I've finished {done}, and am going through what I have.")
            }
            (None, None) => {
                told.as_ref().map(|_| "That did not work, so I'm thinking again.".into())?
            }
        };
        *told = doing.clone().or(done.last().cloned()).or(told.take());
        Some(line)
    }

    fn story(&self) -> MutexGuard<'_, Story> {
        self.story.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Names what was read and its age, or else what a search turned up. What is in `said` is left out.
pub(crate) fn sources(
    all: &[Source],
    said: &str,
    spoken: bool,
    now: &ZonedDateTime,
) -> Option<String> {
    let was_read = all.iter().any(|source| source.was_read);
    let mut named: Vec<&Source> = Vec::new();
    for source in all.iter().filter(|source| source.was_read == was_read) {
        if named.iter().all(|other| other.name != source.name) {
            named.push(source);
        }
    }
    let mut named: Vec<_> = named.iter().map(|source| source.in_words(now)).collect();
    named.retain(|source| !said.contains(source));
    let more =
        named.split_off(named.len().min(if spoken { MOST_SPOKEN_SOURCES } else { MOST_SOURCES }));
    let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
    let heading = if was_read { "From" } else { "The search showed" };
    (!named.is_empty()).then(|| format!("{heading} {}{more}.", named.join(", ")))
}
