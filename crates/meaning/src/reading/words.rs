//! Text to words and marks.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// In lower case. "I've" is `i` and `'ve`, "5pm" is `5` and `pm`, and "3:30" is one word.
    pub text: String,
    pub capital: bool,
    pub quoted: bool,
}

impl Word {
    pub fn is_mark(&self) -> bool {
        self.text.starts_with(MARKS)
    }

    /// Whether it is one of these, outside any quotation.
    pub(super) fn is(&self, these: &[&str]) -> bool {
        !self.quoted && these.contains(&self.text.as_str())
    }
}

const MARKS: [char; 11] = [',', ';', ':', '.', '!', '?', '\n', '—', '(', ')', '&'];

pub fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut in_word = false;
    for Letter { letter, before, after, quoted, .. } in letters(text) {
        let between = |is: fn(char) -> bool| is(before) && is(after);
        let (letter, joins) = match letter {
            _ if letter.is_alphanumeric() => {
                (letter, in_word && (before.is_alphabetic() == letter.is_alphabetic()))
            }
            '\'' | '’' if before.is_alphanumeric() && after.is_alphabetic() => ('\'', false),
            ':' | '.' if between(char::is_numeric) => (':', true),
            // The dot inside "p.m." or after "Dr." is no mark.
            '.' if between(char::is_alphabetic) => continue,
            '.' if words.last().is_some_and(|word| is_title(&word.text)) => continue,
            '-' | '–' if between(char::is_whitespace) => ('—', false),
            '✅' | '✓' | '✔' | '☑' => ('✓', false),
            _ if MARKS.contains(&letter) => (letter, false),
            _ => {
                in_word = false;
                continue;
            }
        };
        let resumes = in_word && letter.is_alphabetic() && matches!(before, '\'' | '’' | '.');
        match words.last_mut() {
            Some(word) if joins || resumes => word.text.extend(letter.to_lowercase()),
            _ => {
                let text = letter.to_lowercase().collect();
                words.push(Word { text, capital: letter.is_uppercase(), quoted });
            }
        }
        in_word = joins || letter.is_alphanumeric() || letter == '\'';
    }
    words
}

pub(super) fn is_title(word: &str) -> bool {
    ["dr", "mr", "mrs", "ms", "st"].iter().any(|title| word.eq_ignore_ascii_case(title))
}

/// The words as the heads read them. A quotation is someone else's speech, or a name, so one mark
/// stands for all of it.
pub fn unquoted(words: &[Word]) -> Vec<&str> {
    let mut said: Vec<&str> =
        words.iter().map(|word| if word.quoted { "\"" } else { &word.text }).collect();
    said.dedup_by(|a, b| *a == "\"" && *b == "\"");
    said
}

pub(super) struct Letter {
    pub at: usize,
    pub letter: char,
    /// A line break at the start of the text.
    pub before: char,
    /// NUL at the end of the text.
    pub after: char,
    /// A quotation is open once this letter has been read.
    pub quoted: bool,
}

/// No quotation outlives its line, so a stray mark hides little.
pub(super) fn letters(text: &str) -> impl Iterator<Item = Letter> {
    let afters = text.chars().skip(1).chain(['\0']);
    let mut last = '\n';
    let mut closers: &[char] = &[];
    text.char_indices().zip(afters).map(move |((at, letter), after)| {
        let before = std::mem::replace(&mut last, letter);
        let apostrophe = matches!(letter, '\'' | '’') && after.is_alphanumeric();
        if letter == '\n' || closers.contains(&letter) && !apostrophe {
            closers = &[];
        } else if closers.is_empty() && !before.is_alphanumeric() {
            closers = match letter {
                '"' if !after.is_whitespace() => &['"', '”'],
                '“' | '„' => &['"', '”', '“'],
                '«' => &['»'],
                '\'' | '‘' if after.is_uppercase() => &['\'', '’'],
                '>' if before == '\n' => &['\n'],
                _ => &[],
            };
        }
        Letter { at, letter, before, after, quoted: !closers.is_empty() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_cut_the_same_however_they_are_typed() {
        for (text, expected) in [
            ("I’ve moved **Leo's** swim to 3.30pm!", "i 've moved leo 's swim to 3:30 pm !"),
            ("Dr. Rao - 5 p.m. on the 6th", "dr rao — 5 pm . on the 6 th"),
            ("Say \"I've paid, thanks.\" to her", "say \" to her"),
            ("Try: 'I'm late' or the kids' 9\" tin", "try : \" or the kids 9 tin"),
            ("> I booked it\nOkay", "\" \n okay"),
        ] {
            assert_eq!(unquoted(&words(text)).join(" "), expected);
        }
    }
}
