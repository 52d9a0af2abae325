//! The values and functions that `let` defines, and the last result.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound::{self, Excluded, Included, Unbounded},
    sync::Arc,
};

use super::expr::{Expr, FunctionSource};
use crate::lang::{
    code::keywords,
    diagnostic::{Diagnostic, Span, excerpt},
    operator::Operator,
};

/// A function from `let`. The names in its body were written out when it was defined, so a later
/// `let` does not change it, and it cannot call itself.
#[derive(Clone, Debug)]
pub(crate) struct LetFunction {
    pub(super) parameters: usize,
    pub(super) body: Expr,
    pub source: Arc<FunctionSource>,
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    Value(Expr),
    Function(LetFunction),
}

impl Definition {
    pub fn expr(&self) -> &Expr {
        match self {
            Self::Value(expr) | Self::Function(LetFunction { body: expr, .. }) => expr,
        }
    }
}

/// The names have no room for another definition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamesFull(Span);

impl From<NamesFull> for Diagnostic {
    fn from(full: NamesFull) -> Self {
        Self::limit("all names together can hold 1,000,000 numbers and operators")
            .at(full.0, "there is no room for this")
            .with_help("use a name again, which frees what it held")
    }
}

/// A name stands for its whole expression, so its digits are spent at every use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    definitions: BTreeMap<String, Definition>,
    /// Every name written backwards, which sorts those with the same ending together.
    reversed: BTreeSet<String>,
    /// What followed the `#` on the line that defined a name.
    comments: BTreeMap<String, String>,
    nodes: usize,
    last_result: Option<Arc<Expr>>,
}

impl Names {
    pub const NONE: &Self = &Self {
        definitions: BTreeMap::new(),
        reversed: BTreeSet::new(),
        comments: BTreeMap::new(),
        nodes: 0,
        last_result: None,
    };
    /// The word for the last result, unless `let` has taken it.
    pub const LAST_RESULT: &str = "ans";
    pub const MAX_LENGTH: usize = 64;
    const MAX_NODES: usize = 1_000_000;

    /// Whether `name` is free for an answer to use: it is no keyword, and no operator.
    pub fn can_have(name: &str) -> bool {
        name != "R"
            && !keywords().any(|keyword| keyword == name)
            && !Operator::from_word(name).is_some_and(Operator::is_reserved)
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(String::as_str)
    }

    pub fn last_result(&self) -> Option<&Expr> {
        self.last_result.as_deref()
    }

    pub fn shared_last_result(&self) -> Option<Arc<Expr>> {
        self.last_result.clone()
    }

    /// Puts back what [`Self::shared_last_result`] gave.
    pub fn restore_last_result(&mut self, expr: Option<Arc<Expr>>) {
        self.last_result = expr;
    }

    pub fn set_last_result(&mut self, expr: Arc<Expr>) {
        self.last_result = Some(expr);
    }

    pub fn comment(&self, name: &str) -> Option<&str> {
        self.comments.get(name).map(String::as_str)
    }

    pub fn define(&mut self, name: &str, expr: Expr) -> Result<(), Diagnostic> {
        Ok(self.define_with_comment(name, Definition::Value(expr), None)?)
    }

    pub fn define_with_comment(
        &mut self,
        name: &str,
        definition: Definition,
        comment: Option<&str>,
    ) -> Result<(), NamesFull> {
        self.replace(name, definition)?;
        match comment {
            Some(comment) => self.comments.insert(name.to_owned(), excerpt(comment)),
            None => self.comments.remove(name),
        };
        Ok(())
    }

    /// Gives `name` a meaning, and returns the one that it had.
    pub fn replace(
        &mut self,
        name: &str,
        new: Definition,
    ) -> Result<Option<Definition>, NamesFull> {
        let freed = self.get(name).map_or(0, |old| old.expr().nodes().len());
        let nodes = self.nodes - freed + new.expr().nodes().len();
        if nodes > Self::MAX_NODES {
            return Err(NamesFull(new.expr().span()));
        }
        self.nodes = nodes;
        self.reversed.insert(reversed(name));
        Ok(self.definitions.insert(name.to_owned(), new))
    }

    /// Puts back what [`Self::replace`] returned.
    pub fn restore(&mut self, name: &str, old: Option<Definition>) {
        let size = |definition: &Definition| definition.expr().nodes().len();
        self.nodes += old.as_ref().map_or(0, size);
        let replaced = match old {
            Some(old) => self.definitions.insert(name.to_owned(), old),
            None => {
                self.reversed.remove(&reversed(name));
                self.definitions.remove(name)
            }
        };
        self.nodes -= replaced.as_ref().map_or(0, size);
    }

    /// The names that `word` could be a misspelling of. One typo leaves the start or the end of a word
    /// whole, so these are its neighbours in the two sorted orders, however many names there are.
    pub(super) fn near(&self, word: &str) -> Vec<String> {
        const EACH_SIDE: usize = 12;
        fn around<'a, I>(
            range: impl Fn(Bounds<'a>) -> I,
            word: &'a str,
        ) -> impl Iterator<Item = I::Item>
        where
            I: DoubleEndedIterator,
        {
            let before = range((Unbounded, Excluded(word))).rev().take(EACH_SIDE);
            before.chain(range((Included(word), Unbounded)).take(EACH_SIDE))
        }
        let backwards = reversed(word);
        let by_start = around(|bounds| self.definitions.range::<str, _>(bounds), word);
        let by_end = around(|bounds| self.reversed.range::<str, _>(bounds), &backwards);
        by_start.map(|(name, _)| name.clone()).chain(by_end.map(|name| reversed(name))).collect()
    }
}

type Bounds<'a> = (Bound<&'a str>, Bound<&'a str>);

fn reversed(name: &str) -> String {
    name.chars().rev().collect()
}
