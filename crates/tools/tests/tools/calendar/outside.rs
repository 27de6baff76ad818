//! What comes from outside the household, and the services beside a calendar.

use jiff::Timestamp;
use serde_json::json;
use skippy_protocol::app::Service;
use skippy_store::doors::Connection;

use super::*;

const FAIR: &str = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:fair\r\n\
                    SUMMARY:School fair\r\nDTSTART;VALUE=DATE:20260306\r\nEND:VEVENT\r\n\
                    END:VCALENDAR\r\n";

#[tokio::test]
async fn a_search_engine_or_an_mcp_server_is_not_asked_to_confirm_an_event() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let url = || "http://localhost".to_owned();
    for (id, service, person) in [
        ("search", Service::Searxng { url: url() }, None),
        ("mcp", Service::McpHttp { name: "Lights".into(), url: url() }, Some(scene.person.id)),
    ] {
        let connection =
            Connection { id: id.into(), service, person, since: Timestamp::UNIX_EPOCH };
        home.store.put_connection(&connection).await.unwrap();
    }
    add(&scene, json!({"title": "Picnic", "start": "2026-03-06T12:00", "family": true})).await;
    add(&scene, json!({"title": "Dentist", "start": "2026-03-06T15:00"})).await;
    assert_eq!(march(&scene).await, ["06 12:00-13:00 Picnic", "06 15:00-16:00 Dentist"]);
}

#[tokio::test]
async fn an_imported_title_beside_free_time_is_outside_text() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    calendar::import(&scene, FAIR.into(), false).await.unwrap();
    add(&scene, json!({"title": "Birthday", "start": "2026-03-05"})).await;

    let own = run(&scene, "free_time", json!({"from": "2026-03-05"})).await.unwrap();
    assert!(own.text.contains("Birthday") && !own.outside, "{own:?}");
    let imported = run(&scene, "free_time", json!({"from": "2026-03-06"})).await.unwrap();
    assert!(imported.text.contains("School fair") && imported.outside, "{imported:?}");
}

#[tokio::test]
async fn so_is_the_receipt_of_a_change_to_an_imported_event() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    calendar::import(&scene, FAIR.into(), false).await.unwrap();
    let listed = run(&scene, "agenda", json!({"about": "fair"})).await.unwrap().text;
    let id = listed.rsplit_once("[id ").unwrap().1.trim_end_matches(']');

    let moved = run(&scene, "change_event", json!({"id": id, "start": "2026-03-07"})).await;
    assert!(moved.unwrap().outside);
    assert!(run(&scene, "cancel_event", json!({"id": id})).await.unwrap().outside);
}
