//! A connection that is kept warm and serves one request at a time. After a failure it refuses
//! requests at once, so that nobody waits for it twice, and connects again later.

use std::{convert::Infallible, time::Duration};

use futures::future::BoxFuture;
use serde_json::Value;
use skippy_protocol::{Error, Result};
use tokio::{
    sync::{
        mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
        oneshot,
    },
    time::{Instant, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::{
    Hosting, Tab,
    socket::{Socket, hung_up, stalled},
};

/// Routers forget a connection that stays quiet.
const PING_EVERY: Duration = Duration::from_secs(20);
const LONGEST_REST: Duration = Duration::from_secs(300);

/// One kind of Realtime session.
pub(super) trait Service: Send + 'static {
    type Request: Send + 'static;
    type Answer: Send + 'static;
    const QUERY: (&str, &str);

    fn session(&self) -> Value;

    /// US dollars.
    fn estimate(request: &Self::Request) -> f64;

    /// How much longer it may take than the shortest request.
    fn allowance(request: &Self::Request) -> Duration;

    /// Gives nothing only if the answer became unwanted. The socket is then fit for the next request.
    fn exchange(
        &mut self,
        socket: &mut Socket,
        request: Self::Request,
        tab: &mut dyn Tab,
        unwanted: &CancellationToken,
    ) -> impl Future<Output = Result<Option<Self::Answer>>> + Send;
}

/// Dropping it closes the connection.
pub(super) struct Line<S: Service> {
    jobs: UnboundedSender<Job<S>>,
    _keeper: AbortOnDropHandle<Infallible>,
}

struct Job<S: Service> {
    request: S::Request,
    answer: oneshot::Sender<Result<S::Answer>>,
    unwanted: CancellationToken,
}

impl<S: Service> Line<S> {
    pub fn open(hosting: &Hosting, service: S) -> Self {
        let (jobs, waiting) = unbounded_channel();
        let keeper = Keeper { hosting: hosting.clone(), service, waiting, rest: hosting.rest };
        Self { jobs, _keeper: AbortOnDropHandle::new(hosting.tasks.spawn(keeper.run())) }
    }

    /// Starts at once. Dropping the future withdraws the request.
    pub fn ask(&self, request: S::Request) -> BoxFuture<'static, Result<S::Answer>> {
        let ((answer, answered), unwanted) = (oneshot::channel(), CancellationToken::new());
        let guard = unwanted.clone().drop_guard();
        // If the keeper has gone, so has the job, and the answer says so.
        let _ = self.jobs.send(Job { request, answer, unwanted });
        Box::pin(async move {
            let _guard = guard;
            answered.await.unwrap_or_else(|_| Err(hung_up()))
        })
    }
}

struct Keeper<S: Service> {
    hosting: Hosting,
    service: S,
    waiting: UnboundedReceiver<Job<S>>,
    rest: Duration,
}

impl<S: Service> Keeper<S> {
    async fn run(mut self) -> Infallible {
        let mut opened =
            Socket::open(&self.hosting.account, S::QUERY, self.service.session()).await;
        loop {
            let served = async { self.serve(opened?).await }.await;
            let (session, account) = (self.service.session(), &self.hosting.account);
            let opening = Socket::open(account, S::QUERY, session);
            opened = match served {
                Ok(()) => opening.await,
                Err(error) => {
                    let rest = self.rest;
                    self.rest = (rest * 2).min(LONGEST_REST);
                    let later = async {
                        sleep(rest).await;
                        opening.await
                    };
                    refusing(&mut self.waiting, &error, later).await
                }
            };
        }
    }

    /// The service ends every connection in time. It is no failure if a good one ends while idle.
    async fn serve(&mut self, mut socket: Socket) -> Result<()> {
        let (opened, mut used) = (Instant::now(), false);
        let ended = loop {
            let idle = tokio::select! {
                biased;
                event = socket.next() => event.map(drop),
                Some(job) = self.waiting.recv() => {
                    self.work(&mut socket, job).await?;
                    used = true;
                    Ok(())
                }
                () = sleep(PING_EVERY) => socket.ping().await,
            };
            if let Err(error) = idle {
                break error;
            }
        };
        if used || opened.elapsed() > PING_EVERY { Ok(()) } else { Err(ended) }
    }

    async fn work(&mut self, socket: &mut Socket, job: Job<S>) -> Result<()> {
        let Job { request, answer, unwanted } = job;
        if unwanted.is_cancelled() {
            return Ok(());
        }
        let limit = self.hosting.patience + S::allowance(&request);
        let estimate = S::estimate(&request);
        let exchange = async {
            let mut tab = self.hosting.purse.open_tab(estimate).await?;
            self.service.exchange(socket, request, &mut *tab, &unwanted).await
        };
        let outcome = timeout(limit, exchange).await.unwrap_or_else(|_| Err(stalled()));
        let Some(outcome) = outcome.transpose() else { return Ok(()) };
        let failure = outcome.as_ref().err().cloned();
        // It fails only if the request was withdrawn meanwhile.
        let _ = answer.send(outcome);
        failure.map_or(Ok(()), Err)?;
        self.rest = self.hosting.rest;
        Ok(())
    }
}

/// Answers every job with `error`, until `meanwhile` is done.
async fn refusing<S: Service, T>(
    waiting: &mut UnboundedReceiver<Job<S>>,
    error: &Error,
    meanwhile: impl Future<Output = T>,
) -> T {
    let mut meanwhile = std::pin::pin!(meanwhile);
    loop {
        tokio::select! {
            biased;
            Some(job) = waiting.recv() => drop(job.answer.send(Err(error.clone()))),
            done = &mut meanwhile => return done,
        }
    }
}
