//! The files of a class: its list of pupils, its assignments and its boards.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::wording::ClassError;
use crate::{
    app::{
        host::Host,
        storage::{Player, Store, Stored, cannot},
    },
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind},
        rules::RuleSet,
        sort::sort,
    },
    school::classroom::{Assignment, Class, ClassBoard},
};

/// The ending of the file that holds a [`Class`]. It stands beside the class's assignments.
pub(super) const LIST_ENDING: &str = ".pupils.toml";
/// The folder of class boards, in a player's folder or in a class's.
pub(super) const CLASS_BOARDS: &str = "class-boards";

impl Stored for Class {
    const NOUN: &str = "list of pupils";
    const COMMAND: Option<&str> = None;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        Ok(self.to_toml())
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

/// A rule file or a roster that was named by mistake is not a damaged assignment.
pub(super) fn read_assignment(text: &str) -> Result<Assignment, Diagnostic> {
    Assignment::from_toml(text).map_err(|error| {
        if error.kind() == ErrorKind::File || text.contains("\nquestions = ") {
            return error;
        }
        Diagnostic::file("this file is not an assignment").at(0..0, "it lists no questions")
    })
}

/// `None` stands for a file that does not exist.
impl Stored for Option<Assignment> {
    const NOUN: &str = "assignment";
    const COMMAND: Option<&str> = None;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        read_assignment(text).map(Some)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        Ok(self.as_ref().map(Assignment::to_toml).unwrap_or_default())
    }

    fn merge(&mut self, other: Self) {
        match (self, other) {
            (Some(ours), Some(theirs)) => ours.absorb(theirs),
            (ours, theirs) => *ours = ours.take().or(theirs),
        }
    }
}

impl Stored for ClassBoard {
    const NOUN: &str = "class board";
    const COMMAND: Option<&str> = Some("class-board");

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        Ok(self.to_toml())
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

/// The class board for `rules` in `folder`. It is named as a player's board is.
pub(super) fn class_board<'a>(
    host: &'a dyn Host,
    folder: &Path,
    rules: &RuleSet,
) -> Store<'a, ClassBoard> {
    Store::at(host, folder.join(CLASS_BOARDS).join(Player::board_name(rules) + ".toml"))
}

pub(super) fn is_list(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().ends_with(LIST_ENDING))
}

/// An assignment's file, and the list of its class.
///
/// The list is where a pupil's name, spellings and leaving are kept. The assignment has a copy of
/// each pupil, so that it is whole without the list, and takes the list's whenever it is read.
pub(crate) struct AssignmentFile<'a> {
    host: &'a dyn Host,
    file: Store<'a, Option<Assignment>>,
    /// `None` to look for it beside the assignment.
    list: Option<PathBuf>,
}

impl<'a> AssignmentFile<'a> {
    pub fn at(host: &'a dyn Host, path: &Path) -> Self {
        Self { host, file: Store::named(host, path), list: None }
    }

    /// An assignment that is to be one of the class in `list`, whatever class it names.
    pub(super) fn in_class(self, list: &Path) -> Self {
        Self { list: Some(list.to_owned()), ..self }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn load(&self) -> Result<Assignment, Diagnostic> {
        self.load_any()?.ok_or_else(|| self.missing())
    }

    /// `None` if there is no such file.
    pub(super) fn load_any(&self) -> Result<Option<Assignment>, Diagnostic> {
        let Some(mut assignment) = self.file.load()? else { return Ok(None) };
        if let Some(list) = self.list_of(&assignment.class_id)? {
            assignment.join(&mut list.load()?);
        }
        Ok(Some(assignment))
    }

    /// Changes `read` as the file has it now, and its class. Gives the changed assignment too.
    pub fn update<R>(
        &self,
        read: &Assignment,
        budget: &Budget,
        change: impl FnOnce(&mut Assignment, &mut Class) -> Result<R, Diagnostic>,
    ) -> Result<(Assignment, R), Diagnostic> {
        self.put(&read.class_id, budget, |stored, class| match stored {
            Some(assignment) if assignment.is_same_work(read) => {
                assignment.join(class);
                change(assignment, class)
            }
            Some(_) => Err(ClassError::ReplacedMeanwhile(self.path()).into()),
            None => Err(self.missing()),
        })
    }

    /// Lets `change` make or replace the assignment, with both files locked. Without a list, the
    /// class is the assignment's own pupils.
    pub(super) fn put<R>(
        &self,
        class_id: &str,
        budget: &Budget,
        change: impl FnOnce(&mut Option<Assignment>, &mut Class) -> Result<R, Diagnostic>,
    ) -> Result<(Assignment, R), Diagnostic> {
        let in_file = |class: &mut Class, has_list: bool| {
            self.file.update(budget, |stored| {
                if let Some(assignment) = stored.as_ref().filter(|_| !has_list) {
                    (class.id, class.name) =
                        (assignment.class_id.clone(), assignment.class_name.clone());
                }
                let result = change(stored, class)?;
                let assignment = stored.as_mut().ok_or_else(|| self.missing())?;
                assignment.join(class);
                Ok((assignment.clone(), result))
            })
        };
        match self.list_of(class_id)? {
            Some(list) => list.update(budget, |class| in_file(class, true)),
            None => in_file(&mut Class::default(), false),
        }
    }

    /// The list that was named, or else the one in the assignment's folder that has `class_id`.
    pub(super) fn list_of(&self, class_id: &str) -> Result<Option<Store<'a, Class>>, Diagnostic> {
        if self.list.is_some() || class_id.is_empty() {
            return Ok(self.list.as_ref().map(|path| Store::named(self.host, path)));
        }
        let folder = self
            .path()
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        let mut paths = self.host.list(folder, usize::MAX).unwrap_or_default();
        paths.retain(|path| is_list(path));
        sort(&mut paths);
        let mut damaged = None;
        for list in paths.iter().map(|path| Store::<Class>::named(self.host, path)) {
            match list.load() {
                Ok(class) if class.id == class_id => return Ok(Some(list)),
                read => damaged = damaged.or(read.err()),
            }
        }
        damaged.map_or(Ok(None), Err)
    }

    fn missing(&self) -> Diagnostic {
        cannot("read", self.path(), &io::ErrorKind::NotFound.into())
    }
}
