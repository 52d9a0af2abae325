//! `markbook`: a class's marks over several assignments.

mod html;
mod json;
mod tables;
mod text;

use std::path::PathBuf;

use super::{
    store::{AssignmentFile, LIST_ENDING},
    wording::{ClassError, ClassNote},
};
use crate::{
    app::{
        command::{Command, Context},
        output::Failure,
    },
    school::classroom::Assignment,
};

/// Show a class's marks over several assignments
///
/// The mark book has a row for each pupil and a column for each assignment, in the order given. It
/// says who has not handed in, and which slips each pupil and the class made in each assignment.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours worksheet --roster class.csv --save week1.toml -o week1.html
  fours check answers/ --assignment week1.toml --record
  fours markbook week1.toml week2.toml
  fours markbook week1.toml week2.toml --format csv")]
pub(crate) struct Markbook {
    /// Assignments, the earliest first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print a table of each pupil's slips in each assignment, in place of the marks
    #[arg(long)]
    slips: bool,
}

/// The assignments of a mark book, the earliest first.
pub(crate) struct ClassMarks {
    pub(super) assignments: Vec<Assignment>,
    /// Whether a row for each pupil's slips in each assignment is wanted, in place of the marks.
    pub(super) lists_slips: bool,
}

impl Command for Markbook {
    type Response = ClassMarks;

    fn run(self, context: &mut Context<'_>) -> Result<ClassMarks, Failure> {
        let assignments = load_assignments(&self.files, context)?;
        Ok(ClassMarks { assignments, lists_slips: self.slips })
    }
}

/// The assignments in `files`, each once.
pub(crate) fn load_assignments(
    files: &[PathBuf],
    context: &mut Context<'_>,
) -> Result<Vec<Assignment>, Failure> {
    let mut assignments: Vec<Assignment> = Vec::new();
    // `*.toml` also names the list of pupils that stands beside the assignments.
    let is_list =
        |file: &&PathBuf| files.len() > 1 && file.to_string_lossy().ends_with(LIST_ENDING);
    for file in files.iter().filter(|file| !is_list(file)) {
        let assignment = AssignmentFile::at(context.host, &context.files().locate(file)).load()?;
        context.budget.check()?;
        match assignments.iter().find(|earlier| earlier.is_same_work(&assignment)) {
            None => assignments.push(assignment),
            Some(earlier) if *earlier == assignment => context.note(ClassNote::CountsOnce(file))?,
            Some(_) => return Err(ClassError::ConflictingCopy(file).into()),
        }
    }
    Ok(assignments)
}
