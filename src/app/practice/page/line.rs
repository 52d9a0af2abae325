//! Lines of working as the page draws them, with a button for each sign.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use crate::{
    lang::{
        diagnostic::Message,
        operator::Operator::{self, Add, Divide, Multiply, Negate, Power, Sqrt, Subtract},
        syntax::Expr,
    },
    school::teach::practice::{PracticeRow, RowToken, Solving},
};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StepsView {
    /// The question, and each line since. The signs of the last can be chosen.
    lines: Vec<Vec<LinePiece>>,
    /// The place of the sign that is chosen, and its step.
    chosen: Option<(usize, Message)>,
    is_solved: bool,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum LinePiece {
    Number {
        text: Message,
    },
    /// `at` is its place in the line. An exponent is the sign of its power.
    Sign {
        at: usize,
        label: Message,
        name: String,
    },
    Brackets {
        inside: Vec<LinePiece>,
    },
    Raised {
        inside: Vec<LinePiece>,
    },
    /// What stands under a root.
    Covered {
        inside: Vec<LinePiece>,
    },
    Fraction {
        at: usize,
        top: Vec<LinePiece>,
        bottom: Vec<LinePiece>,
    },
}

impl StepsView {
    pub fn new(solving: &Solving) -> Self {
        let line = |row: &PracticeRow| {
            Drawing { row, has_bars: solving.has_bars }.pieces(0..row.tokens.len())
        };
        Self {
            lines: solving.lines().iter().map(line).collect(),
            chosen: solving.chosen().map(|(at, step)| (at, step.message())),
            is_solved: solving.is_solved(),
        }
    }
}

struct Drawing<'a> {
    row: &'a PracticeRow,
    has_bars: bool,
}

impl Drawing<'_> {
    fn pieces(&self, places: Range<usize>) -> Vec<LinePiece> {
        // `product` is where the pieces since the last plus or minus begin.
        let (mut pieces, mut at, mut product) = (Vec::new(), places.start, 0);
        while at < places.end {
            let mut end = at + 1;
            match &self.row.tokens[at] {
                RowToken::Number(number) => {
                    let text = number.to_string().replace('-', "−");
                    let piece = LinePiece::Number { text: text.into() };
                    pieces.push(if self.row.is_wrapped(at) {
                        LinePiece::Brackets { inside: vec![piece] }
                    } else {
                        piece
                    });
                }
                RowToken::Open | RowToken::Close => {
                    end = self.operand_end(at, false);
                    let mut inside = self.pieces(at + 1..end - 1);
                    let is_fraction = matches!(inside[..], [LinePiece::Fraction { .. }])
                        && self.row.sign(end) != Some(Power);
                    pieces.push(if is_fraction {
                        inside.remove(0)
                    } else {
                        LinePiece::Brackets { inside }
                    });
                }
                &RowToken::Sign(sign) if self.row.is_rpn => pieces.push(button(at, sign)),
                RowToken::Sign(Power) => {
                    end = self.operand_end(at + 1, true);
                    let inside = match self.row.number(at + 1).filter(|_| end == at + 2) {
                        Some(it) => vec![LinePiece::Sign {
                            at,
                            label: it.to_string().into(),
                            name: format!("to the power {it}"),
                        }],
                        None => [button(at, Power)]
                            .into_iter()
                            .chain(self.pieces(at + 1..end))
                            .collect(),
                    };
                    pieces.push(LinePiece::Raised { inside });
                }
                RowToken::Sign(Sqrt) => {
                    end = self.operand_end(at + 1, false);
                    pieces.extend([
                        button(at, Sqrt),
                        LinePiece::Covered { inside: bare(self.pieces(at + 1..end)) },
                    ]);
                }
                RowToken::Sign(Divide) if self.has_bars => {
                    end = self.operand_end(at + 1, true);
                    let (top, bottom) =
                        (bare(pieces.split_off(product)), bare(self.pieces(at + 1..end)));
                    pieces.push(LinePiece::Fraction { at, top, bottom });
                }
                &RowToken::Sign(sign) => {
                    pieces.push(button(at, sign));
                    product = if sign == Add || sign == Subtract { pieces.len() } else { product };
                }
            }
            at = end;
        }
        pieces
    }

    /// The place just past the operand that starts `at`, with or without any powers of it.
    fn operand_end(&self, at: usize, with_powers: bool) -> usize {
        if self.row.sign(at).is_some() {
            return self.operand_end(at + 1, with_powers);
        }
        let end = self.row.partner(at).unwrap_or(at) + 1;
        if with_powers && self.row.sign(end) == Some(Power) {
            self.operand_end(end + 1, true)
        } else {
            end
        }
    }
}

/// `pieces` without brackets round the whole, which a bar or a root makes needless.
fn bare(mut pieces: Vec<LinePiece>) -> Vec<LinePiece> {
    if let [LinePiece::Brackets { inside }] = &mut pieces[..] {
        std::mem::take(inside)
    } else {
        pieces
    }
}

fn button(at: usize, sign: Operator) -> LinePiece {
    let name = match sign {
        Add => "plus",
        Subtract => "minus",
        Multiply => "times",
        Divide => "divided by",
        Negate => "negative",
        Sqrt => "square root",
        _ => "to the power",
    };
    LinePiece::Sign {
        at,
        label: if sign == Power { "↑".into() } else { sign.into() },
        name: name.into(),
    }
}

/// A line without its brackets, into which they are put by tapping.
#[derive(Serialize, TS)]
pub(crate) struct BracketLine(Vec<BracketWord>);

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct BracketWord {
    label: Message,
    typed: String,
    /// Brackets start and end only at numbers.
    is_number: bool,
}

impl BracketLine {
    /// `None` unless `expr` has only whole numbers and the four operations. Any other line is typed.
    pub fn new(expr: &Expr) -> Option<Self> {
        let is_plain =
            expr.operators().all(|sign| matches!(sign, Add | Subtract | Multiply | Divide))
                && expr.literals().all(|(number, _)| number.to_whole().is_some());
        Some(Self::of(&PracticeRow::new(expr, false).filter(|_| is_plain)?))
    }

    pub(super) fn of(row: &PracticeRow) -> Self {
        let word = |token: &RowToken| match token {
            RowToken::Number(it) => Some(BracketWord {
                label: it.to_string().into(),
                typed: it.to_string(),
                is_number: true,
            }),
            &RowToken::Sign(it) => Some(BracketWord {
                label: it.into(),
                typed: it.row().ascii.into(),
                is_number: false,
            }),
            RowToken::Open | RowToken::Close => None,
        };
        Self(row.tokens.iter().filter_map(word).collect())
    }
}
