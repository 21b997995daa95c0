//! The folder of a survey's logs, one a problem.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use pegproof::compare::Question;
use pegproof::{CheckError, Log, Rejection, Run, Stop, SurveyProblem};

use crate::cli::files::{self, Destination};
use crate::cli::output::warn;
use crate::cli::save::{self, Saved};

pub struct Folder(PathBuf);

/// What the folder holds of one problem.
pub enum Stored {
    Absent,
    Verified(Box<Log>, LogFile),
    /// The file is no proof, and may be replaced.
    Rejected,
    /// The run ended before there was a verdict, so the file must be kept.
    Unverified(Stop),
}

/// The file of a verified log.
pub struct LogFile {
    pub name: String,
    pub bytes: usize,
    /// How long the checker took, if it was timed alone.
    pub verified_in: Option<Duration>,
}

impl Folder {
    pub fn open(path: &Path, create: bool) -> Result<Folder> {
        ensure!(path != "-", "cannot write logs to `-`; name a folder");
        if create {
            fs::create_dir_all(path)
                .with_context(|| format!("cannot make the folder {}", files::name(path)))?;
        }
        ensure!(path.is_dir(), "there is no folder {}", files::name(path));
        Ok(Folder(path.to_owned()))
    }

    fn path(&self, problem: &SurveyProblem) -> PathBuf {
        self.0.join(format!("{}.proof", problem.name()))
    }

    /// Fails if the file may be worth keeping and is of no use here, since the survey can then not do its job.
    pub fn verify(&self, problem: &SurveyProblem, run: &Run) -> Result<Stored> {
        let (path, started) = (self.path(problem), Instant::now());
        let name = files::name(&path);
        let bytes = match files::read_file(&path, pegproof::check::MAX_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Stored::Absent),
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        match Log::verify(&bytes, run) {
            Ok(log) => {
                let question = Question {
                    problem: &problem.problem,
                    fewest_pegs: false,
                    every_vacancy: false,
                    max_moves: None,
                };
                if let Err(mismatch) = log.proved.answers(question) {
                    bail!(
                        "{name} is a sound log, but {mismatch}; it is kept, so give this survey another folder"
                    );
                }
                let file = LogFile { name, bytes: bytes.len(), verified_in: Some(started.elapsed()) };
                Ok(Stored::Verified(Box::new(log), file))
            }
            Err(CheckError::Rejected(why @ Rejection::Version(_))) => bail!("{name} is kept: {why}"),
            Err(CheckError::Rejected(why)) => {
                warn(format_args!("{name}: not verified: {why}"));
                Ok(Stored::Rejected)
            }
            Err(CheckError::Stopped(stop)) => {
                warn(format_args!("{name}: not verified, and kept: {stop} before there was a verdict"));
                Ok(Stored::Unverified(stop))
            }
        }
    }

    pub fn destination(&self, problem: &SurveyProblem) -> Result<Destination> {
        Destination::new(self.path(problem))
    }
}

/// Another process may have saved a log of the problem meanwhile, so nothing stronger is replaced.
pub fn save(log: &Log, destination: &Destination, run: &Run) -> Option<LogFile> {
    let saved = save::complete(log, destination, run);
    if matches!(saved, Saved::Beside { .. }) {
        warn(format_args!("A new log was made. {}", saved.sentence()));
    }
    saved.file().map(|name| LogFile { name: name.to_owned(), bytes: log.text.len(), verified_in: None })
}
