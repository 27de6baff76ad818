//! A streamed answer, and how long to wait for more of it.

use std::{future::ready, time::Duration};

use futures::StreamExt;
use tokio::time::{Instant, timeout, timeout_at};

use super::{ERRAND_LIMIT, Fault, Frame, http::Frames};

pub(crate) struct Listener {
    frames: Frames,
    deadline: Instant,
    patience: Duration,
}

impl Listener {
    pub(super) fn new(frames: Frames, deadline: Instant, patience: Duration) -> Self {
        Self { frames, deadline, patience }
    }

    /// None when the body ends.
    pub async fn next(&mut self) -> Result<Option<Frame>, Fault> {
        let frame = timeout_at(self.deadline, self.frames.next()).await;
        frame.map_err(|_| Fault::Silent(self.patience))?.transpose()
    }

    /// Restarts the wait. Only the model's own output calls for that, never a keep-alive.
    pub fn allow(&mut self, patience: Duration) {
        (self.deadline, self.patience) = (Instant::now() + patience, patience);
    }

    /// A connection is used again only if its last body was read to the end.
    pub fn finish(self) {
        let rest = self.frames.take_while(|frame| ready(frame.is_ok())).count();
        tokio::spawn(timeout(ERRAND_LIMIT, rest));
    }
}
