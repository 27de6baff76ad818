use serde_json::json;
use skippy_brain::Tiers;
use skippy_llm::{Event, Usage};
use skippy_protocol::app::{Tier, TierReason};
use skippy_protocol::{ErrorCode, ReplyEvent};

use crate::scene::{Model, Scene, ending, next, rest, text};

/// The scene's own model is the everyday one. Gives the deep one, which may cost a dollar a request.
fn add_deep_model(scene: &Scene, daily_cap: f64, assess: bool) -> Model {
    let deep = Model::new("deep", false, 1.0);
    scene.mind.set_tiers(Tiers {
        everyday: scene.model.provider.clone(),
        deep: deep.provider.clone(),
        super_deep: deep.provider.clone(),
        daily_cap,
        assess,
    });
    deep
}

#[tokio::test]
async fn asking_for_depth_goes_straight_to_the_deep_model() {
    let mut scene = Scene::new().await;
    let mut deep = add_deep_model(&scene, 10.0, true);
    let mut turn = scene.send("Go deep on this: why is the sky blue?");
    deep.asked().await.finish("Scattering.");
    let answer = ending(&mut turn).await.unwrap();
    let trace = scene.record.trace(&answer.turn_id).await.unwrap();
    assert_eq!((answer.model.as_str(), trace.tier), ("deep", Tier::Deep));
    assert!(scene.model.was_not_asked());
}

#[tokio::test]
async fn the_everyday_model_can_pass_a_turn_up_once_and_what_it_did_is_not_done_again() {
    let mut scene = Scene::new().await;
    let mut deep = add_deep_model(&scene, 10.0, false);
    let mut turn = scene.send("Add aspirin. Can I take it with warfarin?");
    let thought = scene.model.asked().await;
    thought.emit(Event::Thought(json!("signed")));
    thought.call("add_todo", json!({ "name": "aspirin" }));
    drop(thought);
    scene.model.asked().await.call("think_deeper", json!({}));

    let thought = deep.asked().await;
    assert!(thought.results()[0].text.contains("aspirin"));
    assert!(!format!("{:?}", thought.request.messages).contains("signed"));
    thought.call("think_deeper", json!({}));
    drop(thought);
    let thought = deep.asked().await;
    assert!(thought.results()[0].failed);
    thought.finish("Ask your doctor first.");

    let answer = ending(&mut turn).await.unwrap();
    let trace = scene.record.trace(&answer.turn_id).await.unwrap();
    assert_eq!((answer.model.as_str(), answer.receipts.len()), ("deep", 1));
    assert_eq!((trace.tier_reason, trace.assessment), (TierReason::PassedUp, None));
}

#[tokio::test]
async fn a_fall_back_is_said_and_recorded() {
    let mut scene = Scene::new().await;
    let mut deep = add_deep_model(&scene, 10.0, true);
    let mut turn = scene.send("Go deep on this: why is the sky blue?");
    deep.asked().await.fail(ErrorCode::ModelRefused);
    scene.model.asked().await.finish("Scattering.");

    let answer = ending(&mut turn).await.unwrap();
    assert!(answer.reply.starts_with("My deep model couldn't answer"), "{}", answer.reply);
    assert!(answer.reply.ends_with(". Scattering.") && answer.model == "scripted");
    let trace = scene.record.trace(&answer.turn_id).await.unwrap();
    assert_eq!(trace.tier_reason, TierReason::FellBack);
    assert!(trace.servings[0].failure.is_some());
}

#[tokio::test]
async fn the_built_in_model_does_not_pass_for_a_deep_one() {
    let mut scene = Scene::new().await;
    scene.use_small_model();
    let mut turn = scene.send("Use Opus for this: why is the sky blue?");
    scene.model.asked().await.finish("Scattering.");
    let answer = ending(&mut turn).await.unwrap();
    assert!(answer.reply.starts_with("No deeper model is set up"), "{}", answer.reply);
    assert_eq!(scene.record.trace(&answer.turn_id).await.unwrap().tier, Tier::Everyday);
}

#[tokio::test]
async fn the_cap_counts_withdrawn_calls_and_those_in_progress_and_outlives_a_restart() {
    let scene = Scene::new().await;
    let mut paid = Model::new("paid", false, 1.0);
    let capped = Tiers { daily_cap: 1.6, ..Tiers::one(paid.provider.clone()) };
    scene.mind.set_tiers(capped.clone());

    let mut draft = scene.draft("One");
    let thought = paid.asked().await;
    assert_eq!(ending(&mut scene.send("Two")).await.unwrap_err().code, ErrorCode::SpendingCap);
    thought.emit(Event::Usage(Usage { cost: 0.5, ..Usage::default() }));
    thought.say("Well, ");
    next(&mut draft).await;
    drop(draft);
    thought.cancelled().await;
    assert_eq!(scene.mind.spent_today().await, Ok(0.5));

    let mut turn = scene.send("Three");
    let thought = paid.asked().await;
    thought.emit(Event::Usage(Usage { cost: 0.25, ..Usage::default() }));
    thought.finish("Hello.");
    ending(&mut turn).await.unwrap();
    scene.mind.settle().await;

    let scene = scene.restart().await;
    scene.mind.set_tiers(capped);
    assert_eq!(ending(&mut scene.send("Four")).await.unwrap_err().code, ErrorCode::SpendingCap);
    assert!(paid.was_not_asked());
}

#[tokio::test]
async fn a_draft_that_is_withdrawn_before_any_answer_counts_and_a_refused_one_does_not() {
    let scene = Scene::new().await;
    assert!(!scene.brain.is_paid());
    let mut paid = Model::new("", false, 1.0);
    let free = Model::new("", false, 0.0);
    scene
        .mind
        .set_tiers(Tiers { deep: paid.provider.clone(), ..Tiers::one(free.provider.clone()) });
    assert!(scene.brain.is_paid());
    scene.mind.set_tiers(Tiers::one(paid.provider.clone()));
    assert!(scene.brain.is_paid());

    let mut turn = scene.send("Refused");
    paid.asked().await.fail(ErrorCode::ModelRefused);
    ending(&mut turn).await.unwrap_err();
    assert_eq!(scene.mind.spent_today().await, Ok(0.0));

    let mut turn = scene.send("Answered");
    let thought = paid.asked().await;
    thought.emit(Event::Usage(Usage { cost: 0.25, ..Usage::default() }));
    thought.finish("Hello.");
    ending(&mut turn).await.unwrap();

    let draft = scene.draft("Withdrawn");
    let thought = paid.asked().await;
    drop(draft);
    thought.cancelled().await;
    assert_eq!(scene.mind.spent_today().await, Ok(0.5));
}

#[tokio::test]
async fn only_a_call_is_told_of_a_deep_model_and_only_if_it_is_another() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("Go deep on this: why is the sky blue?");
    scene.model.asked().await.finish("Scattering.");
    assert_eq!(next(&mut turn).await, text("Scattering."));
    drop(turn);

    let mut deep = add_deep_model(&scene, 10.0, true);
    let mut turn = scene.draft("Go deep on this: why is the sea blue?");
    let _thinking = deep.asked().await;
    assert_eq!(next(&mut turn).await, ReplyEvent::Working);

    let mut turn = scene.draft("Hello");
    scene.model.asked().await.call("think_deeper", json!({}));
    let _thinking = deep.asked().await;
    assert_eq!(next(&mut turn).await, ReplyEvent::Working);

    let mut turn = scene.send("Go deep on this: why is grass green?");
    deep.asked().await.call("list_todos", json!({}));
    deep.asked().await.finish("Chlorophyll.");
    assert!(!rest(&mut turn).await.contains(&ReplyEvent::Working));
}

#[tokio::test]
async fn a_turn_that_passes_from_a_small_model_to_a_large_one_is_given_its_words_once() {
    let mut scene = Scene::new().await;
    scene.use_small_model();
    let mut deep = add_deep_model(&scene, 10.0, false);
    let _turn = scene.send("Is it wise?");
    let small = scene.model.asked().await.finish_with_call("think_deeper", json!({}));
    let large = deep.asked().await.request;
    assert!(large.system.len() > small.system.len());
    assert_eq!(format!("{:?}", large.messages).matches("Is it wise?").count(), 1);
}
