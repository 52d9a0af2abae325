//! Expressions to plain text. Whatever is printed reads back as the same expression.

use std::fmt::{self, Write};

use smallvec::{SmallVec, smallvec};

use super::{Dialect, Expr, Item};
use crate::operator::{Fixity, Operator, Precedence};

/// Something still to be printed.
enum Pending {
    Text(&'static str),
    Node(usize),
}

impl Expr {
    /// Whether operand number `position` of node `parent` needs brackets in ASCII infix.
    pub fn needs_brackets(&self, parent: usize, position: usize) -> bool {
        let Item::Operator(outer) = self.nodes()[parent].item else { return false };
        let Item::Operator(inner) = self.nodes()[self.operands(parent)[position]].item else {
            return false;
        };
        let (outside, inside) = (outer.precedence(), inner.precedence());
        match (outer.row().fixity, position) {
            (Fixity::Call(_), _) => false,
            // `(4!)!` keeps its brackets, since `4!!` has two readings.
            (Fixity::Postfix, _) => {
                inside < outside || outer != Operator::Percent && is_factorial(inner)
            }
            (Fixity::Prefix, _) | (Fixity::Infix(Precedence::Power), 0) => inside <= outside,
            (Fixity::Infix(Precedence::Power), _) => inside < Precedence::Negation,
            (Fixity::Infix(_), 0) => inside < outside,
            (Fixity::Infix(_), _) => inside <= outside,
        }
    }

    /// Compact RPN, the dialect in which an answer's length is counted.
    pub fn rpn(&self, dialect: Dialect) -> String {
        let mut text = String::with_capacity(2 * self.nodes().len());
        for item in self.items() {
            match item {
                Item::Literal(literal) => {
                    if text.ends_with(|last: char| last.is_ascii_digit()) {
                        text.push(',');
                    }
                    text.push_str(&literal.compact());
                }
                Item::Operator(operator) => text.push(operator.row().compact),
            }
        }
        // `4!!` alone is also infix, where this dialect would take it for a double factorial.
        if dialect.double_factorial
            && text.trim_start_matches(char::is_numeric).trim_matches(['!', '%']).is_empty()
        {
            return text.replacen("!!", "!,!", 1);
        }
        text
    }

    /// The number of characters in its compact RPN.
    pub fn length(&self) -> usize {
        self.rpn(Dialect::default()).len()
    }

    /// RPN as on a calculator: `4 4 ! + 4 /`.
    pub fn spaced_rpn(&self) -> String {
        let word = |item: &Item| match item {
            Item::Literal(literal) => literal.to_string(),
            Item::Operator(Operator::DoubleFactorial) => "dfact".to_owned(),
            Item::Operator(operator) => operator.key().to_owned(),
        };
        self.items().map(word).collect::<Vec<_>>().join(" ")
    }

    /// Schedules the pieces of an operator's node, last first.
    fn schedule(&self, index: usize, operator: Operator, pending: &mut SmallVec<[Pending; 32]>) {
        use Pending::{Node, Text};
        let (row, operands) = (operator.row(), self.operands(index));
        let operand = |pending: &mut SmallVec<[Pending; 32]>, position: usize| {
            if self.needs_brackets(index, position) {
                pending.extend([Text(")"), Node(operands[position]), Text("(")]);
            } else {
                pending.push(Node(operands[position]));
            }
        };
        match row.fixity {
            Fixity::Infix(_) => {
                operand(pending, 1);
                if row.ascii.starts_with(char::is_alphabetic) {
                    pending.extend([Text(" "), Text(row.ascii), Text(" ")]);
                } else {
                    pending.push(Text(row.ascii));
                }
                operand(pending, 0);
            }
            Fixity::Prefix => {
                operand(pending, 0);
                pending.push(Text(row.ascii));
            }
            Fixity::Postfix => {
                pending.push(Text(row.ascii));
                operand(pending, 0);
            }
            Fixity::Call(_) => {
                pending.push(Text(")"));
                for (position, &node) in operands.iter().enumerate().rev() {
                    pending.extend([Node(node), Text(if position == 0 { "(" } else { "," })]);
                }
                pending.push(Text(row.ascii));
            }
        }
    }
}

fn is_factorial(operator: Operator) -> bool {
    matches!(operator, Operator::Factorial | Operator::DoubleFactorial)
}

/// ASCII infix, with only the brackets that are needed.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(4 * self.nodes().len());
        let mut pending: SmallVec<[Pending; 32]> = smallvec![Pending::Node(self.root())];
        while let Some(next) = pending.pop() {
            match next {
                Pending::Text(piece) => text.push_str(piece),
                Pending::Node(index) => match &self.nodes()[index].item {
                    Item::Literal(literal) => write!(text, "{literal}")?,
                    Item::Operator(operator) => self.schedule(index, *operator, &mut pending),
                },
            }
        }
        f.pad(&text)
    }
}
