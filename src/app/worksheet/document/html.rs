//! Worksheets as one page of HTML, to be printed from a browser.

use maud::{Markup as Html, PreEscaped, html};

use super::{
    layout::{KeyPage, QuestionPage, SheetLayout, numbered},
    phrase::phrase_html,
    square::Drawing,
};
use crate::{
    app::render::html::page,
    school::{
        marking::sheet::Marker,
        teach::worksheet::{Example, Question, SheetKind, Square, Worksheet},
    },
};

const STYLE: &str = include_str!("sheet.css");

pub(super) fn document(layout: &SheetLayout<'_>) -> String {
    let body = html! {
        @for page in &layout.pages { (questions(page, layout)) "\n" }
        @if !layout.keys.is_empty() {
            (PreEscaped(Marker::Key.comment()))
            section.key {
                h1 { (layout.key_title()) }
                @for one in &layout.keys { (key(one)) "\n" }
            }
        }
    };
    page(layout.title, STYLE, body)
}

fn questions(page: &QuestionPage<'_>, layout: &SheetLayout<'_>) -> Html {
    html! {
        section.questions {
            header { h1 { (layout.title) } small { (page.label) } }
            p.name { "Name: " span { bdi { (page.sheet.recipient.name) } } " Date: " span {} }
            (PreEscaped(Marker::Given.comment()))
            @for sentence in page.sentences { p.rule { (phrase_html(sentence)) } }
            @if !page.legend.is_empty() {
                ul.rule { @for entry in page.legend { li { (phrase_html(entry)) } } }
            }
            @if let Some(worked) = page.example { (example(worked)) }
            (PreEscaped(Marker::End.comment()))
            @match layout.kind {
                SheetKind::Ducci => (blank_squares(page.sheet)),
                SheetKind::Make => (answer_table(page, layout.headings())),
                _ => (boxes(page)),
            }
        }
    }
}

fn example(example: &Example) -> Html {
    html! {
        aside.example {
            div {
                p { b { "Example. " } (phrase_html(&example.introduction)) }
                @if example.question.kind() != SheetKind::Ducci { (working_html(example)) }
            }
            @if let Question::Ducci(square) = example.question { (Drawing::filled(square).svg()) }
        }
    }
}

/// Each line of an example, with what is said beside it.
pub(crate) fn working_html(example: &Example) -> Html {
    html! { dl { @for [line, remark] in &example.lines { dt { (phrase_html(line)) } dd { (phrase_html(remark)) } } } }
}

fn boxes(page: &QuestionPage<'_>) -> Html {
    html! {
        .boxes style={ "--rows:" (page.sheet.problems.len().div_ceil(2)) } { @for one in page.boxes() {
            .box {
                span.count { (one.number) }
                div {
                    @if let Some(prompt) = one.prompt { small { (prompt) ":" } }
                    @for line in &one.lines { p { (phrase_html(line)) } }
                }
                @if one.has_answer_line { .result { "Answer" span {} } }
            }
            "\n"
        } }
    }
}

fn answer_table(page: &QuestionPage<'_>, headings: &[&str]) -> Html {
    html! {
        .answers style={ "--rows:" (page.sheet.problems.len()) } {
            table {
                thead { tr { @for heading in headings { th { (heading) } } } }
                tbody { @for row in page.rows() {
                    tr { @for cell in &row { td { (phrase_html(cell)) } } } "\n"
                } }
            }
        }
    }
}

fn blank_squares(sheet: &Worksheet) -> Html {
    let steps = Square::max_steps(sheet.recipient.difficulty);
    html! {
        .squares { @for (number, problem) in numbered(sheet) {
            @if let Question::Ducci(square) = problem.question {
                figure {
                    (Drawing::blank(square, steps).svg())
                    figcaption { (number.unwrap_or_default()) " Steps: " span {} }
                }
            }
        } }
    }
}

fn key(key: &KeyPage<'_>) -> Html {
    let entries = key.entries();
    let has_squares = key.sheet.kind == SheetKind::Ducci;
    html! {
        article {
            header { @if !key.names.is_empty() { h2 { (key.names) } } small { (key.label) } }
            ol style={ "--columns:" (key.columns()) } {
                @for (entry, question) in entries.iter().zip(key.sheet.questions()) {
                    li {
                        @if let Some(number) = &entry.number { span.count { (number) } }
                        div {
                            (phrase_html(&entry.answer))
                            @if !has_squares && !entry.note.is_empty() { small { (phrase_html(entry.note)) } }
                        }
                        @if let Question::Ducci(square) = question { (Drawing::filled(*square).svg()) }
                    }
                }
            }
        }
    }
}
