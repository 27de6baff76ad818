//! Files in, and files out.

use axum::{
    Extension, Json,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, FileInfo, NewFile};
use skippy_store::{Person, Record, files::File};
use tokio::task::spawn_blocking;
use url::form_urlencoded::byte_serialize;

use super::{
    Api, House,
    api::{Described, Operation},
    wire::{Answer, Body, Query, Refusal},
};
use crate::household::Household;

/// Whatever a file holds, a browser must only save it.
const BYTES: &str = "application/octet-stream";

pub(super) fn routes() -> Api {
    Api::new()
        .post("/api/files", "Read a file of up to 64 MB, and keep it for an ask to name", add)
        .post("/api/file-discard", "Take back a file that no ask has named", discard)
        .get("/api/files", "The files that the person sent or was given, newest first", list)
        .get("/api/file-info", "A file's name and size", info)
        .get("/api/file", "A file's bytes", download)
}

/// The body's limit leaves room for base64.
async fn add(
    State(household): House,
    Extension(person): Extension<Person>,
    body: Result<Body<NewFile, 90>, Refusal>,
) -> Answer<FileInfo> {
    let Body(NewFile { name, base64, test_turn, .. }) = body.map_err(|Refusal(error)| {
        if error.code == ErrorCode::TooLarge { skippy_files::too_large() } else { error }
    })?;
    let bytes = spawn_blocking(move || BASE64_STANDARD.decode(base64).ok()).await.ok().flatten();
    let bytes =
        bytes.ok_or_else(|| Error::new(ErrorCode::Invalid, "The file is not in base64."))?;
    let record = household.mind.record_for(&person, test_turn);
    Ok(Json(household.take_file(&record, &name, &bytes).await?))
}

async fn list(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Vec<FileInfo>> {
    let files = household.mind.record_of(&person).files(Timestamp::MIN..Timestamp::MAX).await?;
    Ok(Json(files.into_iter().map(|file| file.info).collect()))
}

#[derive(Deserialize, JsonSchema)]
struct Wanted {
    id: String,
}

async fn discard(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(Wanted { id }): Body<Wanted>,
) -> Answer<()> {
    Ok(Json(find(&household, &person, &id).await?.0.discard_file(&id).await?))
}

async fn info(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(Wanted { id }): Query<Wanted>,
) -> Answer<FileInfo> {
    Ok(Json(find(&household, &person, &id).await?.1.info))
}

async fn download(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(Wanted { id }): Query<Wanted>,
) -> Result<Download, Refusal> {
    let (record, file) = find(&household, &person, &id).await?;
    Ok(Download { bytes: record.bytes_of(&file).await?, name: file.info.name })
}

/// It may be a test turn's.
async fn find(household: &Household, person: &Person, id: &str) -> Result<(Record, File), Error> {
    let [real, test] = [false, true].map(|test_turn| household.mind.record_for(person, test_turn));
    match real.file(id).await {
        Err(error) if error.code == ErrorCode::NotFound => test.file(id).await.map(|it| (test, it)),
        found => found.map(|it| (real, it)),
    }
}

struct Download {
    name: String,
    bytes: Vec<u8>,
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let name: String = byte_serialize(self.name.as_bytes()).collect();
        let name = name.replace('+', "%20").replace('*', "%2A");
        let disposition = format!("attachment; filename*=UTF-8''{name}");
        ([(CONTENT_TYPE, BYTES), (CONTENT_DISPOSITION, &disposition)], self.bytes).into_response()
    }
}

impl Described for Download {
    fn describe(operation: &mut Operation) {
        operation.gives_bytes(BYTES);
    }
}
