//! What a player keeps in the browser, and how it travels between tabs, players and machines.

mod scripts;

pub(crate) use scripts::{
    DecodeText, KeepScript, ListScripts, ReadScript, RemoveScript, RenameScript, SaveScript,
};
