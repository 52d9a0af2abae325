//! Players' boards, progress and personal bests, to and from the terminal's data folder.

use std::{
    collections::BTreeSet,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;
use zip::{CompressionMethod, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::{
    engine::Engine,
    personal_best::{self, PersonalBests},
    view::Problem,
};
use crate::{
    app::{
        host::MemoryHost,
        storage::{Store, Stored, archive, decode, merged},
    },
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind, counted, excerpt},
    },
    school::teach::{
        board::{self, Board},
        lesson::Progress,
    },
};

const PLAYER: &str = "player-";
const PROGRESS: &str = "progress.toml";
const BOARDS: &str = "boards";

#[wasm_bindgen]
impl Engine {
    /// The players who have stored anything, in small letters.
    pub fn players(&self) -> Vec<String> {
        let files = self.host.files.borrow();
        let names =
            files.keys().filter_map(|path| path.iter().nth(1)?.to_str()?.strip_prefix(PLAYER));
        names.filter_map(unescaped).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The player's files in a zip archive, laid out as in the data folder.
    #[wasm_bindgen(js_name = exportWork)]
    pub fn export_work(&self) -> Result<Vec<u8>, Problem> {
        let player = self.player()?;
        let boards = player.boards()?;
        let (progress, bests) = (player.progress(), self.personal_bests(player.folder()));
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for path in boards.iter().map(Store::path).chain([progress.path(), bests.path()]) {
            if let Some(bytes) = self.host.files.borrow().get(path) {
                let name = path.strip_prefix(MemoryHost::HOME).unwrap_or(path).to_string_lossy();
                archive.start_file(name, options)?;
                archive.write_all(bytes).map_err(ZipError::from)?;
            }
        }
        Ok(archive.finish()?.into_inner())
    }

    /// Adds a player's file, or an archive of them, to what is stored, and says what it added.
    #[wasm_bindgen(js_name = importWork)]
    pub fn import_work(&mut self, name: &str, bytes: &[u8]) -> Result<Vec<String>, Problem> {
        let added = match bytes.starts_with(b"PK") {
            true => self.import_archive(bytes),
            false => self.import_file(Path::new(name), bytes).map(|added| vec![added]),
        };
        self.publish_files();
        added
    }

    /// All that two versions of the stored file at `path` hold.
    pub fn merge(&self, path: &str, one: &[u8], other: &[u8]) -> Result<Vec<u8>, Problem> {
        let path = Path::new(path);
        if let Some(merged) = crate::app::class::page::merge(path, one, other) {
            return Ok(merged?.into_bytes());
        }
        let merged = match path.parent().is_some_and(|folder| folder.ends_with(BOARDS)) {
            true => merged::<Board>(path, one, other)?,
            false if path.ends_with(personal_best::FILE) => {
                merged::<PersonalBests>(path, one, other)?
            }
            false => merged::<Progress>(path, one, other)?,
        };
        Ok(merged.into_bytes())
    }
}

impl Engine {
    fn import_archive(&self, bytes: &[u8]) -> Result<Vec<String>, Problem> {
        let files = archive::unpack(bytes, is_stored_work)?;
        let added = files.iter().map(|(path, contents)| self.import_file(path, contents));
        let added = added.collect::<Result<Vec<_>, _>>()?;
        match added.is_empty() {
            true => Err(Problem::new("That has no boards or lessons in it.")),
            false => Ok(added),
        }
    }

    /// It goes to the player whose folder `path` is in, or else to the one who is playing.
    fn import_file(&self, path: &Path, bytes: &[u8]) -> Result<String, Problem> {
        let (text, budget) = (decode(bytes, path, None)?.text, &self.budget());
        let named =
            path.iter().filter_map(|part| part.to_str()).rfind(|part| part.starts_with(PLAYER));
        let named = named.filter(|&folder| path.file_name() != Some(folder.as_ref()));
        let folder = match named {
            Some(folder) => Path::new(MemoryHost::HOME).join(folder),
            None => self.player()?.folder().to_owned(),
        };
        let owner = named.and_then(|folder| unescaped(&folder[PLAYER.len()..]));
        let owner =
            owner.map(|name| format!(" for the player {}", excerpt(&name))).unwrap_or_default();
        if let Ok(read) = Progress::read(&text) {
            add(&Store::at(&self.host, folder.join(PROGRESS)), read, budget)?;
            return Ok(format!("Added progress in the lessons{owner}."));
        }
        if let Ok(read) = PersonalBests::read(&text) {
            add(&self.personal_bests(&folder), read, budget)?;
            return Ok(format!("Added personal bests in the four numbers game{owner}."));
        }
        let read = Board::read(&text).map_err(|error| not_work(path, error))?;
        let in_force = self.player()?.board(&self.rules()).path().file_name().map(PathBuf::from);
        let name = match read.puzzle() == board::puzzle(&self.rules()) {
            true => in_force,
            false => board_file_name(path),
        };
        let name = name.ok_or_else(|| {
            Problem::new(format!("That board is for other rules: {}.", excerpt(read.puzzle())))
                .with_help("Choose those rules first, and then import it again.")
        })?;
        let made = counted(read.stored(board::Origin::Own), "number");
        add(&Store::at(&self.host, folder.join(BOARDS).join(name)), read, budget)?;
        Ok(format!("Added a board with {made}{owner}."))
    }
}

fn add<T: Stored>(store: &Store<'_, T>, read: T, budget: &Budget) -> Result<(), Diagnostic> {
    store.update(budget, |ours| {
        ours.merge(read);
        Ok(())
    })
}

fn is_stored_work(path: &Path) -> bool {
    let is_board = path.parent().is_some_and(|folder| folder.ends_with(BOARDS))
        && path.extension().is_some_and(|ending| ending == "toml");
    // macOS adds a hidden twin of each file to an archive.
    (is_board || path.ends_with(PROGRESS) || path.ends_with(personal_best::FILE))
        && !path.starts_with("__MACOSX")
}

/// A board's name says which puzzle it is for, and has no space: ` (1)` was added by a download.
fn board_file_name(path: &Path) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_str()?.split([' ', '(']).next()?;
    let is_named = stem.contains('+')
        || ["_at-most_", "_exactly_", "_any_"].iter().any(|usage| stem.contains(usage));
    is_named.then(|| format!("{stem}.toml").into())
}

fn not_work(path: &Path, error: Diagnostic) -> Problem {
    let name = excerpt(&path.to_string_lossy());
    match error.kind() {
        ErrorKind::File => error.into(),
        _ => Problem::new(format!("{name} is not a board or progress in lessons."))
            .with_help(Problem::from(error).message),
    }
}

/// A player's name, from the name of their folder. `None` if that was cut short.
fn unescaped(folder: &str) -> Option<String> {
    let spaced = folder.replace('_', " ");
    let mut parts = spaced.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok().filter(|_| !folder.contains('+'))
}

impl From<ZipError> for Problem {
    fn from(error: ZipError) -> Self {
        Self::new("That archive cannot be read.").with_help(error.to_string())
    }
}
