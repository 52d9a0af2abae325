//! A player's named scripts, and the files that a script reads and writes.

use std::path::Path;

use serde::Deserialize;
use ts_rs::TS;

use crate::{
    app::{
        page::{Bytes, Page, PageCall, Problem},
        storage::{Shelf, decode},
    },
    lang::diagnostic::excerpt,
};

fn shelf(page: &Page) -> Result<Shelf<'_>, Problem> {
    Ok(Shelf::scripts(&page.host, page.player()?.folder()))
}

#[derive(Deserialize, TS)]
pub(crate) struct ListScripts {}

impl PageCall for ListScripts {
    type Reply = Vec<String>;

    fn call(self, page: &mut Page) -> Result<Vec<String>, Problem> {
        Ok(shelf(page)?.names()?)
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct ReadScript {
    name: String,
}

impl PageCall for ReadScript {
    type Reply = Option<String>;

    fn call(self, page: &mut Page) -> Result<Option<String>, Problem> {
        Ok(shelf(page)?.read(&self.name)?)
    }
}

/// Adds a script without replacing another, and gives the name that it is listed under.
#[derive(Deserialize, TS)]
pub(crate) struct KeepScript {
    name: String,
    text: String,
}

impl PageCall for KeepScript {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        Ok(shelf(page)?.add(&self.name, &self.text)?)
    }
}

/// Stores an edit, and gives the script's name. If another tab has edited it too, both versions are
/// kept, and this one gets a new name.
#[derive(Deserialize, TS)]
pub(crate) struct SaveScript {
    name: String,
    /// What the edit was made from; absent for a script that is not stored yet.
    before: Option<String>,
    text: String,
}

impl PageCall for SaveScript {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let shelf = shelf(page)?;
        if shelf.read(&self.name)? != self.before {
            return Ok(shelf.add(&self.name, &self.text)?);
        }
        shelf.write(&self.name, &self.text)?;
        Ok(shelf.listed_name(&self.name)?)
    }
}

/// Gives the new name, as it is listed.
#[derive(Deserialize, TS)]
pub(crate) struct RenameScript {
    name: String,
    to: String,
}

impl PageCall for RenameScript {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let shelf = shelf(page)?;
        if shelf.path(&self.to)? != shelf.path(&self.name)? && shelf.read(&self.to)?.is_some() {
            let message = format!("There is a script called {} already.", excerpt(&self.to));
            return Err(Problem::new(message).with_help("Give this one another name."));
        }
        let text = shelf.read(&self.name)?.unwrap_or_default();
        shelf.remove(&self.name)?;
        Ok(shelf.add(&self.to, &text)?)
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct RemoveScript {
    name: String,
}

impl PageCall for RemoveScript {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        Ok(shelf(page)?.remove(&self.name)?)
    }
}

/// Gives the text of a file that the user has opened.
#[derive(Deserialize, TS)]
pub(crate) struct DecodeText {
    name: String,
    bytes: Bytes,
}

impl PageCall for DecodeText {
    type Reply = String;

    fn call(self, _: &mut Page) -> Result<String, Problem> {
        Ok(decode(&self.bytes.0, Path::new(&self.name), None)?.text)
    }
}

/// Gives the playground a file that commands can name. It is not stored.
#[derive(Deserialize, TS)]
pub(crate) struct LendFile {
    name: String,
    bytes: Bytes,
}

impl PageCall for LendFile {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        page.mirror(&self.name, Some(self.bytes.0));
        Ok(())
    }
}

/// Gives a file that a command in the playground has written.
#[derive(Deserialize, TS)]
pub(crate) struct WrittenFile {
    name: String,
}

impl PageCall for WrittenFile {
    type Reply = Bytes;

    fn call(self, page: &mut Page) -> Result<Bytes, Problem> {
        let bytes = page.host.files.borrow().get(Path::new(&self.name)).map(|it| it.to_vec());
        bytes
            .map(Bytes)
            .ok_or_else(|| Problem::new("That is no longer here. Please make it again."))
    }
}
