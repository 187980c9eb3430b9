//! `halfmove man`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::status::Status;
use crate::{Cli, output};

/// Print the manual page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "Examples:
  halfmove man | man -l -
  halfmove man --out ~/.local/share/man/man1")]
pub struct Args {
    /// Write halfmove.1, halfmove-perft.1 and the rest into this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Status> {
    // The pages may be read on a machine with another code path.
    let command = Cli::command().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
    match args.out {
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
        Some(folder) => write_pages(command, &folder)?,
    }
    Ok(Status::Success)
}

fn write_pages(mut command: clap::Command, folder: &Path) -> Result<()> {
    command.build();
    let (mut commands, mut pages) = (vec![command], Vec::new());
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().filter(|it| !it.is_hide_set()).cloned());
        let (page, mut text) = (clap_mangen::Man::new(command), Vec::new());
        page.render(&mut text)?;
        let path = folder.join(page.get_filename());
        output::ensure_kind(&path, "--out", "manual page", |head| {
            head.split(|&byte| byte == b'\n').any(|line| line.starts_with(b".TH "))
        })?;
        pages.push((path, text));
    }
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot write manual pages in {}", folder.display()))?;
    output::replace(&pages)
}
