//! Whether an expression keeps the rules.
//!
//! With `brackets = false`, an answer in RPN must need no brackets in infix, and a minus negates only
//! at the very front. `sqrt(4)` is still allowed, but `sqrt(4+5)` is not. With `order = "kept"`,
//! `use = "at-most"` lets a digit be skipped, and `use = "any"` lets it repeat in its place.

use smallvec::SmallVec;

use super::{Form, Order, RuleSet, Stock, Usage, ValueLimit, Violation};
use crate::lang::{
    diagnostic::{Diagnostic, Span},
    number::{Fault, Meter, Number, Rational},
    operator::{Fixity, Operator, Precedence},
    sort::sort_by_key,
    syntax::{Expr, Item, Literal},
};

/// One digit or tile that an expression spends.
#[derive(Clone, Copy)]
struct Spent {
    piece: u64,
    span: Span,
}

type Pieces = SmallVec<[u64; 8]>;

/// The rules that can be checked without working anything out.
impl RuleSet {
    /// Checks a whole answer: its operators, its numbers and what it spends.
    pub(crate) fn check(&self, expr: &Expr) -> Result<(), Diagnostic> {
        let left = self.check_and_spend(expr)?;
        if self.usage == Usage::Exactly && !left.is_empty() {
            return Err(self.refuse(Violation::UnspentPieces(left.into_vec()), expr.span()));
        }
        if self.refuses_bare_numbers() && !expr.operators().any(works_something_out) {
            return Err(self.refuse(Violation::BareNumber, expr.span()));
        }
        self.uses.iter().try_for_each(|(&operator, &allowed)| {
            let used = places_of(operator, expr).count() as u32;
            if used >= allowed.least {
                return Ok(());
            }
            Err(self.refuse(Violation::OperatorCount { operator, used, allowed }, expr.span()))
        })
    }

    /// Checks a part of an answer, which need not spend everything.
    pub(crate) fn check_part(&self, expr: &Expr) -> Result<(), Diagnostic> {
        self.check_and_spend(expr).map(drop)
    }

    /// Whether `expr` spends its digits or tiles in the order that the rule set gives them.
    pub(crate) fn is_in_order(&self, expr: &Expr) -> bool {
        self.spent(expr).is_ok_and(|spent| self.first_out_of_order(&spent).is_none())
    }

    pub(super) fn refuses_bare_numbers(&self) -> bool {
        self.needs_operator || self.stock == Stock::Target
    }

    /// Gives the pieces that are left over.
    fn check_and_spend(&self, expr: &Expr) -> Result<Pieces, Diagnostic> {
        self.check_operators(expr)?;
        let spent = self.spent(expr)?;
        let mut left: Pieces = match &self.stock {
            Stock::Digits(digits) => digits.iter().copied().map(u64::from).collect(),
            Stock::Tiles(tiles) => SmallVec::from_slice(tiles),
            Stock::Target | Stock::Anything => SmallVec::new(),
        };
        if let Some(foreign) = spent.iter().find(|spent| !left.contains(&spent.piece)) {
            return Err(
                self.refuse(Violation::ForeignPiece(foreign.piece.to_string()), foreign.span)
            );
        }
        self.check_forms(expr)?;
        if self.usage != Usage::Any {
            for (index, one) in spent.iter().enumerate() {
                match left.iter().position(|&piece| piece == one.piece) {
                    Some(position) => drop(left.remove(position)),
                    None => return Err(self.overspent(&spent, index)),
                }
            }
        }
        if self.order == Order::Kept {
            self.check_order(&spent)?;
        }
        if !self.brackets {
            self.check_no_brackets(expr)?;
        }
        Ok(left)
    }

    fn check_operators(&self, expr: &Expr) -> Result<(), Diagnostic> {
        for (index, node) in expr.nodes().iter().enumerate() {
            let Some(operator) = node.item.operator() else { continue };
            if !self.allows(operator) {
                return Err(self.refuse(Violation::Forbidden(operator.into()), node.span));
            }
            let operand = &expr.nodes()[index - 1];
            if !self.limits.may_follow(operator, operand.item.operator().is_none()) {
                return Err(self.refuse(Violation::PercentOnResult, operand.extent));
            }
        }
        for (&operator, &allowed) in &self.uses {
            let mut places: Vec<Span> = places_of(operator, expr).collect();
            sort_by_key(&mut places, |span| span.start);
            if let Some(&extra) = places.get(allowed.most as usize) {
                let used = places.len() as u32;
                return Err(
                    self.refuse(Violation::OperatorCount { operator, used, allowed }, extra)
                );
            }
        }
        Ok(())
    }

    fn check_forms(&self, expr: &Expr) -> Result<(), Diagnostic> {
        if matches!(self.stock, Stock::Tiles(_)) {
            return Ok(());
        }
        // Where no digit is counted, none can be thrown away.
        let is_harmless = |form| form == Form::LeadingZero && self.stock == Stock::Anything;
        let is_lone_digit = |literal: &Literal| literal.is_whole() && literal.digits().len() == 1;
        expr.literals().filter(|(literal, _)| !is_lone_digit(literal)).try_for_each(
            |(literal, span)| {
                let forbidden =
                    Form::needed_by(literal).find(|&form| !self.allows(form) && !is_harmless(form));
                forbidden.map_or(Ok(()), |form| {
                    Err(self.refuse(Violation::Forbidden(form.into()), span))
                })
            },
        )
    }

    fn check_order(&self, spent: &[Spent]) -> Result<(), Diagnostic> {
        let Some(late @ 1..) = self.first_out_of_order(spent) else { return Ok(()) };
        let (Spent { piece, span }, after) = (spent[late], spent[late - 1]);
        Err(self.refuse(
            Violation::OutOfOrder { piece, after: after.piece, after_span: after.span },
            span,
        ))
    }

    fn first_out_of_order(&self, spent: &[Spent]) -> Option<usize> {
        let pieces = self.stock.pieces();
        let may_repeat = self.usage == Usage::Any && self.order == Order::Kept;
        let mut rest = pieces.as_slice();
        spent.iter().position(|one| {
            let place = rest.iter().position(|&piece| piece == one.piece);
            place.inspect(|place| rest = &rest[place + usize::from(!may_repeat)..]).is_none()
        })
    }

    fn check_no_brackets(&self, expr: &Expr) -> Result<(), Diagnostic> {
        if let Some(span) = expr.written_bracket() {
            return Err(self.refuse(Violation::Brackets, span));
        }
        for (index, node) in expr.nodes().iter().enumerate() {
            let operator = node.item.operator();
            if operator == Some(Operator::Negate) && expr.start_of(index) > 0 {
                return Err(self.refuse(Violation::InnerNegation, node.span));
            }
            for (position, operand) in expr.operands(index).into_iter().enumerate() {
                if is_bracketed(expr, index, position) {
                    return Err(self.refuse(Violation::Brackets, expr.nodes()[operand].extent));
                }
            }
        }
        Ok(())
    }

    fn spent(&self, expr: &Expr) -> Result<SmallVec<[Spent; 8]>, Diagnostic> {
        let mut spent = SmallVec::new();
        for (literal, span) in expr.literals() {
            match self.stock {
                Stock::Target | Stock::Anything => break,
                Stock::Tiles(_) => match literal.to_whole() {
                    Some(piece) => spent.push(Spent { piece, span }),
                    None => {
                        return Err(self.refuse(Violation::ForeignPiece(literal.to_string()), span));
                    }
                },
                Stock::Digits(_) => {
                    let digits = literal.digits();
                    // Only a run of plain digits shows where each one stands.
                    let plain = span.range().len() == digits.len();
                    for (&digit, at) in digits.iter().zip(span.start..) {
                        let span = if plain { Span::new(at, at + 1) } else { span };
                        spent.push(Spent { piece: digit.into(), span });
                    }
                }
            }
        }
        Ok(spent)
    }

    /// `spent[extra]` is the first piece that the stock has run out of.
    fn overspent(&self, spent: &[Spent], extra: usize) -> Diagnostic {
        let Spent { piece, span } = spent[extra];
        let alike = |spent: &[Spent]| -> Vec<Span> {
            spent.iter().filter(|one| one.piece == piece).map(|one| one.span).collect()
        };
        let (allowed, used) = (alike(&spent[..extra]), alike(spent).len());
        self.refuse(Violation::TooManyPieces { piece, used, allowed }, span)
    }
}

/// The rules that need a value. The outer error of a step is a failure of the arithmetic.
impl RuleSet {
    /// Checks the operand at `span`, before `operator` is applied to it.
    pub(crate) fn check_operand(
        &self,
        operator: Operator,
        operand: &Number,
        span: Span,
        meter: &mut Meter<'_>,
    ) -> Result<Result<(), Diagnostic>, Fault> {
        self.check_value(self.limits.on_operand(operator), operand, span, meter)
    }

    /// Checks what `operator` has made of the part at `span`.
    pub(crate) fn check_result(
        &self,
        operator: Operator,
        result: &Number,
        span: Span,
        meter: &mut Meter<'_>,
    ) -> Result<Result<(), Diagnostic>, Fault> {
        self.check_value(self.limits.on_result(operator), result, span, meter)
    }

    /// Where each target spends its own digits, checks `expr` against those of what it `made`.
    pub(crate) fn check_own_digits(
        &self,
        expr: &Expr,
        made: Option<&Rational>,
    ) -> Result<(), Diagnostic> {
        if self.stock != Stock::Target {
            return Ok(());
        }
        match made.and_then(|made| Some((made, self.for_target(made).ok()?))) {
            Some((made, rules)) => rules.check(expr).map_err(|error| {
                error.at(expr.span(), format!("this makes {made}, and so spends its digits"))
            }),
            None => Err(self.refuse(Violation::NoOwnDigits, expr.span())),
        }
    }

    fn check_value(
        &self,
        limits: impl IntoIterator<Item = ValueLimit>,
        value: &Number,
        span: Span,
        meter: &mut Meter<'_>,
    ) -> Result<Result<(), Diagnostic>, Fault> {
        for limit in limits {
            if !limit.admits(value, meter)? {
                return Ok(
                    Err(self.refuse(Violation::Value { limit, value: value.brief() }, span)),
                );
            }
        }
        Ok(Ok(()))
    }
}

/// `--25` and `2||5` are still only the number 25.
pub(crate) fn works_something_out(operator: Operator) -> bool {
    !matches!(operator, Operator::Negate | Operator::Join)
}

fn places_of(operator: Operator, expr: &Expr) -> impl Iterator<Item = Span> {
    let nodes = expr.nodes().iter();
    nodes.filter(move |node| node.item.operator() == Some(operator)).map(|node| node.span)
}

/// Whether the result of `inner` can be operand number `position` of `outer` with no brackets.
pub(crate) fn fits_without_brackets(outer: Operator, position: usize, inner: Operator) -> bool {
    let numbers = |count: usize| std::iter::repeat_n(Item::Literal(Literal::whole(1)), count);
    let operand = numbers(position + inner.arity()).chain([Item::Operator(inner)]);
    let items = operand.chain(numbers(outer.arity() - position - 1)).chain([Item::Operator(outer)]);
    Expr::from_postfix(items).is_some_and(|expr| !is_bracketed(&expr, expr.root(), position))
}

/// Whether operand number `position` of node `parent` is printed in brackets that group it, as
/// those of `sqrt(4+5)` do too.
fn is_bracketed(expr: &Expr, parent: usize, position: usize) -> bool {
    let inner = expr.operator_at(expr.operands(parent)[position]);
    let is_loose = inner.is_some_and(|inner| inner.precedence() < Precedence::Prefix);
    is_loose && is_call(expr.operator_at(parent)) || expr.needs_brackets(parent, position)
}

fn is_call(operator: Option<Operator>) -> bool {
    operator.is_some_and(|operator| matches!(operator.row().fixity, Fixity::Call(_)))
}
