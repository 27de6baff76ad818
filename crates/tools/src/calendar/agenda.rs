//! What is on.

use jiff::ToSpan;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;

use super::listing::{during, instant};
use super::{given, timing, words};
use crate::{Outcome, Scene};

const MOST_LINES: usize = 40;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Agenda {
    /// The day, like 2026-03-06 or friday. Today if not given.
    from: Option<String>,
    /// The last day, for more than one.
    to: Option<String>,
    /// A word of the title, to find an event in the coming year.
    about: Option<String>,
}

pub async fn agenda(asked: Agenda, scene: Scene) -> Result<Outcome> {
    let (now, home, about) = (&scene.now, scene.now.time_zone(), given(&asked.about));
    let days = timing::days(&asked.from, &asked.to, if about.is_some() { 366 } else { 1 }, now)?;
    let range = instant(*days.start(), home)..instant(days.end().saturating_add(1.day()), home);
    let listed = during(&scene, range, about).await?;
    if listed.is_empty() {
        let nothing = if about.is_some() { "Nothing with those words" } else { "Nothing" };
        return Ok(format!("{nothing} is on the calendar for {}.", words::days(&days, now)).into());
    }
    let mut lines: Vec<_> = listed.iter().take(MOST_LINES).map(|it| words::line(it, now)).collect();
    if listed.len() > MOST_LINES {
        lines.push(format!("{} more follow. Ask for later days.", listed.len() - MOST_LINES));
    }
    let shown: Vec<_> = listed.iter().take(MOST_LINES).map(|it| it.shown.id.as_str()).collect();
    Ok(Outcome { outside: scene.record.any_imported(&shown).await?, ..lines.join("\n").into() })
}
