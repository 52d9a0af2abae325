//! Setting homework.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{folder::ClassFolder, give_out::document};
use crate::{
    app::{
        class::setting::NewWork,
        output::worksheet::Part,
        page::{Call, Page, Problem, RuleSource, sentence},
        state::Options,
    },
    school::classroom::{Plan, PupilId},
};

/// All that the teacher chooses.
#[derive(Deserialize, TS)]
struct HomeworkDraft {
    title: String,
    /// The homework's own, whatever the rules in force are.
    rules: RuleSource,
    plan: Plan,
    seed: u32,
}

impl HomeworkDraft {
    fn title(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or(self.plan.kind.title())
    }
}

/// The sheet that one pupil would get.
#[derive(Deserialize, TS)]
pub(crate) struct PreviewSheet {
    class: String,
    draft: HomeworkDraft,
    /// With none, it is the first.
    pupil: Option<PupilId>,
}

#[derive(Serialize, TS)]
pub(crate) struct SheetPreview {
    html: String,
    notes: Vec<String>,
}

impl Call for PreviewSheet {
    type Reply = SheetPreview;

    fn call(self, page: &mut Page) -> Result<SheetPreview, Problem> {
        let (class, draft) = (ClassFolder::open(&self.class, page)?.class()?, &self.draft);
        let (pupils, rules) = (Vec::from_iter(class.present()), page.load_rules(&draft.rules)?);
        let place = pupils.iter().position(|pupil| Some(pupil.id) == self.pupil).unwrap_or(0);
        if pupils.is_empty() {
            return Err(no_pupils());
        }
        let set = draft.plan.sheets(
            &pupils,
            place..place + 1,
            draft.seed.into(),
            false,
            &rules,
            &page.budget(),
        )?;
        Ok(SheetPreview {
            html: document(&set.sheets, draft.title(), &rules, Part::Questions),
            notes: set.notices.iter().map(|notice| sentence(&notice.to_string())).collect(),
        })
    }
}

/// Gives the name of the assignment's file.
#[derive(Deserialize, TS)]
pub(crate) struct SetHomework {
    class: String,
    draft: HomeworkDraft,
}

impl Call for SetHomework {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let (class, draft) = (ClassFolder::open(&self.class, page)?.class()?, &self.draft);
        if class.present().next().is_none() {
            return Err(no_pupils());
        }
        let (rules, seed) = (&page.load_rules(&draft.rules)?, Some(draft.seed.into()));
        let work = NewWork { title: draft.title(), plan: &draft.plan, rules, seed };
        let assignment =
            page.with_context(&Options::default(), |context| work.set_for(&class, context))?;
        Ok(ClassFolder::open(&self.class, page)?.add_homework(assignment)?)
    }
}

fn no_pupils() -> Problem {
    Problem::new("This class has no pupils.").with_help("Add some under Pupils.")
}
