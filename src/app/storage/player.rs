//! Where each player's boards and progress are kept.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{Store, Stored, store::files_in};
use crate::{
    app::host::Host,
    lang::{
        diagnostic::Diagnostic,
        rules::{RuleSet, Stock, Usage},
        sort::sort,
    },
    school::teach::{board::Board, lesson::Progress, practice::Mastery},
};

/// With a prefix, no name is one that Windows reserves, such as `con`.
const PREFIX: &str = "player-";
/// Short enough to leave room for the folders in a Windows path.
const LONGEST_NAME: usize = 72;

pub(crate) struct Player<'a> {
    host: &'a dyn Host,
    folder: PathBuf,
}

impl<'a> Player<'a> {
    /// `None` is whoever gives no name.
    pub fn named(name: Option<&str>, host: &'a dyn Host) -> Result<Self, Diagnostic> {
        let data = host.home()?.data;
        let folder = name.map(|name| data.join(file_name(&format!("{PREFIX}{}", name.trim()))));
        Ok(Self { host, folder: folder.unwrap_or(data) })
    }

    /// Whoever gives no name, and then everyone who has a folder.
    pub fn all(host: &'a dyn Host) -> Result<Vec<Self>, Diagnostic> {
        let data = host.home()?.data;
        let mut folders = files_in(host, &data)?;
        folders.retain(|path| path.file_name().is_some_and(Self::is_folder_name));
        Ok([data].into_iter().chain(folders).map(|folder| Self { host, folder }).collect())
    }

    pub fn is_folder_name(name: &OsStr) -> bool {
        name.to_str().is_some_and(|name| name.starts_with(PREFIX))
    }

    /// The name, in small letters, that a player's folder stands for. `None` if it was cut short.
    pub fn name_in(folder: &str) -> Option<String> {
        let spaced = folder.strip_prefix(PREFIX)?.replace('_', " ");
        let mut parts = spaced.split('%');
        let mut bytes = parts.next()?.as_bytes().to_vec();
        for part in parts {
            let (code, rest) = part.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(code, 16).ok()?);
            bytes.extend(rest.bytes());
        }
        String::from_utf8(bytes).ok().filter(|_| !folder.contains('+'))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn board(&self, rules: &RuleSet) -> Store<'a, Board> {
        Store::at(self.host, self.folder.join("boards").join(Self::board_name(rules) + ".toml"))
    }

    /// What else the rules say may change, since a board's answers are judged anew at each use.
    pub fn board_name(rules: &RuleSet) -> String {
        let mut pieces = rules.stock.pieces();
        let stock: String = match rules.stock {
            Stock::Digits(_) => pieces.iter().map(u64::to_string).collect(),
            Stock::Tiles(_) => {
                sort(&mut pieces);
                pieces.iter().fold("tiles".to_owned(), |name, tile| format!("{name}-{tile}"))
            }
            _ => "any".to_owned(),
        };
        let usage = match rules.usage {
            Usage::AtMost => "at-most",
            Usage::Exactly => "exactly",
            Usage::Any => "any",
        };
        file_name(&format!("{} {usage} {stock}", rules.name))
    }

    pub fn progress(&self) -> Store<'a, Progress> {
        Store::at(self.host, self.folder.join("progress.toml"))
    }

    pub fn mastery(&self) -> Store<'a, Mastery> {
        Store::at(self.host, self.folder.join("practice.toml"))
    }

    pub fn boards(&self) -> Result<Vec<Store<'a, Board>>, Diagnostic> {
        let mut paths = files_in(self.host, &self.folder.join("boards"))?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
        sort(&mut paths);
        Ok(paths.into_iter().map(|path| Store::at(self.host, path)).collect())
    }
}

impl Stored for Board {
    const NOUN: &str = "board";
    const COMMAND: Option<&str> = Some("board");

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        Ok(self.to_toml())
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

impl Stored for Progress {
    const NOUN: &str = "progress file";
    const COMMAND: Option<&str> = Some("learn");

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        self.to_toml()
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

impl Stored for Mastery {
    const NOUN: &str = "practice file";
    const COMMAND: Option<&str> = Some("practice");

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        self.to_toml()
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

/// A name that every file system takes. Capitals do not count, since on some they cannot.
fn file_name(words: &str) -> String {
    let spell = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
        b' ' => "_".to_owned(),
        _ => format!("%{byte:02x}"),
    };
    let name: String = words.to_lowercase().bytes().map(spell).collect();
    if name.len() <= LONGEST_NAME {
        return name;
    }
    // FNV-1a, which unlike the standard library's hash is the same in every release.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = format!("+{:016x}", name.bytes().fold(0xcbf2_9ce4_8422_2325, mix));
    format!("{}{hash}", &name[..LONGEST_NAME - hash.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_stay_apart() {
        assert_eq!(file_name("Zoë B"), "zo%c3%ab_b");
        assert_eq!(file_name("../a_b\\c:"), "%2e%2e%2fa%5fb%5cc%3a");
        let long = |last: char| file_name(&format!("{}{last}", "名".repeat(200)));
        assert_eq!(long('a').len(), LONGEST_NAME);
        assert_ne!(long('a'), long('b'));
    }
}
