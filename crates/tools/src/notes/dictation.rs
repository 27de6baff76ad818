//! A person's own words, copied from the record. A model that retyped them would change some.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, Result, Role};

use crate::Scene;
use crate::wording::{given, is_word};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Dictation {
    /// True copies the person's own words, in place of any text.
    verbatim: Option<bool>,
    /// With verbatim: the first few words to keep. Use it to leave out "write this down".
    from: Option<String>,
    /// With verbatim: the last few words to keep.
    until: Option<String>,
    /// With verbatim: previous, or an earlier turn's id. Leave it out for this message.
    turn: Option<String>,
}

impl Dictation {
    /// None unless they are asked for.
    pub async fn words(&self, scene: &Scene) -> Result<Option<String>> {
        if self.verbatim != Some(true) {
            return Ok(None);
        }
        let turn_id = match (given(&self.turn), scene.asking_turn()) {
            (Some(turn), Some(asking)) if is_word(turn, "previous") => {
                scene.record.turn_before(asking).await?
            }
            (turn, asking) => turn.or(asking).map(str::to_owned),
        };
        let nothing = || {
            let message = "They said nothing there. Give a turn's id, or ask what to write down.";
            Error::new(ErrorCode::NotFound, message)
        };
        let turn = scene.record.turn_words(&turn_id.ok_or_else(nothing)?).await?;
        let said = turn.iter().find(|said| said.role == Role::User).ok_or_else(nothing)?;
        Ok(Some(excerpt(&said.text, given(&self.from), given(&self.until))?.to_owned()))
    }
}

/// Words that come more than once are read so as to keep the most.
fn excerpt<'a>(mut text: &'a str, from: Option<&str>, until: Option<&str>) -> Result<&'a str> {
    let absent = |argument| {
        let message = format!(
            "They did not say the words in `{argument}` there. Copy them exactly, or leave it out."
        );
        Error::new(ErrorCode::Invalid, message)
    };
    if let Some(from) = from {
        text = &text[places(text, from).first().ok_or_else(|| absent("from"))?.start..];
    }
    if let Some(until) = until {
        text = &text[..places(text, until).last().ok_or_else(|| absent("until"))?.end];
    }
    Ok(text)
}

/// Where a phrase is said, in any case or punctuation, with the marks that touch its ends.
fn places(text: &str, phrase: &str) -> Vec<Range<usize>> {
    let (said, wanted) = (words(text), words(phrase));
    let matches = |run: &&[(String, Range<usize>)]| {
        run.iter().map(|(word, _)| word).eq(wanted.iter().map(|(word, _)| word))
    };
    let runs = said.windows(wanted.len().max(1)).filter(matches);
    runs.filter_map(|run| Some(run.first()?.1.start..run.last()?.1.end)).collect()
}

/// Each word's bare letters, and its bytes in the text.
fn words(text: &str) -> Vec<(String, Range<usize>)> {
    let mut end = 0;
    let word = |written: &str| {
        end += written.len();
        let bare = written.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        (!bare.is_empty()).then(|| (bare, end - written.len()..end))
    };
    text.split_inclusive(char::is_whitespace).filter_map(word).collect()
}
