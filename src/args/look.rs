//! How a board is drawn in the terminal.

use halfmove_play::terminal::Look;

#[derive(clap::Args)]
pub struct LookArgs {
    /// Draw pieces as letters
    #[arg(long)]
    ascii: bool,
}

impl LookArgs {
    pub fn look(&self) -> Look {
        let variables = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter();
        let locale = variables.filter_map(|name| std::env::var(name).ok()).find(|v| !v.is_empty());
        let is_unicode = locale.map_or(cfg!(windows), |name| name.to_lowercase().contains("utf"));
        if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
            Look::Plain
        } else if is_unicode && !self.ascii {
            Look::Symbols
        } else {
            Look::Letters
        }
    }
}
