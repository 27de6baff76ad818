//! Markdown and HTML. Each mark is dropped by itself, so one that is never closed does no harm.

use super::{Context, Found, Reading, Rule, Table, symbols};

const INLINE_TAGS: &str = "a|abbr|b|big|cite|code|del|em|font|i|img|ins|kbd|mark|q|s|small|span|\
    strike|strong|sub|sup|time|tt|u";
const BLOCK_TAGS: &str = "article|blockquote|body|br|center|dd|details|div|dl|dt|footer|h[1-6]|\
    head|header|hr|html|li|ol|p|pre|section|summary|table|tbody|td|th|thead|title|tr|ul";
const ATTRIBUTES: &str = r#"(?: +[-a-zA-Z]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s"'>]+))* */?"#;

#[rustfmt::skip]
const ENTITIES: Table<char> = Table(&[
    ("amp", '&'), ("lt", '<'), ("gt", '>'), ("apos rsquo", '\''), ("mdash ndash", '—'),
    ("hellip", '…'), ("deg", '°'), ("times", '×'), ("pound", '£'), ("euro", '€'),
    ("aacute", 'á'), ("agrave", 'à'), ("auml", 'ä'), ("ccedil", 'ç'), ("eacute", 'é'),
    ("egrave", 'è'), ("iacute", 'í'), ("ntilde", 'ñ'), ("oacute", 'ó'), ("ouml", 'ö'),
    ("uacute", 'ú'), ("uuml", 'ü'), ("szlig", 'ß'),
]);

pub fn rules() -> Vec<Rule> {
    let line_start = |rule: Rule| rule.when(Context::at_line_start);
    vec![
        // Fences with their language, headings, bullets, quotes, tick boxes and underlines.
        line_start(
            Rule::fixed(r"(?:```+|~~~+)[-+#a-zA-Z0-9]*", Reading::Silent).before(r" *\r?\n"),
        ),
        line_start(Rule::fixed(r"#+|[-+*]|\[[ xX]\]", Reading::Silent).before(r"[ \t]")),
        line_start(Rule::fixed(r">|==+|--+", Reading::Silent)),
        line_start(Rule::new(r"(?<number>\d{1,2})[.)]", list_number).before(r"\** +\S")),
        Rule::fixed(r"\*\*+|__+|~~+|\[\^\d+\]", Reading::Silent),
        Rule::fixed(r"!\[", Reading::Silent).when(|c| !c.touching),
        Rule::fixed(format!("</?(?i:{INLINE_TAGS}){ATTRIBUTES}>"), Reading::Silent),
        Rule::fixed(format!("</?(?i:{BLOCK_TAGS}){ATTRIBUTES}>"), Reading::LineBreak),
        Rule::fixed(r"<!--[^>\n]*-->", Reading::Silent),
        Rule::new(
            r"&(?:#(?<decimal>\d{1,7})|#[xX](?<hex>[\da-fA-F]{1,6})|(?<name>[a-zA-Z]{2,8}));",
            entity,
        ),
    ]
}

/// A reply that opens with "42." is giving an answer, not starting a list.
fn list_number(found: &Found) -> Option<Reading> {
    (found.context.begun || found.get("number")? == "1").then_some(Reading::Silent)
}

fn entity(found: &Found) -> Option<Reading> {
    let code = |group, radix| char::from_u32(u32::from_str_radix(found.get(group)?, radix).ok()?);
    let named = || ENTITIES.get(found.get("name")?);
    Some(match code("decimal", 10).or_else(|| code("hex", 16)).or_else(named) {
        Some('\'' | '’') if found.context.touching => Reading::Letters("'".into()),
        Some('<') => symbols::operator("less than"),
        Some('>') => symbols::operator("greater than"),
        Some(letter) if letter.is_alphabetic() => Reading::Letters(letter.into()),
        Some(other) => symbols::character(&other.to_string()),
        None => Reading::Gap,
    })
}
