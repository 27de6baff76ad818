//! The Hub, pairing, and what is refused.

use reqwest::Method;
use serde_json::{Value, json};
use skippy_protocol::{ErrorCode, app::People};
use skippy_remote::{Credentials, PairingLink, Route};

use crate::{
    household::Household,
    model::Act,
    server::{Reply, Server},
};

/// With only the address that stays on this machine.
async fn invitation(home: &Household, arguments: &[&str]) -> PairingLink {
    let mut link: PairingLink =
        home.skippy(&[&["pair"], arguments].concat()).await.ok().parse().unwrap();
    link.addresses.retain(|address| address.starts_with("https://127.0.0.1:"));
    link
}

async fn with_hub() -> (Household, Server) {
    let home = Household::new().await;
    let server = home.serve().await;
    assert_eq!(home.skippy(&["hub"]).await.ok(), format!("{}\n", server.url));
    home.skippy(&["hub", "on", "--port", "0"]).await.ok();
    (home, server)
}

#[tokio::test]
async fn a_code_pairs_one_device_over_pinned_https_until_it_is_revoked() {
    let (home, _server) = with_hub().await;
    home.skippy(&["people", "add", "Rosa"]).await.ok();
    let link = invitation(&home, &["Rosa"]).await;

    let impostor = PairingLink { fingerprint: Some("0".repeat(64)), ..link.clone() };
    let unpinned = PairingLink { fingerprint: None, ..link.clone() };
    for (link, code) in [(impostor, ErrorCode::Forbidden), (unpinned, ErrorCode::Disconnected)] {
        assert_eq!(Credentials::pair(link, "Phone").await.err().unwrap().code, code);
    }
    let phone =
        Route::new(Credentials::pair(link.clone(), "Phone").await.unwrap()).client().await.unwrap();
    assert_eq!(phone.get::<People>("/api/people").await.unwrap().me.name, "Rosa");
    assert_eq!(
        Credentials::pair(link, "Another").await.err().unwrap().code,
        ErrorCode::Unauthorized
    );

    let listed = home.skippy(&["token", "--list"]).await.ok();
    let [id, "Rosa", _, "Phone"] = listed.trim().split('\t').collect::<Vec<_>>()[..] else {
        panic!("{listed}")
    };
    home.skippy(&["token", "--revoke", id]).await.ok();
    assert_eq!(phone.get::<People>("/api/people").await.unwrap_err().code, ErrorCode::Unauthorized);
}

#[tokio::test]
async fn turning_the_hub_off_ends_its_streams_and_the_certificate_outlasts_a_restart() {
    let (home, server) = with_hub().await;
    let link = invitation(&home, &[]).await;
    server.stop().await;
    let _server = home.serve().await;
    let after = invitation(&home, &[]).await;
    assert!(after.fingerprint.is_some() && after.fingerprint == link.fingerprint);

    let phone =
        Route::new(Credentials::pair(after, "Phone").await.unwrap()).client().await.unwrap();
    let notices = phone.get_events::<Value>("/api/notices").await.unwrap();
    home.skippy(&["hub", "off"]).await.ok();
    futures::StreamExt::count(notices).await;
    assert_eq!(phone.get::<People>("/api/people").await.unwrap_err().code, ErrorCode::Disconnected);
}

#[tokio::test]
async fn a_browsers_cookie_works_only_from_the_hubs_own_pages() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let code = owner.post("/api/invitation", json!({})).await.ok()["code"].take();
    let paired = owner.post("/pair-browser", json!({"code": code, "label": "Laptop"})).await;
    let cookie = paired.headers["set-cookie"].to_str().unwrap().to_owned();
    assert!(
        cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict") && paired.ok().is_null()
    );

    let status = async |header: &str, value: &str| {
        let request = owner.http.get(format!("{}/api/people", server.url));
        let request =
            request.header("cookie", cookie.split(';').next().unwrap()).header(header, value);
        Reply::to(request).await.unwrap().status
    };
    assert_eq!(status("origin", &server.url).await, 200);
    assert_eq!(status("origin", "https://den.example").await, 403);
    assert_eq!(status("sec-fetch-site", "same-site").await, 403);
    home.skippy(&["hub", "--away", "den.example"]).await.ok();
    assert_eq!(status("origin", "https://den.example").await, 200);
}

#[tokio::test]
async fn the_pages_need_no_token_and_no_path_leads_out_of_them() {
    let home = Household::new().await;
    let server = home.serve().await;
    let stranger = server.caller("");
    let page = stranger.request(Method::GET, "/").send().await.unwrap();
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'self'")
    );
    assert!(page.text().await.unwrap().contains("manifest.webmanifest"));
    for path in
        ["/..%2fpackage.json", "/assets/..%2f..%2fpackage.json", "//etc/passwd", "/skippy.crt"]
    {
        stranger.get(path).await.refused(404);
    }
}

#[tokio::test]
async fn guessing_codes_is_slowed() {
    let home = Household::new().await;
    let server = home.serve().await;
    let stranger = server.caller("");
    let guesses = (0..20)
        .map(|guess| stranger.post("/pair", json!({"code": guess.to_string(), "label": ""})));
    let statuses: Vec<_> =
        futures::future::join_all(guesses).await.iter().map(|it| it.status).collect();
    assert!(
        statuses.contains(&429) && statuses.iter().all(|it| [401, 429].contains(it)),
        "{statuses:?}"
    );
}

#[tokio::test]
async fn a_shared_device_has_the_familys_lists_and_can_let_nobody_in() {
    let home = Household::new().await;
    let server = home.serve().await;
    let (owner, rosa) =
        (server.caller(&home.token("owner").await), server.caller(&home.add("Rosa").await));
    for request in [json!({"shared": true}), json!({"person": "owner"})] {
        rosa.post("/api/invitation", request).await.refused(403);
    }
    let code = owner.post("/api/invitation", json!({"shared": true})).await.ok()["code"].take();
    let paired = owner.post("/pair", json!({"code": code, "label": "Kitchen"})).await.ok();
    let kitchen = server.caller(paired["token"].as_str().unwrap());

    for (name, list) in [("Milk", "shopping"), ("A present", "own")] {
        owner
            .post("/api/todo-store-write", json!({"action": "add", "name": name, "list": list}))
            .await
            .ok();
    }
    let items = kitchen.get("/api/todo-list").await.ok()["items"].take();
    assert_eq!((items.as_array().unwrap().len(), &items[0]["name"]), (1, &json!("Milk")));
    for route in ["/api/tokens", "/api/invitation", "/api/me"] {
        kitchen.post(route, json!({})).await.refused(403);
    }
    assert_eq!(kitchen.get("/api/people").await.ok()["members"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn what_is_added_at_a_shared_device_is_the_households_whatever_the_model_says() {
    let (home, server) = with_hub().await;
    let code = invitation(&home, &["--shared"]).await.code;
    let paired = server.caller("").post("/pair", json!({"code": code, "label": "Kitchen"})).await;
    let kitchen = server.caller(paired.ok()["token"].as_str().unwrap());
    let calls = [
        ("add_todo", json!({"name": "Stamps"})),
        ("add_todo", json!({"name": "A present", "list": "own"})),
        ("add_event", json!({"title": "Dentist", "start": "2031-03-06T15:00"})),
        ("write_note", json!({"text": "The gate sticks"})),
    ];
    home.model
        .will([Act::Calls(calls.map(|(tool, it)| (tool.into(), it)).into()), Act::Say("So.")]);
    kitchen.chat("1", "kitchen", "A few things").await.ok();
    assert!(home.model.last_request().results()[1].contains("use your own device"));

    let held = home.skippy(&["export"]).await.ok();
    let seen = ["Stamps", "A present", "Dentist", "gate sticks"].map(|it| held.contains(it));
    assert_eq!(seen, [true, false, true, true]);
}

#[tokio::test]
async fn revoking_a_device_ends_the_codes_that_it_could_have_asked_for() {
    let (home, _server) = with_hub().await;
    home.token("owner").await;
    let link = invitation(&home, &[]).await;
    let listed = home.skippy(&["token", "--list"]).await.ok();
    home.skippy(&["token", "--revoke", listed.split('\t').next().unwrap()]).await.ok();
    assert_eq!(Credentials::pair(link, "Thief").await.err().unwrap().code, ErrorCode::Unauthorized);
}

#[tokio::test]
async fn a_paired_device_learns_new_addresses_and_never_a_plain_one() {
    let (home, _server) = with_hub().await;
    let whole = home.skippy(&["pair"]).await.ok();
    assert!(!whole.contains("http://"), "{whole}");
    let route = Route::new(Credentials::pair(invitation(&home, &[]).await, "Phone").await.unwrap());
    home.skippy(&["hub", "--away", "https://den.example"]).await.ok();

    let kept = json!(route.learn_addresses().await.unwrap().unwrap()).to_string();
    assert!(kept.contains("https://den.example") && !kept.contains("http://"), "{kept}");
    assert!(route.learn_addresses().await.unwrap().is_none());
}
