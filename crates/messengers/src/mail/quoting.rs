//! Parts what a person has just written from what they quote, which is only data.

use std::sync::LazyLock;

use mail_parser::{Message, PartType, decoders::html::html_to_text};
use regex::Regex;

/// Where mail programs begin a quotation in HTML.
const HTML_QUOTE: &str = r"(?i)<blockquote|<[^<>]+(gmail_quote|yahoo_quoted|divRplyFwdMsg|appendonsend|moz-cite-prefix|moz-forward)";
/// After such a line, or a block of headers in any language, all is quoted.
const RULE: &str = r"(?im)^\s*(-{2,} ?\w[^\n]{3,40}\w ?-{2,}|_{20,}|Begin forwarded message:)\s*$|^\*?\w{2,12} ?:\*? .*\S@\S.*\n\*?[\w ]{1,16}:\*? .*\n\*?[\w ]{1,16}:";

static PATTERNS: LazyLock<[Option<Regex>; 2]> =
    LazyLock::new(|| [HTML_QUOTE, RULE].map(|it| Regex::new(it).ok()));

/// The new text, and the quoted.
pub fn split(mail: &Message) -> (String, String) {
    let (mut new, mut quoted) = (String::new(), String::new());
    for part in mail.text_bodies() {
        let (written, rest) = match &part.body {
            PartType::Text(text) => (text.to_string(), String::new()),
            PartType::Html(html) => {
                let (written, rest) = cut(html, &PATTERNS[0]);
                (html_to_text(written), html_to_text(rest))
            }
            _ => continue,
        };
        split_text(&written, &mut new, &mut quoted);
        quoted += &rest;
    }
    (new.trim().into(), quoted.trim().into())
}

fn split_text(text: &str, new: &mut String, quoted: &mut String) {
    let text = text.replace("\r\n", "\n");
    let (above, below) = cut(&text, &PATTERNS[1]);
    let lines: Vec<_> = above.lines().collect();
    let mut is_signature = false;
    for (at, line) in lines.iter().enumerate() {
        is_signature |= *line == "-- ";
        let is_quoted = line.starts_with('>') || introduces(&lines[at..]);
        if is_quoted || !is_signature {
            if is_quoted { &mut *quoted } else { &mut *new }.extend([line, "\n"]);
        }
    }
    *quoted += below;
}

/// "On Monday 3 May, Rosa wrote:", which may be wrapped, in any language.
fn introduces(lines: &[&str]) -> bool {
    let ends_at = |last: usize| {
        let Some((own, rest)) = lines.split_at_checked(last + 1) else { return false };
        own[last].trim_end().ends_with(':')
            && own[0].contains(|it: char| it.is_ascii_digit())
            && (last == 0 || own.concat().contains('@') && own[0].len() > 40)
            && rest.iter().find(|it| !it.trim().is_empty()).is_some_and(|it| it.starts_with('>'))
    };
    let is_tail = matches!(lines[0].rsplit(' ').next(), Some("wrote:"));
    ends_at(0)
        || ends_at(1)
        || is_tail
            && lines[1..]
                .iter()
                .find(|it| !it.trim().is_empty())
                .is_none_or(|it| it.starts_with('>'))
}

fn cut<'a>(text: &'a str, at: &Option<Regex>) -> (&'a str, &'a str) {
    text.split_at(
        at.as_ref().and_then(|at| at.find(text)).map_or(text.len(), |found| found.start()),
    )
}

#[cfg(test)]
mod tests {
    use mail_parser::MessageParser;

    use super::*;

    #[test]
    fn what_is_quoted_or_forwarded_is_not_new() {
        for (kind, body) in [
            (
                "plain",
                "Yes\n\nOn Mon, 3 May 2027 at 09:00, Sam Other <sam@a.example>\nwrote:\n\n> Old",
            ),
            ("plain", "Am 3.5.2027 schrieb Sam:\n> Old\n\nYes\n-- \nRosa"),
            ("plain", "Yes\n-----Original Message-----\nOld"),
            ("plain", "Yes\n\n---------- Forwarded message ---------\nOld"),
            ("plain", "Yes\n\nVon: Sam <sam@a.example>\nGesendet: Montag\nAn: Rosa\n\nOld"),
            (
                "html",
                "<p>Yes</p><div class=\"gmail_quote\">Sam wrote:<blockquote>Old</blockquote></div>",
            ),
        ] {
            let raw = format!("Content-Type: text/{kind}\n\n{body}").replace('\n', "\r\n");
            let (new, quoted) = split(&MessageParser::new().parse(&raw).unwrap());
            assert!(new == "Yes" && quoted.contains("Old"), "{new:?} {quoted:?}");
        }
    }

    #[test]
    fn a_list_with_colons_is_new() {
        let body = "For Friday:\nWho: Leo\nWhen: 3\nWhere: home";
        assert_eq!(split(&MessageParser::new().parse(&format!("A: b\n\n{body}")).unwrap()).0, body);
    }
}
