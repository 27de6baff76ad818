//! What this machine is called on the home network, and from outside it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use skippy_protocol::{Error, ErrorCode, Result};
use url::Url;

/// The private networks, the likeliest to be a home's first. The last is Tailscale's.
pub(super) const HOME_NETWORKS: [([u8; 4], u8); 4] =
    [([192, 168, 0, 0], 16), ([10, 0, 0, 0], 8), ([172, 16, 0, 0], 12), ([100, 64, 0, 0], 10)];

/// Addresses, and the name that the machine announces. The best first.
pub(super) fn hosts() -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut found: Vec<_> =
        interfaces.iter().filter_map(|it| Some((network_of(it.ip())?, it.ip()))).collect();
    found.sort();
    let mut hosts: Vec<_> = found.into_iter().map(|(_, address)| address.to_string()).collect();
    // An address may change, but only a Mac is sure to answer to its name.
    let place = if cfg!(target_os = "macos") { 0 } else { hosts.len() };
    hosts.splice(place..place, announced_name());
    hosts
}

pub(super) fn urls(listening: SocketAddr) -> Vec<String> {
    match listening.ip() {
        address if address.is_loopback() => vec![format!("http://{listening}")],
        address if address.is_unspecified() => {
            let hosts = hosts().into_iter().chain([Ipv4Addr::LOCALHOST.to_string()]);
            hosts.map(|host| format!("https://{host}:{}", listening.port())).collect()
        }
        _ => vec![format!("https://{listening}")],
    }
}

/// An away address as a browser names its origin.
pub(crate) fn away_origin(address: &str) -> Result<String> {
    let address = address.trim();
    let whole = if address.contains("://") { address.into() } else { format!("https://{address}") };
    let origin = |url: Url| url.origin().ascii_serialization();
    let is_origin =
        |url: &Url| url.scheme() == "https" && *url.as_str() == origin(url.clone()) + "/";
    let origin = Url::parse(&whole).ok().filter(is_origin).map(origin);
    origin.filter(|origin| !origin.contains(['&', '='])).ok_or_else(|| {
        let message =
            "The away address must use HTTPS and have no path, such as https://den.example.ts.net.";
        Error::new(ErrorCode::Invalid, message)
    })
}

pub(super) fn announced_name() -> Option<String> {
    let name = gethostname::gethostname().into_string().ok()?.to_lowercase();
    let name = name.split('.').next()?.trim_matches('-');
    let is_plain =
        !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    is_plain.then(|| format!("{name}.local"))
}

fn network_of(address: IpAddr) -> Option<usize> {
    let IpAddr::V4(address) = address else { return None };
    let holds = |&(network, bits): &([u8; 4], u8)| {
        (address.to_bits() ^ u32::from_be_bytes(network)).leading_zeros() >= bits.into()
    };
    HOME_NETWORKS.iter().position(holds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_private_address_is_at_home() {
        let network = |address: &str| network_of(address.parse().unwrap());
        assert_eq!(["192.168.1.20", "172.31.0.1", "100.101.1.2"].map(network), [0, 2, 3].map(Some));
        assert_eq!(["172.32.0.1", "100.128.0.1", "203.0.113.5", "::1"].map(network), [None; 4]);
    }

    #[test]
    fn an_away_address_is_an_https_origin() {
        for given in ["https://Den.example/", " den.example ", "https://den.example:443"] {
            assert_eq!(away_origin(given).unwrap(), "https://den.example");
        }
        for given in
            ["http://den.example", "https://den.example/hub", "https://a:b@den.example", "a&b"]
        {
            assert!(away_origin(given).is_err(), "{given}");
        }
    }
}
