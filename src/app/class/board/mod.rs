//! `class-board`, and lines such as `NAME: 44/4 - 4`.

mod text;

use std::{collections::BTreeMap, path::Path};

use super::{
    store::class_board,
    wording::{ClassError, ClassNote},
};
use crate::{
    app::{
        board::read_for_board,
        command::{Command, Context, Flow, reset::Resetting},
        output::Failure,
        storage::Store,
    },
    lang::{diagnostic::Diagnostic, number::Rational, syntax::Reader},
    school::classroom::{self, Find, Novelty, OpenClassBoard},
};

const LONGEST_NAME: usize = 60;

/// Show the targets that a class has made, and who found each answer
///
/// At the prompt, a name, a colon and an answer put that answer on the class board.
/// There is one for each rule set; --player gives each class its own.
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("action"), after_help = "Examples:
  fours class-board
  fours class-board --add 'Table 3: 44/4 - 4' --player 7B
  fours class-board --format html")]
pub(crate) struct ClassBoard {
    /// Record a name, a colon and an answer
    #[arg(long, value_name = "LINE", group = "action")]
    add: Vec<String>,
    /// Take this answer down
    #[arg(long, value_name = "EXPR", group = "action", allow_hyphen_values = true)]
    remove: Option<String>,
    #[command(flatten)]
    resetting: Resetting,
}

/// The ways to each target that has been made.
struct ClassFinds(BTreeMap<Rational, Vec<Find>>);

/// What a right answer did to the class board, which now has `solved` targets.
pub(super) struct Credit {
    pub target: Rational,
    pub find: Find,
    pub novelty: Novelty,
    pub solved: usize,
}

impl Command for ClassBoard {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let store = store(context.player()?.folder(), context)?;
        if self.resetting.is_asked() {
            self.resetting.run(&store, context)?;
        } else if let Some(answer) = &self.remove {
            let infix = context.read_expression(answer)?.expr.to_string();
            if !store.update(&context.budget, |board| Ok(board.remove(&infix)))? {
                return Err(ClassError::NotOnBoard(&infix).into());
            }
            context.note(ClassNote::TookDown(&infix))?;
        } else if self.add.is_empty() {
            context.show(&ClassFinds(store.load()?.ways(context.rules(), &context.budget)?))?;
        } else {
            self.add_lines(&store, context)?;
        }
        Ok(Flow::DONE)
    }
}

impl ClassBoard {
    /// The board is read and written once, for all the lines up to any that is wrong.
    fn add_lines(
        &self,
        store: &Store<'_, classroom::ClassBoard>,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let mut finds = Vec::new();
        let judged = self.add.iter().try_for_each(|line| {
            let credited = Credited::split(line).ok_or(ClassError::NoNameAndAnswer)?;
            finds.push(credited.judged(context).map_err(|failure| failure.in_argument(line))?);
            Ok(())
        });
        enter(finds, store, context)?.iter().try_for_each(|credit| context.show(credit))?;
        judged
    }
}

/// The class board in `folder` for the rules in force.
pub(super) fn store<'a>(
    folder: &Path,
    context: &Context<'a>,
) -> Result<Store<'a, classroom::ClassBoard>, Diagnostic> {
    let rules = context.rules();
    if rules.targets.is_empty() {
        return Err(ClassError::NoTargets(rules).into());
    }
    Ok(class_board(context.host, folder, rules))
}

/// The target that `answer` makes, and the answer under the name of its finder.
pub(super) fn found(
    name: &str,
    answer: &str,
    context: &mut Context<'_>,
) -> Result<(Rational, Find), Failure> {
    let (target, expr) = read_for_board(answer, context)?;
    Ok((target, Find { name: name.trim().to_owned(), expr }))
}

pub(super) fn enter(
    finds: Vec<(Rational, Find)>,
    store: &Store<'_, classroom::ClassBoard>,
    context: &mut Context<'_>,
) -> Result<Vec<Credit>, Diagnostic> {
    let (rules, budget, open) = (context.rules(), &context.budget, &mut context.state.class_board);
    let mut credits = Vec::new();
    if finds.is_empty() {
        return Ok(credits);
    }
    store.update_text(budget, |stored| {
        let kept = open.take().filter(|board| board.is(stored, rules));
        let board = match kept {
            Some(board) => board,
            None => OpenClassBoard::new(store.load()?, rules, budget)?,
        };
        let board = { open }.insert(board);
        for (target, find) in finds {
            let novelty = board.enter(&target, &find, budget)?;
            credits.push(Credit { target, find, novelty, solved: board.solved() });
        }
        Ok(board.text())
    })?;
    Ok(credits)
}

/// An answer with the name of whoever found it.
pub(crate) struct Credited<'a> {
    line: &'a str,
    name: &'a str,
    /// The place in the line just past the colon.
    answer_start: usize,
}

impl<'a> Credited<'a> {
    /// A colon also divides, so ask only about a line that has failed to read as anything else.
    pub fn in_line(line: &'a str, reader: &Reader<'_>) -> Option<Self> {
        let credited = Self::split(line)?;
        let (name, answer) = (credited.name, &line[credited.answer_start..]);
        // `sqr 4:4` and `y:4` are mistyped calculations.
        let may_be_sum = name.starts_with(char::is_lowercase)
            && (name.contains(char::is_numeric) || !answer.starts_with(' '));
        let is_name = name.starts_with(char::is_alphabetic)
            && !name.contains(|c: char| c.is_ascii_punctuation() && !".'-".contains(c));
        (is_name && !may_be_sum && !answer.starts_with('=') && reader.expression(name).is_err())
            .then_some(credited)
    }

    fn split(line: &'a str) -> Option<Self> {
        let (before, _) = line.split_once(':')?;
        let name = before.trim();
        let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
        fits.then_some(Self { line, name, answer_start: before.len() + 1 })
    }

    /// An error points into the whole line.
    pub fn record(&self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let store = store(context.player()?.folder(), context)?;
        let credits = enter(vec![self.judged(context)?], &store, context)?;
        credits.iter().try_for_each(|credit| context.show(credit))?;
        Ok(Flow::DONE)
    }

    fn judged(&self, context: &mut Context<'_>) -> Result<(Rational, Find), Failure> {
        context.require_text_or_json()?;
        found(
            self.name,
            &(" ".repeat(self.answer_start) + &self.line[self.answer_start..]),
            context,
        )
    }
}
