//! Worksheets as a LaTeX document.

use super::{
    layout::{KeyEntry, KeyPage, QuestionBox, QuestionPage, SheetLayout, numbered},
    phrase::written,
    square::Drawing,
};
use crate::{
    app::render::escape,
    lang::syntax::Markup,
    school::teach::worksheet::{Example, Fragment, Phrase, Question, SheetKind, Square},
};

/// It needs only what comes with LaTeX itself. Latin Modern has sharper accented letters.
const PREAMBLE: &str = r"\documentclass[12pt,a4paper]{article}
\usepackage[margin=18mm]{geometry}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}\usepackage[T1]{fontenc}}{}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\newlength{\rowheight}
\raggedright
\begin{document}";

pub(super) fn document(layout: &SheetLayout<'_>) -> String {
    let mut pages = Vec::from_iter(layout.pages.iter().map(|page| questions(page, layout)));
    if !layout.keys.is_empty() {
        let keys = Vec::from_iter(layout.keys.iter().map(key));
        let size = if keys.len() == 1 { r"\normalsize" } else { r"\footnotesize" };
        pages.push([heading(&layout.key_title()), size.to_owned(), keys.join("\n\n")].join("\n\n"));
    }
    format!("{PREAMBLE}\n\n{}\n\n\\end{{document}}", pages.join("\n\n\\newpage\n"))
}

fn latex(phrase: &[Fragment]) -> String {
    written(phrase, Markup::Latex)
}

fn heading(title: &str) -> String {
    format!(r"{{\Large\bfseries {}}}", escape::latex(title))
}

/// At the right margin, on a line of its own if need be.
fn label(label: &str) -> String {
    format!(
        r"\hspace*{{\fill}}\allowbreak\hspace*{{\fill}}\mbox{{\small {}}}",
        escape::latex(label)
    )
}

fn questions(page: &QuestionPage<'_>, layout: &SheetLayout<'_>) -> String {
    let name = escape::latex(&page.sheet.recipient.name);
    let mut blocks = vec![
        heading(layout.title) + &label(&page.label),
        format!(
            r"\medskip Name: \rlap{{\bfseries {name}}}\rule[-1mm]{{10cm}}{{.4pt}}\hfill Date: \rule[-1mm]{{35mm}}{{.4pt}}"
        ),
    ];
    blocks.extend(page.sentences.iter().map(|sentence| latex(sentence)));
    let entry =
        |entry: &Phrase| format!(r"\makebox[.49\linewidth][l]{{\quad\strut {}}}", latex(entry));
    let legend = Vec::from_iter(page.legend.iter().map(entry));
    blocks.extend((!legend.is_empty()).then(|| legend.join("\n")));
    blocks.extend(page.example.map(example));
    blocks.push(match layout.kind {
        SheetKind::Ducci => blank_squares(page),
        SheetKind::Make => answer_table(page, layout.headings()),
        _ => boxes(page),
    });
    blocks.join("\n\n")
}

fn example(example: &Example) -> String {
    let introduction = format!(r"\textbf{{Example.}} {}", latex(&example.introduction));
    let inside = if let Question::Ducci(square) = example.question {
        let drawing = Drawing::filled(square).latex(44.0);
        format!(r"\parbox{{11cm}}{{\raggedright {introduction}}}\hfill\parbox{{45mm}}{{{drawing}}}")
    } else {
        let line =
            |[line, remark]: &[Phrase; 2]| format!("{} & {} \\\\\n", latex(line), latex(remark));
        let lines: String = example.lines.iter().map(line).collect();
        format!(
            "{introduction}\\\\[1ex]\n\\begin{{tabular}}{{l@{{\\qquad}}l}}\n{lines}\\end{{tabular}}"
        )
    };
    format!(r"\medskip\fbox{{\parbox{{.98\linewidth}}{{\raggedright {inside}}}}}")
}

/// Its rows share what is left of the page, within limits that leave room to write.
fn answer_table(page: &QuestionPage<'_>, headings: &[&str]) -> String {
    let row = |cells: &[String], strut: &str| {
        let (first, rest) = cells.split_first().map_or(("", &[][..]), |(one, rest)| (one, rest));
        format!(r"{strut}\makebox[16mm][l]{{{first}\quad}}{}\par\hrule", rest.join(r"\hfill "))
    };
    let count = page.sheet.problems.len().max(1);
    let headings = Vec::from_iter(headings.iter().map(|heading| format!(r"\textbf{{{heading}}}")));
    let mut lines = vec![
        r"\medskip\begingroup\setlength{\parskip}{0pt}".to_owned(),
        row(&headings, r"\strut"),
        r"\penalty0".to_owned(),
        format!(r"\setlength{{\rowheight}}{{\dimexpr(\pagegoal-\pagetotal-6mm)/{count}\relax}}"),
        r"\ifdim\rowheight>22mm \rowheight=22mm\fi \ifdim\rowheight<9mm \rowheight=12mm\fi"
            .to_owned(),
    ];
    lines.extend(page.rows().map(|cells| {
        let cells = Vec::from_iter(cells.iter().map(|cell| latex(cell)));
        row(&cells, r"\rule[-.4\rowheight]{0pt}{\rowheight}")
    }));
    lines.join("\n") + "\n\\endgroup"
}

/// Two boxes to a row. They share what is left of the page, within limits that leave room to work.
fn boxes(page: &QuestionPage<'_>) -> String {
    let framed = |one: QuestionBox| {
        let prompt = one.prompt.map(|prompt| format!(r"{{\small {prompt}:}}\\"));
        let lines = Vec::from_iter(one.lines.iter().map(|line| latex(line))).join(r"\\");
        let answer =
            if one.has_answer_line { r"\hfill{\small Answer \rule{35mm}{.4pt}}" } else { "" };
        format!(
            r"\fbox{{\parbox[t][\rowheight][s]{{\dimexpr.5\linewidth-8pt}}{{\raggedright\strut{} \parbox[t]{{.85\linewidth}}{{\raggedright {}{lines}}}\vfill\strut{answer}}}}}",
            one.number,
            prompt.unwrap_or_default(),
        )
    };
    let boxes = Vec::from_iter(page.boxes().map(framed));
    let tallest = page.boxes().map(|one| one.lines.len()).max().unwrap_or(0);
    let (rows, least) = (boxes.len().div_ceil(2).max(1), 15 + 5 * tallest);
    let start = format!(
        r"\medskip\begingroup\setlength{{\parskip}}{{0pt}}\penalty0
\setlength{{\rowheight}}{{\dimexpr(\pagegoal-\pagetotal-6mm)/{rows}-9pt\relax}}
\ifdim\rowheight>55mm \rowheight=55mm\fi \ifdim\rowheight<{least}mm \rowheight={least}mm\fi"
    );
    let rows = Vec::from_iter(boxes.chunks(2).map(|row| row.join("%\n")));
    format!("{start}\n{}\n\n\\endgroup", rows.join("\n\n"))
}

fn blank_squares(page: &QuestionPage<'_>) -> String {
    let steps = Square::max_steps(page.sheet.recipient.difficulty);
    let width = if page.example.is_some() { 70.0 } else { 78.0 };
    let cells = numbered(page.sheet).filter_map(|(number, problem)| {
        let Question::Ducci(square) = problem.question else { return None };
        let drawing = Drawing::blank(square, steps).latex(width);
        Some(format!(
            r"\centering {drawing}\\[2mm]{} Steps: \rule[-1mm]{{15mm}}{{.4pt}}\medskip",
            number?
        ))
    });
    r"\bigskip ".to_owned() + &grid(&Vec::from_iter(cells), 2).join("\n\n")
}

/// A key is kept on one page, unless it is too long for one.
fn key(key: &KeyPage<'_>) -> String {
    let (entries, columns) = (key.entries(), key.columns());
    let cell = |(entry, question): (&KeyEntry<'_>, &Question)| {
        let number = entry.number.as_ref().map(|number| format!(r"\leavevmode\llap{{{number} }}"));
        let below = match question {
            Question::Ducci(square) => format!(
                r"\\[1ex]\hspace*{{-2.2em}}{}",
                Drawing::filled(*square).latex(160.0 / columns as f64)
            ),
            _ if entry.note.is_empty() => String::new(),
            _ => format!(r"\\{{\scriptsize {}}}", latex(entry.note)),
        };
        let style =
            if entry.number.is_none() { r"\everymath{\displaystyle}" } else { r"\leftskip=2.2em " };
        format!(r"\raggedright{style}{}{}{below}", number.unwrap_or_default(), latex(&entry.answer))
    };
    let cells = Vec::from_iter(entries.iter().zip(key.sheet.questions()).map(cell));
    let header = format!(
        r"\filbreak\bigskip\hrule\textbf{{{}}}{}",
        escape::latex(&key.names),
        label(&key.label)
    );
    [vec![header], grid(&cells, columns)].concat().join("\n\n")
}

/// One paragraph for each row of `cells`, so that a page may end between them.
fn grid(cells: &[String], columns: usize) -> Vec<String> {
    let width = 0.99 / columns as f64;
    let boxed = |cell: &String| format!(r"\parbox[t]{{{width:.3}\linewidth}}{{{cell}}}");
    cells.chunks(columns).map(|row| Vec::from_iter(row.iter().map(boxed)).join("%\n")).collect()
}
