//! What a player keeps in the browser, and how it travels between tabs, players and machines.
//!
//! Work is files in the player's folder, laid out as in the terminal's data folder. Whoever gives
//! no name has that data folder itself, which also holds the other players and the classes.

mod kinds;
mod players;
mod scripts;
#[cfg(test)]
mod tests;
mod transfer;

use std::path::{Path, PathBuf};

pub(crate) use kinds::JoinVersions;
pub(crate) use players::{AddPlayer, ListPlayers, MoveWork, RemovePlayer, RenamePlayer};
pub(crate) use scripts::{
    DecodeText, KeepScript, LendFile, ListScripts, ReadScript, RemoveScript, RenameScript,
    SaveScript, WrittenFile,
};
pub(crate) use transfer::{ExportWork, ImportWork};

use crate::app::{page::Page, storage::Player};

const CLASSES: &str = "classes";
/// It holds a player's name as they wrote it, which their folder's name cannot always do.
const NAME_FILE: &str = "name.txt";

/// Files, by their paths within a folder.
type Work = Vec<(PathBuf, Vec<u8>)>;

fn files_under(folder: &Path, page: &Page) -> Work {
    let files = page.host.files.borrow();
    let within = |(path, bytes): (&PathBuf, &std::rc::Rc<[u8]>)| {
        Some((path.strip_prefix(folder).ok()?.to_owned(), bytes.to_vec()))
    };
    files.iter().filter_map(within).collect()
}

/// All that is the player's own.
fn work_of(player: &Player<'_>, page: &Page) -> Work {
    let mut files = files_under(player.folder(), page);
    files.retain(|(path, _)| {
        let top = path.iter().next().unwrap_or_default();
        top != CLASSES && top != NAME_FILE && !Player::is_folder_name(top)
    });
    files
}

/// Runs `change`. If it fails part of the way through, every file is put back.
fn all_or_nothing<T, E>(page: &Page, change: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let before = page.host.files.borrow().clone();
    change().inspect_err(|_| drop(page.host.files.replace(before)))
}
