//! A folder of texts that a player keeps by name, such as scripts or rule files.

use std::path::{Path, PathBuf};

use super::{cannot, decode, file::read_bytes, store::files_in, write_whole};
use crate::{
    app::host::Host,
    lang::{diagnostic::Diagnostic, sort::sort_by_key},
};

const MAX_BYTES: usize = 128 << 20;
/// In characters, so that the name and its folder fit any file system.
const LONGEST_NAME: usize = 60;

/// Names that differ only in their capitals are one name, as they are on some disks.
pub(crate) struct Shelf<'a> {
    host: &'a dyn Host,
    folder: PathBuf,
    ending: &'static str,
}

impl<'a> Shelf<'a> {
    pub const RULES: &'static str = "rules";
    pub const SCRIPTS: &'static str = "scripts";

    pub fn rules(host: &'a dyn Host, player: &Path) -> Self {
        Self { host, folder: player.join(Self::RULES), ending: "toml" }
    }

    pub fn scripts(host: &'a dyn Host, player: &Path) -> Self {
        Self { host, folder: player.join(Self::SCRIPTS), ending: "fours" }
    }

    /// In alphabetical order.
    pub fn names(&self) -> Result<Vec<String>, Diagnostic> {
        let paths = files_in(self.host, &self.folder)?.into_iter();
        let kept = paths.filter(|path| path.extension().is_some_and(|it| it == self.ending));
        let mut names: Vec<String> =
            kept.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
        sort_by_key(&mut names, |name| name.to_lowercase());
        Ok(names)
    }

    /// The file that holds `name`, or that would.
    pub fn path(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let name = fit_for_a_file(name);
        let known = self.names()?.into_iter().find(|it| it.to_lowercase() == name.to_lowercase());
        Ok(self.folder.join(format!("{}.{}", known.unwrap_or(name), self.ending)))
    }

    pub fn read(&self, name: &str) -> Result<Option<String>, Diagnostic> {
        let path = self.path(name)?;
        if self.host.kind(&path).is_none() {
            return Ok(None);
        }
        Ok(Some(decode(&read_bytes(self.host, &path, MAX_BYTES)?, &path, None)?.text))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        write_whole(self.host, &self.path(name)?, text)
    }

    pub fn remove(&self, name: &str) -> Result<(), Diagnostic> {
        let path = self.path(name)?;
        match self.host.kind(&path) {
            Some(_) => self.host.remove(&path).map_err(|error| cannot("remove", &path, &error)),
            None => Ok(()),
        }
    }

    /// The first of `name`, `name 2`, `name 3` and so on that is free, or whose text `is_same`.
    pub fn free_name(
        &self,
        name: &str,
        is_same: &dyn Fn(&str, &str) -> bool,
    ) -> Result<String, Diagnostic> {
        let stem: String = fit_for_a_file(name).chars().take(LONGEST_NAME - 6).collect();
        let (mut candidate, mut number) = (name.to_owned(), 1);
        while self.read(&candidate)?.is_some_and(|text| !is_same(&candidate, &text)) {
            number += 1;
            candidate = format!("{stem} {number}");
        }
        Ok(candidate)
    }

    /// Keeps `text` without replacing another, and gives the name that it is listed under.
    pub fn add(&self, name: &str, text: &str) -> Result<String, Diagnostic> {
        let name = self.free_name(name, &|_, held| held == text)?;
        self.write(&name, text)?;
        self.listed_name(&name)
    }

    /// `name`, as [`Self::names`] spells it.
    pub fn listed_name(&self, name: &str) -> Result<String, Diagnostic> {
        Ok(self.path(name)?.file_stem().unwrap_or_default().to_string_lossy().into_owned())
    }
}

fn fit_for_a_file(name: &str) -> String {
    let allowed = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '-' } else { c };
    let name: String = name.chars().take(LONGEST_NAME).map(allowed).collect();
    match name.trim_matches([' ', '.']) {
        "" => "Untitled".to_owned(),
        name => name.to_owned(),
    }
}
