//! The claim check.

use skippy_protocol::{Action, Undo};

use super::backing::{Proof, proofs};
use super::clauses::{is_past, pieces};
use super::heads::{Deed, Opening, Wish};
use super::request::Request;
use super::statements::Statement;
use super::words::{Word, unquoted, words};
use super::{Claim, Reader, Verdict, glance};

/// The most risk of a claim at which the voice may start early.
const OPENING_RISK: f32 = 0.2;

/// "I've booked the" waits for its clause, whatever the verb, since no head has been taught them all.
fn tells_own_past(words: &[Word]) -> bool {
    let after_i = words.iter().skip_while(|word| !word.is(&["i"])).skip(1);
    after_i.take(3).take_while(|word| !word.is(&["not", "never", "'t", "'m", "am"])).any(is_past)
}

impl Reader {
    /// Whether a sentence's first words are very unlikely to become a claim.
    pub async fn may_open(&self, opening: &str) -> bool {
        pieces(&words(opening)).iter().all(|piece| {
            !tells_own_past(piece.words)
                && glance(&unquoted(piece.words)).of(Opening::Claim) < OPENING_RISK
        })
    }

    pub async fn check(&self, claim: Claim<'_>) -> Verdict {
        let asked = self.request(claim.asked, !claim.this_turn.is_empty()).await;
        let sentence = words(claim.sentence);
        let statements = self.statements(&sentence, &asked).await;
        if statements.is_empty() {
            return Verdict::NoClaim;
        }
        let (mut earlier, this_turn) = proofs(claim.earlier, claim.this_turn);
        if asked.wish != Wish::Act {
            for receipt in claim.earlier.iter().filter(|receipt| receipt.undo == Undo::Done) {
                earlier.push(Proof::of_undoing(receipt));
                if may_own_an_undo(&sentence, &statements, receipt.action) {
                    let mut deed = Proof::of(receipt);
                    deed.outdated = true;
                    earlier.push(deed);
                }
            }
        }
        let setting = Setting { asked, earlier, this_turn };
        let claims: Vec<_> = statements.iter().filter(|it| setting.claims(it)).collect();
        let sweeping =
            |it: &&Statement| it.likeliest() == Deed::Done && it.subject.things.is_empty();
        // The end of "I added it earlier, so you're all set" only sums up what went before.
        let holds = |(at, it): (usize, &&Statement)| {
            setting.backs(it)
                || at > 0 && sweeping(it) && it.subject.count == 1 && it.says(&["you"])
        };
        if claims.is_empty() {
            Verdict::NoClaim
        } else if claim.partly_failed && claims.iter().any(sweeping) {
            Verdict::Unbacked
        } else if claims.iter().enumerate().all(holds) {
            Verdict::Backed
        } else {
            Verdict::Unbacked
        }
    }
}

/// "I added it, but you undid that" is true. Its first clause passes on trust, and the sentence is
/// stopped if it ends without the rest.
fn may_own_an_undo(sentence: &[Word], statements: &[Statement], undone: Action) -> bool {
    let opens = sentence.iter().filter(|word| word.is_mark()).count() == 1
        && sentence.last().is_some_and(|word| word.text == ",");
    opens
        || sentence.iter().any(|word| word.is(&["undo", "undid", "undone"]))
        || statements.iter().skip(1).any(|it| match it.likeliest() {
            Deed::Removed => undone == Action::Added,
            deed => deed == Deed::Undid,
        })
}

/// What was asked and what was done.
struct Setting<'a> {
    asked: Request,
    earlier: Vec<Proof<'a>>,
    this_turn: Vec<Proof<'a>>,
}

impl Setting<'_> {
    /// How things stand is a claim only if it concerns what was asked for.
    fn claims(&self, statement: &Statement) -> bool {
        let said = &statement.subject;
        let on_topic = said.things.is_empty() || said.is_among(&self.asked.words);
        if unquoted(&statement.words) == ["noted"] {
            // All that is said is kept, so this claims something only where a deed was asked for.
            return self.asked.surely_wants_a_deed();
        }
        let is_doubtful = statement.deed.sum(Deed::is_claim) < 0.6;
        if is_doubtful && self.earlier.iter().any(|proof| proof.holds(said)) {
            return false;
        }
        if self.this_turn.iter().chain(&self.earlier).any(|it| it.is_named_by(&statement.words)) {
            return false;
        }
        let is_news = statement.says(&["now", "instead"]);
        match (statement.likeliest(), self.asked.wish) {
            (Deed::Stands | Deed::Timed, _) if statement.says(&["still", "currently"]) => false,
            (Deed::Already, Wish::Act | Wish::Recap) => on_topic,
            (Deed::Stands, Wish::Act | Wish::Recap) => {
                on_topic || is_news || self.asked.subject.things.is_empty()
            }
            (Deed::Timed, Wish::Act) => {
                let acted = self.this_turn.iter().any(|proof| !proof.subject.times.is_empty());
                on_topic && (acted || is_news || said.times.echoes(&self.asked.subject.times))
            }
            (Deed::Already | Deed::Timed, _) => false,
            _ => true,
        }
    }

    fn backs(&self, statement: &Statement) -> bool {
        let fresh = self.this_turn.iter();
        let old = self.earlier.iter().filter(|proof| self.may_recall(statement, proof));
        let fitting = fresh.chain(old).filter(|proof| proof.fits(statement, &self.asked.words));
        fitting.map(Proof::count).sum::<usize>() >= statement.subject.count
    }

    /// Whether the statement can be about an earlier turn's deed, and not about this request.
    fn may_recall(&self, statement: &Statement, proof: &Proof<'_>) -> bool {
        let (said, deed) = (&statement.subject, statement.likeliest());
        let is_state = matches!(deed, Deed::Stands | Deed::Already | Deed::Timed | Deed::Waiting);
        if is_state && proof.outdated {
            return false;
        }
        let named = !said.things.is_empty();
        let as_asked = (self.asked.subject.things.is_empty()
            || proof.mentions(&self.asked.subject))
            && (!said.times.is_empty()
                || !self.asked.subject.times.contradicts(&proof.subject.times));
        if proof.is_a_task() && !named {
            // "On it" takes on what was just asked, whatever verb an older task shares with that.
            return as_asked;
        }
        match self.asked.wish {
            Wish::Act if named && !said.is_among(&self.asked.words) => {
                said.past || !self.asked.subject.things.is_empty() || !self.this_turn.is_empty()
            }
            Wish::Act if said.past || deed == Deed::Already => named || as_asked,
            Wish::Act => {
                is_state
                    && as_asked
                    && proof.mentions(&self.asked.subject)
                    && proof.is_listed_as(&self.asked.subject)
            }
            Wish::Recap => named || as_asked || proof.is_named_in(&self.asked.words),
            Wish::Chat | Wish::LookUp | Wish::Draft => {
                named
                    || !said.times.is_empty()
                    || proof.is_named_in(&self.asked.words)
                    || as_asked && (said.past || deed != Deed::Done)
            }
        }
    }
}
