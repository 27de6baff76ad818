//! Any markup becomes text, and any text survives being sent as markup.

use std::collections::HashMap;

use skippy_fuzzing::fuzz;

use super::markup::{escaped, escaped_length, mentions, plain};
use crate::text::{pieces, untagged};

#[test]
fn markup_and_text() {
    let names = HashMap::from([("U2".into(), "Rosa".into())]);
    let samples = [
        "<@U1>: ask <@U2|rosa> in <#C1|den> <!here>, at <https://a.example?b&amp;c|this page>",
        "@Skippy, is 1 &lt; 2?\n\nAsk hub@skippy.example",
    ];
    let bare = |text: &str| text.split_whitespace().collect::<String>();
    fuzz(2_000, |case| {
        let text = case.text(&samples, &["<", ">", "|", "<@", "<@U1>", "&amp;", "&", "@skippy"]);
        assert!(plain(&text, "U1", &names).len() <= 5 * text.len());
        assert!(untagged(&text).is_none_or(|rest| rest.len() < text.len()));
        assert_eq!(plain(&escaped(&text), "U1", &names), text);

        let most = case.random.usize(5..60);
        let cut = Vec::from_iter(pieces(&text, most, escaped_length));
        assert!(cut.iter().all(|piece| escaped(piece).encode_utf16().count() <= most));
        assert_eq!(bare(&cut.concat()), bare(&text));
        mentions(&text).count() > 0 || untagged(&text).is_some()
    });
}
