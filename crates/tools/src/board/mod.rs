//! The household's board of cards.

mod changes;
pub mod goals;
mod roster;

use jiff::ZonedDateTime;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Board, Card, CardChange, CardWrite, Column, Item, NewCard};
use skippy_protocol::{Receipt, Result};
use skippy_store::{Among, find};

use self::changes::{add, change, column_name, particulars};
use self::roster::Roster;
use crate::due;
use crate::memory::quoting::quoted;
use crate::when::When;
use crate::wording::{self, given};
use crate::{Effect, Scene, Tool, tool};

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "add_card",
            "Put a card on the household's board, for a job that someone is to take on.",
            Effect::Write,
            |new: NewCard, scene| async move { add(&scene, new).await },
        ),
        tool(
            "change_card",
            "Move, assign, comment on, edit or delete a board card, by id. Give only what changes. \
             Only its assignee can call it done, and your own cards stop at inProgress.",
            Effect::Write,
            |asked: CardChange, scene| async move { change(&scene, asked).await },
        ),
        tool("list_cards", "Read the board's cards, with their ids.", Effect::Read, list)
            .checking("the board"),
    ]
}

/// Oldest first, with today's names, and times on the person's clock.
pub async fn all(scene: &Scene) -> Result<Board> {
    some(scene, Among::All).await
}

async fn some(scene: &Scene, among: Among<'_>) -> Result<Board> {
    let roster = Roster::of(scene).await?;
    let mut items = scene.record.items_among::<Card>(among).await?;
    for Item { body, .. } in &mut items {
        bring_up_to_date(body, &roster, &scene.now);
    }
    Ok(Board { items, assignees: roster.everyone })
}

pub async fn write(scene: &Scene, write: CardWrite) -> Result<Receipt> {
    match write {
        CardWrite::Add(new) => add(scene, new).await,
        CardWrite::Change(asked) => change(scene, asked).await,
    }
}

fn bring_up_to_date(card: &mut Card, roster: &Roster, now: &ZonedDateTime) {
    card.due = card.due.map(|due| due::seen(due, now));
    let authors = card.comments.iter_mut().map(|comment| &mut comment.author);
    card.assignee.iter_mut().chain(authors).for_each(|actor| roster.rename(actor));
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Look {
    /// One card, to read its notes and comments.
    id: Option<String>,
    /// True for what is done, in place of what is open.
    done: Option<bool>,
    /// Only cards with these words or this assignee.
    containing: Option<String>,
}

async fn list(look: Look, scene: Scene) -> Result<String> {
    scene.record.check_sees_household()?;
    let among = match given(&look.id) {
        Some(id) => Among::One(id),
        None if look.done == Some(true) => Among::All,
        None => Among::Unfinished,
    };
    let mut cards = some(&scene, among).await?.items;
    if let Some(id) = given(&look.id) {
        return Ok(in_full(find(&cards, id)?, &scene.now));
    }
    let (done, words) = (look.done == Some(true), given(&look.containing));
    cards.retain(|Item { body, .. }| {
        let assignee = body.assignee.as_ref().map_or("", |actor| &actor.name);
        let text = format!("{} {} {assignee}", body.title, body.notes);
        (body.column == Column::Done) == done && wording::contains(&text, words)
    });
    if done {
        cards.reverse();
    } else {
        cards.sort_by_key(|card| due::order(card.body.due, &scene.now));
    }
    let nothing = format!(
        "No card {}is {} on the board.",
        if words.is_some() { "with those words " } else { "" },
        if done { "done" } else { "open" },
    );
    Ok(wording::listing(cards.iter().map(|card| line(card, &scene.now)).collect(), &nothing))
}

fn line(Item { id, body }: &Item<Card>, now: &ZonedDateTime) -> String {
    let marks = [
        (body.column != Column::Done && due::is_past(body.due, now), ", overdue"),
        (!body.notes.is_empty(), ", has notes"),
        (!body.comments.is_empty(), ", has comments"),
    ];
    let marks: String = marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| *mark).collect();
    let (column, particulars) = (column_name(body.column), particulars(body, now));
    format!("{column}: \"{}\"{particulars}{marks} [id {id}]", body.title)
}

fn in_full(card: &Item<Card>, now: &ZonedDateTime) -> String {
    let comments = card.body.comments.iter().rev().map(|comment| {
        let at = When::from(now.time_zone().to_datetime(comment.at)).in_words(now.date());
        format!("{}, {at}: {}", comment.author.name, quoted(&comment.text, usize::MAX))
    });
    let comments = wording::listing(comments.collect(), "None.");
    let notes = quoted(&card.body.notes, usize::MAX);
    format!("{}\nNotes: {notes}\nComments, newest first:\n{comments}", line(card, now))
}
