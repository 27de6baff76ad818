//! Where a secret may be sent.

use std::net::IpAddr;

use reqwest::Url;
use skippy_protocol::{Error, ErrorCode, Result};

/// Reads an address whose scheme is `secure`, or on this machine `plain`.
pub fn guarded(address: &str, secure: &str, plain: &str) -> Result<Url> {
    let is_safe = |url: &Url| {
        url.has_host() && (url.scheme() == secure || url.scheme() == plain && is_local(url))
    };
    Url::parse(address.trim()).ok().filter(is_safe).ok_or_else(|| {
        let message =
            format!("That address must begin with {secure}://, unless it is on this machine.");
        Error::new(ErrorCode::Invalid, message)
    })
}

pub fn is_local(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Whether an address that a service named is its own, or a secure one under one of `domains`.
pub fn belongs(url: &Url, service: &Url, domains: &[&str]) -> bool {
    let host = url.domain().unwrap_or_default();
    let is_under = |domain: &&str| {
        host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    url.origin() == service.origin() || url.scheme() == "https" && domains.iter().any(is_under)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_reached_without_tls() {
        let passes = |address| guarded(address, "imaps", "imap").is_ok();
        assert_eq!(
            ["imaps://mail.example", "imap://127.0.0.1:1", "imap://[::1]"].map(passes),
            [true; 3]
        );
        assert_eq!(
            ["imap://mail.example", "imap://127.0.0.1.example", "https://a", "imaps:"].map(passes),
            [false; 4]
        );
    }

    #[test]
    fn a_look_alike_host_does_not_belong() {
        let service = Url::parse("https://chat.example/api").unwrap();
        let passes = |url: &str| belongs(&url.parse().unwrap(), &service, &["chat.example"]);
        assert!(passes("https://files.chat.example/a"));
        let others =
            ["https://notchat.example", "http://files.chat.example", "https://chat.example.test"];
        assert_eq!(others.map(passes), [false; 3]);
    }
}
