//! A hub that misbehaves on request.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures::{StreamExt, stream};
use tokio::net::TcpListener;

/// How the mirror treats one request.
#[derive(Clone, Copy)]
pub enum Mood {
    Helpful,
    StopsAfter(usize),
    StallsAfter(usize),
    IgnoresRange,
    IgnoresRangeAndStopsAfter(usize),
    Answers(StatusCode),
    FlipsABit,
    ShowsSignInPage,
    NeverStops,
}

pub struct Mirror {
    pub endpoint: String,
    shelf: Arc<Mutex<Shelf>>,
}

struct Shelf {
    files: HashMap<&'static str, Vec<u8>>,
    moods: VecDeque<Mood>,
    offsets: Vec<usize>,
}

impl Mirror {
    pub async fn start(files: Vec<(&'static str, Vec<u8>)>, moods: &[Mood]) -> Self {
        let shelf = Arc::new(Mutex::new(Shelf {
            files: files.into_iter().collect(),
            moods: moods.iter().copied().collect(),
            offsets: Vec::new(),
        }));
        let route = "/birds/songs/resolve/abc/{*path}";
        let router = Router::new().route(route, get(serve)).with_state(shelf.clone());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        tokio::spawn(async move { axum::serve(listener, router).await });
        Self { endpoint, shelf }
    }

    /// Where in its file each request so far asked to begin.
    pub fn offsets(&self) -> Vec<usize> {
        self.shelf.lock().unwrap().offsets.clone()
    }
}

async fn serve(
    State(shelf): State<Arc<Mutex<Shelf>>>,
    Path(path): Path<String>,
    headers: HeaderMap,
) -> Response {
    let range = headers.get(header::RANGE).map(|range| range.to_str().unwrap());
    let offset = range.map_or(0, |it| it["bytes=".len()..it.len() - 1].parse().unwrap());
    let status = if range.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };

    let mut shelf = shelf.lock().unwrap();
    shelf.offsets.push(offset);
    let whole = shelf.files[path.as_str()].clone();
    let mut rest = whole[offset..].to_vec();
    let piece = |bytes: &[u8]| stream::iter([Ok::<_, Infallible>(bytes.to_vec())]);
    match shelf.moods.pop_front().unwrap_or(Mood::Helpful) {
        Mood::Helpful => (status, rest).into_response(),
        Mood::StopsAfter(bytes) => {
            (status, Body::from_stream(piece(&rest[..bytes]))).into_response()
        }
        Mood::StallsAfter(bytes) => {
            let body = Body::from_stream(piece(&rest[..bytes]).chain(stream::pending()));
            (status, body).into_response()
        }
        Mood::IgnoresRange => whole.into_response(),
        Mood::IgnoresRangeAndStopsAfter(bytes) => {
            Body::from_stream(piece(&whole[..bytes])).into_response()
        }
        Mood::Answers(status) => status.into_response(),
        Mood::FlipsABit => {
            rest[0] ^= 1;
            (status, rest).into_response()
        }
        Mood::ShowsSignInPage => "<h1>Welcome to the hotel</h1>".into_response(),
        Mood::NeverStops => Body::from_stream(piece(&whole).cycle()).into_response(),
    }
}
