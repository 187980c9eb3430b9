//! The options that the engine declares, and setting them.

use std::error::Error;
use std::fs::{self, File};
use std::time::Duration;

use halfmove_chess::polyglot::Book;
use halfmove_chess::{CastlingMode, MAX_MOVES};
use halfmove_uci::{OptionKind, OptionSpec, OptionValue};

use super::session::Session;
use crate::{
    Clock, Cpu, MAX_HASH_MB, MAX_THREADS, Network, Options, Strength, TablebaseError, Tablebases,
};

const MAX_OVERHEAD_MS: i64 = 60_000;
const MAX_MEN: u32 = 7;
const DEFAULT_ELO: u16 = 1500;

/// The options' values, apart from those that the engine itself holds.
pub struct Settings {
    pub declared: Vec<OptionSpec>,
    pub threads: usize,
    pub hash_mb: usize,
    pub cpu: Cpu,
    pub multipv: usize,
    pub overhead: Duration,
    pub castling: CastlingMode,
    pub show_wdl: bool,
    limit_strength: bool,
    elo: Strength,
    probe_limit: u32,
    own_book: bool,
    book: Option<Book>,
}

impl Settings {
    pub fn new(options: &Options) -> Settings {
        let spin =
            |name, default, min, max| OptionSpec::new(name, OptionKind::Spin { default, min, max });
        let check = |name| OptionSpec::new(name, OptionKind::Check { default: false });
        let path = |name| OptionSpec::new(name, OptionKind::String { default: String::new() });
        let (weakest, full) = (Strength::WEAKEST.elo(), Strength::FULL.elo());
        let declared = [
            spin("Hash", options.hash_mb as i64, 0, MAX_HASH_MB as i64),
            OptionSpec::new("Clear Hash", OptionKind::Button),
            spin("Threads", options.threads as i64, 1, MAX_THREADS as i64),
            spin("MultiPV", 1, 1, MAX_MOVES as i64),
            check("Ponder"),
            spin("Move Overhead", Clock::DEFAULT_OVERHEAD.as_millis() as i64, 0, MAX_OVERHEAD_MS),
            check("UCI_Chess960"),
            check("UCI_ShowWDL"),
            check("UCI_LimitStrength"),
            spin("UCI_Elo", DEFAULT_ELO.into(), weakest.into(), full.into()),
            path("SyzygyPath"),
            spin("SyzygyProbeLimit", MAX_MEN.into(), 0, MAX_MEN.into()),
            path("EvalFile"),
            check("OwnBook"),
            path("BookFile"),
        ]
        .into_iter();
        #[cfg(feature = "tune")]
        let declared = declared.chain(super::tuning::declarations());
        Settings {
            declared: declared.collect(),
            threads: options.threads,
            hash_mb: options.hash_mb,
            cpu: options.cpu,
            multipv: 1,
            overhead: Clock::DEFAULT_OVERHEAD,
            castling: CastlingMode::Standard,
            show_wdl: false,
            limit_strength: false,
            elo: Strength::nearest(DEFAULT_ELO),
            probe_limit: MAX_MEN,
            own_book: false,
            book: None,
        }
    }

    pub fn book(&self) -> Option<&Book> {
        self.book.as_ref().filter(|_| self.own_book)
    }

    pub fn strength(&self) -> Strength {
        if self.limit_strength { self.elo } else { Strength::FULL }
    }
}

impl Session<'_, '_> {
    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), Box<dyn Error>> {
        use OptionValue::{Button, Check, Spin, Text};

        let option = OptionSpec::find(&self.settings.declared, name)?.clone();
        let settings = &mut self.settings;
        match (option.name.as_str(), option.value(value)?) {
            ("Hash", Spin(megabytes)) => {
                let kept = |error| format!("{error}; the table stays at {} MB", settings.hash_mb);
                self.engine.set_hash_mb(megabytes as usize).map_err(kept)?;
                settings.hash_mb = megabytes as usize;
                // Touches every page now, rather than on the clock.
                self.engine.new_game();
            }
            ("Clear Hash", Button) => self.engine.new_game(),
            ("Threads", Spin(threads)) => {
                let kept = |error| format!("{error}; Threads stays at {}", settings.threads);
                self.engine.set_threads(threads as usize).map_err(kept)?;
                settings.threads = threads as usize;
            }
            ("MultiPV", Spin(lines)) => settings.multipv = lines as usize,
            // It only tells the GUI that `go ponder` works.
            ("Ponder", Check(_)) => {}
            ("Move Overhead", Spin(millis)) => {
                settings.overhead = Duration::from_millis(millis as u64)
            }
            ("UCI_Chess960", Check(true)) => settings.castling = CastlingMode::Chess960,
            ("UCI_Chess960", Check(false)) => settings.castling = CastlingMode::Standard,
            ("UCI_ShowWDL", Check(show)) => settings.show_wdl = show,
            ("UCI_LimitStrength", Check(limit)) => settings.limit_strength = limit,
            ("UCI_Elo", Spin(elo)) => settings.elo = Strength::nearest(elo as u16),
            ("SyzygyPath", Text(folders)) => self.open_tablebases(&folders)?,
            ("EvalFile", Text(path)) => self.open_network(&path)?,
            ("SyzygyProbeLimit", Spin(men)) => {
                settings.probe_limit = men as u32;
                self.engine.tablebases.iter_mut().for_each(|tables| tables.limit_men(men as u32));
            }
            ("OwnBook", Check(on)) => settings.own_book = on,
            ("BookFile", Text(path)) => self.open_book(&path)?,
            #[cfg(feature = "tune")]
            (name, Spin(value)) => {
                super::tuning::find(name).expect("it is declared").set(value as i32)
            }
            (name, _) => unreachable!("option {name} is declared but not handled"),
        }
        Ok(())
    }

    fn open_network(&mut self, path: &str) -> Result<(), String> {
        if path.is_empty() {
            self.engine.set_network(Network::built_in());
            return Ok(());
        }
        let network = Network::open(path)
            .map_err(|cause| format!("cannot use {path}: {cause}; the network stays as it was"))?;
        self.output.remark(format_args!("evaluating with {path}, of width {}", network.width()));
        self.engine.set_network(network.into());
        Ok(())
    }

    fn open_book(&mut self, path: &str) -> Result<(), String> {
        self.settings.book = None;
        let read = || -> Result<Book, Box<dyn Error>> {
            // Opening a pipe would wait for a writer.
            if !fs::metadata(path)?.is_file() {
                return Err("it is not a plain file".into());
            }
            Ok(Book::read(File::open(path)?)?)
        };
        let book = (!path.is_empty()).then(read).transpose();
        self.settings.book =
            book.map_err(|cause| format!("cannot use {path}: {cause}; there is no book"))?;
        Ok(())
    }

    fn open_tablebases(&mut self, folders: &str) -> Result<(), TablebaseError> {
        self.engine.set_tablebases(None);
        if !folders.is_empty() {
            let mut tablebases = Tablebases::open(folders)?;
            tablebases.limit_men(self.settings.probe_limit);
            tablebases.skipped().iter().for_each(|fault| self.output.remark(fault));
            self.output.remark(format_args!("found {tablebases}"));
            self.engine.set_tablebases(Some(tablebases));
        }
        Ok(())
    }
}
