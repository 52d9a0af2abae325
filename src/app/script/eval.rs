//! `eval`.

use super::RightAnswer;
use crate::{
    app::{
        command::{Command, Context, ExpressionWords, Flow},
        output::Failure,
    },
    lang::{
        answer::{Puzzle, Working},
        code::LineKind,
        interpreter::Judged,
        syntax::{lex, no_expression},
    },
};

/// Work out one line: an expression, a claim or code
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours eval '4/.4_'
  fours eval '4,4!+4/' --format json
  fours eval '20 = 4+4+4+4+4' --fours 5
  fours eval 'print factors(2028)'")]
pub(crate) struct Eval {
    #[command(flatten)]
    line: ExpressionWords,
}

impl Command for Eval {
    type Response = Flow;

    const NUMBERS: &'static [&'static str] = &["value", "approx", "counts_as"];

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.require_text_or_json()?;
        let text = self.line.text();
        if lex(&text).is_empty() {
            return Err(no_expression().into());
        } else if LineKind::of(&text) == LineKind::Code && !context.state.interpreter.is_calling() {
            return Ok(Flow::Evaluate(text.lines().map(str::to_owned).collect()));
        } else if !context.state.interpreter.is_calling() {
            return Ok(Flow::Evaluate(vec![text]));
        }
        // Called from code, it takes only an answer or a claim, and changes nothing.
        let puzzle =
            Puzzle { rules: context.rules(), reader: context.reader(), budget: &context.budget };
        let answer = Working::default().read(&text, None, puzzle)?;
        let result = answer.judge(puzzle)?;
        let rules = context.rules();
        context.show(&RightAnswer(&Judged::new(answer, result, rules), rules))?;
        Ok(Flow::DONE)
    }
}
