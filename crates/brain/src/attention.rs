//! Whether anybody is talking with Skippy just now, so that background reads can give way.

use tokio::sync::watch;

#[derive(Clone, Default)]
pub(crate) struct Attention(watch::Sender<usize>);

/// Somebody has it until this is dropped.
pub(crate) struct Held(Attention);

impl Attention {
    pub fn hold(&self) -> Held {
        self.0.send_modify(|holders| *holders += 1);
        Held(self.clone())
    }

    /// Starts `work` once nobody has it, and drops it to start again whenever somebody takes it.
    pub async fn in_a_lull<F: Future>(&self, work: impl Fn() -> F) -> F::Output {
        let mut holders = self.0.subscribe();
        loop {
            let _ = holders.wait_for(|&holders| holders == 0).await;
            tokio::select! {
                outcome = work() => return outcome,
                _ = holders.changed() => {}
            }
        }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.0.send_modify(|holders| *holders -= 1);
    }
}
