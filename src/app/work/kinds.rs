//! Each kind of stored file, and how one is added to what is there already.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use ts_rs::TS;

use super::{CLASSES, Work};
use crate::{
    app::{
        challenge, class,
        host::Host,
        page::{Bytes, Page, PageCall, Problem},
        personal_best::{self, PersonalBests},
        rules,
        storage::{Player, Shelf, Stored, decode, merged},
    },
    lang::diagnostic::{Diagnostic, counted, excerpt},
    school::teach::{
        board::{Board, FoundBy},
        challenge::Stars,
        lesson::Progress,
        practice::Mastery,
    },
};

pub(super) const BOARDS: &str = "boards";

type Join = fn(&Path, &[u8], &[u8]) -> Result<String, Diagnostic>;

/// The files that a player has one of: the name, what it holds, and how two versions are joined.
pub(super) const SINGLE_FILES: &[(&str, &str, Join)] = &[
    ("progress.toml", "progress in the lessons", merged::<Progress>),
    ("practice.toml", "the skills practised", merged::<Mastery>),
    (challenge::FILE, "stars for levels and daily puzzles", merged::<Stars>),
    (personal_best::FILE, "personal bests in the four numbers game", merged::<PersonalBests>),
];

pub(super) fn is_in(folder: &str, ending: &str, path: &Path) -> bool {
    path.parent().is_some_and(|parent| parent.ends_with(folder))
        && path.extension().is_some_and(|it| it == ending)
}

/// All that two versions of the file at `path` hold; `None` for a kind that cannot be joined.
fn join(path: &Path, one: &[u8], other: &[u8]) -> Option<Result<String, Diagnostic>> {
    class::page::merge(path, one, other).or_else(|| {
        if is_in(BOARDS, "toml", path) {
            return Some(merged::<Board>(path, one, other));
        }
        let (.., join) = SINGLE_FILES.iter().find(|(name, ..)| path.ends_with(name))?;
        Some(join(path, one, other))
    })
}

/// Joins what two tabs have made of one file. It gives nothing if they must be kept apart.
#[derive(Deserialize, TS)]
pub(crate) struct JoinVersions {
    path: PathBuf,
    one: Bytes,
    other: Bytes,
}

impl PageCall for JoinVersions {
    type Reply = Option<Bytes>;

    fn call(self, _: &mut Page) -> Result<Option<Bytes>, Problem> {
        let joined = join(&self.path, &self.one.0, &self.other.0).transpose()?;
        Ok(joined.map(|text| Bytes(text.into_bytes())))
    }
}

/// Adds `work` to the player's, taking nothing away, and names what it added.
pub(super) fn add(work: &Work, player: &Player<'_>, page: &Page) -> Result<Vec<String>, Problem> {
    let mut added = Vec::new();
    for (path, bytes) in work {
        let words = add_file(path, bytes, work, player, page).map_err(|error| {
            let name = excerpt(&path.to_string_lossy());
            Problem::new(format!("{name} cannot be read.")).with_help(error.message())
        })?;
        added.extend(words.filter(|words| !added.contains(words)));
    }
    Ok(added)
}

fn add_file(
    path: &Path,
    bytes: &[u8],
    work: &Work,
    player: &Player<'_>,
    page: &Page,
) -> Result<Option<String>, Diagnostic> {
    let (host, folder) = (&page.host, player.folder());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let text = || decode(bytes, path, None).map(|decoded| decoded.text);
    if path.starts_with(CLASSES) {
        store(&folder.join(path), bytes, page)?;
        let class = path.iter().nth(1).unwrap_or_default().to_string_lossy();
        return Ok(Some(format!("the class {}", excerpt(&class))));
    }
    if is_in(Shelf::SCRIPTS, "fours", path) {
        let name = Shelf::scripts(host, folder).add(&stem, &text()?)?;
        return Ok(Some(format!("the script {}", excerpt(&name))));
    }
    if is_in(Shelf::RULES, "toml", path) {
        let given = page.loader().read(&stem, &text()?)?;
        let board = player.board(&given);
        let kept = rules::page::keep(given, &Shelf::rules(host, folder), page.loader())?;
        // If the rules have had to take another name, their board follows them.
        if let Some((_, answers)) = work.iter().find(|(path, _)| folder.join(path) == board.path())
        {
            store(player.board(&kept).path(), answers, page)?;
        }
        return Ok(Some(format!("the rules {}", excerpt(&kept.name))));
    }
    store(&folder.join(path), bytes, page)?;
    if is_in(BOARDS, "toml", path) {
        let made = Board::read(&text()?)?.stored(FoundBy::Own);
        return Ok(Some(format!("a board with {}", counted(made, "number"))));
    }
    let single = SINGLE_FILES.iter().find(|(name, ..)| path == Path::new(name));
    Ok(single.map(|&(_, words, _)| words.to_owned()))
}

/// A file that cannot be joined with the one at `path`, such as the copy that a reset keeps, is put
/// beside it.
fn store(path: &Path, bytes: &[u8], page: &Page) -> Result<(), Diagnostic> {
    let held = page.host.files.borrow().get(path).cloned();
    // Joining a file with itself shows that it can be read.
    let joined = join(path, held.as_deref().unwrap_or(bytes), bytes).transpose()?;
    let (path, bytes) = match (held, &joined) {
        (Some(_), Some(joined)) => (path.to_owned(), joined.as_bytes()),
        (Some(held), None) if *held != *bytes => {
            (path.with_added_extension(format!("conflict-{}", page.host.seed())), bytes)
        }
        _ => (path.to_owned(), bytes),
    };
    page.host.files.borrow_mut().insert(path, bytes.into());
    Ok(())
}
