//! Files that Skippy hands back.

use std::{
    fs,
    io::{Cursor, read_to_string},
};

use serde_json::{Value, json};
use zip::ZipArchive;

use crate::{
    household::Household,
    model::Act,
    server::{Caller, Server},
};

struct Desk {
    home: Household,
    server: Server,
    owner: Caller,
}

impl Desk {
    async fn new() -> Self {
        let home = Household::new().await;
        let server = home.serve().await;
        let owner = server.caller(&home.token("owner").await);
        Self { home, server, owner }
    }

    /// The turn's answer.
    async fn share(&self, arguments: Value, reply: &'static str) -> Value {
        self.home.model.will([Act::Call("share_file", arguments), Act::Say(reply)]);
        self.owner
            .chat(&fastrand::u64(..).to_string(), "kitchen", "Can I have that as a file?")
            .await
            .ok()
    }

    /// The name and the bytes that its card opens.
    async fn opened(&self, arguments: Value) -> (String, Vec<u8>) {
        let receipt = self.share(arguments, "Here it is.").await["receipts"][0].take();
        assert_eq!(receipt["kind"], "file", "{:?}", self.home.model.last_request().results());
        let id = receipt["itemId"].as_str().unwrap();
        let name = self.owner.get(&format!("/api/file-info?id={id}")).await.ok()["name"].take();
        (name.as_str().unwrap().into(), self.owner.download(id).await.bytes().await.unwrap().into())
    }
}

#[tokio::test]
async fn a_stored_file_comes_back_byte_for_byte_and_only_to_its_owner() {
    let desk = Desk::new().await;
    let bytes = b"\xff\xfe<\0s\0c\0r\0i\0p\0t\0>\0\r\0\n\0";
    let [id, _] = desk.owner.attach("../Zoë \"x\"\r\n.html", bytes).await;
    let (name, opened) = desk.opened(json!({"what": "stored", "id": id})).await;
    assert_eq!((&*name, &*opened), ("Zoë \"x\" .html", &bytes[..]));

    let headers = desk.owner.download(&id).await.headers().clone();
    assert_eq!(headers["content-type"], "application/octet-stream");
    assert_eq!(
        headers["content-disposition"],
        "attachment; filename*=UTF-8''Zo%C3%AB%20%22x%22%20.html"
    );
    let rosa = desk.server.caller(&desk.home.add("Rosa").await);
    assert_eq!(rosa.download(&id).await.status(), 404);

    fs::write(desk.home.path(&name), "Mine").unwrap();
    for _ in 0..2 {
        assert_eq!(desk.home.skippy(&["files", "save"]).await.ok(), "./Zoë \"x\"  (2).html\n");
    }
    assert_eq!(fs::read(desk.home.path("Zoë \"x\"  (2).html")).unwrap(), bytes);
    assert_eq!(fs::read(desk.home.path(&name)).unwrap(), b"Mine");
}

#[tokio::test]
async fn a_note_and_a_list_are_what_the_store_holds() {
    let desk = Desk::new().await;
    let note =
        desk.owner.post("/api/note-write", json!({"text": "Wi-Fi\nUnder the mat"})).await.ok();
    let opened = desk.opened(json!({"what": "note", "id": note["itemId"]})).await;
    assert_eq!(opened, ("Wi-Fi.txt".into(), b"Wi-Fi\nUnder the mat\n".into()));

    let list = json!({"what": "list", "list": "shopping"});
    assert_eq!(desk.share(list.clone(), "It is empty.").await["receipts"], json!([]));
    for (name, list) in [("Milk", "shopping"), ("Taxes", "own")] {
        desk.owner
            .post("/api/todo-store-write", json!({"action": "add", "name": name, "list": list}))
            .await
            .ok();
    }
    assert_eq!(
        desk.opened(list).await,
        ("Shopping list.txt".into(), b"Shopping list\n\n- Milk\n".into())
    );
}

#[tokio::test]
async fn a_sheets_text_stays_text_and_its_numbers_stay_numbers() {
    let desk = Desk::new().await;
    let rows = json!([["=1+1", "@SUM(A1)", "007"], [2.5, null, "-3"]]);
    let (name, bytes) =
        desk.opened(json!({"what": "sheet", "name": "Costs.xlsx", "rows": rows})).await;
    assert_eq!(name, "Costs.xlsx");
    let read = desk.home.read(&name, &bytes).await.ok();
    assert!(read.ends_with("=1+1\t@SUM(A1)\t007\n2.5\t\t-3\n"), "{read}");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let cells = read_to_string(archive.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    assert_eq!((cells.matches("<f").count(), cells.matches("t=\"s\"").count()), (0, 4), "{cells}");
}

#[tokio::test]
async fn a_calendar_file_gives_another_person_the_same_events() {
    let desk = Desk::new().await;
    let title = "Zoë; tea, cake \\ ".repeat(8) + "END:VEVENT";
    for event in [
        json!({"action": "add", "title": title, "start": "2031-03-06T15:30", "repeat": "daily", "location": "Hall, 2"}),
        json!({"action": "add", "title": "Holiday", "start": "2031-03-07"}),
    ] {
        desk.owner.post("/api/calendar-write", event).await.ok();
    }
    let (name, bytes) =
        desk.opened(json!({"what": "calendar", "from": "2031-03-06", "to": "2031-03-08"})).await;
    fs::write(desk.home.path(&name), bytes).unwrap();
    let rosa = desk.server.caller(&desk.home.add("Rosa").await);
    desk.home.skippy(&["calendar", "import", &name, "--as", "Rosa"]).await.ok();

    let seen = async |person: &Caller| {
        let listed = person.get("/api/calendar?from=2031-03-06&to=2031-03-09").await.ok();
        let fields =
            |it: &Value| ["title", "start", "end", "location"].map(|field| it[field].clone());
        listed.as_array().unwrap().iter().map(fields).collect::<Vec<_>>()
    };
    assert_eq!(seen(&rosa).await.len(), 4);
    assert_eq!(seen(&rosa).await, seen(&desk.owner).await);
}

#[tokio::test]
async fn he_may_say_that_he_made_a_file_only_if_he_did() {
    let desk = Desk::new().await;
    desk.owner
        .post("/api/todo-store-write", json!({"action": "add", "name": "Milk", "list": "shopping"}))
        .await
        .ok();
    let sheet = json!({"what": "sheet", "name": "Budget", "rows": [["Rent", 900]]});
    let list = json!({"what": "list", "list": "shopping"});
    let mut stopped = Vec::new();
    for (arguments, claim) in [
        (&sheet, "I've made the budget spreadsheet."),
        (&sheet, "I've attached the budget."),
        (&sheet, "I've put that in a spreadsheet for you."),
        (&sheet, "Done, the budget sheet is attached below."),
        (&list, "Here's the shopping list as a file."),
        (&list, "I've exported your shopping list."),
        (&list, "I've saved the shopping list as a text file."),
        (&list, "I've shared the shopping list with you."),
    ] {
        if desk.share(arguments.clone(), claim).await["reply"] != claim {
            stopped.push(claim);
        }
    }
    assert_eq!(stopped, [""; 0]);

    for claim in
        ["I've emailed the budget to Rosa.", "I've added the budget meeting to your calendar."]
    {
        assert_ne!(desk.share(sheet.clone(), claim).await["reply"], claim);
    }
    for claim in [
        "I've shared the shopping list with Rosa.",
        "I've sent the shopping list.",
        "I've put eggs in the shopping list.",
    ] {
        assert_ne!(desk.share(list.clone(), claim).await["reply"], claim);
    }
    let claim = "I've attached the rota.";
    assert_ne!(desk.share(json!({"what": "sheet"}), claim).await["reply"], claim);
}
