//! `search`.

mod puzzles;

use std::path::PathBuf;

use super::{Context, Flow, Perform, Status, board};
use crate::{
    app::output::{
        Failure, Format, InputMode, Output,
        search::{Answers, Batch, OfPuzzle, SearchOutput},
    },
    lang::{
        budget::Stop,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{Stock, Targets},
    },
    solve::search::{
        Halt, Options,
        closest::{Allowance, Closest, RealTarget, Tried},
        puzzles::{BatchSolver, Posed, count_answers, list_answers, plainer_answer},
    },
};

/// Find the best expression for each target
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours search 73
  fours search 0..100 --use exactly --format csv
  fours search 1,5,7..9,3/2,-4
  fours search 24 --all --rules 24 --tiles 2,4,6,8
  fours search 2957 --rules tchisla
  fours search --summary --rules countdown
  fours search pi --closest --digits 1234 --effort 1")]
pub(crate) struct Search {
    /// Such as 73, 0..100, 1,5,7..9 or 3/2 [default: those of the rules]
    targets: Vec<String>,

    /// List each target's different answers, best first
    #[arg(long, group = "question")]
    all: bool,

    /// The most answers that --all lists for one target
    #[arg(long, value_name = "N", default_value_t = 100, requires = "all",
          value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,

    /// Count each target's different answers
    #[arg(long, group = "question")]
    count: bool,

    /// Say in one line how many of the targets are made
    #[arg(long, group = "question")]
    summary: bool,

    /// Get as close as can be to pi, e or any expression; --timeout allows longer
    #[arg(long, group = "question", conflicts_with_all = ["puzzles", "max_length"])]
    closest: bool,

    /// Solve each puzzle of a list, one a line: 25,50,75,100,3,6 or 3 3 8 8: 24
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,

    /// How wide the search's bounds are, from 1 (quick) to 4 (thorough)
    #[arg(long, value_name = "N", default_value_t = Options::default().effort,
          value_parser = clap::value_parser!(u8).range(1..=i64::from(Options::MAX_EFFORT)))]
    effort: u8,

    /// Look only for answers of at most N characters of compact RPN
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    /// With --use any, the most digits or tiles to try [default: 20, if a bound is needed]
    #[arg(long, value_name = "N",
          value_parser = clap::value_parser!(u8).range(1..=Stock::MAX_PIECES as i64))]
    max_digits: Option<u8>,

    /// Stop when the search's tables pass this many megabytes
    #[arg(long, value_name = "MB", default_value_t = (Options::default().memory_limit >> 20) as u32,
          value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl Perform for Search {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let status = match &self.puzzles {
            Some(path) => self.solve_list(path, context)?,
            None if self.closest => self.find_closest(context)?,
            None if self.count => self.count_answers(context)?,
            None if self.summary => self.summarise(context)?,
            None => self.find_answers(context)?,
        };
        Ok(Flow::Ended(status))
    }
}

/// A search that is cut short has still done its job, unless the user stopped it.
fn status_after(stopped: Option<Halt>) -> Status {
    if stopped == Some(Halt::Stopped(Stop::Interrupted)) {
        Status::Interrupted
    } else {
        Status::Fine
    }
}

fn show(output: SearchOutput<'_>, context: &mut Context<'_>) -> Result<(), Failure> {
    context.show(Output::Search(output))
}

impl Search {
    fn options(&self) -> Options {
        Options {
            effort: self.effort,
            max_pieces: self.max_digits.map(usize::from),
            max_length: self.max_length,
            memory_limit: (self.memory as usize).saturating_mul(1 << 20),
            nearest: true,
            ..Options::default()
        }
    }

    fn targets(&self, context: &Context<'_>) -> Result<Vec<Rational>, Diagnostic> {
        let rules = context.rules();
        if !self.targets.is_empty() {
            let targets = Targets::from_words(self.targets.iter().map(String::as_str));
            return targets
                .map(|targets| targets.to_vec())
                .map_err(|error| self.offer_closest(error, context));
        }
        if rules.targets.is_empty() && (rules.stock != Stock::Anything || self.puzzles.is_some()) {
            return Err(Diagnostic::usage(format!("the `{}` rules name no targets", rules.name))
                .with_help(format!("give some, as in `{}`", context.mode.typed("search 0..100"))));
        }
        Ok(rules.targets.to_vec())
    }

    /// For a target such as `pi`, which only `--closest` takes.
    fn offer_closest(&self, error: Diagnostic, context: &Context<'_>) -> Diagnostic {
        let text = self.targets.join(" ");
        match text.contains("..") || RealTarget::read(&text, &context.budget).is_err() {
            true => error,
            false => error.with_help(
                "a target is a whole number or a fraction; --closest takes any expression",
            ),
        }
    }

    fn find_answers(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let (rules, targets, options) = (context.rules(), &self.targets(context)?, &self.options());
        let (report, listings) = context.with_solver(|solver, budget| match self.all {
            true => list_answers(solver, targets, self.limit as usize, options, budget)
                .map(|(report, listings)| (report, Some(listings))),
            false => solver.solve(targets, options, budget).map(|report| (report, None)),
        })??;
        let format = context.settings.appearance.format;
        let plainest =
            match (targets.as_slice(), report.results.first().and_then(|one| one.answer())) {
                ([target], Some(best)) if format == Format::Text && !self.all => context
                    .parallel(|budget| {
                        plainer_answer(rules, target, &best.expr, options, budget)
                    })??,
                _ => None,
            };
        let (report, listings, plainest) = (&report, listings.as_deref(), plainest.as_ref());
        let answers = Answers { puzzle: None, rules, targets, options, report, listings, plainest };
        show(SearchOutput::Answers(answers), context)?;
        if context.mode == InputMode::Prompt {
            board::note_given(answers.given_away(format), context)?;
        }
        Ok(match (status_after(report.stopped), report.results.as_slice()) {
            (Status::Fine, [only]) if only.answer().is_none() => Status::Wrong,
            (status, _) => status,
        })
    }

    fn count_answers(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let (targets, options) = (self.targets(context)?, self.options());
        let counts = context
            .with_solver(|solver, budget| count_answers(solver, &targets, &options, budget))??;
        let items = &[OfPuzzle { puzzle: None, result: counts.as_slice() }];
        show(SearchOutput::Counts(Batch { items, is_first: true }), context)?;
        Ok(status_after(counts.iter().find_map(|count| count.stopped)))
    }

    fn summarise(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let posed = Posed { rules: context.rules(), targets: &self.targets(context)? };
        let mut solver = BatchSolver::new(posed.rules, self.options());
        let summaries = context.parallel(|budget| solver.summarise(&[posed], budget))??;
        let items = &[OfPuzzle { puzzle: None, result: &summaries[0] }];
        show(SearchOutput::Summaries(Batch { items, is_first: true }), context)?;
        Ok(status_after(summaries[0].stopped))
    }

    fn find_closest(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let text = self.targets.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            let example = context.mode.typed("search pi --closest");
            return Err(Diagnostic::usage("--closest needs a number to get close to")
                .with_help(format!("give pi, e or any expression, as in `{example}`"))
                .into());
        }
        let target =
            &RealTarget::read(&text, &context.budget).map_err(|error| error.in_argument(&text))?;
        let (max_pieces, memory_limit) =
            (self.options().piece_limit(), self.options().memory_limit);
        let work = context.settings.timeout.is_none().then(|| Allowance::work_at(self.effort));
        let (rules, allowance) = (context.rules(), Allowance { work, max_pieces, memory_limit });
        let found =
            &context.parallel(|budget| Closest::find(rules, target, allowance, budget))??;
        show(SearchOutput::Closest { target, found }, context)?;
        Ok(match (found.tried, &found.best) {
            (Tried::UntilStopped(Stop::Interrupted), _) => Status::Interrupted,
            (_, None) => Status::Wrong,
            (_, Some(_)) => Status::Fine,
        })
    }
}
