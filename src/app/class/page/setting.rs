//! Setting homework.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{error::TeacherError, folder::ClassFolder, give_out::document, phrase::PhraseView};
use crate::{
    app::{
        class::setting::NewWork,
        page::{Page, PageCall, Problem, RuleSource, sentence},
        state::Options,
        worksheet::document::SheetPart,
    },
    school::{
        classroom::{Plan, PupilId},
        teach::{
            skill::Skill,
            worksheet::{Question, SheetKind},
        },
    },
};

/// The kinds of sheet and the skills that the teacher chooses among.
#[derive(Deserialize, TS)]
pub(crate) struct ListWorkChoices {}

#[derive(Serialize, TS)]
pub(crate) struct WorkChoices {
    kinds: Vec<KindChoice>,
    skills: Vec<SkillChoice>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct KindChoice {
    kind: SheetKind,
    title: &'static str,
    can_mix: bool,
    has_skills: bool,
    /// Whether its questions are targets to make under some rules.
    has_targets: bool,
}

#[derive(Serialize, TS)]
struct SkillChoice {
    skill: Skill,
    title: String,
}

impl PageCall for ListWorkChoices {
    type Reply = WorkChoices;

    fn call(self, _: &mut Page) -> Result<WorkChoices, Problem> {
        // A follow-up is set from the check-up that it follows.
        let kinds = SheetKind::value_variants().iter().filter(|&&kind| kind != SheetKind::Followup);
        let kinds = kinds.map(|&kind| KindChoice {
            kind,
            title: kind.title(),
            can_mix: kind.can_mix(),
            has_skills: kind.has_skills(),
            has_targets: kind == SheetKind::Make,
        });
        let skills = Skill::ALL.map(|skill| SkillChoice { skill, title: skill.title() });
        Ok(WorkChoices { kinds: kinds.collect(), skills: skills.into() })
    }
}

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
    questions: Vec<DraftQuestion>,
}

#[derive(Serialize, TS)]
struct DraftQuestion {
    asked: PhraseView,
    /// As the teacher would type it.
    text: String,
}

impl PageCall for PreviewSheet {
    type Reply = SheetPreview;

    fn call(self, page: &mut Page) -> Result<SheetPreview, Problem> {
        let (class, draft) = (ClassFolder::open(&self.class, page)?.class()?, &self.draft);
        let (pupils, rules) = (Vec::from_iter(class.present()), page.load_rules(&draft.rules)?);
        let place = pupils.iter().position(|pupil| Some(pupil.id) == self.pupil).unwrap_or(0);
        if pupils.is_empty() {
            return Err(TeacherError::NoPupils.into());
        }
        let set = draft.plan.sheets(
            &pupils,
            place..place + 1,
            draft.seed.into(),
            false,
            &rules,
            &page.budget(),
        )?;
        let question = |it: &Question| DraftQuestion {
            asked: PhraseView::new(&it.asked()),
            text: it.to_string(),
        };
        Ok(SheetPreview {
            questions: set
                .sheets
                .iter()
                .flat_map(|sheet| sheet.questions())
                .map(question)
                .collect(),
            html: document(&set.sheets, draft.title(), &rules, SheetPart::Questions),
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

impl PageCall for SetHomework {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let (class, draft) = (ClassFolder::open(&self.class, page)?.class()?, &self.draft);
        if class.present().next().is_none() {
            return Err(TeacherError::NoPupils.into());
        }
        let (rules, seed) = (&page.load_rules(&draft.rules)?, Some(draft.seed.into()));
        let work = NewWork { title: draft.title(), plan: &draft.plan, rules, seed };
        let assignment =
            page.with_context(&Options::default(), |context| work.set_for(&class, context))?;
        Ok(ClassFolder::open(&self.class, page)?.add_homework(assignment)?)
    }
}
