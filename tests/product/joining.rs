//! `skippy talk --join`: a call whose microphone and loudspeaker are in another process.

use std::{process::Stdio, time::Duration};

use skippy_protocol::CallEvent;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, BufReader, copy},
    net::{TcpListener, TcpStream},
    process::Command,
    time::sleep,
};

use crate::{
    household::{Household, Run},
    model::Act,
    sound::{self, RATE, audible, plain, silence},
};

fn join(device: &Household, url: &str, token: &str, microphone: &[i16]) -> Command {
    sound::write(&device.path("in.wav"), microphone);
    let mut command =
        device.command(&["talk", "--join", url, "--audio", "in.wav", "--out", "out.wav", "--json"]);
    device.without_models(&mut command).env("SKIPPY_TOKEN", token);
    command
}

fn events(output: &str) -> Vec<CallEvent> {
    output.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Breaks each connection once the device has sent so many bytes, and is then gone for a while.
async fn flaky_way_to(url: &str, bytes: u64) -> String {
    let skippy = url.trim_start_matches("http://").to_owned();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((device, _)) = listener.accept().await {
            let (from_device, mut to_device) = device.into_split();
            let (mut from_skippy, mut to_skippy) =
                TcpStream::connect(&skippy).await.unwrap().into_split();
            tokio::spawn(async move {
                let mut from_device = from_device.take(bytes);
                tokio::select! {
                    _ = copy(&mut from_device, &mut to_skippy) => sleep(Duration::from_millis(600)).await,
                    _ = copy(&mut from_skippy, &mut to_device) => {}
                }
            });
        }
    });
    url
}

#[tokio::test]
async fn a_device_with_no_models_is_answered_and_timed_on_its_own_clock() {
    let (home, device) = (Household::new().await, Household::new().await);
    let server = home.serve().await;
    home.skippy(&["hub", "on", "--port", "0"]).await.ok();
    let addresses = home.skippy(&["hub"]).await.ok();
    let url = addresses.lines().find(|url| url.starts_with("https://127.0.0.1")).unwrap();
    let token = home.add("Rosa").await;
    home.model.will([Act::Say("The weather looks lovely today.")]);
    let question = home.speech("What is the weather like outside?").await;
    let output = Run::of(&mut join(&device, url, &token, &question)).await.ok();

    let words = home.words_in(device.path("out.wav").to_str().unwrap()).await;
    assert!(words.ends_with("lovely today"), "{words}");
    let (tape, rate) = sound::read(&device.path("out.wav"));
    let gap = audible(&tape, rate).unwrap().start - audible(&question, RATE).unwrap().end;
    let own = events(&output).into_iter().find_map(|event| match event {
        CallEvent::Timed { timing, .. } => Some(timing.total_ms as f32 / 1_000.0),
        _ => None,
    });
    assert!((own.unwrap() - gap).abs() < 0.1, "{own:?} against {gap}");

    let conversations = server.caller(&token).get("/api/conversations").await.ok();
    assert!(plain(conversations[0]["title"].as_str().unwrap()).ends_with("outside"));
    assert!(!device.path("home/skippy.db").exists());
}

#[tokio::test]
async fn a_connection_that_keeps_breaking_loses_and_doubles_nothing() {
    let (home, device) = (Household::new().await, Household::new().await);
    let server = home.serve().await;
    let reply = "The umbrella is behind the kitchen door, next to the boots.";
    home.model.will([Act::Say(reply)]);
    let question = home.speech("Could you please tell me where the yellow umbrella is?").await;
    // About a second of sound.
    let url = flaky_way_to(&server.url, 7_000).await;
    let output =
        Run::of(&mut join(&device, &url, &home.token("owner").await, &question)).await.ok();

    let said = events(&output).into_iter().filter_map(|event| match event {
        CallEvent::Recorded { text, .. } | CallEvent::Replied { text, .. } => Some(text),
        _ => None,
    });
    let [asked, replied] = said.collect::<Vec<_>>().try_into().unwrap();
    assert!(plain(&asked).contains("tell me where the yellow umbrella"), "{asked}");
    assert_eq!(replied, reply);
    let heard = home.words_in(device.path("out.wav").to_str().unwrap()).await;
    assert_eq!(["umbrella", "kitchen"].map(|word| heard.matches(word).count()), [1, 1], "{heard}");
}

#[tokio::test]
async fn a_call_needs_a_token_and_ends_with_it() {
    let (home, device) = (Household::new().await, Household::new().await);
    let server = home.serve().await;
    for (token, cause) in [("", "SKIPPY_TOKEN"), ("guess", "nobody's")] {
        Run::of(&mut join(&device, &server.url, token, &silence(1.0))).await.fails_saying(cause);
    }

    let mut command = join(&device, &server.url, &home.token("owner").await, &silence(600.0));
    let mut call = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(call.stdout.as_mut().unwrap()).lines().next_line().await.unwrap();
    assert_eq!(first.unwrap(), "listening");
    let listed = home.skippy(&["token", "--list"]).await.ok();
    home.skippy(&["token", "--revoke", listed.split('\t').next().unwrap()]).await.ok();
    let ended = call.wait_with_output().await.unwrap();
    assert!(
        !ended.status.success() && String::from_utf8(ended.stderr).unwrap().contains("revoked")
    );
}
