//! `search --puzzles`.

use std::{borrow::Cow, path::Path};

use super::{
    Search,
    answers::Answers,
    conclusion::{Caveat, Conclusion},
    error::SearchMisuse,
    status_after,
    totals::{Counts, OfPuzzle, Summaries},
};
use crate::{
    app::{
        command::{Context, Status},
        output::{Failure, Format},
    },
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Targets},
    },
    solve::{
        prove::Proofs,
        search::{
            Halt, Listing, Report,
            puzzles::{
                BatchSolver, Count, Posed, PuzzleLine, Summary, count_answers, list_answers,
            },
        },
    },
};

const MAX_FILE_BYTES: usize = 16 << 20;

/// A batch is solved at once, and so holds at most this many puzzles and this many targets.
const BATCH_PUZZLES: usize = 512;
const BATCH_TARGETS: usize = 50_000;

/// A table of text or CSV is printed in one piece up to this many rows, and otherwise as it grows.
const MAX_ROWS_AT_ONCE: usize = 100_000;

/// A puzzle of the list, with the rules and targets that it is solved under.
struct ListedPuzzle<'a> {
    name: &'a str,
    rules: RuleSet,
    targets: Cow<'a, [Rational]>,
}

/// What the command's question gives for one puzzle.
enum Solved {
    Summary(Summary),
    Counts(Vec<Count>),
    Answers(Report, Option<Vec<Option<Listing>>>),
    Proved(Report, Proofs),
}

impl Solved {
    fn stopped(&self) -> Option<Halt> {
        match self {
            Self::Summary(summary) => summary.stopped,
            Self::Counts(counts) => counts.iter().find_map(|count| count.stopped),
            Self::Answers(report, _) | Self::Proved(report, _) => report.stopped,
        }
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
        let puzzles = PuzzleLine::read_all(&text, context.rules())
            .map_err(|error| error.in_document(&path.display().to_string(), &text))?;
        let needs_targets =
            puzzles.iter().any(|puzzle| puzzle.targets.is_none()) || !self.targets.is_empty();
        let usual = if needs_targets { self.targets(context)? } else { Vec::new() };
        let (is_streamed, batch_size) =
            self.plan_batches(&puzzles, usual.len(), context.settings.appearance.format)?;

        let (rules, options) = (context.rules(), self.options());
        let mut solver = BatchSolver::new(rules, options.clone());
        let mut conclusion = Conclusion::new(&options, true);
        let (mut waiting, mut shown, mut stop) = (Vec::new(), 0, None);
        for lines in puzzles.chunks(batch_size) {
            let done = shown + waiting.len();
            context.budget.report("solving puzzles", done as u64, puzzles.len() as u64);
            let batch: Vec<_> =
                lines.iter().map(|one| ListedPuzzle::new(one, rules, &usual)).collect();
            let has_timeout = context.has_own_time_limit();
            let results =
                context.parallel(|budget| self.ask(&mut solver, &batch, has_timeout, budget))??;
            for (line, result) in lines.iter().zip(results) {
                // Memory runs out for one puzzle, but time for all that follow.
                stop = result.stopped().filter(|halt| matches!(halt, Halt::Stopped(_)));
                waiting.push((line, result));
                if stop.is_some() {
                    break;
                }
            }
            if stop.is_some() {
                break;
            }
            if is_streamed {
                self.show_batch(&waiting, &usual, shown == 0, &mut conclusion, context)?;
                shown += waiting.drain(..).len();
            }
        }
        // A long table needs the memory that the solver has.
        drop(solver);
        if !waiting.is_empty() {
            self.show_batch(&waiting, &usual, shown == 0, &mut conclusion, context)?;
        }
        context.show(&conclusion)?;
        if stop.is_some() {
            context.note(Caveat::ListLeft { at: shown + waiting.len(), puzzles: puzzles.len() })?;
        }
        Ok(status_after(stop))
    }

    /// Whether each batch is shown as soon as it is solved, and how many puzzles it has.
    fn plan_batches(
        &self,
        puzzles: &[PuzzleLine],
        usual_targets: usize,
        format: Format,
    ) -> Result<(bool, usize), Diagnostic> {
        // A summary holds nothing for each of the usual targets.
        let usual = if self.summary { 1 } else { usual_targets };
        let held =
            puzzles.iter().map(|puzzle| puzzle.targets.as_ref().map_or(usual, Targets::count));
        let size = (BATCH_TARGETS / held.clone().max().unwrap_or(1).max(1)).clamp(2, BATCH_PUZZLES);
        let rows = if self.summary { puzzles.len() } else { held.fold(0, usize::saturating_add) };
        match format {
            Format::Json => Ok((true, size)),
            _ if rows <= MAX_ROWS_AT_ONCE => Ok((false, size)),
            Format::Text | Format::Csv => Ok((true, size)),
            Format::Markdown | Format::Latex | Format::Html => {
                Err(SearchMisuse::TooLongForDocument { rows, max: MAX_ROWS_AT_ONCE }.into())
            }
        }
    }

    fn ask(
        &self,
        solver: &mut BatchSolver,
        batch: &[ListedPuzzle<'_>],
        has_timeout: bool,
        budget: &Budget,
    ) -> Result<Vec<Solved>, Diagnostic> {
        let posed = batch.iter().map(|one| Posed { rules: &one.rules, targets: &one.targets });
        let posed: Vec<_> = posed.collect();
        if self.summary {
            Ok(solver.summarise(&posed, budget)?.into_iter().map(Solved::Summary).collect())
        } else if self.count || self.all {
            solver.each(&posed, budget, |solver, targets, options, budget| {
                if self.count {
                    return count_answers(solver, targets, options, budget).map(Solved::Counts);
                }
                let (report, listings) =
                    list_answers(solver, targets, self.limit(), options, budget)?;
                Ok(Solved::Answers(report, Some(listings)))
            })
        } else {
            let reports = solver.solve(&posed, budget)?;
            let with_proofs =
                |(mut report, Posed { rules, targets }): (Report, Posed<'_>)| match self.proofs(
                    &mut report,
                    rules,
                    targets,
                    has_timeout,
                    budget,
                ) {
                    Some(proofs) => Solved::Proved(report, proofs),
                    None => Solved::Answers(report, None),
                };
            Ok(reports.into_iter().zip(posed).map(with_proofs).collect())
        }
    }

    fn show_batch(
        &self,
        solved: &[(&PuzzleLine, Solved)],
        usual_targets: &[Rational],
        is_first: bool,
        conclusion: &mut Conclusion<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let (mut summaries, mut counts, mut searched) = (Vec::new(), Vec::new(), Vec::new());
        for (line, result) in solved {
            // Rules and targets are large, so they are made again only where answers need them.
            let listed = || ListedPuzzle::new(line, context.rules(), usual_targets);
            let puzzle = Some(line.name.as_str());
            match result {
                Solved::Summary(result) => summaries.push(OfPuzzle { puzzle, result }),
                Solved::Counts(all) => {
                    counts.extend(all.iter().map(|result| OfPuzzle { puzzle, result }))
                }
                Solved::Proved(report, proofs) => {
                    searched.push((listed(), report, None, Some(proofs)))
                }
                Solved::Answers(report, listings) => {
                    searched.push((listed(), report, listings.as_deref(), None))
                }
            }
        }
        let answers = searched.iter().map(|&(ref puzzle, report, listings, proofs)| Answers {
            puzzle: Some(puzzle.name),
            listings,
            proofs,
            only: self.only,
            ..Answers::new(&puzzle.rules, &puzzle.targets, report)
        });
        let answers: Vec<_> = answers.collect();
        answers.iter().for_each(|&answers| conclusion.add(answers));
        let options = &self.options();
        if self.summary {
            context.show(&Summaries { rows: &summaries, is_first, options })
        } else if self.count {
            context.show(&Counts { rows: &counts, only: self.only, is_first, options })
        } else {
            self.show_answers(&answers, is_first, context)
        }
    }
}

impl<'a> ListedPuzzle<'a> {
    fn new(puzzle: &'a PuzzleLine, rules: &RuleSet, usual_targets: &'a [Rational]) -> Self {
        let own_targets = puzzle.targets.as_ref().map(|own| own.to_vec().into());
        Self {
            name: &puzzle.name,
            rules: rules.clone().with_stock(puzzle.stock.clone()),
            targets: own_targets.unwrap_or(Cow::Borrowed(usual_targets)),
        }
    }
}
