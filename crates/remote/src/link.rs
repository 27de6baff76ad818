//! What a pairing's QR code holds. It is a link to the Hub, so a phone's own camera can follow it.
//! The rest comes after the `#`, which a browser sends to no server.

use std::{fmt, str::FromStr};

use reqwest::Url;
use sha2::{Digest, Sha256};
use skippy_protocol::{Error, ErrorCode, Result, app::HubStatus};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PairingLink {
    pub code: Option<String>,
    /// Of the household's certificate, which vouches for the addresses at home.
    pub fingerprint: Option<String>,
    /// The best first.
    pub addresses: Vec<String>,
    /// A public authority vouches for this one.
    pub away: Option<String>,
}

/// On another device a plain address leads to that device itself, where anyone may be listening. So it
/// is given only if there is no other.
impl From<HubStatus> for PairingLink {
    fn from(HubStatus { mut addresses, away, fingerprint, .. }: HubStatus) -> Self {
        let is_secure = |address: &String| address.starts_with("https:");
        if addresses.iter().chain(&away).any(is_secure) {
            addresses.retain(is_secure);
        }
        Self { code: None, fingerprint, addresses, away }
    }
}

/// SHA-256, in hexadecimal.
pub fn fingerprint(certificate: &[u8]) -> String {
    Sha256::digest(certificate).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A browser is sent to the away address if there is one: it works everywhere, and needs no trusting.
impl fmt::Display for PairingLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = (self.code.iter().map(|code| ("code", code)))
            .chain(self.fingerprint.iter().map(|fingerprint| ("fingerprint", fingerprint)))
            .chain(self.addresses.iter().map(|address| ("address", address)))
            .chain(self.away.iter().map(|away| ("away", away)));
        // Each is a code, a hash or an origin, so none holds `&` or `=`.
        let fields: Vec<_> = fields.map(|(name, value)| format!("{name}={value}")).collect();
        let first = self.away.iter().chain(&self.addresses).next().map_or("", String::as_str);
        write!(f, "{first}/#{}", fields.join("&"))
    }
}

/// A plain URL is a link with that one address.
impl FromStr for PairingLink {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let url =
            Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| {
            let message = "That is not a link to Skippy. One begins with https://, and is shown \
                           in his Settings under Devices.";
            Error::new(ErrorCode::Invalid, message)
        })?;
        let mut link = Self::default();
        for (name, value) in
            url.fragment().unwrap_or_default().split('&').filter_map(|it| it.split_once('='))
        {
            match name {
                "code" => link.code = Some(value.into()),
                "fingerprint" => link.fingerprint = Some(value.replace(':', "").to_lowercase()),
                "address" => link.addresses.push(value.into()),
                "away" => link.away = Some(value.into()),
                _ => {}
            }
        }
        if link.addresses.is_empty() && link.away.is_none() {
            url.set_fragment(None);
            link.addresses.push(url.as_str().trim_end_matches('/').into());
        }
        Ok(link)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_reads_back_as_it_was_written_and_leads_a_browser_to_the_away_address() {
        let link = PairingLink {
            code: Some("abcde-23456".into()),
            fingerprint: Some(fingerprint(b"certificate")),
            addresses: vec!["https://192.168.1.20:8443".into(), "https://den.local:8443".into()],
            away: Some("https://den.example".into()),
        };
        assert!(link.to_string().starts_with("https://den.example/#code=abcde-23456&"));
        assert_eq!(link.to_string().parse(), Ok(link));
    }

    #[test]
    fn a_plain_address_is_a_link_and_other_text_is_not() {
        let link: PairingLink = " https://den.local:8443/#fingerprint=AB:CD\n".parse().unwrap();
        assert_eq!(link.addresses, ["https://den.local:8443"]);
        assert_eq!(link.fingerprint.unwrap(), "abcd");
        assert!("WIFI:S:home;;".parse::<PairingLink>().is_err());
    }
}
