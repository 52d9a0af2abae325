//! `check`: answer sheets in, and a report on the class out.

mod feedback;
mod gather;
mod html;
mod json;
mod notes;
mod reading;
mod report;
mod tables;
mod terminal;

use std::path::PathBuf;

use gather::{Gathered, gather};

pub(crate) use feedback::feedback_page;
pub(crate) use html::report;
use reading::CellRoles;
use report::{Report, ReportPart};

use crate::{
    app::{
        class::marking::CheckOptions,
        command::{Command, Context, Dialogue, Flow, Input, Status},
        output::{AsText, Failure, Format, InputMode},
    },
    lang::{
        budget::Stop,
        diagnostic::Diagnostic,
        rules::{RuleSet, Targets},
        syntax::Reader,
    },
    school::marking::{
        Puzzle,
        class::{self, Submission},
        sheet::{ColumnName, Options, Split},
    },
};

const PROMPT: &str = "answer (Ctrl-D ends)> ";

/// Mark answer sheets, and say what went wrong
///
/// A sheet is text or Markdown with lines such as 7 = 44/4 - 4, or a CSV, TSV, xlsx or ods table.
/// A table has the columns name, target and expression, or a row for each pupil and a column for
/// each target. A sheet that names nobody is the work of the pupil that its file is named after.
///
/// --format csv gives a mark book, and --format html a page with a feedback card for each pupil.
/// --reading shows how each line or cell was taken, and the options after it put that right.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours check answers.txt
  fours check homework/ --targets 1..20
  fours check class.xlsx --rules house.toml --format html
  fours check class.xlsx --feedback --hold-back > feedback.html
  fours check handed-in/ --assignment week1.toml --record
  fours check form.csv --reading
  fours check form.csv --name-column B --answer-columns D,E,F")]
pub(crate) struct Check {
    /// Sheets, or folders of them; - or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The targets that were set [default: those of the tables, or else of the rules]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    targets: Option<String>,
    /// Print a table with a row for every answer, in place of the report
    #[arg(long, group = "part")]
    answers: bool,
    /// Show each wrong answer with its whole diagnostic, in place of one line
    #[arg(long, group = "part")]
    details: bool,
    /// Write only the pupils' feedback cards, as a page of HTML to print and cut
    #[arg(long, group = "part")]
    feedback: bool,
    /// Name each slip, but leave out the corrected answer
    #[arg(long, conflicts_with = "details")]
    hold_back: bool,
    /// What counts where a pupil has handed in more than once [default: best]
    #[arg(long, value_name = "WHICH", value_enum)]
    submission: Option<Submission>,
    /// Show the role of each line or cell, in place of verdicts
    #[arg(long, group = "part")]
    reading: bool,
    /// What stands between the cells of a text [default: whatever fits the file best]
    #[arg(long, value_name = "KIND", value_enum)]
    layout: Option<Split>,
    /// The column of names, by heading, letter or number; none takes only the files' names
    #[arg(long, value_name = "COLUMN")]
    name_column: Option<ColumnName>,
    /// The column of targets
    #[arg(long, value_name = "COLUMN")]
    target_column: Option<ColumnName>,
    /// The columns of answers, with commas between them
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    answer_columns: Vec<ColumnName>,
    #[command(flatten)]
    class: CheckOptions,
}

impl Command for Check {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        // At the prompt or in a script, standard input is shared, and comes a line at a time.
        if context.mode != InputMode::Shell && self.files.iter().any(|file| file == "-") {
            let asking = AskingForAnswers { command: self, typed: String::new() };
            return Ok(Flow::ask(PROMPT, Box::new(asking), context));
        }
        self.mark(None, context)
    }
}

struct AskingForAnswers {
    command: Check,
    typed: String,
}

impl Dialogue for AskingForAnswers {
    fn resume(
        mut self: Box<Self>,
        input: Input<'_>,
        context: &mut Context<'_>,
    ) -> Result<Flow, Failure> {
        match input {
            Input::Line(line) => {
                self.typed.extend([line, "\n"]);
                Ok(Flow::ask(PROMPT, self, context))
            }
            Input::End => self.command.mark(Some(&self.typed), context),
            Input::Interrupt => Err(Stop::Interrupted.into()),
        }
    }
}

impl Check {
    /// `typed` stands for standard input.
    fn mark(&self, typed: Option<&str>, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let part = self.part(context)?;
        let asked: Option<Targets> = self.targets.as_deref().map(str::parse).transpose()?;
        let targets = asked.clone().unwrap_or_else(|| context.rules().targets.clone());
        let (rules, assigned) =
            (RuleSet { targets, ..context.rules().clone() }, self.class.open(context)?);
        let rules = assigned.as_ref().map_or(&rules, |assigned| &assigned.rules);
        let reader = Reader { notation: context.settings.notation, ..Reader::new(rules.dialect()) };
        let puzzle = Puzzle { rules, reader, budget: &context.budget.clone() };
        let is_numbered = assigned.as_ref().is_some_and(|assigned| assigned.is_numbered());
        let Gathered { mut pages, mut status } = match &assigned {
            Some(_) if self.class.recorded => Gathered { pages: Vec::new(), status: Status::Fine },
            _ => gather(&self.files, typed, &self.sheet_options(is_numbered), puzzle, context)?,
        };
        if assigned.is_none() {
            class::tell_of_hand_ins(&mut pages);
            class::name_pupils(&mut pages);
            class::choose_submissions(&mut pages, self.submission.unwrap_or_default());
        }
        let notices = class::notices(&pages);
        if notices.iter().any(|notice| notice.what.is_failure()) {
            status = status.max(Status::Wrong);
        }
        if self.reading {
            context.show(&CellRoles(&pages))?;
        } else if assigned.is_some() || pages.iter().any(|page| !page.sheet.answers.is_empty()) {
            let (book, matching) = match &assigned {
                Some(assigned) => assigned.mark(&pages, self.submission, puzzle, context)?,
                None => (
                    context.parallel(|_| class::mark_book(pages, asked.as_ref(), puzzle))??,
                    Status::Fine,
                ),
            };
            let book = &book;
            let report = &Report { book, part, corrects: !self.hold_back };
            if self.feedback { context.show(&AsText(report)) } else { context.show(report) }?;
            context.show(&notes::AnswerNotes(book))?;
            status =
                status.max(if book.faults().next().is_some() { Status::Wrong } else { matching });
        }
        notes::show_notices(&notices, context)?;
        Ok(Flow::Ended(status))
    }

    fn sheet_options(&self, is_numbered: bool) -> Options {
        Options {
            split: self.layout,
            name_column: self.name_column.clone(),
            target_column: self.target_column.clone(),
            answer_columns: self.answer_columns.clone(),
            is_numbered,
        }
    }

    fn part(&self, context: &Context<'_>) -> Result<ReportPart, Diagnostic> {
        if self.feedback && context.options.format.is_some_and(|format| format != Format::Html) {
            return Err(Diagnostic::usage(
                "feedback cards are a page to print, so their --format is html",
            ));
        }
        let parts = [
            (self.answers, ReportPart::Answers),
            (self.details, ReportPart::Details),
            (self.feedback, ReportPart::Feedback),
        ];
        let part = parts.into_iter().find_map(|(is_wanted, part)| is_wanted.then_some(part));
        Ok(part.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests;
