//! The spellings that have two readings.
//!
//! Where one reading is much the likelier, the grammar has given it, and an [`Assumption`] says so.
//! Where neither is, the line is refused with an [`Ambiguity`], which shows how to write each.

use super::{
    dialect::Dialect,
    error::{Ambiguity, Mistake, SyntaxError},
    expr::Style,
    tree::{NodeKind, Tree, TreeNode},
};
use crate::lang::{
    diagnostic::Span,
    operator::{Fixity, Operator},
};

/// The reading that was chosen for a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assumption {
    /// `4/4(4+4)` is `(4/4)*(4+4)`.
    ProductAfterDivision,
    /// `4^4(4)` is `(4^4)*4`.
    ProductAfterPower,
    /// `4%(4)` is `4%*4`, under rules that have no remainder.
    ProductAfterPercent,
    /// `.4(4)` is `.4*4` in a puzzle.
    ProductAfterDecimal(Span),
    /// `4R4` is `4*sqrt(4)`.
    RootAfterValue,
    /// `log` or `root` with one operand is `meant`.
    OneOperand { typed: Operator, meant: Operator },
    /// `!4`
    Subfactorial,
    /// `4!!`, under rules that have the double factorial.
    DoubleFactorial,
    /// `4!!`, under other rules.
    TwoFactorials,
    /// `4!!!`, under those other rules.
    ThreeFactorials,
    /// `.444...` is the literal with this index.
    Recurring { typed: Span, literal: u32 },
}

/// What was assumed in reading `tree`, each thing once; or its first ambiguity.
pub(super) fn assumptions(
    tree: &Tree,
    text: &str,
    dialect: Dialect,
    is_infix: bool,
) -> Result<Vec<Assumption>, Mistake> {
    /// More notes than this on one line would hide the result.
    const MAX_NOTES: usize = 4;
    let (review, mut all) = (Review { tree, text, dialect, is_infix }, Vec::new());
    for index in 0..tree.nodes().len() {
        if let Some(assumed) = review.node(index)?
            && all.len() < MAX_NOTES
            && !all.contains(&assumed)
        {
            all.push(assumed);
        }
    }
    Ok(all)
}

type Finding = Result<Option<Assumption>, Mistake>;

struct Review<'a> {
    tree: &'a Tree,
    text: &'a str,
    dialect: Dialect,
    is_infix: bool,
}

fn refuse(ambiguity: Ambiguity, left: Span, right: Span) -> Finding {
    Err(SyntaxError::Ambiguous { ambiguity, left, right }.at(left.to(right)))
}

impl Review<'_> {
    #[inline]
    fn node(&self, index: usize) -> Finding {
        use Operator::*;
        let TreeNode { kind, span, .. } = self.tree.nodes()[index];
        let is_typed = |word: &str| span.of(self.text).eq_ignore_ascii_case(word);
        let assume = |assumption| Ok(Some(assumption));
        match kind {
            NodeKind::Number(literal) if self.tree.literal(literal).recurring() > 0 => {
                Ok(self.recurring(literal, span))
            }
            NodeKind::Operator(Factorial | DoubleFactorial, _) => self.factorials(index),
            _ if !self.is_infix => Ok(None),
            NodeKind::Operator(_, Style::Juxtaposed) => self.product(index),
            NodeKind::Operator(Add, Style::Layout) => self.mixed_number(index),
            NodeKind::Operator(Add | Subtract | Multiply, _) if self.dialect.is_calculator => {
                self.calculator_habit(index)
            }
            NodeKind::Operator(meant @ Lg, _) if is_typed("log") => {
                assume(Assumption::OneOperand { typed: Log, meant })
            }
            NodeKind::Operator(meant @ Sqrt, _) if is_typed("root") => {
                assume(Assumption::OneOperand { typed: Root, meant })
            }
            NodeKind::Operator(Subfactorial, _) if is_typed("!") => {
                assume(Assumption::Subfactorial)
            }
            _ => Ok(None),
        }
    }

    /// The nodes up to the left operand of node `index`, and its right operand.
    fn operands(&self, index: usize) -> (&[TreeNode], TreeNode) {
        let (nodes, right) = (&self.tree.nodes()[..index], self.tree.nodes()[index - 1]);
        let in_right = nodes.iter().rev().take_while(|node| node.span.start >= right.extent.start);
        (&nodes[..(index - in_right.count()).max(1)], right)
    }

    /// `.444...` and `.16...`, where it is not plain which digits recur.
    fn recurring(&self, literal: u32, span: Span) -> Option<Assumption> {
        let typed = span.of(self.text);
        let decimals = typed.trim_start_matches(char::is_numeric).matches(char::is_numeric).count();
        let has_dots = typed.ends_with(['.', '…', '⋯']) || typed.ends_with("dots");
        (has_dots && decimals > 1).then_some(Assumption::Recurring { typed: span, literal })
    }

    fn factorials(&self, index: usize) -> Finding {
        const BANGS: [char; 2] = ['!', '‼'];
        let TreeNode { span, extent, .. } = self.tree.nodes()[index];
        let is_pair = matches!(span.of(self.text), "!!" | "‼" | "！！");
        if !is_pair || self.text[..span.start].ends_with(BANGS) {
            return Ok(None);
        }
        let after = &self.text[span.end..];
        let more = after.len() - after.trim_start_matches(BANGS).len();
        Ok(Some(match (self.dialect.double_factorial, more > 0) {
            (true, false) => Assumption::DoubleFactorial,
            (false, false) => Assumption::TwoFactorials,
            (false, true) => Assumption::ThreeFactorials,
            (true, true) => {
                let bangs = Span::new(span.start, span.end + more);
                return refuse(Ambiguity::Factorials, Span::new(extent.start, span.start), bangs);
            }
        }))
    }

    /// A product with no sign.
    fn product(&self, index: usize) -> Finding {
        let (before, right) = self.operands(index);
        // Backwards from the left factor come the operators that end where it ends, outermost
        // first. The innermost sign between two values, and the value after it, are wanted.
        let (mut sign, mut at) = (None, before.len() - 1);
        let mut factor = before[at];
        while let NodeKind::Operator(
            operator,
            style @ (Style::Sign | Style::Juxtaposed | Style::Bare),
        ) = before[at].kind
            && (style == Style::Bare || operator.row().fixity != Fixity::Postfix)
        {
            at -= 1;
            if operator.arity() == 2 {
                (sign, factor) = (Some(operator), before[at]);
            }
        }
        let (last, second) = (before[at], right.extent.of(self.text));
        let touches = last.extent.end == right.extent.start;
        let is_bracketed_digits = (second.strip_prefix('(').and_then(|it| it.strip_suffix(')')))
            .is_some_and(|inside| inside.bytes().all(|byte| byte.is_ascii_digit()));
        let is_function = second.starts_with(|first: char| first.is_alphabetic() || first == '√');
        Ok(match last.kind {
            NodeKind::Operator(Operator::Percent, _) if self.dialect.allows(Operator::Modulo) => {
                return refuse(Ambiguity::Percent, before[at - 1].extent, right.extent);
            }
            NodeKind::Operator(Operator::Percent, _) => Some(Assumption::ProductAfterPercent),
            NodeKind::Operator(Operator::Power, Style::Layout)
                if touches && second.starts_with('√') && last.span.end == last.extent.end =>
            {
                return refuse(Ambiguity::Degree, last.span, right.extent);
            }
            NodeKind::Number(literal)
                if touches && is_bracketed_digits && self.may_recur(literal) =>
            {
                if self.dialect.is_calculator {
                    return refuse(Ambiguity::Period, last.extent, right.extent);
                }
                Some(Assumption::ProductAfterDecimal(last.extent.to(right.extent)))
            }
            _ => match sign {
                Some(Operator::Divide) if touches && is_function => {
                    return refuse(Ambiguity::Divisor, factor.extent, right.extent);
                }
                Some(Operator::Divide) => Some(Assumption::ProductAfterDivision),
                Some(Operator::Power) => Some(Assumption::ProductAfterPower),
                _ => {
                    let word = second.split(|c: char| !c.is_ascii_alphabetic()).next();
                    (word == Some("R")).then_some(Assumption::RootAfterValue)
                }
            },
        })
    }

    fn may_recur(&self, literal: u32) -> bool {
        let literal = self.tree.literal(literal);
        !literal.is_whole() && literal.recurring() == 0
    }

    /// The fraction of a mixed number is less than 1, so `4\frac44` may well be a product.
    fn mixed_number(&self, index: usize) -> Finding {
        let [.., whole, top, bottom, fraction] = self.tree.nodes()[..index] else {
            return Ok(None);
        };
        let value = |node: TreeNode| match node.kind {
            NodeKind::Number(literal) => self.tree.literal(literal).to_whole(),
            _ => None,
        };
        if value(top).zip(value(bottom)).is_some_and(|(top, bottom)| top < bottom) {
            return Ok(None);
        }
        refuse(Ambiguity::MixedNumber, whole.extent, fraction.extent)
    }

    /// `1000+5%` and `0x44` are plain arithmetic in a puzzle, but not on other calculators.
    fn calculator_habit(&self, index: usize) -> Finding {
        let (node, last) = (self.tree.nodes()[index], self.tree.nodes()[index - 1]);
        let is_percent =
            |node: TreeNode| matches!(node.kind, NodeKind::Operator(Operator::Percent, _));
        let is_x = matches!(node.span.of(self.text), "x" | "X");
        let is_sum = !matches!(node.kind, NodeKind::Operator(Operator::Multiply, _));
        if !(is_x || is_sum && is_percent(last)) {
            return Ok(None);
        }
        let (before, right) = self.operands(index);
        let left = before[before.len() - 1];
        if is_sum {
            let is_of_percentages = left.extent.of(self.text).ends_with('%');
            return if is_of_percentages {
                Ok(None)
            } else {
                refuse(Ambiguity::Increase, left.extent, right.extent)
            };
        }
        let zero = Span::new(node.span.start.saturating_sub(1), node.span.start);
        let digits = self.text[node.span.end..].bytes().take_while(u8::is_ascii_digit).count();
        let is_lone_zero =
            before.iter().rev().any(|node| node.span == zero) && zero.of(self.text) == "0";
        if digits > 0 && is_lone_zero {
            return refuse(
                Ambiguity::Hexadecimal,
                zero,
                Span::new(0, digits).shifted(node.span.end),
            );
        }
        Ok(None)
    }
}
