//! Changing what is stored. Nothing is changed unless the words pick out exactly one thing.

use skippy_meaning::reading::{Asked, Errand};

use super::Plan;
use super::form::Form;
use super::plans::{NOT_FOUND, Planner, remember};
use super::search::{Kind, closest, last_changed};
use super::times::{moved, starts};

const WHICH: &str = "Which";
pub(super) const DO_YOU_MEAN: &str = "Do you mean";
const ITEMS: &[Kind] = &[Kind::Todo, Kind::Event, Kind::Reminder, Kind::Card];

impl Planner<'_> {
    pub(super) async fn change(&self, asked: &Asked) -> Plan {
        let (kind, id) = match self.meant(asked).await {
            Ok(meant) => meant,
            Err(question) => return question,
        };
        let all = asked.says(&["all", "every"]).then(|| "all".to_owned());
        let which =
            asked.stands_on.map(|day| day.to_string()).or(all).filter(|_| kind == Kind::Event);
        let call = |tool| Form::of(tool).one_of("id", [id]).one_of("which", which);
        let (tool, name, time, times) = match kind {
            Kind::Todo => ("change_todo", "name", "due", starts(&asked.moments)),
            Kind::Card => ("change_card", "title", "due", starts(&asked.moments)),
            Kind::Reminder => ("change_reminder", "text", "at", moved(asked)),
            Kind::Event if asked.errand == Errand::Cancel => {
                return Plan::Call(call("cancel_event"));
            }
            Kind::Event => ("change_event", "title", "start", starts(&asked.moments)),
            Kind::Note | Kind::Memory if asked.errand == Errand::Cancel => return Plan::Free,
            Kind::Note | Kind::Memory => return Plan::Call(remember()),
        };
        let form = call(tool);
        Plan::Call(match (asked.errand, kind) {
            (Errand::Rename, _) => form.asking(name),
            (Errand::Shift, _) if times.is_empty() => return Plan::Say("What day and time"),
            (Errand::Shift, _) => form.one_of(time, times),
            (Errand::Finish, Kind::Todo) => form.one_of("done", [true]),
            (Errand::Finish, Kind::Card) => form.one_of("column", ["done"]),
            (Errand::Finish, Kind::Event) => return Plan::Say(""),
            (_, Kind::Todo | Kind::Card) => form.one_of("remove", [true]),
            _ => form.one_of("cancel", [true]),
        })
    }

    /// The error is what to say instead.
    async fn meant(&self, asked: &Asked) -> Result<(Kind, String), Plan> {
        let rings = asked.says(&["reminder", "timer", "alarm"]);
        let kinds = if rings { &[Kind::Reminder] } else { ITEMS };
        let points = asked.says(&["it", "that"]) || !asked.says(&["the", "my"]);
        let points_back = asked.particulars().is_empty() && points
            || asked.errand == Errand::Rename && asked.corrects_him();
        let last = last_changed(self.given).filter(|(kind, _)| !rings || *kind == Kind::Reminder);
        let found = closest(self.thread, self.present, kinds, asked).await;
        let is_among_them = |id: &String| found.iter().any(|it| it.id == *id);
        match (&found[..], last) {
            ([only], _) if self.is_confirmed || only.is_surely(asked) => {
                Ok((only.kind, only.id.clone()))
            }
            (_, Some(last)) if points_back && (found.is_empty() || is_among_them(&last.1)) => {
                Ok(last)
            }
            ([], _) => Err(Plan::Say(if points_back { WHICH } else { NOT_FOUND })),
            ([only], _) => Err(Plan::CallAndSay(only.read.clone(), DO_YOU_MEAN)),
            ([first, ..], _) => Err(Plan::CallAndSay(first.read.clone(), WHICH)),
        }
    }
}
