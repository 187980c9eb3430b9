//! Gathers the samples. Given whole pages, rustdoc would take every unlabelled block for Rust.

use std::path::Path;
use std::{env, fs, io};

const DOCS: &str = "../../docs";
const OPENING: &str = "```no_run\nuse halfmove_manual::*;\n";
const CLOSING: &str = "\nOk::<(), Box<dyn std::error::Error>>(())\n```";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={DOCS}");
    let mut modules = String::new();
    for entry in fs::read_dir(DOCS)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().replace('-', "_");
        let Some(page) = name.strip_suffix(".md") else { continue };
        let text = fs::read_to_string(entry.path())?;
        let mut lines = text.lines().map(str::trim_start).zip(1..);
        while let Some((_, number)) = lines.find(|(line, _)| line.starts_with("```rust")) {
            let block = lines.by_ref().map(|(line, _)| line).take_while(|line| *line != "```");
            let doctest = [OPENING, &block.collect::<Vec<_>>().join("\n"), CLOSING].concat();
            modules += &format!("#[doc = {doctest:?}]\nmod {page}_md_line_{number} {{}}\n");
        }
    }
    assert!(!modules.is_empty(), "found no Rust samples in {DOCS}");
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("samples.rs"), modules)
}
