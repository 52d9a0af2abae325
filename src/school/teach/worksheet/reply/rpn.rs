//! Marks a conversion to or from RPN by its steps. Among fours, equal values are often chance.

use super::{
    error::{ReplyError, slip_of},
    sides,
};
use crate::{
    lang::{
        diagnostic::{Diagnostic, Message},
        operator::Operator::{self, Add, Multiply},
        sort::sort,
        syntax::{Expr, Item, Notation},
    },
    school::marking::{Mark, Slip},
};

/// `wanted` is the notation that the reply must be in.
pub(super) fn mark(reply: &str, asked: &Expr, wanted: Notation) -> Result<Mark, Diagnostic> {
    let other = if wanted == Notation::Rpn { Notation::Infix } else { Notation::Rpn };
    let is_in_other = || sides::read(reply, other).is_ok_and(|sides| !sides.is_empty());
    let given = match sides::read(reply, wanted).map(|sides| sides.into_iter().next()) {
        Ok(Some(given)) => given,
        _ if is_in_other() => return Err(ReplyError::WrongNotation(wanted).about(reply)),
        Ok(None) => return Err(ReplyError::OtherItems.about(reply)),
        Err(error) => return Err(error),
    };
    if !given.has_the_items_of(asked) {
        return Err(ReplyError::OtherItems.about(reply));
    }
    let is_commutative = |operator| matches!(operator, Add | Multiply);
    if normal_form(&given, is_commutative) == normal_form(asked, is_commutative) {
        let is_in_order = given.literals().map(|it| it.0).eq(asked.literals().map(|it| it.0));
        if !is_in_order {
            return Err(ReplyError::NumbersReordered.about(reply));
        }
        return Ok(Mark::from_check(Ok(())));
    }
    let (infix, rpn) = if wanted == Notation::Rpn { (asked, &given) } else { (&given, asked) };
    let mark = ReplyError::OtherCalculation.mark(reply);
    Ok(match slip(infix, rpn, wanted) {
        Some((slip, cause)) => mark.with_slip(slip, cause),
        None => mark,
    })
}

/// Why a pupil took `infix` and `rpn` to be the same.
fn slip(infix: &Expr, rpn: &Expr, wanted: Notation) -> Option<(Slip, Message)> {
    let misread = infix.misreadings().iter().filter(|it| it.expr == *rpn).find_map(slip_of);
    misread.or_else(|| {
        let (slip, cause) = match wanted {
            _ if normal_form(infix, |_| true) == normal_form(rpn, |_| true) => {
                (Slip::SwappedOperands, "an operator has its two values the wrong way round")
            }
            _ if infix.unbracketed() != rpn.unbracketed() => return None,
            Notation::Rpn => (Slip::Brackets, "the steps are not grouped as in the question"),
            _ => (Slip::Brackets, "it would be right with brackets in the right places"),
        };
        Some((slip, cause.into()))
    })
}

/// A text that is the same for expressions that differ only in how a run of `+` or of `*` is
/// grouped, and in the order of the operands of operators that are `unordered`.
fn normal_form(expr: &Expr, unordered: fn(Operator) -> bool) -> String {
    // Each part is its last item, and the texts of that item's operands.
    let text = |(item, operands): (&Item, Vec<String>)| {
        format!("{}({})", item.spaced_rpn(), operands.join(","))
    };
    let mut parts: Vec<(&Item, Vec<String>)> = Vec::new();
    for (node, item) in expr.items().enumerate() {
        let mut operands = Vec::new();
        for part in parts.split_off(parts.len() - expr.operands(node).len()) {
            match item {
                Item::Operator(Add | Multiply) if part.0 == item => operands.extend(part.1),
                _ => operands.push(text(part)),
            }
        }
        if item.operator().is_some_and(unordered) {
            sort(&mut operands);
        }
        parts.push((item, operands));
    }
    parts.into_iter().map(text).collect()
}
