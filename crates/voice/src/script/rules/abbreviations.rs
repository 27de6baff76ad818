//! Shortened words and initials, and whether the full stop after one ends the sentence.

use super::{BOUNDARY, Context, Found, Kind, Reading, Rule, Table, dates, is_among, say};

/// These never end a sentence, so a full stop after one is its own.
#[rustfmt::skip]
const PREFIXES: Table<&str> = Table(&[
    ("Mr", "Mister"), ("Mrs", "Missus"), ("Ms", "Miz"), ("Prof", "Professor"), ("Mt", "Mount"),
    ("Capt", "Captain"), ("Sgt", "Sergeant"), ("Lt", "Lieutenant"), ("vs Vs", "versus"),
    ("e.g E.g", "for example"), ("i.e I.e", "that is"), ("approx Approx", "approximately"),
    ("cf", "compare"), ("incl", "including"), ("a.k.a aka", "also known as"), ("w/o", "without"),
]);

/// These are short for something only with a full stop and a name after them.
#[rustfmt::skip]
const RANKS: Table<&str> = Table(&[
    ("Rev", "Reverend"), ("Gen", "General"), ("Gov", "Governor"), ("Sen", "Senator"),
    ("Rep", "Representative"), ("Col", "Colonel"), ("Ft", "Fort"),
]);

/// These are short for something only with a full stop and a number after them.
#[rustfmt::skip]
const LABELS: Table<&str> = Table(&[
    ("No", "number"), ("Nos", "numbers"), ("p", "page"), ("pp", "pages"), ("Vol vol", "volume"),
    ("Ch ch", "chapter"), ("Fig fig", "figure"), ("Apt apt", "apartment"),
    ("Ext ext", "extension"), ("Tel tel", "telephone"), ("c ca", "circa"),
]);

#[rustfmt::skip]
const WORDS: Table<&str> = Table(&[
    ("etc", "et cetera"), ("Jr", "Junior"), ("Sr", "Senior"), ("Ave", "Avenue"), ("Rd", "Road"),
    ("Blvd", "Boulevard"), ("Ln", "Lane"), ("Hwy", "Highway"), ("Inc", "Incorporated"),
    ("Ltd", "Limited"), ("Corp", "Corporation"), ("Dept dept", "department"),
    ("appt Appt", "appointment"), ("misc Misc", "miscellaneous"), ("Ph.D PhD", "P H D"),
    ("tsp", "teaspoon"), ("tbsp", "tablespoon"), ("and/or", "and or"), ("N/A n/a", "not applicable"),
    ("24/7", "twenty-four seven"), ("50/50", "fifty-fifty"),
]);

/// Before a name, and after one.
const TITLES_OR_ROADS: Table<(&str, &str)> =
    Table(&[("Dr", ("Doctor", "Drive")), ("St", ("Saint", "Street"))]);

/// Capitalised, these start a sentence rather than carry on a name.
const OPENERS: &str = "a an the i it he she we you they this that these those there here my your \
    his her our their its and but or so then now if when what where why how who which is are was \
    do does did don can would should want let please also just in on at for to after yes no";

/// Capitalised, these carry on after a time.
const ZONES: &str = "eastern central mountain pacific";

/// A capital after one of these is a letter by itself, not an initial.
const BEFORE_A_LETTER: &str = "a an plan vitamin option grade degrees";

/// espeak-ng takes a lone "A" for the article.
const LETTER_A: &str = "eigh";

const NEXT_WORD: &str = r"(?<next>\p{Lu}[A-Za-z]*)";

pub fn rules() -> Vec<Rule> {
    let lookup = |table: &'static Table<&str>, kind, after: &str| {
        let pattern = format!("(?<short>{}){after}", table.pattern());
        Rule::new(pattern, move |found| Some(say(table.get(found.get("short")?)?, kind)))
    };
    let on_short_form =
        |c: &Context| c.touching && (c.after(Kind::Abbreviation) || c.after(Kind::Initial));
    let initials = |found: &Found| Some(say(spell(found.text()), Kind::Initial));
    vec![
        lookup(&PREFIXES, Kind::Prefix, r"\.?").before(BOUNDARY),
        lookup(&PREFIXES, Kind::Prefix, r"\."),
        lookup(&RANKS, Kind::Prefix, r"\.").before(" [A-Z]"),
        // A reply that opens "No. 5 is too many" is more likely to be saying no.
        lookup(&LABELS, Kind::Prefix, r"\.").before(r" ?\d").when(|c| c.begun),
        lookup(&LABELS, Kind::Prefix, r"\.").before(r" ?\d+(?:[^\d ]| [A-Z]| is| was)"),
        lookup(&WORDS, Kind::Abbreviation, "").before(BOUNDARY),
        Rule::fixed("w/", say("with", Kind::Prefix)).before(" "),
        Rule::new(TITLES_OR_ROADS.pattern(), title_or_road)
            .before(format!(r"(?:\.? |\.){NEXT_WORD}|{BOUNDARY}")),
        Rule::new(r"[aApP]\.[mM]", |found| Some(say(spell(found.text()), Kind::Abbreviation)))
            .before(BOUNDARY),
        Rule::new(r"[A-Z](?:\.[A-Z])+", initials).before(BOUNDARY),
        Rule::fixed("A", say(LETTER_A, Kind::Word))
            .before(BOUNDARY)
            .when(|c| c.after(Kind::Number) || c.follows(BEFORE_A_LETTER)),
        // "So did I." and "Set it to 20 C." end their sentences.
        Rule::new("[A-HJ-Z]", initials)
            .before(r"\.")
            .when(|c| !c.touching && !c.after(Kind::Number) && !c.follows(BEFORE_A_LETTER)),
        Rule::new(r"\.", own_full_stop)
            .before(format!(r"[,;:?!]| [a-z0-9($£€]| {NEXT_WORD}(?<dot>\.)?"))
            .when(on_short_form),
        Rule::fixed(r"\.", Reading::Silent).before(r"\)[^\n]").when(on_short_form),
    ]
}

/// Letter by letter.
pub fn spell(written: &str) -> String {
    let letters = written.chars().filter(char::is_ascii_alphabetic);
    let names = letters.map(|letter| match letter {
        'a' | 'A' => LETTER_A.to_owned(),
        _ => letter.to_ascii_uppercase().to_string(),
    });
    names.collect::<Vec<_>>().join(" ")
}

fn title_or_road(found: &Found) -> Option<Reading> {
    let (title, road) = TITLES_OR_ROADS.get(found.text())?;
    let context = found.context;
    let before_name = found.get("next").is_some_and(|next| !is_among(next, OPENERS));
    let after_name = context.after(Kind::Name) && !context.follows("mount");
    // "On Monday Dr. Lee" is common, and so is "on Main St. Parking is free".
    let is_title = match found.text() {
        "Dr" => before_name || !after_name,
        _ => before_name && !after_name,
    };
    Some(if is_title { say(title, Kind::Initial) } else { say(road, Kind::Abbreviation) })
}

fn own_full_stop(found: &Found) -> Option<Reading> {
    let carries_on = match found.get("next") {
        None => true,
        Some(next) if found.context.after(Kind::Initial) => {
            !is_among(next, OPENERS) || (next.len() == 1 && found.get("dot").is_some())
        }
        Some(next) => {
            let is_zone = next.len() == 3 && next.ends_with(['T', 'C']) || is_among(next, ZONES);
            is_zone || dates::is_name(next)
        }
    };
    carries_on.then_some(Reading::Silent)
}
