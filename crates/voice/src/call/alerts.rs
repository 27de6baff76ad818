//! What a call is given to say unasked.

use std::{collections::VecDeque, future::pending};

use futures::future::BoxFuture;
use skippy_protocol::{Alert, Medium, Outlet};
use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    oneshot,
};

/// Dropping it, as a call does when it ends, tells the sender that it was not heard.
struct Entrusted {
    alert: Alert,
    heard: oneshot::Sender<bool>,
}

/// Delivers an alert once all of it has been heard.
pub struct CallOutlet {
    call: UnboundedSender<Entrusted>,
    medium: Medium,
}

impl Outlet for CallOutlet {
    fn medium(&self) -> Medium {
        self.medium
    }

    fn deliver(&self, alert: Alert) -> BoxFuture<'static, bool> {
        let (heard, outcome) = oneshot::channel();
        let _ = self.call.send(Entrusted { alert, heard });
        Box::pin(async { outcome.await.unwrap_or(false) })
    }
}

/// The call's end of its outlet.
pub struct Alerts {
    arriving: UnboundedReceiver<Entrusted>,
    waiting: VecDeque<Entrusted>,
    saying: Option<Entrusted>,
}

impl Alerts {
    pub fn with_outlet(medium: Medium) -> (Self, CallOutlet) {
        let (call, arriving) = unbounded_channel();
        (Self { arriving, waiting: VecDeque::new(), saying: None }, CallOutlet { call, medium })
    }

    /// Safe to cancel.
    pub(super) async fn arrival(&mut self) {
        match self.arriving.recv().await {
            Some(alert) => self.waiting.push_back(alert),
            None => pending().await,
        }
    }

    /// The next to say, of those that have not been withdrawn.
    pub(super) fn begin(&mut self) -> Option<Alert> {
        self.waiting.retain(|waiting| !waiting.heard.is_closed());
        self.saying = self.waiting.pop_front();
        Some(self.saying.as_ref()?.alert.clone())
    }

    /// The one that is being said, if any, will not be said again in this call.
    pub(super) fn settle(&mut self, heard: bool) {
        if let Some(said) = self.saying.take() {
            // It fails only if the alert was withdrawn meanwhile.
            let _ = said.heard.send(heard);
        }
    }

    /// One that was not settled goes back to the front. Tells whether any is waiting.
    pub(super) fn stop(&mut self) -> bool {
        if let Some(cut_off) = self.saying.take() {
            self.waiting.push_front(cut_off);
        }
        !self.waiting.is_empty()
    }
}
