//! What a background read is given.

use jiff::Timestamp;
use skippy_store::follow::{Line, Read};

use crate::{Home, answer, say};

fn texts(lines: Vec<Line>) -> Vec<String> {
    lines.into_iter().map(|line| line.text).collect()
}

#[tokio::test]
async fn lines_go_by_their_own_times_after_the_clock_has_gone_back() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    for second in ["10", "30", "5", "25"] {
        say(&record, second, "kitchen", second).await;
        answer(&record, second, second).await;
    }
    home.edit("UPDATE messages SET at = text * 1000000").await;

    for (since, wanted) in [(20, &["30", "30", "25", "25"][..]), (28, &["30", "30"]), (40, &[])] {
        let since = Timestamp::from_second(since).unwrap();
        let unread = record.unread("kitchen", Read::Items, since, 10).await.unwrap();
        assert_eq!(texts(unread.new), wanted);
        assert_eq!(texts(record.lines_since(since, 10).await.unwrap()), wanted);
    }
}
