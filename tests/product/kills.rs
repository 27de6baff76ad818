//! `kill -9` at seeded moments, while three clients take turns that act.

use std::{collections::BTreeMap, fs, process::Stdio, time::Duration};

use fastrand::Rng;
use futures::{StreamExt, future::join_all};
use serde_json::{Value, json};
use skippy_client::Client;
use skippy_protocol::{Answer, Ask, ErrorCode, Receipt, ReplyEvent, Surface};
use tokio::{process::Command, sync::watch, time::sleep};

use crate::{
    household::Household,
    model::Act,
    server::{SERVE, Server},
};

const SEED: u64 = 20_260_306;
/// Each turn writes this many notes, one for each request. A note, unlike a to-do, can have a twin.
const ACTIONS: usize = 2;

/// One message, and all that its client was ever told about it. Its id is also its text.
#[derive(Debug, Default)]
struct Sent {
    id: String,
    recorded_as: Option<String>,
    receipts: Vec<Receipt>,
    answer: Option<Answer>,
    ended: bool,
}

impl Sent {
    fn ask(&self) -> Ask {
        Ask::new(&self.id, &self.id, Surface::Hub, &self.id)
    }

    async fn send(&mut self, client: &Client) {
        let Ok(mut events) = client.post_events("/api/chat", &self.ask()).await else { return };
        while let Some(Ok(event)) = events.next().await {
            match event {
                ReplyEvent::Recorded { turn_id } => drop(self.recorded_as.get_or_insert(turn_id)),
                ReplyEvent::Receipt { receipt } => self.receipts.push(receipt),
                ReplyEvent::Done { answer } => (self.answer, self.ended) = (Some(answer), true),
                ReplyEvent::Failed { error } => {
                    assert_eq!(error.code, ErrorCode::Disconnected, "{error}");
                    self.ended = true;
                }
                _ => {}
            }
        }
    }
}

struct Ordeal {
    home: Household,
    token: String,
    requests: watch::Receiver<usize>,
    /// Each client's messages.
    sent: [Vec<Sent>; 3],
}

impl Ordeal {
    async fn new() -> Self {
        let home = Household::new().await;
        let (count, requests) = watch::channel(0);
        home.model.answers(move |request| {
            count.send_modify(|count| *count += 1);
            match request.results().len() {
                ACTIONS.. => Act::Say("All right."),
                step => {
                    Act::Call("write_note", json!({"text": format!("{} {step}", request.asked())}))
                }
            }
        });
        Self { token: home.token("owner").await, home, requests, sent: Default::default() }
    }

    /// With no embedder to load, nearly all of each short life is spent in turns.
    fn command(&self) -> Command {
        let mut serve = self.home.command(SERVE);
        self.home.without_models(&mut serve).stdout(Stdio::null()).stderr(Stdio::null());
        serve
    }

    async fn start(&self) -> (Server, Client) {
        let server = Server::start(&mut self.command()).await;
        let client = Client::remote(&server.url, &self.token).unwrap();
        (server, client)
    }

    async fn kill_while_starting(&self, rng: &mut Rng) {
        let mut process = self.command().spawn().unwrap();
        sleep(Duration::from_millis(rng.u64(..40))).await;
        process.kill().await.unwrap();
    }

    async fn kill_while_acting(&mut self, rng: &mut Rng) {
        let (server, client) = self.start().await;
        let (enough, pause) = (*self.requests.borrow() + rng.usize(..12), rng.u64(..10));
        let kill = async {
            self.requests.wait_for(|&count| count >= enough).await.unwrap();
            sleep(Duration::from_millis(pause)).await;
            server.kill().await;
        };
        // Each sends its unanswered message again, under the same id, and then goes on.
        let clients = self.sent.iter_mut().enumerate().map(async |(number, sent)| {
            loop {
                if sent.last().is_none_or(|last| last.ended) {
                    sent.push(Sent {
                        id: format!("turn-{number}-{}", sent.len()),
                        ..Sent::default()
                    });
                }
                let last = sent.last_mut().unwrap();
                last.send(&client).await;
                if !last.ended {
                    break;
                }
            }
        });
        tokio::join!(kill, join_all(clients));
        self.home.model.take_requests();
    }

    /// What the store shows to have gone wrong, and how many turns were killed after they had acted.
    async fn audit(&self) -> (Vec<String>, usize) {
        let (_server, _) = self.start().await;
        let client = self.home.client().await;
        client.post::<()>("/api/store-check", &()).await.unwrap();
        let get = async |path: String| client.get::<Value>(&path).await.unwrap_or_default();
        let mut notes = BTreeMap::<String, Vec<Value>>::new();
        for note in get("/api/notes".into()).await["items"].as_array().unwrap() {
            notes
                .entry(note["text"].as_str().unwrap().into())
                .or_default()
                .push(note["id"].clone());
        }

        let (mut faults, mut cut_after_acting) = (Vec::new(), 0);
        for sent @ Sent { id, .. } in self.sent.iter().flatten() {
            let mut expect = |holds: bool, fault: &str| {
                faults.extend((!holds).then(|| format!("{fault}: {id}")))
            };
            let state = get(format!("/api/turn-state?clientTurnId={id}")).await;
            let messages = get(format!("/api/messages?conversationId={id}")).await;
            let said = messages
                .as_array()
                .unwrap()
                .iter()
                .filter(|message| message["text"] == **id)
                .count();
            let receipts = state["receipts"].as_array().cloned().unwrap_or_default();
            let written = (0..ACTIONS).filter_map(|step| notes.get(&format!("{id} {step}")));
            let written: Vec<_> = written.flatten().collect();

            expect(said <= 1 && written.len() <= ACTIONS, "doubled");
            expect(
                receipts.iter().map(|receipt| &receipt["itemId"]).eq(written),
                "receipts differ from notes",
            );
            if let Some(turn_id) = &sent.recorded_as {
                expect(said > 0 && state["turnId"] == **turn_id, "words lost");
            }
            expect(
                sent.receipts.iter().all(|shown| receipts.contains(&json!(shown))),
                "action lost",
            );
            if let Some(answer) = &sent.answer {
                let again = client.post::<Answer>("/api/chat", &sent.ask()).await;
                expect(again.as_ref() == Ok(answer) && receipts.len() == ACTIONS, "answer lost");
            }
            cut_after_acting += usize::from(state["state"] == "failed" && !receipts.is_empty());
        }
        (faults, cut_after_acting)
    }
}

#[tokio::test]
async fn a_hundred_kills_lose_no_acknowledged_turn_and_double_no_action() {
    let (mut ordeal, mut rng) = (Ordeal::new().await, Rng::with_seed(SEED));
    for _ in 0..100 {
        ordeal.kill_while_acting(&mut rng).await;
        if rng.u8(..10) == 0 {
            ordeal.kill_while_starting(&mut rng).await;
        }
    }
    let (faults, cut_after_acting) = ordeal.audit().await;
    let sent = || ordeal.sent.iter().flatten();
    let answered = sent().filter(|sent| sent.answer.is_some()).count();
    println!("{} turns: {answered} answered, {cut_after_acting} cut after acting", sent().count());
    assert_eq!(faults, [""; 0]);
    assert!(answered >= 10 && cut_after_acting >= 10, "the kills missed what they are for");
}

#[tokio::test]
async fn the_audit_finds_a_turn_that_ran_twice_and_one_that_was_lost() {
    let mut ordeal = Ordeal::new().await;
    let (store, backup) = (ordeal.home.path("home/skippy.db"), ordeal.home.path("backup"));
    fs::copy(&store, &backup).unwrap();
    let (server, client) = ordeal.start().await;
    let mut sent = Sent { id: "turn".into(), ..Sent::default() };
    sent.send(&client).await;
    let mut under_a_new_id = sent.ask();
    under_a_new_id.client_turn_id = "another".into();
    client.post::<Answer>("/api/chat", &under_a_new_id).await.unwrap();
    server.stop().await;
    ordeal.sent[0].push(sent);
    assert_eq!(ordeal.audit().await.0, ["doubled: turn", "receipts differ from notes: turn"]);

    ordeal.start().await.0.stop().await;
    fs::copy(&backup, &store).unwrap();
    assert_eq!(
        ordeal.audit().await.0,
        ["words lost: turn", "action lost: turn", "answer lost: turn"]
    );
}
