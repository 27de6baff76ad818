mod cuts;
mod fuzz;
mod properties;
mod readings;

use super::{Haste, Phrase, Script};

fn drain(script: &mut Script, haste: Haste) -> Vec<Phrase> {
    std::iter::from_fn(|| script.next(haste)).collect()
}

/// The phrases of a reply that arrived all at once.
fn phrases(reply: &str, haste: Haste) -> Vec<Phrase> {
    let mut script = Script::default();
    script.push(reply);
    script.finish();
    drain(&mut script, haste)
}
