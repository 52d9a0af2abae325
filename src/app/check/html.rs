//! The report as one page of HTML: an overview for the teacher, and a feedback card for each pupil.

use maud::{Markup as Html, html};

use super::{feedback::cards, tables};
use crate::{
    app::{
        output::{Cell, Table},
        render::{html, text},
    },
    lang::diagnostic::{Diagnostic, counted},
    school::marking::{
        Verdict,
        class::{Book, BookEntry, Pupil},
    },
};

pub(super) const STYLE: &str = include_str!("report.css");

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
    let title = book.title.as_deref().unwrap_or("Marked answers");
    let body = html! {
        h1 { (title) }
        p {
            (counted(book.pupils.len(), "pupil")) ", " (tables::tally(book))
            @if !book.is_numbered {
                ". Rules: " (book.rules.name)
                @if !book.has_tiles { ", with " (book.rules.spending()) }
            }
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
        div.after { (cards(book, corrects)) }
    };
    Ok(html::page(title, STYLE, body))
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
    let signed = |entry: &BookEntry| {
        SIGNS.into_iter().find(|(verdict, ..)| Some(*verdict) == entry.verdict())
    };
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
