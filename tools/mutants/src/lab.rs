//! Compiling the mutants and asking them for counts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::counts::Count;
use crate::mutate::{Mutant, rewrite};

pub struct Lab {
    pub folder: PathBuf,
    pub mutants: Vec<Mutant>,
    /// Changes with the mutated source.
    pub stamp: u32,
    root: String,
}

/// A compiled generator.
pub struct Program(PathBuf);

pub enum Verdict {
    /// The index of the first count that was wrong, or crashed it.
    Failed(usize),
    /// The mutants whose code was reached.
    Passed(Vec<usize>),
}

impl Lab {
    pub fn new(source: &Path, folder: PathBuf) -> Result<Lab> {
        let (files, mutants) = rewrite(source)?;
        fs::create_dir_all(&folder)?;
        let (mut root, mut stamp) = (String::new(), crc32fast::Hasher::new());
        for (name, text) in files {
            stamp.update(text.as_bytes());
            if name == "lib.rs" { root = text } else { fs::write(folder.join(name), text)? }
        }
        Ok(Lab { folder, mutants, stamp: stamp.finalize(), root })
    }

    /// A generator with these mutants always on, or else one that is told its mutants when it is run.
    pub fn compile(&self, fixed: Option<&[usize]>) -> Result<Program> {
        let size = self.mutants.len();
        let table: Vec<bool> =
            (0..size).map(|it| fixed.is_some_and(|on| on.contains(&it))).collect();
        let (root, harness) = (&self.root, include_str!("harness.rs.in"));
        let tables =
            format!("const MUTANTS: usize = {size}; const FIXED: [bool; {size}] = {table:?};");
        fs::write(self.folder.join("main.rs"), format!("{root}\n{tables}\n{harness}"))?;
        let name = if fixed.is_some() { "fixed" } else { "switched" };
        let mut rustc = Command::new("rustc");
        rustc.current_dir(&self.folder).args(["main.rs", "--edition=2024", "--cap-lints=allow"]);
        rustc.args(["-O", "-Ccodegen-units=1", "-Cpanic=abort", "--cfg", name, "-o", name]);
        ensure!(
            rustc.status().context("cannot run rustc")?.success(),
            "the mutants do not compile"
        );
        Ok(Program(self.folder.join(name)))
    }

    /// Writes counts where a program can read them.
    pub fn file(&self, name: &str, counts: &[Count]) -> Result<PathBuf> {
        let line = |it: &Count| format!("{} {} {}\n", it.depth, it.nodes, it.fen);
        let path = self.folder.join(name).with_extension("counts");
        fs::write(&path, counts.iter().map(line).collect::<String>())?;
        Ok(path)
    }
}

impl Program {
    pub fn ask(&self, counts: &Path, first: usize, mutants: &[usize]) -> Result<Verdict> {
        let mut command = Command::new(&self.0);
        command.arg(counts).arg(first.to_string()).args(mutants.iter().map(usize::to_string));
        let output = command.stderr(Stdio::null()).output()?;
        let text = String::from_utf8(output.stdout)?;
        let last = text.lines().last().context("the generator did not start")?;
        Ok(if output.status.success() {
            Verdict::Passed(last.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
        } else {
            Verdict::Failed(last.parse()?)
        })
    }

    pub fn fails(&self, counts: &Path, mutants: &[usize]) -> Result<bool> {
        Ok(matches!(self.ask(counts, 0, mutants)?, Verdict::Failed(_)))
    }
}
