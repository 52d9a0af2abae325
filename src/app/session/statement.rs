//! Expressions, claims, definitions and steps on the stack. A line that fails changes nothing.

use std::sync::Arc;

use crate::{
    app::{
        command::{Context, board, stack},
        output::{Failure, Output, statement::StatementOutput},
    },
    lang::{
        diagnostic::Diagnostic,
        eval,
        syntax::{Definition, NewFunction, Reading, StackChange},
    },
};

/// An expression, or with a `target` a claim.
pub(super) fn judge(
    target: Option<Reading>,
    Reading { expr, mut notes, .. }: Reading,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    notes.extend(target.iter().flat_map(|target| target.notes.clone()));
    let target = target.as_ref().map(|target| &target.expr);
    let judged = match target {
        Some(target) => eval::judge_claim(&expr, target, rules, &context.budget),
        None => eval::judge(&expr, rules, &context.budget),
    };
    if judged.is_err() {
        context.show_notes(&notes)?;
    }
    let result = &judged?;
    notes.extend(result.tolerance_note(rules));
    context.show(Output::Statement(StatementOutput::Value {
        target,
        expr: &expr,
        result,
        notes: &notes,
    }))?;
    let recorded = board::note_typed(&expr, result, context);
    Arc::make_mut(&mut context.state.names).set_last_result(expr);
    recorded
}

pub(super) fn define(name: &str, value: Reading, context: &mut Context<'_>) -> Result<(), Failure> {
    let (rules, comment) = (context.rules(), value.tree.comment(context.source.text));
    context.show_notes(&value.notes)?;
    let result = &eval::judge_part(&value.expr, rules, &context.budget)?;
    let spent = rules.stock.spent_by(&value.expr);
    let names = Arc::make_mut(&mut context.state.names);
    names
        .define_with_comment(name, Definition::Value(value.expr), comment)
        .map_err(Diagnostic::from)?;
    context.show(Output::Statement(StatementOutput::Defined { name, result, spent }))
}

/// The rules are checked at each call, since what a function spends depends on its arguments.
pub(super) fn define_function(
    new: NewFunction<'_>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let (name, line) = (new.name, context.source);
    context.show_notes(&new.body.notes)?;
    let comment = new.body.tree.comment(line.text);
    let function = new.defined_at(line.file, line.line);
    let (head, body) = (function.source.head.of(line.text), function.source.body.of(line.text));
    let names = Arc::make_mut(&mut context.state.names);
    names
        .define_with_comment(name, Definition::Function(function), comment)
        .map_err(Diagnostic::from)?;
    context.show(Output::Statement(StatementOutput::DefinedFunction { head, body }))
}

pub(super) fn change_stack(change: StackChange, context: &mut Context<'_>) -> Result<(), Failure> {
    let (rules, StackChange { kept, pushed, notes }) = (context.rules(), change);
    let lasting = context.state.stack.get_or_insert_default();
    if let Err(error) = lasting.replace(kept, pushed, rules, &context.budget) {
        context.show_notes(&notes)?;
        return Err(error.into());
    }
    if let Some(top) = lasting.values().last() {
        Arc::make_mut(&mut context.state.names).set_last_result(top.expr.clone());
    }
    stack::show(&notes, context)
}
