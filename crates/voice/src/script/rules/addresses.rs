//! Links, web sites and mail addresses.

use super::{BOUNDARY, Found, Inside, Kind, Reading, Rule, say};
use crate::script::numbers::digits;

const LABEL: &str = r"[A-Za-z0-9À-ɏ][-A-Za-z0-9À-ɏ]*";

/// Endings that mark a site even without `https://` or `www.`.
const DOMAINS: &str = "com|org|net|edu|gov|info|io|ai|app|dev|co|uk|ca|au|nz|ie|de|fr|eu|tv";

/// Endings that are spelled out.
const SPELLED: [&str; 9] = ["io", "ai", "uk", "ca", "au", "nz", "de", "fr", "eu"];

pub fn rules() -> Vec<Rule> {
    vec![
        // What is skipped goes piece by piece, so that it may be of any length.
        Rule::fixed(r#"[^\s()]+|\([^\s()]*\)| "[^"\n]*""#, Reading::Skip(Inside::Target))
            .when(|c| c.inside == Some(Inside::Target)),
        Rule::fixed(r"\)", Reading::Silent).when(|c| c.inside == Some(Inside::Target)),
        Rule::fixed(r"\]\(", Reading::Skip(Inside::Target)),
        Rule::fixed(
            r"[.,;:!?]*[-/#%&=+~@$_0-9A-Za-zÀ-ɏ]+|\([^\s()]*\)",
            Reading::Skip(Inside::Path),
        )
        .when(|c| c.inside == Some(Inside::Path)),
        Rule::new(format!(r"(?i:https?://(?:www\.)?|www\.)(?<site>{LABEL}(?:\.{LABEL})*)"), site),
        Rule::new(
            format!(r"(?:mailto:)?(?<mail>[A-Za-z0-9][-+._A-Za-z0-9À-ɏ]*@{LABEL}(?:\.{LABEL})+)"),
            |found| Some(say(address(found.get("mail")?), Kind::Word)),
        ),
        Rule::new(format!(r"(?<site>(?:{LABEL}\.)+(?:{DOMAINS}))"), site).before(BOUNDARY),
    ]
}

fn site(found: &Found) -> Option<Reading> {
    Some(say(address(found.get("site")?), Kind::Site))
}

fn address(written: &str) -> String {
    let mut spoken = String::new();
    for character in written.chars() {
        match character {
            '.' => spoken.push_str(" dot "),
            '@' => spoken.push_str(" at "),
            '-' => spoken.push_str(" dash "),
            '_' => spoken.push_str(" underscore "),
            '+' => spoken.push_str(" plus "),
            letter if letter.is_alphabetic() => spoken.push(letter),
            digit => spoken.extend([" ", &digits(&digit.to_string()), " "]),
        }
    }
    let words = spoken.split_whitespace().map(|word| match SPELLED.contains(&word) {
        true => super::abbreviations::spell(word),
        false => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}
