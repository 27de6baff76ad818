//! `read_files`.

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;
use skippy_store::files::File;

use super::{excerpts, titled};
use crate::calendar::instant;
use crate::memory::quoting::{day, quoted};
use crate::when::When;
use crate::wording::{self, given};
use crate::{Outcome, Scene};

/// How many passages a model is given at a time, when it reads on and when it searches.
const READ: u32 = 14;
const FOUND: u32 = 5;
/// How much of each file is shown among others, in bytes.
const PREVIEW: usize = 400;
const MOST_SHOWN: usize = 6;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Look {
    id: Option<String>,
    /// Words from the file's name or text.
    query: Option<String>,
    /// The day that it was sent, like 2026-03-06 or tuesday.
    day: Option<String>,
    /// With an id, the part to read on from.
    part: Option<u32>,
}

pub(super) async fn read(look: Look, scene: Scene) -> Result<Outcome> {
    let Some(id) = given(&look.id) else {
        return Ok(Outcome { outside: true, ..list(&look, &scene).await?.into() });
    };
    let (record, query) = (&scene.record, given(&look.query));
    let file = record.file(id).await?;
    let first = look.part.unwrap_or(1).clamp(1, file.passages) - 1;
    let passages = match query.filter(|_| file.passages > FOUND) {
        Some(query) => record.search_file(&file, query, FOUND).await?,
        None => record.passages(&file, first..first + READ).await?,
    };
    let text = match passages.is_empty() {
        true => format!("None of its {} parts has those words. Try others.", file.passages),
        false => excerpts(&file, passages),
    };
    let (text, picture) = (format!("{}\n{text}", titled(&file)), record.picture_of(&file).await?);
    Ok(Outcome { text, picture, outside: true, ..Outcome::default() })
}

async fn list(look: &Look, scene: &Scene) -> Result<String> {
    let (record, zone) = (&scene.record, scene.now.time_zone());
    let during = match given(&look.day).map(|text| past_day(text, &scene.now)).transpose()? {
        Some(day) => instant(day, zone)..instant(day.saturating_add(1.day()), zone),
        None => Timestamp::MIN..Timestamp::MAX,
    };
    let line = |file: &File, text: &str| {
        format!("{}, from {}: {}", titled(file), day(file.at, zone), quoted(text, PREVIEW))
    };
    let query = given(&look.query);
    let found = record.search_files(query.unwrap_or_default(), during.clone()).await?;
    if !found.is_empty() {
        let lines = found.iter().map(|(file, best)| line(file, &best.text));
        return Ok(wording::listing(lines.collect(), ""));
    }

    // A bill need not say "invoice", and a photo may have no words at all.
    let (files, mut lines) = (record.files(during).await?, Vec::new());
    for file in files.iter().take(MOST_SHOWN) {
        let opening = record.passages(file, 0..1).await?;
        lines.push(line(file, opening.first().map_or("", |passage| &passage.text)));
    }
    lines.extend(files.iter().skip(MOST_SHOWN).map(titled));
    if query.is_some() && !lines.is_empty() {
        lines.insert(0, "No file has those words. These are the latest:".into());
    }
    let none = if given(&look.day).is_some() {
        "No file is from that day."
    } else {
        "There are no files."
    };
    Ok(wording::listing(lines, none))
}

/// No file is from the future, so "Tuesday" is the last one.
fn past_day(text: &str, now: &ZonedDateTime) -> Result<Date> {
    let (today, day) = (now.date(), When::parse(text, now, now.date())?.day);
    let is_coming = today < day && day <= today.saturating_add(7.days());
    Ok(if is_coming { day.saturating_sub(7.days()) } else { day })
}
