//! The language. Start at [`interpreter`], which runs answers (`syntax`, `answer`, `rules`, `eval`)
//! and `code`, both on the exact numbers of `number`.

pub(crate) mod answer;
pub(crate) mod budget;
pub(crate) mod code;
pub(crate) mod diagnostic;
pub(crate) mod eval;
pub(crate) mod interpreter;
pub(crate) mod number;
pub(crate) mod operator;
pub(crate) mod rules;
pub(crate) mod sort;
pub(crate) mod syntax;
pub(crate) mod toml_file;
