//! A program that is built against this version must read what any other Skippy sends.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::*;

const AT: &str = "2026-03-06T15:30:00Z";

fn read<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

#[test]
fn a_newer_skippys_answer_is_read_whole_or_streamed() {
    let receipt = json!({
        "id": "r", "action": "ordered", "kind": "parcel", "summary": "Ordered milk.",
        "undo": "untilNoon", "at": AT, "price": 2,
    });
    let mut sent = json!({
        "turnId": "t", "reply": "Done.", "receipts": [receipt], "model": "m", "mood": "glad",
    });
    let receipt =
        Receipt::new("r".into(), Action::Other, ItemKind::Other, "Ordered milk.".into(), AT.into());
    let answer = Answer::new("t".into(), "Done.".into(), vec![receipt], "m".into());
    assert_eq!(read::<Answer>(sent.clone()), answer);

    let event: ReplyEvent = read(json!({"type": "done", "answer": sent, "cost": 0}));
    assert_eq!(event, ReplyEvent::Done { answer: answer.clone() });
    sent["state"] = "done".into();
    assert_eq!(read::<TurnState>(sent), TurnState::Done(answer));
}

#[test]
fn a_message_may_have_more_than_is_known_and_lack_what_has_a_default() {
    let message: Message = read(json!({
        "id": 1, "turnId": "t", "role": "assistant", "text": "Hello.", "at": AT, "pinned": true,
        "timing": {"totalMs": 9, "stages": [{"name": "translating", "startMs": 0, "endMs": 4}]},
    }));
    let plain = Message::new(1, "t".into(), Role::Assistant, "Hello.".into(), AT.into());
    let timing = Some(Timing::new(9, vec![Stage::new(StageName::Other, 0, 4)]));
    assert_eq!(message, Message { timing, ..plain });
}

#[test]
fn an_ask_from_an_unknown_surface_is_still_refused() {
    let ask = json!({"clientTurnId": "1", "conversationId": "c", "surface": "fax", "text": "Hi"});
    assert!(serde_json::from_value::<Ask>(ask).is_err());
}
