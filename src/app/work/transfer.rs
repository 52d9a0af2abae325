//! Work to and from the user's own disk, as a zip archive that is laid out as the data folder is.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    CLASSES, NAME_FILE, Work, all_or_nothing, files_under,
    kinds::{self, BOARDS, SINGLE_FILES, is_in},
    players::{enrol, name_of, named},
    work_of,
};
use crate::{
    app::{
        host::MemoryHost,
        page::{Bytes, Page, PageCall, Problem},
        storage::{Player, Shelf, Stored, archive, decode},
    },
    lang::diagnostic::{ErrorKind, excerpt},
    school::teach::board::{self, Board},
};

#[derive(Deserialize, TS)]
pub(crate) struct ExportWork {
    /// Whether every player and class is wanted, rather than the one who is playing.
    everything: bool,
}

impl PageCall for ExportWork {
    type Reply = Bytes;

    fn call(self, page: &mut Page) -> Result<Bytes, Problem> {
        let (home, player) = (Path::new(MemoryHost::HOME), page.player()?);
        let mut files = files_under(home, page);
        if !self.everything {
            let own = work_of(&player, page);
            let folder = player.folder().strip_prefix(home).unwrap_or(home);
            files.retain(|(path, _)| !own.is_empty() && *path == folder.join(NAME_FILE));
            files.extend(own.into_iter().map(|(path, bytes)| (folder.join(path), bytes)));
        }
        if files.is_empty() {
            return Err(Problem::new("There is no work to export yet."));
        }
        Ok(Bytes(archive::pack(files)?))
    }
}

/// Adds an archive, or one file of a player's, to what is stored. It takes nothing away.
#[derive(Deserialize, TS)]
pub(crate) struct ImportWork {
    name: PathBuf,
    bytes: Bytes,
    /// The player to give it to. An archive of several players goes to those players.
    to: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(tag = "outcome", rename_all = "camelCase")]
pub(crate) enum ImportedWork {
    Added {
        sentences: Vec<String>,
    },
    /// It is the work of someone who is not playing, and nothing is added until `to` says where.
    Ask {
        owner: String,
    },
}

impl PageCall for ImportWork {
    type Reply = ImportedWork;

    fn call(self, page: &mut Page) -> Result<ImportedWork, Problem> {
        let (path, bytes) = (&self.name, self.bytes.0);
        let mut owners = if bytes.starts_with(b"PK") {
            by_owner(archive::unpack(&bytes, |path| place_of(path).is_some())?)
        } else {
            vec![(String::new(), vec![(place_of_single(path, &bytes, page)?, bytes)])]
        };
        let has_class = |work: &Work| work.iter().any(|(path, _)| path.starts_with(CLASSES));
        if let [(owner, work)] = owners.as_mut_slice()
            && !has_class(work)
        {
            let is_anothers = named(owner, page)?.folder() != page.player()?.folder();
            if self.to.is_none() && !owner.is_empty() && is_anothers {
                return Ok(ImportedWork::Ask { owner: owner.clone() });
            }
            *owner = self.to.unwrap_or_else(|| page.setup.player.clone());
        }
        let mut sentences = Vec::new();
        all_or_nothing(page, || {
            for (owner, work) in &owners {
                let (added, owner) =
                    (kinds::add(work, &named(owner, page)?, page)?, enrol(owner, page)?);
                let whose =
                    if owner.is_empty() { owner } else { format!(" for {}", excerpt(&owner)) };
                sentences.extend(added.iter().map(|words| format!("Added {words}{whose}.")));
            }
            if sentences.is_empty() {
                return Err(Problem::new("That holds no player's work.")
                    .with_help("An exported class is imported on the Teacher screen."));
            }
            Ok(ImportedWork::Added { sentences })
        })
    }
}

/// For a file of an archive: the folder of its player, which is empty for no name, and its path
/// within that. `None` if it is no stored work.
fn place_of(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let parts: Vec<_> = path.iter().collect();
    // macOS adds a hidden twin of each file to an archive.
    if parts.iter().any(|part| *part == "__MACOSX" || part.as_encoded_bytes().starts_with(b".")) {
        return None;
    }
    if let Some(at) = parts.iter().position(|part| *part == CLASSES) {
        return (parts.len() > at + 2).then(|| (PathBuf::new(), parts[at..].iter().collect()));
    }
    let folders = [(BOARDS, "toml"), (Shelf::RULES, "toml"), (Shelf::SCRIPTS, "fours")];
    let is_in_folder = folders.iter().any(|(folder, ending)| is_in(folder, ending, path));
    let is_single = SINGLE_FILES.iter().any(|(name, ..)| path.ends_with(name));
    if !(is_in_folder || is_single || path.ends_with(NAME_FILE)) {
        return None;
    }
    let (outer, inner) = parts.split_at(parts.len() - 1 - usize::from(is_in_folder));
    let player = outer.last().filter(|folder| Player::is_folder_name(folder));
    Some((player.map(PathBuf::from).unwrap_or_default(), inner.iter().collect()))
}

/// The work of each player, with their name.
fn by_owner(files: Work) -> Vec<(String, Work)> {
    let mut folders: BTreeMap<PathBuf, Work> = BTreeMap::new();
    for (path, bytes) in files {
        if let Some((folder, path)) = place_of(&path) {
            folders.entry(folder).or_default().push((path, bytes));
        }
    }
    let with_name = |(folder, mut work): (PathBuf, Work)| {
        let written = work.extract_if(.., |(path, _)| path == Path::new(NAME_FILE)).next();
        let name = name_of(&folder, written.as_ref().map(|(_, bytes)| &**bytes));
        // An earlier release kept only the start of a long name, in the folder's own.
        (name.unwrap_or_else(|| folder.to_string_lossy().into()), work)
    };
    folders.into_iter().map(with_name).collect()
}

/// Where a file that was opened by itself belongs in a player's folder, going by what it holds.
fn place_of_single(path: &Path, bytes: &[u8], page: &Page) -> Result<PathBuf, Problem> {
    if path.extension().is_some_and(|ending| ending == "fours") {
        return Ok(Path::new(Shelf::SCRIPTS).join(path));
    }
    let single = SINGLE_FILES.iter().find(|(.., join)| join(path, bytes, bytes).is_ok());
    if let Some((name, ..)) = single {
        return Ok(name.into());
    }
    let text = decode(bytes, path, None)?.text;
    let board = match Board::read(&text) {
        Ok(board) => board,
        Err(_) if page.loader().read("", &text).is_ok() => {
            return Ok(Path::new(Shelf::RULES).join(path).with_extension("toml"));
        }
        Err(newer) if newer.kind() == ErrorKind::File => return Err(newer.into()),
        Err(error) => {
            let name = excerpt(&path.to_string_lossy());
            let message = format!("{name} is not a board, rules, a script or progress in lessons.");
            return Err(Problem::new(message).with_help(error.message()));
        }
    };
    let name = if board.puzzle() == board::puzzle(&page.rules()) {
        page.player()?.board(&page.rules()).path().file_name().map(PathBuf::from)
    } else {
        board_file_name(path)
    };
    name.map(|name| Path::new(BOARDS).join(name)).ok_or_else(|| {
        Problem::new(format!("That board is for other rules: {}.", excerpt(board.puzzle())))
            .with_help("Choose those rules first, and then import it again.")
    })
}

/// A board's name says which puzzle it is for, and has no space: ` (1)` was added by a download.
fn board_file_name(path: &Path) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_str()?.split([' ', '(']).next()?;
    let is_named = stem.contains('+')
        || ["_at-most_", "_exactly_", "_any_"].iter().any(|usage| stem.contains(usage));
    is_named.then(|| format!("{stem}.toml").into())
}
