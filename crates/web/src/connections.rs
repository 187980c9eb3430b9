//! Accepting connections: only so many at once, and none that stays silent.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::refusal::Refusal;

const MAX_CONNECTIONS: usize = 128;
/// A browser sends the cookies of every other server on the same host.
const MAX_HEAD_BYTES: usize = 256 << 10;
const HEAD_PATIENCE: Duration = Duration::from_secs(30);
/// How long a connection over the limit has to ask, and be told so.
const REFUSAL_PATIENCE: Duration = Duration::from_secs(1);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

pub async fn accept(listener: TcpListener, routes: Router) {
    let [places, refusals] = [(); 2].map(|()| Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    let busy = Router::new().fallback(async || Refusal::busy());
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process is out of files, until some connection ends.
            sleep(RETRY_PAUSE).await;
            continue;
        };
        if let Ok(place) = Arc::clone(&places).try_acquire_owned() {
            let routes = routes.clone();
            tokio::spawn(async move {
                serve(stream, routes, true).await;
                drop(place);
            });
        } else if let Ok(place) = Arc::clone(&refusals).acquire_owned().await {
            let refuse = timeout(REFUSAL_PATIENCE, serve(stream, busy.clone(), false));
            tokio::spawn(async move {
                let _ = refuse.await;
                drop(place);
            });
        }
    }
}

async fn serve(stream: TcpStream, routes: Router, keep_alive: bool) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_PATIENCE);
    http.max_buf_size(MAX_HEAD_BYTES).keep_alive(keep_alive);
    // A connection that fails concerns only its client.
    let _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes)).await;
}
