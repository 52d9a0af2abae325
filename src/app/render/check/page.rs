//! The report as one page of HTML: an overview for the teacher, and a slip for each pupil.

use maud::{Markup as Html, html};

use super::tables;
use crate::{
    app::{
        output::{Cell, Table},
        render::{html, text},
    },
    lang::diagnostic::{Diagnostic, counted},
    school::marking::{
        Verdict,
        class::{Book, Entry, Pupil},
    },
};

const STYLE: &str = include_str!("page.css");

/// The most targets across one grid, so that it fits on paper.
const MAX_ACROSS: usize = 34;
const HARDEST_SHOWN: usize = 8;

/// Each verdict's sign in the grid and its meaning. The signs show without colour.
const SIGNS: [(Verdict, char, &str); 5] = [
    (Verdict::Correct, '✓', "correct"),
    (Verdict::WrongValue, '✗', "wrong value"),
    (Verdict::BreaksRules, '!', "against the rules"),
    (Verdict::Unreadable, '?', "unreadable"),
    (Verdict::Undecided, '~', "undecided"),
];

const NOT_SET: char = '·';

/// The whole report. Unless it `corrects`, its feedback holds back each corrected answer.
pub(crate) fn report(book: &Book<'_>, corrects: bool) -> Result<String, Diagnostic> {
    book.check_grid()?;
    let absent = book.pupils.iter().filter(|pupil| pupil.handed_in == Some(false));
    let absent: Vec<&str> = absent.map(|pupil| &*pupil.name).collect();
    let body = html! {
        h1 { "Marked answers" }
        p {
            (counted(book.pupils.len(), "pupil")) ", " (tables::tally(book)) ". Rules: " (book.rules.name)
            @if !book.has_tiles { ", with " (book.rules.spending()) }
            "."
        }
        @if !absent.is_empty() { p { (text::capitalised(tables::NOT_HANDED_IN)) ": " (absent.join(", ")) "." } }
        h2 { "Pupils by " (tables::noun(book)) "s" }
        (grids(book))
        (key(book))
        div.pair {
            @if !book.is_numbered { section { h2 { "Hardest targets" } (hardest(book)) } }
            section { h2 { "Common slips" } (common_slips(book)) }
        }
        div.after { (slips(book, corrects)) }
    };
    Ok(html::page("Marked answers", STYLE, body))
}

/// Only the pupils' slips, to print and cut out.
pub(crate) fn feedback(book: &Book<'_>, corrects: bool) -> String {
    html::page("Feedback", STYLE, slips(book, corrects))
}

fn grids(book: &Book<'_>) -> Html {
    let count = book.tasks.len();
    let most = if book.has_tiles { MAX_ACROSS / 3 } else { MAX_ACROSS };
    let across = count.div_ceil(count.div_ceil(most).max(1)).max(1);
    html! {
        @for first in (0..count).step_by(across) {
            @let places = first..count.min(first + across);
            div.wide { table.grid {
                thead { tr { th { "name" } th { "score" } @for task in &book.tasks[places.clone()] { th { (task) } } } }
                tbody {
                    @for (number, pupil) in book.pupils.iter().enumerate() {
                        tr {
                            th { a href={ "#pupil-" (number) } { (pupil.name) } }
                            th { (book.score(pupil)) @if book.has_own_targets { "/" (book.out_of(pupil)) } }
                            @for place in places.clone() { (square(book, pupil, place)) }
                        }
                        "\n"
                    }
                }
            } }
        }
    }
}

fn square(book: &Book<'_>, pupil: &Pupil, place: usize) -> Html {
    let signed =
        |entry: &Entry| SIGNS.into_iter().find(|(verdict, ..)| Some(*verdict) == entry.verdict());
    match book.best(pupil, place).and_then(|entry| Some((entry, signed(entry)?))) {
        Some((entry, (verdict, sign, _))) => {
            html! { td class=(verdict) title=(entry.expression) { (sign) } }
        }
        None => html! { td { @if !pupil.was_set(place) { (NOT_SET) } } },
    }
}

fn key(book: &Book<'_>) -> Html {
    let tally = book.tally();
    html! {
        p.key {
            @for (verdict, sign, words) in SIGNS {
                @if tally.contains_key(&verdict) { span { b class=(verdict) { (sign) } " " (words) } " " }
            }
            span { b { "\u{a0}" } " not attempted" }
            @if book.has_own_targets { " " span { b { (NOT_SET) } " not set" } }
        }
    }
}

fn hardest(book: &Book<'_>) -> Html {
    let mut table = Table::new("", ["target", "made", "wrong", "not tried"]);
    for one in book.hardest().iter().take(HARDEST_SHOWN) {
        let counts = [one.made, one.wrong, one.not_tried].map(Cell::Count);
        table.push([Cell::Value(one.task.to_string())].into_iter().chain(counts));
    }
    if table.rows.is_empty() {
        html! { p { "Everyone made every target." } }
    } else {
        table.html_element()
    }
}

fn common_slips(book: &Book<'_>) -> Html {
    let mut table = Table::new("", ["slip", "answers", "example"]);
    for one in book.common_slips() {
        let example = Cell::Code(tables::claim(book, one.example));
        table.push([
            Cell::Text(one.slip.title(&book.rules.stock)),
            Cell::Count(one.count),
            example,
        ]);
    }
    if table.rows.is_empty() {
        html! { p { "No slips were found." } }
    } else {
        table.html_element()
    }
}

/// Slips follow one another down the page, with a line to cut along, and none is split.
fn slips(book: &Book<'_>, corrects: bool) -> Html {
    let pupils = book.pupils.iter().enumerate().filter(|(_, pupil)| pupil.handed_in != Some(false));
    let is_remarked = |entry: &&Entry| !entry.is_correct() || !entry.notes().is_empty();
    html! {
        @for (number, pupil) in pupils {
            @let missing = tables::missing(book, pupil).replace("..", " to ");
            section.sheet id={ "pupil-" (number) } {
                header {
                    h2 { "Feedback for " (pupil.name) }
                    p {
                        (if book.is_numbered { "You got " } else { "You made " })
                        b { (book.score(pupil)) } " of " (counted(book.out_of(pupil), tables::noun(book))) "."
                    }
                }
                @if book.attempts_of(pupil).any(|entry| is_remarked(&entry)) {
                    table { tbody { @for entry in book.attempts_of(pupil).filter(is_remarked) { (slip_row(book, entry, corrects)) } } }
                }
                @if !missing.is_empty() { p { (if book.is_numbered { "Still to do: " } else { "Still to find: " }) (missing) "." } }
            }
            "\n"
        }
    }
}

fn slip_row(book: &Book<'_>, entry: &Entry, corrects: bool) -> Html {
    let verdict = entry.fault().map_or("this is right", |fault| fault.diagnostic.message());
    let advice = entry.fault().and_then(|fault| fault.advice(corrects));
    html! {
        tr {
            td { @if let Some(question) = &entry.question { p.advice { (question) } } code { (tables::claim(book, entry)) } }
            td {
                (sentence(verdict))
                @for words in advice.into_iter().chain(entry.notes().iter().map(String::as_str)) {
                    " " span.advice { (sentence(words)) }
                }
            }
        }
    }
}

/// A message with a capital and an end, and with what it has between backticks set as code.
fn sentence(words: &str) -> Html {
    let words = text::capitalised(words);
    html! {
        @for (index, piece) in words.split('`').enumerate() {
            @if index % 2 == 0 { (piece) } @else { code { (piece) } }
        }
        @if !words.ends_with('?') { "." }
    }
}
