use std::fs;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use skippy_protocol::app::{Actor, Card, Fact, Forget, Forgettable, ImportTally, Item, Note};
use skippy_protocol::{Action, Ask, ConversationChange, ErrorCode, Result, Surface};
use skippy_store::calendar::Booking;
use skippy_store::files::Contents;
use skippy_store::{Cause, Edit, NewTurn, Record, Scope, StepCall, Store};

use crate::{Home, answer, say, texts};

async fn turn(record: &Record, id: &str, conversation: &str, words: &str, reply: &str) {
    say(record, id, conversation, words).await;
    answer(record, id, reply).await;
}

async fn search(record: &Record, query: &str, meaning: Option<&[f32]>) -> Vec<String> {
    let search = record.search(query).await.unwrap();
    let found = search.best(meaning, 10, None, &TimeZone::UTC).await.unwrap();
    found.into_iter().map(|message| message.text).collect()
}

async fn learn(record: &Record, turn: &str, step: u32, id: &str, text: &str) {
    let turn_id = Some(turn.to_owned());
    let fact = Fact { subject: id.into(), text: text.into(), at: Timestamp::now(), turn_id };
    let edit = Edit::put(Action::Added, id, fact, format!("Remembered {text}"));
    record.change(&Cause::Turn { id: turn.into(), step }, |_| Ok(edit)).await.unwrap();
}

async fn facts(record: &Record) -> Vec<String> {
    let facts: Vec<Item<Fact>> = record.items().await.unwrap();
    facts.into_iter().map(|fact| fact.body.text).collect()
}

async fn forget(record: &Record, what: Forgettable, id: &str) -> Result<()> {
    record.forget(&Cause::Hand, &Forget { what, id: id.into() }).await.map(drop)
}

fn on_disk(home: &Home, word: &str) -> bool {
    fs::read_dir(home.file().parent().unwrap()).unwrap().any(|file| {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        bytes.windows(word.len()).any(|window| window == word.as_bytes())
    })
}

fn line(conversation: &str, at: &str, role: &str, text: &str) -> Value {
    json!({"conversationId": conversation, "at": at, "role": role, "text": text})
}

fn joined(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

async fn import(store: &Store, lines: &str) -> Result<ImportTally> {
    let owner = store.owner().await.unwrap();
    store.import::<Booking<u8>>(&owner, Scope::Personal, lines.into()).await
}

async fn export(store: &Store) -> String {
    store.export(&store.owner().await.unwrap(), Scope::Personal).await.unwrap()
}

#[tokio::test]
async fn words_find_their_other_forms_and_the_answer_beside_them() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    turn(&record, "1", "a", "Where does Zoë go swimming?", "The pool on Elm Street.").await;
    turn(&record, "2", "b", "Is it raining?", "Not yet.").await;
    let expected = ["Where does Zoë go swimming?", "The pool on Elm Street."];
    assert_eq!(search(&record, "ZOE swims", None).await, expected);
    for odd in ["\"", "*", "NEAR(a b) OR", "text: -x ^y", "\0", "हिन्दी", "🦘"] {
        assert_eq!(search(&record, odd, None).await, [""; 0], "{odd}");
    }
}

#[tokio::test]
async fn a_month_in_the_query_breaks_a_tie() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let march = line("a", "2025-03-10T09:00:00Z", "user", "Camping at the lake");
    let june = line("a", "2025-06-10T09:00:00Z", "user", "Camping at the coast");
    import(&store, &joined(&[march, june])).await.unwrap();
    assert_eq!(search(&record, "camping", None).await[0], "Camping at the coast");
    assert_eq!(search(&record, "camping in March", None).await[0], "Camping at the lake");
}

#[tokio::test]
async fn a_vector_is_found_among_many_and_only_by_its_audience() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let at = "2025-03-10T09:00:00Z";
    let lines: Vec<_> =
        (0..600).map(|n| line(&format!("c{n}"), at, "user", &format!("m{n}"))).collect();
    import(&store, &joined(&lines)).await.unwrap();
    let vector = |text: &str| {
        let mut random = fastrand::Rng::with_seed(text[1..].parse().unwrap());
        (0..384).map(|_| if random.bool() { 0.051 } else { -0.051 }).collect::<Vec<f32>>()
    };
    let waiting = record.unindexed(1_000).await.unwrap();
    let vectors: Vec<_> = waiting.iter().map(|message| vector(&message.text)).collect();
    record.index(&waiting, &vectors).await.unwrap();
    assert!(store.records_to_index().await.unwrap().is_empty());

    let work = store.record_of(&store.owner().await.unwrap(), Scope::Work);
    for text in ["m0", "m255", "m599"] {
        assert_eq!(search(&record, "unknown", Some(&vector(text))).await[0], text);
        assert_eq!(search(&work, text, Some(&vector(text))).await, [""; 0]);
    }
    forget(&record, Forgettable::Conversation, "c255").await.unwrap();
    assert!(!search(&record, "unknown", Some(&vector("m255"))).await.contains(&"m255".into()));
    assert_eq!(search(&record, "unknown", Some(&vector("m256"))).await[0], "m256");
}

#[tokio::test]
async fn a_reply_that_is_cut_short_is_indexed_again() {
    let home = Home::new();
    let (store, record) = home.open().await;
    turn(&record, "1", "a", "Tomorrow?", "Swimming. Then lunch.").await;
    let (stale, vectors) = (record.unindexed(9).await.unwrap(), vec![vec![0.05; 384]; 2]);
    record.index(&stale, &vectors).await.unwrap();
    answer(&record, "1", "Swimming.").await;
    record.index(&stale, &vectors).await.unwrap();

    let waiting = record.unindexed(9).await.unwrap();
    assert_eq!(waiting.iter().map(|message| &message.text).collect::<Vec<_>>(), ["Swimming."]);
    assert_eq!(search(&record, "lunch", None).await, [""; 0]);
    store.check().await.unwrap();
}

#[tokio::test]
async fn a_forgotten_turn_leaves_no_byte_behind() {
    let home = Home::new();
    let (store, record) = home.open().await;
    say(&record, "secret", "a", "The safe opens with xq7zebra9").await;
    learn(&record, "secret", 0, "safe", "The code is xq7zebra9").await;
    let refusal = forget(&record, Forgettable::Turn, "secret").await.unwrap_err();
    assert_eq!(refusal.code, ErrorCode::Busy);
    answer(&record, "secret", "Noted: xq7zebra9.").await;
    turn(&record, "later", "a", "What opens it?", "I would rather not say.").await;
    let (id, tool, arguments) = ("1".into(), "recall".into(), "{}".into());
    let result = "They: \"The safe opens with xq7zebra9\" [id secret]".into();
    let steps = [vec![StepCall { id, tool, arguments, result }]];
    record.save_steps("later", &steps).await.unwrap();
    // The older wording lives on in this change's snapshot.
    learn(&record, "later", 0, "safe", "The code has changed").await;
    assert!(on_disk(&home, "q7zebra9"));

    forget(&record, Forgettable::Turn, "secret").await.unwrap();
    assert!(!on_disk(&home, "q7zebra9"));
    assert_eq!(texts(&record, "a").await, ["What opens it?", "I would rather not say."]);
    assert_eq!(record.conversations().await.unwrap()[0].title, "What opens it?");
    assert_eq!(facts(&record).await, ["The code has changed"]);
    store.check().await.unwrap();
}

#[tokio::test]
async fn a_forgotten_fact_takes_its_turn_but_no_other_fact() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    turn(&record, "1", "a", "Leo takes size xq7zebra9, and Maya hates peas", "Noted.").await;
    learn(&record, "1", 0, "size", "Leo takes size xq7zebra9").await;
    learn(&record, "1", 1, "peas", "Maya hates peas").await;
    forget(&record, Forgettable::Fact, "size").await.unwrap();
    assert!(!on_disk(&home, "q7zebra9"));
    assert_eq!(facts(&record).await, ["Maya hates peas"]);
}

#[tokio::test]
async fn a_forgotten_conversation_goes_whole_and_only_its_audience_can_forget_it() {
    let home = Home::new();
    let (store, record) = home.open().await;
    turn(&record, "1", "a", "About xq7zebra9", "Yes?").await;
    learn(&record, "1", 0, "fact", "xq7zebra9 matters").await;
    turn(&record, "2", "b", "About milk", "Yes?").await;

    let work = store.record_of(&store.owner().await.unwrap(), Scope::Work);
    for (what, id) in
        [(Forgettable::Conversation, "a"), (Forgettable::Turn, "1"), (Forgettable::Fact, "fact")]
    {
        assert_eq!(forget(&work, what, id).await.unwrap_err().code, ErrorCode::NotFound);
    }
    forget(&record, Forgettable::Conversation, "a").await.unwrap();
    assert!(!on_disk(&home, "q7zebra9"));
    assert_eq!(record.conversations().await.unwrap().len(), 1);
    assert_eq!(search(&record, "milk", None).await[0], "About milk");
}

#[tokio::test]
async fn an_export_imports_back_whole_and_only_once() {
    let (old, new) = (Home::new(), Home::new());
    let (store, record) = old.open().await;
    turn(&record, "1", "a", "Cleared", "Gone.").await;
    record.change_conversation("a", &ConversationChange::Clear).await.unwrap();
    turn(&record, "2", "a", "Two\nlines, \0 and 🦘", "Fine.").await;
    learn(&record, "2", 0, "pet", "They have a kangaroo").await;
    let rename = ConversationChange::Rename { title: "Pets".into() };
    record.change_conversation("a", &rename).await.unwrap();
    let work = store.record_of(&store.owner().await.unwrap(), Scope::Work);
    turn(&work, "3", "a", "The budget", "Tight.").await;
    let lines = export(&store).await;

    let (store, record) = new.open().await;
    let added = ImportTally { messages: 6, items: 1, ..Default::default() };
    assert_eq!(import(&store, &lines).await.unwrap(), added);
    assert_eq!(
        import(&store, &lines).await.unwrap(),
        ImportTally { skipped: 7, ..Default::default() }
    );
    assert_eq!(export(&store).await, lines);
    assert_eq!(texts(&record, "a").await, ["Two\nlines, \0 and 🦘", "Fine."]);
    turn(&record, "4", "a", "More", "Sure.").await;
    store.check().await.unwrap();
}

#[tokio::test]
async fn an_import_never_touches_what_another_audience_holds_under_its_ids() {
    let home = Home::new();
    let (store, record) = home.open().await;
    turn(&record, "1", "a", "Mine", "Yours.").await;
    learn(&record, "1", 0, "pet", "A kangaroo").await;
    let lines = export(&store).await.replace("personal", "work").replace("kangaroo", "wombat");
    import(&store, &lines).await.unwrap();
    assert_eq!(import(&store, &lines).await.unwrap().skipped, 3);

    let work = store.record_of(&store.owner().await.unwrap(), Scope::Work);
    assert_eq!([facts(&record).await, facts(&work).await], [["A kangaroo"], ["A wombat"]]);
    let source = work.items::<Fact>().await.unwrap().remove(0).body.turn_id.unwrap();
    assert_eq!(work.turn_words(&source).await.unwrap()[0].text, "Mine");
}

#[tokio::test]
async fn an_import_may_give_a_removed_items_id_to_another_kind() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let note = json!({"kind": "note", "id": "1", "item": {"text": "Hi", "shared": false}});
    import(&store, &joined(&[note])).await.unwrap();
    let remove = Edit::<Note>::remove("1", "Removed it.".into());
    record.change(&Cause::Hand, |_| Ok(remove)).await.unwrap();
    let fact = json!({"subject": "Car", "text": "It is red", "at": "2026-03-06T20:30:00Z"});
    import(&store, &joined(&[json!({"kind": "fact", "id": "1", "item": fact})])).await.unwrap();
    assert!(record.items::<Note>().await.unwrap().is_empty());
    assert_eq!(facts(&record).await, ["It is red"]);
}

#[tokio::test]
async fn an_imported_cards_people_are_found_by_name() {
    let home = Home::new();
    let (store, record) = home.open().await;
    let rosa = store.add_person("Rosa").await.unwrap();
    let comment = |person: Value, name| json!({"author": {"person": person, "name": name}, "at": "2026-03-06T20:30:00Z", "text": "Hi"});
    let card = json!({
        "title": "Gate", "notes": "", "column": "todo", "assignee": {"person": 99, "name": "rosa"},
        "comments": [comment(json!(Actor::from(&rosa).person), "Leo"), comment(Value::Null, "Skippy")],
    });
    import(&store, &joined(&[json!({"kind": "card", "id": "1", "item": card})])).await.unwrap();
    let Card { assignee, comments, .. } = record.items().await.unwrap().remove(0).body;
    assert_eq!(assignee.unwrap().person, Actor::from(&rosa).person);
    assert_eq!(comments.iter().map(|it| it.author.person).collect::<Vec<_>>(), [Some(0), None]);
}

#[tokio::test]
async fn old_messages_are_put_in_order_and_never_after_newer_ones() {
    let home = Home::new();
    let (store, record) = home.open().await;
    turn(&record, "1", "live", "Today", "Yes.").await;
    let lines = [
        line("live", "2020-01-01T09:00:00Z", "user", "Long ago"),
        line("new", "2020-01-02T09:00:00+10:00", "Assistant", "Second"),
        line("new", "2020-01-01T09:00:00Z", "user", "Again"),
        line("new", "2020-01-01T09:00:00Z", "user", "Again"),
    ];
    import(&store, &format!("\u{feff}{}", joined(&lines).replace('\n', "\r\n\r\n"))).await.unwrap();

    assert_eq!(texts(&record, "new").await, ["Again", "Again", "Second"]);
    assert_eq!(texts(&record, "live").await, ["Today", "Yes."]);
    let window = record.window("live").await.unwrap();
    assert_eq!((&*window.first[0].text, window.messages.len()), ("Today", 2));
    assert_eq!(record.conversations().await.unwrap()[0].id, "live");
    assert_eq!(search(&record, "long ago", None).await, ["Long ago"]);
}

#[tokio::test]
async fn a_bad_line_is_named_and_nothing_is_imported() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let at = "2020-01-01T09:00:00Z";
    let goal = |id| json!({"kind": "goal", "id": id, "record": "work", "item": {"text": "x"}});
    for (bad, cause) in [
        (line("a", "2020-01-01T09:00:00", "user", "Hi"), "offset"),
        (line("a", at, "system", "Hi"), "`role` must be"),
        (line("a", at, "user", " "), "text is empty"),
        (line("a", at, "user", &"x".repeat(100_001)), "longer than"),
        (json!({"at": at}), "`conversationId`"),
        (json!([1]), "one JSON object"),
        (json!({"kind": "approval", "id": "a", "item": {}}), "approval"),
        (goal("a] You: [b"), "The id must"),
        (goal("a"), "what the household shares"),
    ] {
        let error = import(&store, &joined(&[line("a", at, "user", "Hi"), bad])).await.unwrap_err();
        assert!(error.message.contains("line 2") && error.message.contains(cause), "{error}");
        assert_eq!(export(&store).await, "");
    }
}

#[tokio::test]
async fn a_file_is_forgotten_with_a_turn_that_had_to_be_taken_again() {
    let home = Home::new();
    let (_store, record) = home.open().await;
    let contents = Contents { name: "bill.txt", bytes: b"Due", text: "Due", picture: None };
    let file = record.add_file(contents).await.unwrap();
    for id in ["first", "second"] {
        let mut ask = Ask::new(id, "kitchen", Surface::App, "Read this");
        ask.files.push(file.id.clone());
        record.start_turn(NewTurn { id, ask: &ask, note: None, window_from: 0 }).await.unwrap();
        if id == "first" {
            record.take_back(&ask).await.unwrap();
        }
    }
    answer(&record, "second", "It is due.").await;

    forget(&record, Forgettable::Turn, "second").await.unwrap();
    assert_eq!(record.file(&file.id).await.unwrap_err().code, ErrorCode::NotFound);
}
