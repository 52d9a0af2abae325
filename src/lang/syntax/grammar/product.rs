//! The note for a product with no sign, where its writer may have meant something else.

use crate::lang::{
    operator::{Fixity, Operator},
    syntax::{
        dialect::Dialect,
        expr::Style,
        tree::{NodeKind, TreeNode},
    },
};

/// The note for the product at byte `position`, whose two operands are the last of `nodes`.
pub(super) fn product_note(
    nodes: &[TreeNode],
    position: usize,
    dialect: Dialect,
) -> Option<&'static str> {
    // Backwards from the left factor come the operators that end where it ends, outermost first.
    let left = nodes.iter().rev().skip_while(|node| node.extent.start >= position);
    let mut last_sign = None;
    for node in left {
        match node.kind {
            NodeKind::Operator(Operator::Negate, _) | NodeKind::Operator(_, Style::Bare) => {}
            NodeKind::Operator(sign, Style::Sign | Style::Juxtaposed) => {
                let is_postfix = sign.row().fixity == Fixity::Postfix;
                if !is_postfix || sign == Operator::Percent {
                    last_sign = Some(sign);
                }
                if is_postfix {
                    break;
                }
            }
            _ => break,
        }
    }
    match last_sign? {
        Operator::Divide => {
            Some("a/b(c) was read as (a/b)*c, from left to right; for a/(b*c), write the brackets")
        }
        Operator::Power => Some("a^b(c) was read as (a^b)*c; for a^(b*c), write the brackets"),
        Operator::Percent if dialect.allows(Operator::Modulo) => {
            Some("`%` is per cent, so a%(b) was read as a/100*b; the remainder is a mod b")
        }
        Operator::Percent => {
            Some("`%` is per cent and not a remainder, so a%(b) was read as a/100*b")
        }
        _ => None,
    }
}
