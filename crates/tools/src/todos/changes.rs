//! Adding and changing to-dos, and what the receipts say.

use jiff::ZonedDateTime;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Item, Todo, TodoList};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::{Among, Edit, find, is_open_twin};

use crate::Scene;
use crate::due;
use crate::wording::{self, Step, given, is_word};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTodo {
    pub name: String,
    /// Things to buy go on shopping. The default is own.
    pub list: Option<TodoList>,
    /// Like 2026-03-06 or friday 15:30, or someday.
    pub due: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub id: String,
    /// True completes it, and false reopens it.
    pub done: Option<bool>,
    /// Like 2026-03-06 or friday 15:30, or someday, or none. A time alone keeps its day.
    pub due: Option<String>,
    /// A new name.
    pub name: Option<String>,
    /// Another list to move it to.
    pub list: Option<TodoList>,
    /// True deletes it.
    pub remove: Option<bool>,
}

pub async fn add(scene: &Scene, new: NewTodo) -> Result<Receipt> {
    let name = wording::title("to-do's name", &new.name)?;
    let for_all = scene.for_all(new.list.map(|list| list != TodoList::Own))?;
    let list = new.list.unwrap_or(for_all.map_or(TodoList::Own, |_| TodoList::Family));
    let mut todo = Todo { name, list, done: false, due: None, someday: false };
    if let Some(text) = given(&new.due) {
        schedule(&mut todo, text, &scene.now)?;
    }
    let decide = |todos: &[Item<Todo>]| {
        let place = |todo| format!("{}{}", list_name(list), timing(todo, &scene.now));
        Ok(match open_twin(todos, &todo) {
            Some(Item { id, body }) => {
                Edit::unchanged(id, format!("\"{}\" is already on {}.", body.name, place(body)))
            }
            None => {
                Edit::add(todo.clone(), format!("Added \"{}\" to {}.", todo.name, place(&todo)))
            }
        })
    };
    scene.record.change_among(Among::Unfinished, &scene.cause, decide).await
}

pub async fn change(scene: &Scene, asked: Change) -> Result<Receipt> {
    scene.for_all(asked.list.map(|list| list != TodoList::Own))?;
    let among = Among::UnfinishedAnd(&asked.id);
    scene.record.change_among(among, &scene.cause, |todos| asked.decide(todos, &scene.now)).await
}

impl Change {
    fn decide(&self, todos: &[Item<Todo>], now: &ZonedDateTime) -> Result<Edit<Todo>> {
        let Item { id, body } = find(todos, &self.id)?;
        let (name, list) = (&body.name, list_name(body.list));
        if self.remove == Some(true) {
            return Ok(Edit::remove(id, format!("Removed \"{name}\" from {list}.")));
        }
        let before = Todo { due: body.due.map(|due| due::seen(due, now)), ..body.clone() };
        let after = self.applied_to(before.clone(), now)?;
        let subject = format!("\"{name}\" on {list}");
        let Some(summary) = wording::sentence(&subject, steps(&before, &after, now)) else {
            let state = if after.done { "done" } else { "open" };
            let summary = format!("{subject} is already {state}{}.", timing(&after, now));
            return Ok(Edit::unchanged(id, summary));
        };
        // Reopened, renamed or moved, it might meet a twin.
        let newly_open = !after.done && !is_open_twin(&before, &after);
        if newly_open && let Some(twin) = open_twin(todos, &after) {
            let (name, list) = (&twin.body.name, list_name(after.list));
            let message = format!("\"{name}\" is already open on {list}. Use that one.");
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        let action = match (before.done, after.done) {
            (false, true) => Action::Completed,
            (true, false) => Action::Reopened,
            _ => Action::Changed,
        };
        Ok(Edit::put(action, id, after, summary))
    }

    fn applied_to(&self, mut todo: Todo, now: &ZonedDateTime) -> Result<Todo> {
        let (name, due) = (given(&self.name), given(&self.due));
        if name.or(due).is_none() && self.done.is_none() && self.list.is_none() {
            return Err(wording::nothing_asked());
        }
        if let Some(name) = name {
            todo.name = wording::title("to-do's name", name)?;
        }
        if let Some(text) = due {
            schedule(&mut todo, text, now)?;
        }
        todo.list = self.list.unwrap_or(todo.list);
        todo.done = self.done.unwrap_or(todo.done);
        Ok(todo)
    }
}

fn schedule(todo: &mut Todo, text: &str, now: &ZonedDateTime) -> Result<()> {
    todo.someday = is_word(text, "someday");
    todo.due = if todo.someday { None } else { due::read(text, todo.due, now)? };
    Ok(())
}

fn open_twin<'a>(todos: &'a [Item<Todo>], todo: &Todo) -> Option<&'a Item<Todo>> {
    todos.iter().find(|other| is_open_twin(&other.body, todo))
}

fn steps(before: &Todo, after: &Todo, now: &ZonedDateTime) -> [Option<Step>; 5] {
    let dated = match (before.someday, after.someday) {
        (false, true) => Some(("put", "off until someday".into())),
        (true, false) if after.due.is_none() => Some(("brought", "back from someday".into())),
        _ => due::step(before.due, after.due, now),
    };
    [
        (before.done && !after.done).then(|| ("reopened", String::new())),
        (before.name != after.name).then(|| ("renamed", format!("to \"{}\"", after.name))),
        (before.list != after.list).then(|| ("moved", format!("to {}", list_name(after.list)))),
        dated,
        (!before.done && after.done).then(|| ("marked", "as done".into())),
    ]
}

pub fn list_name(list: TodoList) -> &'static str {
    match list {
        TodoList::Own => "your list",
        TodoList::Family => "the family list",
        TodoList::Shopping => "the shopping list",
    }
}

pub fn timing(todo: &Todo, now: &ZonedDateTime) -> String {
    if todo.someday { ", for someday".into() } else { due::aside(todo.due, now) }
}
