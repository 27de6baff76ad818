use espeak_ng::translate::Translator;
use skippy_protocol::{Error, ErrorCode, Result};
use tempfile::TempDir;

const PUNCTUATION: [char; 6] = [',', '.', '?', '!', ';', ':'];

/// English words to the phonetic alphabet that Piper's voices were trained on.
pub(super) struct Phonemiser {
    translator: Translator,
    /// espeak-ng reads its dictionary from files at each use.
    _dictionary: TempDir,
}

impl Phonemiser {
    pub fn new(accent: &str) -> Result<Self> {
        let unpack = || {
            let folder = tempfile::Builder::new().prefix("skippy-phonemes").tempdir()?;
            espeak_ng::install_bundled_language(folder.path(), "en").map(|()| folder)
        };
        let folder =
            unpack().map_err(|cause| Error::io("unpack its pronouncing dictionary", &cause))?;
        let translator = Translator::new(accent, Some(folder.path())).map_err(failed)?;
        Ok(Self { translator, _dictionary: folder })
    }

    /// Punctuation is kept, because it gives the voice its tune.
    pub fn phonemes(&self, words: &str) -> Result<String> {
        let mut clauses = Vec::new();
        for clause in words.split_inclusive(PUNCTUATION) {
            let bare = clause.trim_end_matches(PUNCTUATION);
            let phonemes = self.translator.text_to_ipa(bare.trim()).map_err(failed)?;
            clauses.push(phonemes.trim().replace('\n', " ") + &clause[bare.len()..]);
        }
        Ok(clauses.join(" "))
    }
}

fn failed(cause: espeak_ng::Error) -> Error {
    Error::new(ErrorCode::Internal, format!("Skippy could not pronounce his reply: {cause}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_keep_their_punctuation() {
        let phonemes = Phonemiser::new("en").unwrap().phonemes("Hello, world?").unwrap();
        assert_eq!(phonemes, "həlˈəʊ, wˈɜːld?");
    }
}
