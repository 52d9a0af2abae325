//! The world outside the engine: files, the calendar, chance, threads and time.

// The terminal has real files; a page and the tests keep theirs in memory.
mod memory;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

pub(crate) use memory::MemoryHost;

// The types that a front end needs in order to be a host.
pub(crate) use crate::lang::{
    budget::{Budget, Progress, Stop, Watcher},
    diagnostic::{Diagnostic, Remedy},
    rules::Loader,
};

/// What a front end lends to a session. Nothing below the front ends reaches outside in any
/// other way.
pub(crate) trait Host {
    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// What is at `path`, following links; `None` if there is nothing.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// The paths of up to `limit` things in a folder, in any order.
    fn list(&self, folder: &Path, limit: usize) -> io::Result<Vec<PathBuf>>;

    /// The one name of a file that links may give several.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Makes or overwrites a file. It may be left half written, so use `storage` instead.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// Moves a file in one step, in place of any that is at `to`.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Takes the lock called `path`, making its folder if need be, and holds it until the result
    /// is dropped. `None` if another program still has it after a short wait.
    fn lock(&self, path: &Path) -> io::Result<Option<Box<dyn Lock>>>;

    /// Where configuration and each player's data are kept.
    fn home(&self) -> Result<Home, Diagnostic>;

    /// What was piped to the program.
    fn standard_input(&self) -> Box<dyn Read> {
        Box::new(io::empty())
    }

    /// Whether replies come from a person, rather than from a pipe.
    fn is_interactive(&self) -> bool;

    /// The year where the user is, for the year game.
    fn year(&self) -> i32;

    /// The date where the user is, for bringing back mistakes on a later day.
    fn today(&self) -> time::Date;

    /// A number that differs from call to call.
    fn seed(&self) -> u64;

    /// A budget that runs out `timeout` from now, obeys the user's wish to stop, and shows progress.
    fn budget(&self, timeout: Option<Duration>) -> Budget;

    /// Calls `work` once, with rayon held to `threads`; 0 is one for each core.
    fn with_threads(
        &self,
        _threads: usize,
        work: &mut (dyn FnMut() + Send),
    ) -> Result<(), Diagnostic> {
        work();
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    File,
    Folder,
    /// A link to a folder, which a listing does not enter since it may lead in a circle.
    LinkedFolder,
    /// A pipe or a device.
    Stream,
}

/// Neither folder is made until something is stored in it.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
}

/// Keeps other writers from a file until it is dropped.
pub(crate) trait Lock {}

impl<T> Lock for T {}
