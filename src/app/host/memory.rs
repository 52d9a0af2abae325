//! A host whose files are held in memory.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use super::{FileKind, Home, Host, Lock};
use crate::lang::{budget::Budget, diagnostic::Diagnostic};

pub(crate) struct MemoryHost {
    /// A folder exists while it has a file in it.
    pub files: RefCell<BTreeMap<PathBuf, Rc<[u8]>>>,
    pub year: i32,
    /// The day of the year, from 1.
    pub day: u16,
    /// The next seed.
    pub seed: Cell<u64>,
    /// Makes the budget for a timeout.
    pub budget: Box<dyn Fn(Option<Duration>) -> Budget>,
}

impl MemoryHost {
    /// The folder of the configuration and the players' data.
    pub const HOME: &str = "home";

    /// It has no files, and no clock to run out.
    pub fn new(year: i32) -> Self {
        let budget = Box::new(|_| Budget::unlimited());
        Self { files: RefCell::default(), year, day: 1, seed: Cell::new(0), budget }
    }

    fn take(&self, path: &Path) -> io::Result<Rc<[u8]>> {
        self.files.borrow_mut().remove(path).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Host for MemoryHost {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let contents = self.files.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(contents)))
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let files = self.files.borrow();
        let (first, _) = files.range(path.to_owned()..).next()?;
        let kind = if first == path { FileKind::File } else { FileKind::Folder };
        first.starts_with(path).then_some(kind)
    }

    fn list(&self, folder: &Path, limit: usize) -> io::Result<Vec<PathBuf>> {
        let entry =
            |file: &PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
        let entries: BTreeSet<_> = self.files.borrow().keys().filter_map(entry).collect();
        Ok(entries.into_iter().take(limit).collect())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(path.to_owned(), contents.into());
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let contents = self.take(from)?;
        self.files.borrow_mut().insert(to.to_owned(), contents);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.take(path).map(drop)
    }

    /// No other program can see these files.
    fn lock(&self, _: &Path) -> io::Result<Option<Box<dyn Lock>>> {
        Ok(Some(Box::new(())))
    }

    fn home(&self) -> Result<Home, Diagnostic> {
        Ok(Home { config: Self::HOME.into(), data: Self::HOME.into() })
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn year(&self) -> i32 {
        self.year
    }

    fn today(&self) -> time::Date {
        time::Date::from_ordinal_date(self.year, self.day).unwrap_or(time::Date::MIN)
    }

    fn seed(&self) -> u64 {
        self.seed.replace(self.seed.get().wrapping_add(1))
    }

    fn budget(&self, timeout: Option<Duration>) -> Budget {
        (self.budget)(timeout)
    }
}
