//! What every client of an outside service does alike.

use std::time::Duration;

use reqwest::{Client, Response, Url, redirect::Policy};

use crate::{Fault, address::is_local};

const CONNECTING: Duration = Duration::from_secs(10);
/// Longer than any long poll.
const SILENCE: Duration = Duration::from_secs(40);

/// It follows no redirect, so a secret goes only where it was meant to.
pub fn client(service: &Url) -> Result<Client, Fault> {
    let client = Client::builder().http1_only().redirect(Policy::none());
    let client = client.connect_timeout(CONNECTING).read_timeout(SILENCE);
    Ok(if is_local(service) { client.no_proxy() } else { client }.build()?)
}

pub async fn body(mut response: Response, most_megabytes: usize) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        bytes.extend(chunk);
        if bytes.len() > most_megabytes << 20 {
            return Err(Fault::Rejected(format!("it is larger than {most_megabytes} MB")));
        }
    }
    Ok(bytes)
}
