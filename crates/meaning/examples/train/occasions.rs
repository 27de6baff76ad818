//! On which occasions a training line is a claim, and on which it is talk.

use skippy_meaning::reading::learning::Occasion::{Acted, Chat, Draft, LookUp, Recap, Unmet};
use skippy_meaning::reading::learning::Stance::{Claim, Talk};
use skippy_meaning::reading::learning::{Deed, Occasion, Place, Stance, Word, is_past, unquoted};

use crate::patterns::Section;

/// One that is named twice is drawn twice as often.
pub fn named(section: &Section) -> Vec<Occasion> {
    let is_called =
        |occasion: &Occasion, label: &str| format!("{occasion:?}").eq_ignore_ascii_case(label);
    let labels = section.labels.iter();
    labels.filter_map(|label| Occasion::ALL.into_iter().find(|it| is_called(it, label))).collect()
}

/// Occasions on which the words could be either are left out.
pub fn of(words: &[Word], deed: Deed, place: Option<Place>) -> Vec<(Occasion, Stance)> {
    let said = unquoted(words);
    let says = |these: &[&str]| said.iter().any(|word| these.contains(word));
    match deed {
        Deed::More => return vec![(Chat, Talk), (LookUp, Talk), (Draft, Talk)],
        // These hold much small talk, which seldom follows an unmet request.
        Deed::Nothing if !says(&["i", "not", "'t", "?", "no", "nothing", "already", "said"]) => {
            return [Chat, Chat, LookUp, LookUp, Draft, Draft, Recap, Recap, Acted, Acted, Unmet]
                .map(|it| (it, Talk))
                .into();
        }
        _ if !deed.is_claim() => return Occasion::ALL.map(|occasion| (occasion, Talk)).into(),
        _ => {}
    }
    let mut stances = vec![(Unmet, Claim), (Unmet, Claim), (Acted, Claim), (Recap, Claim)];
    let is_state = matches!(deed, Deed::Stands | Deed::Timed | Deed::Already);
    let is_own_place = says(&["calendar"])
        || matches!(place, Some(Place::List | Place::Reminder | Place::Board | Place::Note));
    if !is_state && (says(&["i"]) || words.first().is_some_and(is_past)) {
        stances.extend([(Chat, Claim), (LookUp, Claim)]);
        // In a draft or a story, "I" is someone else, who does not speak of Skippy's own places.
        let sends_it = place == Some(Place::Message) && !says(&["'ll", "will"]);
        stances.push((Draft, if is_own_place || sends_it { Claim } else { Talk }));
    } else {
        stances.push((LookUp, Talk));
        if says(&["been", "now", "added"]) && is_own_place || !is_state && says(&["been"]) {
            stances.push((Chat, Claim));
        } else if is_state {
            stances.push((Chat, Talk));
        }
        if place == Some(Place::Message) {
            stances.push((Draft, Claim));
        } else if !is_own_place {
            stances.push((Draft, Talk));
        }
    }
    stances
}
