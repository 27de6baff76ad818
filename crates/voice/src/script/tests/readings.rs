//! What is said for what is written. A `|` marks the end of a sentence in mid-reply.

use super::{Haste, phrases};

fn check(table: &[(&str, &str)]) {
    let wrong = table.iter().filter_map(|(written, expected)| {
        let words: Vec<_> = phrases(written, Haste::Relaxed).into_iter().map(|p| p.words).collect();
        let said = words.join(" | ");
        (said.trim_end_matches('.') != *expected).then(|| format!("{written:?} was {said:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

macro_rules! tables {
    ($($name:ident { $($written:literal => $said:literal,)* })*) => {
        pub const WRITTEN: &[&str] = &[$($($written,)*)*];
        $(#[test] fn $name() { check(&[$(($written, $said),)*]) })*
    };
}

tables! {
    markup_is_dropped_and_its_words_kept {
        "**Bold**, _slanted_, ~~gone~~ and `code`" => "Bold, slanted, gone and code",
        "un**believ**able, **Maya**'s" => "unbelievable, Maya's",
        "## Plan\n\n- milk\n* eggs\n+ [x] jam" => "Plan. | milk, eggs, jam",
        "1. Boil it.\n2. Serve\n3) Eat" => "Boil it. | Serve, Eat",
        "42. That is all" => "forty-two. | That is all",
        "> Be \"kind\"" => "Be kind",
        "| Day | Who |\n|---|:-:|\n| Monday | Leo |" => "Day, Who. | Monday, Leo",
        "```python\nprint hello\n```\nDone" => "print hello. | Done",
        "<p>A <a href=\"x\">big</a> cat<br/>sat</p>" => "A big cat, sat",
        "Fish &amp; chips, it&#39;s caf&eacute;&nbsp;food" => "Fish and chips, it's café food",
        "3 < 5 and 2 * 3 > 4" => "three less than five and two times three greater than four",
        "Great 🎉👨‍👩‍👧 job ❤️! ℹ️" => "Great job!",
        "Bring item(s) (if any)." => "Bring items, if any",
        "Wait... what?! Yes - fine" => "Wait. | what? | Yes, fine",
        "🎉 *** ---" => "",
    }
    addresses_are_read_as_their_site {
        "See [the menu](https://a.example/b_(c)?d=1 \"Menu\")." => "See the menu",
        "![a cat](cat.png) [https://example.com](https://example.com)" => "a cat example dot com",
        "At https://www.example.com/a.html?b=1. Go" => "At example dot com. | Go",
        "(see example.co.uk/menu)" => "see example dot co dot U K",
        "<https://example.org> then" => "example dot org then",
        "jo.lee2@example.com, please" => "jo dot lee two at example dot com, please",
        "notes.txt" => "notes dot txt",
    }
    times_of_day {
        "3:30 pm" => "three thirty P M",
        "15:05, 12:00, 18:00, 00:00" => "fifteen oh five, twelve o'clock, eighteen hundred, midnight",
        "9am or 3.30pm or 7:00\u{202F}PM" => "nine eigh M or three thirty P M or seven P M",
        "3-4pm" => "three to four P M",
        "9 a.m. - 5 p.m. daily" => "nine eigh M to five P M daily",
        "9:15–10:45" => "nine fifteen to ten forty-five",
        "At 5 p.m. Friday. At 6 p.m. Then bed" => "At five P M Friday. | At six P M. | Then bed",
        "5 amazing days" => "five amazing days",
    }
    sums_of_money {
        "$4.50" => "four dollars and fifty cents",
        "£1,200" => "one thousand two hundred pounds",
        "€3.5 million, $20k" => "three point five million euros, twenty thousand dollars",
        "$0.99, 50p, $1.00, £1.01" => "ninety-nine cents, fifty pence, one dollar, one pound and one penny",
        "$5-$10 or 20 €" => "five to ten dollars or twenty euros",
        "a $5 bill, -$3, $9/month" => "a five dollar bill, minus three dollars, nine dollars per month",
        "$5 more" => "five dollars more",
    }
    dates_and_years {
        "2026-12-26" => "December twenty-sixth, twenty twenty-six",
        "Dec 26 or Sept. 3rd, 1999" => "December twenty-sixth or September third, nineteen ninety-nine",
        "26 Dec. at noon" => "the twenty-sixth of December at noon",
        "the 1st of May. Come" => "the first of May. | Come",
        "12/26/2026" => "December twenty-sixth, twenty twenty-six",
        "2026-12-26T15:30" => "December twenty-sixth, twenty twenty-six at fifteen thirty",
        "Due 12/25, on 3/4" => "Due December twenty-fifth, on March fourth",
        "26/12/2026" => "the twenty-sixth of December, twenty twenty-six",
        "June 3-5, May 2027" => "June third to fifth, May twenty twenty-seven",
        "Mon. and Sat. are free, Mon-Fri" => "Monday and Saturday are free, Monday to Friday",
        "Ask Jan about the Sun. Now" => "Ask Jan about the Sun. | Now",
        "in 1066, 1905, the 1990s" => "in ten sixty-six, nineteen oh five, the nineteen nineties",
    }
    other_numbers {
        "3.14, .5, -7, 12.5%" => "three point one four, point five, minus seven, twelve point five percent",
        "21st, 100th" => "twenty-first, one hundredth",
        "1,000,000 or 1234" => "one million or one thousand two hundred thirty-four",
        "5-10, 500-1000" => "five to ten, five hundred to one thousand",
        "10 - 4 = 6" => "ten minus four equals six",
        "3/4, 2½, 120/80" => "three quarters, two and a half, one hundred twenty over eighty",
        "(555) 010-0199" => "five five five, zero one zero, zero one nine nine",
        "+44 20 7946 0958" => "plus four four, two zero, seven nine four six, zero nine five eight",
        "Call 911 or 555-0100" => "Call nine one one or five five five, zero one zero zero",
        "83920174, 007" => "eight three nine two zero one seven four, zero zero seven",
        "B12, COVID-19, 1.2.3, 16:9" => "B twelve, COVID nineteen, one point two point three, sixteen to nine",
        "a 5-year-old, 3x4" => "a five year-old, three times four",
    }
    units {
        "5 km, 1 lb, 30 min, 60 mph" => "five kilometers, one pound, thirty minutes, sixty miles per hour",
        "72°F, -3°C" => "seventy-two degrees Fahrenheit, minus three degrees Celsius",
        "1/2 cup, 1 1/2 tsp. salt" => "half a cup, one and a half teaspoons salt",
        "10-15 min. Then a 5 km run" => "ten to fifteen minutes. | Then a five kilometer run",
        "1h30m, 1/2 an hour, 4K" => "one hour thirty minutes, half an hour, four K",
        "5 in a row, 5'10\"" => "five in a row, five foot ten",
    }
    symbols {
        "R&D + Q = fun @ home" => "R and D plus Q equals fun at home",
        "#1, C#, #fun, yes/no, ~5" => "number one, C sharp, hashtag fun, yes slash no, about five",
    }
    abbreviations {
        "Dr. Lee, Mr. and Mrs. Fox" => "Doctor Lee, Mister and Missus Fox",
        "Visit St. Paul's on Main St. today" => "Visit Saint Paul's on Main Street today",
        "On 5th St. Parking is free" => "On fifth Street. | Parking is free",
        "Fruit, e.g. figs, i.e., food" => "Fruit, for example figs, that is, food",
        "Figs, etc. are good, etc. Eat" => "Figs, et cetera are good, et cetera. | Eat",
        "Us vs. Them, approx. 5" => "Us versus Them, approximately five",
        "No. 5 is here. No. It left" => "number five is here. | No. | It left",
        "No. 3 people came" => "No. | three people came",
        "The U.S. Navy left the U.S. It sailed" => "The U S Navy left the U S. | It sailed",
        "So did I. Leo set it to 20 C. Maya left" => "So did I. | Leo set it to twenty C. | Maya left",
        "A seat, 5A, is plan A. A. Lee has it" => "A seat, five eigh, is plan eigh. | eigh Lee has it",
        "J. K. Rowling and J.R.R. Tolkien" => "J K Rowling and J R R Tolkien",
    }
    other_alphabets_are_kept {
        "Zoë’s crème brûlée, Monét" => "Zoë's crème brûlée, Monét",
        "Привет, 你好。नमस्ते" => "Привет, 你好. | नमस्ते",
    }
}
