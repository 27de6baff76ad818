//! The household's own certificate authority. A device trusts it once, and it then vouches for
//! whatever addresses this machine comes to have. It can vouch for nothing on the internet, so
//! whoever steals its key cannot pass for a bank on a phone that trusts it.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use rcgen::{
    BasicConstraints, CertificateParams, CidrSubnet, DistinguishedName, DnType,
    ExtendedKeyUsagePurpose, GeneralSubtree, IsCa, Issuer, KeyPair, KeyUsagePurpose,
    NameConstraints, date_time_ymd,
};
use serde::{Deserialize, Serialize};
use skippy_protocol::{Error, ErrorCode, Result};
use tokio_rustls::rustls::{
    crypto::aws_lc_rs::sign::any_supported_type,
    pki_types::PrivateKeyDer,
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};

use super::addresses::{self, HOME_NETWORKS};
use crate::Home;

const FILE: &str = "certificate.json";
const AUTHORITY_DAYS: i32 = 20 * 365;
/// A new one is made each day. This allows for a device whose clock is wrong.
const SERVER_DAYS: i32 = 30;

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    /// DER, in base64.
    certificate: String,
    /// PEM.
    key: String,
}

pub(super) struct Authority {
    certificate: Vec<u8>,
    issuer: Issuer<'static, KeyPair>,
    /// The server's certificate, with the day and the hosts for which it was made.
    issued: Mutex<Option<(Occasion, Arc<CertifiedKey>)>>,
}

type Occasion = (Date, Vec<String>);

impl Authority {
    /// Makes it the first time.
    pub fn of(home: &Home) -> Result<Self> {
        let stored = match home.read(FILE)? {
            Some(stored) => stored,
            None => {
                let stored = found().map_err(|cause| {
                    let message = format!("Skippy could not make his certificate: {cause}.");
                    Error::new(ErrorCode::Internal, message)
                })?;
                home.save(FILE, &stored).map(|()| stored)?
            }
        };
        let key = KeyPair::from_pem(&stored.key).map_err(|cause| home.mistake_in(FILE, cause))?;
        let certificate = BASE64_STANDARD.decode(stored.certificate);
        Ok(Self {
            certificate: certificate.map_err(|cause| home.mistake_in(FILE, cause))?,
            issuer: Issuer::new(authority(&stored.name), key),
            issued: Mutex::default(),
        })
    }

    pub fn certificate(&self) -> &[u8] {
        &self.certificate
    }

    fn issue(&self, hosts: &[String]) -> Option<CertifiedKey> {
        let mut server = lasting(SERVER_DAYS, "Skippy Hub", CertificateParams::new(hosts).ok()?);
        server.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        server.use_authority_key_identifier_extension = true;
        let key = KeyPair::generate().ok()?;
        let chain = vec![
            server.signed_by(&key, &self.issuer).ok()?.into(),
            self.certificate.clone().into(),
        ];
        let signer = any_supported_type(&PrivateKeyDer::Pkcs8(key.serialize_der().into())).ok()?;
        Some(CertifiedKey::new(chain, signer))
    }
}

impl ResolvesServerCert for Authority {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let own = ["localhost", "127.0.0.1"].map(String::from);
        let occasion = (today(), addresses::hosts().into_iter().chain(own).collect::<Vec<_>>());
        let mut issued = self.issued.lock().unwrap_or_else(PoisonError::into_inner);
        if issued.as_ref().is_none_or(|(then, _)| *then != occasion) {
            *issued = self.issue(&occasion.1).map(|key| (occasion, Arc::new(key)));
        }
        issued.as_ref().map(|(_, key)| key.clone())
    }
}

/// Leaves out the keys.
impl fmt::Debug for Authority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Authority").finish_non_exhaustive()
    }
}

fn found() -> Result<Stored, rcgen::Error> {
    let machine = addresses::announced_name().unwrap_or_else(|| "this machine".into());
    let (name, key) = (format!("Skippy on {machine}"), KeyPair::generate()?);
    let certificate = BASE64_STANDARD.encode(authority(&name).self_signed(&key)?.der());
    Ok(Stored { name, certificate, key: key.serialize_pem() })
}

fn authority(name: &str) -> CertificateParams {
    let networks = HOME_NETWORKS.into_iter().chain([([127, 0, 0, 0], 8)]);
    let networks = networks.map(|(network, bits)| CidrSubnet::from_v4_prefix(network, bits));
    let names = ["local", "localhost"].map(|name| GeneralSubtree::DnsName(name.into()));
    let permitted_subtrees = networks.map(GeneralSubtree::IpAddress).chain(names).collect();

    let mut authority = lasting(AUTHORITY_DAYS, name, CertificateParams::default());
    authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    authority.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
    authority.name_constraints =
        Some(NameConstraints { permitted_subtrees, excluded_subtrees: Vec::new() });
    authority
}

fn lasting(days: i32, name: &str, mut certificate: CertificateParams) -> CertificateParams {
    let day = |from_today: i32| {
        let day = today().saturating_add(from_today.days());
        date_time_ymd(day.year().into(), day.month() as u8, day.day() as u8)
    };
    (certificate.not_before, certificate.not_after) = (day(-SERVER_DAYS), day(days));
    certificate.distinguished_name = DistinguishedName::new();
    certificate.distinguished_name.push(DnType::CommonName, name);
    certificate
}

fn today() -> Date {
    TimeZone::UTC.to_datetime(Timestamp::now()).date()
}

#[cfg(test)]
mod tests {
    use tokio_rustls::rustls::{
        RootCertStore,
        client::{WebPkiServerVerifier, danger::ServerCertVerifier},
        crypto::aws_lc_rs::default_provider,
        pki_types::UnixTime,
    };

    use super::*;

    #[test]
    fn after_a_restart_it_vouches_for_addresses_at_home_and_for_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let load = || Authority::of(&Home::at(folder.path())).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(load().certificate().into()).unwrap();
        let verifier =
            WebPkiServerVerifier::builder_with_provider(roots.into(), default_provider().into())
                .build()
                .unwrap();

        let is_believed = |host: &str| {
            let chain = load().issue(&[host.into()]).unwrap().cert;
            let name = host.try_into().unwrap();
            verifier.verify_server_cert(&chain[0], &[], &name, &[], UnixTime::now()).is_ok()
        };
        assert_eq!(["192.168.1.20", "den.local", "localhost"].map(is_believed), [true; 3]);
        assert_eq!(["bank.example", "203.0.113.5", "2001:db8::1"].map(is_believed), [false; 3]);
    }
}
