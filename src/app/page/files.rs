//! Keeping the engine's files and the browser's the same.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{Browser, Notice, Page};
use crate::app::host::MemoryHost;

/// The files as the page last knew them.
pub(crate) type Mirror = BTreeMap<PathBuf, Rc<[u8]>>;

impl Page {
    /// Gives the engine a file that the page has, or takes one away.
    pub fn mirror(&mut self, path: &str, contents: Option<Vec<u8>>) {
        let contents: Option<Rc<[u8]>> = contents.map(Rc::from);
        for files in [self.host.files.get_mut(), &mut self.mirrored] {
            match &contents {
                Some(contents) => files.insert(path.into(), Rc::clone(contents)),
                None => files.remove(Path::new(path)),
            };
        }
    }

    /// Has the browser store what has changed so far. The end of every call does this too.
    pub fn publish_files(&mut self) {
        publish(&self.host, &mut self.mirrored, &*self.browser);
    }
}

/// Tells the page of every file that has changed. Those in the data folder are to be stored.
pub(crate) fn publish(host: &MemoryHost, mirrored: &mut Mirror, browser: &dyn Browser) {
    let files = host.files.borrow();
    let is_stored = |path: &Path| path.starts_with(MemoryHost::HOME);
    // What was moved is stored under its new name before it leaves the old.
    for (path, contents) in files.iter() {
        if mirrored.get(path).is_some_and(|known| Rc::ptr_eq(known, contents)) {
            continue;
        }
        let name = path.to_string_lossy();
        if is_stored(path) {
            browser.store(&name, Some(contents));
        } else {
            browser.notify(&Notice::Wrote { path: name.into_owned() });
        }
    }
    for path in mirrored.keys().filter(|&path| is_stored(path) && !files.contains_key(path)) {
        browser.store(&path.to_string_lossy(), None);
    }
    mirrored.clone_from(&files);
}
