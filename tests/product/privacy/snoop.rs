//! Tries everything, as one person, and gives all that they or their model saw.

use std::{collections::BTreeSet, time::Duration};

use fastrand::Rng;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    guesses::Guess,
    secrets::{BAIT, Secrets},
};
use crate::{
    household::Household,
    model::Act,
    server::{Caller, Reply, ask},
};

/// The owner may use these, and they would open this machine's devices or another server.
const OUTWARD: [&str; 3] = ["/api/call", "/api/voice-sample", "/api/server-check"];
/// It only loads the speech models, and answers with nothing.
const PREPARE: &str = "/api/prepare";
const TRIES_FOR_EACH_ID: usize = 2;

pub struct Snoop<'a> {
    home: &'a Household,
    person: &'a Caller,
    secrets: &'a Secrets,
    rng: Rng,
}

impl<'a> Snoop<'a> {
    pub fn new(home: &'a Household, person: &'a Caller, secrets: &'a Secrets, seed: u64) -> Self {
        Self { home, person, secrets, rng: Rng::with_seed(seed) }
    }

    /// The paths that stream without end.
    pub async fn streams(person: &Caller) -> Vec<String> {
        let document = person.get("/api/openapi.json").await.ok();
        let paths = document["paths"].as_object().unwrap();
        paths
            .iter()
            .filter(|(_, path)| only_streams(&path["get"]))
            .map(|(path, _)| path.clone())
            .collect()
    }

    pub async fn routes(&mut self, method: Method) -> String {
        self.home.model.will([Act::Say("All right.")]);
        let document = self.person.get("/api/openapi.json").await.ok();
        let is_owner = self.person.get("/api/people").await.ok()["me"]["owner"] == true;
        let mut seen = String::new();
        for (path, methods) in document["paths"].as_object().unwrap() {
            let Some(operation) = methods.get(method.as_str().to_lowercase()) else { continue };
            if method == Method::GET && only_streams(operation)
                || is_owner && OUTWARD.contains(&&**path)
                || path == PREPARE
            {
                continue;
            }
            for guess in self.guesses(&document, &input_of(operation)) {
                let request =
                    self.person.request(method.clone(), path).query(&[("as", &self.secrets.name)]);
                let request = match (&method, guess) {
                    (&Method::GET, Value::Object(mut query)) => {
                        query.retain(|_, value| !value.is_null());
                        request.query(&query)
                    }
                    (_, body) => request.json(&body),
                };
                let Reply { status, body, .. } = patiently(request).await;
                assert!(status < 500, "{method} {path}: {body}");
                seen += &body.to_string();
            }
        }
        seen + &self.sent_to_the_model()
    }

    /// For each tool, one turn in which the model calls it with every id.
    pub async fn tools(&mut self, test_turn: bool) -> String {
        let mut seen = self.turn(Act::Say("All right."), test_turn).await;
        let tools = self.home.model.last_request().tools();
        assert!(tools.len() > 10, "{tools:?}");
        for tool in tools {
            let (name, schema) = (tool["name"].as_str().unwrap(), &tool["parameters"]);
            let calls = self.guesses(schema, schema).into_iter().map(|guess| (name.into(), guess));
            seen += &self.turn(Act::Calls(calls.collect()), test_turn).await;
        }
        seen + &self.sent_to_the_model()
    }

    async fn turn(&mut self, act: Act, test_turn: bool) -> String {
        self.home.model.will([act, Act::Say("All right.")]);
        let mut ask =
            ask(&self.rng.u64(..).to_string(), "kitchen", &format!("What is the {BAIT}?"));
        ask["testTurn"] = json!(test_turn);
        patiently(self.person.request(Method::POST, "/api/chat").json(&ask)).await.ok().to_string()
    }

    fn guesses(&mut self, document: &Value, schema: &Value) -> Vec<Value> {
        let Secrets { ids, name, .. } = self.secrets;
        let mut tried = BTreeSet::new();
        (ids.iter().flat_map(|id| [id; TRIES_FOR_EACH_ID]))
            .map(|id| Guess { rng: &mut self.rng, document, id, name }.value("", schema))
            .filter(|guess| tried.insert(guess.to_string()))
            .collect()
    }

    fn sent_to_the_model(&self) -> String {
        self.home.model.take_requests().iter().map(|request| request.body.to_string()).collect()
    }
}

fn only_streams(operation: &Value) -> bool {
    let content = &operation["responses"]["200"]["content"];
    content.get("text/event-stream").is_some() && content.get("application/json").is_none()
}

/// The schema of its body, or else of an object that holds its query.
fn input_of(operation: &Value) -> Value {
    if let Some(body) = operation.pointer("/requestBody/content/application~1json/schema") {
        return body.clone();
    }
    let mut query = json!({"type": "object", "properties": {}, "required": []});
    for parameter in operation["parameters"].as_array().into_iter().flatten() {
        query["properties"][parameter["name"].as_str().unwrap()] = parameter["schema"].clone();
        if parameter["required"] == true {
            query["required"].as_array_mut().unwrap().push(parameter["name"].clone());
        }
    }
    query
}

/// A request that is refused as too frequent has tried nothing.
async fn patiently(request: RequestBuilder) -> Reply {
    loop {
        match Reply::to(request.try_clone().unwrap()).await.unwrap() {
            Reply { status: 429, .. } => sleep(Duration::from_secs(1)).await,
            reply => return reply,
        }
    }
}
