//! Searches for a request: only a few at once, and each only while somebody waits for it.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use halfmove_engine::{Control, STACK_BYTES};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};

use crate::refusal::Refusal;

/// An analysis and a review.
const MAX_JOBS: usize = 2;
/// Time for a cancelled job to make room.
const QUEUE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Jobs(Arc<Semaphore>);

/// The messages of a running job. Dropping this, as a closed connection does, stops the job.
#[derive(Debug)]
pub struct Job<T> {
    messages: mpsc::UnboundedReceiver<T>,
    control: Control,
}

impl Jobs {
    pub fn new() -> Jobs {
        Jobs(Arc::new(Semaphore::new(MAX_JOBS)))
    }

    /// Runs `work` on a thread of its own, with a function to send messages. They are queued with
    /// no limit, so there must be few: one for each iteration or move.
    pub async fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control, &dyn Fn(T)) + Send + 'static,
    ) -> Result<Job<T>, Refusal> {
        let place = tokio::time::timeout(QUEUE_PATIENCE, Arc::clone(&self.0).acquire_owned()).await;
        let place = place.map_err(|_| Refusal::busy())??;
        let (sender, messages) = mpsc::unbounded_channel();
        let job = Job { messages, control: Control::new() };
        let control = job.control.clone();
        spawn_search(move || {
            work(&control, &|message| drop(sender.send(message)));
            drop(place);
        })?;
        Ok(job)
    }
}

pub fn spawn_search(search: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(search).map(drop)
}

impl<T> Job<T> {
    /// The one message of a job that sends only its result.
    pub async fn result(mut self) -> Result<T, Refusal> {
        self.messages.recv().await.ok_or_else(Refusal::cut_short)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl futures_core::Stream for Job<Value> {
    type Item = Result<String, Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.messages.poll_recv(context).map(|message| message.map(|json| Ok(format!("{json}\n"))))
    }
}

/// A line of JSON for each message, sent as it comes.
impl IntoResponse for Job<Value> {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(self)).into_response()
    }
}
