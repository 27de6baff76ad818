//! The store through its public interface, on real files.
#![cfg(test)]

mod backups;
mod conversations;
mod file;
mod fuzz;
mod items;
mod jobs;
mod memory;
mod people;
mod picking;
mod transcripts;

use std::path::PathBuf;

use skippy_protocol::{Ask, Surface};
use skippy_store::{NewTurn, Record, Reply, Scope, Store};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("new folder?/skippy.db")
    }

    async fn open(&self) -> (Store, Record) {
        let store = Store::open(&self.file()).await.unwrap();
        let record = store.record_of(&store.owner().await.unwrap(), Scope::Personal);
        (store, record)
    }

    /// Changes the file as another program would.
    async fn edit(&self, sql: &'static str) {
        let options = SqliteConnectOptions::new().filename(self.file()).foreign_keys(false);
        let mut connection = options.connect().await.unwrap();
        sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    }
}

/// Starts a turn whose id and client id are both `id`.
async fn say(record: &Record, id: &str, conversation: &str, text: &str) {
    let ask = Ask::new(id, conversation, Surface::App, text);
    record.start_turn(NewTurn { id, ask: &ask, note: None, window_from: 0 }).await.unwrap();
}

async fn answer(record: &Record, id: &str, text: &str) {
    let reply = Reply { text: text.into(), model: Some("tiny".into()), ..Reply::default() };
    record.end_turn(id, &reply, &Default::default()).await.unwrap();
}

async fn texts(record: &Record, conversation: &str) -> Vec<String> {
    let messages = record.messages(conversation, None).await.unwrap();
    messages.into_iter().map(|message| message.text).collect()
}
