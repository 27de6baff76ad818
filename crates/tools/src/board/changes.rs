//! Adding and changing cards, who may close one, and what the receipts say.

use jiff::ZonedDateTime;
use skippy_protocol::app::{Actor, Card, CardChange, CardComment, Column, Item, NewCard};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::{Cause, Edit, find};

use super::{Roster, bring_up_to_date};
use crate::Scene;
use crate::due;
use crate::wording::{self, Step, given, is_word};

const NOTES_LENGTH: usize = 4_000;
const COMMENT_LENGTH: usize = 1_000;
const COMMENTS: usize = 200;

pub async fn add(scene: &Scene, new: NewCard) -> Result<Receipt> {
    let NewCard { title, notes, assignee, due } = new;
    let bare = Card { title: wording::title("card's title", &title)?, ..Card::default() };
    let rest = CardChange { notes, assignee, due, ..CardChange::default() };
    let card = applied(&rest, bare, &Roster::of(scene).await?, &scene.now)?;
    let summary =
        format!("Added \"{}\" to the board{}.", card.title, particulars(&card, &scene.now));
    scene.record.change_one("", &scene.cause, |_| Ok(Edit::add(card, summary))).await
}

pub async fn change(scene: &Scene, asked: CardChange) -> Result<Receipt> {
    let roster = Roster::of(scene).await?;
    scene
        .record
        .change_one(&asked.id, &scene.cause, |cards| decide(&asked, cards, &roster, scene))
        .await
}

fn decide(
    asked: &CardChange,
    cards: &[Item<Card>],
    roster: &Roster,
    scene: &Scene,
) -> Result<Edit<Card>> {
    let Item { id, body: mut before } = find(cards, &asked.id)?.clone();
    bring_up_to_date(&mut before, roster, &scene.now);
    let was_done = before.column == Column::Done;
    if asked.remove == Some(true) {
        if !was_done {
            check_not_anothers(&before, &roster.speaker)?;
        }
        return Ok(Edit::remove(&id, format!("Removed \"{}\" from the board.", before.title)));
    }
    let texts = [&asked.comment, &asked.assignee, &asked.due, &asked.title, &asked.notes];
    if asked.column.is_none() && texts.into_iter().all(|text| given(text).is_none()) {
        return Err(wording::nothing_asked());
    }
    let after = applied(asked, before.clone(), roster, &scene.now)?;
    let action = match (was_done, after.column == Column::Done) {
        (false, true) => Action::Completed,
        (true, false) => Action::Reopened,
        _ => Action::Changed,
    };
    if action == Action::Completed {
        // Both, so that reassigning a card in the same breath is no way round.
        for card in [&before, &after] {
            check_not_anothers(card, &roster.speaker)?;
            check_not_skippys_own(card, &scene.cause)?;
        }
    }
    check_not_taken_over(&before, &after, &roster.speaker)?;
    let subject = format!("\"{}\" on the board", before.title);
    Ok(match wording::sentence(&subject, steps(&before, &after, &scene.now)) {
        Some(summary) => Edit::put(action, &id, after, summary),
        None => {
            let (column, particulars) =
                (column_name(after.column), particulars(&after, &scene.now));
            Edit::unchanged(&id, format!("{subject} is already under {column}{particulars}."))
        }
    })
}

fn applied(
    asked: &CardChange,
    mut card: Card,
    roster: &Roster,
    now: &ZonedDateTime,
) -> Result<Card> {
    card.column = asked.column.unwrap_or(card.column);
    if let Some(title) = given(&asked.title) {
        card.title = wording::title("card's title", title)?;
    }
    match given(&asked.notes) {
        Some(notes) if is_word(notes, "none") => card.notes.clear(),
        Some(notes) => card.notes = wording::prose("text of the notes", notes, NOTES_LENGTH)?,
        None => {}
    }
    if let Some(name) = given(&asked.assignee) {
        card.assignee = roster.assignee(name)?;
    }
    if let Some(text) = given(&asked.due) {
        card.due = due::read(text, card.due, now)?;
    }
    if let Some(text) = given(&asked.comment) {
        if card.comments.len() >= COMMENTS {
            let message = format!("A card holds {COMMENTS} comments at most. Start a new card.");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let text = wording::prose("comment", text, COMMENT_LENGTH)?;
        card.comments.push(CardComment {
            author: roster.speaker.clone(),
            at: now.timestamp(),
            text,
        });
    }
    Ok(card)
}

/// The name of its assignee, if that is a person and not the speaker.
fn anothers<'a>(card: &'a Card, speaker: &Actor) -> Option<&'a str> {
    let assignee = card.assignee.as_ref()?;
    (assignee.person.is_some() && assignee.person != speaker.person).then_some(&assignee.name)
}

/// Nobody may put another's card where they could close it themselves.
fn check_not_taken_over(before: &Card, after: &Card, speaker: &Actor) -> Result<()> {
    match (anothers(before, speaker), anothers(after, speaker)) {
        (Some(name), None) => {
            let message = format!(
                "Only {name} can give up \"{}\". Leave a comment for them instead.",
                before.title
            );
            Err(Error::new(ErrorCode::Forbidden, message))
        }
        _ => Ok(()),
    }
}

fn check_not_anothers(card: &Card, speaker: &Actor) -> Result<()> {
    match anothers(card, speaker) {
        Some(name) => {
            let message = format!(
                "Only {name} can close or remove \"{}\". Leave a comment for them instead.",
                card.title
            );
            Err(Error::new(ErrorCode::Forbidden, message))
        }
        None => Ok(()),
    }
}

/// A model must not be the judge of its own work.
fn check_not_skippys_own(card: &Card, cause: &Cause) -> Result<()> {
    if *cause != Cause::Hand && card.assignee.as_ref().is_some_and(|actor| actor.person.is_none()) {
        let message = "Skippy takes his own cards only as far as In progress. \
                       A person moves them to Done, by hand on the Board.";
        return Err(Error::new(ErrorCode::Forbidden, message));
    }
    Ok(())
}

fn steps(before: &Card, after: &Card, now: &ZonedDateTime) -> [Option<Step>; 6] {
    let assigned = match &after.assignee {
        Some(actor) => ("assigned", format!("to {}", actor.name)),
        None => ("unassigned", String::new()),
    };
    [
        (before.title != after.title).then(|| ("renamed", format!("to \"{}\"", after.title))),
        (before.notes != after.notes).then(|| ("changed the notes of", String::new())),
        (before.assignee != after.assignee).then_some(assigned),
        due::step(before.due, after.due, now),
        (before.comments != after.comments).then(|| ("commented on", String::new())),
        (before.column != after.column)
            .then(|| ("moved", format!("to {}", column_name(after.column)))),
    ]
}

pub fn column_name(column: Column) -> &'static str {
    match column {
        Column::Todo => "To do",
        Column::InProgress => "In progress",
        Column::Done => "Done",
    }
}

/// Such as ", for Rosa, due Friday 6 March", or nothing.
pub fn particulars(card: &Card, now: &ZonedDateTime) -> String {
    let assignee = card.assignee.as_ref().map(|actor| format!(", for {}", actor.name));
    assignee.unwrap_or_default() + &due::aside(card.due, now)
}
