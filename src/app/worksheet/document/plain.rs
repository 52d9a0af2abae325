//! Worksheets as Markdown and as text.

use super::{
    layout::{KeyPage, QuestionPage, SheetLayout, numbered},
    phrase::written,
};
use crate::{
    app::{
        output::{Cell, Format, Table},
        render::{TermStyle, Tone, escape, text},
    },
    lang::syntax::Markup,
    school::{
        marking::sheet::Marker,
        teach::worksheet::{Example, Phrase, Problem, SheetKind},
    },
};

/// `check` reads this back once it is filled in, and passes over what stands between markers.
pub(super) fn markdown(layout: &SheetLayout<'_>) -> String {
    let markup = Markup::Unicode;
    let escaped = |phrase: &Phrase| escape::markdown(&written(phrase, markup));
    let render = |table: Table| table.render(Format::Markdown, TermStyle::PLAIN);
    let mut blocks = Vec::new();
    for page in &layout.pages {
        blocks.push(format!("# {}", escape::markdown(layout.title)));
        blocks.push(format!("Name: {}", escape::markdown(&page.sheet.recipient.name)));
        blocks.push(Marker::Given.comment());
        blocks.extend(page.sentences.iter().map(escaped));
        let legend =
            Vec::from_iter(page.legend.iter().map(|entry| format!("- {}", escaped(entry))));
        blocks.extend((!legend.is_empty()).then(|| legend.join("\n")));
        blocks.extend(page.example.map(|example| {
            let table = render(working(example, markup));
            format!("**Example.** {}\n\n{table}", escaped(&example.introduction))
        }));
        blocks.push(Marker::End.comment());
        blocks.extend([render(answer_table(page, layout, markup)), escape::markdown(&page.label)]);
    }
    blocks.extend(layout.keys.first().map(|_| Marker::Key.comment()));
    for key in &layout.keys {
        blocks.push(format!("# {}", escape::markdown(&layout.key_title())));
        blocks.extend([render(key_table(key, markup)), escape::markdown(&key_label(key))]);
    }
    blocks.join("\n\n")
}

pub(super) fn text(layout: &SheetLayout<'_>, style: TermStyle) -> String {
    let markup = style.pick(Markup::Unicode, Markup::Ascii);
    let wrapped = |words: &str| style.wrap("", &text::safe(words));
    let heading =
        |title: &str, label: &str| vec![style.paint(Tone::Strong, wrapped(title)), wrapped(label)];
    let marker = |marker: Marker| style.paint(Tone::Dim, format!("[{}]", marker.word()));
    let mut blocks = Vec::new();
    for page in &layout.pages {
        let mut lines = heading(layout.title, &page.label);
        lines.push(wrapped(&format!("Name: {}", page.sheet.recipient.name)));
        lines.push(marker(Marker::Given));
        lines.extend(page.sentences.iter().map(|sentence| wrapped(&written(sentence, markup))));
        lines.extend(page.legend.iter().map(|entry| style.wrap("  ", &written(entry, markup))));
        blocks.push(lines.join("\n"));
        blocks.extend(page.example.map(|example| {
            let introduction =
                wrapped(&format!("Example. {}", written(&example.introduction, markup)));
            format!("{introduction}\n{}", working(example, markup).render(Format::Text, style))
        }));
        blocks.push(marker(Marker::End));
        blocks.push(answer_table(page, layout, markup).render(Format::Text, style));
    }
    blocks.extend(layout.keys.first().map(|_| marker(Marker::Key)));
    for key in &layout.keys {
        blocks.push(heading(&layout.key_title(), &key_label(key)).join("\n"));
        blocks.push(key_table(key, markup).render(Format::Text, style));
    }
    blocks.join("\n\n")
}

fn key_label(key: &KeyPage<'_>) -> String {
    match key.names.as_str() {
        "" => key.label.clone(),
        names => format!("for {names}: {}", key.label),
    }
}

fn working(example: &Example, markup: Markup) -> Table {
    table(&["working", ""], example.lines.iter().map(|line| line.to_vec()), markup)
}

fn answer_table(page: &QuestionPage<'_>, layout: &SheetLayout<'_>, markup: Markup) -> Table {
    table(layout.headings(), page.rows(), markup)
}

fn key_table(key: &KeyPage<'_>, markup: Markup) -> Table {
    let kind = key.sheet.kind;
    let headings: &[&str] = match kind {
        SheetKind::Make => &["target", "one way to make it"],
        _ => &["", "question", "answer", "note"],
    };
    let row = |(number, problem): (Option<String>, &Problem)| {
        let number = number.map(|number| vec![number.into()]);
        number
            .into_iter()
            .chain([problem.question.asked(), problem.answer.clone(), problem.note.clone()])
            .collect()
    };
    table(headings, numbered(key.sheet).map(row), markup)
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<Phrase>>, markup: Markup) -> Table {
    let mut table = Table::new("", headings.iter().copied());
    for row in rows {
        table.push(row.iter().map(|cell| Cell::Text(written(cell, markup))));
    }
    table
}
