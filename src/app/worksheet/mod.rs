//! `worksheet`: questions to print, for one pupil or a whole class.

pub(crate) mod document;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use document::{SheetPart, WorksheetOutput};

use crate::{
    app::{
        class::setting::{ClassOptions, NewWork, Unsaved, prepare_next, with_class},
        command::{Command, Context, Flow, Force, Within},
        output::{Failure, Format, InputMode},
        render::TermStyle,
    },
    lang::diagnostic::Diagnostic,
    school::{
        classroom::{Assignment, Class, Plan, Pupil, Roster},
        teach::worksheet::{self, ClassSet, SheetKind},
    },
};

const MAX_COPIES: usize = 500;

/// Write a printable worksheet, with its answer key on a separate page
///
/// The sheet is HTML, unless --format or the name of the file asks for Markdown, LaTeX or text.
/// In one release, the same options give the same sheet. --save keeps a class's sheets for good.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours worksheet -o sheet.html
  fours worksheet brackets --difficulty hard --seed 7 -o sheet.tex
  fours worksheet evaluate --skills brackets,powers --also mistake --copies 30 -o class.html
  fours worksheet checkup --roster class.csv --save check1.toml -o check1.html
  fours worksheet followup --from check1.toml --save follow1.toml -o follow1.html
  fours worksheet ducci --corners 1..10 --example --title \"Class 2\" -o squares.html
  fours worksheet --roster class.csv --group Red=easy --save week1.toml -o week1.html
  fours worksheet --targets 1..20 --part table -o answers.csv")]
pub(crate) struct Worksheet {
    #[command(flatten)]
    plan: Plan,
    /// Each seed gives another sheet [default: 1, or a new one for each saved assignment]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A title of your own
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Put a worked example above the questions
    #[arg(long)]
    example: bool,
    /// Name the difficulty only on the key, as is always done for a roster
    #[arg(long)]
    hide_difficulty: bool,
    /// A sheet for each of these names, each with the next seed
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "copies")]
    pupils: Vec<String>,
    /// This many sheets without names, each with the next seed
    #[arg(long, value_name = "N", default_value = "1")]
    copies: Within<1, MAX_COPIES>,
    #[command(flatten)]
    class: ClassOptions,
    /// What to write
    #[arg(long, default_value = "all")]
    part: SheetPart,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Command for Worksheet {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let (format, rules) = (self.format(context)?, context.rules());
        self.check_files(context)?;
        let title = self.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
        let work = NewWork { title: title.unwrap_or(""), plan: &self.plan, rules, seed: self.seed };
        let roster = self.class.read_roster(&self.plan, context)?;
        let unsaved = match (&roster, &self.class.from, &self.class.save) {
            (_, None, _) if self.plan.kind == SheetKind::Followup => {
                return Err(Diagnostic::usage("a follow-up needs the work that it follows")
                    .with_help("name a marked check-up, as in --from check1.toml")
                    .into());
            }
            (_, Some(from), Some(path)) => {
                Some((prepare_next((from, path), work, self.force.force, context)?, path))
            }
            (Some(roster), _, Some(path)) => Some((
                self.class.prepare(path, roster.clone(), work, self.force.force, context)?,
                path,
            )),
            _ => None,
        };
        let print = |assignment: &Assignment, context: &mut Context<'_>| {
            context.parallel(|budget| assignment.worksheets(self.example, rules, budget))
        };
        let sheets = match (&unsaved, &self.class.from) {
            (Some((unsaved, _)), _) => print(&unsaved.assignment, context)??,
            (None, Some(from)) => {
                let (earlier, class, _) = with_class(from, context)?;
                let work = NewWork { seed: self.seed.or(Some(1)), ..work };
                print(&work.after(&earlier, &class, context)?, context)??
            }
            (None, None) => self.loose_sheets(roster, context)?,
        };
        let output = WorksheetOutput {
            sheets: &sheets,
            rules_name: &rules.name,
            title,
            shows_difficulty: !self.hide_difficulty
                && self.class.roster.is_none()
                && self.class.from.is_none(),
            part: self.part,
            format,
        };
        if let Some(warning) = document::missing_letters(output) {
            context.note(&warning)?;
        }
        let Some(path) = &self.output else {
            save(unsaved, context)?;
            return context.show(&output).map(|()| Flow::DONE);
        };
        let document = document::written(output, TermStyle::PLAIN) + "\n";
        let draft = context.prepare_file(path, &document, self.force)?;
        save(unsaved, context)?;
        draft.commit()?;
        context.note(format!("wrote {}", path.display()))?;
        Ok(Flow::DONE)
    }
}

fn save(
    unsaved: Option<(Unsaved<'_>, &PathBuf)>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let Some((unsaved, path)) = unsaved else { return Ok(()) };
    unsaved.save(context)?;
    context.note(format!("wrote the assignment {}", path.display()))
}

impl Worksheet {
    fn check_files(&self, context: &Context<'_>) -> Result<(), Diagnostic> {
        let resolved =
            |path: &Option<PathBuf>| path.as_deref().map(|it: &Path| context.host.resolve(it));
        if self.output.is_some() && resolved(&self.output) == resolved(&self.class.save) {
            return Err(Diagnostic::usage("--save and --output name the same file")
                .with_help("the assignment needs a file of its own, such as week1.toml"));
        }
        Ok(())
    }

    /// Sheets that are printed and not kept.
    fn loose_sheets(
        &self,
        roster: Option<Roster>,
        context: &mut Context<'_>,
    ) -> Result<Vec<worksheet::Worksheet>, Failure> {
        let pupils = match (roster, &self.pupils[..]) {
            (Some(roster), _) => {
                let mut class = Class::default();
                class.follow(roster).iter().try_for_each(|change| context.note(change))?;
                class.pupils
            }
            (None, []) => vec![Pupil::default(); self.copies.0],
            (None, names) => names.iter().map(|name| Pupil::named(name.trim())).collect(),
        };
        let (pupils, seed, rules) =
            (Vec::from_iter(&pupils), self.seed.unwrap_or(1), context.rules());
        let ClassSet { sheets, notices } = context.parallel(|budget| {
            self.plan.sheets(&pupils, 0..pupils.len(), seed, self.example, rules, budget)
        })??;
        notices.iter().try_for_each(|notice| context.note(notice))?;
        Ok(sheets)
    }

    /// The format that was asked for, or else the one that suits where the sheet goes.
    fn format(&self, context: &Context<'_>) -> Result<Format, Diagnostic> {
        let by_ending = self.output.as_ref().and_then(|path| {
            match path.extension()?.to_str()?.to_lowercase().as_str() {
                "txt" => Some(Ok(Format::Text)),
                "pdf" | "doc" | "docx" | "odt" | "xlsx" => Some(Err(Diagnostic::usage(format!(
                    "fours cannot write a document such as `{}`",
                    path.display()
                ))
                .with_help("write an .html file, and print it or save it as PDF from a browser"))),
                ending => Format::from_str(ending, false).ok().map(Ok),
            }
        });
        let lasting =
            Some(context.settings.appearance.format).filter(|&format| format != Format::Text);
        let usual = match self.part {
            SheetPart::Table => Format::Csv,
            _ if self.output.is_none() && context.mode != InputMode::Shell => Format::Text,
            _ => Format::Html,
        };
        let format = context.options.format.or(by_ending.transpose()?).or(lasting).unwrap_or(usual);
        if format == Format::Csv && self.part == SheetPart::Key {
            return Err(Diagnostic::usage("CSV holds the blank table, and not the key")
                .with_help("write the key as JSON or Markdown"));
        }
        Ok(format)
    }
}
