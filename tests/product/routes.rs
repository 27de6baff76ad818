//! The routes, over the socket and over the network, on a Skippy in another process.

use std::sync::Arc;

use futures::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use skippy_protocol::{Answer, Ask, ErrorCode, Surface};
use tokio::sync::{Semaphore, watch};

use crate::{
    household::Household,
    model::Act,
    server::{Reply, SERVE, ask},
};

/// Keeps the model from answering until it is released.
struct Hold {
    asked: watch::Receiver<usize>,
    release: Arc<Semaphore>,
}

impl Hold {
    fn on(home: &Household) -> Self {
        let ((count, asked), release) = (watch::channel(0), Arc::new(Semaphore::new(0)));
        let released = release.clone();
        home.model.answers_in_time(move |_| {
            count.send_modify(|count| *count += 1);
            let released = released.clone();
            async move {
                released.acquire().await.unwrap_err();
                Act::Say("Here at last.")
            }
        });
        Self { asked, release }
    }

    async fn until_asked(&mut self, times: usize) {
        self.asked.wait_for(|&count| count >= times).await.unwrap();
    }

    fn release(&self) {
        self.release.close();
    }
}

#[tokio::test]
async fn a_turn_that_is_sent_twice_runs_once() {
    let home = Household::new().await;
    let _owner = home.keep_open(home.command(&["chat"])).await;
    let (client, ask) = (home.client().await, Ask::new("once", "c", Surface::App, "Hello"));
    let first: Answer = client.post("/api/chat", &ask).await.unwrap();
    assert_eq!(client.post::<Answer>("/api/chat", &ask).await.unwrap(), first);
    assert_eq!((first.model.as_str(), home.model.requests().len()), ("scripted", 2));
}

#[tokio::test]
async fn rename_clear_and_close() {
    let home = Household::new().await;
    let _owner = home.keep_open(home.command(&["chat", "--conversation", "c"])).await;
    let client = home.client().await;
    let write =
        async |change| client.post::<Value>("/api/conversation-write", &change).await.unwrap();

    assert_eq!(
        write(json!({"conversationId": "c", "action": "rename", "title": "<b>Tea</b>"})).await["title"],
        "<b>Tea</b>"
    );
    write(json!({"conversationId": "c", "action": "clear"})).await;
    assert_eq!(client.get::<Value>("/api/messages?conversationId=c").await.unwrap(), json!([]));
    home.skippy(&["chat", "After clearing"]).await.ok();
    assert_eq!(home.model.last_request().history(), ["After clearing"]);

    write(json!({"conversationId": "c", "action": "close"})).await;
    home.skippy(&["chat", "After closing"]).await.ok();
    assert_eq!(home.model.last_request().history(), ["After closing"]);
}

#[tokio::test]
async fn every_refusal_has_a_code() {
    let home = Household::new().await;
    let _owner = home.keep_open(home.command(&["chat"])).await;
    let client = home.client().await;
    let ask = |text: String| json!(Ask::new("t", "c", Surface::App, text));
    for (route, body, code) in [
        ("/api/nothing", json!({}), ErrorCode::NotFound),
        ("/api/chat", json!({"text": 7}), ErrorCode::Invalid),
        ("/api/chat", ask(" ".into()), ErrorCode::Invalid),
        ("/api/chat", ask("a".repeat(100_001)), ErrorCode::TooLarge),
        (
            "/api/conversation-write",
            json!({"conversationId": "none", "action": "close"}),
            ErrorCode::NotFound,
        ),
    ] {
        assert_eq!(client.post::<Value>(route, &body).await.unwrap_err().code, code, "{route}");
    }
}

#[tokio::test]
async fn an_answer_that_is_lost_on_the_way_is_finished_and_can_be_fetched() {
    let home = Household::new().await;
    let (mut hold, server) = (Hold::on(&home), home.serve().await);
    let owner = server.caller(&home.token("owner").await);
    let state = async || owner.get("/api/turn-state?clientTurnId=lost").await;
    state().await.refused(404);
    tokio::select! {
        reply = owner.chat("lost", "c", "Hello") => panic!("{reply:?}"),
        () = hold.until_asked(1) => {}
    }
    assert_eq!(state().await.ok(), json!({"state": "running"}));

    hold.release();
    let mut answer = owner.chat("lost", "c", "Hello").await.ok();
    assert_eq!((&answer["reply"], home.model.requests().len()), (&json!("Here at last."), 1));
    answer["state"] = json!("done");
    assert_eq!(state().await.ok(), answer);
}

#[tokio::test]
async fn a_change_is_traced_and_undone_and_a_test_turn_changes_nothing_real() {
    let home = Household::new().await;
    home.model.answers(|request| match request.results().len() {
        0 => Act::Call("add_todo", json!({"name": request.asked(), "list": "shopping"})),
        _ => Act::Say("All right."),
    });
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let mut rehearsal = ask("1", "c", "eggs");
    rehearsal["testTurn"] = json!(true);
    let test = owner.post("/api/chat", rehearsal).await.ok();
    let real = owner.chat("1", "c", "milk").await.ok();
    for answer in [&test, &real] {
        let trace = format!("/api/trace?turnId={}", answer["turnId"].as_str().unwrap());
        assert_eq!(owner.get(&trace).await.ok()["toolsFired"][0]["tool"], "add_todo");
    }
    let list = owner.get("/api/todo-list").await.ok().to_string();
    assert!(list.contains("milk") && !list.contains("eggs"), "{list}");

    let undo = json!({"receiptId": real["receipts"][0]["id"]});
    assert_eq!(owner.post("/api/undo", undo.clone()).await.ok()["action"], "undid");
    assert_eq!(owner.get("/api/todo-list").await.ok()["items"], json!([]));
    owner.post("/api/undo", undo).await.refused(400);
}

#[tokio::test]
async fn too_much_is_refused_and_only_for_that_person() {
    let home = Household::new().await;
    let (mut hold, server) = (Hold::on(&home), home.serve().await);
    let leo = server.caller(&home.add("Leo").await);
    let rosa = server.caller(&home.add("Rosa").await);
    assert!(leo.chat("big", "c", &"a".repeat(5 << 20)).await.refused(413).contains("2 MB"));

    let ids: Vec<_> = (0..64).map(|turn| turn.to_string()).collect();
    let (answers, ()) =
        tokio::join!(join_all(ids.iter().map(|id| leo.chat(id, id, "Hi"))), async {
            hold.until_asked(ids.len()).await;
            leo.chat("one more", "c", "Hi").await.refused(429);
            hold.release();
        });
    answers.into_iter().for_each(|answer| drop(answer.ok()));

    let mut refusal = None;
    for sent in (0..20_000).step_by(50) {
        let replies = join_all((0..50).map(|_| leo.get("/api/me"))).await;
        refusal = replies.into_iter().find(|reply| reply.status == 429).map(|reply| (sent, reply));
        if refusal.is_some() {
            break;
        }
    }
    let (sent, reply) = refusal.expect("a flood was let in");
    assert!(sent >= 1000 && reply.headers["retry-after"] == "1", "{sent}: {reply:?}");
    rosa.chat("1", "c", "Hi").await.ok();
}

#[tokio::test]
async fn the_description_is_whole_and_every_route_in_it_needs_a_token() {
    let home = Household::new().await;
    let server = home.serve().await;
    let token = home.token("owner").await;
    let description = server.caller(&token).get("/api/openapi.json").await.ok();
    for reference in description.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(description.pointer(pointer).is_some(), "{pointer}");
    }
    let chat = &description["paths"]["/api/chat"]["post"]["requestBody"];
    assert_eq!(chat["content"]["application/json"]["schema"]["$ref"], "#/components/schemas/Ask");
    let sent = &description["paths"]["/api/turn-state"]["get"]["parameters"][0];
    assert_eq!((&sent["name"], &sent["required"]), (&json!("clientTurnId"), &json!(true)));

    let stranger = server.caller(&token[..token.len() - 1]);
    for (path, methods) in description["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            let method: Method = method.to_uppercase().parse().unwrap();
            let bare =
                stranger.http.request(method.clone(), format!("{}{path}?as=owner", server.url));
            for request in [bare, stranger.request(method, path)] {
                Reply::to(request).await.unwrap().refused(401);
            }
        }
    }
    stranger.get("/api/nothing").await.refused(401);
}

#[tokio::test]
async fn a_server_names_what_is_in_its_way_and_stops_cleanly_with_a_stream_open() {
    let home = Household::new().await;
    let server = home.serve().await;
    home.skippy(SERVE).await.fails_saying("Another Skippy is using");
    for address in [server.url.trim_start_matches("http://"), "nonsense"] {
        let elsewhere = Household::new().await;
        elsewhere.skippy(&["serve", "--listen", address]).await.fails_saying(address);
    }

    let client = skippy_client::Client::remote(&server.url, &home.token("owner").await).unwrap();
    let _notices = client.get_events::<Value>("/api/notices").await.unwrap();
    server.stop().await;
    assert_eq!(client.get::<Value>("/api/people").await.unwrap_err().code, ErrorCode::Disconnected);
}

#[tokio::test]
async fn a_mute_that_reaches_no_call_says_so() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    assert!(owner.post("/api/call-control", json!("mute")).await.refused(404).contains("no call"));
    owner.post("/api/call-control", json!("shout")).await.refused(400);
}
