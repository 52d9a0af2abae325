//! Listing, renaming and removing players. The empty name is whoever gives none.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{NAME_FILE, all_or_nothing, kinds, work_of};
use crate::{
    app::{
        page::{Page, PageCall, Problem},
        storage::Player,
    },
    lang::{diagnostic::excerpt, sort::sort_by_key},
};

pub(super) fn named<'a>(name: &str, page: &'a Page) -> Result<Player<'a>, Problem> {
    Ok(Player::named(Some(name).filter(|name| !name.trim().is_empty()), &page.host)?)
}

/// The name of the player whose folder is `folder`, given the contents of its [`NAME_FILE`].
pub(super) fn name_of(folder: &Path, written: Option<&[u8]>) -> Option<String> {
    let written = written.and_then(|bytes| str::from_utf8(bytes).ok());
    written.map(str::to_owned).or_else(|| Player::name_in(folder.file_name()?.to_str()?))
}

fn stored_name(player: &Player<'_>, page: &Page) -> Option<String> {
    let files = page.host.files.borrow();
    name_of(player.folder(), files.get(&player.folder().join(NAME_FILE)).map(|bytes| &**bytes))
}

/// Puts the player in the list, and gives their name as it was first written.
pub(super) fn enrol(name: &str, page: &Page) -> Result<String, Problem> {
    let (name, path) = (name.trim(), named(name, page)?.folder().join(NAME_FILE));
    if name.is_empty() {
        return Ok(String::new());
    }
    let mut files = page.host.files.borrow_mut();
    Ok(String::from_utf8_lossy(files.entry(path).or_insert_with(|| name.as_bytes().into())).into())
}

#[derive(Deserialize, TS)]
pub(crate) struct ListPlayers {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Players {
    names: Vec<String>,
    has_nameless_work: bool,
}

impl PageCall for ListPlayers {
    type Reply = Players;

    fn call(self, page: &mut Page) -> Result<Players, Problem> {
        let players = Player::all(&page.host)?;
        let mut names: Vec<_> = players.iter().filter_map(|it| stored_name(it, page)).collect();
        sort_by_key(&mut names, |name| name.to_lowercase());
        Ok(Players { names, has_nameless_work: !work_of(&named("", page)?, page).is_empty() })
    }
}

/// Gives the name as it is listed.
#[derive(Deserialize, TS)]
pub(crate) struct AddPlayer {
    name: String,
}

impl PageCall for AddPlayer {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        enrol(&self.name, page)
    }
}

/// Adds all that one player has to another's work.
#[derive(Deserialize, TS)]
pub(crate) struct MoveWork {
    from: String,
    to: String,
}

impl PageCall for MoveWork {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        let (from, to) = (named(&self.from, page)?, named(&self.to, page)?);
        if from.folder() == to.folder() {
            return Ok(());
        }
        all_or_nothing(page, || kinds::add(&work_of(&from, page), &to, page))?;
        remove(&from, page);
        Ok(())
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct RenamePlayer {
    name: String,
    to: String,
}

impl PageCall for RenamePlayer {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let (old, new) = (named(&self.name, page)?, named(&self.to, page)?);
        let is_taken = Player::all(&page.host)?.iter().any(|it| it.folder() == new.folder());
        if is_taken && old.folder() != new.folder() {
            let message = format!("There is a player called {} already.", excerpt(&self.to));
            return Err(Problem::new(message).with_help("Choose another name."));
        }
        let work = work_of(&old, page);
        remove(&old, page);
        for (path, bytes) in work {
            page.host.files.borrow_mut().insert(new.folder().join(path), bytes.into());
        }
        enrol(&self.to, page)
    }
}

/// Removes a player, with all their work.
#[derive(Deserialize, TS)]
pub(crate) struct RemovePlayer {
    name: String,
}

impl PageCall for RemovePlayer {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        remove(&named(&self.name, page)?, page);
        Ok(())
    }
}

fn remove(player: &Player<'_>, page: &Page) {
    for path in work_of(player, page).into_iter().map(|(path, _)| path).chain([NAME_FILE.into()]) {
        page.host.files.borrow_mut().remove(&player.folder().join(path));
    }
}
