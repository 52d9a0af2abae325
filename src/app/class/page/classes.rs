//! Classes and their pupils.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    error::TeacherError,
    folder::{ClassFolder, class_names},
    transfer::{ExportState, roster_table},
};
use crate::{
    app::{
        host::Host,
        page::{Bytes, Page, PageCall, Problem, RuleSource, sentence},
        storage::roster::{roster_from, roster_in},
    },
    lang::diagnostic::Diagnostic,
    school::{
        classroom::{Class, GroupLevel, ListChange, MAX_QUESTIONS, Plan, Pupil, PupilId, Roster},
        teach::worksheet::SheetKind,
    },
};

/// The classes that this browser keeps.
#[derive(Deserialize, TS)]
pub(crate) struct Classes {}

#[derive(Serialize, TS)]
pub(crate) struct ClassSummary {
    name: String,
    pupils: usize,
    homeworks: usize,
    export: ExportState,
}

impl PageCall for Classes {
    type Reply = Vec<ClassSummary>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        let summary = |name: String| {
            let folder = ClassFolder::open(&name, page)?;
            let class = folder.class().unwrap_or_default();
            let (pupils, homeworks) = (class.present().count(), folder.homework_names().len());
            Ok(ClassSummary { name, pupils, homeworks, export: ExportState::of(&folder, &class) })
        };
        class_names(&page.host).into_iter().map(summary).collect()
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct ShowClass {
    class: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClassView {
    /// With the leavers.
    pupils: Vec<PupilRow>,
    size: RosterSize,
    /// Each group that has a pupil, at its usual level. One with no name is for the rest.
    groups: Vec<GroupLevel>,
    max_questions: usize,
    /// Absent until the class board has rules of its own.
    board_rules: Option<RuleSource>,
    export: ExportState,
}

/// Several addresses or spellings have semicolons between them.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
struct PupilRow {
    id: PupilId,
    name: String,
    group: String,
    email: String,
    also: String,
    has_left: bool,
}

#[derive(Serialize, TS)]
struct RosterSize {
    pupils: usize,
    groups: usize,
}

impl RosterSize {
    fn of(roster: &Roster) -> Self {
        Self { pupils: roster.pupils.len(), groups: roster.groups().len() }
    }
}

impl PageCall for ShowClass {
    type Reply = ClassView;

    fn call(self, page: &mut Page) -> Result<ClassView, Problem> {
        let folder = ClassFolder::open(&self.class, page)?;
        let class = folder.class()?;
        let (everyone, roster) = (Roster { pupils: class.pupils.clone() }, class.roster());
        let row = |([name, group, email, also], pupil): ([String; 4], &Pupil)| PupilRow {
            id: pupil.id,
            name,
            group,
            email,
            also,
            has_left: pupil.has_left,
        };
        let rest = class.present().any(|pupil| pupil.group.is_empty()).then_some("");
        let usual = Plan::of_kind(SheetKind::Make);
        let board_rules = class.board_rules.as_ref().map(|text| {
            let name = page.loader().read("class board", text).map(|rules| rules.name);
            RuleSource { name: name.unwrap_or_default(), text: Some(text.clone()) }
        });
        Ok(ClassView {
            pupils: everyone.rows().zip(&class.pupils).map(row).collect(),
            size: RosterSize::of(&roster),
            groups: roster.groups().into_iter().chain(rest).map(|it| usual.level_of(it)).collect(),
            max_questions: MAX_QUESTIONS,
            board_rules,
            export: ExportState::of(&folder, &class),
        })
    }
}

/// How a list or a table that has been typed or pasted would be read.
#[derive(Deserialize, TS)]
pub(crate) struct ReadRoster {
    text: String,
}

#[derive(Serialize, TS)]
pub(crate) struct RosterReading {
    size: RosterSize,
    notes: Vec<String>,
}

impl PageCall for ReadRoster {
    type Reply = RosterReading;

    fn call(self, _: &mut Page) -> Result<RosterReading, Problem> {
        let (roster, notes) = roster_in(&self.text)?;
        let (size, changes) = (RosterSize::of(&roster), Class::default().add(roster));
        let notes = notes.iter().map(|note| sentence(note)).chain(sentences(&changes)).collect();
        Ok(RosterReading { size, notes })
    }
}

/// The pupils in a file, as text that [`ReadRoster`] takes.
#[derive(Deserialize, TS)]
pub(crate) struct RosterText {
    name: String,
    bytes: Bytes,
}

impl PageCall for RosterText {
    type Reply = String;

    fn call(self, _: &mut Page) -> Result<String, Problem> {
        Ok(roster_table(&roster_from(&self.bytes.0, Path::new(&self.name), None)?.0))
    }
}

/// Gives the name of the class as it is kept.
#[derive(Deserialize, TS)]
pub(crate) struct NewClass {
    class: String,
    /// A list or a table of the pupils.
    text: String,
}

impl PageCall for NewClass {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let folder = ClassFolder::named(&self.class, page)?;
        if folder.has_files() {
            return Err(TeacherError::NameTaken(&folder.name).into());
        }
        let mut new =
            Class::new(&folder.name, format!("{} {}", page.host.seed(), self.text).as_bytes());
        new.add(roster_in(&self.text)?.0);
        folder.change_class(|class| Ok(std::mem::replace(class, new)))?;
        Ok(folder.name)
    }
}

/// Gives what the teacher should know of the result.
#[derive(Deserialize, TS)]
pub(crate) struct ChangeClass {
    class: String,
    change: ClassChange,
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
enum ClassChange {
    /// Adds the pupils in a list or a table.
    Add {
        text: String,
    },
    Correct {
        pupil: PupilRow,
    },
    /// A pupil who is removed keeps their marks, and can be brought back.
    Remove {
        id: PupilId,
    },
    BringBack {
        id: PupilId,
    },
    BoardRules {
        rules: RuleSource,
    },
}

impl PageCall for ChangeClass {
    type Reply = Vec<String>;

    fn call(self, page: &mut Page) -> Result<Vec<String>, Problem> {
        let folder = ClassFolder::open(&self.class, page)?;
        match self.change {
            ClassChange::Add { text } => {
                let changes = folder.change_class(|class| Ok(class.add(roster_in(&text)?.0)))?;
                return Ok(sentences(&changes).collect());
            }
            ClassChange::Correct { pupil } => {
                folder.change_class(|class| class.correct(pupil.id, pupil.read()?))
            }
            ClassChange::Remove { id } => folder.change_class(|class| class.set_left(id, true)),
            ClassChange::BringBack { id } => folder.change_class(|class| class.set_left(id, false)),
            ClassChange::BoardRules { rules } => {
                let text = page.load_rules(&rules)?.as_rule_file();
                folder.change_class(|class| Ok(class.board_rules.replace(text))).map(drop)
            }
        }?;
        Ok(Vec::new())
    }
}

impl PupilRow {
    /// It is read as a row of any roster is.
    fn read(self) -> Result<Pupil, Diagnostic> {
        let Self { name, group, email, also, .. } = self;
        let rows = [Roster::HEADINGS.map(String::from), [name, group, email, also]].map(Vec::from);
        Ok(Roster::read(&rows)?.0.pupils.pop().unwrap_or_default())
    }
}

/// Erases a class with all its homework, marks and boards, or else only the homework in `file`.
#[derive(Deserialize, TS)]
pub(crate) struct Erase {
    class: String,
    file: Option<String>,
}

impl PageCall for Erase {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        let folder = ClassFolder::named(&self.class, page)?.path;
        let erased = self.file.map_or_else(|| folder.clone(), |file| folder.join(file));
        page.host.files.get_mut().retain(|path, _| !path.starts_with(&erased));
        Ok(())
    }
}

fn sentences(changes: &[ListChange]) -> impl Iterator<Item = String> {
    changes.iter().map(|change| sentence(&change.to_string()))
}
