//! To-dos, on a person's own list or on the two that the household shares.

mod changes;

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Item, Todo, TodoAction, TodoList, TodoWrite};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_store::Among;

use self::changes::{Change, NewTodo, add, change, list_name, timing};
use crate::wording::{self, given};
use crate::{Effect, Scene, Tool, due, tool};

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "add_todo",
            "Add one item to a to-do list or the shopping list. Call it once for each item.",
            Effect::Write,
            |new: NewTodo, scene| async move { add(&scene, new).await },
        ),
        tool(
            "change_todo",
            "Complete, reschedule, rename, reopen or delete a to-do, by id. \
             To clear or tick one off, set done. Give only what changes.",
            Effect::Write,
            |asked: Change, scene| async move { change(&scene, asked).await },
        ),
        tool(
            "list_todos",
            "Read the to-do lists and the shopping list, with each item's id.",
            Effect::Read,
            list,
        ),
    ]
}

/// All that the person may see, oldest first, with times on their clock.
pub async fn all(scene: &Scene) -> Result<Vec<Item<Todo>>> {
    let mut todos = scene.record.items::<Todo>().await?;
    for Item { body, .. } in &mut todos {
        body.due = body.due.map(|due| due::seen(due, &scene.now));
    }
    Ok(todos)
}

pub async fn write(scene: &Scene, write: TodoWrite) -> Result<Receipt> {
    let TodoWrite { action, id, name, due, list } = write;
    let text = |field: &Option<String>, what: &str| {
        let missing = || Error::new(ErrorCode::Invalid, format!("This action needs {what}."));
        given(field).map(String::from).ok_or_else(missing)
    };
    let same = Change::default();
    let asked = match action {
        TodoAction::Add => {
            return add(scene, NewTodo { name: text(&name, "a name")?, list, due }).await;
        }
        TodoAction::Complete => Change { done: Some(true), ..same },
        TodoAction::Reopen => Change { done: Some(false), ..same },
        TodoAction::Date => Change { due: Some(text(&due, "a due date, or \"none\"")?), ..same },
        TodoAction::Someday => Change { due: Some("someday".into()), ..same },
        TodoAction::Rename => Change { name: Some(text(&name, "a name")?), ..same },
        TodoAction::Change => Change { name, due, list, ..same },
        TodoAction::Remove => Change { remove: Some(true), ..same },
    };
    change(scene, Change { id: text(&id, "the to-do's id")?, ..asked }).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Look {
    /// Leave it out for all three.
    list: Option<TodoList>,
    /// True for what is done, in place of what is open.
    done: Option<bool>,
    /// Only items with these words.
    containing: Option<String>,
}

async fn list(mut look: Look, scene: Scene) -> Result<String> {
    // Where nothing is one person's, "my list" is the one that their additions went to.
    if look.list == Some(TodoList::Own) && scene.for_all(None)?.is_some() {
        look.list = Some(TodoList::Family);
    }
    if look.list.is_some_and(|list| list != TodoList::Own) {
        scene.record.check_sees_household()?;
    }
    let (done, words) = (look.done == Some(true), given(&look.containing));
    let among = if done { Among::All } else { Among::Unfinished };
    let mut todos = scene.record.items_among::<Todo>(among).await?;
    todos.retain(|Item { body, .. }| {
        body.done == done
            && look.list.is_none_or(|list| list == body.list)
            && wording::contains(&body.name, words)
    });
    if done {
        todos.reverse();
    } else {
        todos.sort_by_key(|Item { body, .. }| (body.someday, due::order(body.due, &scene.now)));
    }
    let lines = todos.iter().map(|Item { id, body }| {
        let state = match done {
            true => ", done",
            false if due::is_past(body.due, &scene.now) => ", overdue",
            false => "",
        };
        let (list, timing) = (list_name(body.list), timing(body, &scene.now));
        format!("\"{}\" on {list}{timing}{state} [id {id}]", body.name)
    });
    let nothing = format!(
        "Nothing {}is {} on {}.",
        if words.is_some() { "with those words " } else { "" },
        if done { "done" } else { "open" },
        look.list.map_or("any list", list_name),
    );
    Ok(wording::listing(lines.collect(), &nothing))
}
