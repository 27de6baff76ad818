//! So many calls in any minute.

use std::{collections::VecDeque, time::Duration};

use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until},
};

/// A little over, as the service counts a call from when it arrives.
const MINUTE: Duration = Duration::from_secs(61);

pub struct Allowance {
    most: usize,
    latest: Mutex<VecDeque<Instant>>,
}

impl Allowance {
    pub fn of(most: usize) -> Self {
        Self { most, latest: Mutex::default() }
    }

    pub async fn take(&self) {
        let mut latest = self.latest.lock().await;
        if let Some(&oldest) = latest.front().filter(|_| latest.len() == self.most) {
            sleep_until(oldest + MINUTE).await;
            latest.pop_front();
        }
        latest.push_back(Instant::now());
    }
}
