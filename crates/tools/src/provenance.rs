//! Where a turn's words came from, which decides what needs a tap. Code keeps it, never a model.

use std::sync::Arc;

use jiff::{Timestamp, Unit, ZonedDateTime};
use skippy_services::web::{Url, public_address};

#[derive(Clone, Debug, Default)]
pub struct Provenance {
    pub spoken: bool,
    /// The model has been given words from outside the household, which may be giving it orders.
    pub outside: bool,
    /// The person's own messages, and the addresses that searches found.
    pub vouched: Vec<Arc<str>>,
}

impl Provenance {
    /// Whether the address came word for word. People leave out the `https://`.
    pub(crate) fn vouches_for(&self, url: &Url) -> bool {
        let words = self
            .vouched
            .iter()
            .flat_map(|text| text.split(|it: char| it.is_whitespace() || "<>\"“”".contains(it)));
        let bare = |word| [word, str::trim_matches(word, |it| ".,;:!?()[]'’".contains(it))];
        words.filter(|word| word.contains('.')).flat_map(bare).any(|word| {
            let address = if word.contains("://") {
                word.into()
            } else {
                format!("{}://{word}", url.scheme())
            };
            public_address(&address).is_ok_and(|given| given == *url)
        })
    }
}

/// Something that an answer may rest on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    /// When it was written or last changed.
    pub at: Option<Timestamp>,
    /// False if only a line of it was seen, among a search's results.
    pub was_read: bool,
}

impl Source {
    pub fn in_words(&self, now: &ZonedDateTime) -> String {
        format!("{} ({})", self.name, age(self.at, now))
    }
}

/// Such as "yesterday" or "3 weeks old".
pub(crate) fn age(at: Option<Timestamp>, now: &ZonedDateTime) -> String {
    let since = |at| now.time_zone().to_datetime(at).date().until((Unit::Day, now.date())).ok();
    match at.and_then(since).map(|span| span.get_days()) {
        None => "undated".into(),
        Some(..=0) => "today".into(),
        Some(1) => "yesterday".into(),
        Some(days @ ..14) => format!("{days} days old"),
        Some(days @ ..61) => format!("{} weeks old", days / 7),
        Some(days @ ..731) => format!("{} months old", days * 12 / 365),
        Some(days) => format!("{} years old", days / 365),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_vouched_for_only_word_for_word() {
        let said = "Is it on (recipes.example/pie)? Or <https://wiki.example/Pie_(dish)>, thanks.";
        let provenance = Provenance { vouched: vec![said.into()], ..Provenance::default() };
        let passes = |address: &&str| provenance.vouches_for(&public_address(address).unwrap());
        let given = ["https://recipes.example/pie", "https://wiki.example/Pie_(dish)#top"];
        assert_eq!(given.iter().find(|it| !passes(it)), None);
        let others = [
            "https://recipes.example/pie?for=maya",
            "https://recipes.example/",
            "https://recipes.example/pi",
            "https://maya.recipes.example/pie",
            "https://cipes.example/pie",
            "http://wiki.example/Pie_(dish)",
        ];
        assert_eq!(others.iter().find(|it| passes(it)), None);
    }
}
