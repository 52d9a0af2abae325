//! The options of `check` that mark a class under its assignment.

use std::{path::PathBuf, sync::Arc};

use crate::{
    app::{
        command::{Context, Status},
        output::Failure,
        storage::class::AssignmentFile,
    },
    lang::{
        diagnostic::{Diagnostic, counted, excerpt, listed},
        rules::RuleSet,
    },
    school::{
        classroom::{Assignment, Marks, NameChoice, Papers, Unmatched, name_key},
        marking::{
            Puzzle,
            class::{Book, Origin, Page, Submission},
        },
        teach::worksheet::SheetKind,
    },
};

#[derive(Debug, clap::Args)]
pub(crate) struct CheckOptions {
    /// Mark each pupil on their own questions, under the rules of this assignment
    #[arg(long, value_name = "FILE", conflicts_with = "targets")]
    assignment: Option<PathBuf>,
    /// Store the marks in the assignment, in place of any that these pupils have
    #[arg(long, requires = "assignment")]
    record: bool,
    /// Read no sheet, and report on the marks that the assignment holds
    #[arg(long, requires = "assignment", conflicts_with_all = ["files", "record"])]
    pub recorded: bool,
    /// Record any new work as late
    #[arg(long, requires = "record")]
    late: bool,
    /// Whose work a name or a FILE:LINE stands for; with nothing after =, it is left out
    #[arg(long, value_name = "WRITTEN=NAME", requires = "assignment")]
    pupil: Vec<String>,
}

/// An assignment that has been opened for marking.
pub(crate) struct Assigned<'a> {
    options: &'a CheckOptions,
    path: PathBuf,
    assignment: Assignment,
    choices: Vec<NameChoice>,
    pub rules: RuleSet,
}

impl CheckOptions {
    /// `None` without an assignment.
    pub fn open(&self, context: &mut Context<'_>) -> Result<Option<Assigned<'_>>, Failure> {
        let Some(path) = &self.assignment else { return Ok(None) };
        let path = context.files().locate(path);
        let assignment = AssignmentFile::at(context.host, &path).load()?;
        let rules = assignment.rule_set(context.files().loader())?;
        if context.options.rules.is_some() && *context.rules() != rules {
            context.note(&format!(
                "the assignment's own rules, `{}`, are used",
                excerpt(&rules.name)
            ))?;
        }
        let choices = self.pupil.iter().map(|text| name_choice(text, &assignment));
        let choices = choices.collect::<Result<_, _>>()?;
        Ok(Some(Assigned { options: self, path, assignment, choices, rules }))
    }
}

fn name_choice(text: &str, assignment: &Assignment) -> Result<NameChoice, Diagnostic> {
    let (written, name) = text.rsplit_once('=').ok_or_else(|| {
        Diagnostic::usage(format!("--pupil `{}` has no =", excerpt(text)))
            .with_help("give the name as it was written, =, and the name on the roster")
    })?;
    let pupil = assignment.pupils().position(|pupil| name_key(&pupil.name) == name_key(name));
    if pupil.is_none() && !name.trim().is_empty() {
        return Err(Diagnostic::usage(format!(
            "no pupil of this assignment is called `{}`",
            excerpt(name)
        ))
        .suggesting(name, assignment.pupils().map(|pupil| pupil.name.as_str())));
    }
    let is_place = written.rsplit_once(':').is_some_and(|(_, line)| line.parse::<usize>().is_ok());
    let given = |is_wanted: bool| is_wanted.then(|| written.trim().to_owned());
    Ok(NameChoice { written: given(!is_place), place: given(is_place), pupil })
}

impl Assigned<'_> {
    /// Whether answers name their questions by number, rather than by target.
    pub fn is_numbered(&self) -> bool {
        self.assignment.kind != SheetKind::Make
    }

    /// The book of the whole roster, and [`Status::Wrong`] if any work could not be marked.
    pub fn mark<'a>(
        &self,
        pages: &[Page],
        submission: Submission,
        puzzle: Puzzle<'a>,
        context: &mut Context<'_>,
    ) -> Result<(Book<'a>, Status), Failure> {
        let assignment = &self.assignment;
        let papers = Papers::sort(pages, assignment, &self.choices, submission);
        context.show_notes(&papers.notes)?;
        papers.refused.iter().try_for_each(|error| context.report(error))?;
        for unmatched in &papers.unmatched {
            let is_only =
                papers.unmatched.iter().filter(|it| it.written == unmatched.written).count() == 1;
            context.report(&whose(unmatched, is_only, assignment))?;
        }
        let marks = context.parallel(|_| Marks::of(&papers, assignment, puzzle))??;
        let recorded = self.options.record.then(|| self.record(&marks, context)).transpose()?;
        let origin = Arc::new(Origin::new(&self.path, None));
        let book = marks.into_book(recorded.as_ref().unwrap_or(assignment), &origin, puzzle)?;
        let is_complete = papers.refused.is_empty() && papers.unmatched.is_empty();
        Ok((book, if is_complete { Status::Fine } else { Status::Wrong }))
    }

    fn record(&self, marks: &Marks, context: &mut Context<'_>) -> Result<Assignment, Failure> {
        let file = AssignmentFile::at(context.host, &self.path);
        let record = |stored: &mut Assignment| marks.record(stored, self.options.late);
        let stored = file.update(Some(&self.assignment.id), &context.budget, record)?;
        let (pupils, path) = (counted(marks.count(), "pupil"), self.path.display());
        context.note(&format!("recorded the marks of {pupils} in {path}"))?;
        Ok(stored)
    }
}

/// Asks whose the work is. `is_only` says that no other unmatched work has the same name.
fn whose(unmatched: &Unmatched, is_only: bool, assignment: &Assignment) -> Diagnostic {
    let Unmatched { written, address, place, answers, candidates, is_shared } = unmatched;
    let names: Vec<&str> =
        candidates.iter().map(|&at| assignment.sheets[at].pupil.name.as_str()).collect();
    let address =
        address.as_ref().map(|address| format!(" ({})", excerpt(address))).unwrap_or_default();
    let fault = if *is_shared { "fits more than one pupil" } else { "is not on the roster" };
    let (quoted, answers) = (excerpt(written), counted(*answers, "answer"));
    let likely =
        if names.is_empty() { String::new() } else { format!("is it {}? ", listed(&names, "or")) };
    let (key, name) =
        (if is_only { written } else { place }, if let [one] = names[..] { one } else { "NAME" });
    Diagnostic::syntax(format!(
        "`{quoted}`{address} at {place} {fault}, so {answers} went unmarked"
    ))
    .with_help(format!("{likely}say whose it is with --pupil \"{key}={name}\""))
}
