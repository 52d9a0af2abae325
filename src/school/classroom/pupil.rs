//! A pupil, who stays the same pupil whatever happens to their name.

use serde::{Deserialize, Serialize};

use super::names::name_key;

/// Tells a pupil from every other of their class, for good.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ts_rs::TS,
)]
pub(crate) struct PupilId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pupil {
    /// Given when the pupil joins a class.
    pub id: PupilId,
    /// No other pupil of the class has it.
    pub name: String,
    /// Empty for a pupil who is in none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub group: String,
    #[serde(default, rename = "email", skip_serializing_if = "Vec::is_empty")]
    pub emails: Vec<String>,
    /// Other spellings of the name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// Names and addresses that have been corrected. Work that was printed with one still has it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<String>,
    /// A leaver keeps their marks, and is set and chased for nothing more.
    #[serde(default, rename = "left", skip_serializing_if = "is_default")]
    pub has_left: bool,
    /// How often the pupil has been changed, which tells the newer of two copies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits: u32,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Pupil {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// All that this pupil's work may come under.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.emails).chain(&self.also).map(String::as_str)
    }

    /// Adds an address or a spelling, unless it is known already.
    pub fn add_spelling(&mut self, written: &str) {
        let key = name_key(written);
        if !key.is_empty() && self.spellings().all(|known| name_key(known) != key) {
            let list = if written.contains('@') { &mut self.emails } else { &mut self.also };
            list.push(written.trim().to_owned());
        }
    }

    /// The name without what was put after it in brackets to tell namesakes apart.
    pub fn plain_name(&self) -> &str {
        let plain = self.name.strip_suffix(')').and_then(|name| Some(name.rsplit_once(" (")?.0));
        plain.filter(|plain| self.also.iter().any(|it| it == plain)).unwrap_or(&self.name)
    }

    /// Older files tell namesakes apart by their groups, and a group may say how able a child is.
    pub fn name_on_paper(&self) -> &str {
        self.name.strip_suffix(&format!(" ({})", self.group)).unwrap_or(&self.name)
    }

    /// Whether both have addresses, and share none.
    pub(super) fn has_other_address_than(&self, other: &Self) -> bool {
        let is_shared =
            |ours: &String| other.emails.iter().any(|it| name_key(it) == name_key(ours));
        !self.emails.is_empty() && !other.emails.is_empty() && !self.emails.iter().any(is_shared)
    }

    /// Makes a change, counts it, and remembers any name or address that it replaces.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.clone();
        change(self);
        if *self == before {
            return;
        }
        let in_use = Vec::from_iter(self.spellings().map(name_key));
        for old in std::iter::once(before.name).chain(before.emails) {
            if !self.former.contains(&old) {
                self.former.push(old);
            }
        }
        self.former.retain(|old| !in_use.contains(&name_key(old)));
        self.edits = before.edits.saturating_add(1);
    }

    /// Becomes the newer of two copies. Copies that were edited as often agree on one of the two.
    pub(super) fn absorb(&mut self, other: &Self) {
        let rank =
            |it: &Self| (it.edits, !it.has_left, it.name.clone(), it.also.len(), it.group.clone());
        if self != other && rank(other) > rank(self) {
            self.clone_from(other);
        }
    }
}
