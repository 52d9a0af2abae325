//! `class-board`, and lines such as `NAME: 44/4 - 4`.

use crate::{
    app::{
        command::{Context, Flow, Perform, board::record::judge, reset::Resetting},
        output::{Failure, Output, class::ClassOutput},
        storage::{Store, class::class_board},
    },
    lang::{
        diagnostic::{Diagnostic, excerpt},
        syntax::Reader,
    },
    school::classroom,
};

const LONGEST_NAME: usize = 60;

/// Show the targets that a class has made, and who found each answer
///
/// At the prompt or in a script, a name, a colon and an answer put that answer on the class board.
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

impl Perform for ClassBoard {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let store = store(context)?;
        if self.resetting.is_asked() {
            self.resetting.run(&store, context)?;
        } else if let Some(answer) = &self.remove {
            let infix = context.read_expression(answer)?.expr.to_string();
            if !store.update(&context.budget, |board| Ok(board.remove(&infix)))? {
                let message = format!("{} is not on the class board", excerpt(&infix));
                return Err(Diagnostic::usage(message).into());
            }
            context.note(&format!("took down {}", excerpt(&infix)))?;
        } else if self.add.is_empty() {
            let ways = store.load()?.ways(context.rules(), &context.budget)?;
            context.show(Output::Class(ClassOutput::Board(&ways)))?;
        }
        for line in &self.add {
            let credited = Credited::split(line).ok_or_else(|| {
                Diagnostic::usage("this needs a name, a colon and an answer")
                    .with_help("such as 'Table 3: 44/4 - 4'")
            })?;
            credited.record(context).map_err(|failure| failure.in_argument(line))?;
        }
        Ok(Flow::DONE)
    }
}

fn store<'a>(context: &Context<'a>) -> Result<Store<'a, classroom::ClassBoard>, Diagnostic> {
    let rules = context.rules();
    if rules.targets.is_empty() {
        let message = format!("the `{}` rules have no targets, and so no class board", rules.name);
        return Err(Diagnostic::usage(message).with_help("choose a puzzle with --rules classic"));
    }
    Ok(class_board(context.host, context.player()?.folder(), rules))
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
        // `sqr 4:4` and `y:4` are mistyped sums.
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
        context.require_text_or_json()?;
        let (store, rules, name) = (store(context)?, context.rules(), self.name);
        let answer = " ".repeat(self.answer_start) + &self.line[self.answer_start..];
        let (target, expr) = &judge(&answer, context)?;
        let budget = &context.budget;
        let (novelty, solved) =
            store.update(budget, |board| board.enter(name, target, expr, rules, budget))?;
        let credited = ClassOutput::Credited { name, target, expr, novelty: &novelty, solved };
        context.show(Output::Class(credited))?;
        Ok(Flow::DONE)
    }
}
