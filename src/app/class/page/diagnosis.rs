//! The grid of pupils by misconceptions, and the work that follows from it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{error::TeacherError, folder::ClassFolder};
use crate::{
    app::{
        class::setting::NewWork,
        page::{Page, PageCall, Problem},
        render::text::capitalised,
        state::Options,
    },
    lang::syntax::misreading::Misconception,
    school::{
        classroom::{Assignment, ClassDiagnosis, Plan, PupilDiagnosis, Support},
        teach::{diagnosis::Grasp, worksheet::SheetKind},
    },
};

/// What `diagnose` says of this homework, with the check-ups that came before or after it. There
/// is nothing to say until some answer bears on a misconception.
#[derive(Deserialize, TS)]
pub(crate) struct ShowDiagnosis {
    class: String,
    file: String,
}

#[derive(Serialize, TS)]
pub(crate) struct DiagnosisView {
    /// Of the homeworks that it is drawn from, the earliest first.
    titles: Vec<String>,
    columns: Vec<DiagnosisColumn>,
    rows: Vec<DiagnosisRow>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct DiagnosisColumn {
    /// Such as "Working from left to right".
    title: String,
    /// How many pupils hold it.
    holders: usize,
    /// How many did at the first check-up, if there has been another.
    holders_before: Option<usize>,
}

#[derive(Serialize, TS)]
struct DiagnosisRow {
    name: String,
    cells: Vec<DiagnosisCell>,
}

#[derive(Serialize, TS)]
struct DiagnosisCell {
    now: Grasp,
    before: Option<Grasp>,
}

/// The first homework that led to `file`, and every check-up since that someone has handed in.
fn series(folder: &ClassFolder<'_>, file: &str) -> Result<Vec<Assignment>, Problem> {
    let all = Vec::from_iter(folder.homeworks().filter_map(|(_, read)| read.ok()));
    let first_of = |assignment: &Assignment| {
        let earlier =
            |later: &&Assignment| all.iter().find(|it| later.follows.as_ref() == Some(&it.id));
        let line = std::iter::successors(earlier(&assignment), earlier).take(all.len());
        line.last().map_or_else(|| assignment.id.clone(), |first| first.id.clone())
    };
    let first = first_of(&folder.homework(file)?);
    let is_repeat = |it: &Assignment| {
        it.kind == SheetKind::Checkup && it.handed_in() > 0 && first_of(it) == first
    };
    Ok(all.iter().filter(|it| it.id == first || is_repeat(it)).cloned().collect())
}

impl PageCall for ShowDiagnosis {
    type Reply = Option<DiagnosisView>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        let series = series(&ClassFolder::open(&self.class, page)?, &self.file)?;
        let ClassDiagnosis { pupils, tested } = ClassDiagnosis::of(&series, &page.budget())?;
        let cell = |pupil: &PupilDiagnosis, it: Misconception| DiagnosisCell {
            now: pupil.now.grasp(it),
            before: pupil.before.as_ref().map(|before| before.grasp(it)),
        };
        let column = |&it: &Misconception| {
            let cells = || pupils.iter().map(|pupil| cell(pupil, it));
            let held = cells().filter(|cell| cell.before == Some(Grasp::Holds)).count();
            DiagnosisColumn {
                title: capitalised(it.doing()),
                holders: cells().filter(|cell| cell.now == Grasp::Holds).count(),
                holders_before: (series.len() > 1).then_some(held),
            }
        };
        let row = |pupil: &PupilDiagnosis| DiagnosisRow {
            name: pupil.pupil.name.clone(),
            cells: tested.iter().map(|&it| cell(pupil, it)).collect(),
        };
        Ok((!tested.is_empty()).then(|| DiagnosisView {
            titles: series.iter().map(|it| it.title.clone()).collect(),
            columns: tested.iter().map(column).collect(),
            rows: pupils.iter().map(row).collect(),
        }))
    }
}

/// Sets what `worksheet --from` does, after the latest check-up of the series that `file` is in.
/// Gives the name of its file. Work that has been set already is not set twice.
#[derive(Deserialize, TS)]
pub(crate) struct SetNextWork {
    class: String,
    file: String,
    kind: NextKind,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum NextKind {
    Followup,
    Checkup,
}

impl PageCall for SetNextWork {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let folder = ClassFolder::open(&self.class, page)?;
        let (series, class) = (series(&folder, &self.file)?, folder.class()?);
        let (Some(first), Some(latest)) = (series.first(), series.last()) else {
            return Err(TeacherError::UnreadableHomework.into());
        };
        let (kind, title, has_help) = match self.kind {
            NextKind::Followup => {
                (SheetKind::Followup, format!("Follow-up to {}", latest.title), true)
            }
            NextKind::Checkup => {
                (SheetKind::Checkup, format!("{} ({})", first.title, series.len() + 1), false)
            }
        };
        let is_same = |it: &Assignment| it.kind == kind && it.follows.as_ref() == Some(&latest.id);
        if let Some((file, _)) =
            folder.homeworks().find(|(_, read)| read.as_ref().is_ok_and(is_same))
        {
            return Ok(file);
        }
        let test = !has_help && latest.plan.as_ref().is_some_and(|plan| plan.test);
        let (plan, rules) =
            (&Plan { test, ..Plan::of_kind(kind) }, &latest.rule_set(page.loader())?);
        let work = NewWork { title: &title, plan, rules, seed: None };
        let mut next =
            page.with_context(&Options::default(), |context| work.after(latest, &class, context))?;
        next.support = Support { feedback: has_help, hints: has_help, steps: false };
        Ok(ClassFolder::open(&self.class, page)?.add_homework(next)?)
    }
}
