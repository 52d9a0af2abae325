//! A `let`, and a line for the stack that lasts. `answer` reads every other line that is not code.

use std::sync::Arc;

use super::{
    error::{Mistake, SyntaxError},
    expr::{Expr, FunctionSource},
    grammar::statement::{self as grammar, Head, span_of},
    names::{Definition, LetFunction, Names},
    reader::{ExpressionText, Reader, Reading, StackChange, lex_line},
    scope::Scope,
    wording::diagnose,
};
use crate::lang::diagnostic::{Diagnostic, Message, Span};

const MAX_PARAMETERS: usize = 16;

/// What a `let` says.
#[derive(Debug)]
pub(crate) struct Let<'a> {
    pub name: &'a str,
    pub definition: Definition,
    /// How each spelling with two readings was read.
    pub notes: Vec<Message>,
    pub comment: Option<&'a str>,
}

impl Reader<'_> {
    /// Reads a line that begins with `let`. A function remembers its `file` and `line`, so that an
    /// error in a call can point there.
    pub fn definition<'a>(
        &self,
        text: &'a str,
        file: Option<&str>,
        line: usize,
    ) -> Result<Let<'a>, Diagnostic> {
        let refused = |mistake| diagnose(vec![mistake], text, self.scope());
        let (lexemes, comment) = lex_line(text).map_err(|it| diagnose(it, text, self.scope()))?;
        let (keyword, rest) = lexemes.split_at(lexemes.len().min(1));
        let (head, body) = grammar::definition(rest)
            .ok_or_else(|| refused(SyntaxError::IncompleteLet.at(span_of(keyword))))?;
        let name = checked_name(text, head.name).map_err(refused)?;
        let parameters = checked_parameters(text, &head, MAX_PARAMETERS).map_err(refused)?;
        let defining = head.parameters.is_some().then_some(name);
        let scope = Scope { defining, parameters: &parameters, ..self.scope() };
        let read = ExpressionText { text, lexemes: body, scope }.read(self.notation);
        let Reading { expr: mut body, notes, .. } = read.map_err(|it| diagnose(it, text, scope))?;
        let definition = if parameters.is_empty() {
            Definition::Value(body)
        } else {
            let (file, text) = (file.map(str::to_owned), text.to_owned());
            let source =
                Arc::new(FunctionSource { file, line, text, head: head.span, body: body.span() });
            body.mark_as_body(&source);
            Definition::Function(LetFunction { parameters: parameters.len(), body, source })
        };
        let comment = comment.map(|comment| comment.of(text).trim_start_matches('#').trim());
        Ok(Let { name, definition, notes, comment })
    }

    /// Reads `text` as a change to `stack`, which is given from the bottom.
    pub fn on_stack(&self, text: &str, stack: &[&Expr]) -> Result<StackChange, Diagnostic> {
        let scope = self.scope();
        let read = lex_line(text).and_then(|(lexemes, _)| {
            ExpressionText { text, lexemes: &lexemes, scope }.read_on_stack(self.notation, stack)
        });
        read.map_err(|mistakes| diagnose(mistakes, text, scope))
    }
}

impl FunctionSource {
    /// As they were written: `half(x)` and `x/√4`.
    pub fn head_and_body(&self) -> (&str, &str) {
        (self.head.of(&self.text), self.body.of(&self.text))
    }
}

/// The text at `span`, if it can be a name.
pub(super) fn checked_name(text: &str, span: Span) -> Result<&str, Mistake> {
    let name = span.of(text);
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_word || name.len() > Names::MAX_LENGTH {
        return Err(SyntaxError::BadName.at(span));
    } else if !Names::can_have(name) {
        return Err(SyntaxError::ReservedName.at(span));
    }
    Ok(name)
}

/// The names of up to `limit` parameters; none for a head without brackets.
pub(super) fn checked_parameters<'a>(
    text: &'a str,
    head: &Head,
    limit: usize,
) -> Result<Vec<&'a str>, Mistake> {
    let Some(spans) = &head.parameters else { return Ok(Vec::new()) };
    if !(1..=limit).contains(&spans.len()) {
        return Err(SyntaxError::ParameterCount { limit }.at(head.span));
    }
    let mut names = Vec::new();
    for &span in spans {
        let name = checked_name(text, span)?;
        if names.contains(&name) {
            return Err(SyntaxError::RepeatedParameter.at(span));
        }
        names.push(name);
    }
    Ok(names)
}
