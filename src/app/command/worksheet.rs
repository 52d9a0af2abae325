//! `worksheet`.

use std::path::PathBuf;

use clap::{ValueEnum, builder::RangedU64ValueParser};

use super::{Context, Flow, Perform, class::ClassOptions, words::chosen_targets};
use crate::{
    app::{
        output::{
            Failure, Format, InputMode, Output,
            worksheet::{Part, WorksheetOutput},
        },
        render::{self, TermStyle},
        storage::write_whole,
    },
    lang::{
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Targets},
        syntax::misreading::Misconception,
    },
    school::teach::worksheet::{ClassSet, Difficulty, Recipient, SheetKind, SheetOptions, Square},
};

const MAX_QUESTIONS: usize = 500;
const MAX_COPIES: u64 = 500;

/// Write a printable worksheet, with its answer key on a separate page
///
/// The sheet is HTML, unless --format or the name of the file asks for Markdown, LaTeX or text.
/// The same options always give the same sheet, so its key can be printed later.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours worksheet -o sheet.html
  fours worksheet brackets --difficulty hard --seed 7 -o sheet.tex
  fours worksheet evaluate --rules free --pupils Ann,Bo,Cy -o class.html
  fours worksheet ducci --corners 1..10 --example --title \"Class 2\" -o squares.html
  fours worksheet --roster class.csv --group Red=easy --save week1.toml -o week1.html
  fours worksheet --targets 1..20 --part table -o answers.csv")]
pub(crate) struct Worksheet {
    #[arg(default_value = "make")]
    kind: SheetKind,
    /// How hard the questions are
    #[arg(long, default_value = "medium")]
    difficulty: Difficulty,
    /// Each seed gives another sheet
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many questions [default: 12, or 4 squares, or all of --targets]
    #[arg(long, value_name = "N",
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_QUESTIONS as u64))]
    count: Option<usize>,
    /// The targets to make, such as 1..20 [default: those of the rules]
    #[arg(long, value_name = "LIST")]
    targets: Option<String>,
    /// For `ducci`, the numbers that corners are drawn from, such as 1..20
    #[arg(long, value_name = "LIST")]
    corners: Option<String>,
    /// For `evaluate`, the mistake that every other question catches [default: left-to-right]
    #[arg(long, value_name = "MISTAKE")]
    trap: Option<Trap>,
    /// A title of your own
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Put a worked example above the questions
    #[arg(long)]
    example: bool,
    /// Name the difficulty only on the key
    #[arg(long)]
    hide_difficulty: bool,
    /// A sheet for each of these names, each with the next seed
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "copies")]
    pupils: Vec<String>,
    /// This many sheets without names, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 1,
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_COPIES))]
    copies: usize,
    #[command(flatten)]
    class: ClassOptions,
    /// What to write
    #[arg(long, default_value = "all")]
    part: Part,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Trap {
    /// 2+3*4 taken for 20
    LeftToRight,
    /// 12/2*3 taken for 2
    MultiplyFirst,
    /// 9-4+3 taken for 2
    AddFirst,
}

impl Perform for Worksheet {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let (format, rules) = (self.format(context)?, context.rules());
        let (options, class) = (self.options(rules)?, self.class.read(context)?);
        let recipients = match &class {
            Some(class) => class.recipients(self.difficulty, self.count),
            None => self.recipients(),
        };
        let ClassSet { sheets, notices } =
            context.parallel(|budget| options.generate(rules, &recipients, budget))??;
        notices.iter().try_for_each(|notice| context.note(&notice.to_string()))?;
        let output = WorksheetOutput {
            sheets: &sheets,
            rules_name: &rules.name,
            title: self.title.as_deref().map(str::trim).filter(|title| !title.is_empty()),
            shows_difficulty: !self.hide_difficulty,
            part: self.part,
            format,
        };
        if let Some(class) = class {
            class.save(output.title, &sheets, self.output.as_deref(), context)?;
        }
        if let Some(warning) = render::worksheet::missing_letters(output) {
            context.note(&warning)?;
        }
        match &self.output {
            Some(path) => {
                let document = render::worksheet::document(output, TermStyle::PLAIN);
                write_whole(context.host, path, &(document + "\n"))?;
                context.note(&format!("wrote {}", path.display()))?;
            }
            None => context.show(Output::Worksheet(output))?,
        }
        Ok(Flow::DONE)
    }
}

impl Worksheet {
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
            Part::Table => Format::Csv,
            _ if self.output.is_none() && context.mode != InputMode::Shell => Format::Text,
            _ => Format::Html,
        };
        let format = context.options.format.or(by_ending.transpose()?).or(lasting).unwrap_or(usual);
        if format == Format::Csv && self.part == Part::Key {
            return Err(Diagnostic::usage("CSV holds the blank table, and not the key")
                .with_help("write the key as JSON or Markdown"));
        }
        Ok(format)
    }

    fn options(&self, rules: &RuleSet) -> Result<SheetOptions, Diagnostic> {
        let kind = self.kind;
        for (option, is_given, its_kind) in [
            ("--targets", self.targets.is_some(), SheetKind::Make),
            ("--corners", self.corners.is_some(), SheetKind::Ducci),
            ("--trap", self.trap.is_some(), SheetKind::Evaluate),
        ] {
            if is_given && kind != its_kind {
                return Err(Diagnostic::usage(format!(
                    "only the kind `{its_kind}` takes {option}"
                ))
                .with_help(format!("leave it out, or ask for `worksheet {its_kind}`")));
            }
        }
        Ok(SheetOptions {
            kind,
            seed: self.seed,
            targets: if kind == SheetKind::Make { self.targets(rules)? } else { None },
            corners: self.corners.as_deref().map(read_corners).transpose()?,
            trap: self.trap.map(|trap| match trap {
                Trap::LeftToRight => Misconception::LeftToRight,
                Trap::MultiplyFirst => Misconception::MultiplyFirst,
                Trap::AddFirst => Misconception::AddFirst,
            }),
            has_example: self.example,
        })
    }

    /// `None` for those of the rules, which must then have some.
    fn targets(&self, rules: &RuleSet) -> Result<Option<Vec<Rational>>, Diagnostic> {
        let targets = chosen_targets(self.targets.as_deref(), rules)?;
        if self.targets.is_some() && self.count.is_none() && targets.len() > MAX_QUESTIONS {
            return Err(Diagnostic::usage(format!(
                "a sheet has at most {MAX_QUESTIONS} questions"
            ))
            .with_help("say with --count how many of these targets to draw"));
        }
        Ok(self.targets.is_some().then_some(targets))
    }

    fn recipients(&self) -> Vec<Recipient> {
        let Self { difficulty, count, .. } = *self;
        let recipient = |name: &str| Recipient { name: name.trim().to_owned(), difficulty, count };
        match &self.pupils[..] {
            [] => vec![recipient(""); self.copies],
            names => names.iter().map(|name| recipient(name)).collect(),
        }
    }
}

fn read_corners(list: &str) -> Result<Vec<u32>, Diagnostic> {
    let corner = |number: &Rational| {
        let whole = u32::try_from(number.numerator()).ok();
        whole.filter(|&whole| number.is_int() && whole <= Square::MAX_CORNER)
    };
    let numbers = list.trim().parse::<Targets>().ok().filter(|numbers| !numbers.is_empty());
    numbers.and_then(|numbers| numbers.to_vec().iter().map(corner).collect()).ok_or_else(|| {
        let most = Square::MAX_CORNER;
        Diagnostic::usage(format!("--corners takes whole numbers from 0 to {most}"))
            .with_help("write a range such as 1..20, or a list such as 10,20,30,40,50")
    })
}
