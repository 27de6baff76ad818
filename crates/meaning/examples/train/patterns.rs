//! The training files. A `[labels]` line heads a section, and each other line is a pattern, in
//! which `(a|b|)` is a choice, `{name}` is any line of that section of `slots.txt`, and
//! `<words>` name a thing.

use std::path::Path;

use fastrand::Rng;
use skippy_meaning::reading::learning::{Label, Role, Word, words};

use crate::Outcome;

/// Inside a thing's name, but no part of what tells it from another.
const GLUE: [&str; 17] = [
    "the", "a", "my", "his", "her", "on", "'s", "your", "with", "is", "in", "of", "for", "to",
    "up", "out", "off",
];

/// Slots that hold many wordings, and so need many samples.
const WIDE: [&str; 5] = ["{do}", "{did}", "{order}", "{question}", "{choice}"];

pub struct Section {
    pub labels: Vec<String>,
    pub patterns: Vec<String>,
}

impl Section {
    pub fn read(path: &Path) -> Outcome<Vec<Self>> {
        let text = std::fs::read_to_string(path)?;
        let mut sections: Vec<Self> = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(labels) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                let labels = labels.split(' ').map(String::from).collect();
                sections.push(Self { labels, patterns: Vec::new() });
            } else {
                let section = sections.last_mut().ok_or(format!("{line:?} has no labels"))?;
                section.patterns.push(line.into());
            }
        }
        Ok(sections)
    }

    pub fn has(&self, label: &str) -> bool {
        self.labels.iter().any(|own| own.eq_ignore_ascii_case(label))
    }

    pub fn label<L: Label>(&self) -> Option<L> {
        L::ALL.iter().copied().find(|class| self.has(&format!("{class:?}")))
    }
}

#[derive(Clone, Default)]
pub struct Sample {
    pub text: String,
    /// One for each word.
    pub roles: Vec<Role>,
    /// Embedding is slow, so only a few samples of each pattern get it.
    pub is_embedded: bool,
}

impl Sample {
    pub fn words(&self) -> Vec<Word> {
        words(&self.text)
    }

    fn push(&mut self, text: &str, role: Role) {
        if text.trim_start().starts_with('\'') {
            self.text.truncate(self.text.trim_end().len());
        }
        self.text.push_str(text);
        for word in self.words().iter().skip(self.roles.len()) {
            let is_glue = role == Role::Thing && GLUE.contains(&word.text.as_str());
            self.roles.push(if is_glue { Role::Plain } else { role });
        }
    }
}

pub struct Slots(pub Vec<Section>);

impl Slots {
    /// More of a pattern that can say more.
    pub fn samples(&self, section: &Section, rng: &mut Rng) -> Outcome<Vec<Sample>> {
        let mut samples = Vec::new();
        for pattern in &section.patterns {
            let count = |mark| pattern.matches(mark).count();
            let wide: usize = WIDE.into_iter().map(count).sum();
            for at in 0..16 + 4 * count("|") + 10 * count("{") + 70 * wide {
                let mut sample = Sample { is_embedded: at % 32 == 0, ..Sample::default() };
                self.fill(pattern, Role::Plain, &mut sample, rng)?;
                samples.push(sample);
            }
        }
        samples.retain(|sample| !sample.roles.is_empty());
        Ok(samples)
    }

    fn fill(&self, pattern: &str, role: Role, sample: &mut Sample, rng: &mut Rng) -> Outcome<()> {
        let Some(open) = pattern.find(['(', '{', '<']) else {
            sample.push(pattern, role);
            return Ok(());
        };
        let (before, group) = pattern.split_at(open);
        sample.push(before, role);
        let (choices, after) = choices(group).ok_or(format!("{pattern:?} is not closed"))?;
        let choice = choices[rng.usize(..choices.len())];
        if group.starts_with('(') {
            self.fill(choice, role, sample, rng)?;
        } else if group.starts_with('<') {
            self.fill(choice, Role::Thing, sample, rng)?;
        } else {
            let slot = self.0.iter().find(|slot| slot.labels[0] == choice);
            let slot = slot.ok_or(format!("There is no slot called {choice:?}"))?;
            let line = &slot.patterns[rng.usize(..slot.patterns.len())];
            let own = Role::ALL
                .iter()
                .copied()
                .find(|role| slot.labels[1..].contains(&format!("{role:?}").to_lowercase()));
            self.fill(line, own.unwrap_or(role), sample, rng)?;
        }
        self.fill(after, role, sample, rng)
    }
}

/// The choices in the bracket that `text` begins with, and what follows it.
fn choices(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut choices, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, mark) in text.match_indices(['(', '{', '<', '|', '>', '}', ')']) {
        if depth == 1 && !matches!(mark, "(" | "{" | "<") {
            choices.push(&text[start..at]);
            start = at + 1;
        }
        match mark {
            "(" | "{" | "<" => depth += 1,
            "|" => {}
            _ if depth == 1 => return Some((choices, &text[start..])),
            _ => depth -= 1,
        }
    }
    None
}
