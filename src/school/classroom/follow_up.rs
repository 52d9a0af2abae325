//! From a check-up to the work that follows it: what each pupil believes, and what to set next.

use std::collections::HashMap;

use super::{
    assignment::{Assignment, PupilSheet},
    class::Class,
    error::ClassroomError,
    mark_book::MarkBook,
    plan::Plan,
    pupil::Pupil,
};
use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::Diagnostic,
        rules::RuleSet,
        sort::sort_by_key,
        syntax::misreading::Misconception,
    },
    school::teach::{
        diagnosis::{Grasp, Profile},
        skill::{Difficulty, Skill},
        worksheet::{Recipient, SheetKind},
    },
};

/// A class's pupils by misconceptions, over one assignment or several.
pub(crate) struct ClassDiagnosis {
    pub pupils: Vec<PupilDiagnosis>,
    /// Those that any question tests, in the order that they are taught.
    pub tested: Vec<Misconception>,
}

pub(crate) struct PupilDiagnosis {
    pub pupil: Pupil,
    /// From the latest answers that are enough to judge by.
    pub now: Profile,
    /// From the first assignment, if there are several.
    pub before: Option<Profile>,
    pub has_handed_in: bool,
}

impl ClassDiagnosis {
    /// `assignments` have the earliest first.
    pub fn of(assignments: &[Assignment], budget: &Budget) -> Result<Self, Stop> {
        let mut pupils = Vec::new();
        for row in MarkBook::new(assignments).rows {
            let profile = |sheet: &Option<&PupilSheet>| {
                sheet.map(|it| it.profile(budget)).unwrap_or_default()
            };
            let profiles = Vec::from_iter(row.sheets.iter().map(profile));
            pupils.push(PupilDiagnosis {
                pupil: row.pupil.clone(),
                now: Profile::latest(&profiles),
                before: profiles.first().filter(|_| profiles.len() > 1).cloned(),
                has_handed_in: row.sheets.iter().flatten().any(|sheet| sheet.work.is_handed_in()),
            });
            budget.check()?;
        }
        let is_tested =
            |it: &Misconception| pupils.iter().any(|pupil| pupil.now.evidence(*it).answers() > 0);
        let mut tested = Vec::from_iter(Misconception::ALL.into_iter().filter(is_tested));
        sort_by_key(&mut tested, |&it| {
            Skill::against(it).map_or(usize::MAX, |skill| skill as usize)
        });
        Ok(Self { pupils, tested })
    }
}

impl PupilSheet {
    pub fn profile(&self, budget: &Budget) -> Profile {
        Profile::of(self.first_tries(), budget)
    }
}

impl Assignment {
    /// `7B: Week 1`, for the top of a report.
    pub fn full_title(&self) -> String {
        let class = &self.class_name;
        if class.is_empty() { self.title.clone() } else { format!("{class}: {}", self.title) }
    }

    /// Sets `plan` for the pupils of this assignment who are still in `class`, at the levels that
    /// they had. A `followup` works on what each pupil showed here. A `checkup` with no skills of
    /// its own tests the same things as this did, with other numbers.
    pub fn next(
        &self,
        title: &str,
        mut plan: Plan,
        (class, rules): (&Class, &RuleSet),
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        if plan.kind == SheetKind::Followup && self.handed_in() == 0 {
            return Err(ClassroomError::NothingHandedIn(&self.title).into());
        }
        if let Some(earlier) = self.plan.as_ref().filter(|_| plan.skills.is_empty()) {
            plan.skills.clone_from(&earlier.skills);
        }
        let present = Vec::from_iter(self.sheets.iter().filter(|sheet| !sheet.pupil.has_left));
        // Pupils who shared a sheet, and need the same work, share one again.
        let (mut recipients, mut places, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for sheet in &present {
            let is_personal = plan.kind == SheetKind::Followup;
            let profile = if is_personal { sheet.profile(budget) } else { Profile::default() };
            let focus = profile.to_work_on();
            // A pupil who has shown that there is nothing to put right is stretched instead.
            let is_secure = profile.tested().any(|it| profile.grasp(it) == Grasp::Secure);
            let difficulty = match sheet.difficulty {
                level if !is_secure || !focus.is_empty() => level,
                Difficulty::Easy => Difficulty::Medium,
                _ => Difficulty::Hard,
            };
            let key = (sheet.seed, difficulty, focus.clone());
            places.push(*known.entry(key).or_insert_with(|| {
                let count = plan.count;
                recipients.push(Recipient { difficulty, count, focus, ..Recipient::default() });
                recipients.len() - 1
            }));
        }
        let set = plan.generate(&recipients, seed, false, rules, budget)?;
        let chance = seed ^ u64::from(crc32fast::hash(self.id.as_bytes()));
        let mut next = Self::new(title, class, plan, rules, chance);
        next.follows = Some(self.id.clone());
        let sheets = present.iter().zip(places.into_iter().map(|place| &set.sheets[place]));
        next.add_sheets(sheets.map(|(old, new)| PupilSheet::new(old.pupil.clone(), new)));
        Ok(next)
    }
}
