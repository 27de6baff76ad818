//! What each errand comes to: which call, with which blanks, or which first words.

use skippy_llm::Message;
use skippy_meaning::reading::{Asked, Errand};
use skippy_tools::when::clock;

use super::Plan;
use super::form::Form;
use super::naming::{listed, names};
use super::search::{Kind, closest};
use super::times::{cadences, length, minutes, over_days, rings, starts};
use crate::context::Present;
use crate::thread::Thread;

const WHEN: &str = "What time";
pub(super) const NOT_FOUND: &str = "I couldn't find";
const UNKNOWN: &str = "I don't know";

/// "What day is it?" A longer question may name a day that was not understood.
const PLAINLY_TODAY: usize = 5;
const VERBATIM: &[&str] = &["down", "word", "exactly", "verbatim"];
const IF_SO: &[&str] = &["is", "are", "do", "did", "have", "has", "check"];
const POINTING: &[&str] = &["it", "that", "this"];

pub(super) struct Planner<'a> {
    pub thread: &'a Thread,
    pub present: Present<'a>,
    /// The conversation, which ends with their words.
    pub given: &'a [Message],
    /// They ask for one thing only.
    pub is_one: bool,
    /// They have just said yes to "Do you mean…?"
    pub is_confirmed: bool,
}

impl Planner<'_> {
    pub async fn plan(&self, asked: &Asked) -> Plan {
        let moments = &asked.moments;
        // "Put it on my list" takes its time from the conversation, which only the model has read.
        let points_back = asked.things.is_empty() && asked.says(POINTING);
        let is_about_someone =
            !asked.names.is_empty() && asked.is_a_question() && asked.says(&["did", "does", "was"]);
        let is_for_all =
            asked.says_together(&["family"], &["list", "to", "todo", "calendar", "diary"]);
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
            Errand::Date if moments.days.is_empty() && asked.words.len() > PLAINLY_TODAY => {
                return Plan::Say("");
            }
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
                    .one_of("list", is_for_all.then_some("family"))
                    .one_of("due", starts(moments))
                    .allowing("due", points_back && starts(moments).is_empty());
                return self.each(asked, &form);
            }
            Errand::SeeList => {
                let list = asked.says(&["shopping", "grocery", "buy"]).then_some("shopping");
                let list = list.or(asked.says_together(&["my"], &["to", "todo"]).then_some("own"));
                let form = Form::of("list_todos").one_of("list", list);
                // Left to itself, the model says its last reply again and reads out nothing. But
                // the lead would put a yes in its mouth, or crowd out another errand's question.
                let wants_yes_or_no = asked.words.first().is_some_and(|it| IF_SO.contains(&&**it));
                if self.is_one && !wants_yes_or_no {
                    return Plan::CallAndSay(form, "You have");
                }
                form
            }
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
                .one_of("family", is_for_all.then_some(true))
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
        if things.len() < 2 || asked.corrects_itself() {
            return Plan::Call(self.named(form, "name", asked).then(rest));
        }
        Plan::Calls(
            things.into_iter().map(|it| form.clone().one_of("name", it).then(rest)).collect(),
        )
    }

    /// Among other asks, a name must be the person's own words for this one.
    fn named(&self, form: Form, argument: &'static str, asked: &Asked) -> Form {
        let names = if self.is_one { Vec::new() } else { names(&self.present.ask.text, asked) };
        if names.is_empty() { form.asking(argument) } else { form.one_of(argument, names) }
    }
}

pub(super) fn remember() -> Form {
    Form::of("remember").asking("subject").asking("fact")
}
