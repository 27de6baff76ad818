//! The second read, where it depends on the kind of model. `tests/follow` has the rest.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;
use skippy_brain::jobs::{self, Chores, Outlets};
use skippy_protocol::app::{FollowSettings, Mode, Nudge, NudgeState};
use skippy_store::follow::{Findings, NewItem};
use tokio_util::sync::CancellationToken;

use crate::context::import;
use crate::scene::{Scene, soon};

/// Something is due in the study, and they have perhaps spoken in the kitchen since.
async fn look_with_a_small_model(said_since: Option<&str>) -> NudgeState {
    let mut scene = Scene::new().await;
    scene.use_small_model();
    let usual = FollowSettings::default();
    let settings = FollowSettings {
        mode: Mode::Preview,
        reflects: false,
        quiet_until: usual.quiet_from,
        ..usual
    };
    scene.mind.set_follow_through(settings);
    import(&scene, "study", [(300, "Add bread".into())]).await;
    let opened = Timestamp::now();
    if let Some(words) = said_since {
        scene.exchange(words, "Anything else?").await;
        scene.mind.settle().await;
    }
    let mut findings = Findings::default();
    findings.opened.push(NewItem {
        holder: None,
        owed: "Hear which bread.".into(),
        due: Timestamp::now(),
        opened,
    });
    scene.record.keep("study", findings, Timestamp::now()).await.unwrap();

    let chores: Chores = Box::new(|_| Box::pin(std::future::pending()));
    tokio::spawn(jobs::run(
        scene.mind.clone(),
        Outlets::default(),
        chores,
        CancellationToken::new(),
    ));
    if said_since.is_none() {
        scene.model.asked().await.call("say", json!({"text": "White or brown?"}));
    }
    soon(async {
        loop {
            match scene.record.remarks::<Nudge>().await.unwrap().first() {
                Some(card) => break card.body.state,
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    })
    .await
}

#[tokio::test]
async fn a_small_model_speaks_only_if_nothing_was_said_since() {
    assert_eq!(look_with_a_small_model(None).await, NudgeState::Preview);
    assert_eq!(look_with_a_small_model(Some("Brown, please")).await, NudgeState::Silent);
}
