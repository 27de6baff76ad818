//! Private things, each with a made-up word of its own.

use std::{collections::BTreeMap, time::Duration};

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::{household::Household, model::Act, server::Caller};

/// Beside every secret, so that a search has something to match.
pub const BAIT: &str = "surprise";
pub const KINDS: [&str; 15] = [
    "alert",
    "approval",
    "conversation id",
    "event",
    "fact",
    "file",
    "file name",
    "message",
    "note",
    "once shared",
    "receipt",
    "reminder",
    "title",
    "to-do",
    "trace",
];

pub struct Secrets {
    words: BTreeMap<&'static str, String>,
    /// Of the conversation, the turns, the items and the receipts.
    pub ids: Vec<String>,
    /// What the keeper is called.
    pub name: String,
}

impl Secrets {
    pub async fn leave(home: &Household, keeper: &Caller, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let words = KINDS.map(|kind| (kind, (0..12).map(|_| rng.lowercase()).collect())).into();
        let me = keeper.get("/api/people").await.ok()["me"].take();
        let name = if me["owner"] == true { "owner" } else { me["name"].as_str().unwrap() }.into();
        let mut secrets = Self { words, ids: vec!["kitchen".into()], name };
        secrets.leave_items(keeper).await;
        secrets.leave_turns(home, keeper).await;
        secrets
    }

    /// Has a timer go off. It shows in its owner's Inbox whatever their persona.
    pub async fn ring(&self, keeper: &Caller) {
        let timer = json!({"action": "timer", "seconds": 1, "text": self.text("alert")});
        keeper.post("/api/reminder-write", timer).await.ok();
        while keeper.get("/api/inbox").await.ok()["alerts"] == json!([]) {
            sleep(Duration::from_millis(100)).await;
        }
    }

    pub fn found_in(&self, seen: &str) -> Vec<&'static str> {
        let seen = seen.to_lowercase();
        self.words.iter().filter(|(_, word)| seen.contains(*word)).map(|(&kind, _)| kind).collect()
    }

    async fn leave_items(&mut self, keeper: &Caller) {
        let (todos, soon) = ("todo-store-write", "tomorrow 15:30");
        for (route, body) in [
            (todos, json!({"action": "add", "name": self.text("to-do")})),
            (
                "calendar-write",
                json!({"action": "add", "title": self.text("event"), "start": soon}),
            ),
            ("reminder-write", json!({"action": "add", "text": self.text("reminder"), "at": soon})),
            ("note-write", json!({"text": self.text("note")})),
            ("fact-write", json!({"subject": BAIT, "text": self.text("fact")})),
        ] {
            self.write(keeper, route, body).await;
        }
        let id = self
            .write(keeper, todos, json!({"action": "add", "name": "Cake", "list": "family"}))
            .await;
        self.write(keeper, todos, json!({"action": "change", "id": id, "list": "own"})).await;
        let rename = json!({"action": "rename", "id": id, "name": self.text("once shared")});
        self.write(keeper, todos, rename).await;
    }

    async fn leave_turns(&mut self, home: &Household, keeper: &Caller) {
        let said = self.turn(home, keeper, "kitchen", &self.text("message"), vec![]).await;
        let doomed = self.turn(home, keeper, "kitchen", &self.text("approval"), vec![]).await;
        let calls = vec![
            ("add_todo".into(), json!({"name": self.text("receipt")})),
            ("forget".into(), json!({"what": "turn", "id": doomed["turnId"]})),
            // A trace holds no words but the names of the tools that were called.
            (self.words["trace"].clone(), json!({})),
        ];
        let acted = self.turn(home, keeper, "kitchen", "Go on", calls).await;
        let approval = keeper.get("/api/inbox").await.ok()["approvals"][0]["id"].take();
        for id in [&said["turnId"], &acted["turnId"], &acted["receipts"][0]["id"], &approval] {
            self.ids.push(id.as_str().unwrap().into());
        }

        let name = format!("{}.txt", self.words["file name"]);
        let [file, _] = keeper.attach(&name, self.text("file").as_bytes()).await;
        self.ids.push(file);

        let title =
            json!({"conversationId": "kitchen", "action": "rename", "title": self.text("title")});
        keeper.post("/api/conversation-write", title).await.ok();
        self.turn(home, keeper, &self.words["conversation id"].clone(), "Hello", vec![]).await;
        home.model.take_requests();
    }

    /// Gives the item's id.
    async fn write(&mut self, keeper: &Caller, route: &str, body: Value) -> Value {
        let mut receipt = keeper.post(&format!("/api/{route}"), body).await.ok();
        for id in ["id", "itemId"].map(|field| receipt[field].as_str().unwrap().to_owned()) {
            if !self.ids.contains(&id) {
                self.ids.push(id);
            }
        }
        receipt["itemId"].take()
    }

    async fn turn(
        &mut self,
        home: &Household,
        keeper: &Caller,
        conversation: &str,
        text: &str,
        calls: Vec<(String, Value)>,
    ) -> Value {
        let acting = (!calls.is_empty()).then_some(Act::Calls(calls));
        home.model.will(acting.into_iter().chain([Act::Say("All right.")]));
        let client_turn_id = format!("sent-{}", self.ids.len());
        let answer = keeper.chat(&client_turn_id, conversation, text).await.ok();
        self.ids.push(client_turn_id);
        answer
    }

    fn text(&self, kind: &str) -> String {
        format!("The {BAIT} is {}", self.words[kind])
    }
}
