//! The host of the terminal program: real files, threads and clocks.

use std::{
    cell::RefCell,
    env,
    fs::{self, File, TryLockError},
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::BaseStrategy;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::console::Console;
use crate::app::host::{Budget, Diagnostic, FileKind, Home, Host, Loader, Lock, Remedy};

const LOCK_WAIT: Duration = Duration::from_millis(5);

pub(super) struct System {
    console: Console,
    /// Kept with the number of threads that it was made for.
    pool: RefCell<Option<(usize, ThreadPool)>>,
}

impl System {
    pub fn new(console: Console) -> Self {
        Self { console, pool: RefCell::new(None) }
    }
}

impl Host for System {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let file = File::open(path)?;
        let is_stream = self.kind(path) == Some(FileKind::Stream);
        Ok(if is_stream { self.console.waiting_on(file) } else { Box::new(file) })
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(match path.metadata().ok()? {
            about if about.is_file() => FileKind::File,
            about if !about.is_dir() => FileKind::Stream,
            _ if path.is_symlink() => FileKind::LinkedFolder,
            _ => FileKind::Folder,
        })
    }

    fn list(&self, folder: &Path, limit: usize) -> io::Result<Vec<PathBuf>> {
        // A bare file name has the empty path for its folder.
        let entries = fs::read_dir(Path::new(".").join(folder))?;
        entries.take(limit).map(|entry| Ok(folder.join(entry?.file_name()))).collect()
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut file = File::create(path)?;
        file.write_all(contents)?;
        if file.metadata()?.is_file() { file.sync_all() } else { Ok(()) }
    }

    /// The new file takes the permissions of the old one, and one that is read-only is kept.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if let Ok(permissions) = to.metadata().map(|old| old.permissions()) {
            if permissions.readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            // Some shared drives have no permissions to set.
            let _ = fs::set_permissions(from, permissions);
        }
        fs::rename(from, to)?;
        // This makes the new name outlast a power cut, where a folder can be opened and synced.
        let _ = File::open(to.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Box<dyn Lock>>> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Box::new(file))),
            Err(TryLockError::Error(error)) => Err(error),
            Err(TryLockError::WouldBlock) => {
                thread::sleep(LOCK_WAIT);
                Ok(None)
            }
        }
    }

    /// `FOURS_HOME` if that is set, and otherwise the platform's usual places.
    fn home(&self) -> Result<Home, Diagnostic> {
        if let Some(home) = env::var_os("FOURS_HOME").filter(|home| !home.is_empty()) {
            return Ok(Home { config: home.clone().into(), data: home.into() });
        }
        let places = etcetera::choose_base_strategy().map_err(|_| {
            Diagnostic::file("there is no home folder to keep this in")
                .with_help("set FOURS_HOME to a folder")
        })?;
        Ok(Home {
            config: places.config_dir().join("fours"),
            data: places.data_dir().join("fours"),
        })
    }

    fn standard_input(&self) -> Box<dyn Read> {
        self.console.waiting_on(io::stdin())
    }

    fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn year(&self) -> i32 {
        Loader::this_year().year
    }

    fn today(&self) -> time::Date {
        crate::calendar::today()
    }

    fn seed(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn budget(&self, timeout: Option<Duration>) -> Budget {
        self.console.budget(timeout)
    }

    fn with_threads(
        &self,
        threads: usize,
        work: &mut (dyn FnMut() + Send),
    ) -> Result<(), Diagnostic> {
        let pool = match self.pool.take() {
            Some((size, pool)) if size == threads => pool,
            _ => (ThreadPoolBuilder::new().num_threads(threads).build()).map_err(|error| {
                Diagnostic::limit(format!("cannot start the threads: {error}"))
                    .with_remedy(Remedy::FewerThreads)
            })?,
        };
        pool.install(work);
        self.pool.replace(Some((threads, pool)));
        Ok(())
    }
}
