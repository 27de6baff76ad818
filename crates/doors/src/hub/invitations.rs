//! One-time codes, each of which a device can exchange for a token.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{Invitation, NewToken, Pairing},
};
use skippy_remote::PairingLink;
use skippy_store::{Person, PersonId, ids, limits};
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;

use crate::{household::Household, qr, throttle::Pace};

/// Time enough to trust the certificate on an iPhone.
const MINUTES: u32 = 15;
/// About 49 bits, and short enough to type.
const LENGTH: usize = 10;
/// After this many wrong codes, one more may be tried every so often.
const FREE_TRIES: u32 = 5;
const BETWEEN_TRIES: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Invitations(Mutex<Book>);

#[derive(Default)]
struct Book {
    open: Vec<Open>,
    wrong_tries: Pace,
}

struct Open {
    code: String,
    person: PersonId,
    /// By the wall clock, which goes on while the machine sleeps.
    until: SystemTime,
}

impl Book {
    /// It replaces any other for that person.
    fn open(&mut self, code: String, person: PersonId, now: SystemTime) {
        self.open.retain(|open| open.person != person);
        self.open.push(Open { code, person, until: now + Duration::from_mins(MINUTES.into()) });
    }

    fn spend(&mut self, typed: &str, now: SystemTime, tick: Instant) -> Result<PersonId> {
        // Even the right code waits, or the wait would slow no guess.
        if !self.wrong_tries.has_room(tick, FREE_TRIES, BETWEEN_TRIES) {
            let message =
                "Too many wrong codes have been tried. Wait a few seconds, and try again.";
            return Err(Error::new(ErrorCode::TooFrequent, message));
        }
        let code = typed.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let spent =
            self.open.extract_if(.., |open| open.code == code).find(|open| now < open.until);
        spent.map(|open| open.person).ok_or_else(|| {
            self.wrong_tries.admits(tick, FREE_TRIES, BETWEEN_TRIES);
            let message =
                "That code is wrong, used or out of date. Make a new one in Skippy's Settings.";
            Error::new(ErrorCode::Unauthorized, message)
        })
    }
}

impl Invitations {
    /// A device that is revoked may have asked for one.
    pub fn withdraw(&self) {
        self.book().open.clear();
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Household {
    pub async fn invite(&self, person: &Person) -> Result<Invitation> {
        let status = self.hub_status().await;
        if status.addresses.is_empty() {
            let message = "No device could reach Skippy. Turn the Hub on, and keep his app or \
                           `skippy serve` running.";
            return Err(status.trouble.unwrap_or_else(|| Error::new(ErrorCode::Invalid, message)));
        }
        let plain = new_code()?;
        let code = format!("{}-{}", &plain[..LENGTH / 2], &plain[LENGTH / 2..]);
        let link = PairingLink { code: Some(code.clone()), ..status.into() }.to_string();
        let qr = qr::rows(&link)?;
        self.hub.invitations.book().open(plain, person.id, SystemTime::now());
        Ok(Invitation { code, minutes: MINUTES, link, qr })
    }

    pub async fn pair(&self, Pairing { code, label }: Pairing) -> Result<NewToken> {
        // A label that is refused must not cost the code.
        limits::check_length("device's name", &label, limits::NAME)?;
        let person = self.hub.invitations.book().spend(&code, SystemTime::now(), Instant::now())?;
        self.store.issue_token(&self.store.person(person).await?, &label).await
    }
}

fn new_code() -> Result<String> {
    let mut random = [0; 16];
    default_provider().secure_random.fill(&mut random).map_err(|_| {
        Error::new(ErrorCode::Internal, "This machine gave no random numbers. Try again.")
    })?;
    let (number, base) = (u128::from_le_bytes(random), ids::ALPHABET.len() as u128);
    let digit = |place| char::from(ids::ALPHABET[(number / base.pow(place) % base) as usize]);
    Ok((0..LENGTH as u32).map(digit).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_code(now: SystemTime) -> Book {
        let mut book = Book::default();
        book.open("abcde23456".into(), serde_json::from_str("1").unwrap(), now);
        book
    }

    #[test]
    fn a_code_works_once_however_it_is_typed_and_only_in_time() {
        let (now, tick) = (SystemTime::now(), Instant::now());
        let mut book = with_code(now);
        assert!(book.spend(" ABCDE–23456\n", now + Duration::from_mins(14), tick).is_ok());
        assert!(book.spend("abcde23456", now, tick).is_err());
        assert!(with_code(now).spend("abcde23456", now + Duration::from_mins(15), tick).is_err());
    }

    #[test]
    fn a_flood_of_guesses_gets_a_few_hundred_tries_in_a_codes_life() {
        let (now, start) = (SystemTime::now(), Instant::now());
        let mut book = with_code(now);
        let ticks =
            (0..u64::from(MINUTES) * 600).map(|tenth| start + Duration::from_millis(tenth * 100));
        let refusals: Vec<_> =
            ticks.map(|tick| book.spend("x", now, tick).unwrap_err().code).collect();
        assert_eq!(refusals.iter().filter(|&&code| code == ErrorCode::Unauthorized).count(), 304);
        assert!(book.spend("abcde23456", now, start + Duration::from_mins(16)).is_ok());
    }
}
