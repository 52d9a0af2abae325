//! A feedback card for each pupil: what went wrong, one worked correction, and two questions to try.

use std::collections::{BTreeSet, HashSet};

use maud::{Markup as Html, html};

use super::{html::STYLE, tables};
use crate::{
    app::{
        render::html,
        worksheet::document::{phrase_html, working_html},
    },
    lang::{
        budget::Budget,
        diagnostic::{Message, counted, math},
        sort::sort_by_key,
    },
    school::{
        marking::class::{Book, BookEntry, Pupil},
        teach::{
            dice::Dice,
            worksheet::{Correction, Problem, Question},
        },
    },
};

/// Only the cards, to print and cut out.
pub(crate) fn feedback_page(book: &Book<'_>, corrects: bool) -> String {
    html::page("Feedback", STYLE, cards(book, corrects))
}

/// Cards follow one another down the page, with a line to cut along, and none is split.
pub(super) fn cards(book: &Book<'_>, corrects: bool) -> Html {
    let pupils = book.pupils.iter().enumerate().filter(|(_, pupil)| pupil.handed_in != Some(false));
    html! { @for (number, pupil) in pupils { (card(book, number, pupil, corrects)) "\n" } }
}

fn card(book: &Book<'_>, number: usize, pupil: &Pupil, corrects: bool) -> Html {
    let is_remarked = |entry: &&BookEntry| !entry.is_correct() || !entry.notes().is_empty();
    // A question with one answer is done with once it has been got right.
    let open = BTreeSet::from_iter(book.missing_tasks(pupil).map(|task| &task.target));
    let is_mended = |entry: &&BookEntry| {
        book.is_numbered
            && !entry.is_correct()
            && entry.target.as_ref().is_some_and(|it| !open.contains(it))
    };
    let mut remarked =
        Vec::from_iter(book.attempts_of(pupil).filter(is_remarked).filter(|it| !is_mended(it)));
    if book.is_numbered {
        sort_by_key(&mut remarked, |&entry| &entry.target);
    }
    let missing = tables::missing(book, pupil).replace("..", " to ");
    let mut said = HashSet::new();
    html! {
        section.sheet id={ "pupil-" (number) } {
            header {
                h2 { "Feedback for " (pupil.name) @if let Some(title) = &book.title { " " small { (title) } } }
                p {
                    (if book.is_numbered { "You got " } else { "You made " })
                    b { (book.score(pupil)) } " of " (counted(book.out_of(pupil), tables::noun(book))) "."
                }
            }
            @if !remarked.is_empty() {
                table { tbody { @for entry in &remarked { (row(book, entry, corrects, &mut said)) } } }
            }
            @if !missing.is_empty() && !book.is_numbered { p { "Still to find: " (missing) "." } }
            (correction(&remarked, number, corrects))
        }
    }
}

fn question_of(entry: &BookEntry) -> Option<Question> {
    match &entry.question {
        Some(stored) => stored.parse().ok(),
        None => entry.target.clone().map(Question::Make),
    }
}

/// Advice that has been `said` on this card is not given again.
fn row(book: &Book<'_>, entry: &BookEntry, corrects: bool, said: &mut HashSet<String>) -> Html {
    let question = question_of(entry).filter(|_| book.is_numbered);
    let problem = question.map(|it| Problem::new(it, None, book.rules, &Budget::unlimited()));
    let right = problem.as_ref().filter(|_| corrects && !entry.is_correct());
    let verdict =
        entry.fault().map_or("this is right".into(), |fault| fault.diagnostic.what().clone());
    let advice = entry.fault().and_then(|fault| fault.advice(corrects)).cloned();
    let notes = advice.into_iter().chain(entry.notes().iter().map(Message::from));
    let notes = Vec::from_iter(notes.filter(|note| said.insert(note.to_string())));
    let written = html::prose(&math(&*entry.expression).into());
    html! {
        tr {
            @if let Some((problem, task)) = problem.as_ref().zip(entry.task()) {
                td { "(" (task) ") " (phrase_html(&problem.question.asked())) }
                td.written { @if !entry.expression.is_empty() { "You wrote " (written) } }
            } @else {
                td { @if let Some(task) = entry.task() { (task) " = " } (written) }
            }
            td {
                @if let Some(problem) = right {
                    "The answer is " b { (phrase_html(&problem.answer)) } "."
                } @else {
                    (html::prose(&verdict.sentence()))
                }
                @for note in notes { " " span.advice { (html::prose(&note.sentence())) } }
            }
        }
    }
}

/// The pupil's `number` chooses the questions, so neighbours get different ones.
fn correction(entries: &[&BookEntry], number: usize, corrects: bool) -> Html {
    let wrong = |entry: &&BookEntry| Some((question_of(entry)?, entry.fault()?.slip));
    let wrong = Vec::from_iter(entries.iter().filter_map(wrong));
    let found = Correction::of(&wrong, &mut Dice::seeded(number as u64), &Budget::unlimited());
    let Some(Correction { example, to_try }) = found else { return html! {} };
    html! {
        .correction {
            @if let Some(example) = example.filter(|_| corrects) {
                div { p { b { "Put right. " } (phrase_html(&example.introduction)) } (working_html(&example)) }
            }
            div {
                p { b { "Now try these." } }
                @for problem in &to_try { p.try { (phrase_html(&problem.question.asked())) } }
            }
        }
    }
}
