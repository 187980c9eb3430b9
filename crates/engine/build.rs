//! Chooses the network to build in: the file that `HALFMOVE_EVALFILE` names, or the project's own.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-env-changed=HALFMOVE_EVALFILE");
    let Some(path) = env::var_os("HALFMOVE_EVALFILE").filter(|path| !path.is_empty()) else {
        return println!("cargo::rustc-env=HALFMOVE_NETWORK=built-in.nn");
    };
    match fault(&PathBuf::from(&path)) {
        Some(cause) => println!("cargo::error=cannot build in {}: {cause}", path.display()),
        None => println!("cargo::rustc-env=HALFMOVE_NETWORK={}", path.display()),
    }
}

fn fault(path: &Path) -> Option<String> {
    if path.is_relative() {
        return Some("HALFMOVE_EVALFILE must be an absolute path".to_owned());
    }
    if !path.is_file() {
        return Some("there is no such file".to_owned());
    }
    match std::fs::read(path) {
        Ok(bytes) if bytes.starts_with(b"halfmove net") => None,
        Ok(_) => Some("it is no halfmove network".to_owned()),
        Err(cause) => Some(cause.to_string()),
    }
}
