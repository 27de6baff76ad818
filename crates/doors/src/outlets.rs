//! The outlet of a shell that can show notifications. It may be in another process.

use futures::{
    Stream, StreamExt,
    future::{BoxFuture, ready},
};
use skippy_protocol::{Alert, Medium, Outlet};
use skippy_store::Person;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::household::Household;

struct Notifier(UnboundedSender<Alert>);

impl Outlet for Notifier {
    fn medium(&self) -> Medium {
        Medium::Notification
    }

    fn deliver(&self, alert: Alert) -> BoxFuture<'static, bool> {
        Box::pin(ready(self.0.send(alert).is_ok()))
    }
}

impl Household {
    /// The person's alerts that no call takes, until the stream is dropped.
    pub fn notifications(&self, person: &Person) -> impl Stream<Item = Alert> + use<> {
        let (sender, mut receiver) = unbounded_channel();
        let registration = self.outlets.register(person.id, Notifier(sender));
        let alerts = async_stream::stream! {
            let _registration = registration;
            while let Some(alert) = receiver.recv().await {
                yield alert;
            }
        };
        alerts.take_until(self.closing.clone().cancelled_owned())
    }
}
