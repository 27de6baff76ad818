//! Where a connection's secrets are kept.

use std::{collections::BTreeMap, sync::Mutex};

use keyring::Entry;
use serde_json::json;
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::task::spawn_blocking;

use crate::Home;

/// Where there is no keychain, as on a Linux server. Only this account can read it.
const FILE: &str = "connections.json";

static FILE_IN_USE: Mutex<()> = Mutex::new(());

/// By name.
pub(crate) type Secrets = BTreeMap<String, String>;

pub(super) async fn read(home: &Home, id: &str) -> Result<Secrets> {
    apart(home, id, |home, id| {
        if let Some(secrets) = home.read::<BTreeMap<String, Secrets>>(FILE)?.remove(id) {
            return Ok(secrets);
        }
        let kept = entry(home, id).and_then(|entry| entry.get_password().ok());
        kept.and_then(|json| serde_json::from_str(&json).ok()).ok_or_else(|| {
            let message = "Its keys are not in the keychain, or the keychain is locked.";
            Error::new(ErrorCode::NotFound, message)
        })
    })
    .await
}

/// None removes them.
pub(super) async fn write(home: &Home, id: &str, secrets: Option<Secrets>) -> Result<()> {
    apart(home, id, move |home, id| {
        let is_in_keychain = entry(home, id).is_some_and(|entry| match &secrets {
            Some(secrets) => entry.set_password(&json!(secrets).to_string()).is_ok(),
            None => entry.delete_credential().is_ok(),
        });
        let _only = FILE_IN_USE.lock();
        let mut all: BTreeMap<String, Secrets> = home.read(FILE)?;
        all.remove(id);
        all.extend(secrets.filter(|_| !is_in_keychain).map(|secrets| (id.into(), secrets)));
        home.save(FILE, &all)
    })
    .await
}

/// A folder that was chosen stays whole in itself, so that it can be moved or thrown away.
fn entry(home: &Home, id: &str) -> Option<Entry> {
    home.is_the_usual().then(|| Entry::new("Skippy", id).ok())?
}

/// A keychain may wait for the person to unlock it.
async fn apart<T: Send + 'static>(
    home: &Home,
    id: &str,
    work: impl FnOnce(&Home, &str) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (home, id) = (home.clone(), id.to_owned());
    spawn_blocking(move || work(&home, &id))
        .await
        .map_err(|cause| Error::io("reach the keychain", &cause.into()))?
}
