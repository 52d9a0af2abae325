//! The commands that run lines or look after what they define, and how the lines' results are shown.

mod eval;
mod names;
mod quit;
mod results;
mod run;
mod save;
mod stack;

pub(crate) use self::{
    eval::Eval,
    names::Names,
    quit::Quit,
    results::{Evaluated, Printout, RightAnswer, SoFar, ValueOutsideRules},
    run::{Run, run_file},
    save::Save,
    stack::{ShownStack, Stack},
};
