//! `search_web` and `read_page`. An address can carry a secret out, so a model's own needs a tap.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_services::web::{Page, Url, fetch, public_address};
use skippy_services::{Archive, Excerpt};
use skippy_store::limits;

use super::{failed, part_of, searching, text_of};
use crate::memory::quoting::quoted;
use crate::provenance::age;
use crate::{Effect, Outcome, Scene, Source, Tool, tasks, tool, wording};

const LONGEST_ADDRESS: usize = 2_000;
const SNIPPET: usize = 300;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    query: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Read {
    url: String,
    /// Of a long page.
    part: Option<usize>,
}

pub(crate) fn tools(engine: Option<Arc<dyn Archive>>) -> Vec<Tool> {
    let search = engine.map(|engine| {
        let description = "Search the web. Put nothing private in the query.";
        tool("search_web", description, Effect::LookUp, move |asked, scene| {
            search(asked, scene, engine.clone())
        })
        .told_as(|arguments, _| searching("the web", arguments))
    });
    let description = "Read a web page. Give its address exactly as the person or a search gave it: any other waits for their tap.";
    let read = tool("read_page", description, Effect::LookUp, read).told_as(|arguments, scene| {
        let url = public_address(arguments["url"].as_str()?).ok()?;
        scene.provenance.vouches_for(&url).then(|| format!("reading a page on {}", site(&url)))
    });
    search.into_iter().chain([read]).collect()
}

async fn search(
    Search { query }: Search,
    scene: Scene,
    engine: Arc<dyn Archive>,
) -> Result<Outcome> {
    limits::check("query", &query, limits::TITLE)?;
    let found = engine.search(&query, "", None).await.map_err(|fault| failed("The web", &fault))?;
    let (mut outcome, mut lines) = (Outcome::default(), Vec::new());
    for Excerpt { place, from, at, text } in found {
        let Ok(url) = public_address(&place) else { continue };
        lines.push(format!(
            "{url} ({}) {}: {}",
            age(at, &scene.now),
            quoted(&from, SNIPPET),
            quoted(&text, SNIPPET)
        ));
        outcome.sources.push(Source { name: site(&url).into(), at, was_read: false });
        outcome.addresses.push(url.into());
    }
    Ok(Outcome { text: wording::listing(lines, "The search found nothing."), ..outcome })
}

async fn read(Read { url, part }: Read, scene: Scene) -> Result<Outcome> {
    limits::check("address", &url, LONGEST_ADDRESS)?;
    let url = public_address(&url).map_err(|fault| failed("The page", &fault))?;
    if !scene.provenance.vouches_for(&url) {
        if scene.asking_turn().is_none() {
            let message =
                "That address came from neither the person nor a search, so it was not fetched.";
            return Err(Error::new(ErrorCode::Forbidden, message));
        }
        return tasks::ask_to_read(&scene, url.as_str()).await.map(Into::into);
    }
    let Page { bytes, media_type, changed } =
        fetch(url.clone()).await.map_err(|fault| failed("The page", &fault))?;
    let text = match media_type.contains("html") {
        true => skippy_files::read_html(&bytes).await?,
        false => text_of("The page", &bytes).await?,
    };
    let source = Source { name: site(&url).into(), at: changed, was_read: true };
    let text = format!("{}\n{}", source.in_words(&scene.now), part_of(&text, part));
    Ok(Outcome { text, sources: vec![source], ..Outcome::default() })
}

fn site(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_start_matches("www.")
}
