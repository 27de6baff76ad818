use serde_json::json;
use skippy_protocol::app::Note;
use skippy_protocol::{Ask, Surface, Turn};
use skippy_store::ids;

use crate::scene::{KITCHEN, Scene, ending, words};

/// At 180 words a minute.
fn ramble(minutes: usize) -> String {
    format!(
        "First of all, {}and that is the end.",
        "the gate sticks, um, yes. ".repeat(minutes * 36)
    )
}

fn say(scene: &Scene, words: &str) -> Box<dyn Turn> {
    scene.commit(Ask::new(ids::turn_id(), KITCHEN, Surface::App, words).spoken())
}

#[tokio::test]
async fn a_model_that_takes_a_rambles_asks_one_by_one_gets_to_the_last() {
    let mut scene = Scene::new().await;
    let mut turn = say(&scene, &ramble(5));
    for ask in 0..12 {
        scene.model.asked().await.call("add_todo", json!({ "name": format!("job {ask}") }));
    }
    scene.model.asked().await.finish("Twelve jobs.");
    assert_eq!(ending(&mut turn).await.unwrap().reply, "Twelve jobs.");
    assert_eq!(scene.todos().await.len(), 12);
}

#[tokio::test]
async fn a_ramble_fits_the_model_and_every_word_of_it_can_be_kept() {
    for (small, minutes, whole) in [(false, 30, true), (true, 5, true), (true, 30, false)] {
        let mut scene = Scene::new().await;
        if small {
            scene.use_small_model();
            for _ in 0..8 {
                let mut turn = say(&scene, &ramble(2));
                scene.model.asked().await.finish("Yes.");
                ending(&mut turn).await.unwrap();
            }
        }
        let said = ramble(minutes);
        let mut turn = say(&scene, &said);
        let thought = scene.model.asked().await;
        let request = thought.finish_with_call("write_note", json!({ "verbatim": true }));
        scene.model.asked().await.finish("Anything else?");
        let reply = ending(&mut turn).await.unwrap().reply;

        let given: Vec<_> = request.messages.iter().flat_map(|it| &it.parts).map(words).collect();
        let asked = given.last().unwrap();
        assert!(asked.starts_with("First of all") && asked.ends_with("that is the end."));
        assert_eq!((*asked == said, reply.contains("only the start and the end")), (whole, !whole));
        assert!(!small || given.concat().len() < 6_000 * 4, "{}", given.concat().len());
        assert_eq!(scene.record.items::<Note>().await.unwrap()[0].body.text, said);
    }
}
