//! What each errand comes to: which call, with which blanks, or which first words.

use skippy_llm::Message;
use skippy_meaning::reading::{Asked, Errand, Moments};
use skippy_tools::when::clock;

use super::Plan;
use super::form::Form;
use super::naming::{listed, names};
use super::search::{Kind, closest, last_changed};
use crate::context::Present;
use crate::thread::Thread;

const WHEN: &str = "What time";
const WHICH: &str = "Which";
const NOT_FOUND: &str = "I couldn't find";
const UNKNOWN: &str = "I don't know";

const RECURRING: &[&str] = &["every", "each", "daily", "weekly", "monthly", "yearly", "weekdays"];
const VERBATIM: &[&str] = &["down", "word", "exactly", "verbatim"];
const POINTING: &[&str] = &["it", "that", "this"];
const ITEMS: &[Kind] = &[Kind::Todo, Kind::Event, Kind::Reminder, Kind::Card];

pub(super) struct Planner<'a> {
    pub thread: &'a Thread,
    pub present: Present<'a>,
    /// The conversation, which ends with their words.
    pub given: &'a [Message],
    /// They ask for one thing only.
    pub is_one: bool,
}

impl Planner<'_> {
    pub async fn plan(&self, asked: &Asked) -> Plan {
        let moments = &asked.moments;
        // "Put it on my list" takes its time from the conversation, which only the model has read.
        let points_back = asked.things.is_empty() && asked.says(POINTING);
        let is_about_someone = !asked.names.is_empty() && asked.says(&["did", "does", "was"]);
        Plan::Call(match asked.errand {
            // Whatever it was taken for, it may be about somebody whom only the record knows.
            Errand::Talk | Errand::Other
                if is_about_someone && let Some(read) = self.find(asked).await =>
            {
                read
            }
            Errand::Other | Errand::More => return Plan::Free,
            Errand::Talk => return Plan::Say(""),
            Errand::Buy | Errand::Todo | Errand::Book if points_back && self.given.len() == 1 => {
                return Plan::Say("What");
            }
            Errand::Beyond => return Plan::Say("Sorry, I can't"),
            Errand::Unknowable => return Plan::Say(UNKNOWN),
            Errand::Ability if asked.says(&["what", "how"]) => return Plan::Say("I can"),
            Errand::Ability => return Plan::Say("Yes, I can"),
            Errand::Date => {
                let day =
                    moments.days.first().map_or(self.thread.now().date(), |days| *days.start());
                return Plan::Tell(day.strftime("%A %-d %B %Y").to_string());
            }
            Errand::Forget => return self.forget(asked).await,
            Errand::Vague => return Plan::Say("What"),
            Errand::Finish | Errand::Shift | Errand::Cancel | Errand::Rename => {
                return self.change(asked).await;
            }
            Errand::Recall => return self.find(asked).await.map_or(Plan::Say(UNKNOWN), Plan::Call),
            Errand::Agenda if moments.days.is_empty() && !asked.things.is_empty() => {
                return self.find(asked).await.map_or(Plan::Say(NOT_FOUND), Plan::Call);
            }
            Errand::Buy => {
                return self.each(asked, &Form::of("add_todo").one_of("list", ["shopping"]));
            }
            Errand::Todo => {
                let form = Form::of("add_todo")
                    .one_of("list", asked.says(&["family"]).then_some("family"))
                    .one_of("due", starts(moments))
                    .allowing("due", points_back && starts(moments).is_empty());
                return self.each(asked, &form);
            }
            Errand::SeeList => Form::of("list_todos")
                .one_of("list", asked.says(&["shopping", "grocery", "buy"]).then_some("shopping")),
            Errand::Agenda => over_days(Form::of("agenda"), moments),
            Errand::FreeTime => {
                over_days(Form::of("free_time").one_of("minutes", minutes(moments)), moments)
            }
            Errand::Book if points_back && starts(moments).is_empty() => return Plan::Free,
            Errand::Book if starts(moments).is_empty() => return Plan::Say("What day and time"),
            Errand::Book => self
                .named(Form::of("add_event"), "title", asked)
                .one_of("start", starts(moments))
                .one_of("end", moments.ends.iter().copied().map(clock))
                .one_of("minutes", minutes(moments))
                .one_of("family", asked.says(&["family"]).then_some(true))
                .one_of("repeat", cadences(asked)),
            Errand::Remind if rings(asked).is_empty() => return Plan::Say(WHEN),
            Errand::Remind => self
                .named(Form::of("set_reminder"), "text", asked)
                .one_of("at", rings(asked))
                .one_of("repeat", cadences(asked)),
            Errand::Timer if moments.lengths.is_empty() => return Plan::Say("For how long"),
            Errand::Timer => Form::of("set_timer")
                .one_of("duration", moments.lengths.iter().copied().map(length))
                .allowing("text", !asked.things.is_empty()),
            Errand::SeeReminders => Form::of("list_reminders"),
            Errand::Undo => Form::of("undo"),
            Errand::Weather => Form::of("weather")
                .one_of("day", moments.days.iter().map(|days| days.start().to_string()))
                .allowing("place", asked.says(&["in", "for", "at"])),
            Errand::Remember => remember(),
            Errand::Note if asked.says(VERBATIM) => return Plan::Free,
            Errand::Note => Form::of("write_note").asking("text"),
            Errand::Card => self
                .named(Form::of("add_card"), "title", asked)
                .one_of("due", starts(moments))
                .allowing("assignee", asked.says(&["assign", "give", "me"])),
        })
    }

    /// A question about the household is answered from whatever holds most of its words.
    async fn find(&self, asked: &Asked) -> Option<Form> {
        let kinds = [Kind::Event, Kind::Memory, Kind::Note, Kind::Reminder, Kind::Todo];
        closest(self.thread, self.present, &kinds, asked).await.into_iter().next().map(|it| it.read)
    }

    /// Nothing is changed unless the words pick out exactly one thing.
    async fn change(&self, asked: &Asked) -> Plan {
        let kinds =
            if asked.says(&["reminder", "timer", "alarm"]) { &[Kind::Reminder] } else { ITEMS };
        let found = closest(self.thread, self.present, kinds, asked).await;
        let may_point_back =
            asked.things.is_empty() || asked.says(POINTING) || asked.errand == Errand::Rename;
        let (kind, id) = match (&found[..], &last_changed(self.given)[..]) {
            ([only], _) if only.is_surely(asked) => (only.kind, only.id.clone()),
            (_, [last]) if found.iter().any(|it| it.id == last.1 && it.is_surely(asked)) => {
                last.clone()
            }
            (_, [last]) if may_point_back && found.iter().all(|it| !it.is_surely(asked)) => {
                last.clone()
            }
            ([], _) => return Plan::Say(if may_point_back { WHICH } else { NOT_FOUND }),
            ([only], _) => return Plan::CallAndSay(only.read.clone(), "Do you mean"),
            ([first, ..], _) => return Plan::CallAndSay(first.read.clone(), WHICH),
        };
        let (tool, name, time, times) = match kind {
            Kind::Todo => ("change_todo", "name", "due", starts(&asked.moments)),
            Kind::Event => ("change_event", "title", "start", starts(&asked.moments)),
            Kind::Card => ("change_card", "title", "due", starts(&asked.moments)),
            Kind::Reminder => ("change_reminder", "text", "at", moved(asked)),
            Kind::Note | Kind::Memory if asked.errand == Errand::Cancel => return Plan::Free,
            Kind::Note | Kind::Memory => return Plan::Call(remember()),
        };
        let form = Form::of(tool).one_of("id", [id.as_str()]);
        Plan::Call(match (asked.errand, kind) {
            (Errand::Rename, _) => form.asking(name),
            (Errand::Shift, _) if times.is_empty() => return Plan::Say("What day and time"),
            (Errand::Shift, _) => form.one_of(time, times),
            (Errand::Finish, Kind::Todo) => form.one_of("done", [true]),
            (Errand::Finish, Kind::Card) => form.one_of("column", ["done"]),
            (Errand::Finish, Kind::Event) => return Plan::Say(""),
            (_, Kind::Todo | Kind::Card) => form.one_of("remove", [true]),
            (_, Kind::Event) => Form::of("cancel_event")
                .one_of("id", [id])
                .one_of("which", asked.moments.days.iter().map(|days| days.start().to_string())),
            _ => form.one_of("cancel", [true]),
        })
    }

    /// It only asks: the person's tap erases.
    async fn forget(&self, asked: &Asked) -> Plan {
        let Some(found) =
            closest(self.thread, self.present, &[Kind::Memory], asked).await.into_iter().next()
        else {
            return Plan::Say(NOT_FOUND);
        };
        let what = if found.is_a_fact() { "fact" } else { "turn" };
        Plan::Call(Form::of("forget").one_of("what", [what]).one_of("id", [found.id]))
    }

    /// One call for each thing that they list.
    fn each(&self, asked: &Asked, rest: &Form) -> Plan {
        let (form, things) = (Form::of("add_todo"), listed(&self.present.ask.text, asked));
        if things.len() < 2 || asked.is_corrected() {
            return Plan::Call(self.named(form, "name", asked).then(rest));
        }
        Plan::Calls(
            things.into_iter().map(|it| form.clone().one_of("name", it).then(rest)).collect(),
        )
    }

    /// Among other asks, a name must be the person's own words for this one.
    fn named(&self, form: Form, argument: &'static str, asked: &Asked) -> Form {
        match names(&self.present.ask.text, asked) {
            names if !self.is_one && !names.is_empty() => form.one_of(argument, names),
            _ => form.asking(argument),
        }
    }
}

/// How often, if they say that it recurs.
fn cadences(asked: &Asked) -> Vec<&'static str> {
    let all = ["daily", "weekdays", "weekly", "fortnightly", "monthly", "yearly"];
    all.into_iter().filter(|_| asked.says(RECURRING)).collect()
}

fn remember() -> Form {
    Form::of("remember").asking("subject").asking("fact")
}

fn over_days(form: Form, Moments { days, .. }: &Moments) -> Form {
    let first = days.iter().map(|days| *days.start()).min();
    let last = days.iter().map(|days| *days.end()).max().filter(|last| Some(*last) != first);
    form.one_of("from", first.map(|day| day.to_string()))
        .one_of("to", last.map(|it| it.to_string()))
}

/// Each day with each time, or whichever of them there is.
fn starts(Moments { days, times, .. }: &Moments) -> Vec<String> {
    let days: Vec<_> = days.iter().map(|days| days.start().to_string()).collect();
    let on = |day: &String| Vec::from_iter(times.iter().map(|it| format!("{day} {}", clock(*it))));
    match (&days[..], &times[..]) {
        (_, []) => days,
        ([], times) => times.iter().copied().map(clock).collect(),
        _ => days.iter().flat_map(on).collect(),
    }
}

/// A reminder needs a time of day, or a length of time.
fn rings(Asked { moments, .. }: &Asked) -> Vec<String> {
    if moments.times.is_empty() {
        return moments.lengths.iter().map(|seconds| format!("in {}", length(*seconds))).collect();
    }
    starts(moments)
}

fn moved(asked: &Asked) -> Vec<String> {
    let way = [("later", ["later", "back"]), ("earlier", ["earlier", "forward"])];
    match (asked.moments.lengths.first(), way.iter().find(|(_, words)| asked.says(words))) {
        (Some(seconds), Some((way, _))) => vec![format!("{} {way}", length(*seconds))],
        (Some(_), None) => rings(asked),
        (None, _) => starts(&asked.moments),
    }
}

fn minutes(moments: &Moments) -> Option<u32> {
    moments.lengths.first().map(|seconds| seconds / 60).filter(|minutes| *minutes > 0)
}

fn length(seconds: u32) -> String {
    match seconds % 60 {
        0 => format!("{} minutes", seconds / 60),
        _ => format!("{seconds} seconds"),
    }
}
