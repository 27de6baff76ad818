//! Spoiled event streams, from a server that sends back the chunks that it is given.
#![cfg(test)]

use std::io;

use axum::{Json, Router, body::Body, routing::post, serve::ListenerExt};
use futures::{StreamExt, future::ready, stream};
use serde_json::{Value, json};
use skippy_client::Client;
use skippy_fuzzing::fuzz;
use tokio::{net::TcpListener, runtime::Builder};

async fn echo(Json(chunks): Json<Vec<Vec<u8>>>) -> Body {
    Body::from_stream(stream::iter(chunks.into_iter().map(io::Result::Ok)))
}

#[test]
fn the_events_do_not_depend_on_how_the_stream_is_cut() {
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let client =
        Client::remote(&format!("http://{}", listener.local_addr().unwrap()), "a").unwrap();
    let listener = listener.tap_io(|socket| socket.set_nodelay(true).unwrap());
    runtime.spawn(axum::serve(listener, Router::new().route("/", post(echo))).into_future());
    let hear = |chunks: Vec<Vec<u8>>| {
        runtime.block_on(async {
            let events = client.post_events::<Value>("/", &chunks).await.unwrap();
            let sound = events.take_while(|event| ready(event.is_ok())).map(Result::unwrap);
            sound.collect::<Vec<_>>().await
        })
    };

    let events = json!([{ "type": "text", "text": "Café 😀\n\ndata: 1" }, { "type": "done" }, 7]);
    let framings = [["data: ", "\n\n"], [": still here\r\n\r\ndata:", "\r\n\r\n"]];
    fuzz(100, |case| {
        let framing = *case.pick(&framings);
        let body = case.framed(&events, framing, &[]);
        let (whole, cut) = (hear(vec![body.clone()]), hear(case.chunks(&body)));
        assert_eq!(whole, cut);
        !whole.is_empty()
    });
}
