//! Between Slack's markup and plain text.

use std::collections::HashMap;

use crate::text::addressed;

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn escaped_length(letter: char) -> usize {
    if "&<>".contains(letter) { 5 } else { letter.len_utf16() }
}

/// The ids of the members who are mentioned.
pub fn mentions(markup: &str) -> impl Iterator<Item = &str> {
    markup.split("<@").skip(1).filter_map(|rest| rest.split(['>', '|']).next())
}

pub fn plain(markup: &str, me: &str, names: &HashMap<String, String>) -> String {
    let markup = match markup.split_once(&format!("<@{me}>")) {
        Some((before, after)) => addressed(before, after),
        None => markup.into(),
    };
    let mut stretches = markup.split('<');
    let mut text = unescaped(stretches.next().unwrap_or_default());
    for stretch in stretches {
        let (inside, after) = stretch.split_once('>').unwrap_or((stretch, ""));
        let (target, label) = inside.split_once('|').unwrap_or((inside, ""));
        text += &unescaped(&match (target.split_at_checked(1), label) {
            (Some(("@", id)), _) => names.get(id).map_or("someone", String::as_str).to_owned(),
            (Some(("#", _)), "") => "a channel".into(),
            (Some(("#", _)), name) => format!("#{name}"),
            (Some(("!", everyone)), "") => format!("@{everyone}"),
            (_, "") => target.into(),
            _ if target.starts_with('!') || target.ends_with(label) => label.into(),
            _ => format!("{label} ({target})"),
        });
        text += &unescaped(after);
    }
    text
}

fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mentions_and_links_become_words() {
        let names = HashMap::from([("U2".into(), "Rosa".into())]);
        let markup =
            "<@U1>: ask <@U2> in <#C1|den> <!here>, <https://a.example|here> <mailto:b@c.d|b@c.d>";
        assert_eq!(mentions(markup).collect::<Vec<_>>(), ["U1", "U2"]);
        assert_eq!(
            plain(markup, "U1", &names),
            "ask Rosa in #den @here, here (https://a.example) b@c.d"
        );
    }

    #[test]
    fn text_that_looks_like_markup_stays_text() {
        let text = "<!channel> &lt; <@U1> & co";
        assert!(!escaped(text).contains('<'));
        assert_eq!(plain(&escaped(text), "U1", &HashMap::new()), text);
    }
}
