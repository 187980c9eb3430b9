//! What the first release, 1fd6c27, offered and stored must go on working: `docs/compatibility.md`.
//!
//! The files in `first-release` come from its binary. Never edit one to make a test pass.

mod json;
mod match_job;
mod names;
mod stored;
