//! Why a job cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use super::Progress;
use super::header::VERSION;
use crate::PerftError;

/// Why a job cannot be opened or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum JobError {
    /// The folder is the job of another position or depth.
    #[error(
        "{folder} belongs to another count, depth {depth} from \"{fen}\": ask for that one, or name another folder"
    )]
    #[non_exhaustive]
    OtherCount { folder: PathBuf, fen: String, depth: u32 },
    /// Another [`Job`](super::Job) has the folder open.
    #[error("{0} is in use by a running process: stop that one first")]
    InUse(PathBuf),
    /// The folder has no job, but holds something else.
    #[error("{folder} is not a job folder, and holds {entry}: name a new or empty folder")]
    #[non_exhaustive]
    NotEmpty { folder: PathBuf, entry: PathBuf },
    /// There is no job to resume.
    #[error("there is no job in {0}")]
    Missing(PathBuf),
    /// The job is in a format that this build does not know.
    #[error(
        "{file} is in job format {version}, and this halfmove reads format {VERSION}: use the halfmove that began it"
    )]
    #[non_exhaustive]
    Version { file: PathBuf, version: u32 },
    /// The file that describes the job cannot be trusted.
    #[error(
        "{file} is damaged: {reason}; restore it, or copy it from a new job for the same count"
    )]
    #[non_exhaustive]
    Damaged { file: PathBuf, reason: String },
    /// The system refused, as when the disk is full. Whatever was recorded before is kept.
    #[error("cannot {action} {path}: {cause}")]
    #[non_exhaustive]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    /// The index is not one of this job's.
    #[error("there is no unit {index} in a job of {units} units")]
    #[non_exhaustive]
    NoSuchUnit { index: usize, units: usize },
    /// One unit was given two counts. It is pending again.
    #[error(transparent)]
    Disagreement(Disagreement),
    /// There is no total yet.
    #[error("only {} of the job's {} units are counted", .0.done, .0.units)]
    Unfinished(Progress),
    /// The share to audit is out of range.
    #[error("the share to audit must be above 0 and at most 1, not {0}")]
    Share(f64),
    /// Counting failed or was stopped.
    #[error(transparent)]
    Perft(#[from] PerftError),
}

impl JobError {
    pub(super) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> JobError {
        move |cause| JobError::Io { action, path: path.to_owned(), cause }
    }
}

/// Two counts of one unit that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unit {index} was recorded as {recorded}, but recounted as {recounted}")]
#[non_exhaustive]
pub struct Disagreement {
    /// The unit's index.
    pub index: usize,
    /// The earlier count.
    pub recorded: u128,
    /// The later count.
    pub recounted: u128,
}
