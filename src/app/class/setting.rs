//! Setting work for a class, and the options of `worksheet` that ask for it.

use std::path::{Path, PathBuf};

use super::{
    store::{AssignmentFile, LIST_ENDING},
    wording::{ClassError, ClassNote},
};
use crate::{
    app::{command::Context, output::Failure, storage::Store},
    lang::{diagnostic::Diagnostic, rules::RuleSet},
    school::classroom::{Assignment, Class, Plan, Roster},
};

/// Seeds are printed on keys and typed in again, so one that is drawn is kept short.
const SEEDS: u64 = 1_000_000;

/// All that makes one piece of work what it is.
#[derive(Clone, Copy)]
pub(crate) struct NewWork<'a> {
    pub title: &'a str,
    pub plan: &'a Plan,
    pub rules: &'a RuleSet,
    /// `None` draws one, so that no two weeks have the same questions.
    pub seed: Option<u64>,
}

impl NewWork<'_> {
    /// The assignment, with a sheet for each pupil of `class`. Nothing is stored.
    pub fn set_for(&self, class: &Class, context: &mut Context<'_>) -> Result<Assignment, Failure> {
        let mut assignment =
            Assignment::new(self.title, class, self.plan.clone(), self.rules, context.host.seed());
        let seed = self.seed.unwrap_or_else(|| 1 + context.host.seed() % SEEDS);
        give_sheets(&mut assignment, class, seed, self.rules, context)?;
        Ok(assignment)
    }

    /// The assignment that follows `earlier`, for the same pupils. Nothing is stored.
    pub fn after(
        &self,
        earlier: &Assignment,
        class: &Class,
        context: &mut Context<'_>,
    ) -> Result<Assignment, Failure> {
        let seed = self.seed.unwrap_or_else(|| 1 + context.host.seed() % SEEDS);
        let next = |budget: &_| {
            earlier.next(self.title, self.plan.clone(), (class, self.rules), seed, budget)
        };
        Ok(context.parallel(next)??)
    }

    /// Whether `stored` was set in just this way. One of the first format does not say all of how.
    fn is(&self, stored: &Assignment, is_titled: bool) -> bool {
        let has_seed = |seed| stored.sheets.first().is_none_or(|first| first.seed == seed);
        stored.plan.as_ref().map_or(stored.kind == self.plan.kind, |plan| plan == self.plan)
            && stored.rules == self.rules.as_rule_file()
            && (!is_titled || stored.title == self.title)
            && self.seed.is_none_or(has_seed)
    }
}

/// Gives a sheet to each pupil of `class` who has none.
pub(super) fn give_sheets(
    assignment: &mut Assignment,
    class: &Class,
    seed: u64,
    rules: &RuleSet,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let notices =
        context.parallel(|budget| assignment.give_sheets(class, seed, rules, budget))??;
    notices.iter().try_for_each(|notice| context.note(notice))
}

#[derive(Debug, clap::Args)]
pub(crate) struct ClassOptions {
    /// A sheet for each pupil in this list of names, or table with name, email, group and also
    #[arg(long, value_name = "FILE", group = "whom", conflicts_with_all = ["pupils", "copies"])]
    pub roster: Option<PathBuf>,
    /// A sheet for each pupil of this assignment: a followup to it, or a parallel checkup
    #[arg(long, value_name = "FILE", group = "whom", conflicts_with_all = ["pupils", "copies", "versions", "difficulty"])]
    pub from: Option<PathBuf>,
    /// Also write the assignment, which `check` marks under and `markbook` reads
    #[arg(long, value_name = "FILE", requires = "whom")]
    pub save: Option<PathBuf>,
}

/// An assignment that is ready to be stored.
pub(crate) struct Unsaved<'a> {
    pub assignment: Assignment,
    class: Class,
    file: AssignmentFile<'a>,
    /// Whether it takes the place of other work.
    replaces: bool,
}

impl ClassOptions {
    /// `None` without a roster.
    pub fn read_roster(
        &self,
        plan: &Plan,
        context: &mut Context<'_>,
    ) -> Result<Option<Roster>, Failure> {
        let Some(path) = &self.roster else { return Ok(None) };
        let roster = context.read_files(|files| files.read_roster(&files.locate(path)))?;
        let groups = roster.groups();
        let Some(level) =
            plan.groups.iter().find(|it| !groups.iter().any(|group| it.is_for(group)))
        else {
            return Ok(Some(roster));
        };
        Err(ClassError::NoSuchGroup { name: &level.name, groups: &groups }.into())
    }

    /// The assignment for `path`. If that holds this work already, its sheets stay as they are, and
    /// only pupils who are new to `roster` get one.
    pub fn prepare<'a>(
        &self,
        path: &Path,
        roster: Roster,
        work: NewWork<'_>,
        is_forced: bool,
        context: &mut Context<'a>,
    ) -> Result<Unsaved<'a>, Failure> {
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (is_titled, own_title) = (!work.title.is_empty(), stem(path));
        let work = NewWork { title: if is_titled { work.title } else { &own_title }, ..work };
        let file = AssignmentFile::at(context.host, path);
        let stored = file.load_any()?;
        let is_same = stored.as_ref().is_some_and(|stored| work.is(stored, is_titled));
        if let Some(other) = stored.as_ref().filter(|_| !is_same) {
            may_replace(other, path, is_forced)?;
        }
        let (replaces, mut stored) = (stored.is_some() && !is_same, stored.filter(|_| is_same));

        let name = self.roster.as_deref().map(stem).unwrap_or_default();
        let known = stored.as_ref().map(|it| file.list_of(&it.class_id)).transpose()?.flatten();
        let list =
            known.map_or_else(|| list_for(&roster, &path.with_file_name(&name), context), Ok)?;
        let mut class = list.load()?;
        if class.id.is_empty() {
            class = Class::new(&name, &context.host.seed().to_le_bytes());
        }
        stored.iter_mut().for_each(|stored| stored.join(&mut class));
        class.follow(roster).iter().try_for_each(|change| context.note(change))?;

        let assignment = match stored {
            None => work.set_for(&class, context)?,
            Some(mut assignment) => {
                let (kept, added) = (assignment.sheets.len(), assignment.joiners(&class).len());
                assignment.join(&mut class);
                give_sheets(&mut assignment, &class, 0, work.rules, context)?;
                context.note(ClassNote::KeepingSheets { kept, added, path })?;
                assignment
            }
        };
        Ok(Unsaved { assignment, class, file: file.in_class(list.path()), replaces })
    }
}

/// The work that follows the assignment at `from`, to be stored at `path`. If that holds it already,
/// its sheets stay as they are.
pub(crate) fn prepare_next<'a>(
    (from, path): (&Path, &Path),
    work: NewWork<'_>,
    is_forced: bool,
    context: &mut Context<'a>,
) -> Result<Unsaved<'a>, Failure> {
    let (earlier, class, list) = with_class(from, context)?;
    let file = AssignmentFile::at(context.host, path);
    let stored = file.load_any()?;
    let is_same = |stored: &Assignment| {
        stored.follows.as_ref() == Some(&earlier.id)
            && stored.kind == work.plan.kind
            && (work.title.is_empty() || stored.title == work.title)
            && work
                .seed
                .is_none_or(|seed| stored.sheets.first().is_none_or(|first| first.seed == seed))
            && stored.plan.as_ref().is_some_and(|plan| {
                let skills =
                    if work.plan.skills.is_empty() { Vec::new() } else { plan.skills.clone() };
                Plan { skills, ..plan.clone() } == *work.plan
            })
    };
    let (replaces, assignment) = match stored {
        Some(stored) if is_same(&stored) => {
            context.note(ClassNote::KeepingSheets { kept: stored.sheets.len(), added: 0, path })?;
            (false, stored)
        }
        other => {
            other.iter().try_for_each(|other| may_replace(other, path, is_forced))?;
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let title = if work.title.is_empty() { &stem } else { work.title };
            (other.is_some(), NewWork { title, ..work }.after(&earlier, &class, context)?)
        }
    };
    let file = list.iter().fold(file, |file, list| file.in_class(list));
    Ok(Unsaved { assignment, class, file, replaces })
}

/// The assignment at `path`, its class, and the file that lists the class if there is one.
pub(crate) fn with_class(
    path: &Path,
    context: &mut Context<'_>,
) -> Result<(Assignment, Class, Option<PathBuf>), Diagnostic> {
    let file = AssignmentFile::at(context.host, &context.files().locate(path));
    let mut assignment = file.load()?;
    let list = file.list_of(&assignment.class_id)?;
    let mut class = list.as_ref().map(Store::load).transpose()?.unwrap_or_default();
    if list.is_none() {
        (class.id, class.name) = (assignment.class_id.clone(), assignment.class_name.clone());
    }
    assignment.join(&mut class);
    Ok((assignment, class, list.map(|list| list.path().to_owned())))
}

/// The list at `stem` that belongs to `roster`. One roster's file may be used for several classes in
/// turn, and then the later ones get a number.
fn list_for<'a>(
    roster: &Roster,
    stem: &Path,
    context: &Context<'a>,
) -> Result<Store<'a, Class>, Diagnostic> {
    let (mut suffix, mut number) = (String::new(), 1);
    loop {
        let list = Store::<Class>::named(
            context.host,
            Path::new(&format!("{}{suffix}{LIST_ENDING}", stem.display())),
        );
        if list.load()?.could_be(roster) {
            return Ok(list);
        }
        number += 1;
        suffix = format!("-{number}");
    }
}

/// Marks are never replaced. Links and codes stop working with their assignment, so even one with
/// no marks is replaced only by force.
fn may_replace(other: &Assignment, path: &Path, is_forced: bool) -> Result<(), Diagnostic> {
    let has_marks = other.has_papers();
    if is_forced && !has_marks {
        Ok(())
    } else {
        Err(ClassError::Occupied { path, has_marks }.into())
    }
}

impl Unsaved<'_> {
    /// Whatever another window has stored in the meantime stays.
    pub fn save(self, context: &mut Context<'_>) -> Result<(), Failure> {
        let Self { mut assignment, class: ours, file, replaces } = self;
        file.put("", &context.budget, |stored, class| {
            let is_other_class = !class.id.is_empty() && class.id != ours.id;
            if is_other_class {
                class.follow(ours.roster());
            } else {
                let theirs = std::mem::replace(class, ours);
                class.absorb_pupils(&theirs.pupils);
            }
            assignment.join(class);
            if let Some(earlier) = stored.take() {
                if earlier.is_same_work(&assignment) {
                    assignment.absorb_from(earlier, class);
                } else {
                    may_replace(&earlier, file.path(), replaces)?;
                }
            }
            *stored = Some(assignment);
            Ok(())
        })?;
        Ok(())
    }
}
