//! A sentence to the separate things that it may claim.

use super::clauses::{Link, Piece, pieces};
use super::heads::{Deed, Odds, Place};
use super::request::Request;
use super::subject::Subject;
use super::words::{Word, unquoted};
use super::{Reader, glance};

/// One deed done to one thing.
#[derive(Clone)]
pub(super) struct Statement {
    pub deed: Odds<Deed>,
    pub place: Odds<Place>,
    pub subject: Subject,
}

impl Statement {
    pub fn likeliest(&self) -> Deed {
        self.deed.best_of(Deed::is_claim)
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
        let place = if own.best() == Place::Any { self.place.clone() } else { own };
        Some(Self { deed: self.deed.clone(), place, subject })
    }
}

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
            match (if echoes { Deed::More } else { verdict(&deed, bar) }, before) {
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
                    if waiting.is_empty() && runs_on(before, piece) {
                        continue;
                    }
                    let subject = Subject::of(piece.words, asked);
                    let statement = Statement { deed, place: place(piece), subject };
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

/// Whether a piece only sounds like a claim for lack of its subject, as the end of "Rosa rang
/// and moved the lesson" does.
fn runs_on(before: Option<(Deed, Piece<'_>)>, piece: Piece<'_>) -> bool {
    let lead = match (before, piece.link) {
        (Some((Deed::Nothing, lead)), Link::And) | (Some((Deed::Offer, lead)), _) => lead,
        _ => return false,
    };
    if piece.words.iter().take(2).any(|word| word.text == "i") {
        return false;
    }
    let together = [unquoted(lead.words), vec!["and"], unquoted(piece.words)].concat();
    glance(&together).sum(Deed::is_claim) < 0.5
}
