//! How every command writes a file that the user has named.
//!
//! A file that is there already may be someone's work, such as an assignment with its marks or a
//! table that has been filled in, so it is replaced only with `--force`. The exception is a page, a
//! picture or a LaTeX document that fours wrote and that has not been changed since. Each of those
//! ends with a comment that holds the checksum of the rest.

use std::{io::Read, path::Path};

use super::Context;
use crate::{
    app::{
        host::{FileKind, Host},
        storage::Draft,
    },
    lang::diagnostic::Diagnostic,
};

/// No document that fours writes is larger.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct Force {
    /// Replace the file to be written, even if it holds other work
    #[arg(long)]
    pub force: bool,
}

impl<'a> Context<'a> {
    pub fn write_file(&self, path: &Path, contents: &str, force: Force) -> Result<(), Diagnostic> {
        self.prepare_file(path, contents, force)?.commit()
    }

    /// Does all of [`Self::write_file`] that is likely to fail, and changes nothing yet. A command
    /// that also stores something else does that next, and commits the draft last.
    pub fn prepare_file(
        &self,
        path: &Path,
        contents: &str,
        Force { force }: Force,
    ) -> Result<Draft<'a>, Diagnostic> {
        let contents = format!("{contents}{}", checksum_line(contents).unwrap_or_default());
        if !force && holds_other_work(self.host, path, &contents) {
            return Err(Diagnostic::usage(format!("`{}` is there already", path.display()))
                .with_help("choose another name, or add --force to replace it"));
        }
        Draft::new(self.host, path, contents)
    }
}

/// `None` for a kind of file that people fill in, or that has no comments.
fn checksum_line(document: &str) -> Option<String> {
    let begins = |starts: &[&str]| starts.iter().any(|start| document.starts_with(start));
    let (open, close) = if begins(&["<!DOCTYPE html", "<svg", "<?xml"]) {
        ("<!--", " -->")
    } else if document.lines().take(5).any(|line| line.starts_with("\\documentclass")) {
        ("%", "")
    } else {
        return None;
    };
    let start = if document.ends_with('\n') { "" } else { "\n" };
    let checksum = crc32fast::hash(document.trim_end().as_bytes());
    Some(format!("{start}{open} written by fours, checksum {checksum:08x}{close}\n"))
}

fn holds_other_work(host: &dyn Host, path: &Path, contents: &str) -> bool {
    if host.kind(path) != Some(FileKind::File) {
        return false;
    }
    let mut held = String::new();
    if host.open(path).and_then(|file| file.take(MAX_BYTES).read_to_string(&mut held)).is_err() {
        return true;
    }
    let (document, last_line) = held.split_at(held.trim_end().rfind('\n').map_or(0, |at| at + 1));
    let is_unchanged = checksum_line(document).is_some_and(|line| line == last_line);
    !(held.is_empty() || held == contents || is_unchanged)
}
