//! A request that was not carried out.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// A status, and plain text that the page shows to the player.
#[derive(Debug)]
pub struct Refusal(StatusCode, String);

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Refusal {
        Refusal(status, cause.to_string())
    }

    pub fn bad_input(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn cause(&self) -> &str {
        &self.1
    }

    pub fn busy() -> Refusal {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "halfmove is busy: close its other tabs")
    }

    pub fn cut_short() -> Refusal {
        Refusal::bad_input("the search was cut short")
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::bad_input(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
