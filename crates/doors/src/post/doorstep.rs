//! Keeps what a member of the household sent, and nothing of a stranger's.

use async_trait::async_trait;
use jiff::Timestamp;
use skippy_messengers::{Doorstep, Gathering, Letter, Result, Sender, Thread};
use skippy_protocol::app::{Company, Group, Health, Stranger};
use skippy_store::{Person, doors::Arrival, limits};

use super::Porter;
use crate::qr;

#[async_trait]
impl Doorstep for Porter {
    async fn leave(&self, letter: Letter) -> Result<bool> {
        if self.member(&letter.sender).await?.is_none() {
            let Sender { address, name, .. } = letter.sender;
            let stranger =
                Stranger { door: self.surface, address: short(&address), name: short(&name) };
            if self.household.connections.note_stranger(stranger) {
                self.store().announce_doors();
            }
            return Ok(false);
        }
        let mut kept = &letter;
        let wordless;
        if let Some(gathering) = &letter.group
            && self.group(gathering).await?.company == Company::Clients
        {
            // It is kept only so that the person is told once.
            wordless = Letter {
                sender: letter.sender.clone(),
                group: letter.group.clone(),
                ..Letter::default()
            };
            kept = &wordless;
        }
        let arrival = Arrival { id: &letter.id, thread: &kept.thread, at: letter.at, body: kept };
        self.store().keep_letter(self.connection(), arrival).await?;
        Ok(true)
    }

    async fn meet(&self, gathering: &Gathering) -> Result<()> {
        Ok(self.group(gathering).await.map(drop)?)
    }

    async fn thread(&self, id: &str) -> Result<Option<Thread>> {
        let so_far = self.store().thread_so_far(self.connection(), id).await?;
        Ok(so_far.map(|it| Thread { first: it.first, in_the_last_hour: it.in_the_last_hour }))
    }

    async fn threads(&self) -> Result<Vec<String>> {
        Ok(self.store().latest_threads(self.connection()).await?)
    }

    async fn bookmark(&self, name: &str) -> Result<Option<String>> {
        Ok(self.store().bookmark(&self.connection().id, &format!("door {name}")).await?)
    }

    async fn set_bookmark(&self, name: &str, value: &str) -> Result<()> {
        Ok(self
            .store()
            .set_bookmark(&self.connection().id, &format!("door {name}"), Some(value))
            .await?)
    }

    fn since(&self) -> Timestamp {
        self.connection().since
    }

    fn report(&self, health: Health) {
        self.vitals.report(health);
    }

    fn show_code(&self, code: &str) {
        self.report(
            qr::rows(code).map_or_else(
                |it| Health::Failing { message: it.message },
                |qr| Health::Scan { qr },
            ),
        );
    }
}

impl Porter {
    pub(super) async fn member(&self, sender: &Sender) -> skippy_protocol::Result<Option<Person>> {
        let (store, connection) = (self.store(), self.connection());
        let known = store.person_at(self.surface, &sender.address).await?;
        let holder = connection.person.filter(|_| sender.holds_account);
        let Some(holder) = holder.filter(|&id| known.as_ref().is_none_or(|it| it.id != id)) else {
            return Ok(known);
        };
        store.vouch(self.surface, &sender.address, holder, Some(&connection.id)).await?;
        store.person(holder).await.map(Some)
    }

    pub(super) async fn group(
        &self,
        Gathering { id, name, has_clients }: &Gathering,
    ) -> skippy_protocol::Result<Group> {
        let company = if *has_clients { Company::Clients } else { Company::Outsiders };
        self.store()
            .meet_group(Group { door: self.surface, id: id.clone(), name: short(name), company })
            .await
    }
}

fn short(text: &str) -> String {
    limits::one_line(text).chars().take(limits::ID).collect()
}
