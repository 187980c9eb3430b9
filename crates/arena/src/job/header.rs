//! `job.txt`: the format's version, and everything that decides which games are played.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::{fmt, path::Path};

use halfmove_chess::CastlingMode;
use halfmove_chess::text::excerpt;
use halfmove_uci::SetPosition;

use super::JobError;
use crate::board::Field;
use crate::{Adjudication, Player};

const VERSION: &str = "1";
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub(super) struct Header {
    kind: String,
    pub seed: u64,
    settings: BTreeMap<String, String>,
}

impl Header {
    /// The concurrency and the timeouts are left out, since they may change with the machine.
    pub fn new(
        kind: &str,
        seed: u64,
        mut settings: Vec<(String, String)>,
        field: &Field,
    ) -> Header {
        let Field { players, names, conditions } = field;
        let mut set = |name: &str, value: String| settings.push((name.to_owned(), value));
        for (number, (player, name)) in (1..).zip(players.iter().zip(names)) {
            let Player { program, limits, options, .. } = player;
            set(&format!("engine {number}"), program.to_string());
            set(&format!("engine {number} name"), name.clone());
            set(&format!("engine {number} limits"), limits.to_string());
            set(&format!("engine {number} options"), serde_json::json!(options).to_string());
            set(
                &format!("engine {number} init"),
                serde_json::json!(program.init_lines()).to_string(),
            );
            if let Some(checksum) = checksum(program.path()) {
                set(&format!("engine {number} file checksum"), format!("{checksum:08x}"));
            }
        }
        let mut openings = crc32fast::Hasher::new();
        for opening in &conditions.openings {
            let command = SetPosition::new(&opening.game(), CastlingMode::Chess960);
            openings.update(format!("{command}\n").as_bytes());
        }
        let (count, checksum) = (conditions.openings.len(), openings.finalize());
        set("openings", format!("{count}, checksum {checksum:08x}"));
        set("chess960", (conditions.mode == CastlingMode::Chess960).to_string());
        set("ponder", conditions.rules.ponder.to_string());
        let Adjudication { resign, draw, max_moves } = conditions.rules.adjudication;
        let optional = [
            ("resign", resign.map(|it| format!("{},{}", it.score, it.moves))),
            ("draw", draw.map(|it| format!("{},{},{}", it.score, it.moves, it.from_move))),
            ("max moves", max_moves.map(|moves| moves.to_string())),
            ("tablebases", conditions.oracle.as_ref().map(|it| it.description.clone())),
        ];
        for (name, value) in optional {
            value.into_iter().for_each(|value| set(name, value));
        }
        let one_line = |text: String| text.replace(char::is_control, " ").trim().to_owned();
        let settings = settings.into_iter().map(|(name, value)| (name, one_line(value))).collect();
        Header { kind: kind.to_owned(), seed, settings }
    }

    /// None if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Header>, JobError> {
        if !path.is_file() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
        read.map_err(|cause| JobError::new(path, cause))?;
        Header::parse(&String::from_utf8_lossy(&bytes))
            .map(Some)
            .map_err(|it| JobError::new(path, it))
    }

    fn parse(text: &str) -> Result<Header, String> {
        let mut lines =
            text.trim_start_matches('\u{feff}').lines().filter(|it| !it.trim().is_empty());
        let first: Vec<_> = lines.next().unwrap_or_default().split_whitespace().collect();
        let kind = match first[..] {
            ["halfmove", kind @ ("match" | "tune"), "job", VERSION] => kind.to_owned(),
            ["halfmove", "match" | "tune", "job", version] => {
                let version = excerpt(version);
                return Err(format!(
                    "it has format {version}, and this halfmove reads format {VERSION}"
                ));
            }
            ["halfmove", kind, "job", _] => {
                return Err(format!("it is a job of {}", excerpt(kind)));
            }
            _ => return Err("it is no job of halfmove's".to_owned()),
        };
        let setting = |line: &str| match line.split_once(':') {
            Some((name, value)) => Ok((name.trim().to_owned(), value.trim().to_owned())),
            None => Err(format!("expected a name, a colon and a value, found {:?}", excerpt(line))),
        };
        let mut settings: BTreeMap<_, _> = lines.map(setting).collect::<Result<_, _>>()?;
        let seed = settings.remove("seed").and_then(|seed| seed.parse().ok());
        Ok(Header { kind, seed: seed.ok_or("it has no seed")?, settings })
    }

    /// Refuses a run that would play other games than the job was begun with.
    pub fn admit(&self, run: &Header) -> Result<(), String> {
        if self.kind != run.kind {
            return Err(format!("it is a job of {}", self.kind));
        }
        let mut names = self.settings.keys().chain(run.settings.keys());
        let Some(name) = names.find(|&name| self.settings.get(name) != run.settings.get(name))
        else {
            return Ok(());
        };
        let [then, now] =
            [self, run].map(|it| it.settings.get(name).map_or("none", String::as_str));
        Err(format!(
            "it was begun with {name}: {then}, and this run has {now}; repeat the first command, \
             or name a new folder"
        ))
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "halfmove {} job {VERSION}\nseed: {}", self.kind, self.seed)?;
        self.settings.iter().try_for_each(|(name, value)| writeln!(f, "{name}: {value}"))
    }
}

/// Tells a rebuilt engine from the one that played so far. A bare name is the system's program.
fn checksum(path: &Path) -> Option<u32> {
    let file = (path.components().count() > 1 && path.is_file()).then(|| File::open(path))?;
    let (mut file, mut hasher) = (BufReader::new(file.ok()?), crc32fast::Hasher::new());
    while let io::Result::Ok(bytes @ [_, ..]) = file.fill_buf() {
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Some(hasher.finalize())
}
