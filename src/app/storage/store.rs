//! A file that fours keeps for a player, and must never lose.
//!
//! Every change reads the file afresh under a lock, so two windows cannot undo each other, and
//! replaces it in one step.

use std::{
    io,
    marker::PhantomData,
    path::{Path, PathBuf},
};

use super::{
    cannot, decode,
    file::{read_bytes, replace},
};
use crate::{
    app::host::{Host, Lock},
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind, Remedy},
    },
};

const MAX_BYTES: usize = 128 << 20;
/// A save takes a moment, so a lock that outlasts this many of the host's short waits (half a
/// minute in the terminal) is held by a stopped process.
const LOCK_ATTEMPTS: usize = 6000;

/// What a [`Store`] holds. The default stands for a file that does not exist yet.
pub(crate) trait Stored: Default + Clone + PartialEq {
    /// What messages call it.
    const NOUN: &str;
    /// The command that has `--reset` and `--undo` for it, if there is one.
    const COMMAND: Option<&str>;

    /// Fails with [`ErrorKind::File`] only if the text is from a newer version, or another kind of file.
    fn read(text: &str) -> Result<Self, Diagnostic>;
    fn write(&self) -> Result<String, Diagnostic>;
    fn merge(&mut self, other: Self);
}

pub(crate) struct Store<'a, T> {
    host: &'a dyn Host,
    path: PathBuf,
    /// Its lock and its draft are called this, with other endings.
    helpers: PathBuf,
    stored: PhantomData<T>,
}

/// What became of a stored file.
#[derive(Debug)]
pub(crate) enum Reset {
    WasEmpty,
    /// A copy is kept, so that this can be undone.
    Emptied,
    /// The file could not be read, and has been moved here.
    SetAside(PathBuf),
    Undone,
}

enum Contents<T> {
    Absent,
    Whole(T),
    Damaged(Diagnostic),
}

impl<'a, T: Stored> Store<'a, T> {
    pub fn at(host: &'a dyn Host, path: PathBuf) -> Self {
        Self { host, helpers: path.clone(), path, stored: PhantomData }
    }

    /// For a file among the user's own, where the lock and the draft must be out of the way.
    pub fn named(host: &'a dyn Host, path: &Path) -> Self {
        let path = host.resolve(path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let helpers = path.with_file_name(format!(".{name}.lock"));
        Self { host, path, helpers, stored: PhantomData }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn load(&self) -> Result<T, Diagnostic> {
        load(self.host, &self.path)
    }

    /// When this succeeds, what `change` did is on the disk.
    pub fn update<R>(
        &self,
        budget: &Budget,
        change: impl FnOnce(&mut T) -> Result<R, Diagnostic>,
    ) -> Result<R, Diagnostic> {
        let _lock = self.lock(budget)?;
        let before = self.load()?;
        let mut after = before.clone();
        let result = change(&mut after)?;
        if after != before {
            self.save(&after)?;
        }
        Ok(result)
    }

    /// Like [`Self::update`], for a caller that keeps the file's text and need not parse it again.
    /// `change` is given the stored bytes, or none if they cannot be read, and gives the new text.
    pub fn update_text<'t>(
        &self,
        budget: &Budget,
        change: impl FnOnce(&[u8]) -> Result<&'t str, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let _lock = self.lock(budget)?;
        let before = read_bytes(self.host, &self.path, MAX_BYTES).unwrap_or_default();
        let after = change(&before)?;
        if after.as_bytes() == before { Ok(()) } else { self.save_text(after) }
    }

    /// Moves the file aside. One from a newer version is left where it is.
    pub fn reset(&self, budget: &Budget) -> Result<Reset, Diagnostic> {
        let _lock = self.lock(budget)?;
        let move_to_next = |kind: &str| {
            let aside = self.copy(kind, self.copies(kind)? + 1);
            self.host
                .rename(&self.path, &aside)
                .map_err(|error| cannot("write", &aside, &error))?;
            Ok(aside)
        };
        match inspect::<T>(self.host, &self.path)? {
            Contents::Absent => Ok(Reset::WasEmpty),
            Contents::Whole(_) => move_to_next("reset").map(|_| Reset::Emptied),
            Contents::Damaged(_) => move_to_next("damaged").map(Reset::SetAside),
        }
    }

    /// Adds what the last reset took to what has been stored since. False if there was none.
    pub fn undo_reset(&self, budget: &Budget) -> Result<bool, Diagnostic> {
        let _lock = self.lock(budget)?;
        let last = self.copies("reset")?;
        if last == 0 {
            return Ok(false);
        }
        let copy = self.copy("reset", last);
        let mut merged = self.load()?;
        merged.merge(load(self.host, &copy)?);
        self.save(&merged)?;
        self.host.remove(&copy).map_err(|error| cannot("remove", &copy, &error))?;
        Ok(true)
    }

    fn copy(&self, kind: &str, number: u64) -> PathBuf {
        self.path.with_extension(format!("{kind}-{number}"))
    }

    /// The highest number of a copy of this kind, or 0.
    fn copies(&self, kind: &str) -> Result<u64, Diagnostic> {
        let number = |path: PathBuf| {
            let (_, digits) = path.extension()?.to_str()?.split_once('-')?;
            let number = u64::from(digits.parse::<u32>().ok()?);
            (path == self.copy(kind, number)).then_some(number)
        };
        Ok(files_in(self.host, folder_of(&self.path))?
            .into_iter()
            .filter_map(number)
            .max()
            .unwrap_or(0))
    }

    /// The lock is on a file of its own, since a save replaces the stored one.
    fn lock(&self, budget: &Budget) -> Result<Box<dyn Lock>, Diagnostic> {
        let path = self.helpers.with_extension("lock");
        for _ in 0..LOCK_ATTEMPTS {
            match self.host.lock(&path).map_err(|error| cannot("write", &self.path, &error))? {
                Some(lock) => return Ok(lock),
                None => budget.check()?,
            }
        }
        Err(Diagnostic::file(format!("another window is still saving the {}", T::NOUN))
            .with_help("let it finish or close it, and try again"))
    }

    fn save(&self, stored: &T) -> Result<(), Diagnostic> {
        self.save_text(&stored.write()?)
    }

    fn save_text(&self, text: &str) -> Result<(), Diagnostic> {
        if text.len() > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            return Err(Diagnostic::limit(format!("a {} can be at most {most} MB", T::NOUN)));
        }
        let draft = self.helpers.with_extension("draft");
        replace(self.host, &self.path, &draft, text).map_err(|error| {
            cannot("write", &self.path, &error)
                .with_help("all that was saved before is still there")
        })
    }
}

/// All that two versions of the stored file at `path` hold.
pub(crate) fn merged<T: Stored>(
    path: &Path,
    one: &[u8],
    other: &[u8],
) -> Result<String, Diagnostic> {
    let mut both = T::read(&decode(one, path, None)?.text)?;
    both.merge(T::read(&decode(other, path, None)?.text)?);
    both.write()
}

fn load<T: Stored>(host: &dyn Host, path: &Path) -> Result<T, Diagnostic> {
    match inspect(host, path)? {
        Contents::Absent => Ok(T::default()),
        Contents::Whole(stored) => Ok(stored),
        Contents::Damaged(error) => Err(error),
    }
}

fn inspect<T: Stored>(host: &dyn Host, path: &Path) -> Result<Contents<T>, Diagnostic> {
    let text = match read_bytes(host, path, MAX_BYTES) {
        Ok(bytes) => decode(&bytes, path, None)?.text,
        Err(_) if host.open(path).is_err_and(|why| why.kind() == io::ErrorKind::NotFound) => {
            return Ok(Contents::Absent);
        }
        Err(error) => return Err(error),
    };
    let located = |error: Diagnostic| error.in_document(&path.to_string_lossy(), &text);
    match T::read(&text) {
        Ok(stored) => Ok(Contents::Whole(stored)),
        Err(newer) if newer.kind() == ErrorKind::File => Err(located(newer)),
        Err(fault) => {
            let error = Diagnostic::file(format!("the {} is damaged ({fault})", T::NOUN))
                .at(fault.span().unwrap_or_default(), "here")
                .with_help("it has not been changed; mend it in an editor");
            let reset = T::COMMAND.map(|command| Remedy::Reset { command });
            let error = reset.into_iter().fold(error, Diagnostic::with_remedy);
            Ok(Contents::Damaged(located(error)))
        }
    }
}

/// A folder that does not exist holds nothing.
pub(super) fn files_in(host: &dyn Host, folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    match host.list(folder, usize::MAX) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(|error| cannot("read", folder, &error)),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
