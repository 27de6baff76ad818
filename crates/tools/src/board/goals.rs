//! What the household is working towards. People set these by hand, so there is no tool.

use skippy_protocol::app::{Goal, GoalWrite, Item};
use skippy_protocol::{Action, Receipt, Result};
use skippy_store::{Edit, find, limits};

use crate::Scene;
use crate::wording;

pub async fn write(scene: &Scene, write: GoalWrite) -> Result<Receipt> {
    scene.record.change(&scene.cause, |goals| decide(write, goals)).await
}

fn decide(write: GoalWrite, goals: &[Item<Goal>]) -> Result<Edit<Goal>> {
    let already = |Item { id, body }: &Item<Goal>| {
        Edit::unchanged(id, format!("\"{}\" is already a household goal.", body.text))
    };
    match write {
        GoalWrite::Add { text } => {
            let text = wording::title("goal", &text)?;
            let twin = goals.iter().find(|goal| limits::are_twins(&goal.body.text, &text));
            let summary = format!("Added \"{text}\" to the household's goals.");
            Ok(twin.map_or_else(|| Edit::add(Goal { text }, summary), already))
        }
        GoalWrite::Change { id, text } => {
            let (goal, text) = (find(goals, &id)?, wording::title("goal", &text)?);
            if goal.body.text == text {
                return Ok(already(goal));
            }
            let summary =
                format!("Changed the household's goal \"{}\" to \"{text}\".", goal.body.text);
            Ok(Edit::put(Action::Changed, &goal.id, Goal { text }, summary))
        }
        GoalWrite::Remove { id } => {
            let Item { id, body } = find(goals, &id)?;
            Ok(Edit::remove(id, format!("Removed \"{}\" from the household's goals.", body.text)))
        }
    }
}
