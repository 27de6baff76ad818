//! The weather tool, against a stand-in for Open-Meteo.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::{any, get};
use axum::{Json, Router};
use serde_json::{Value, json};
use skippy_protocol::{ErrorCode, Result};
use skippy_services::weather::OpenMeteo;
use skippy_tools::weather::{self, Setup};
use tokio::net::TcpListener;

use crate::{Home, call};

type Parameters = HashMap<String, String>;
type Requests = Arc<Mutex<Vec<Parameters>>>;

fn places(query: &Parameters) -> Value {
    let (name, region, country, code, latitude) = match query["name"].as_str() {
        "Portland, Maine" => ("Portland", "Maine", "United States", "US", 43.66),
        "Leeds" => ("Leeds", "England", "United Kingdom", "GB", 53.8),
        "Kyoto" => ("Kyoto", "Kansai", "Japan", "JP", 35.02),
        _ => return json!({"generationtime_ms": 0.5}),
    };
    json!({"results": [{
        "name": name, "admin1": region, "country": country, "country_code": code,
        "latitude": latitude, "longitude": 1.5,
    }]})
}

/// It holds only the values that were asked for, as the real one does.
fn forecast(query: &Parameters) -> Value {
    let in_japan = query["latitude"] == "35.02";
    let mut forecast = json!({
        "utc_offset_seconds": if in_japan { 9 * 3600 } else { -5 * 3600 },
        "current": {
            "time": "2026-03-04T10:00", "weather_code": 3, "temperature_2m": -0.2,
            "apparent_temperature": -3.6, "wind_speed_10m": 11.2,
        },
        "hourly": {
            "time": ["2026-03-04T08:00", "2026-03-05T08:00", "2026-03-05T09:00", "2026-03-05T15:00"],
            "weather_code": [0, 2, 2, 63],
            "temperature_2m": [-2.0, 3.0, 4.0, 7.6],
            "precipitation_probability": [0, 10, 20, 85],
        },
        "daily": {
            "time": ["2026-03-04", "2026-03-05", "2026-03-06"],
            "weather_code": [71, 63, null],
            "temperature_2m_max": [2.4, 8.0, null],
            "temperature_2m_min": [-4.0, 1.0, null],
            "precipitation_probability_max": [40, 90, null],
            "wind_speed_10m_max": [14.0, 22.0],
        },
    });
    for part in ["current", "hourly", "daily"] {
        let asked = |name: &str| name == "time" || query[part].split(',').any(|one| one == name);
        forecast[part].as_object_mut().unwrap().retain(|name, _| asked(name));
    }
    forecast
}

async fn serve(router: Router) -> OpenMeteo {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, router).await });
    OpenMeteo { geocoding_url: url.clone(), forecast_url: url, patience: Duration::from_secs(60) }
}

async fn at_home_in(place: &str) -> (Setup, Requests) {
    let requests = Requests::default();
    let answering = |answer: fn(&Parameters) -> Value| {
        let requests = requests.clone();
        get(move |Query(query): Query<Parameters>| async move {
            requests.lock().unwrap().push(query.clone());
            Json(answer(&query))
        })
    };
    let router = Router::new()
        .route("/v1/search", answering(places))
        .route("/v1/forecast", answering(forecast));
    (Setup::with_service(serve(router).await, Some(place.into())), requests)
}

async fn ask(setup: &Setup, arguments: Value) -> Result<String> {
    let home = Home::new().await;
    let scene = home.owner_at("2026-03-04T10:00").await;
    Ok(call(weather::tools(setup), &scene, "weather", arguments).await?.text)
}

#[tokio::test]
async fn nothing_leaves_the_machine_without_a_home_place() {
    let (setup, requests) = at_home_in(" ").await;
    for arguments in [json!({}), json!({"place": "Kyoto"})] {
        assert!(ask(&setup, arguments).await.unwrap_err().message.contains("Settings"));
    }
    assert_eq!(requests.lock().unwrap().len(), 0);

    setup.clone().set_place(Some("Leeds".into()));
    for _ in 0..2 {
        assert!(ask(&setup, json!({})).await.unwrap().starts_with("Leeds"));
    }
    setup.set_place(None);
    assert_eq!(ask(&setup, json!({})).await.unwrap_err().code, ErrorCode::Forbidden);
    assert_eq!(requests.lock().unwrap().len(), 3, "home is looked up only once");
}

#[tokio::test]
async fn without_a_day_it_tells_now_and_the_days_ahead() {
    let (setup, _) = at_home_in("Portland, Maine").await;
    let lines = [
        "Portland, Maine, United States",
        "Now: overcast, 0°F, feels like -4°F, wind 11 mph",
        "Wednesday 4 March: light snow, high 2°F, low -4°F, 40% chance of precipitation, wind up to 14 mph",
        "Thursday 5 March: rain, high 8°F, low 1°F, 90% chance of precipitation, wind up to 22 mph",
        "Friday 6 March: not known",
    ];
    assert_eq!(ask(&setup, json!({})).await.unwrap(), lines.join("\n"));
}

#[tokio::test]
async fn a_day_comes_with_its_hours_and_on_the_places_own_clock() {
    let (setup, _) = at_home_in("Portland, Maine").await;
    let tomorrow = ask(&setup, json!({"day": "tomorrow 15:30"})).await.unwrap();
    let lines: Vec<_> = tomorrow.lines().skip(1).collect();
    assert!(lines[0].starts_with("Thursday 5 March: rain"), "{tomorrow}");
    let hours = [
        "8 AM: partly cloudy, 3°F, 10% chance of precipitation",
        "3 PM: rain, 8°F, 85% chance of precipitation",
    ];
    assert_eq!(lines[1..], hours);

    let kyoto = ask(&setup, json!({"place": "Kyoto", "day": "today"})).await.unwrap();
    assert!(kyoto.starts_with("Kyoto") && kyoto.contains("Thursday 5 March"), "{kyoto}");
}

#[tokio::test]
async fn units_are_those_of_home_wherever_is_asked_about() {
    for (home, asked, told) in [
        ("Portland, Maine", ["fahrenheit", "mph"], "-4°F, wind 11 mph"),
        ("Leeds", ["celsius", "mph"], "-4°C, wind 11 mph"),
        ("Kyoto", ["celsius", "kmh"], "-4°C, wind 11 km/h"),
    ] {
        let (setup, requests) = at_home_in(home).await;
        assert!(ask(&setup, json!({"place": "Leeds"})).await.unwrap().contains(told));
        let last = requests.lock().unwrap().pop().unwrap();
        assert_eq!([&last["temperature_unit"], &last["wind_speed_unit"]], asked);
        assert_eq!(last["latitude"], "53.8");
    }
}

#[tokio::test]
async fn what_cannot_be_forecast_is_named() {
    let (setup, _) = at_home_in("Leeds").await;
    for (arguments, expected) in [
        (json!({"place": "A&name=Leeds"}), "no place called \"A&name=Leeds\""),
        (json!({"place": "x".repeat(201)}), "longer than 200"),
        (json!({"day": "2026-06-01"}), "no forecast for that day"),
        (json!({"day": "soon"}), "not a day"),
    ] {
        let failure = ask(&setup, arguments).await.unwrap_err();
        assert!(failure.message.contains(expected), "{failure}");
    }
    setup.set_place(Some("Narnia".into()));
    assert!(ask(&setup, json!({})).await.unwrap_err().message.contains("correct the home place"));
}

#[tokio::test]
async fn a_failing_service_says_how_it_failed() {
    let answering = |answer| serve(Router::new().route("/v1/search", answer));
    let silent = answering(any(std::future::pending::<()>)).await;
    for (service, expected) in [
        (answering(any(async || StatusCode::TOO_MANY_REQUESTS)).await, "429"),
        (answering(any(async || Redirect::temporary("/elsewhere"))).await, "307"),
        (answering(any(async || "<html>Sign in to the Wi-Fi</html>")).await, "cannot read"),
        (answering(any(async || " ".repeat(2 << 20) + "{}")).await, "cannot read"),
        (OpenMeteo { patience: Duration::from_millis(50), ..silent.clone() }, "too long"),
        (OpenMeteo { geocoding_url: "weather".into(), ..silent }, "SKIPPY_WEATHER_URL"),
    ] {
        let setup = Setup::with_service(service, Some("Leeds".into()));
        let failure = ask(&setup, json!({})).await.unwrap_err();
        assert_eq!(failure.code, ErrorCode::ServiceFailed);
        assert!(failure.message.contains(expected), "{failure}");
    }
}
