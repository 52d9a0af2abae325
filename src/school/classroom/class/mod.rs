//! A class: everyone who has been in it, each with a lasting id.

mod linking;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

pub(super) use linking::same_pupils;
use serde::{Deserialize, Serialize};

use super::{
    error::ClassroomError,
    names::name_key,
    pupil::{Pupil, PupilId},
    roster::{Roster, RosterError},
};
use crate::lang::{
    diagnostic::{Diagnostic, excerpt},
    toml_file,
};

const FORMAT: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class {
    format: u32,
    /// The ids of pupils mean the same in all that has this id.
    pub id: String,
    pub name: String,
    /// The rule file of the class board, once it has been chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board_rules: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub export: Option<Export>,
    /// With the leavers.
    #[serde(default, rename = "pupil")]
    pub pupils: Vec<Pupil>,
}

/// The last time that a copy of the class was saved.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Export {
    /// Such as `2027-01-31`.
    pub day: String,
    /// Of all that was saved, which shows whether anything has changed since.
    pub checksum: u32,
}

/// What a new list did to a class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ListChange {
    Joined(String),
    Left(String),
    Returned(String),
    Renamed { from: String, to: String },
    NewAddress(String),
    AlreadyListed(String),
    ToldApart(String),
}

impl fmt::Display for ListChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::Joined(name) => format!("`{}` has joined the class", excerpt(name)),
            Self::Left(name) => format!(
                "`{}` has left the class and keeps their marks; if they have a new name, list the \
                 old one as another spelling",
                excerpt(name)
            ),
            Self::Returned(name) => format!("`{}` is back in the class", excerpt(name)),
            Self::Renamed { from, to } => {
                format!(
                    "`{}` is now called `{}`, and keeps their marks",
                    excerpt(from),
                    excerpt(to)
                )
            }
            Self::NewAddress(name) => {
                format!("`{}` has a new address, and keeps their marks", excerpt(name))
            }
            Self::AlreadyListed(name) => format!(
                "`{}` is in the class already; give a namesake an initial or an address",
                excerpt(name)
            ),
            Self::ToldApart(name) => {
                format!("a name is shared, so one pupil is called `{}`", excerpt(name))
            }
        };
        f.write_str(&words)
    }
}

/// An id made from `seed`, which must differ for things that are to be told apart.
pub(super) fn new_id(seed: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(seed))
}

impl Class {
    /// A class with no pupils yet.
    pub fn new(name: &str, seed: &[u8]) -> Self {
        Self { format: FORMAT, id: new_id(seed), name: name.to_owned(), ..Self::default() }
    }

    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        toml_file::read_any_size(text, "list of pupils", FORMAT)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a class holds only what TOML can")
    }

    /// The pupils who have not left.
    pub fn present(&self) -> impl Iterator<Item = &Pupil> {
        self.pupils.iter().filter(|pupil| !pupil.has_left)
    }

    pub fn roster(&self) -> Roster {
        Roster { pupils: self.present().cloned().collect() }
    }

    /// Whether `roster` may be a list of this class: the shorter of the two is half in the other.
    pub fn could_be(&self, roster: &Roster) -> bool {
        let shared = self.places_of(&roster.pupils).into_iter().flatten().count();
        2 * shared >= roster.pupils.len().min(self.present().count())
    }

    /// Takes `roster` as the whole class, in its order. Whoever it leaves out has left.
    pub fn follow(&mut self, roster: Roster) -> Vec<ListChange> {
        let places = self.places_of(&roster.pupils);
        let mut earlier = Vec::from_iter(self.pupils.iter().cloned().map(Some));
        let (mut ids, mut changes) = (self.ids(), Vec::new());
        let is_first_list = std::mem::take(&mut self.pupils).is_empty();
        for (listed, place) in roster.pupils.into_iter().zip(places) {
            let pupil = match place.and_then(|place| earlier[place].take()) {
                Some(known) => corrected(known, listed, &mut changes),
                None => {
                    changes
                        .extend((!is_first_list).then(|| ListChange::Joined(listed.name.clone())));
                    with_new_id(listed, &mut ids)
                }
            };
            self.pupils.push(pupil);
        }
        for mut leaver in earlier.into_iter().flatten() {
            changes.extend((!leaver.has_left).then(|| ListChange::Left(leaver.name.clone())));
            leaver.edit(|it| it.has_left = true);
            self.pupils.push(leaver);
        }
        changes.extend(self.tell_namesakes_apart());
        changes
    }

    /// Adds new pupils. One with the name of a leaver is another pupil.
    pub fn add(&mut self, roster: Roster) -> Vec<ListChange> {
        let mut namesakes: HashMap<String, Vec<Pupil>> = HashMap::new();
        for pupil in self.present() {
            namesakes.entry(name_key(pupil.plain_name())).or_default().push(pupil.clone());
        }
        let (mut ids, mut changes) = (self.ids(), Vec::new());
        for listed in roster.pupils {
            let mut known = namesakes.get(&name_key(&listed.name)).into_iter().flatten();
            if known.any(|known| adds_nothing(&listed, known)) {
                changes.push(ListChange::AlreadyListed(listed.name));
            } else {
                self.pupils.push(with_new_id(listed, &mut ids));
            }
        }
        changes.extend(self.tell_namesakes_apart());
        changes
    }

    /// Gives a pupil the name, group, addresses and spellings of `details`.
    pub fn correct(&mut self, id: PupilId, details: Pupil) -> Result<(), Diagnostic> {
        let is_twin = |other: &Pupil| {
            other.id != id
                && name_key(&other.name) == name_key(&details.name)
                && !other.has_other_address_than(&details)
        };
        if self.present().any(is_twin) {
            return Err(RosterError::Twice { name: details.name }.into());
        }
        let Pupil { name, group, emails, also, .. } = details;
        let group = self
            .present()
            .map(|it| &it.group)
            .find(|it| name_key(it) == name_key(&group))
            .cloned()
            .unwrap_or(group);
        self.pupil_mut(id)?
            .edit(|it| (it.name, it.group, it.emails, it.also) = (name, group, emails, also));
        self.tell_namesakes_apart();
        Ok(())
    }

    /// Remembers that work under `written` is this pupil's.
    pub fn add_spelling(&mut self, id: PupilId, written: &str) {
        let owner = self.pupils.iter_mut().filter(|pupil| pupil.id == id);
        owner.for_each(|pupil| pupil.edit(|it| it.add_spelling(written)));
    }

    /// Takes a pupil out of the class, or brings one back.
    pub fn set_left(&mut self, id: PupilId, has_left: bool) -> Result<(), Diagnostic> {
        self.pupil_mut(id)?.edit(|it| it.has_left = has_left);
        Ok(())
    }

    /// The id here of each of `pupils`, who come from a list with other ids. Whoever is unknown is
    /// kept as a leaver, unless the class is empty.
    pub fn recognise(&mut self, pupils: &[Pupil]) -> Vec<PupilId> {
        let (mut ids, has_left) = (self.ids(), !self.pupils.is_empty());
        let mut found = Vec::new();
        for (pupil, place) in pupils.iter().zip(self.places_of(pupils)) {
            let place = place.unwrap_or_else(|| {
                let has_left = has_left || pupil.has_left;
                self.pupils.push(with_new_id(Pupil { has_left, ..pupil.clone() }, &mut ids));
                self.pupils.len() - 1
            });
            found.push(self.pupils[place].id);
        }
        self.tell_namesakes_apart();
        found
    }

    /// Takes the newer copy of each of `pupils`, who have this class's ids, and any that it lacks.
    pub fn absorb_pupils<'a>(&mut self, pupils: impl IntoIterator<Item = &'a Pupil>) {
        let places = HashMap::<_, _>::from_iter(self.pupils.iter().map(|it| it.id).zip(0..));
        for theirs in pupils {
            match places.get(&theirs.id) {
                Some(&place) => Pupil::absorb(&mut self.pupils[place], theirs),
                None => self.pupils.push(theirs.clone()),
            }
        }
        self.tell_namesakes_apart();
    }

    /// Adds what another copy of the class holds. An older copy changes nothing.
    pub fn absorb(&mut self, other: Self) {
        if self.id.is_empty() {
            *self = other;
            return;
        }
        if self.id == other.id {
            self.absorb_pupils(&other.pupils);
        } else {
            self.recognise(&other.pupils);
        }
        self.board_rules = self.board_rules.take().or(other.board_rules);
        self.export = self.export.take().max(other.export);
    }

    fn pupil_mut(&mut self, id: PupilId) -> Result<&mut Pupil, Diagnostic> {
        let pupil = self.pupils.iter_mut().find(|pupil| pupil.id == id);
        pupil.ok_or_else(|| ClassroomError::NoSuchPupil.into())
    }

    fn ids(&self) -> HashSet<PupilId> {
        self.pupils.iter().map(|pupil| pupil.id).collect()
    }

    fn places_of(&self, pupils: &[Pupil]) -> Vec<Option<usize>> {
        same_pupils(&Vec::from_iter(pupils), &Vec::from_iter(&self.pupils))
    }

    /// Namesakes get their address after their name, or else a number. A group would say too much.
    fn tell_namesakes_apart(&mut self) -> Vec<ListChange> {
        let (mut sharing, mut names) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
        for pupil in &self.pupils {
            *sharing.entry(name_key(pupil.plain_name())).or_default() += 1;
            *names.entry(name_key(&pupil.name)).or_default() += 1;
        }
        let mut changes = Vec::new();
        for pupil in &mut self.pupils {
            let (plain, key) = (pupil.plain_name().to_owned(), name_key(&pupil.name));
            if sharing[&name_key(&plain)] == 1 || pupil.name != plain && names[&key] == 1 {
                continue;
            }
            let numbers = (1_u32..).map(|number| number.to_string());
            let mut choices =
                pupil.emails.iter().cloned().chain(numbers).map(|it| format!("{plain} ({it})"));
            let name =
                choices.find(|name| !names.contains_key(&name_key(name))).unwrap_or_default();
            names.entry(key).and_modify(|count| *count -= 1);
            names.insert(name_key(&name), 1);
            changes.push(ListChange::ToldApart(name.clone()));
            pupil.edit(|it| {
                it.also.retain(|spelling| name_key(spelling) != name_key(&plain));
                it.also.push(plain);
                it.name = name;
            });
        }
        changes
    }
}

/// Whether `listed` has no address or group that would make them a namesake of `known`.
fn adds_nothing(listed: &Pupil, known: &Pupil) -> bool {
    let is_new_address =
        |email: &String| known.spellings().all(|it| name_key(it) != name_key(email));
    if listed.emails.is_empty() {
        listed.group.is_empty() || name_key(&listed.group) == name_key(&known.group)
    } else {
        !listed.emails.iter().all(is_new_address)
    }
}

/// The id comes from the name, so two windows that add one pupil agree on it.
fn with_new_id(pupil: Pupil, taken: &mut HashSet<PupilId>) -> Pupil {
    let mut id = crc32fast::hash(format!("{} {:?}", pupil.name, pupil.emails).as_bytes());
    while !taken.insert(PupilId(id)) {
        id = id.wrapping_add(1);
    }
    Pupil { id: PupilId(id), ..pupil }
}

/// `known`, as a roster now lists them. Spellings that were settled in marking stay.
fn corrected(mut known: Pupil, listed: Pupil, changes: &mut Vec<ListChange>) -> Pupil {
    let is_renamed = known.plain_name() != listed.name && known.name != listed.name;
    let name = if is_renamed { listed.name.clone() } else { known.name.clone() };
    let is_readdressed = known.has_other_address_than(&listed);
    changes.extend(known.has_left.then(|| ListChange::Returned(name.clone())));
    changes.extend(is_readdressed.then(|| ListChange::NewAddress(name.clone())));
    changes.extend(
        is_renamed.then(|| ListChange::Renamed { from: known.name.clone(), to: name.clone() }),
    );
    known.edit(|it| {
        (it.name, it.group, it.has_left) = (name, listed.group.clone(), false);
        if is_readdressed {
            it.emails.clear();
        }
        listed.spellings().for_each(|spelling| it.add_spelling(spelling));
    });
    known
}
