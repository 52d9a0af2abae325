//! The report for a terminal: the scores, and then the wrong answers.

use super::{
    report::{Report, ReportPart},
    tables,
};
use crate::{
    app::{
        output::{Failure, Source},
        render::{Renderer, Tone, report, text},
    },
    lang::diagnostic::excerpt,
};

pub(super) fn print(
    &Report { book, part, corrects }: &Report<'_>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (style, noun) = (out.style(), tables::noun(book));
    if let Some(title) = &book.title {
        out.print(&style.paint(Tone::Strong, text::safe(title)).to_string())?;
    }
    out.print_table(&tables::scores(book))?;
    let (rules, targets) = (text::safe(&book.rules.name), tables::spaced(&book.ranges));
    let summary = format!(
        "{}. Rules: {rules}. {}s: {targets}.",
        tables::tally(book),
        text::capitalised(noun)
    );
    out.print(&format!("\n{}", style.wrap("", &summary)))?;
    let faults = book.faults().filter_map(|entry| Some((entry, entry.fault()?)));
    for (index, (entry, fault)) in faults.enumerate() {
        out.budget().check()?;
        let author = excerpt(&text::safe(&entry.author));
        if part == ReportPart::Details {
            let task =
                entry.task().map_or_else(String::new, |task| excerpt(&format!(", {noun} {task}")));
            let source =
                Source { file: Some(&entry.origin.place), line: entry.line, text: &fault.typed };
            let drawn = report::to_text(&fault.diagnostic, source, style);
            out.print(&format!("\n{}\n{drawn}", style.paint(Tone::Strong, author + &task)))?;
            continue;
        }
        // It is not wrapped, so that each answer has one line for `grep` to find.
        let claim = excerpt(&text::safe(&tables::claim(book, entry)));
        let feedback =
            format!("{} ({}:{})", fault.feedback(corrects), entry.origin.place, entry.line);
        let gap = if index == 0 { "\n" } else { "" };
        out.print(&format!(
            "{gap}{}  {}",
            style.paint(Tone::Strong, format!("{author}: {claim}")),
            text::safe(&feedback)
        ))?;
    }
    Ok(())
}
