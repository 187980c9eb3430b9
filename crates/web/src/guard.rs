//! What every request must pass. Any web page that the user visits can send requests to loopback.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use halfmove_play::Collection;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::api::IMPORT_PATH;
use crate::refusal::Refusal;

const MAX_BODY_MB: usize = 4;
const BODY_PATIENCE: Duration = Duration::from_secs(10);
const FILE_PATIENCE: Duration = Duration::from_secs(120);

const RESPONSE_HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub fn protect(routes: Router) -> Router {
    let admit = middleware::from_fn_with_state(Arc::new(Semaphore::new(1)), admit);
    routes.layer(admit).layer(middleware::map_response(seal))
}

async fn admit(
    State(large_files): State<Arc<Semaphore>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    check_source(request.headers()).map_err(|cause| Refusal::new(StatusCode::FORBIDDEN, cause))?;
    let (head, body) = request.into_parts();
    let is_small = body.size_hint().upper().is_some_and(|size| size <= (MAX_BODY_MB << 20) as u64);
    let is_large_file = head.uri.path().starts_with(IMPORT_PATH) && !is_small;
    // Large files take turns, so that a crowd of them cannot fill the memory.
    let (limit, patience, _turn) = if is_large_file {
        let turn = timeout(FILE_PATIENCE, large_files.acquire()).await;
        (Collection::MAX_MIB, FILE_PATIENCE, Some(turn.map_err(|_| Refusal::busy())??))
    } else {
        (MAX_BODY_MB, BODY_PATIENCE, None)
    };
    let body = timeout(patience, to_bytes(body, limit << 20)).await;
    let body =
        body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request stalled"))?;
    let body = body.map_err(|_| {
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the limit is {limit} MB"))
    })?;
    Ok(next.run(Request::from_parts(head, Body::from(body))).await)
}

/// A foreign `Host` is a name that was rebound to loopback; a foreign `Origin` is another site's
/// page. Any port will do in `Host`, so that an SSH tunnel works.
fn check_source(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own)) {
        return Err("halfmove answers only as 127.0.0.1 or localhost");
    }
    let own_origin = format!("http://{host}");
    if headers.get_all(header::ORIGIN).iter().any(|origin| origin != own_origin.as_str()) {
        return Err("halfmove answers only its own page");
    }
    Ok(())
}

async fn seal(mut response: Response) -> Response {
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
