//! The unofficial client, and nothing that could be tested without WhatsApp.

use std::{
    convert::Infallible,
    fmt::Display,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use skippy_protocol::app::Health;
use tokio::{sync::Notify, time::sleep};
use tokio_util::sync::CancellationToken;
use whatsapp_rust::{
    InboundDurabilityHook, anyhow,
    media::{DocumentOptions, document_message},
    prelude::*,
    wacore::download::{Downloadable, MediaType},
    waproto::codec::{message_decode, message_to_vec},
};

use super::{
    linked::{Handset, Heard, Hearer},
    name_for,
};
use crate::{Doorstep, Enclosure, FILE_MEGABYTES, Fault, Part, Result};

const ABSENT: Duration = Duration::from_secs(30);

pub struct Phone {
    /// It holds the account's keys.
    store: PathBuf,
    /// Weak, since the client holds what hears it, which holds this.
    client: Mutex<Weak<Client>>,
}

impl Phone {
    pub fn new(store: PathBuf) -> Self {
        Self { store, client: Mutex::default() }
    }

    fn client(&self) -> Result<Arc<Client>> {
        let client = self.client.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
        client
            .filter(|it| it.is_logged_in())
            .ok_or_else(|| Fault::later("the phone is not linked just now"))
    }
}

#[async_trait]
impl Handset for Phone {
    async fn run(&self, step: Arc<dyn Doorstep>, hear: Hearer) -> Result<Infallible> {
        let store = SqliteStore::new(&self.store.to_string_lossy()).await.map_err(Fault::later)?;
        let unlinked = Arc::new(Notify::new());
        let (scanning, connected, logged_out) = (step.clone(), step, unlinked.clone());
        let bot = Bot::builder()
            .with_backend(store)
            .skip_history_sync()
            .with_inbound_durability_hook(Hook(hear))
            .on_qr_code(move |code, _| {
                scanning.show_code(&code);
                async {}
            })
            .on_connected(move |_| {
                connected.report(Health::Connected);
                async {}
            })
            .on_logged_out(move |_| {
                logged_out.notify_one();
                async {}
            });
        let running = bot.build().await.map_err(Fault::later)?.spawn();
        let client = running.client();
        *self.client.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&client);
        // It must save its state even when this is dropped.
        let stop = CancellationToken::new();
        let _stopping = stop.clone().drop_guard();
        let ending = tokio::spawn(async move {
            let mut running = running;
            if stop.run_until_cancelled(&mut running).await.is_none() {
                running.shutdown().await;
            }
        });
        // It tries for ever by itself, and says nothing meanwhile.
        let absence = async {
            let mut was_away = false;
            loop {
                sleep(ABSENT).await;
                let is_away = !client.is_connected();
                if std::mem::replace(&mut was_away, is_away) && is_away {
                    break;
                }
            }
        };
        tokio::select! {
            biased;
            () = unlinked.notified() => {
                // With its old keys it would never show a new code.
                for ending in ["", "-wal", "-shm"] {
                    let _ = tokio::fs::remove_file(format!("{}{ending}", self.store.display())).await;
                }
                Err(Fault::LockedOut("the phone has unlinked him".into()))
            }
            _ = ending => Err(Fault::later("the connection ended")),
            () = absence => Err(Fault::later("it cannot be reached")),
        }
    }

    async fn chat_name(&self, chat: &str) -> Option<String> {
        let chat: Jid = chat.parse().ok()?;
        if chat.server != Server::Group {
            return Some(format!("The chat with {}", chat.user));
        }
        Some(self.client().ok()?.groups().get_metadata(&chat).await.ok()?.subject)
    }

    async fn download(&self, source: &str) -> Result<Vec<u8>> {
        let message =
            message_decode(&BASE64_STANDARD.decode(source).map_err(rejected)?).map_err(rejected)?;
        let (_, media) = media(&message).ok_or_else(|| rejected("it holds no file"))?;
        if media.file_length().is_some_and(|length| length > (FILE_MEGABYTES << 20) as u64) {
            return Err(rejected(format!("it is larger than {FILE_MEGABYTES} MB")));
        }
        self.client()?.download(media).await.map_err(rejected)
    }

    async fn send(&self, chat: &str, id: String, part: &Part) -> Result<()> {
        let (client, chat) = (self.client()?, chat.parse::<Jid>().map_err(rejected)?);
        let message = match part.files.first() {
            Some(file) => {
                let upload =
                    client.upload(file.bytes.clone(), MediaType::Document, Default::default());
                let (mimetype, file_name) = (Some(file.media_type()), Some(file.name.clone()));
                let about = DocumentOptions { mimetype, file_name, ..Default::default() };
                document_message(upload.await.map_err(Fault::later)?, about)
            }
            None => wa::Message { conversation: Some(part.text.clone()), ..Default::default() },
        };
        let options = SendOptions::default().with_message_id(id);
        client
            .send_message_with_options(chat, message, options)
            .await
            .map(drop)
            .map_err(Fault::later)
    }

    fn number(&self) -> Result<String> {
        Ok(self.client()?.pn().map(|own| own.user.to_string()).unwrap_or_default())
    }
}

struct Hook(Hearer);

#[async_trait]
impl InboundDurabilityHook for Hook {
    async fn on_messages(
        &self,
        client: Arc<Client>,
        batch: &[InboundMessage],
    ) -> anyhow::Result<()> {
        for inbound in batch {
            if let Some(heard) = heard(inbound, &client) {
                self.0(heard).await.map_err(|fault| anyhow::anyhow!("{fault}"))?;
            }
        }
        Ok(())
    }
}

fn heard(InboundMessage { message, info, .. }: &InboundMessage, client: &Client) -> Option<Heard> {
    let (source, message) = (&info.source, message.get_base_message());
    // A status or a channel is no chat.
    if !matches!(source.chat.server, Server::Pn | Server::Lid | Server::Group) {
        return None;
    }
    let own = [client.pn(), client.lid()];
    let number = [
        own[0].as_ref().filter(|_| source.is_from_me),
        Some(&source.sender),
        source.sender_alt.as_ref(),
    ];
    let number = number.into_iter().flatten().find(|it| it.server == Server::Pn);
    let context = context(message);
    let enclosure = media(message).map(|(name, _)| Enclosure {
        name,
        is_voice: message.audio_message.as_option().is_some_and(|audio| audio.ptt == Some(true)),
        source: BASE64_STANDARD.encode(message_to_vec(message)),
    });
    let text = message.text_content().or(message.get_caption());
    // Such as a reaction, which does not interrupt anybody.
    (text.is_some() || enclosure.is_some()).then_some(Heard {
        id: info.id.to_string(),
        chat: source.chat.to_string(),
        is_own_chat: own
            .iter()
            .flatten()
            .any(|it| (&it.user, &it.server) == (&source.chat.user, &source.chat.server)),
        sender: number
            .map_or_else(|| format!("{}@lid", source.sender.user), |it| it.user.to_string()),
        name: info.push_name.to_string(),
        at: Timestamp::from_second(info.timestamp.timestamp()).ok()?,
        text: text.unwrap_or_default().into(),
        is_forwarded: context.is_some_and(|it| it.is_forwarded == Some(true)),
        replies_to: context.and_then(|it| it.stanza_id.clone()),
        enclosure,
    })
}

/// Its name, and what fetches it.
fn media(message: &wa::Message) -> Option<(String, &dyn Downloadable)> {
    let named = |kind, media_type: &Option<String>| {
        name_for(kind, media_type.as_deref().unwrap_or_default())
    };
    if let Some(document) = message.document_message.as_option() {
        let name =
            document.file_name.clone().unwrap_or_else(|| named("document", &document.mimetype));
        Some((name, document))
    } else if let Some(image) = message.image_message.as_option() {
        Some((named("image", &image.mimetype), image))
    } else {
        let audio = message.audio_message.as_option()?;
        Some((named("audio", &audio.mimetype), audio))
    }
}

fn context(message: &wa::Message) -> Option<&wa::ContextInfo> {
    let contexts = [
        message.extended_text_message.as_option().map(|it| &it.context_info),
        message.document_message.as_option().map(|it| &it.context_info),
        message.image_message.as_option().map(|it| &it.context_info),
        message.audio_message.as_option().map(|it| &it.context_info),
    ];
    contexts.into_iter().flatten().find_map(|context| context.as_option())
}

fn rejected(why: impl Display) -> Fault {
    Fault::Rejected(why.to_string())
}
