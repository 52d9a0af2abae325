//! What stands in a worksheet document, whatever its format.

use super::{SheetPart, WorksheetOutput, phrase::written};
use crate::{
    app::render::text,
    lang::{diagnostic::listed, syntax::Markup},
    school::teach::worksheet::{
        Example, Fragment, Phrase, Problem, Question, SheetKind, Side, Worksheet,
    },
};

/// Every key comes after every sheet, so that the keys are easy to keep back.
pub(super) struct SheetLayout<'a> {
    pub kind: SheetKind,
    pub title: &'a str,
    pub pages: Vec<QuestionPage<'a>>,
    pub keys: Vec<KeyPage<'a>>,
}

/// What one pupil is handed.
pub(super) struct QuestionPage<'a> {
    pub sheet: &'a Worksheet,
    /// What it takes to get the same sheet again.
    pub label: String,
    pub sentences: &'a [Phrase],
    pub legend: &'a [Phrase],
    pub example: Option<&'a Example>,
}

pub(super) struct QuestionBox {
    pub number: String,
    pub prompt: Option<&'static str>,
    pub lines: Vec<Phrase>,
    /// False where the answer is written into the question.
    pub has_answer_line: bool,
}

/// The key to all the sheets that have the same questions.
pub(super) struct KeyPage<'a> {
    /// The first of them.
    pub sheet: &'a Worksheet,
    /// Empty if they have no names.
    pub names: String,
    pub label: String,
    /// A key that has its page to itself is set in larger type.
    is_alone: bool,
}

/// One answer in a printed key.
pub(super) struct KeyEntry<'a> {
    pub number: Option<String>,
    pub answer: Phrase,
    pub note: &'a [Fragment],
}

impl<'a> SheetLayout<'a> {
    pub fn new(output: WorksheetOutput<'a>) -> Self {
        let WorksheetOutput { sheets, part, .. } = output;
        let kind = sheets.first().map_or(SheetKind::Make, |sheet| sheet.kind);
        let is_mixed = sheets.iter().any(Worksheet::is_mixed);
        let pages = sheets.iter().filter(|_| part != SheetPart::Key);
        Self {
            kind,
            title: output.title.unwrap_or(if is_mixed {
                "Order of operations"
            } else {
                kind.title()
            }),
            pages: pages.map(|sheet| QuestionPage::new(sheet, output)).collect(),
            keys: if matches!(part, SheetPart::All | SheetPart::Key) {
                keys(output)
            } else {
                Vec::new()
            },
        }
    }

    pub fn key_title(&self) -> String {
        format!("Answer key: {}", self.title)
    }

    pub fn headings(&self) -> &'static [&'static str] {
        match self.kind {
            SheetKind::Make => &["target", "answer"],
            _ => &["", "question", "answer"],
        }
    }
}

impl<'a> QuestionPage<'a> {
    fn new(sheet: &'a Worksheet, output: WorksheetOutput<'_>) -> Self {
        let label = label(&[sheet], output.rules_name, output.shows_difficulty);
        let (sentences, legend) = (&sheet.instructions.sentences, &sheet.instructions.legend);
        match output.part {
            SheetPart::Table => Self { sheet, label, sentences: &[], legend: &[], example: None },
            _ => Self { sheet, label, sentences, legend, example: sheet.example.as_ref() },
        }
    }

    /// The cells under [`SheetLayout::headings`], with the last left blank.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Phrase>> {
        let is_mixed = self.sheet.is_mixed();
        numbered(self.sheet).map(move |(number, Problem { question, .. })| {
            let number = number.map(|number| vec![number.into()]);
            let asked = if is_mixed { question.asked_alone() } else { question.asked() };
            number.into_iter().chain([asked, Phrase::new()]).collect()
        })
    }

    /// On paper, each question has a box with room for its working.
    pub fn boxes(&self) -> impl Iterator<Item = QuestionBox> {
        let is_mixed = self.sheet.is_mixed();
        numbered(self.sheet).map(move |(number, Problem { question, .. })| {
            let lines = match question {
                Question::Mistake(lines) => {
                    Vec::from_iter(lines.iter().enumerate().map(|(index, line)| {
                        let equals = (index > 0).then(|| "= ".into());
                        equals.into_iter().chain([Side::InLine(line.clone()).into()]).collect()
                    }))
                }
                // The digits stand below their boxes.
                Question::Greatest { .. } => {
                    question.asked().into_iter().map(|part| vec![part]).collect()
                }
                _ => vec![question.asked()],
            };
            QuestionBox {
                number: number.unwrap_or_default(),
                prompt: question.prompt().filter(|_| is_mixed),
                lines,
                has_answer_line: !matches!(
                    question,
                    Question::Brackets { .. } | Question::Operators { .. }
                ),
            }
        })
    }
}

fn keys(output: WorksheetOutput<'_>) -> Vec<KeyPage<'_>> {
    let mut groups: Vec<Vec<&Worksheet>> = Vec::new();
    for sheet in output.sheets {
        let is_alike = |first: &Worksheet| {
            first.recipient.difficulty == sheet.recipient.difficulty
                && first.questions().eq(sheet.questions())
        };
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(sheet),
            None => groups.push(vec![sheet]),
        }
    }
    let is_alone = groups.len() == 1;
    Vec::from_iter(groups.into_iter().map(|group| {
        let names = group.iter().map(|sheet| &sheet.recipient.name).filter(|name| !name.is_empty());
        let names = listed(&Vec::from_iter(names), "and");
        KeyPage { sheet: group[0], names, label: label(&group, output.rules_name, true), is_alone }
    }))
}

/// "classic rules, medium, seed 7 in fours 2.0.0", for one sheet or more. Another release may give
/// other questions for that seed. Only targets depend on the rules.
fn label(sheets: &[&Worksheet], rules_name: &str, shows_difficulty: bool) -> String {
    let is_run = sheets.windows(2).all(|pair| pair[0].seed.wrapping_add(1) == pair[1].seed);
    let seeds = Vec::from_iter(sheets.iter().map(|sheet| sheet.seed.to_string()));
    let seeds = match &seeds[..] {
        [only] => format!("seed {only}"),
        [first, _, .., last] if is_run => format!("seeds {first} to {last}"),
        all => format!("seeds {}", listed(all, "and")),
    };
    let first = sheets.first();
    let rules =
        first.filter(|it| it.kind == SheetKind::Make).map(|_| format!("{rules_name} rules, "));
    let level =
        first.filter(|_| shows_difficulty).map(|it| format!("{}, ", it.recipient.difficulty));
    let [rules, level] = [rules, level].map(Option::unwrap_or_default);
    format!("{rules}{level}{seeds} in fours {}", env!("CARGO_PKG_VERSION"))
}

/// Targets are not numbered, since two columns of numbers would be confused.
pub(super) fn numbered(sheet: &Worksheet) -> impl Iterator<Item = (Option<String>, &Problem)> {
    let numbers =
        (1..).map(|number| (sheet.kind != SheetKind::Make).then(|| format!("({number})")));
    numbers.zip(&sheet.problems)
}

impl KeyPage<'_> {
    pub fn entries(&self) -> Vec<KeyEntry<'_>> {
        Vec::from_iter(numbered(self.sheet).map(|(number, problem)| {
            let asked = match &problem.question {
                Question::Make(target) => Some(Side::Value(target.clone())),
                Question::Evaluate(expr) => Some(Side::InLine(expr.clone())),
                Question::Fraction(expr) => Some(Side::Typeset(expr.clone())),
                Question::Mistake(lines) => lines.first().cloned().map(Side::InLine),
                _ => None,
            };
            let answer = match (asked, &problem.answer[..]) {
                (Some(asked), [Fragment::Maths(sides)]) => {
                    vec![Fragment::Maths([&[asked], &sides[..]].concat())]
                }
                _ => problem.answer.clone(),
            };
            KeyEntry { number, answer, note: &problem.note }
        }))
    }

    /// How many entries fit side by side on paper.
    pub fn columns(&self) -> usize {
        let (line_width, most) = if self.is_alone { (76, 2) } else { (96, 4) };
        if self.sheet.kind == SheetKind::Ducci {
            return most;
        }
        let widest = self.entries().iter().map(KeyEntry::width).max().unwrap_or(1);
        (line_width / widest).clamp(1, most)
    }
}

impl KeyEntry<'_> {
    /// Roughly, in characters.
    fn width(&self) -> usize {
        let width = |phrase: &[Fragment]| text::width(&written(phrase, Markup::Unicode));
        let answer = match self.answer[..] {
            [Fragment::Rpn(_)] => width(&self.answer) * 5 / 4,
            _ => width(&self.answer),
        };
        // A note is in smaller type, and may take a second line.
        answer.max(width(self.note) / 2) + if self.number.is_some() { 6 } else { 1 }
    }
}
