use espeak_ng::translate::Translator;
use skippy_protocol::{Error, ErrorCode, Result};
use tempfile::TempDir;

pub(super) const PUNCTUATION: [char; 6] = [',', '.', '?', '!', ';', ':'];

/// English words to the phonetic alphabet that Piper's voices were trained on.
pub(super) struct Phonemiser {
    translator: Translator,
    /// espeak-ng reads its dictionary from files at each use.
    dictionary: TempDir,
    accent: String,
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
        Ok(Self { translator, dictionary: folder, accent: accent.into() })
    }

    /// Punctuation is kept, because it gives the voice its tune.
    pub fn phonemes(&mut self, words: &str) -> Result<String> {
        // The system clears old files out of its temporary folder, and Skippy runs for weeks.
        if !self.dictionary.path().join("en_dict").exists() {
            *self = Self::new(&self.accent)?;
        }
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

    #[test]
    fn a_dictionary_that_was_cleared_away_is_unpacked_again() {
        let mut phonemiser = Phonemiser::new("en").unwrap();
        let first = phonemiser.dictionary.path().to_owned();
        let hello = phonemiser.phonemes("Hello").unwrap();
        assert_eq!(phonemiser.dictionary.path(), first);
        std::fs::remove_dir_all(first).unwrap();
        assert_eq!(phonemiser.phonemes("Hello").unwrap(), hello);
    }
}
