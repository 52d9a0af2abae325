//! Marking a class under its assignment, and the options of `check` that ask for it.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use super::{
    store::AssignmentFile,
    wording::{ClassError, ClassNote},
};
use crate::{
    app::{
        command::{Context, Status},
        output::Failure,
    },
    lang::{diagnostic::Diagnostic, rules::RuleSet},
    school::{
        classroom::{Assignment, MarkChange, Marks, NameChoice, Papers, name_key},
        marking::{
            Puzzle,
            class::{Book, SheetOrigin, SheetPage, Submission},
        },
    },
};

/// What the teacher has said about the work that is to be marked.
pub(super) struct Marking<'a> {
    pub choices: &'a [NameChoice],
    /// Which papers of a pupil count. `None` adds the new ones to those that count already.
    pub counts: Option<Submission>,
    pub is_late: bool,
    /// Whether to store the result, or only to show it.
    pub records: bool,
}

pub(super) struct Marked<'a> {
    pub papers: Papers<'a>,
    pub marks: Marks,
    /// With the new papers in it.
    pub assignment: Assignment,
    /// One for each pupil who was marked.
    pub changes: Vec<MarkChange>,
}

impl Marking<'_> {
    /// Marks `pages` under `assignment`, which was read from `file`.
    pub fn run<'a>(
        &self,
        pages: &'a [SheetPage],
        (file, assignment): (&AssignmentFile<'_>, &Assignment),
        puzzle: Puzzle<'_>,
        context: &mut Context<'_>,
    ) -> Result<Marked<'a>, Failure> {
        let papers = Papers::sort(pages, assignment, self.choices, puzzle.budget)
            .map_err(Diagnostic::from)?;
        let marks = context.parallel(|_| Marks::of(&papers, assignment, puzzle))??;
        let (assignment, changes) = if self.records {
            file.update(assignment, puzzle.budget, |stored, class| {
                for (sheet, written) in &papers.new_spellings {
                    class.add_spelling(stored.sheet(*sheet)?.pupil.id, written);
                }
                Ok(marks.add_to(stored, self.is_late, self.counts))
            })?
        } else {
            let mut copy = assignment.clone();
            let changes = marks.add_to(&mut copy, self.is_late, self.counts);
            (copy, changes)
        };
        Ok(Marked { papers, marks, assignment, changes })
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct CheckOptions {
    /// Mark each pupil on their own questions, under the rules of this assignment
    #[arg(long, value_name = "FILE", conflicts_with = "targets")]
    assignment: Option<PathBuf>,
    /// Add this work to the assignment; each pupil's best answer to each question counts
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
            context.note(ClassNote::OwnRules(&rules))?;
        }
        let choices = self.pupil.iter().map(|text| name_choice(text, &assignment));
        let choices = choices.collect::<Result<_, _>>()?;
        Ok(Some(Assigned { options: self, path, assignment, choices, rules }))
    }
}

fn name_choice(text: &str, assignment: &Assignment) -> Result<NameChoice, Diagnostic> {
    let (written, name) = text.rsplit_once('=').ok_or(ClassError::ChoiceWithoutEquals(text))?;
    let sheet =
        assignment.sheets.iter().find(|sheet| name_key(&sheet.pupil.name) == name_key(name));
    if sheet.is_none() && !name.trim().is_empty() {
        return Err(ClassError::NoSuchPupil { name, assignment }.into());
    }
    let is_place = written.rsplit_once(':').is_some_and(|(_, line)| line.parse::<usize>().is_ok());
    let given = |is_wanted: bool| is_wanted.then(|| written.trim().to_owned());
    Ok(NameChoice {
        written: given(!is_place),
        place: given(is_place),
        sheet: sheet.map(|it| it.number),
    })
}

impl Assigned<'_> {
    /// Whether answers name their questions by number, rather than by target.
    pub fn is_numbered(&self) -> bool {
        self.assignment.is_numbered()
    }

    /// The book of the whole roster, and [`Status::Wrong`] if any work could not be marked.
    pub fn mark<'a>(
        &self,
        pages: &[SheetPage],
        counts: Option<Submission>,
        puzzle: Puzzle<'a>,
        context: &mut Context<'_>,
    ) -> Result<(Book<'a>, Status), Failure> {
        let (is_late, records) = (self.options.late, self.options.record);
        let (marking, file) = (
            Marking { choices: &self.choices, counts, is_late, records },
            AssignmentFile::at(context.host, &self.path),
        );
        let Marked { papers, marks, assignment, changes } =
            marking.run(pages, (&file, &self.assignment), puzzle, context)?;
        papers.notes.iter().try_for_each(|note| context.note(note))?;
        papers.refused.iter().try_for_each(|refused| context.report(&refused.into()))?;
        let mut uses: HashMap<&str, usize> = HashMap::new();
        papers.unmatched.iter().for_each(|it| *uses.entry(&it.written).or_default() += 1);
        let names: HashMap<u32, &str> =
            assignment.sheets.iter().map(|it| (it.number, it.pupil.name.as_str())).collect();
        for work in &papers.unmatched {
            let candidates = &Vec::from_iter(work.candidates.iter().map(|sheet| names[sheet]));
            let is_only = uses[work.written.as_str()] == 1;
            context.report(&ClassError::Unmatched { work, candidates, is_only }.into())?;
        }
        for change in changes.iter().filter(|change| change.is_news()) {
            context.note(change)?;
        }
        if records {
            let repeats = changes.iter().filter(|it| it.before.is_some() && !it.is_news()).count();
            context.note(ClassNote::Recorded {
                pupils: changes.len(),
                repeats,
                path: &self.path,
            })?;
        }
        let book =
            marks.into_book(&assignment, &Arc::new(SheetOrigin::new(&self.path, None)), puzzle)?;
        let is_complete = papers.refused.is_empty() && papers.unmatched.is_empty();
        Ok((book, if is_complete { Status::Fine } else { Status::Wrong }))
    }
}
