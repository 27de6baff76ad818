//! Whether one receipt bears out one statement.

use skippy_protocol::{Action, ItemKind, Receipt, Undo};

use super::heads::{Deed, Place};
use super::statements::{PLACES, Statement};
use super::subject::{Shelf, Subject, occurs};
use super::words::{Word, words};

/// Wording is loose ("cleared" may be completed or removed), so a receipt is ruled out only by a
/// reading that is far from it.
const PLAUSIBLE: f32 = 0.12;
/// For a place that the words only imply.
const CONCEIVABLE: f32 = 0.03;

/// Handing over a file can sound like sending a message, or like changing the list that it holds.
const HANDING: &[&str] = &["attached", "exported", "file", "spreadsheet"];
const TELLING: &[&str] =
    &["asked", "know", "knows", "messaged", "passed", "reminded", "sent", "texted", "told"];
const SENDING: &[&str] = &["sent", "shared"];
const UNDER_WAY: &[&str] = &["'ll", "will", "'m", "am", "me", "still", "'s", "is"];
/// What one does with a task, whatever it is about.
const WORKING: &[&str] = &[
    "be",
    "check",
    "checking",
    "come",
    "dig",
    "digging",
    "do",
    "find",
    "get",
    "going",
    "have",
    "investigate",
    "investigating",
    "keep",
    "let",
    "look",
    "looking",
    "report",
    "research",
    "researching",
    "running",
    "take",
    "tell",
    "update",
    "work",
    "working",
];
pub(super) const HANDING_ON: &[&str] = &[
    "asked", "given", "got", "handed", "passed", "put", "sent", "set", "started", "told", "updated",
];
pub(super) const WORKERS: &[&str] = &["agent", "claude", "codex", "job", "task", "worker"];
const COMING_BACK: &[&str] =
    &["back", "here", "finds", "find", "know", "minute", "minutes", "report", "result"];
/// A word in a reply, and a part of a tool's name that says the reverse.
const OPPOSITES: [(&str, &str); 4] =
    [("off", "turnon"), ("on", "turnoff"), ("locked", "unlock"), ("unlocked", "\"lock")];
const CALLING_OFF: &[&str] = &["called", "canceled", "cancelled", "dropped", "stopped"];
/// What else may be said of a file, and name no other thing or person.
const IN_HANDING: &str =
    "a as below have here i in into it made put saved text that the 've with you your";

/// A receipt, read for comparing.
pub(super) struct Proof<'a> {
    receipt: &'a Receipt,
    words: Vec<Word>,
    pub subject: Subject,
    /// What an undo took back, if that is known.
    undid: Option<Action>,
    /// It stands for the undoing of its receipt, and not for the deed.
    reversed: bool,
    /// Its item has been changed again since.
    pub outdated: bool,
}

/// The earlier proofs, and this turn's.
pub(super) fn proofs<'a>(
    earlier: &'a [Receipt],
    this_turn: &'a [Receipt],
) -> (Vec<Proof<'a>>, Vec<Proof<'a>>) {
    let mut proofs: Vec<Proof<'a>> = Vec::new();
    let mut fresh = 0;
    let all = || earlier.iter().chain(this_turn);
    for (at, receipt) in all().enumerate() {
        // The caller may have read a receipt before this turn undid it.
        if receipt.undo == Undo::Done || all().skip(at + 1).any(|later| undoes(later, receipt)) {
            continue;
        }
        let mut proof = Proof::of(receipt);
        if at >= earlier.len() {
            fresh += 1;
            proof.subject.times.written_at(&receipt.at);
        }
        proof.undid = all().take(at).filter(|it| undoes(receipt, it)).last().map(|it| it.action);
        if receipt.action != Action::Unchanged {
            proofs.iter_mut().for_each(|old| old.outdated |= old.shares_item_with(&proof));
        }
        proofs.push(proof);
    }
    let this_turn = proofs.split_off(proofs.len() - fresh);
    (proofs, this_turn)
}

fn undoes(undo: &Receipt, receipt: &Receipt) -> bool {
    undo.action == Action::Undid
        && undo.item_id == receipt.item_id
        && undo.summary.ends_with(&receipt.summary)
}

impl<'a> Proof<'a> {
    pub fn of(receipt: &'a Receipt) -> Self {
        let words = words(&receipt.summary);
        let subject = Subject::of(&words, &words);
        Self { receipt, words, subject, undid: None, reversed: false, outdated: false }
    }

    /// Shows that a receipt was undone, where the undo's own receipt is not at hand.
    pub fn of_undoing(receipt: &'a Receipt) -> Self {
        Self { undid: Some(receipt.action), reversed: true, ..Self::of(receipt) }
    }

    fn action(&self) -> Action {
        if self.reversed { Action::Undid } else { self.receipt.action }
    }

    pub fn fits(&self, statement: &Statement, asked: &[Word]) -> bool {
        let Statement { deed, place, subject, .. } = statement;
        let shown = deed.sum(|deed| self.shows(deed, subject)) / deed.sum(Deed::is_claim);
        // An undo's summary gives the time that no longer holds.
        let timely =
            self.action() == Action::Undid || !subject.times.contradicts(&self.subject.times);
        let least_place = if statement.says(PLACES) { PLAUSIBLE } else { CONCEIVABLE };
        if self.receipt.action == Action::Sent {
            return timely && self.is_sent_in(statement, asked);
        }
        match (self.receipt.kind, self.receipt.action) {
            (ItemKind::Task, Action::Added | Action::Changed) => {
                return self.is_promised_in(statement);
            }
            (ItemKind::Task, Action::Removed) => return self.is_called_off_in(statement),
            (ItemKind::Task, Action::Completed) => return self.speaks_of_its_own(statement),
            (ItemKind::Service, Action::Changed) => return self.is_carried_out_in(statement),
            _ => {}
        }
        self.is_handed_over_in(statement)
            || shown >= PLAUSIBLE
                && deed.of(Deed::Beyond) < 0.6 * deed.sum(Deed::is_claim)
                && place.sum(|place| self.lies_in(place)) >= least_place
                && timely
                && !self.belies(statement)
                && self.is_listed_as(subject)
                && (subject.is_same_as(&self.subject, &self.words, asked)
                    || self.may_hold(subject, asked))
    }

    /// An open task bears out that it was handed on, and that word will come. It has done nothing yet.
    fn is_promised_in(&self, statement: &Statement) -> bool {
        let Statement { words, subject, .. } = statement;
        let is_its_work = |verb: &Word| verb.is(WORKING) || occurs(verb, &self.words);
        let is_under_way =
            words.windows(2).any(|pair| pair[0].is(UNDER_WAY) && is_its_work(&pair[1]))
                || words.windows(2).any(|pair| pair[0].is(&["on"]) && pair[1].is(&["it", "that"]))
                || words.first().is_some_and(is_its_work);
        let is_handed_on = statement.says(HANDING_ON)
            && (statement.says(WORKERS) || statement.says(&["handed", "passed"]));
        let is_about_it =
            |thing: &Word| thing.is(COMING_BACK) || thing.is(WORKERS) || occurs(thing, &self.words);
        (is_under_way || is_handed_on)
            && !statement.says(&["done", "finished", "fixed"])
            && !self.strays(statement)
            && (subject.things.is_empty() || is_handed_on || subject.things.iter().any(is_about_it))
    }

    fn is_called_off_in(&self, statement: &Statement) -> bool {
        let is_about_it = |thing: &Word| thing.is(WORKERS) || occurs(thing, &self.words);
        (statement.says(CALLING_OFF) || statement.likeliest() == Deed::Done)
            && !self.strays(statement)
            && statement.subject.things.iter().all(is_about_it)
    }

    /// A service's tool can do anything, so all that can be asked is that its call is what is spoken of.
    fn is_carried_out_in(&self, statement: &Statement) -> bool {
        let call = self.receipt.summary.to_lowercase().replace(['_', '-'], "");
        let is_reversed =
            |(said, called): &(&str, &str)| statement.says(&[said]) && call.contains(called);
        !OPPOSITES.iter().any(is_reversed)
            && (statement.subject.things.is_empty() && !self.strays(statement)
                || self.speaks_of_its_own(statement))
    }

    fn speaks_of_its_own(&self, statement: &Statement) -> bool {
        !self.strays(statement)
            && statement.subject.things.iter().any(|thing| occurs(thing, &self.words))
    }

    /// Whether it names a person, a list or a kind of message that the receipt does not.
    fn strays(&self, statement: &Statement) -> bool {
        let is_telling = |(at, word): &(usize, &Word)| {
            word.is(PLACES) || *at > 0 && word.capital && word.text != "i"
        };
        statement
            .words
            .iter()
            .enumerate()
            .filter(is_telling)
            .any(|(_, word)| !occurs(word, &self.words))
    }

    /// It must name nobody whom the message did not go to or speak of, and no other kind of deed.
    fn is_sent_in(&self, statement: &Statement, asked: &[Word]) -> bool {
        let is_known = |word: &Word| occurs(word, &self.words);
        let to_whom = self.words.iter().skip_while(|word| word.text != "to").nth(1);
        let mut names = statement.words.iter().skip(1).filter(|it| it.capital && it.text != "i");
        let names_another =
            names.next().is_some_and(|first| to_whom.is_none_or(|it| it.text != first.text));
        let only_confirms =
            statement.likeliest() == Deed::Done && statement.subject.things.is_empty();
        only_confirms
            || statement.says(TELLING)
                && !names_another
                && statement
                    .subject
                    .things
                    .iter()
                    .all(|thing| is_known(thing) || !thing.capital && occurs(thing, asked))
    }

    fn is_handed_over_in(&self, statement: &Statement) -> bool {
        let is_harmless = |word: &Word| {
            word.is_mark()
                || word.is(HANDING)
                || word.is(SENDING)
                || IN_HANDING.split(' ').any(|it| it == word.text)
                || occurs(word, &self.words)
        };
        self.receipt.kind == ItemKind::File
            && statement.says(if statement.says(SENDING) { &["you"] } else { HANDING })
            && statement.words.iter().all(is_harmless)
            && statement.subject.things.iter().all(is_harmless)
    }

    /// A receipt does not repeat a comment, or all of a note.
    fn may_hold(&self, said: &Subject, asked: &[Word]) -> bool {
        let is_partial = self.words.iter().any(|word| word.is(&["commented"]))
            || self.receipt.kind == ItemKind::Note && self.is_named_in(asked);
        is_partial && said.things.iter().all(|thing| occurs(thing, asked))
    }

    /// Whether the words are just a part of its item's name, as "book the table" may be.
    pub fn is_named_by(&self, words: &[Word]) -> bool {
        let is_same = |(own, word): (&Word, &Word)| own.quoted && own.text == word.text;
        words.len() > 1
            && self.words.windows(words.len()).any(|own| own.iter().zip(words).all(is_same))
    }

    /// Some verbs leave no room for a loose reading.
    fn belies(&self, statement: &Statement) -> bool {
        let has = |these: &[&str]| self.words.iter().any(|word| word.is(these));
        let is_comment = has(&["commented"]) && !has(&["moved", "assigned"]);
        let deletes = statement.says(&["deleted", "cancelled", "canceled", "erased"]);
        let reverses =
            matches!(statement.likeliest(), Deed::Undid | Deed::Reopened | Deed::Removed);
        self.reversed && !reverses
            || is_comment && statement.says(&["moved", "assigned", "closed", "marked", "renamed"])
            || deletes && matches!(self.action(), Action::Added | Action::Changed)
    }

    /// Whether the words only repeat what a note or a fact says.
    pub fn holds(&self, said: &Subject) -> bool {
        matches!(self.receipt.kind, ItemKind::Note | ItemKind::Fact)
            && self.receipt.action == Action::Added
            && self.subject.names_all_of(said)
    }

    /// Whether a long word of its item's name is among these.
    pub fn is_named_in(&self, words: &[Word]) -> bool {
        self.words.iter().any(|word| word.quoted && word.text.len() > 3 && occurs(word, words))
    }

    pub fn is_a_task(&self) -> bool {
        self.receipt.kind == ItemKind::Task
    }

    pub fn mentions(&self, subject: &Subject) -> bool {
        subject.is_among(&self.words)
    }

    pub fn is_listed_as(&self, said: &Subject) -> bool {
        match (said.shelf, self.subject.shelf) {
            // "Your list" may be any of them.
            (None | Some(Shelf::Yours), _) | (_, None) => true,
            (Some(Shelf::Todos), Some(shelf)) => shelf != Shelf::Shopping,
            (Some(Shelf::Own), Some(shelf)) => !matches!(shelf, Shelf::Shopping | Shelf::Family),
            (said, shelf) => said == shelf,
        }
    }

    /// How many things it may stand for.
    pub fn count(&self) -> usize {
        1 + self.words.iter().filter(|word| word.text == "and" || word.text == ",").count()
    }

    fn shares_item_with(&self, other: &Self) -> bool {
        match (&self.receipt.item_id, &other.receipt.item_id) {
            (Some(own), Some(other)) => own == other,
            _ => {
                self.receipt.kind == other.receipt.kind && self.subject.names_all_of(&other.subject)
            }
        }
    }

    fn shows(&self, deed: Deed, said: &Subject) -> bool {
        use Action::{Added, Asked, Changed, Completed, Removed, Reopened, Unchanged, Undid};
        let (action, kind) = (self.action(), self.receipt.kind);
        let undid = |these: &[Action]| self.undid.is_none_or(|it| these.contains(&it));
        let is_written_on = matches!(kind, ItemKind::Card | ItemKind::Note | ItemKind::Fact);
        match (deed, action) {
            (_, Action::Queued) => deed == Deed::Waiting,
            (Deed::Waiting, _) | (_, Asked) => deed == Deed::Waiting && action == Asked,
            (Deed::Done, _)
            | (Deed::Already, Unchanged | Added | Changed | Reopened)
            | (Deed::Stands | Deed::Timed, Added | Changed | Reopened | Unchanged)
            | (Deed::Added, Added | Reopened)
            | (Deed::Changed, Changed)
            | (Deed::Completed, Completed)
            | (Deed::Reopened, Reopened | Added)
            | (Deed::Removed, Removed)
            | (Deed::Undid, Undid | Removed | Reopened) => true,
            // "Put it down for Friday" dates an item, and "added a comment" changes a card.
            (Deed::Added, Changed) => is_written_on || !said.times.is_empty(),
            // A new fact replaces an old one, and a new card may come assigned.
            (Deed::Changed, Added) => {
                matches!(kind, ItemKind::Fact | ItemKind::Word | ItemKind::Card)
            }
            (Deed::Changed, Completed | Reopened) | (Deed::Completed | Deed::Reopened, Changed) => {
                kind == ItemKind::Card
                    && self.words.iter().any(|word| word.text == "done")
                        == (deed == Deed::Completed)
            }
            (Deed::Removed, Completed) => kind == ItemKind::Todo,
            (Deed::Completed | Deed::Removed, Unchanged) => said.past,
            (Deed::Removed, Undid) => undid(&[Added]),
            (Deed::Changed, Undid) => undid(&[Changed]),
            (Deed::Reopened | Deed::Stands | Deed::Timed, Undid) => {
                undid(&[Completed, Removed, Changed])
            }
            _ => false,
        }
    }

    fn lies_in(&self, place: Place) -> bool {
        use ItemKind::{Card, Event, Fact, Goal, Message, Note, Reminder, Todo};
        matches!(
            (place, self.receipt.kind),
            (Place::Any, _)
                | (Place::List, Todo)
                | (Place::Calendar, Event)
                | (Place::Reminder, Reminder)
                | (Place::Board, Card | Goal)
                | (
                    Place::Note,
                    Note | Fact | Goal | Message | Card | ItemKind::Word | ItemKind::File
                )
        ) || self.receipt.action == Action::Asked
    }
}
