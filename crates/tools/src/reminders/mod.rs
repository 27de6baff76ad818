//! Reminders and timers, as the model is offered them.

mod changes;
mod moment;
pub mod rules;
mod words;

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;
use skippy_protocol::app::{Cadence, Item, Reminder, ReminderWrite};

pub use self::changes::write;
use crate::{Effect, Scene, Tool, tool};

/// Of those to come, and of those that went off.
const MOST_LISTED: (usize, usize) = (30, 5);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetReminder {
    /// What to remind them of, such as "Call Gran".
    text: String,
    /// Their local time, like "2026-03-06T15:30", "tomorrow 09:00" or "in 20 minutes".
    at: String,
    repeat: Option<Cadence>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetTimer {
    /// Like "10 minutes", "90 seconds" or "1 hour 30 minutes".
    duration: String,
    /// What it is for, if they said.
    text: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct ListReminders {
    /// Only those with this in their text.
    containing: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChangeReminder {
    id: String,
    /// Like "2026-03-06T15:30", "15:30" (same day), "5 minutes later", or to snooze "in 10 minutes".
    at: Option<String>,
    text: Option<String>,
    repeat: Option<Cadence>,
    cancel: Option<bool>,
}

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "set_reminder",
            "Remind the person of something at a time. It is said aloud if they are in a call, and \
             is otherwise a notification. It reaches nobody else.",
            Effect::Write,
            async |SetReminder { text, at, repeat }, scene: Scene| {
                write(&scene, ReminderWrite::Add { text, at, repeat }).await
            },
        ),
        tool(
            "set_timer",
            "Start a countdown timer.",
            Effect::Write,
            async |SetTimer { duration, text }, scene: Scene| {
                let seconds = moment::timer_seconds(&duration)?;
                write(&scene, ReminderWrite::Timer { seconds, text }).await
            },
        ),
        tool(
            "list_reminders",
            "List reminders and timers, with time left and what just went off.",
            Effect::Read,
            list,
        ),
        tool(
            "change_reminder",
            "Move, snooze or cancel a reminder or timer. To learn which one just went off, list \
             them first. Snoozing one that repeats leaves its later times alone.",
            Effect::Write,
            async |ChangeReminder { id, at, text, repeat, cancel }, scene: Scene| {
                let change = match cancel {
                    Some(true) => ReminderWrite::Cancel { id },
                    _ => ReminderWrite::Change { id, text, at, repeat },
                };
                write(&scene, change).await
            },
        ),
    ]
}

/// Soonest first.
pub async fn to_come(scene: &Scene) -> Result<Vec<Item<Reminder>>> {
    let mut reminders = by_time(scene).await?;
    reminders.retain(|reminder| reminder.body.is_to_come());
    Ok(reminders)
}

async fn by_time(scene: &Scene) -> Result<Vec<Item<Reminder>>> {
    let mut reminders = scene.record.items::<Reminder>().await?;
    reminders.sort_by_key(|reminder| reminder.body.at);
    Ok(reminders)
}

async fn list(ListReminders { containing }: ListReminders, scene: Scene) -> Result<String> {
    let wanted = containing.unwrap_or_default().trim().to_lowercase();
    let mut reminders = by_time(&scene).await?;
    reminders.retain(|reminder| reminder.body.text.to_lowercase().contains(&wanted));
    let (now, (most_to_come, most_rung)) = (&scene.now, MOST_LISTED);

    let mut rung: Vec<_> = reminders
        .iter()
        .filter_map(|reminder| {
            Some((now.timestamp().duration_since(reminder.body.rang_at?), reminder))
        })
        .filter(|(ago, _)| ago.as_hours() < 24)
        .collect();
    rung.sort_by_key(|(ago, _)| *ago);
    let rung = rung.into_iter().take(most_rung).map(|(ago, Item { id, body })| {
        format!("Went off {} ago: {} [id {id}]", words::length(ago), words::name(body))
    });
    let mut lines: Vec<String> = rung.collect();

    reminders.retain(|reminder| reminder.body.is_to_come());
    lines.extend(reminders.iter().take(most_to_come).map(|Item { id, body }| {
        format!("To come: {}, {} [id {id}]", words::name(body), words::outlook(body, now))
    }));
    match reminders.len() {
        0 if wanted.is_empty() => lines.push("No reminders or timers are set.".into()),
        0 => lines.push("None that is set has those words.".into()),
        count if count > most_to_come => {
            lines.push(format!("And {} later ones. Search by a word.", count - most_to_come));
        }
        _ => {}
    }
    Ok(lines.join("\n"))
}
