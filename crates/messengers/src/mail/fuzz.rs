//! However a letter is spoiled, no quoted line is taken for the person's own words.

use mail_parser::MessageParser;
use skippy_fuzzing::fuzz;

use super::quoting::split;

#[test]
fn quoting() {
    let bodies = [
        ("plain", "Yes\n\nOn Mon, 3 May 2027 at 09:00, Sam Other <sam@a.example>\nwrote:\n\n> Old"),
        ("plain", "Oui\n-- \nZoë\n\nDe: Sam <sam@a.example>\nDate: lundi\nObjet: thé\n\nOld"),
        ("html", "<p>Yes &amp; &#233;<br></p><!-- a --><div class=\"gmail_quote\"><blockquote>Old"),
    ];
    let tokens =
        ["\n> ", "\n-- \n", "wrote:", "\n--- Original ---\n", "<blockquote>", "&#x", "<", "&"];
    fuzz(1_000, |case| {
        let (kind, body) = case.pick(&bodies);
        let body = case.bytes(&[body], &tokens);
        let raw = [format!("Content-Type: text/{kind}\r\n\r\n").as_bytes(), &body].concat();
        let Some(mail) = MessageParser::new().parse(&raw) else { return false };
        let (new, quoted) = split(&mail);
        assert!(new.len() + quoted.len() <= 4 * raw.len());
        // The first line has lost any space before it.
        assert!(new.lines().skip(1).all(|line| !line.starts_with('>')));
        !quoted.is_empty()
    });
}
