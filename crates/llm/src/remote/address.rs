//! A model server's base URL.

use std::{fmt, net::IpAddr};

use reqwest::Url;
use skippy_protocol::{Error, ErrorCode, Result};

/// Names under these resolve only inside a home, an office or a Tailscale network.
const PRIVATE_DOMAINS: [&str; 6] =
    [".local", ".lan", ".home", ".home.arpa", ".internal", ".ts.net"];

#[derive(Clone)]
pub(crate) struct Address(Url);

impl Address {
    /// Takes off `endings`, in order, since people paste the address of a route. The messages never
    /// repeat `text`, which may hold a key.
    pub fn parse(text: &str, endings: &[&str]) -> Result<Self> {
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
        let path = url.path().trim_end_matches('/');
        let base = endings.iter().fold(path, |path, end| path.trim_end_matches(end)).to_owned();
        url.set_path(&base);
        Ok(Self(url))
    }

    pub fn route(&self, route: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{}/{route}", self.path()));
        url
    }

    pub fn is_loopback(&self) -> bool {
        match self.host() {
            Ok(ip) => ip.is_loopback(),
            Err(name) => name == "localhost" || name.ends_with(".localhost"),
        }
    }

    /// On this machine or a private network, as far as the address itself shows.
    pub fn is_private(&self) -> bool {
        match self.host() {
            _ if self.is_loopback() => true,
            Ok(IpAddr::V4(ip)) => {
                let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
                ip.is_private() || ip.is_link_local() || ip.is_unspecified() || is_shared
            }
            Ok(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_unicast_link_local(),
            Err(name) => {
                !name.contains('.') || PRIVATE_DOMAINS.iter().any(|domain| name.ends_with(domain))
            }
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// An IP address, or else a name.
    fn host(&self) -> Result<IpAddr, &str> {
        let host = self.0.host_str().unwrap_or_default();
        host.trim_matches(['[', ']']).parse().map(|ip: IpAddr| ip.to_canonical()).or(Err(host))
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

    fn parse(text: &str) -> Result<Address> {
        Address::parse(text, &["/chat/completions"])
    }

    #[test]
    fn an_address_works_as_people_paste_it() {
        for text in
            ["http://den:8080/v1", " http://den:8080/v1/\n", "HTTP://Den:8080/v1/chat/completions"]
        {
            let address = parse(text).unwrap();
            assert_eq!(address.route("models").as_str(), "http://den:8080/v1/models");
        }
        assert_eq!(parse("http://den").unwrap().route("models").as_str(), "http://den/models");
    }

    #[test]
    fn a_query_is_sent_but_not_shown() {
        let address = parse("https://example.com/v1?key=secret").unwrap();
        assert_eq!(address.route("models").as_str(), "https://example.com/v1/models?key=secret");
        assert_eq!(address.to_string(), "https://example.com/v1");
    }

    #[test]
    fn a_bad_address_is_refused_without_being_repeated() {
        for text in
            ["", "sk-secret", "localhost:11434/v1", "file:///secret", "http://me:secret@den/v1"]
        {
            let error = parse(text).err().unwrap();
            assert_eq!(error.code, ErrorCode::Invalid);
            assert!(!error.message.contains("secret"));
        }
    }

    #[test]
    fn a_private_network_is_told_from_the_internet() {
        let is_private = |host: &str| parse(&format!("http://{host}/v1")).unwrap().is_private();
        for host in ["localhost", "10.1.2.3", "100.64.0.1", "[fd00::1]", "den", "Den.local:8080"] {
            assert!(is_private(host), "{host}");
        }
        for host in ["example.com", "lan.example.com", "192.0.2.1", "100.128.0.1", "[2001:db8::1]"]
        {
            assert!(!is_private(host), "{host}");
        }
    }

    #[test]
    fn only_this_machine_is_loopback() {
        let is_loopback = |host: &str| parse(&format!("http://{host}/v1")).unwrap().is_loopback();
        assert!(
            ["localhost:1", "127.0.0.2", "[::1]:80", "[::ffff:127.0.0.1]"]
                .into_iter()
                .all(is_loopback)
        );
        assert!(!["localhost.example.com", "192.0.2.1", "den"].into_iter().any(is_loopback));
    }
}
