//! The calendar, from the command line and over HTTP.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{
    household::{Household, Run},
    model::Act,
    server::{SERVE, Server},
};

const ZONE: (&str, &str) = ("TZ", "America/New_York");
const FILE: &str = "BEGIN:VCALENDAR
BEGIN:VEVENT
UID:call
SUMMARY:Call Zoé
DTSTART;TZID=Europe/Paris:20260302T150000
DURATION:PT30M
RRULE:FREQ=WEEKLY
END:VEVENT
BEGIN:VEVENT
UID:fair
SUMMARY:Fair
DTSTART;VALUE=DATE:20260307
END:VEVENT
END:VCALENDAR
";

async fn list(household: &Household, person: &str) -> Vec<[String; 3]> {
    let days = ["--from", "2026-03-02", "--to", "2026-03-16"];
    let mut command = household.command(&["calendar", "list", "--json", "--as", person]);
    let printed = Run::of(command.args(days).envs([ZONE])).await.ok();
    let fields =
        |it: &Value| ["title", "start", "end"].map(|name| it[name].as_str().unwrap().into());
    serde_json::from_str::<Vec<Value>>(&printed).unwrap().iter().map(fields).collect()
}

#[tokio::test]
async fn an_imported_file_is_listed_in_the_persons_zone_and_to_them_alone() {
    let household = Household::new().await;
    fs::write(household.path("my.ics"), FILE).unwrap();
    let import = async || household.skippy(&["calendar", "import", "my.ics"]).await.ok();
    assert!(import().await.contains("2 events added"));
    assert!(import().await.contains("2 events already there"));
    assert_eq!(
        list(&household, "owner").await,
        [
            ["Call Zoé", "2026-03-02T09:00:00-05:00", "2026-03-02T09:30:00-05:00"],
            ["Fair", "2026-03-07", "2026-03-08"],
            ["Call Zoé", "2026-03-09T10:00:00-04:00", "2026-03-09T10:30:00-04:00"],
        ]
    );
    household.add("Rosa").await;
    assert!(list(&household, "Rosa").await.is_empty());
    household.skippy(&["calendar", "import", "my.ics", "--family"]).await.ok();
    assert_eq!(list(&household, "Rosa").await.len(), 3);
}

#[tokio::test]
async fn a_bad_import_names_its_cause_and_changes_nothing() {
    let household = Household::new().await;
    fs::write(household.path("bad.ics"), FILE.replace("20260307", "20260230")).unwrap();
    household.skippy(&["calendar", "import", "bad.ics"]).await.fails_saying("Line 12");
    household.skippy(&["calendar", "import", "gone.ics"]).await.fails_saying("gone.ics");
    let backwards = ["calendar", "list", "--from", "2026-03-02", "--to", "2026-03-01"];
    household.skippy(&backwards).await.fails_saying("ends before it starts");
    assert!(list(&household, "owner").await.is_empty());
}

#[tokio::test]
async fn a_hand_and_a_model_work_on_the_same_events() {
    let household = Household::new().await;
    let token = household.token("owner").await;
    let server = Server::start(household.command(SERVE).envs([ZONE])).await;
    let owner = server.caller(&token);
    owner.post("/api/calendar-import", json!({"base64": BASE64_STANDARD.encode(FILE)})).await.ok();
    let vet = json!({"action": "add", "title": "Vet", "start": "2026-03-09T08:00"});
    let id = owner.post("/api/calendar-write", vet).await.ok()["itemId"].take();

    household.model.will([
        Act::Call("change_event", json!({"id": id, "start": "09:30"})),
        Act::Say("It overlaps your call."),
    ]);
    owner.chat("1", "talk", "Make the vet nine thirty").await.ok();
    let results = household.model.requests()[1].results().concat();
    assert!(results.contains("It clashes with \"Call Zoé\""), "{results}");

    let one = format!("/api/calendar-event?id={}", id.as_str().unwrap());
    assert_eq!(owner.get(&one).await.ok()["end"], "2026-03-09T10:30:00-04:00");
    let day = "/api/calendar?from=2026-03-09&to=2026-03-10";
    let call = owner.get(day).await.ok()[1].take();
    let cancel = json!({"action": "cancel", "id": call["id"], "which": call["start"]});
    owner.post("/api/calendar-write", cancel).await.ok();
    assert_eq!(owner.get(day).await.ok().as_array().unwrap().len(), 1);

    owner.get("/api/calendar?from=soon&to=later").await.refused(400);
    owner.get("/api/calendar-event?id=invented").await.refused(404);
    owner.post("/api/calendar-import", json!({"base64": "not base64"})).await.refused(400);
}
