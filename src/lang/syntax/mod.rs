//! Text to expressions, and back.
//!
//! `lexer` splits a line into lexemes. `spelling` makes tokens of them for one notation, `grammar`
//! makes a `tree` of the tokens, `ambiguity` checks that it has one reading, and `lower` makes a
//! flat `expr` of it. `reader` tries the notations in turn,
//! and `wording` words the mistakes of the likeliest. `print` goes back.

mod ambiguity;
mod define;
mod definition;
mod dialect;
mod error;
mod expr;
mod grammar;
mod lexer;
mod literal;
mod lower;
pub(crate) mod misreading;
mod names;
mod print;
mod reader;
mod region;
mod scope;
mod spelling;
mod stack_word;
mod token;
mod tree;
mod wording;

pub(crate) use define::define_operator;
pub(crate) use dialect::Dialect;
pub(crate) use error::SyntaxError;
pub(crate) use expr::{Expr, Item, Style};
pub(crate) use lexer::{Lexeme, LexemeKind, lex};
pub(crate) use literal::Literal;
pub(crate) use names::Names;
pub(crate) use print::{Markup, Printer};
pub(crate) use reader::{Notation, Reader, Reading};
pub(crate) use region::Region;

pub(crate) use self::{
    definition::Let,
    names::Definition,
    print::StandIn,
    reader::{MAX_LINE_BYTES, StackChange},
    spelling::RECURRING_WORDS,
    stack_word::StackWord,
    wording::no_expression,
};
