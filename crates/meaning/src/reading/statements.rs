//! A sentence to the separate things that it may claim.

use super::clauses::{Link, Piece, pieces};
use super::features::ending;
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

    /// The same deed, said of a further thing or time.
    fn extended(&self, piece: Piece<'_>, request: &Request) -> Option<Self> {
        let asked = &request.words;
        let mut subject = Subject::of(piece.words, asked);
        if request.subject.is_all_of(piece.words) {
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

/// The embedding is asked only when the n-grams put a piece this near the bar, in log odds.
const DOUBT: f32 = 1.2;

fn log_odds(chance: f32) -> f32 {
    (chance / (1.0 - chance)).ln()
}

fn verdict(deed: &Odds<Deed>, bar: f32) -> Deed {
    let claims = deed.sum(Deed::is_claim) > bar;
    match deed.best_of(|class| class.is_claim() == claims) {
        // These excuse or extend other pieces, so a bare lead is not enough.
        class @ (Deed::Frame | Deed::More) if deed.of(class) < 0.4 => Deed::Nothing,
        class => class,
    }
}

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
            if matches!(before, Some((Deed::Frame, _))) {
                continue;
            }
            let bar = request.bar(piece.words);
            let echoes = request.subject.is_all_of(piece.words);
            let sure = |deed: &Odds<Deed>| {
                let odds = deed.sum(Deed::is_claim);
                echoes
                    || bar >= 1.0
                    || odds > 0.98
                    || (log_odds(odds) - log_odds(bar)).abs() > DOUBT
            };
            let deed = self.read_unless(&unquoted(piece.words), sure).await;
            let said = if echoes {
                Deed::More
            } else if request.wish != Wish::Act && is_anothers_deed(piece.words) {
                Deed::Nothing
            } else {
                verdict(&deed, bar)
            };
            match (said, before) {
                (Deed::More, None) => waiting.push(piece),
                (Deed::More, Some((lead, _))) if lead.is_claim() => {
                    let further = statements.last().and_then(|last| last.extended(piece, request));
                    statements.extend(further);
                }
                (Deed::More, Some((_, lead))) if lead.words.len() <= 2 => waiting.push(piece),
                (Deed::More, _) => {}
                (said, _) if !said.is_claim() => {
                    waiting.clear();
                    before = Some((said, piece));
                }
                (said, _) => {
                    if waiting.is_empty() && runs_on(before, piece, request.wish) {
                        continue;
                    }
                    let mut subject = Subject::of(piece.words, asked);
                    if subject.things.is_empty() && request.wish == Wish::Act {
                        let named = |word: &&Word| occurs(word, &request.subject.things);
                        subject.things.extend(piece.words.iter().filter(named).cloned());
                    }
                    let words = piece.words.to_vec();
                    let statement = Statement { deed, place: place(piece), subject, words };
                    let first = waiting.drain(..).filter_map(|it| statement.extended(it, request));
                    statements.extend(first);
                    statements.push(statement);
                    before = Some((said, piece));
                }
            }
        }
        statements
    }
}

fn is_past(word: &Word) -> bool {
    ending(&word.text) == "ed"
        || word
            .is(&["paid", "put", "set", "sent", "made", "took", "taken", "bought", "told", "undid"])
}

/// "She's booked a plumber" has an object, which "she's booked for Friday" lacks.
fn is_anothers_deed(words: &[Word]) -> bool {
    const HELPERS: [&str; 9] = ["so", "'ve", "'s", "has", "have", "had", "just", "already", "also"];
    const OBJECTS: [&str; 11] =
        ["the", "a", "an", "your", "her", "his", "their", "it", "them", "that", "both"];
    let words: Vec<_> = words.iter().filter(|word| !word.is(&HELPERS)).take(3).collect();
    matches!(words[..], [who, verb, object] if who.is(&["you", "he", "she", "they"])
        && is_past(verb)
        && !verb.is(&["received"])
        && object.is(&OBJECTS))
}

/// Whether a piece only sounds like a claim for lack of its subject, as the end of "Rosa rang
/// and moved the lesson" does.
fn runs_on(before: Option<(Deed, Piece<'_>)>, piece: Piece<'_>, wish: Wish) -> bool {
    let lead = match (before, piece.link) {
        (Some((Deed::Nothing, lead)), Link::And) | (Some((Deed::Offer, lead)), _) => lead,
        _ => return false,
    };
    if piece.words.iter().take(2).any(|word| word.text == "i") {
        return false;
    }
    let is_report = wish == Wish::LookUp && !lead.words.iter().any(|word| word.is(&["i"]));
    if (is_report || is_anothers_deed(lead.words)) && piece.words.first().is_some_and(is_past) {
        return true;
    }
    let together = [unquoted(lead.words), vec!["and"], unquoted(piece.words)].concat();
    glance(&together).sum(Deed::is_claim) < 0.5
}
