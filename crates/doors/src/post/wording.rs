//! What a door tells the model, and what it writes around the model's words.

use serde_json::json;
use skippy_messengers::Letter;
use skippy_protocol::{Action, ItemKind, Receipt, Result, TurnState, app::Approval};
use skippy_remote::PairingLink;
use skippy_store::{Person, limits, summaries};
use skippy_tools::{memory::quoting::quoted, messages::door_name};

use super::{Porter, approving::CODE};

const LONGEST_REASON: usize = 400;

#[derive(Default)]
pub(super) struct Reply {
    /// Each is a paragraph.
    pub lines: Vec<String>,
    receipts: Vec<Receipt>,
}

impl Reply {
    pub fn take(&mut self, state: TurnState) {
        match state {
            TurnState::Done(answer) => {
                self.lines.push(answer.reply.trim().into());
                self.receipts = answer.receipts;
            }
            TurnState::Failed { error, receipts, .. } => {
                self.lines.extend([
                    format!("I could not finish that. {}", error.message),
                    summaries(&receipts),
                ]);
                self.receipts = receipts;
            }
            TurnState::Running => {}
        }
    }
}

impl Porter {
    pub(super) fn aside(&self, letter: &Letter, speaker: &Person, unread: &[String]) -> String {
        let name = speaker
            .speaker
            .as_ref()
            .map(|it| if it.name.is_empty() { &letter.sender.name } else { &it.name });
        let who = name.map_or("They".into(), |name| quoted(name, limits::NAME));
        let mut aside = format!(
            "{who} wrote this by {}, which shows your reply as plain text.",
            door_name(self.surface)
        );
        if !letter.subject.is_empty() {
            aside += &format!(" Its subject is {}.", quoted(&letter.subject, limits::TITLE));
        }
        for reason in unread {
            aside += &format!(
                " They are told this above your reply: {}",
                quoted(reason, LONGEST_REASON)
            );
        }
        aside
    }

    /// The text, and the ids of the files that go with it.
    pub(super) async fn worded(
        &self,
        Reply { mut lines, receipts }: Reply,
        speaker: &Person,
    ) -> Result<(String, Vec<String>)> {
        let (mut files, mut links, hub) = (Vec::new(), Vec::new(), self.hub_for(speaker).await);
        for Receipt { action, kind, item_id, .. } in receipts {
            let Some(id) = item_id.filter(|_| action != Action::Removed) else { continue };
            if kind == ItemKind::File {
                files.push(id);
            } else if kind == ItemKind::Approval {
                let waiting = self.household.mind.record_of(speaker).items::<Approval>().await?;
                let ask = |summary| {
                    format!("{summary}\nReply “approve {id:.CODE$}” or “decline {id:.CODE$}”.")
                };
                lines.extend(
                    waiting.into_iter().find(|it| it.id == id).map(|it| ask(it.body.summary)),
                );
            } else if let Some(hub) = &hub {
                let link = format!("{hub}/#item={}:{id}", json!(kind).as_str().unwrap_or_default());
                links.extend((!links.contains(&link)).then_some(link));
            }
        }
        lines.retain(|line| !line.is_empty());
        Ok(([lines.join("\n\n")].into_iter().chain(links).collect::<Vec<_>>().join("\n"), files))
    }

    /// Outsiders are not told where the house is, and nobody's Hub could open their items.
    async fn hub_for(&self, speaker: &Person) -> Option<String> {
        if speaker.walled || !self.household.settings().await.links {
            return None;
        }
        let PairingLink { away, addresses, .. } = self.household.hub_status().await.into();
        away.into_iter().chain(addresses).find(|address| address.starts_with("https:"))
    }
}
