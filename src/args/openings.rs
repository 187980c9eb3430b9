//! The list that names openings.

use std::path::PathBuf;

use anyhow::Result;
use halfmove_play::Openings;

#[derive(clap::Args)]
pub struct OpeningsArgs {
    /// More names of openings: a TSV file or a folder of them [default: $HALFMOVE_OPENINGS]
    #[arg(long, value_name = "PATH")]
    openings: Option<PathBuf>,
}

impl OpeningsArgs {
    pub fn list(&self) -> Result<Openings> {
        Ok(self.openings.as_deref().map_or_else(Openings::for_user, Openings::open)?)
    }
}
