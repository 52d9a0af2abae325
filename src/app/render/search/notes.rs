//! What a search can and cannot vouch for, in words.

use crate::{
    app::{
        output::{
            Failure, Format,
            search::{Answers, Batch},
        },
        render::{Renderer, Tone},
    },
    lang::diagnostic::{counted, listed as in_words},
    solve::search::{Halt, Listing, Options, Outcome, Report},
};

const MORE_ANSWERS: &str = "there are more answers than these; raise --limit to see them";

/// A last line, for a person: other formats say the same row by row.
pub(super) fn conclude(words: &str, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if out.format() != Format::Text {
        return Ok(());
    }
    let style = out.style();
    out.print(&style.paint(Tone::Dim, style.wrap("", words)))
}

pub(super) fn tally(answers: Answers<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let report = answers.report;
    let count = |test: fn(&Outcome) -> bool| report.results.iter().filter(|one| test(one)).count();
    let found = count(|outcome| outcome.answer().is_some());
    let proved = count(|outcome| outcome.answer().is_some_and(|answer| answer.proved_best));
    let impossible = count(|outcome| matches!(outcome, Outcome::Impossible { .. }));
    let limit = if report.stopped.is_some() { "so far" } else { "within the search's bounds" };
    let subject = if answers.plainest.is_some() { "The first" } else { "This" };
    let mut words = match (report.results.len(), found, proved) {
        (1, 0, _) => return Ok(()),
        (1, _, 1) => format!("{subject} is proved the best."),
        (1, ..) => format!("{subject} is the best {limit}."),
        (all, ..) => {
            let gaps = [(impossible, "impossible"), (all - found - impossible, "not found")];
            let gaps = gaps.iter().filter(|gap| gap.0 > 0).map(|(n, what)| format!("; {n} {what}"));
            let best = match proved {
                _ if found == 0 => String::new(),
                0 => format!(" Each answer is the best {limit}."),
                _ if proved == found => " Each answer is proved the best.".to_owned(),
                _ => format!(" Proved the best: {proved}. The others are the best {limit}."),
            };
            format!("Found {found} of {all}{}.{best}", gaps.collect::<String>())
        }
    };
    if out.format() == Format::Text {
        let disordered = answers.rows().iter().filter(|row| row.is_in_order == Some(false)).count();
        words += &match disordered {
            0 => String::new(),
            _ if found == 1 => " No answer in order was found.".to_owned(),
            _ => format!(" Answers that are not in order: {disordered}."),
        };
    }
    conclude(&words, out)
}

/// Says of a batch of puzzles what their rows cannot.
pub(super) fn of_puzzles(
    batch: Batch<'_, Answers<'_>>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let mut listings = batch.items.iter().flat_map(|answers| answers.listings).flatten().flatten();
    if listings.any(|listing| listing.has_more) {
        out.note(MORE_ANSWERS)?;
    }
    let stopped = batch.items.iter().find(|answers| answers.report.stopped.is_some());
    let missed =
        || batch.items.iter().find(|answers| batch.is_first && has_not_found(answers.report));
    stopped.or_else(missed).map_or(Ok(()), |answers| caveats(answers.report, answers.options, out))
}

fn has_not_found(report: &Report) -> bool {
    report.results.iter().any(|outcome| matches!(outcome, Outcome::NotFound { .. }))
}

pub(super) fn listed(listings: &[Option<Listing>], out: &mut Renderer<'_>) -> Result<(), Failure> {
    let listings = || listings.iter().flatten();
    let answers = counted(listings().map(|listing| listing.answers.len()).sum(), "answer");
    if listings().any(|listing| listing.has_more) {
        out.note(MORE_ANSWERS)
    } else if listings().next().is_none() {
        Ok(())
    } else if listings().all(|listing| listing.is_complete) {
        conclude(&format!("{answers}: any other is one of these, rearranged."), out)
    } else {
        conclude(&format!("{answers} within the search's bounds."), out)
    }
}

/// Says why the search stopped early; or else, if it missed a target, where it did not look.
pub(super) fn caveats(
    report: &Report,
    options: &Options,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    if let Some(halt) = report.stopped {
        let remedy = match halt {
            Halt::OutOfMemory => {
                format!("; allow more than {} MB with --memory", options.memory_limit >> 20)
            }
            Halt::Stopped(_) => String::new(),
        };
        return out.note(&format!("{halt}, so this is only what was found by then{remedy}"));
    }
    if !has_not_found(report) {
        return Ok(());
    }
    let extent = report.bounds;
    let can_widen = options.effort < Options::MAX_EFFORT && !extent.values.is_widest();
    let remedies = [
        can_widen.then(|| format!("--effort {}", options.effort + 1)),
        extent.max_pieces.map(|_| "a higher --max-digits".to_owned()),
        extent.max_length.map(|_| "a higher --max-length".to_owned()),
    ];
    let remedies: Vec<String> = remedies.into_iter().flatten().collect();
    let remedy = match remedies.is_empty() {
        true => String::new(),
        false => format!(" To look further, try {}.", in_words(&remedies, "or")),
    };
    out.note(&format!("not found does not mean impossible. The bounds were: {extent}.{remedy}"))
}
