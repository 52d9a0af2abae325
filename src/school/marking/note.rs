//! What is said about how one answer was read.

use std::fmt;

use crate::lang::{answer::Remark, diagnostic::excerpt, number::Rational};

/// How something with two readings was read. The texts are the pupil's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    CrossedOut(String),
    Bullet,
    /// Words before the answer.
    Lead(String),
    Remark(String),
    /// A remark with a number in it, which may have been meant as a part of the answer.
    NumberInRemark(String),
    /// A remark with a calculation in it, which may have been meant as another answer.
    CalculationInRemark(String),
    /// A label that the rules could spend, as in `4: 4+4-4`.
    Label {
        number: Rational,
        is_spaced: bool,
    },
    ListNumber,
    LooseTarget,
    DecimalComma,
    /// A sign or word that was read as coming between two answers.
    Between(String),
    FullStop,
    Working(Remark),
    NameAbove,
    LastCellsJoined(char),
    SavedValue,
    SavedPercentage,
    /// What a spreadsheet makes of a formula, where the puzzle's precedence makes something else.
    SpreadsheetOrder(String),
    /// The value that a workbook holds for a formula, where that differs for another reason.
    SpreadsheetValue(String),
    ZerosRestored,
    ThousandsPoint,
    Nearest,
}

impl Note {
    /// Records `self` once. Every answer in a line gets a copy, so only so many are kept.
    pub(super) fn add_to(self, notes: &mut Vec<Self>) {
        const MAX_NOTES: usize = 12;
        if notes.len() < MAX_NOTES && !notes.contains(&self) {
            notes.push(self);
        }
    }

    /// Whether it need not be said of a right answer, which shows that it was meant so.
    pub(super) fn is_settled_if_right(&self) -> bool {
        use Note::*;
        matches!(
            self,
            Bullet
                | Remark(_)
                | Label { is_spaced: true, .. }
                | LooseTarget
                | Between(_)
                | FullStop
        ) || matches!(self, LastCellsJoined(_) | SavedValue | SavedPercentage | ThousandsPoint)
    }

    /// Whether it shows that the line might be better read as the cells of a table, or the reverse.
    pub(super) fn doubts_the_layout(&self) -> bool {
        use Note::*;
        matches!(
            self,
            Lead(_) | Remark(_) | NumberInRemark(_) | CalculationInRemark(_) | LooseTarget
        ) || matches!(self, ListNumber | DecimalComma | LastCellsJoined(_))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let read_as = |text: &str, what: &str| format!("`{}` was read as {what}", excerpt(text));
        f.write_str(&match self {
            Self::CrossedOut(text) => read_as(text, "crossed out"),
            Self::Bullet => "the dash in front was read as a bullet; a minus has no space after it".into(),
            Self::Lead(text) => read_as(text, "no part of the answer"),
            Self::Remark(text) | Self::NumberInRemark(text) => read_as(text, "a remark"),
            Self::CalculationInRemark(text) => read_as(text, "a remark, and its calculation was not marked"),
            Self::Label { number, .. } => {
                format!("the {number} in front was read as a label, and not as a part of the answer")
            }
            Self::ListNumber => "the number in front was read as a list's, and not as the target".into(),
            Self::LooseTarget => {
                "the number in front was read as the target; an `=` after it leaves no doubt".into()
            }
            Self::DecimalComma => "the target's comma was read as a decimal point".into(),
            Self::Between(text) => read_as(text, "coming between two answers"),
            Self::FullStop => "the last `.` was read as a full stop, and not as RPN's decimal point".into(),
            Self::Working(remark) => remark.to_string(),
            Self::NameAbove => "a row with no name was read as that of the pupil above".into(),
            Self::LastCellsJoined(sign) => {
                format!("the row's last cells were read as one answer with `{sign}` in it")
            }
            Self::SavedValue => {
                "if this was typed as a formula, only its value was saved: mark the workbook itself".into()
            }
            Self::SavedPercentage => {
                "if this was typed with %, the spreadsheet has rewritten it: format the column as text".into()
            }
            Self::SpreadsheetOrder(value) => format!(
                "a spreadsheet makes this {value}, since it works `^` from the left and negates first; \
                 it was marked by the order of mathematics, and brackets leave no doubt"
            ),
            Self::SpreadsheetValue(value) => format!(
                "the spreadsheet shows {}, but this was marked by its exact value in mathematics",
                excerpt(value)
            ),
            Self::ZerosRestored => {
                "a spreadsheet adds and drops zeros in a formula, so they were read as the rules need".into()
            }
            Self::ThousandsPoint => {
                "the target's point was read as a decimal point; write thousands with nothing".into()
            }
            Self::Nearest => "the target cannot be made, and no value is nearer than this".into(),
        })
    }
}
