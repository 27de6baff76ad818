//! What paid calls have cost the household.

use jiff::Timestamp;
use skippy_protocol::Result;

use crate::Store;
use crate::record::now;

impl Store {
    pub async fn spend(&self, dollars: f64) -> Result<()> {
        let write = sqlx::query("INSERT INTO spending VALUES (?, ?)").bind(now()).bind(dollars);
        self.attempt("note what a call cost", write.execute(&self.writer)).await?;
        Ok(())
    }

    pub async fn spent_since(&self, start: Timestamp) -> Result<f64> {
        let read = sqlx::query_scalar("SELECT total(dollars) FROM spending WHERE at >= ?")
            .bind(start.as_microsecond());
        self.attempt("read the day's spending", read.fetch_one(&self.readers)).await
    }
}
