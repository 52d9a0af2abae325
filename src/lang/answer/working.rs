//! From a typed text, and the steps typed before it, to the one expression that is judged.

use super::{
    Chain, Known, MAX_STEPS, Puzzle, Remark, Step, chain::Equation, chains, join, matching::exact,
};
use crate::lang::{
    diagnostic::{Diagnostic, ErrorKind, Message, Span, math, message},
    eval::{self, Evaluation},
    number::Rational,
    operator::Operator,
    syntax::{Expr, Item, Literal, Notation, Reader, Reading},
};

/// More than any working has, and few enough to read one by one.
const MAX_SIDES: usize = 4 * MAX_STEPS;

/// The true steps of earlier lines, on which a later answer may build.
#[derive(Clone, Debug, Default)]
pub(crate) struct Working {
    /// Oldest first, each with whether its result was written after an `=`.
    steps: Vec<(Step, bool)>,
}

/// What a typed text comes to.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// Its spans point into `joined` if there is one, and else into the text.
    pub expr: Expr,
    /// What the text says that it makes, unless a target was asked for.
    pub claimed: Option<Expr>,
    pub notation: Notation,
    /// The text of `expr`, if that was joined from several steps.
    pub joined: Option<String>,
    /// How each spelling with two readings was read.
    pub notes: Vec<Message>,
    pub remarks: Vec<Remark>,
    /// The last step as it was typed, if that is not `expr`, and its result if that was written.
    last: (Option<Expr>, Option<Rational>),
    /// The other steps of the text.
    others: Vec<Step>,
}

/// One equation of the text, with its expression read.
struct Written {
    reading: Reading,
    is_run: bool,
    result: Option<(Rational, Span)>,
}

impl Working {
    /// Reads an expression, a claim or working in steps. `asked` is the question's target, if it
    /// has one. An error points into `text`.
    pub fn read(
        &self,
        text: &str,
        asked: Option<&Rational>,
        puzzle: Puzzle,
    ) -> Result<Answer, Diagnostic> {
        if let Some(answer) = asked.is_none().then(|| plain_claim(text, puzzle)).flatten() {
            return self.build_on(answer, true, false, puzzle);
        }
        let chains = if text.contains(['=', '＝']) { chains(text, puzzle) } else { Vec::new() };
        if chains.iter().map(Vec::len).sum::<usize>() > MAX_SIDES {
            return Err(Diagnostic::limit(format!("working can have at most {MAX_STEPS} steps")));
        }
        let (mut written, mut remarks) = (Vec::new(), Vec::new());
        for sides in &chains {
            let chain = Chain::new(sides.iter().map(|side| side.of(text)), puzzle);
            if let (&[left, right], None) = (&sides[..], asked)
                && chains.len() == 1
                && !chain.has_number()
            {
                return self.equality(text, [left, right], puzzle);
            }
            let equations = chain.read(asked.map_or(Known::Nothing, Known::Given), puzzle);
            let start = written.len();
            for Equation { side, run, result, remarks: own, .. } in equations {
                // A number on a line of its own may end some working, but claims nothing by itself.
                let side = side.or((chains.len() > 1).then_some(0));
                let side = side.ok_or_else(|| lone_target(sides[0]))?;
                let mut reading = puzzle.reader.expression_in(text, sides[side])?;
                let is_run = run.is_some();
                reading.expr = run.unwrap_or(reading.expr);
                written.push(Written {
                    reading,
                    is_run,
                    result: result.map(|(it, at)| (it, sides[at])),
                });
                own.into_iter().for_each(|remark| remark.add_to(&mut remarks));
            }
            check_equal(&written[start..], puzzle, &mut remarks);
        }
        let Some(last) = take_last(&mut written, asked, puzzle) else {
            let answer = Answer::of(puzzle.reader.expression(text)?);
            return self.build_on(answer, asked.is_some(), false, puzzle);
        };
        let claimed = last.result.as_ref().filter(|_| asked.is_none());
        let claimed =
            claimed.map(|(number, side)| as_expr(number, side.of(text), puzzle)).transpose()?;
        let mut answer = Answer { claimed, remarks, ..Answer::of(last.reading) };
        answer.last.1 = last.result.map(|result| result.0);
        for Written { reading, result, .. } in written {
            answer.notes.extend(reading.notes);
            let result = result.map(|it| it.0).or_else(|| exact(&reading.expr, puzzle));
            answer.others.extend(result.map(|it| Step::new(reading.expr, it, true, puzzle)));
        }
        let is_claim = asked.is_some() || answer.claimed.is_some();
        self.build_on(answer, is_claim, last.is_run, puzzle)
    }

    /// Reads two expressions that are said to be equal. The left is the target, unless the right
    /// is a name for one number.
    fn equality(&self, text: &str, sides: [Span; 2], puzzle: Puzzle) -> Result<Answer, Diagnostic> {
        let (mut target, mut answer) = match sides
            .map(|side| puzzle.reader.expression_in(text, side))
        {
            [Ok(left), Ok(right)] => (left, right),
            [Err(left), Err(right)] => {
                let others = [left.others(), std::slice::from_ref(&right), right.others()].concat();
                return Err(left.with_others(others));
            }
            [Err(error), _] | [_, Err(error)] => return Err(error),
        };
        let is_number = |side: &Reading| side.expr.operators().all(|it| it == Operator::Negate);
        if is_number(&answer) && !is_number(&target) {
            (target, answer) = (answer, target);
        }
        answer.notes.append(&mut target.notes);
        self.build_on(
            Answer { claimed: Some(target.expr), ..Answer::of(answer) },
            true,
            false,
            puzzle,
        )
    }

    /// Puts steps in place of their results in `answer`. A bare expression, which `is_claim`
    /// denies, builds only on results that were written out.
    fn build_on(
        &self,
        mut answer: Answer,
        is_claim: bool,
        is_run: bool,
        puzzle: Puzzle,
    ) -> Result<Answer, Diagnostic> {
        let earlier = self.steps.iter().rev().filter(|(_, is_stated)| is_claim || *is_stated);
        let steps: Vec<&Step> = answer.others.iter().rev().chain(earlier.map(|it| &it.0)).collect();
        let matching = if steps.is_empty() { None } else { join(&answer.expr, &steps, puzzle) };
        for (at, step) in steps[..answer.others.len()].iter().enumerate().rev() {
            let is_used = matching.as_ref().is_some_and(|it| it.used.contains(&at));
            let unused = || (!is_used).then(|| Remark::Unused(step.expr.clone()));
            if let Some(remark) = step.fault().or_else(unused) {
                remark.add_to(&mut answer.remarks);
            }
        }
        if let Some(expr) =
            matching.map(|it| it.expr).or_else(|| is_run.then(|| answer.expr.clone()))
        {
            let text = puzzle.print(&expr);
            let read = puzzle.reader.expression(&text).map_err(|error| error.in_argument(&text))?;
            answer.last.0 = Some(std::mem::replace(&mut answer.expr, read.expr));
            answer.remarks.insert(0, Remark::Joined(expr));
            answer.joined = Some(text);
        }
        Ok(answer)
    }

    /// Remembers the steps of `answer`, if they are true and within the rules. It gives the value
    /// if the text was an equation that leaves something to spend, and so may be a step on the way.
    pub fn keep(&mut self, answer: &Answer, puzzle: Puzzle) -> Option<Rational> {
        let (last, stated) = (answer.last.0.as_ref().unwrap_or(&answer.expr), &answer.last.1);
        if answer.false_step().is_some() || !puzzle.allows(&answer.expr) {
            return None;
        }
        let value = puzzle.values(&answer.expr).pop()?.as_rational().cloned();
        let value = value.filter(|value| stated.as_ref().is_none_or(|stated| stated == value))?;
        let others = answer.others.iter().map(|step| (step.clone(), true));
        let last = (Step::new(last.clone(), value.clone(), false, puzzle), stated.is_some());
        self.steps.extend(others.chain([last]));
        self.steps.iter_mut().for_each(|(step, _)| step.is_expected = false);
        self.steps.drain(..self.steps.len().saturating_sub(MAX_STEPS));
        (stated.is_some() && !puzzle.is_spent_by(&answer.expr)).then_some(value)
    }
}

impl Answer {
    fn of(Reading { expr, notation, notes, .. }: Reading) -> Self {
        let (remarks, others) = (Vec::new(), Vec::new());
        Self {
            expr,
            claimed: None,
            notation,
            joined: None,
            notes,
            remarks,
            last: (None, None),
            others,
        }
    }

    /// Checks the answer against the rules, against what it claims, and for false steps.
    pub fn judge(&self, Puzzle { rules, budget, .. }: Puzzle) -> Result<Evaluation, Diagnostic> {
        let result = match &self.claimed {
            Some(target) => eval::judge_claim(&self.expr, target, rules, budget),
            None => eval::judge(&self.expr, rules, budget),
        };
        let result = result.map_err(|error| self.locate(error))?;
        self.false_step().map_or(Ok(result), Err)
    }

    /// Makes `error`, whose spans are those of `expr`, carry the joined text that they point into.
    pub fn locate(&self, error: Diagnostic) -> Diagnostic {
        self.joined.iter().fold(error, |error, text| error.in_argument(text))
    }

    /// The first step that does not make what it says.
    pub fn false_step(&self) -> Option<Diagnostic> {
        let remark = self.remarks.iter().find(|remark| remark.is_false_step())?;
        Some(Diagnostic::new(ErrorKind::Claim, remark.message()))
    }

    /// All that is to be said beside the verdict. A false step is a verdict of its own.
    pub fn all_notes(&self) -> Vec<Message> {
        let remarks = self.remarks.iter().filter(|remark| !remark.is_false_step());
        self.notes.iter().cloned().chain(remarks.map(Remark::message)).collect()
    }

    /// A line that means the same with no steps before it, if the answer was joined.
    pub fn line(&self) -> Option<String> {
        let claimed = self.claimed.as_ref().map(|target| format!("{target} = "));
        Some(claimed.unwrap_or_default() + self.joined.as_ref()?)
    }
}

fn lone_target(side: Span) -> Diagnostic {
    Diagnostic::syntax("a claim needs something on each side of `=`")
        .at(side, "this has no answer beside it")
        .with_help(message!("write it like this: {}", math("7 = 44/4 - 4")))
}

/// Reads a claim such as `7 = 44/4 - 4`: a whole number, and one expression with nothing in it that
/// could separate steps. Most lines of a script are such, and this spares cutting them into chains.
fn plain_claim(text: &str, puzzle: Puzzle) -> Option<Answer> {
    let equals = text.bytes().position(|byte| byte == b'=')?;
    let (target, right) = (text[..equals].trim_ascii().parse::<u64>().ok()?, &text[equals + 1..]);
    if right.bytes().any(|byte| matches!(byte, b',' | b';' | b'|' | b'=' | b'#' | b'\n')) {
        return None;
    }
    let start = text.len() - right.trim_ascii_start().len();
    let side = Span::new(start, text.trim_ascii_end().len().max(start));
    let reading = puzzle.reader.expression_in(text, side).ok()?;
    // A number such as `-3/2` or `73 (2)` may be the target, and `and` and `or` may be English.
    let is_work = |it| !matches!(it, Operator::Negate | Operator::Divide | Operator::Multiply);
    let is_english = |it| matches!(it, Operator::And | Operator::Or);
    if !reading.expr.operators().any(is_work) || reading.expr.operators().any(is_english) {
        return None;
    }
    let claimed = Expr::from_postfix([Item::Literal(Literal::whole(target))]);
    Some(Answer { claimed, last: (None, Some(target.into())), ..Answer::of(reading) })
}

/// The result `number`, as it was `typed` if that is an expression too.
fn as_expr(number: &Rational, typed: &str, puzzle: Puzzle) -> Result<Expr, Diagnostic> {
    let whole = typed.parse().ok().map(|whole| [Item::Literal(Literal::whole(whole))]);
    if let Some(expr) = whole.and_then(Expr::from_postfix) {
        return Ok(expr);
    }
    // A target such as -3/2 is written the same when the answers must be RPN.
    let reader = Reader { notation: Notation::Infix, ..puzzle.reader };
    Ok(reader.expression(typed).or_else(|_| reader.expression(&number.to_string()))?.expr)
}

/// Notes a false `=` between two answers of one chain, as in `4*4 = 4+4`.
fn check_equal(chain: &[Written], puzzle: Puzzle, remarks: &mut Vec<Remark>) {
    for pair in chain.windows(2).filter(|pair| pair[0].result.is_none()) {
        let [step, next] = [0, 1].map(|at| &pair[at].reading.expr);
        if let (Some(value), Some(other)) = (exact(step, puzzle), exact(next, puzzle))
            && value != other
        {
            Remark::FalseStep { step: step.clone(), value, stated: next.to_string() }
                .add_to(remarks);
        }
    }
}

/// Takes out the step that finishes the working. That is the last one to make what was `asked`,
/// or else the last of all, unless the working runs backward from its first line.
fn take_last(
    written: &mut Vec<Written>,
    asked: Option<&Rational>,
    puzzle: Puzzle,
) -> Option<Written> {
    if written.len() < 2 {
        return written.pop();
    }
    let step = |one: &Written| {
        let expr = &one.reading.expr;
        let result = one.result.as_ref().map(|it| it.0.clone()).or_else(|| exact(expr, puzzle))?;
        Some(Step::new(expr.clone(), result, true, puzzle))
    };
    let steps: Vec<Option<Step>> = written.iter().map(step).collect();
    let uses_all_others = |at: usize| {
        let others = steps.iter().enumerate().filter(|(other, _)| *other != at);
        let others: Vec<&Step> = others.filter_map(|(_, step)| step.as_ref()).collect();
        join(&written[at].reading.expr, &others, puzzle)
            .is_some_and(|it| it.used.len() + 1 == steps.len())
    };
    let (first, last) = (&written[0], steps.len() - 1);
    let names_result_first =
        |(_, side): &(Rational, Span)| side.start < first.reading.expr.span().start;
    let may_run_backward = first.result.as_ref().is_some_and(names_result_first)
        || !puzzle.allows(&first.reading.expr);
    let at =
        steps.iter().rposition(|step| step.as_ref().is_some_and(|it| Some(&it.result) == asked));
    let at = at.unwrap_or_else(|| {
        if may_run_backward && uses_all_others(0) && !uses_all_others(last) { 0 } else { last }
    });
    Some(written.remove(at))
}
