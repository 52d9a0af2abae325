//! Where the page keeps a class: a folder under `classes`, laid out as the shell would have it.

use std::path::{Path, PathBuf};

use super::error::TeacherError;
use crate::{
    app::{
        class::store::{AssignmentFile, is_list},
        host::{Host, MemoryHost},
        page::{Page, Problem},
        storage::{Store, roster::roster_from},
    },
    lang::{budget::Budget, diagnostic::Diagnostic},
    school::classroom::{Assignment, Class},
};

/// The pupils as a table. It is what the first format stored, and an export has it for the shell.
pub(super) const ROSTER: &str = "roster.csv";
/// What the shell calls the list that belongs to that roster.
pub(super) const LIST: &str = "roster.pupils.toml";
const LONGEST_NAME: usize = 60;

pub(super) fn classes_folder() -> PathBuf {
    Path::new(MemoryHost::HOME).join("classes")
}

pub(super) fn class_names(host: &MemoryHost) -> Vec<String> {
    let (files, classes) = (host.files.borrow(), classes_folder());
    let folders = files.keys().filter_map(|path| path.strip_prefix(&classes).ok()?.iter().next());
    let mut names = Vec::from_iter(folders.map(|name| name.to_string_lossy().into_owned()));
    names.dedup();
    names
}

/// `name`, fit to be that of a file or a folder on any system.
fn file_name(name: &str) -> String {
    let spell = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '-' } else { c };
    let name: String = name.trim().chars().take(LONGEST_NAME).map(spell).collect();
    name.trim_matches(['.', ' ']).to_owned()
}

/// The class that a table of the first format lists. The same table always gives the same ids.
pub(super) fn class_from_table(name: &str, table: &[u8]) -> Result<Class, Diagnostic> {
    let mut class = Class::new(name, table);
    class.follow(roster_from(table, Path::new(ROSTER), None)?.0);
    Ok(class)
}

pub(super) struct ClassFolder<'a> {
    host: &'a MemoryHost,
    budget: Budget,
    pub name: String,
    pub path: PathBuf,
}

impl<'a> ClassFolder<'a> {
    /// The folder of the class with this name in any capitals, whether or not it exists yet.
    pub fn named(name: &str, page: &'a Page) -> Result<Self, Problem> {
        let name = file_name(name);
        if name.is_empty() {
            return Err(TeacherError::UnnamedClass.into());
        }
        let mut known = class_names(&page.host).into_iter();
        let name = known.find(|known| known.to_lowercase() == name.to_lowercase()).unwrap_or(name);
        Ok(Self {
            host: &page.host,
            budget: page.budget(),
            path: classes_folder().join(&name),
            name,
        })
    }

    /// The folder of a class that exists, in the newest format.
    pub fn open(name: &str, page: &'a Page) -> Result<Self, Problem> {
        let folder = Self::named(name, page)?;
        if !folder.has_files() {
            return Err(TeacherError::NoSuchClass(name).into());
        }
        folder.migrate()?;
        Ok(folder)
    }

    /// Gives the pupils of a class of the first format their ids. The latest homework goes first,
    /// since its names are the nearest to those of the table.
    pub fn migrate(&self) -> Result<(), Diagnostic> {
        if !self.has_files() || self.contents(LIST).is_some() {
            return Ok(());
        }
        let table = self.contents(ROSTER).unwrap_or_default();
        let read = class_from_table(&self.name, &table).ok();
        if read.is_some() {
            self.host.files.borrow_mut().remove(&self.path.join(ROSTER));
        }
        let read = read.unwrap_or_else(|| Class::new(&self.name, &table));
        self.change_class(|class| Ok(std::mem::replace(class, read)))?;
        for name in self.homework_names().iter().rev() {
            // One that is damaged stays as it is, and the mark book says so.
            self.file(name).put("", &self.budget, |_, _| Ok(())).ok();
        }
        Ok(())
    }

    pub fn has_files(&self) -> bool {
        !self.files().is_empty()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.host
            .files
            .borrow()
            .keys()
            .filter(|path| path.starts_with(&self.path))
            .cloned()
            .collect()
    }

    pub fn contents(&self, name: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.host.files.borrow().get(&self.path.join(name)).map(|bytes| bytes.to_vec())
    }

    pub fn class(&self) -> Result<Class, Diagnostic> {
        Store::named(self.host, &self.path.join(LIST)).load()
    }

    pub fn change_class<R>(
        &self,
        change: impl FnOnce(&mut Class) -> Result<R, Diagnostic>,
    ) -> Result<R, Diagnostic> {
        Store::named(self.host, &self.path.join(LIST)).update(&self.budget, change)
    }

    /// In the order that they were set, since each begins with its number.
    pub fn homework_names(&self) -> Vec<String> {
        let is_homework = |path: &PathBuf| {
            let is_toml = path.extension().is_some_and(|ending| ending == "toml");
            path.parent() == Some(&self.path) && is_toml && !is_list(path)
        };
        let paths = self.files().into_iter().filter(is_homework);
        paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    pub fn homeworks(&self) -> impl Iterator<Item = (String, Result<Assignment, Diagnostic>)> {
        self.homework_names().into_iter().map(|name| {
            let read = self.file(&name).load();
            (name, read)
        })
    }

    pub fn homework(&self, name: &str) -> Result<Assignment, Problem> {
        if !self.homework_names().iter().any(|known| known == name) {
            return Err(TeacherError::NoSuchHomework.into());
        }
        Ok(self.file(name).load()?)
    }

    pub fn change_homework<R>(
        &self,
        name: &str,
        change: impl FnOnce(&mut Assignment) -> Result<R, Diagnostic>,
    ) -> Result<R, Problem> {
        let read = self.homework(name)?;
        Ok(self.file(name).update(&read, &self.budget, |stored, _| change(stored))?.1)
    }

    /// Stores an assignment after all the others, or joins it with its copy. Gives its file's name.
    pub fn add_homework(&self, mut new: Assignment) -> Result<String, Diagnostic> {
        let (names, ending) = (self.homework_names(), format!(" {}.toml", file_name(&new.id)));
        let is_copy = |name: &&String| {
            name.ends_with(&ending) && self.file(name).load().is_ok_and(|it| it.is_same_work(&new))
        };
        let last =
            names.iter().filter_map(|name| name.split(' ').next()?.parse::<u32>().ok()).max();
        let next = || {
            format!("{:03} {}{ending}", last.unwrap_or(0).saturating_add(1), file_name(&new.title))
        };
        let name = names.iter().find(is_copy).cloned().unwrap_or_else(next);
        self.file(&name).put("", &self.budget, |stored, class| {
            match stored {
                Some(ours) => {
                    ours.join(class);
                    ours.absorb_from(new, class);
                }
                None => {
                    new.join(class);
                    *stored = Some(new);
                }
            }
            Ok(())
        })?;
        Ok(name)
    }

    fn file(&self, name: &str) -> AssignmentFile<'a> {
        homework_file(self.host, &self.path, name)
    }
}

/// Whatever is in a class's folder belongs to that class.
pub(super) fn homework_file<'a>(
    host: &'a dyn Host,
    folder: &Path,
    name: &str,
) -> AssignmentFile<'a> {
    AssignmentFile::at(host, &folder.join(name)).in_class(&folder.join(LIST))
}
