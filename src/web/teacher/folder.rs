//! Where a class's files are.

use std::path::{Path, PathBuf};

use crate::{
    app::{
        host::MemoryHost,
        storage::{Store, class::AssignmentFile},
    },
    lang::diagnostic::{Diagnostic, excerpt},
    school::classroom::{Assignment, Roster},
    web::{engine::Engine, view::Problem},
};

pub(super) const ROSTER: &str = "roster.csv";
const LONGEST_NAME: usize = 60;

pub(super) fn classes_folder() -> PathBuf {
    Path::new(MemoryHost::HOME).join("classes")
}

/// `name`, fit to be that of a file or a folder on any system.
pub(super) fn file_name(name: &str) -> String {
    let spell = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '-' } else { c };
    let name: String = name.trim().chars().take(LONGEST_NAME).map(spell).collect();
    name.trim_matches(['.', ' ']).to_owned()
}

pub(super) struct ClassFolder<'a> {
    host: &'a MemoryHost,
    pub name: String,
    pub path: PathBuf,
}

impl Engine {
    /// The folder of the class with this name in any capitals, whether or not it exists yet.
    pub(super) fn class_folder(&self, name: &str) -> Result<ClassFolder<'_>, Problem> {
        let name = file_name(name);
        if name.is_empty() {
            return Err(Problem::new("The class needs a name."));
        }
        let known = self
            .class_names()
            .into_iter()
            .find(|known| known.to_lowercase() == name.to_lowercase());
        let name = known.unwrap_or(name);
        Ok(ClassFolder { host: &self.host, path: classes_folder().join(&name), name })
    }

    pub(super) fn existing_class(&self, name: &str) -> Result<ClassFolder<'_>, Problem> {
        Some(self.class_folder(name)?).filter(ClassFolder::exists).ok_or_else(|| {
            Problem::new(format!("This browser has no class called {}.", excerpt(name)))
                .with_help("It may have been erased, or made on another computer.")
        })
    }

    pub(super) fn class_names(&self) -> Vec<String> {
        let (files, classes) = (self.host.files.borrow(), classes_folder());
        let folders =
            files.keys().filter_map(|path| path.strip_prefix(&classes).ok()?.iter().next());
        let mut names: Vec<String> = folders.map(|name| name.to_string_lossy().into()).collect();
        names.dedup();
        names
    }

    /// `file` is a name that [`ClassFolder::assignment_names`] gave.
    pub(super) fn assignment_file(
        &self,
        class: &str,
        file: &str,
    ) -> Result<AssignmentFile<'_>, Problem> {
        let folder = self.existing_class(class)?;
        match folder.assignment_names().iter().any(|name| name == file) {
            true => Ok(AssignmentFile::at(&self.host, &folder.path.join(file))),
            false => Err(Problem::new("This class has no such homework. It may have been erased.")),
        }
    }

    pub(super) fn assignment(&self, class: &str, file: &str) -> Result<Assignment, Problem> {
        Ok(self.assignment_file(class, file)?.load()?)
    }
}

impl<'a> ClassFolder<'a> {
    pub fn exists(&self) -> bool {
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

    pub fn roster(&self) -> Store<'a, Roster> {
        Store::at(self.host, self.path.join(ROSTER))
    }

    /// In the order that they were set, since each begins with its number.
    pub fn assignment_names(&self) -> Vec<String> {
        let is_assignment = |path: &PathBuf| {
            path.parent() == Some(&self.path) && path.extension().is_some_and(|it| it == "toml")
        };
        let paths = self.files().into_iter().filter(is_assignment);
        paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }

    pub fn assignments(&self) -> impl Iterator<Item = (String, Result<Assignment, Diagnostic>)> {
        self.assignment_names().into_iter().map(|name| {
            let assignment = AssignmentFile::at(self.host, &self.path.join(&name)).load();
            (name, assignment)
        })
    }

    /// The name of the file that holds `assignment`, or of a new one after all the others.
    pub fn name_for(&self, assignment: &Assignment) -> String {
        let (names, ending) =
            (self.assignment_names(), format!(" {}.toml", file_name(&assignment.id)));
        let last =
            names.iter().filter_map(|name| name.split(' ').next()?.parse::<u32>().ok()).max();
        let new =
            || format!("{:03} {}{ending}", last.unwrap_or(0) + 1, file_name(&assignment.title));
        names.iter().find(|name| name.ends_with(&ending)).cloned().unwrap_or_else(new)
    }
}
