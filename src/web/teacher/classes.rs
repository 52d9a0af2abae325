//! Classes and their rosters.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    app::storage::{
        Stored,
        class::{roster_from, roster_in},
    },
    lang::diagnostic::excerpt,
    school::classroom::Roster,
    web::{
        engine::Engine,
        view::{Problem, Reply, reply, sentence},
    },
};

#[derive(Serialize, Tsify)]
pub struct Classes(Vec<ClassSummary>);

#[derive(Serialize, Tsify)]
struct ClassSummary {
    name: String,
    pupils: usize,
    homeworks: usize,
}

/// Several addresses or spellings have semicolons between them.
#[derive(Serialize, Deserialize, Tsify)]
struct PupilRow {
    name: String,
    group: String,
    email: String,
    also: String,
}

#[derive(Deserialize, Tsify)]
pub struct PupilRows(Vec<PupilRow>);

#[derive(Serialize, Tsify)]
pub struct RosterView {
    pupils: Vec<PupilRow>,
    groups: Vec<String>,
    notes: Vec<String>,
}

impl RosterView {
    fn new(roster: &Roster, notes: &[String]) -> Self {
        let row = |[name, group, email, also]: [String; 4]| PupilRow { name, group, email, also };
        Self {
            pupils: roster.rows().map(row).collect(),
            groups: roster.groups().into_iter().map(str::to_owned).collect(),
            notes: notes.iter().map(|note| sentence(note)).collect(),
        }
    }
}

#[wasm_bindgen]
impl Engine {
    /// The classes that this browser keeps.
    pub fn classes(&self) -> Reply<Classes> {
        let summary = |name: String| {
            let folder = self.class_folder(&name)?;
            let pupils = folder.roster().load().map_or(0, |roster| roster.pupils.len());
            Ok(ClassSummary { pupils, homeworks: folder.assignment_names().len(), name })
        };
        reply(Classes(self.class_names().into_iter().map(summary).collect::<Result<_, Problem>>()?))
    }

    /// A class's pupils.
    pub fn roster(&self, class: &str) -> Reply<RosterView> {
        reply(RosterView::new(&self.existing_class(class)?.roster().load()?, &[]))
    }

    /// The pupils in a list or a table that has been typed or pasted.
    #[wasm_bindgen(js_name = readRoster)]
    pub fn read_roster(&self, text: &str) -> Reply<RosterView> {
        let (roster, notes) = roster_in(text)?;
        reply(RosterView::new(&roster, &notes))
    }

    /// The pupils in a file, as text that [`Self::read_roster`] takes.
    #[wasm_bindgen(js_name = rosterText)]
    pub fn roster_text(&self, file_name: &str, bytes: &[u8]) -> Result<String, Problem> {
        Ok(roster_from(bytes, Path::new(file_name), None)?.0.write()?)
    }

    /// Gives the name as it is kept. Homework that has been set keeps the pupils that it had.
    #[wasm_bindgen(js_name = saveClass)]
    pub fn save_class(
        &mut self,
        class: &str,
        pupils: Ts<PupilRows>,
        is_new: bool,
    ) -> Result<String, Problem> {
        let folder = self.class_folder(class)?;
        if is_new && folder.exists() {
            let message = format!("There is a class called {} already.", excerpt(&folder.name));
            return Err(Problem::new(message).with_help("Give this one another name."));
        }
        let cells = |PupilRow { name, group, email, also }| [name, group, email, also];
        let rows = [Roster::HEADINGS.map(String::from)]
            .into_iter()
            .chain(pupils.to_rust()?.0.into_iter().map(cells));
        let (roster, _) = Roster::read(&rows.map(Vec::from).collect::<Vec<_>>())?;
        folder.roster().update(&self.budget(), |stored| Ok(std::mem::replace(stored, roster)))?;
        let name = folder.name;
        self.publish_files();
        Ok(name)
    }

    /// Erases a class with all its homework, marks and boards, or else only the homework in `file`.
    pub fn erase(&mut self, class: &str, file: Option<String>) -> Result<(), Problem> {
        let folder = self.class_folder(class)?.path;
        let erased = file.map_or_else(|| folder.clone(), |file| folder.join(file));
        self.host.files.get_mut().retain(|path, _| !path.starts_with(&erased));
        self.publish_files();
        Ok(())
    }
}
