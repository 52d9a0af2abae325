//! What the words of a line stand for.

use super::{
    dialect::Dialect,
    expr::Expr,
    names::{Definition, LetFunction, Names},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning<'a> {
    Value(&'a Expr),
    Function(&'a LetFunction),
    /// A parameter of the function that is being defined, by position.
    Parameter(usize),
}

/// All that a word is looked up in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope<'a> {
    pub dialect: Dialect,
    pub names: &'a Names,
    /// The function or operator that is being defined, if one is.
    pub defining: Option<&'a str>,
    pub parameters: &'a [&'a str],
}

impl<'a> Scope<'a> {
    pub fn new(dialect: Dialect, names: &'a Names) -> Self {
        Self { dialect, names, defining: None, parameters: &[] }
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning<'a>> {
        if let Some(position) = self.parameters.iter().position(|parameter| *parameter == name) {
            return Some(Meaning::Parameter(position));
        }
        match self.names.get(name) {
            Some(Definition::Value(expr)) => Some(Meaning::Value(expr)),
            Some(Definition::Function(function)) => Some(Meaning::Function(function)),
            None if name == Names::LAST_RESULT => self.names.last_result().map(Meaning::Value),
            None => None,
        }
    }
}
