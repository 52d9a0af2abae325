//! `diagnose`: which misconceptions each pupil holds.

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use crate::{
    app::{
        class::markbook::load_assignments,
        command::{Command, Context, Response},
        output::{Cell, Failure, Format, Table},
        render::{Renderer, Tone, text},
    },
    lang::{diagnostic::listed, syntax::misreading::Misconception},
    school::{
        classroom::{ClassDiagnosis, PupilDiagnosis},
        teach::diagnosis::{Grasp, Profile},
    },
};

/// Say which misconceptions about the order of operations each pupil holds
///
/// It reads each pupil's first answers from marked assignments, such as a check-up. A misconception
/// is secure, shaky, holds or not-tested. With several assignments the latest answers count, and
/// the first assignment is shown as the state before.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours worksheet checkup --roster class.csv --save check1.toml -o check1.html
  fours check answers.csv --assignment check1.toml --record
  fours diagnose check1.toml
  fours diagnose check1.toml check2.toml --format csv")]
pub(crate) struct Diagnose {
    /// Assignments, the earliest first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub(crate) struct Diagnosed {
    /// The class and its assignments.
    title: String,
    class: ClassDiagnosis,
}

impl Command for Diagnose {
    type Response = Diagnosed;

    fn run(self, context: &mut Context<'_>) -> Result<Diagnosed, Failure> {
        let assignments = load_assignments(&self.files, context)?;
        let class = ClassDiagnosis::of(&assignments, &context.budget)?;
        if class.tested.is_empty() {
            context.note(if class.pupils.iter().any(|pupil| pupil.has_handed_in) {
                "no answer here tests a misconception; `worksheet checkup` sets questions that do"
            } else {
                "no marks are recorded yet; `check --record` records them"
            })?;
        }
        let titles = Vec::from_iter(assignments.iter().map(|it| it.full_title()).take(1));
        let later = assignments.iter().skip(1).map(|it| it.title.clone());
        Ok(Diagnosed {
            title: listed(&Vec::from_iter(titles.into_iter().chain(later)), "and"),
            class,
        })
    }
}

#[derive(Serialize)]
struct PupilRecord<'a> {
    author: &'a str,
    misconceptions: Grasps<'a>,
    handed_in: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Grasps<'a>>,
}

/// An object from each misconception to the pupil's grasp of it.
struct Grasps<'a>(&'a Profile);

impl Serialize for Grasps<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(Misconception::ALL.map(|it| (it.key(), self.0.grasp(it))))
    }
}

impl Serialize for Diagnosed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.class.pupils.iter().map(|diagnosis| PupilRecord {
            author: &diagnosis.pupil.name,
            misconceptions: Grasps(&diagnosis.now),
            handed_in: diagnosis.has_handed_in,
            before: diagnosis.before.as_ref().map(Grasps),
        }))
    }
}

impl Response for Diagnosed {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.format() == Format::Text {
            out.print(&out.style().paint(Tone::Strong, text::safe(&self.title)).to_string())?;
        }
        out.print_table(&self.grid(out.format() != Format::Csv))
    }
}

impl Diagnosed {
    fn grid(&self, has_totals: bool) -> Table {
        let ClassDiagnosis { pupils, tested } = &self.class;
        let mut table =
            Table::new(&self.title, ["name"].into_iter().chain(tested.iter().map(|it| it.key())));
        let change = |before: Option<String>, now: String| {
            Cell::Text(
                before
                    .filter(|before| *before != now)
                    .map_or(now.clone(), |before| format!("{now} (was {before})")),
            )
        };
        for PupilDiagnosis { pupil, now, before, .. } in pupils {
            let cell = |&it: &Misconception| {
                let before = before
                    .as_ref()
                    .map(|before| before.grasp(it))
                    .filter(|&it| it != Grasp::NotTested);
                change(before.map(|it| it.to_string()), now.grasp(it).to_string())
            };
            table.push([Cell::Text(pupil.name.clone())].into_iter().chain(tested.iter().map(cell)));
        }
        let total = |&it: &Misconception| {
            let holders = |profiles: Vec<&Profile>| {
                let count =
                    profiles.iter().filter(|profile| profile.grasp(it) == Grasp::Holds).count();
                (!profiles.is_empty()).then(|| count.to_string())
            };
            let before = holders(pupils.iter().filter_map(|pupil| pupil.before.as_ref()).collect());
            change(
                before,
                holders(pupils.iter().map(|pupil| &pupil.now).collect()).unwrap_or_default(),
            )
        };
        if has_totals && !tested.is_empty() {
            table.push([Cell::Text("holders".into())].into_iter().chain(tested.iter().map(total)));
        }
        table
    }
}
