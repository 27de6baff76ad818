//! A model server's base URL.

use std::{fmt, net::IpAddr};

use reqwest::Url;
use skippy_protocol::{Error, ErrorCode, Result};

#[derive(Clone)]
pub(super) struct Address(Url);

impl Address {
    /// The messages never repeat `text`, which may hold a key.
    pub fn parse(text: &str) -> Result<Self> {
        let invalid = |message| Error::new(ErrorCode::Invalid, message);
        let web =
            Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = web.ok_or_else(|| {
            invalid("The model server's address must be a URL such as http://localhost:11434/v1.")
        })?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(invalid(
                "The model server's address holds a name or password. Take it out and give it as the key.",
            ));
        }
        let base =
            url.path().trim_end_matches('/').trim_end_matches("/chat/completions").to_owned();
        url.set_path(&base);
        Ok(Self(url))
    }

    pub fn route(&self, route: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{}/{route}", self.path()));
        url
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default();
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.to_canonical().is_loopback(),
            Err(_) => host == "localhost" || host.ends_with(".localhost"),
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }

    fn path(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }
}

/// Leaves out the query, where some services take a key.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.origin().ascii_serialization(), self.path())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_works_as_people_paste_it() {
        for text in
            ["http://den:8080/v1", " http://den:8080/v1/\n", "HTTP://Den:8080/v1/chat/completions"]
        {
            let address = Address::parse(text).unwrap();
            assert_eq!(address.route("models").as_str(), "http://den:8080/v1/models");
        }
        assert_eq!(
            Address::parse("http://den").unwrap().route("models").as_str(),
            "http://den/models"
        );
    }

    #[test]
    fn a_query_is_sent_but_not_shown() {
        let address = Address::parse("https://example.com/v1?key=secret").unwrap();
        assert_eq!(address.route("models").as_str(), "https://example.com/v1/models?key=secret");
        assert_eq!(address.to_string(), "https://example.com/v1");
    }

    #[test]
    fn a_bad_address_is_refused_without_being_repeated() {
        for text in
            ["", "sk-secret", "localhost:11434/v1", "file:///secret", "http://me:secret@den/v1"]
        {
            let error = Address::parse(text).err().unwrap();
            assert_eq!(error.code, ErrorCode::Invalid);
            assert!(!error.message.contains("secret"));
        }
    }

    #[test]
    fn only_this_machine_is_loopback() {
        let is_loopback =
            |host: &str| Address::parse(&format!("http://{host}/v1")).unwrap().is_loopback();
        assert!(
            ["localhost:1", "127.0.0.2", "[::1]:80", "[::ffff:127.0.0.1]"]
                .into_iter()
                .all(is_loopback)
        );
        assert!(!["localhost.example.com", "192.0.2.1", "den"].into_iter().any(is_loopback));
    }
}
