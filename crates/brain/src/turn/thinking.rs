//! The one loop of every turn: ask the model, run its calls, and ask again until it has answered.

use skippy_llm::{Call, CallResult, Message, Part, Request};
use skippy_protocol::app::{Serving, Tier, TierReason, Trace};
use skippy_protocol::{Action, Error, ItemKind, Receipt, Role};
use skippy_store::{Reply, summaries};
use tokio_util::sync::CancellationToken;

use super::acting::Hands;
use super::briefing::earlier_receipts;
use super::gate::Gate;
use super::sight::Sight;
use super::steering::{Course, Move};
use super::{narrator, notice, serving};
use crate::context::{Opening, Present};
use crate::thread::{PASS_UP, Thread};

const USUAL_REQUESTS: usize = 8;
const LOOK_UP_REQUESTS: usize = 14;
/// A ramble may hold many asks, and some models make one call at a time.
const WORDS_A_FURTHER_REQUEST: usize = 25;
const MOST_REQUESTS: usize = 40;

pub(super) struct Thinking<'a> {
    pub thread: &'a Thread,
    pub stop: &'a CancellationToken,
    pub present: Present<'a>,
    /// For the tier in the trace.
    pub opening: Opening,
    pub gate: Gate<'a>,
    pub hands: Hands<'a>,
    pub trace: Trace,
    /// What has passed between the model and Skippy since the person's words.
    pub exchange: Vec<Message>,
    pub sight: Sight,
    /// How many of the receipts the person was told of ahead of a look-up.
    pub told: usize,
}

pub(super) struct Thought {
    pub reply: Reply,
    pub receipts: Vec<Receipt>,
    pub trace: Trace,
    /// Its last try at some change failed.
    pub partly_failed: bool,
}

enum Ending {
    Answered,
    Stopped,
    Failed(Error),
}

impl Thinking<'_> {
    pub async fn run(mut self) -> Thought {
        let ending = self.converse().await;
        if matches!(ending, Ending::Answered) {
            self.round_off();
        }
        if matches!(ending, Ending::Answered) && self.sight == Sight::Withheld {
            self.gate.say_afresh(notice::UNSEEN);
        }
        self.hands.save().await;
        let Self { gate, trace, .. } = self;
        let reply = Reply {
            text: gate.said,
            model: trace.servings.iter().rev().find_map(|serving| serving.model.clone()),
            cut_short: !matches!(ending, Ending::Answered),
            stopped: matches!(ending, Ending::Stopped),
            failure: if let Ending::Failed(error) = ending { Some(error) } else { None },
        };
        Thought { reply, partly_failed: gate.partly_failed, receipts: gate.receipts, trace }
    }

    async fn converse(&mut self) -> Ending {
        if self.opening.abridged {
            self.gate.say_afresh(notice::ABRIDGED);
        }
        if self.thread.tiers.differ(self.trace.tier, Tier::Everyday) {
            self.gate.working();
        } else if self.trace.tier > Tier::Everyday
            && self.trace.tier_reason == TierReason::Asked
            && self.thread.tiers.everyday.is_small()
        {
            self.gate.say_afresh(notice::ONLY_BUILT_IN);
            (self.trace.tier, self.trace.tier_reason) = (Tier::Everyday, TierReason::FellBack);
        }
        let mut course = self.course().await;
        for requests in 1.. {
            // What was read by then gets one chance to be turned into an answer.
            let is_last = self.hands.is_out_of_time() && self.thread.can_carry_on();
            let ending = match self.ask(&mut course).await {
                None => Some(Ending::Stopped),
                Some(Ok(parts)) => self.follow(parts, &course).await,
                Some(Err(error)) => self.recover(error).await,
            };
            if let Some(ending) = ending {
                return ending;
            }
            if is_last || requests >= self.most_requests() && !course.has_moves_left() {
                break;
            }
        }
        self.run_out().await
    }

    fn most_requests(&self) -> usize {
        let usual = if self.hands.has_looked_up { LOOK_UP_REQUESTS } else { USUAL_REQUESTS };
        let further = self.present.ask.text.split_whitespace().count() / WORDS_A_FURTHER_REQUEST;
        MOST_REQUESTS.min(usual + further)
    }

    /// What is left is handed off, unless the turn has made a hand-off already.
    async fn run_out(&mut self) -> Ending {
        self.hands.sources.clear();
        let receipts = &self.gate.receipts;
        let (changed, untold) = (summaries(receipts), summaries(&receipts[self.told..]));
        let may = self.thread.can_carry_on() && receipts.iter().all(|it| it.kind != ItemKind::Task);
        if may && let Some(receipt) = self.hands.carry_on(&self.present.ask.text, &changed).await {
            let notice = notice::carried_on(&untold, &receipt);
            self.gate.add(receipt);
            return self.tell(&notice);
        }
        self.tell(&notice::out_of_steps(&self.gate.receipts))
    }

    /// Adds what must not be left to a model: how long a hand-off takes, and an answer's sources.
    fn round_off(&mut self) {
        let Gate { receipts, said, .. } = &self.gate;
        let untimed = receipts.iter().filter(|receipt| notice::leaves_untimed(said, receipt));
        let mut lines: Vec<_> = untimed.map(|receipt| receipt.summary.clone()).collect();
        let spoken = self.present.ask.spoken;
        lines.extend(narrator::sources(&self.hands.sources, said, spoken, &self.thread.now()));
        for line in lines {
            self.gate.end_line();
            self.gate.say_afresh(&line);
        }
    }

    /// What was quick is told at once, and does not wait for the look-ups.
    async fn look_up(&mut self, calls: Vec<Call>, results: &mut Vec<CallResult>) {
        let untold = summaries(&self.gate.receipts[self.told..]);
        self.told = self.gate.receipts.len();
        if !untold.is_empty() && !self.gate.has_claimed {
            self.gate.say_afresh(&untold);
        }
        self.gate.end_line();
        self.hands.announce(&calls).await;
        results.extend(self.hands.run(calls, &mut self.trace, |made| self.gate.add(made)).await);
        if let Some(last) = results.last_mut().filter(|_| !untold.is_empty()) {
            last.text += notice::TOLD_ALREADY;
        }
    }

    /// A model that has a better one above it must stay free to pass the turn up.
    async fn course(&self) -> Course {
        let (tiers, tier) = (&self.thread.tiers, self.trace.tier);
        let is_plain_talk = !self.present.ask.has_outside_text();
        if tiers.provider(tier).can_be_steered() && tiers.above(tier).is_none() && is_plain_talk {
            return Course::set(self.thread, self.present, &self.opening).await;
        }
        Course::default()
    }

    async fn ask(&mut self, course: &mut Course) -> Option<Result<Vec<Part>, Error>> {
        let steer = match course.next(self.exchange.last().into_iter().flat_map(Message::results)) {
            Move::Make(_) if self.stop.is_cancelled() => return None,
            Move::Make(call) => {
                self.gate.model_has_begun();
                return Some(Ok(vec![Part::Call(call)]));
            }
            Move::Ask(steer) => steer,
        };
        let tier = self.trace.tier;
        let mut request = Request { steer, ..self.opening.request.clone() };
        request.messages.extend(self.exchange.iter().cloned());
        self.sight.suit(&mut request, self.thread.tiers.provider(tier).is_small());
        let mut serving = Serving { tier, ..Serving::default() };
        let served = serving::serve(self.thread, request, &mut self.gate, &mut serving);
        let served = self.stop.run_until_cancelled(served).await;
        if let Some(Err(error)) = &served {
            serving.failure = Some(error.message.clone());
        }
        self.trace.servings.push(serving);
        served
    }

    /// Does what the model's message asks for, and answers it if the turn goes on.
    async fn follow(&mut self, parts: Vec<Part>, course: &Course) -> Option<Ending> {
        let calls = parts.iter().filter_map(|part| match part {
            Part::Call(call) => Some(call.clone()),
            _ => None,
        });
        let (pass_ups, calls): (Vec<_>, Vec<_>) = calls.partition(|call| call.name == PASS_UP);
        if let Some(tier) = self.higher_tier().filter(|_| !pass_ups.is_empty()) {
            // The deeper model decides afresh, so the rest of this message is not acted on.
            self.gate.working();
            return self.change_tier(tier, TierReason::PassedUp).await;
        }
        if !calls.is_empty() {
            self.gate.working();
        }

        let (quick, look_ups) = self.hands.begin_step(calls);
        let mut results = self.hands.run(quick, &mut self.trace, |made| self.gate.add(made)).await;
        results.extend(pass_ups.into_iter().map(|call| CallResult {
            id: call.id,
            text: notice::NO_DEEPER.into(),
            failed: true,
        }));
        self.gate.partly_failed = self.hands.has_failed();
        self.notice_undoing().await;
        // Judged only now, since a model may say "I've added it" in the message that adds it.
        let unbacked = self.gate.finish().await;
        if !look_ups.is_empty() {
            self.look_up(look_ups, &mut results).await;
        }
        self.hands.end_step().await;
        self.trace.claims_stopped += u32::from(unbacked.is_some());
        match (&unbacked, results.is_empty()) {
            (None, true) => return Some(Ending::Answered),
            // A steered model has no call left to make, and would only parrot a correction.
            (Some(_), true) if self.was_corrected() || course.is_set() => {
                return Some(self.tell(&notice::unbacked(&self.gate.receipts)));
            }
            _ => {}
        }
        self.gate.pause();
        let correction = unbacked.map(|words| Part::Text(notice::correction(&words)));
        let pictures = self.hands.pictures.drain(..).map(Part::Picture);
        let answer =
            results.into_iter().map(Part::Result).chain(pictures).chain(correction).collect();
        self.exchange.push(Message { role: Role::Assistant, parts });
        self.exchange.push(Message { role: Role::User, parts: answer });
        None
    }

    async fn recover(&mut self, error: Error) -> Option<Ending> {
        let tier = self.trace.tier;
        let model = self.thread.tiers.provider(tier);
        if !self.gate.has_shown_any() && self.sight.may_have_caused(&error, model.as_ref()) {
            self.gate.abandon();
            return None;
        }
        if let Some(lower) = self.thread.tiers.below(tier).filter(|_| !self.gate.has_shown_any()) {
            self.gate.say_afresh(&notice::fell_back(tier, lower, &error));
            return self.change_tier(lower, TierReason::FellBack).await;
        }
        Some(self.give_up(error).await)
    }

    async fn give_up(&mut self, error: Error) -> Ending {
        self.gate.finish().await;
        if self.gate.receipts.is_empty() {
            Ending::Failed(error)
        } else {
            self.tell(&notice::left_untold(&self.gate.receipts, &error))
        }
    }

    fn tell(&mut self, notice: &str) -> Ending {
        self.gate.say_afresh(notice);
        Ending::Answered
    }

    /// A turn goes up once, and never against the person's choice or back to a tier that failed.
    fn higher_tier(&self) -> Option<Tier> {
        let free = self.trace.tier_reason == TierReason::Usual;
        self.thread.tiers.above(self.trace.tier).filter(|_| free)
    }

    /// Gives an ending only if the turn cannot go on.
    async fn change_tier(&mut self, tier: Tier, reason: TierReason) -> Option<Ending> {
        (self.trace.tier, self.trace.tier_reason) = (tier, reason);
        self.gate.abandon();
        self.sight = Sight::default();
        // One model's signed reasoning means nothing to another.
        for message in &mut self.exchange {
            message.parts.retain(|part| !matches!(part, Part::Thought(_)));
        }
        // The other model may be of another size, and so be given another context.
        let opening = match self.thread.context(tier, Some(self.present)).await {
            Ok(context) => context.opening(self.present.ask),
            Err(error) => return Some(self.give_up(error).await),
        };
        if opening.abridged && !self.opening.abridged {
            self.gate.say_afresh(notice::ABRIDGED);
        }
        self.hands.learned.outside |= opening.provenance.outside;
        self.opening = opening;
        None
    }

    /// The model's last message was a false claim too, and it was told so.
    fn was_corrected(&self) -> bool {
        self.exchange.last().is_some_and(|answer| matches!(answer.parts[..], [Part::Text(_)]))
    }

    /// A receipt that has been undone backs nothing, so the gate must see it as it is now.
    async fn notice_undoing(&mut self) {
        if self.gate.receipts.iter().any(|receipt| receipt.action == Action::Undid)
            && let Ok(mut stored) = earlier_receipts(self.thread).await
        {
            for receipt in &mut self.gate.receipts {
                if let Some(place) = stored.iter().position(|now| now.id == receipt.id) {
                    *receipt = stored.remove(place);
                }
            }
            self.gate.earlier = stored;
        }
    }
}
