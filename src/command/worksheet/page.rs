//! What stands on one page of a worksheet, whatever its format.

use crate::teach::worksheet::{Kind, Phrase, Piece, Question, Sheet};

/// A sheet, and whose it is.
pub(super) struct Handout {
    pub sheet: Sheet,
    pub kind: Kind,
    /// Empty if the pupil fills it in.
    pub pupil: String,
    /// What it takes to set the same sheet again.
    pub label: String,
}

pub(super) struct Page<'a> {
    pub title: String,
    pub label: String,
    /// `None` on a key, which has no line for a name.
    pub pupil: Option<&'a str>,
    pub rules: &'a [Phrase],
    pub legend: &'a [Phrase],
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<Phrase>>,
}

impl Handout {
    pub fn questions(&self) -> Page<'_> {
        Page { rules: &self.sheet.rules, legend: &self.sheet.legend, ..self.blank_table() }
    }

    pub fn blank_table(&self) -> Page<'_> {
        let headings = match self.kind {
            Kind::Make => vec!["target", "answer"],
            _ => vec!["", "question", "answer"],
        };
        Page {
            title: self.sheet.title.to_owned(),
            label: self.label.clone(),
            pupil: Some(&self.pupil),
            rules: &[],
            legend: &[],
            headings,
            rows: self.rows(|question| vec![question.asked.clone(), Vec::new()]),
        }
    }

    pub fn key(&self) -> Page<'_> {
        let (headings, columns): (_, &[usize]) = match self.kind {
            Kind::Make => (vec!["target", "one way to make it"], &[0, 1]),
            Kind::Brackets => (vec!["", "one way to make it true"], &[1]),
            Kind::Evaluate => (vec!["", "question", "answer", "note"], &[0, 1, 2]),
            Kind::Rpn => (vec!["", "answer", "note"], &[1, 2]),
        };
        let rows = self.rows(|question| {
            let all = [&question.asked, std::slice::from_ref(&question.answer), &question.remark];
            columns.iter().map(|&column| all[column].to_vec()).collect()
        });
        let label = match self.pupil.as_str() {
            "" => self.label.clone(),
            pupil => format!("for {pupil}: {}", self.label),
        };
        let title = format!("Answer key: {}", self.sheet.title);
        Page { title, label, pupil: None, rules: &[], legend: &[], headings, rows }
    }

    /// Targets are not numbered, since two columns of numbers would be confused.
    fn rows(&self, cells: impl Fn(&Question) -> Vec<Phrase>) -> Vec<Vec<Phrase>> {
        let row = |(question, number): (&Question, usize)| {
            let number =
                (self.kind != Kind::Make).then(|| vec![Piece::Words(format!("({number})"))]);
            number.into_iter().chain(cells(question)).collect()
        };
        self.sheet.questions.iter().zip(1..).map(row).collect()
    }
}
