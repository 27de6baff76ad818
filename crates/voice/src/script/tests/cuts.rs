//! When a phrase is ready, and where it ends.

use super::super::Ending::{self, Clause, Open, Sentence};
use super::Haste::{self, Opening, Relaxed, Urgent};
use super::{Script, phrases};

#[track_caller]
fn expect(so_far: &str, haste: Haste, expected: Option<(&str, Ending)>) {
    let mut script = Script::default();
    script.push(so_far);
    let phrase = script.next(haste);
    assert_eq!(phrase.as_ref().map(|p| (p.words.as_str(), p.ending)), expected, "{so_far:?}");
}

#[test]
fn an_opening_clause_does_not_wait_for_a_space() {
    expect("Sure,", Opening, Some(("Sure,", Clause)));
    expect("Done!", Opening, Some(("Done!", Sentence)));
    expect("See you on Friday,", Opening, Some(("See you on Friday,", Clause)));
    expect("Yes. ", Opening, Some(("Yes.", Sentence)));
}

#[test]
fn an_opening_without_punctuation_is_a_few_words() {
    expect("Swimming starts soo", Opening, None);
    expect("Swimming starts soon ", Opening, Some(("Swimming starts soon", Open)));
    expect("Leo has a ", Opening, None);
    expect("Leo has a lesson ", Opening, Some(("Leo has a lesson", Open)));
    expect("Leo went to the very ", Opening, Some(("Leo went to the", Open)));
    expect("Be there at 3:30 pm sharp", Opening, Some(("Be there at", Open)));
    expect("At 3:30 pm we", Opening, Some(("At three thirty P M", Open)));
    expect("It costs $1,234.56 in all", Opening, Some(("It costs", Open)));
}

#[test]
fn a_clause_that_has_arrived_opens_whole_unless_it_is_long() {
    expect("Leo can come at noon today,", Opening, Some(("Leo can come at noon today,", Clause)));
    expect("Leo can come at noon on Friday,", Opening, Some(("Leo can come", Open)));
}

#[test]
fn nothing_is_said_while_its_reading_could_change() {
    for so_far in ["3,", "3:", "3 ", "$4.", "$4 m", "Dr.", "Dr. ", "No. ", "Dec 26, ", "example."] {
        expect(so_far, Opening, None);
        expect(so_far, Urgent, None);
    }
}

#[test]
fn an_urgent_phrase_is_a_clause_or_the_words_so_far() {
    expect("then lunch, then a nap. ", Urgent, Some(("then lunch,", Clause)));
    expect("then lunch with the ", Urgent, Some(("then lunch", Open)));
    expect("we ask Dr. Le", Urgent, Some(("we ask", Open)));
    expect(&"go ".repeat(20), Urgent, Some((["go"; 8].join(" ").as_str(), Open)));
}

#[test]
fn a_relaxed_phrase_is_a_sentence_unless_that_is_long() {
    expect("First lunch, then a nap ", Relaxed, None);
    expect("First lunch, then a nap. And", Relaxed, Some(("First lunch, then a nap.", Sentence)));
    expect(&format!("First lunch, {}", "go ".repeat(30)), Relaxed, Some(("First lunch,", Clause)));
}

#[test]
fn unclosed_markup_holds_nothing_back() {
    for opener in ["[", "(", "<", "<b ", "**", "`", "```\n", "&", "[a]("] {
        let mut script = Script::default();
        script.push(&format!("{opener}well here we go again "));
        assert!(script.next(Urgent).is_some(), "{opener:?}");
    }
}

#[test]
fn text_without_spaces_is_capped() {
    for unit in ["a", "好", "7", "a-", "a."] {
        let phrases = phrases(&unit.repeat(2000), Relaxed);
        assert!(phrases.len() > 4, "{unit:?}");
        let longest = phrases.iter().map(|phrase| phrase.words.len()).max();
        assert!(longest <= Some(400), "{unit:?} gave {longest:?} bytes");
    }
}

#[test]
fn a_long_numeral_is_read_digit_by_digit_to_its_end() {
    let phrases = phrases(&"7".repeat(50), Relaxed);
    let words: Vec<_> = phrases.into_iter().map(|phrase| phrase.words).collect();
    assert_eq!(words.join(" "), ["seven"; 50].join(" ") + ".");
}

#[test]
fn a_long_link_is_skipped_whole() {
    let reply = format!("[Here](https://example.com/{0}) or example.com/{0} now", "x1".repeat(500));
    assert_eq!(phrases(&reply, Relaxed)[0].words, "Here or example dot com now.");
}
