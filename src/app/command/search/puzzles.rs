//! `search --puzzles`.

use std::{borrow::Cow, path::Path};

use super::{Search, show, status_after};
use crate::{
    app::{
        command::{Context, Status},
        output::{
            Failure, Format,
            search::{Answers, Batch, OfPuzzle, SearchOutput},
        },
    },
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Targets},
    },
    solve::search::{
        Halt, Listing, Report,
        puzzles::{BatchSolver, Count, Posed, Puzzle, Summary, count_answers, list_answers},
    },
};

const MAX_FILE_BYTES: usize = 16 << 20;

/// A batch is solved at once, and so holds at most this many puzzles and this many targets.
const BATCH_PUZZLES: usize = 512;
const BATCH_TARGETS: usize = 50_000;

/// A table of text or CSV is printed in one piece up to this many rows, and otherwise as it grows.
const MAX_ROWS_AT_ONCE: usize = 100_000;

/// A puzzle of the list, with the rules and targets that it is solved under.
struct Line<'a> {
    name: &'a str,
    rules: RuleSet,
    targets: Cow<'a, [Rational]>,
}

/// What one of the questions gives for a puzzle.
trait Solved: Send + Sized {
    fn stopped(&self) -> Option<Halt>;

    fn show(
        solved: &[(Line<'_>, Self)],
        is_first: bool,
        search: &Search,
        context: &mut Context<'_>,
    ) -> Result<(), Failure>;
}

impl Solved for Summary {
    fn stopped(&self) -> Option<Halt> {
        self.stopped
    }

    fn show(
        solved: &[(Line<'_>, Self)],
        is_first: bool,
        _: &Search,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let items: Vec<_> = solved
            .iter()
            .map(|(line, result)| OfPuzzle { puzzle: Some(line.name), result })
            .collect();
        show(SearchOutput::Summaries(Batch { items: &items, is_first }), context)
    }
}

impl Solved for Vec<Count> {
    fn stopped(&self) -> Option<Halt> {
        self.iter().find_map(|count| count.stopped)
    }

    fn show(
        solved: &[(Line<'_>, Self)],
        is_first: bool,
        _: &Search,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let items: Vec<_> = solved
            .iter()
            .map(|(line, counts)| OfPuzzle { puzzle: Some(line.name), result: counts.as_slice() })
            .collect();
        show(SearchOutput::Counts(Batch { items: &items, is_first }), context)
    }
}

impl Solved for (Report, Option<Vec<Option<Listing>>>) {
    fn stopped(&self) -> Option<Halt> {
        self.0.stopped
    }

    fn show(
        solved: &[(Line<'_>, Self)],
        is_first: bool,
        search: &Search,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let options = &search.options();
        let items = solved.iter().map(|(Line { name, rules, targets }, (report, listings))| {
            let listings = listings.as_deref();
            Answers {
                puzzle: Some(name),
                rules,
                targets,
                options,
                report,
                listings,
                plainest: None,
            }
        });
        show(SearchOutput::Puzzles(Batch { items: &items.collect::<Vec<_>>(), is_first }), context)
    }
}

impl Search {
    pub(super) fn solve_list(
        &self,
        path: &Path,
        context: &mut Context<'_>,
    ) -> Result<Status, Failure> {
        let text =
            context.read_files(|files| files.read_text(&files.locate(path), MAX_FILE_BYTES))?;
        let puzzles = Puzzle::read_all(&text, context.rules())
            .map_err(|error| error.in_document(&path.display().to_string(), &text))?;
        if self.summary {
            self.ask_each(&puzzles, context, BatchSolver::summarise)
        } else if self.count {
            self.ask_each(&puzzles, context, |solver, batch, budget| {
                solver.each(batch, budget, count_answers)
            })
        } else if self.all {
            self.ask_each(&puzzles, context, |solver, batch, budget| {
                solver.each(batch, budget, |solver, targets, options, budget| {
                    let (report, listings) =
                        list_answers(solver, targets, self.limit as usize, options, budget)?;
                    Ok((report, Some(listings)))
                })
            })
        } else {
            self.ask_each(&puzzles, context, |solver, batch, budget| {
                Ok(solver.solve(batch, budget)?.into_iter().map(|report| (report, None)).collect())
            })
        }
    }

    fn ask_each<T: Solved>(
        &self,
        puzzles: &[Puzzle],
        context: &mut Context<'_>,
        ask: impl Fn(&mut BatchSolver, &[Posed<'_>], &Budget) -> Result<Vec<T>, Diagnostic> + Sync,
    ) -> Result<Status, Failure> {
        let needs_targets =
            puzzles.iter().any(|puzzle| puzzle.targets.is_none()) || !self.targets.is_empty();
        let usual = if needs_targets { self.targets(context)? } else { Vec::new() };
        let targets_of =
            |puzzle: &Puzzle| puzzle.targets.as_ref().map_or(usual.len(), Targets::count);
        let rows = if self.summary {
            puzzles.len()
        } else {
            puzzles.iter().map(targets_of).fold(0, usize::saturating_add)
        };
        let is_streamed = is_streamed(rows, context.settings.appearance.format)?;

        let (rules, mut solver) =
            (context.rules(), BatchSolver::new(context.rules(), self.options()));
        let (mut solved, mut shown, mut stop) = (Vec::new(), 0, None);
        let most_targets = puzzles.iter().map(targets_of).max().unwrap_or(1);
        for batch in puzzles.chunks((BATCH_TARGETS / most_targets).clamp(2, BATCH_PUZZLES)) {
            context.budget.report(
                "solving puzzles",
                (shown + solved.len()) as u64,
                puzzles.len() as u64,
            );
            let lines = batch.iter().map(|puzzle| Line {
                name: &puzzle.name,
                rules: rules.clone().with_stock(puzzle.stock.clone()),
                targets: puzzle
                    .targets
                    .as_ref()
                    .map_or(Cow::Borrowed(&usual[..]), |own| own.to_vec().into()),
            });
            let lines: Vec<Line<'_>> = lines.collect();
            let posed: Vec<_> = lines
                .iter()
                .map(|line| Posed { rules: &line.rules, targets: &line.targets })
                .collect();
            let results = context.parallel(|budget| ask(&mut solver, &posed, budget))??;
            for (mut line, result) in lines.into_iter().zip(results) {
                if self.summary {
                    // A row of a summary must not hold on to a million targets.
                    line.targets = Cow::Borrowed(&[]);
                }
                // Memory runs out for one puzzle, but time for all that follow.
                stop = result.stopped().filter(|halt| matches!(halt, Halt::Stopped(_)));
                solved.push((line, result));
                if stop.is_some() {
                    break;
                }
            }
            if is_streamed || stop.is_some() || solved.len() == puzzles.len() {
                T::show(&solved, shown == 0, self, context)?;
                shown += solved.drain(..).len();
            }
            if stop.is_some() {
                context
                    .note(&format!("the list was left at puzzle {shown} of {}", puzzles.len()))?;
                break;
            }
        }
        Ok(status_after(stop))
    }
}

/// Whether each batch of a result with so many `rows` is shown as soon as it is solved.
fn is_streamed(rows: usize, format: Format) -> Result<bool, Diagnostic> {
    match format {
        Format::Json => Ok(true),
        _ if rows <= MAX_ROWS_AT_ONCE => Ok(false),
        Format::Text | Format::Csv => Ok(true),
        Format::Markdown | Format::Latex | Format::Html => Err(Diagnostic::limit(format!(
            "a document has at most {MAX_ROWS_AT_ONCE} rows, and this would have {rows}"
        ))
        .with_help("use --summary, or --format csv or json")),
    }
}
