//! What Skippy says in a conversation without being asked just then. It goes back the way that an
//! earlier turn came.

use jiff::Timestamp;
use skippy_protocol::app::Notice;
use skippy_protocol::{Alert, Result};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::doors::{NewParcel, Way};
use crate::{AudienceId, PersonId, Record, ids};

pub(crate) struct Unasked<'a> {
    pub after_turn: &'a str,
    /// The id of what it is about, and what there is to say of that.
    pub matter: &'a str,
    pub news: &'a str,
    /// For a notification or a call.
    pub heading: &'a str,
    pub text: &'a str,
    /// The words are not Skippy's own.
    pub outside: bool,
    pub at: Timestamp,
    /// If it has not left by then, it is not sent.
    pub lapses: Option<Timestamp>,
}

impl Record {
    /// The thread that a turn came by, if that was a door which is still open.
    pub async fn way_back(&self, turn_id: &str) -> Result<Option<Way>> {
        let read =
            async { self.way_back_in(&mut *self.store.readers.acquire().await?, turn_id).await };
        self.store.attempt("look up the thread", read).await
    }

    /// Whether a message in the conversation has yet to get its reply, which nothing should overtake.
    pub async fn is_being_answered(&self, conversation_id: &str) -> Result<bool> {
        let read = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM letters WHERE body NOT NULL AND door || ':' || thread = ?2)
                 OR EXISTS (SELECT 1 FROM turns t CROSS JOIN conversations c ON c.id = t.conversation_id
                            WHERE t.state = 'running' AND c.audience_id = ?1 AND c.client_id = ?2)",
        );
        let read = read.bind(self.audience).bind(conversation_id).fetch_one(&self.store.readers);
        self.store.attempt("read the conversation", read).await
    }

    /// Records it as a turn with no question, and posts it. Gives that turn's row, or None if it is no news.
    pub(crate) async fn speak_up(
        &self,
        connection: &mut SqliteConnection,
        Unasked { after_turn, matter, news, heading, text, outside, at, lapses }: Unasked<'_>,
    ) -> sqlx::Result<Option<i64>> {
        if !self.is_news(connection, matter, news, at).await? {
            return Ok(None);
        }
        let key = format!("unasked {matter}");
        let turn = sqlx::query_as(
            "INSERT INTO turns (public_id, conversation_id, audience_id, person_id, client_id,
                                surface, spoken, state, way_back)
             SELECT ?, conversation_id, audience_id, person_id, ?, surface, FALSE, 'done', way_back
             FROM turns WHERE public_id = ? AND audience_id = ? RETURNING id, person_id",
        );
        let turn = turn.bind(ids::turn_id()).bind(&key).bind(after_turn).bind(self.audience);
        let (turn, person): (i64, PersonId) = turn.fetch_one(&mut *connection).await?;
        let message = sqlx::query(
            "INSERT INTO messages (conversation_id, turn_id, at, text, outside)
             SELECT conversation_id, id, ?2, ?3, ?4 FROM turns WHERE id = ?1;
             UPDATE conversations SET updated_at = ?2, closed = FALSE
             WHERE id = (SELECT conversation_id FROM turns WHERE id = ?1)",
        );
        let message = message.bind(turn).bind(at.as_microsecond()).bind(text).bind(outside);
        message.execute(&mut *connection).await?;

        let text = text.to_owned();
        if let Some(way) = self.way_back_in(connection, after_turn).await? {
            let parcel = NewParcel { key: key.clone(), way, person, text, files: Vec::new() };
            parcel.insert(connection, None).await?;
        } else if !self.is_test() {
            let (id, item_id, heading) = (ids::turn_id(), matter.into(), heading.into());
            // A group that can no longer be written to has no Inbox, so whoever asked there is told.
            let audience = if self.is_a_group(connection).await? {
                AudienceId(person.0)
            } else {
                self.audience
            };
            Self { audience, ..self.clone() }
                .post(connection, &Alert::new(id, item_id, heading, text, at))
                .await?;
        }
        let limit = sqlx::query(
            "UPDATE parcels SET lapses_at = ?1 WHERE key = ?2; UPDATE outbox SET lapses_at = ?1 WHERE item_id = ?3",
        );
        limit
            .bind(lapses.map(Timestamp::as_microsecond))
            .bind(key)
            .bind(matter)
            .execute(connection)
            .await?;
        Ok(Some(turn))
    }

    /// Once what `speak_up` wrote is committed.
    pub(crate) fn announce_speech(&self, conversation_id: &str) {
        self.announce(Notice::ConversationChanged { conversation_id: conversation_id.into() });
        self.announce(Notice::InboxChanged);
        self.store.ring();
    }

    async fn is_a_group(&self, connection: &mut SqliteConnection) -> sqlx::Result<bool> {
        sqlx::query_scalar("SELECT count(*) FROM groups WHERE stand_in = ?")
            .bind(self.audience)
            .fetch_one(connection)
            .await
    }

    async fn way_back_in(
        &self,
        connection: &mut SqliteConnection,
        turn_id: &str,
    ) -> sqlx::Result<Option<Way>> {
        let read = sqlx::query_scalar(
            "SELECT way_back FROM turns WHERE public_id = ?1 AND audience_id = ?2
               AND way_back ->> 'connection' IN (SELECT id FROM connections)
               AND NOT EXISTS (SELECT 1 FROM groups WHERE stand_in = ?2 AND company = 'clients')",
        );
        let way: Option<Json<Way>> =
            read.bind(turn_id).bind(self.audience).fetch_optional(connection).await?;
        Ok(way.map(Json::into_inner))
    }
}
