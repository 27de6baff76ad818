//! A sentence to the separate things that it may claim.

use super::backing::{HANDING_ON, WORKERS};
use super::clauses::{Link, Piece, is_past, pieces};
use super::heads::{Deed, Odds, Place, Wish};
use super::request::Request;
use super::subject::{Subject, occurs};
use super::words::{Word, unquoted};
use super::{Reader, glance};

/// One deed done to one thing.
#[derive(Clone)]
pub(super) struct Statement {
    pub deed: Odds<Deed>,
    pub place: Odds<Place>,
    pub subject: Subject,
    /// The piece that names the deed.
    pub words: Vec<Word>,
}

impl Statement {
    pub fn likeliest(&self) -> Deed {
        self.deed.best_of(Deed::is_claim)
    }

    pub fn says(&self, these: &[&str]) -> bool {
        self.words.iter().any(|word| word.is(these))
    }

    fn verbless(piece: Piece<'_>, asked: &[Word]) -> Option<Self> {
        let (subject, words) = (Subject::of(piece.words, asked), piece.words.to_vec());
        let statement =
            Self { deed: Odds::certain(Deed::Done), place: place(piece), subject, words };
        let confirms = statement.says(PLACES) || statement.says(&["too"]);
        (confirms && statement.subject.is_among(asked)).then_some(statement)
    }

    /// The same deed, said of a further thing or time.
    fn extended(&self, piece: Piece<'_>, request: &Request) -> Option<Self> {
        let asked = &request.words;
        let mut subject = Subject::of(piece.words, asked);
        if request.is_echoed_by(piece.words) {
            // A word on its own gives the tagger little to go by.
            subject.things = piece.words.iter().filter(|it| it.text != "the").cloned().collect();
        }
        // After a mere pause, words that nobody asked about are an aside.
        let aside = piece.link == Link::Pause && !subject.is_among(asked);
        if subject.things.is_empty() {
            subject.things.clone_from(&self.subject.things);
        } else if aside {
            return None;
        }
        subject.count = 1;
        subject.past |= self.subject.past;
        let own = place(piece);
        let is_named = own.best() != Place::Any && piece.words.iter().any(|it| it.is(PLACES));
        let place = if is_named { own } else { self.place.clone() };
        Some(Self { deed: self.deed.clone(), place, subject, words: self.words.clone() })
    }
}

/// A scrap with no verb lies where the deed before it did, unless it has one of these.
pub(super) const PLACES: &[&str] = &[
    "list",
    "dos",
    "calendar",
    "diary",
    "schedule",
    "event",
    "reminder",
    "reminders",
    "remind",
    "timer",
    "alarm",
    "nudge",
    "board",
    "card",
    "note",
    "notes",
    "message",
    "text",
    "email",
];

fn place(piece: Piece<'_>) -> Odds<Place> {
    glance(&unquoted(piece.words))
}

/// In "I've told Rosa that…", what was passed on can outweigh the deed in a classifier's reading.
fn tells_somebody(words: &[Word]) -> bool {
    let mut plain = words.iter().filter(|word| !word.is(&["'ve", "have", "just"]));
    matches!(
        [plain.next(), plain.next(), plain.next()],
        [Some(i), Some(verb), Some(name)]
            if !i.quoted && i.text == "i" && verb.is(&["told", "texted", "messaged"]) && name.capital
    )
}

/// The same is so of "On it", "I'll find out why…" and "I've asked a worker to…".
fn takes_work_on(words: &[Word]) -> bool {
    let plain: Vec<_> = words
        .iter()
        .filter(|word| !word.is_mark() && !word.is(&["'ve", "have", "just", "a", "an", "the"]))
        .collect();
    match plain[..] {
        [on, it] => on.is(&["on"]) && it.is(&["it"]),
        [i, am, on, it] if i.is(&["i"]) && am.is(&["'m", "am"]) => on.is(&["on"]) && it.is(&["it"]),
        [i, will, find, out, ..] if i.is(&["i"]) && will.is(&["'ll", "will"]) => {
            find.is(&["find"]) && out.is(&["out"])
        }
        [i, verb, worker, ..] => i.is(&["i"]) && verb.is(HANDING_ON) && worker.is(WORKERS),
        _ => false,
    }
}

/// Below this, the embedding helps to say which deed a claim tells of.
const SURE_OF_DEED: f32 = 0.7;

impl Reader {
    pub(super) async fn statements(&self, sentence: &[Word], request: &Request) -> Vec<Statement> {
        let asked = &request.words;
        let mut statements: Vec<Statement> = Vec::new();
        // Things that wait for their verb, as in "Milk, eggs and bread are on the list".
        let mut waiting = Vec::new();
        let mut before: Option<(Deed, Piece<'_>)> = None;
        for piece in pieces(sentence) {
            if piece.link == Link::Turn {
                before = None;
            }
            if matches!(before, Some((Deed::Frame, frame)) if excuses(frame, piece)) {
                continue;
            }
            let lead = before.filter(|(said, _)| !said.is_claim()).map(|(_, lead)| lead);
            let (said, deed) = match lead.is_none()
                && (tells_somebody(piece.words) || takes_work_on(piece.words))
            {
                true => (Deed::Beyond, Odds::certain(Deed::Beyond)),
                false => self.said(piece, lead.filter(|_| waiting.is_empty()), request).await,
            };
            match (said, before) {
                (Deed::More, None) => waiting.push(piece),
                (Deed::More, Some((lead, _))) if lead.is_claim() => {
                    let further = statements.last().and_then(|last| last.extended(piece, request));
                    // In "both milk and eggs", each thing is counted by itself.
                    if let (Some(last), Some(_), Link::And) =
                        (statements.last_mut(), &further, piece.link)
                    {
                        last.subject.count = 1;
                    }
                    statements.extend(further);
                }
                (Deed::More, Some((_, lead))) if lead.words.len() <= 2 => waiting.push(piece),
                (Deed::More, _) => {}
                (said, _) if !said.is_claim() => {
                    waiting.clear();
                    if !lead.is_some_and(|lead| piece.leans_on(lead)) {
                        before = Some((said, piece));
                    }
                }
                (said, _) => {
                    let mut subject = Subject::of(piece.words, asked);
                    if subject.things.is_empty() && request.wish == Wish::Act {
                        let named = |word: &&Word| occurs(word, &request.subject.things);
                        subject.things.extend(piece.words.iter().filter(named).cloned());
                    }
                    let words = piece.words.to_vec();
                    let mut statement = Statement { deed, place: place(piece), subject, words };
                    // In "Eggs, and the tea I added", the eggs are only read out.
                    if request.wish == Wish::LookUp && statement.says(&["i"]) {
                        waiting.clear();
                    }
                    // "Milk and eggs are both on" counts each by itself too.
                    let is_named = !statement.subject.things.is_empty();
                    if !waiting.is_empty() && piece.link == Link::And && is_named {
                        statement.subject.count = 1;
                    }
                    let first = waiting.drain(..).filter_map(|it| statement.extended(it, request));
                    statements.extend(first);
                    statements.push(statement);
                    before = Some((said, piece));
                }
            }
        }
        // With no verb to come, "Razors on the list" and "Basil too" say it all.
        if request.wish == Wish::Act && sentence.last().is_some_and(|word| word.is(&[".", "!"])) {
            statements.extend(waiting.into_iter().filter_map(|it| Statement::verbless(it, asked)));
        }
        statements
    }

    /// What part a piece plays, and the odds of each deed. `lead` is talk that comes just before.
    async fn said(
        &self,
        piece: Piece<'_>,
        lead: Option<Piece<'_>>,
        request: &Request,
    ) -> (Deed, Odds<Deed>) {
        let words = unquoted(piece.words);
        let quick = glance::<Deed>(&words);
        let is_scrap = |deed: &Odds<Deed>| {
            deed.of(Deed::More) > 0.6 && !piece.words.first().is_some_and(is_past)
        };
        if request.is_echoed_by(piece.words) || is_scrap(&quick) {
            return (Deed::More, quick);
        }
        // What is left of "That's because" says nothing.
        if matches!(words[..], ["that" | "it" | "this", "'s" | "is" | "was"]) {
            return (Deed::Nothing, quick);
        }
        if request.wish != Wish::Act && is_anothers_deed(piece.words) {
            return (Deed::Nothing, quick);
        }
        if lead.is_some_and(|lead| awaits_the_person(lead, piece)) {
            return (Deed::Offer, quick);
        }
        let mut is_claim = self.is_claim(&words, request).await;
        let carries_on = |lead: &Piece<'_>| piece.leans_on(*lead) || continues_offer(*lead, piece);
        if let Some(lead) = lead.filter(|lead| is_claim && carries_on(lead)) {
            let together = [unquoted(lead.words), vec!["and"], words.clone()].concat();
            is_claim = self.is_claim(&together, request).await;
        }
        if is_claim {
            let deed = self.read_unless::<Deed>(&words, SURE_OF_DEED).await;
            return (if is_scrap(&deed) { Deed::More } else { deed.best_of(Deed::is_claim) }, deed);
        }
        match quick.best_of(|deed| !deed.is_claim()) {
            // These excuse or extend other pieces, so a bare lead is not enough.
            part @ (Deed::Frame | Deed::More) if quick.of(part) >= 0.4 => (part, quick),
            _ => (Deed::Nothing, quick),
        }
    }
}

/// "You undid that" has an object, which "you're booked for Friday" lacks.
fn is_anothers_deed(words: &[Word]) -> bool {
    let mut words = words.iter().filter(|word| !word.is(&["'s", "'ve", "has", "have", "just"]));
    words.next().is_some_and(|who| who.is(&["you", "he", "she", "they"]))
        && words.next().is_some_and(is_past)
        && words.next().is_some_and(|it| it.is(&["the", "a", "an", "your", "it", "them", "that"]))
}

/// A condition covers what Skippy would do, but not what he says he has done.
fn excuses(frame: Piece<'_>, piece: Piece<'_>) -> bool {
    let is_condition = frame.words.first().is_some_and(|word| word.is(&["if"]));
    !(is_condition && matches!(unquoted(piece.words)[..], ["i", "'ve", ..]))
}

/// "Ask me tomorrow and I'll look" is an offer, and "Leave it with me and I'll look" is not.
fn awaits_the_person(lead: Piece<'_>, piece: Piece<'_>) -> bool {
    piece.link == Link::And
        && matches!(unquoted(lead.words)[..], ["ask" | "tell" | "remind", "me", ..])
        && matches!(unquoted(piece.words)[..], ["i", "'ll", ..])
}

/// As the end of "Shall I add milk and set a reminder?" does.
fn continues_offer(lead: Piece<'_>, piece: Piece<'_>) -> bool {
    !piece.words.iter().take(2).any(|word| word.text == "i")
        && glance(&unquoted(lead.words)).of(Deed::Offer) > 0.5
}
