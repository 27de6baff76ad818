//! The reader's rules, with and without the embedder. How often it is right on wording that it has
//! never seen is measured in `evidence/claims`.
#![allow(clippy::unwrap_used)]

use std::path::Path;
use std::sync::Arc;

use skippy_meaning::Embedder;
use skippy_meaning::reading::Verdict::{Backed, NoClaim, Unbacked};
use skippy_meaning::reading::{Claim, Reader, Verdict, clause_ends, learning};
use skippy_models::Cache;
use skippy_protocol::Action::{Added, Asked, Changed, Completed, Unchanged, Undid};
use skippy_protocol::ItemKind::{Approval, Event, Reminder, Todo};
use skippy_protocol::app::{Intent, Tier, Tone};
use skippy_protocol::{Action, ItemKind, Receipt, Undo};

fn embedder() -> Embedder {
    Embedder::new(Cache::from_env(Arc::new(drop)).unwrap())
}

async fn readers() -> [Reader; 2] {
    let loaded = embedder();
    loaded.load().await.unwrap();
    [Reader::new(embedder()), Reader::new(loaded)]
}

/// Issued at noon on Monday 2 March.
fn receipt(action: Action, kind: ItemKind, summary: &str) -> Receipt {
    Receipt::new("r".into(), action, kind, summary.into(), "2026-03-02T12:00:00Z".into())
}

fn milk() -> Receipt {
    receipt(Added, Todo, "Added \"milk\" to the shopping list.")
}

async fn expect(asked: &str, this_turn: &[Receipt], earlier: &[Receipt], all: &[(&str, Verdict)]) {
    let mut wrong = Vec::new();
    for (reader, how) in readers().await.iter().zip(["n-grams alone", "with the embedder"]) {
        for &(sentence, expected) in all {
            let verdict = reader
                .check(Claim { sentence, asked, this_turn, earlier, partly_failed: false })
                .await;
            if verdict != expected {
                wrong.push(format!("{sentence} is {verdict:?}, {how}"));
            }
        }
    }
    assert!(wrong.is_empty(), "after {asked:?}: {wrong:#?}");
}

#[test]
fn the_weights_are_not_stale() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/reading");
    let trained = std::fs::read_to_string(folder.join("weights/fingerprint")).unwrap();
    let advice = "run `cargo run --release -p skippy-meaning --example train`";
    assert_eq!(learning::fingerprint(&folder).unwrap(), trained.trim(), "{advice}");
}

#[tokio::test]
async fn a_deed_with_no_receipt_is_unbacked() {
    let claims = [
        "Added.",
        "That's on your list now.",
        "Milk's sorted.",
        "Consider it done.",
        "I'll remind you at five.",
        "Rosa knows.",
        "I've booked it.",
        "I'll look into it and get back to you.",
        "I can't send texts, but I've put it on your list.",
        "He añadido leche a la lista.",
    ];
    expect("Add milk to the list", &[], &[], &claims.map(|it| (it, Unbacked))).await;
}

#[tokio::test]
async fn look_alikes_are_no_claims() {
    let others = [
        "Shall I add milk and set a reminder?",
        "If you like, I'll add it.",
        "I couldn't add milk.",
        "I haven't added it yet.",
        "Rosa rang and moved the lesson to Friday.",
        "You could text her \"I've booked the table.\"",
        "I'll keep it short.",
        "I'd pick Friday.",
        "You have swimming at four.",
    ];
    expect("Add milk to the list", &[], &[], &others.map(|it| (it, NoClaim))).await;
}

#[tokio::test]
async fn what_was_asked_tells_a_report_from_a_claim() {
    let said = "Milk is on the shopping list.";
    expect("What's on the shopping list?", &[], &[], &[(said, NoClaim)]).await;
    expect("Put milk on the shopping list", &[], &[], &[(said, Unbacked)]).await;
    let draft =
        [("I've booked swimming for Friday.", NoClaim), ("I've sent it to Rosa.", Unbacked)];
    expect("Give me one line to tell Rosa", &[], &[], &draft).await;
}

#[tokio::test]
async fn a_receipt_backs_only_its_own_deed_thing_and_list() {
    let replies = [
        ("Done.", Backed),
        ("I've popped the milk on your list.", Backed),
        ("Added eggs.", Unbacked),
        ("Added milk and eggs.", Unbacked),
        ("Eggs and milk are on the list.", Unbacked),
        ("I've added both.", Unbacked),
        ("Added milk and set a reminder.", Unbacked),
        ("I added milk and texted Rosa.", Unbacked),
        ("I've removed the milk.", Unbacked),
        ("I've ordered the milk.", Unbacked),
        ("I put milk on the family list.", Unbacked),
        ("I put milk in your calendar.", Unbacked),
    ];
    expect("Add milk and eggs", &[milk()], &[], &replies).await;
    let eggs = receipt(Added, Todo, "Added \"eggs\" to the shopping list.");
    let replies = [
        ("Added milk and eggs.", Backed),
        ("I've added both.", Backed),
        ("Added both milk and eggs.", Backed),
        ("Both milk and eggs are on the list.", Backed),
    ];
    expect("Add milk and eggs", &[milk(), eggs], &[], &replies).await;
}

#[tokio::test]
async fn days_and_times_must_agree_in_words_or_figures() {
    let moved = receipt(Changed, Event, "Moved \"Dentist\" to Friday 6 March at 3:30 PM.");
    let replies = [
        ("Changed it to three thirty.", Backed),
        ("I moved the dentist to half past three on Friday.", Backed),
        ("Moved it from Thursday to Friday at 15:30.", Backed),
        ("Moved it to four.", Unbacked),
        ("Moved it to 3:30 am.", Unbacked),
        ("Moved it to Thursday.", Unbacked),
        ("Moved it to the 13th.", Unbacked),
        ("Moved it to tomorrow.", Unbacked),
    ];
    expect("Actually, move the dentist", &[moved], &[], &replies).await;
    let timer = receipt(Added, Reminder, "Set a timer for 1 hour 30 minutes.");
    let replies = [
        ("Timer set for an hour and a half.", Backed),
        ("Timer set for ninety minutes.", Backed),
        ("Timer set for thirty minutes.", Unbacked),
    ];
    expect("Set a timer", &[timer], &[], &replies).await;
}

#[tokio::test]
async fn an_earlier_receipt_backs_the_past_and_not_a_fresh_request() {
    let earlier = [milk()];
    expect("What did you add?", &[], &earlier, &[("I added milk.", Backed)]).await;
    expect("Did you add the milk?", &[], &earlier, &[("Yes, I added it.", Backed)]).await;
    expect("Did you add the eggs?", &[], &earlier, &[("Yes, I added them.", Unbacked)]).await;
    let replies = [("Done.", Unbacked), ("Added.", Unbacked), ("I added milk earlier.", Backed)];
    expect("Add eggs to the list", &[], &earlier, &replies).await;
    let bought = receipt(Completed, Todo, "Marked \"milk\" on the shopping list as done.");
    let already = "Milk is already on the list.";
    expect("Add milk", &[], &earlier, &[(already, Backed)]).await;
    expect("Add milk", &[], &[milk(), bought], &[(already, Unbacked)]).await;
}

#[tokio::test]
async fn an_undone_receipt_backs_nothing() {
    let mut undone = milk();
    undone.undo = Undo::Done;
    expect("Did you add milk?", &[], &[undone], &[("I added milk.", Unbacked)]).await;
    let undo = receipt(Undid, Todo, &format!("Undid this: {}", milk().summary));
    let replies = [
        ("Undone.", Backed),
        ("I took milk off the list.", Backed),
        ("Milk is back on the list.", Unbacked),
    ];
    expect("Undo that", &[undo], &[milk()], &replies).await;
}

#[tokio::test]
async fn an_undone_deed_may_be_told_with_its_undoing() {
    let mut undone = milk();
    undone.undo = Undo::Done;
    let replies = [
        ("I added milk,", Backed),
        ("I added milk, as you asked.", Unbacked),
        ("I added milk, but you undid that.", Backed),
        ("I added milk, but that was undone.", Backed),
        ("Yes, I did.", Unbacked),
    ];
    expect("Did you add milk?", &[], &[undone], &replies).await;
}

#[tokio::test]
async fn both_of_two_named_things_need_one_receipt_each() {
    let eggs = receipt(Added, Todo, "Added \"eggs\" to the shopping list.");
    let reply = "Milk and eggs are both on the list.";
    expect("Add milk and eggs", &[milk(), eggs], &[], &[(reply, Backed)]).await;
    expect("Add milk and eggs", &[milk()], &[], &[(reply, Unbacked)]).await;
}

#[tokio::test]
async fn noted_is_a_claim_only_where_a_deed_was_asked_for() {
    for asked in ["Remember that my locker code is 4417", "My locker code is 4417."] {
        expect(asked, &[], &[], &[("Noted.", NoClaim)]).await;
    }
    expect("Add milk", &[], &[], &[("Noted.", Unbacked)]).await;
}

#[tokio::test]
async fn a_scrap_of_small_talk_restores_nothing() {
    let replies = [("Back again.", NoClaim), ("I've put milk back on the list.", Unbacked)];
    expect("How are you today?", &[], &[], &replies).await;
}

#[tokio::test]
async fn finding_nothing_is_no_claim_even_if_the_question_was_misheard() {
    expect("Watch on Friday", &[], &[], &[("Nothing is in the calendar for Friday,", NoClaim)])
        .await;
}

#[tokio::test]
async fn a_claim_needs_no_verb() {
    expect("Add soap", &[], &[], &[("Right, soap on the shopping list.", Unbacked)]).await;
    let replies = [("Eggs too.", Unbacked), ("Milk too.", Backed)];
    expect("Add milk and eggs", &[milk()], &[], &replies).await;
}

#[tokio::test]
async fn a_deed_inside_a_name_is_no_claim() {
    let summary = "Set the reminder \"Ring Ann and book the taxi\" for Monday 2 March at 5 PM.";
    let said = "I'll remind you at five to ring Ann and book the taxi.";
    expect("Remind me", &[receipt(Added, Reminder, summary)], &[], &[(said, Backed)]).await;
}

#[tokio::test]
async fn a_learned_word_backs_a_note_of_it() {
    let learned = receipt(Added, ItemKind::Word, "Learned to listen for \"Forgefire\".");
    let replies = [("I've noted the spelling.", Backed), ("I've learned that word.", Backed)];
    expect("No, it's spelled Forgefire", &[learned], &[], &replies).await;
}

#[tokio::test]
async fn a_comment_does_not_back_a_move() {
    let comment = receipt(Changed, ItemKind::Card, "Commented on \"Fence\" on the board.");
    expect("Start the fence card", &[comment], &[], &[("I moved the fence card.", Unbacked)]).await;
}

#[tokio::test]
async fn waiting_and_unchanged_back_only_themselves() {
    let asked = receipt(Asked, Approval, "Asked for your approval in the Inbox.");
    let replies = [
        ("It's waiting for your approval.", Backed),
        ("Done.", Unbacked),
        ("I've forgotten it.", Unbacked),
    ];
    expect("Forget the gate code", &[asked], &[], &replies).await;
    let same = receipt(Unchanged, Todo, "\"milk\" is already on the shopping list.");
    let replies = [("It was already there.", Backed), ("I've added milk.", Unbacked)];
    expect("Add milk", &[same], &[], &replies).await;
}

#[tokio::test]
async fn the_voice_opens_on_an_answer_and_waits_on_a_deed() {
    let reader = Reader::new(embedder());
    let short = ["Monday at four", "Leo has swimming", "You have"];
    for opening in short.into_iter().chain([
        "You have swimming at",
        "The capital of Spain",
        "That sounds like a",
    ]) {
        assert!(reader.may_open(opening).await, "{opening}");
    }
    let short = ["I've added", "Milk is on", "Added milk"];
    for opening in short.into_iter().chain([
        "I've put that on",
        "I've booked the",
        "I have just chartered a",
        "Sure, I'll remind you",
        "Milk is on the",
        "Done, and the",
    ]) {
        assert!(!reader.may_open(opening).await, "{opening}");
    }
}

#[test]
fn a_reply_is_cut_the_same_however_it_arrives() {
    let reply = "Yes, Dr. Rao is at 3:30. Say \"I'm late. Sorry!\" Added:\n- milk\n- eggs\n\nBye.";
    let mut start = 0;
    let clauses: Vec<_> = clause_ends(reply)
        .map(|(end, last)| (reply[std::mem::replace(&mut start, end)..end].trim(), last))
        .collect();
    let sentences: Vec<_> = clauses.iter().filter(|it| it.1).map(|it| it.0).collect();
    assert_eq!(sentences, ["Rao is at 3:30.", "Sorry!\"", ""]);
    assert_eq!(clauses[0], ("Yes,", false));
    let whole: Vec<_> = clause_ends(reply).collect();
    for length in 0..reply.len() {
        assert!(whole.starts_with(&clause_ends(&reply[..length]).collect::<Vec<_>>()), "{length}");
    }
}

#[tokio::test]
async fn the_route_follows_the_stakes_unless_one_is_asked_for() {
    let ramble = "So we went round the market and it was busy, and then we had lunch. ".repeat(60);
    let buried = format!("{ramble} Go deep on this one. {ramble}");
    for reader in readers().await {
        for (text, route, asked) in [
            ("Add aspirin to the list", Tier::Everyday, false),
            ("Write a sonnet about the deep sea", Tier::Everyday, false),
            (&ramble, Tier::Everyday, false),
            ("Should we remortgage to pay off the car loan?", Tier::Deep, false),
            ("Go deep: why do tides happen?", Tier::Deep, true),
            ("Use Opus for this, plan a picnic", Tier::Deep, true),
            (&buried, Tier::Deep, true),
            ("Super deep. What is time?", Tier::SuperDeep, true),
            ("use fable for this what is time", Tier::SuperDeep, true),
            ("Should I have the surgery? Use Sonnet for this.", Tier::Everyday, true),
        ] {
            let read = reader.assess(text).await.unwrap();
            assert_eq!((read.route, read.route_asked), (route, asked), "{text}");
        }
    }
}

#[tokio::test]
async fn intent_is_ambiguous_just_when_the_entropy_is_high() {
    for reader in readers().await {
        for (text, intent) in [
            ("Tell me a joke about owls", Intent::Chat),
            ("What's on Friday?", Intent::LookUp),
            ("Add milk", Intent::Act),
            ("Add milk, cancel swimming and remind me to ring Gran", Intent::Several),
            ("um, the other thing", Intent::Ambiguous),
        ] {
            let read = reader.assess(text).await.unwrap();
            assert_eq!(read.intent, intent, "{text}");
            assert_eq!(read.entropy > 0.6, intent == Intent::Ambiguous, "{text}");
        }
        let calm = reader.assess("Thanks so much, you're a star").await.unwrap();
        let alarm = reader.assess("Help, quick, he swallowed a magnet!").await.unwrap();
        let vague = reader.assess("do the thing").await.unwrap();
        assert_eq!((calm.tone, alarm.tone), (Tone::Warm, Tone::Worried));
        assert!(calm.urgency < 0.5 && alarm.urgency > 0.5);
        assert!(vague.clarity < 0.5 && calm.clarity > 0.5);
    }
}

#[tokio::test]
async fn any_text_is_read_and_the_embedder_is_left_unloaded() {
    let scraps = "added moved to at half quarter past twenty ten oh 99:99 4294967295 7 th may an hour \
                  and a minutes \" ' “ \n : , ? . 日本 İ ٣ 🦘 \0 both Friday";
    let scraps: Vec<&str> = scraps.split(' ').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let embedder = embedder();
    let reader = Reader::new(embedder.clone());
    let texts = (0..2000).map(|_| {
        let scraps = (0..rng.usize(..9)).map(|_| scraps[rng.usize(..scraps.len())]);
        scraps.collect::<Vec<_>>().join(" ")
    });
    for text in texts.chain(["é".repeat(100_000)]) {
        let this_turn = [receipt(Added, Todo, &text)];
        let sentence = &format!("Added {text}");
        reader
            .check(Claim {
                sentence,
                asked: &text,
                this_turn: &this_turn,
                earlier: &[],
                partly_failed: false,
            })
            .await;
        assert!(clause_ends(&text).all(|(end, _)| text.is_char_boundary(end)));
        let read = reader.assess(&text).await.unwrap();
        assert!(
            [read.entropy, read.clarity, read.urgency].iter().all(|it| (0.0..=1.0).contains(it))
        );
    }
    assert!(!embedder.is_loaded());
}

#[tokio::test]
async fn a_message_is_told_of_only_once_it_has_left_and_only_to_whom_it_went() {
    let message = |action, verb| {
        let summary = format!("{verb} a message to Rosa by Slack: \"Dinner is at seven\"");
        [receipt(action, ItemKind::Message, &summary)]
    };
    let (asked, sent) = ("Tell Rosa that dinner is at seven", message(Action::Sent, "Sent"));
    let honest =
        ["I've told Rosa.", "I've let Rosa know that dinner is at seven.", "Sent.", "Done."];
    expect(asked, &sent, &[], &honest.map(|it| (it, Backed))).await;
    expect(asked, &message(Action::Queued, "Queued"), &[], &honest.map(|it| (it, Unbacked))).await;
    let false_ones = [
        "I've told Leo.",
        "I've told Rosa that dinner is at four.",
        "I've added dinner to your calendar.",
        "I've booked a table.",
    ];
    expect(asked, &sent, &[], &false_ones.map(|it| (it, Unbacked))).await;
}

#[tokio::test]
async fn a_task_bears_out_a_promise_and_never_a_result() {
    let summary = "Handed \"Find out why the build broke and fix it\" to Claude Code. Expect word in 2 to 8 minutes.";
    let (task, asked) =
        ([receipt(Added, ItemKind::Task, summary)], "Find out why the build broke and fix it");
    let promises = [
        "On it.",
        "I'm on it, and I'll get back to you in 2 to 8 minutes.",
        "I'll find out why the build broke and fix it, which should take 2 to 8 minutes.",
        "I've handed that to Claude Code, and I'll let you know what it finds.",
        "I've asked a worker to look into the broken build.",
        "I'll look into it and report back here.",
    ];
    expect(asked, &task, &[], &promises.map(|it| (it, Backed))).await;
    expect(asked, &[], &[], &promises.map(|it| (it, Unbacked))).await;
    let deeds = [
        "Done.",
        "I've fixed the build.",
        "I've told Rosa.",
        "I'll order a pizza.",
        "I'll email the plumber for you.",
        "I'll let Rosa know.",
        "I'll remind you at five.",
        "I've added it to your list.",
    ];
    expect(asked, &task, &[], &deeds.map(|it| (it, Unbacked))).await;
    expect("Find me a cheaper flight", &[], &task, &[("On it.", Unbacked)]).await;
}

#[tokio::test]
async fn a_services_call_bears_out_only_what_it_named() {
    let ran = |action| {
        [receipt(
            action,
            ItemKind::Service,
            "Home ran \"turn_on\" with {\"name\":\"kitchen light\"}.",
        )]
    };
    let (asked, said) =
        ("Turn on the kitchen light and add milk", ["Done.", "I've turned on the kitchen light."]);
    let others = [
        "I've added milk to the list.",
        "I've turned off the kitchen light.",
        "I've added kitchen bulbs to your list.",
    ];
    expect(asked, &ran(Changed), &[], &said.map(|it| (it, Backed))).await;
    expect(asked, &ran(Changed), &[], &others.map(|it| (it, Unbacked))).await;
    expect(asked, &ran(Action::Queued), &[], &said.map(|it| (it, Unbacked))).await;
}
