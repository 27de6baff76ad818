//! Whether a mail was written by a person, and by the one that it names.

use mail_parser::{Message, MimeHeaders};

const ROBOTS: [&str; 5] = ["mailerdaemon", "postmaster", "noreply", "donotreply", "bounce"];
const ROBOTS_HEADERS: [&str; 5] =
    ["List-Id", "List-Unsubscribe", "X-Autoreply", "X-Autorespond", "X-Failed-Recipients"];

/// The topmost, which the receiving server wrote last. The parser's own look-up gives the one at the
/// bottom, which a sender can write.
pub fn header<'a>(mail: &'a Message, name: &str) -> Option<&'a str> {
    let header = mail.headers().iter().find(|header| header.name().eq_ignore_ascii_case(name))?;
    let value = mail.raw_message().get(header.offset_start as usize..header.offset_end as usize)?;
    Some(str::from_utf8(value).unwrap_or_default().trim())
}

/// The address in lower case, and the name. None unless there is exactly one.
pub fn sender(mail: &Message) -> Option<(String, String)> {
    let headers = mail.headers().iter().filter(|header| header.name().eq_ignore_ascii_case("From"));
    let senders: Vec<_> = mail.from().filter(|_| headers.count() == 1)?.iter().collect();
    let [one] = senders[..] else { return None };
    Some((one.address()?.to_lowercase(), one.name().unwrap_or_default().into()))
}

pub fn is_automatic(mail: &Message, sender: &str) -> bool {
    let says = |name| header(mail, name).map(|value| without_asides(value).trim().to_lowercase());
    let local = sender.split('@').next().unwrap_or_default().replace(['-', '_', '.'], "");
    says("Auto-Submitted").is_some_and(|value| value != "no")
        || matches!(says("Precedence").as_deref(), Some("bulk" | "list" | "junk" | "auto_reply"))
        || matches!(says("Return-Path").as_deref(), Some("<>" | ""))
        || ROBOTS_HEADERS.iter().any(|name| header(mail, name).is_some())
        || ROBOTS.iter().any(|robot| local.starts_with(robot))
        || mail.is_content_type("multipart", "report")
}

/// Whether `Authentication-Results` is that server's, and says that the sender's domain passed DMARC.
pub fn passes(results: &str, authenticator: &str, sender: &str) -> bool {
    let results = without_asides(results).to_lowercase();
    let mut clauses =
        results.split(';').map(|clause| clause.split_whitespace().collect::<Vec<_>>());
    let domain = format!("header.from={}", sender.rsplit('@').next().unwrap_or_default());
    let is_theirs =
        clauses.next().is_some_and(|id| id.first() == Some(&&*authenticator.to_lowercase()));
    let verdicts: Vec<_> =
        clauses.filter(|it| it.first().is_some_and(|it| it.starts_with("dmarc="))).collect();
    is_theirs
        && matches!(&verdicts[..], [only] if only[0] == "dmarc=pass" && only.contains(&&*domain))
}

/// Comments and quoted strings hold words that the sender chose.
fn without_asides(value: &str) -> String {
    let (mut depth, mut quoted, mut escaped) = (0_u32, false, false);
    let keep = |letter| {
        let was_outside = depth == 0 && !quoted;
        match letter {
            _ if escaped => escaped = false,
            '\\' if !was_outside => escaped = true,
            '"' if depth == 0 => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted => depth = depth.saturating_sub(1),
            _ if was_outside => return letter,
            _ => {}
        }
        ' '
    };
    value.chars().map(keep).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_own_verdict_on_that_domain_counts() {
        let verdict = |results| passes(results, "mx.example", "rosa@home.example");
        assert!(verdict(
            "MX.example;\r\n spf=pass (a; b); dmarc=pass (p=NONE) header.from=home.example"
        ));
        for forged in [
            "other.example; dmarc=pass header.from=home.example",
            "mx.example; dmarc=fail header.from=home.example",
            "mx.example; dmarc=pass header.from=home.example.evil",
            "mx.example; dmarc=pass header.from=evil.example; spf=pass header.from=home.example",
            "mx.example; spf=pass (a \\) ; dmarc=pass header.from=home.example )",
            "mx.example; spf=pass smtp.mailfrom=\"a; dmarc=pass header.from=home.example \"@evil",
            "mx.example; spf=a; dmarc=pass header.from=home.example ; dmarc=fail",
            "",
        ] {
            assert!(!verdict(forged), "{forged}");
        }
    }
}
