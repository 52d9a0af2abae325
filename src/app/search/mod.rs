//! `search`: best answers, all answers, counts, summaries and closest values.
//!
//! Results can be very long, so each question shows its response in pieces.

mod answers;
mod closest;
mod conclusion;
mod error;
mod json;
mod list;
#[cfg(any(test, feature = "web"))]
pub(super) mod page;
mod proof;
mod rows;
mod totals;
mod written;

use std::path::PathBuf;

use answers::{Answers, Batch, Only};
use closest::ClosestValue;
use conclusion::Conclusion;
use error::SearchMisuse;
use totals::{Counts, OfPuzzle, Summaries};

use crate::{
    app::{
        board,
        command::{Command, Context, Flow, Status},
        output::{Failure, Format, InputMode},
    },
    lang::{
        budget::Stop,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{Stock, Targets},
    },
    solve::search::{
        Halt, Ignored, Options,
        closest::{Allowance, Closest, RealTarget, Tried},
        puzzles::{count_answers, list_answers, plainer_answer, summarise},
    },
};

/// Up to this many targets are one table, even where they could be shown a share at a time.
const MAX_TARGETS_AT_ONCE: usize = 10_000;

const USUAL_LIMIT: usize = 100;

/// Find the best expression for each target
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours search 73
  fours search 0..100 --use exactly --format csv
  fours search 0..100 --prove
  fours search 1,5,7..9,3/2,-4
  fours search 24 --all --rules 24 --tiles 2,4,6,8
  fours search 2957 --rules tchisla
  fours search --summary --rules countdown
  fours search pi --closest --digits 1234 --effort 1")]
pub(crate) struct Search {
    /// Such as 73, 0..100, 1,5,7..9 or 3/2 [default: those of the rules]
    targets: Vec<String>,

    /// List each target's different answers, best first
    #[arg(long, groups = ["question", "ways"])]
    all: bool,

    /// The most answers that --all lists for one target [default: 100]
    #[arg(long, value_name = "N", requires = "all",
          value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: Option<u32>,

    /// Count each target's different answers
    #[arg(long, groups = ["question", "ways"])]
    count: bool,

    /// With --all or --count, merge nothing: 4+44 and 44+4 are two answers
    #[arg(long, requires = "ways")]
    every: bool,

    /// Leave out the lines of the other targets
    #[arg(long, value_name = "WHICH", conflicts_with_all = ["summary", "closest"])]
    only: Option<Only>,

    /// Say in one line how many of the targets are made
    #[arg(long, group = "question")]
    summary: bool,

    /// Get as close as can be to pi, e or any expression; --timeout allows longer
    #[arg(long, group = "question", conflicts_with_all = ["puzzles", "max_length"])]
    closest: bool,

    /// Go on until each answer is proved the shortest; with --max-length, rule out missed targets
    #[arg(long, group = "question")]
    prove: bool,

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

impl Command for Search {
    type Response = Flow;

    const NUMBERS: &[&str] = &["target", "value", "first_gap", "approx", "distance"];

    fn gives_list(&self, was_given_list: bool) -> bool {
        let has_line_each = was_given_list && !self.summary && !self.closest;
        has_line_each || self.all || self.only.is_some() || self.puzzles.is_some()
    }

    fn run(mut self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        // Code counts the records of `all`, so a target with no answer has none.
        if self.all && context.state.interpreter.is_calling() {
            self.only = self.only.or(Some(Only::Found));
        }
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

/// Where a share of the targets stands among the others.
#[derive(Clone, Copy)]
struct SharePlace {
    is_first: bool,
    is_last: bool,
}

/// A search that is cut short has still done its job, unless the user stopped it.
fn status_after(stopped: Option<Halt>) -> Status {
    if stopped == Some(Halt::Stopped(Stop::Interrupted)) {
        Status::Interrupted
    } else {
        Status::Fine
    }
}

impl Search {
    fn options(&self) -> Options {
        Options {
            effort: self.effort,
            max_pieces: self.max_digits.map(usize::from),
            max_length: self.max_length,
            memory_limit: (self.memory as usize).saturating_mul(1 << 20),
            nearest: true,
            ignored: if self.every { Ignored::Nothing } else { Ignored::IdleChoices },
        }
    }

    fn limit(&self) -> usize {
        self.limit.map_or(USUAL_LIMIT, |limit| limit as usize)
    }

    fn targets(&self, context: &Context<'_>) -> Result<Vec<Rational>, Diagnostic> {
        let rules = context.rules();
        let has_one_tile = matches!(&rules.stock, Stock::Tiles(tiles) if tiles.len() == 1);
        if has_one_tile && context.options.tiles.is_some() && self.targets.len() > 1 {
            return Err(SearchMisuse::TilesWithSpaces.into());
        }
        if !self.targets.is_empty() {
            let targets = Targets::from_words(self.targets.iter().map(String::as_str));
            return targets
                .map(|targets| targets.to_vec())
                .map_err(|error| self.offer_closest(error, context));
        }
        if rules.targets.is_empty() && (rules.stock != Stock::Anything || self.puzzles.is_some()) {
            return Err(SearchMisuse::NoTargets(&rules.name, context.mode).into());
        }
        Ok(rules.targets.to_vec())
    }

    /// For a target such as `pi`, which only `--closest` takes.
    fn offer_closest(&self, error: Diagnostic, context: &Context<'_>) -> Diagnostic {
        let text = self.targets.join(" ");
        if text.contains("..") || RealTarget::read(&text, &context.budget).is_err() {
            return error;
        }
        error.with_help("a target is a whole number or a fraction; --closest takes any expression")
    }

    fn find_answers(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let (targets, options) = (self.targets(context)?, self.options());
        let format = context.settings.appearance.format;
        let can_stream = matches!(format, Format::Text | Format::Json | Format::Csv);
        let share_size = if can_stream && targets.len() > MAX_TARGETS_AT_ONCE {
            context.with_solver(|solver, budget| solver.share_size(&targets, &options, budget))?
        } else {
            targets.len().max(1)
        };
        let mut conclusion = Conclusion::new(&options, false);
        // Rules with nothing to spend have no targets either, and the solver says why.
        for start in (0..targets.len().max(1)).step_by(share_size) {
            let share = &targets[start..targets.len().min(start + share_size)];
            let place =
                SharePlace { is_first: start == 0, is_last: start + share_size >= targets.len() };
            self.answer_share(share, place, &mut conclusion, context)?;
        }
        Ok(match status_after(conclusion.stopped) {
            Status::Fine if targets.len() == 1 && conclusion.found == 0 => Status::Wrong,
            status => status,
        })
    }

    fn answer_share(
        &self,
        targets: &[Rational],
        SharePlace { is_first, is_last }: SharePlace,
        conclusion: &mut Conclusion<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let (rules, options) = (context.rules(), &self.options());
        let (mut report, listings) = context.with_solver(|solver, budget| {
            if !self.all {
                return solver.solve(targets, options, budget).map(|report| (report, None));
            }
            let (report, listings) = list_answers(solver, targets, self.limit(), options, budget)?;
            Ok((report, Some(listings)))
        })??;
        let proofs = self.prove_for_command(&mut report, targets, context)?;
        let format = context.settings.appearance.format;
        let wants_plainest = is_first && format == Format::Text && !self.all && self.only.is_none();
        let plainest = match (targets, report.results.first().and_then(|one| one.answer())) {
            ([target], Some(best)) if wants_plainest => context
                .parallel(|budget| plainer_answer(rules, target, &best.expr, options, budget))??,
            _ => None,
        };
        let (listings, plainest, only) = (listings.as_deref(), plainest.as_ref(), self.only);
        let proofs = proofs.as_ref();
        let answers =
            Answers { listings, plainest, only, proofs, ..Answers::new(rules, targets, &report) };
        self.show_answers(&[answers], is_first, context)?;
        conclusion.add(answers);
        if is_last {
            context.show(&*conclusion)?;
        }
        if let ([outcome], true) = (report.results.as_slice(), is_first)
            && let Some(best) = outcome.answer()
        {
            context.state.interpreter.set_last_result(best.expr.clone());
        }
        if context.mode == InputMode::Prompt {
            board::note_given(answers.given_away(format), context)?;
        }
        Ok(())
    }

    /// Code sees no notes, so it is not given a part of a list unless it asked for a limit.
    fn show_answers(
        &self,
        puzzles: &[Answers<'_>],
        is_first: bool,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let mut listings = puzzles.iter().filter_map(|it| it.listings).flatten().flatten();
        let is_cut_unasked = self.limit.is_none() && listings.any(|listing| listing.has_more);
        if is_cut_unasked && context.state.interpreter.is_calling() {
            return Err(SearchMisuse::MoreThan(USUAL_LIMIT).into());
        }
        context.show(&Batch { puzzles, is_first })
    }

    fn count_answers(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let (targets, options) = (self.targets(context)?, &self.options());
        let counts = context
            .with_solver(|solver, budget| count_answers(solver, &targets, options, budget))??;
        let rows: Vec<_> = counts.iter().map(|result| OfPuzzle { puzzle: None, result }).collect();
        context.show(&Counts { rows: &rows, only: self.only, is_first: true, options })?;
        Ok(status_after(counts.iter().find_map(|count| count.stopped)))
    }

    fn summarise(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let (targets, options) = (self.targets(context)?, &self.options());
        let result = &context
            .with_solver(|solver, budget| summarise(solver, &targets, options, budget))??;
        let rows = &[OfPuzzle { puzzle: None, result }];
        context.show(&Summaries { rows, is_first: true, options })?;
        Ok(status_after(result.stopped))
    }

    fn find_closest(&self, context: &mut Context<'_>) -> Result<Status, Failure> {
        let text = self.targets.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            return Err(SearchMisuse::NothingToGetCloseTo(context.mode).into());
        }
        let target =
            &RealTarget::read(&text, &context.budget).map_err(|error| error.in_argument(&text))?;
        let (max_pieces, memory_limit) =
            (self.options().piece_limit(), self.options().memory_limit);
        let work = context.settings.timeout.is_none().then(|| Allowance::work_at(self.effort));
        let (rules, allowance) = (context.rules(), Allowance { work, max_pieces, memory_limit });
        let found = &context
            .parallel(|budget| Closest::find(rules, target, allowance, budget, &mut |_| {}))??;
        context.show(&ClosestValue { target, found, rules })?;
        Ok(match (found.tried, &found.best) {
            (Tried::UntilStopped(Stop::Interrupted), _) => Status::Interrupted,
            (_, None) => Status::Wrong,
            (_, Some(_)) => Status::Fine,
        })
    }
}
