//! The linked device, with a fake in place of its crate.

use std::{
    collections::HashMap,
    convert::Infallible,
    sync::{Arc, Mutex},
};

use async_trait::async_trait;
use jiff::Timestamp;
use skippy_protocol::app::Health;

use super::linked::{Handset, Heard, Hearer, Linked};
use crate::*;

const MEMBER: &str = "447700900001";
const FRIEND: &str = "447700900002";

#[derive(Default)]
struct World {
    coming: Mutex<Vec<Heard>>,
    sent: Mutex<Vec<(String, String, String)>>,
    left: Mutex<Vec<Letter>>,
    bookmarks: Mutex<HashMap<String, String>>,
    disk_is_full: Mutex<bool>,
}

#[async_trait]
impl Handset for Arc<World> {
    async fn run(&self, _: Arc<dyn Doorstep>, hear: Hearer) -> Result<Infallible> {
        let coming = self.coming.lock().unwrap().clone();
        for heard in coming {
            hear(heard).await?;
            self.coming.lock().unwrap().remove(0);
        }
        Err(Fault::later("no more"))
    }
    async fn chat_name(&self, _: &str) -> Option<String> {
        Some("Five-a-side".into())
    }
    async fn download(&self, _: &str) -> Result<Vec<u8>> {
        unreachable!()
    }
    async fn send(&self, chat: &str, id: String, part: &Part) -> Result<()> {
        self.sent.lock().unwrap().push((chat.into(), id, part.text.clone()));
        Ok(())
    }
    fn number(&self) -> Result<String> {
        unreachable!()
    }
}

#[async_trait]
impl Doorstep for World {
    async fn leave(&self, letter: Letter) -> Result<bool> {
        if *self.disk_is_full.lock().unwrap() {
            return Err(Fault::later("full"));
        }
        let is_wanted = letter.sender.address == MEMBER;
        self.left.lock().unwrap().extend(is_wanted.then_some(letter));
        Ok(is_wanted)
    }
    async fn meet(&self, _: &Gathering) -> Result<()> {
        unreachable!("a chat with no tag is not listed")
    }
    async fn thread(&self, _: &str) -> Result<Option<Thread>> {
        unreachable!()
    }
    async fn threads(&self) -> Result<Vec<String>> {
        unreachable!()
    }
    async fn bookmark(&self, name: &str) -> Result<Option<String>> {
        Ok(self.bookmarks.lock().unwrap().get(name).cloned())
    }
    async fn set_bookmark(&self, name: &str, value: &str) -> Result<()> {
        self.bookmarks.lock().unwrap().insert(name.into(), value.into());
        Ok(())
    }
    fn since(&self) -> Timestamp {
        Timestamp::UNIX_EPOCH
    }
    fn report(&self, _: Health) {}
    fn show_code(&self, _: &str) {}
}

fn at(second: i64, sender: &str, text: &str) -> Heard {
    Heard {
        id: format!("ID{second}"),
        chat: "team@g.us".into(),
        sender: sender.into(),
        name: if sender == MEMBER { "Leo" } else { "Sam" }.into(),
        at: Timestamp::from_second(second).unwrap(),
        text: text.into(),
        ..Heard::default()
    }
}

fn linked() -> (Arc<World>, Linked<Arc<World>>) {
    let world = Arc::new(World::default());
    (world.clone(), Linked::new(world))
}

async fn deliver(
    world: &Arc<World>,
    door: &dyn Door,
    coming: impl IntoIterator<Item = Heard>,
) -> Vec<Letter> {
    world.coming.lock().unwrap().extend(coming);
    door.listen(world.clone()).await.unwrap_err();
    std::mem::take(&mut world.left.lock().unwrap())
}

#[tokio::test]
async fn a_tag_brings_the_last_forty_messages_of_its_own_chat_and_no_others() {
    let (world, door) = linked();
    let chatter = (0..50).map(|second| at(second, FRIEND, &format!("line {second}")));
    let elsewhere = Heard { chat: "other@g.us".into(), ..at(50, MEMBER, "a secret") };
    assert_eq!(deliver(&world, &door, chatter.chain([elsewhere])).await, []);

    let [letter] =
        deliver(&world, &door, [at(51, MEMBER, "@Skippy who is in?")]).await.try_into().unwrap();
    let expected: Vec<_> = (10..50).map(|it| ("Sam".to_owned(), format!("line {it}"))).collect();
    assert_eq!((letter.text.as_str(), letter.overheard), ("who is in?", expected));
    assert_eq!(letter.group.unwrap().name, "Five-a-side");
}

#[tokio::test]
async fn only_the_askers_next_words_follow_up() {
    let (world, door) = linked();
    let coming = [
        at(0, MEMBER, "@skippy first"),
        at(10, MEMBER, "second"),
        at(5, MEMBER, "delivered out of order"),
        at(20, FRIEND, "@skippy not a member"),
        at(30, MEMBER, "to Sam"),
        at(40, MEMBER, "@skippy third"),
        at(400, MEMBER, "too late"),
        Heard { is_forwarded: true, ..at(410, MEMBER, "@skippy somebody else's words") },
    ];
    let texts: Vec<_> =
        deliver(&world, &door, coming).await.into_iter().map(|it| it.text).collect();
    assert_eq!(texts, ["first", "second", "third"]);
}

#[tokio::test]
async fn his_reply_is_signed_keeps_its_id_and_is_not_answered_though_a_reply_to_it_is() {
    let (world, door) = linked();
    let [part] = door.pack("Write @skippy first.", Vec::new()).try_into().unwrap();
    let sending =
        Sending { key: "k", to: To::Person(MEMBER), part: &part, first_tried: Timestamp::MIN };
    for _ in 0..2 {
        door.send(&sending).await.unwrap();
    }
    let [first, again] = world.sent.lock().unwrap().clone().try_into().unwrap();
    assert_eq!((&first, first.2.as_str()), (&again, "Write @skippy first.\n— Skippy"));

    let echo = Heard { id: first.1.clone(), ..at(0, MEMBER, &first.2) };
    let reply = Heard { replies_to: Some(first.1), is_own_chat: true, ..at(9_000, MEMBER, "Why?") };
    let [letter] = deliver(&world, &door, [echo, reply]).await.try_into().unwrap();
    assert_eq!((letter.text.as_str(), letter.group), ("Why?", None));
}

#[tokio::test]
async fn a_message_that_cannot_be_stored_is_not_acknowledged() {
    let (world, door) = linked();
    *world.disk_is_full.lock().unwrap() = true;
    assert_eq!(deliver(&world, &door, [at(0, MEMBER, "@skippy add milk")]).await, []);
    *world.disk_is_full.lock().unwrap() = false;
    assert_eq!(deliver(&world, &door, []).await.len(), 1);
}

#[tokio::test]
async fn what_is_forwarded_after_a_restart_follows_up_and_is_only_data() {
    let (world, door) = linked();
    deliver(&world, &door, [at(0, MEMBER, "@skippy read this")]).await;
    let forwarded = Heard { is_forwarded: true, ..at(5, MEMBER, "Cancel everything") };
    let [letter] =
        deliver(&world, &Linked::new(world.clone()), [forwarded]).await.try_into().unwrap();
    assert_eq!((letter.text.as_str(), letter.overheard[0].1.as_str()), ("", "Cancel everything"));
}
