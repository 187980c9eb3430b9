//! A command's output must not be its input, under any name, nor another of its outputs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::ArgMatches;
use halfmove_suite::Builtin;
use same_file::Handle;

use crate::{console, status};

/// The flags that name a file to write. Every other path on a command line is read.
const WRITING_FLAGS: [&str; 3] = ["junit", "log", "pgn"];

/// A plain file, and what the command would do with it.
struct Use {
    file: Handle,
    /// As in "games.pgn is both ...".
    role: String,
    name: Option<PathBuf>,
}

/// Checks all the paths of a command line, and the standard streams, before anything is written.
/// A refusal has been told by the time it is returned.
pub fn refuse_overlap(matches: &ArgMatches) -> Result<(), ExitCode> {
    let (written, read): (Vec<_>, Vec<_>) =
        paths(matches).into_iter().partition(|(id, _)| WRITING_FLAGS.contains(id));
    let is_built_in = |id: &str, path: &Path| {
        id.starts_with("suite") && path.to_str().and_then(Builtin::from_name).is_some()
    };
    // One at a time, since there may be more files than descriptors.
    let inputs = || {
        let files = read.iter().filter(|(id, path)| !is_built_in(id, path));
        let files = files.filter_map(|(_, path)| Use::named(path, "an input"));
        // Windows can pass two pipes off as one file, and a GUI gives the engine two.
        files.chain(Use::stream(Handle::stdin(), "standard input").filter(|_| cfg!(unix)))
    };
    let outputs = || {
        let files = written.iter().filter(|(_, path)| super::standard_stream(path).is_none());
        files.filter_map(|(id, path)| Use::named(path, &format!("the file of --{id}")))
    };
    let stdout = Use::stream(Handle::stdout(), "standard output");
    let on_stdout = stdout.map_or(Ok(()), |out| out.ensure_apart(inputs().chain(outputs())));
    if let Some(stderr) = Use::stream(Handle::stderr(), "standard error")
        && let Err(refusal) = stderr.ensure_apart(inputs().chain(outputs()))
    {
        // The usual place for the message is the very file to be spared.
        if on_stdout.is_ok() {
            let _ = writeln!(console::stdout(), "error: {refusal}");
        }
        return Err(ExitCode::from(status::BAD_INPUT));
    }
    let on_files = outputs()
        .enumerate()
        .try_for_each(|(index, output)| output.ensure_apart(inputs().chain(outputs().take(index))));
    on_files.and(on_stdout).map_err(|refusal| status::exit_code(Err(refusal)))
}

/// For a file that a command reads although its command line does not name it.
pub fn ensure_not_printed_to(path: &Path) -> Result<()> {
    let stdout = Use::stream(Handle::stdout(), "standard output");
    stdout.map_or(Ok(()), |out| out.ensure_apart(Use::named(path, "an input")))
}

fn paths(matches: &ArgMatches) -> Vec<(&str, &PathBuf)> {
    let own = matches.ids().flat_map(|id| {
        let values = matches.try_get_many::<PathBuf>(id.as_str()).ok().flatten();
        values
            .into_iter()
            .flatten()
            .filter(|&path| path.as_os_str() != "-")
            .map(|path| (id.as_str(), path))
    });
    own.chain(matches.subcommand().into_iter().flat_map(|(_, inner)| paths(inner))).collect()
}

impl Use {
    fn named(path: &Path, role: &str) -> Option<Use> {
        // Opening a pipe would wait for a writer.
        let file = path.is_file().then(|| Handle::from_path(path))?.ok()?;
        Some(Use { file, role: role.to_owned(), name: Some(path.to_owned()) })
    }

    fn stream(file: io::Result<Handle>, role: &str) -> Option<Use> {
        let file =
            file.ok().filter(|file| file.as_file().metadata().is_ok_and(|it| it.is_file()))?;
        Some(Use { file, role: role.to_owned(), name: None })
    }

    fn ensure_apart(&self, others: impl IntoIterator<Item = Use>) -> Result<()> {
        let Some(other) = others.into_iter().find(|other| other.file == self.file) else {
            return Ok(());
        };
        let name = other.name.as_ref().or(self.name.as_ref());
        let name = name.map_or("the same file".to_owned(), |name| name.display().to_string());
        let both = format!("{name} is both {} and {}", other.role, self.role);
        if self.name.is_none() && self.file.as_file().metadata().is_ok_and(|it| it.len() == 0) {
            bail!("{both}, and is empty, as the shell's > leaves it: write to another file");
        }
        bail!("{both}: write to another file")
    }
}
