//! A mark book as a page to read or print.

use maud::{Markup as Html, html};

use super::tables::{absences, class_slips, has_groups, pupil_slips, titles};
use crate::{
    app::render::html,
    school::classroom::{MarkBook, PupilSheet},
};

const STYLE: &str = include_str!("mark_book.css");

pub(super) fn page(book: &MarkBook<'_>) -> String {
    let has_groups = has_groups(book);
    let class =
        book.assignments.last().map(|it| it.class_name.as_str()).filter(|it| !it.is_empty());
    let title = class.map_or("Mark book".to_owned(), |class| format!("Mark book of {class}"));
    let body = html! {
        h1 { (title) }
        table.marks {
            thead { tr {
                th { "name" }
                @if has_groups { th { "group" } }
                @for title in titles(book) { th.number { (title) } }
                th.number { "total" }
            } }
            tbody {
                @for row in &book.rows {
                    tr {
                        th scope="row" { (row.pupil.name) }
                        @if has_groups { td { (row.pupil.group) } }
                        @for sheet in &row.sheets { (mark(*sheet)) }
                        td.number { strong { (row.score()) } "/" (row.out_of()) }
                    } "\n"
                }
                tr.average {
                    th scope="row" colspan=(1 + u8::from(has_groups)) { "class average" }
                    @for assignment in book.assignments {
                        td.number { @if let Some(percent) = assignment.percent() { (percent) "%" } }
                    }
                    td {}
                }
            }
        }
        @for table in [absences(book), class_slips(book), pupil_slips(book)] {
            @if !table.rows.is_empty() { h2 { (table.title) } (table.html_element()) }
        }
    };
    html::page(&title, STYLE, body)
}

/// A bar behind the mark shows the share that was right.
fn mark(sheet: Option<&PupilSheet>) -> Html {
    let Some(sheet) = sheet else { return html! { td.number.aside { "not set" } } };
    let Some(score) = sheet.score() else { return html! { td.number.missing { "missing" } } };
    let out_of = sheet.questions.len();
    html! {
        td.number.bar style={ "--share: " (100 * score / out_of.max(1)) "%" } {
            @if sheet.work.is_late() { span.aside { "late " } }
            (score) "/" (out_of)
        }
    }
}
