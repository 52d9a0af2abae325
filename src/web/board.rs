//! What the transfer of work needs of the player's calls.

use std::path::Path;

use super::engine::Engine;
use crate::app::{
    personal_best::{FILE, PersonalBests},
    storage::Store,
};

impl Engine {
    pub(super) fn personal_bests(&self, folder: &Path) -> Store<'_, PersonalBests> {
        Store::at(&self.host, folder.join(FILE))
    }
}
