//! Where a secret may be sent, and where a model may be let to go.

use std::net::{IpAddr, Ipv4Addr};

use reqwest::Url;
use skippy_protocol::{Error, ErrorCode, Result};

const HOME_DOMAINS: [&str; 4] = [".local", ".lan", ".home.arpa", ".internal"];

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

/// For a server that the owner runs at home, which seldom has a certificate.
pub fn guarded_or_at_home(address: &str) -> Result<Url> {
    let at_home = Url::parse(address.trim()).ok().filter(|url| {
        let is_named_so = |name: &str| HOME_DOMAINS.iter().any(|domain| name.ends_with(domain));
        url.scheme() == "http"
            && url.domain().map_or(literal(url).is_some_and(|it| !is_public(it)), is_named_so)
    });
    at_home.map_or_else(|| guarded(address, "https", "http"), Ok)
}

/// The host, if it is given as a number.
pub fn literal(url: &Url) -> Option<IpAddr> {
    url.host_str()?.trim_matches(['[', ']']).parse().ok()
}

/// Whether it lies on the internet at large. What is not known to is taken not to.
pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 168, ..]
                | [192, 0, 0, _]
                | [198, 18 | 19, ..]
        ),
        IpAddr::V6(address) => match address.segments() {
            // NAT64 leads to the IPv4 address at its end.
            [0x64, 0xff9b, 0, 0, 0, 0, ..] => {
                is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into())
            }
            // Teredo and 6to4 are tunnels, which may end anywhere.
            [0x2001, ..0x200, ..] | [0x2002, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

pub fn is_local(url: &Url) -> bool {
    url.host_str() == Some("localhost") || literal(url).is_some_and(|address| address.is_loopback())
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
    fn no_spelling_of_a_private_address_is_public() {
        let passes =
            |host: &str| is_public(literal(&format!("http://{host}/").parse().unwrap()).unwrap());
        let private = "127.0.0.1 0x7f.1 2130706433 0177.0.0.1 0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 \
                       100.100.1.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [::ffff:10.0.0.1] \
                       [::10.0.0.1] [fd00::1] [fe80::1] [ff02::1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1]";
        assert_eq!(private.split(' ').find(|host| passes(host)), None);
        let public = "203.0.113.7 172.32.0.1 100.128.0.1 [2001:db8::1] [64:ff9b::cb00:7107]";
        assert_eq!(public.split(' ').find(|host| !passes(host)), None);
    }

    #[test]
    fn plain_http_stays_at_home() {
        let passes = |address| guarded_or_at_home(address).is_ok();
        assert_eq!(
            ["http://192.168.1.9:8123", "http://hass.local", "https://a.example"].map(passes),
            [true; 3]
        );
        assert_eq!(
            ["http://203.0.113.7", "http://local.example", "ftp://10.0.0.1"].map(passes),
            [false; 3]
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
