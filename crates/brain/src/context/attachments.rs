//! What a model is told of the files that came with the person's words.

use skippy_llm::Picture;
use skippy_protocol::{Ask, Result};
use skippy_store::Record;
use skippy_store::files::{File, Passage, names};
use skippy_tools::files::{excerpts, titled};

use super::budget::tokens;

const LONG: &str = "\nIt is long, and the rest is not shown: search it with read_files.";
const PICTURED: &str = "\nIf you are not shown the picture itself, do not guess at it.";
const WORDLESS: &str =
    " They sent no words, only the name below. Say what it is and what in it matters.";
/// A passage is rarely fewer tokens.
const A_PASSAGE: usize = 80;

#[derive(Default)]
pub(super) struct Attachments {
    pub note: Option<String>,
    pub pictures: Vec<Picture>,
}

impl Attachments {
    /// The files' text takes about `room` tokens in all.
    pub async fn load(record: &Record, ask: &Ask, room: usize) -> Result<Self> {
        let files = record.files_named(&ask.files).await?;
        let (mut told, mut pictures) = (Vec::new(), Vec::new());
        for file in &files {
            let passages = fitting(record, file, &ask.text, room / files.len()).await?;
            let long = if passages.len() < file.passages as usize { LONG } else { "" };
            let picture = record.picture_of(file).await?;
            let pictured = if picture.is_some() { PICTURED } else { "" };
            pictures.extend(picture.as_deref().map(Picture::from_jpeg));
            let text = excerpts(file, passages);
            told.push(format!("They attached {}. {text}{long}{pictured}", titled(file)));
        }
        let wordless = if ask.text == names(&files) { WORDLESS } else { "" };
        let note = (!told.is_empty()).then(|| format!("({}{wordless})", told.join("\n")));
        Ok(Self { note, pictures })
    }
}

/// The passages that answer to their words, for up to half the room, and then the file from its start.
async fn fitting(record: &Record, file: &File, words: &str, room: usize) -> Result<Vec<Passage>> {
    let most = (room / A_PASSAGE) as u32 + 1;
    let found = record.search_file(file, words, most.div_ceil(4)).await?;
    let (mut given, mut taken) = (Vec::new(), 0);
    for passage in found.into_iter().chain(record.passages(file, 0..most).await?) {
        if given.contains(&passage) {
            continue;
        }
        taken += tokens(&passage.text);
        if taken > room {
            break;
        }
        given.push(passage);
    }
    Ok(given)
}
