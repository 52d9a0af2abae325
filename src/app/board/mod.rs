//! `board` and `hint`: a player's answers to the targets of a puzzle.

pub(crate) mod grid;
mod hint;
mod listing;
#[cfg(any(test, feature = "web"))]
pub(crate) mod page;
mod record;
mod table;
mod text;

pub(crate) use hint::Hint;
use listing::BoardListing;
pub(crate) use record::{announcement, keep, note_given, note_typed, read_for_board};

use crate::{
    app::{
        command::{Command, Context, Flow, reset::Resetting},
        output::Failure,
        storage::Store,
    },
    lang::diagnostic::Diagnostic,
    school::teach::board,
};

/// Show the targets that you have made, and your best answers
///
/// Each right answer typed at the prompt goes on the board. There is one board for each rule set
/// and player.
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("action"), after_help = "Examples:
  fours board
  fours board --add '44/4 - 4' --player Ann
  fours board --format csv")]
pub(crate) struct Board {
    /// Record an expression or a claim
    #[arg(long, value_name = "EXPR", group = "action")]
    add: Vec<String>,
    /// The rest of an expression that has spaces and no quotes
    #[arg(hide = true)]
    rest: Vec<String>,
    /// List the answers that a search or a last hint gave away
    #[arg(long, group = "action")]
    given: bool,
    /// List all of this player's boards
    #[arg(long, group = "action")]
    list: bool,
    #[command(flatten)]
    resetting: Resetting,
}

impl Command for Board {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let additions = self.additions(context)?;
        if self.list {
            let boards = listing::all_boards(context)?;
            return context.show(&boards).map(|()| Flow::DONE);
        }
        let store = store(context)?;
        if self.resetting.is_asked() {
            self.resetting.run(&store, context)?;
        } else if self.given {
            context.show(&BoardListing::given(&store.load()?, context)?)?;
        } else if additions.is_empty() {
            let listing = BoardListing::own(&store.load()?, context)?;
            context.show(&listing)?;
        }
        for line in additions.iter().map(|line| line.trim()) {
            context.require_text_or_json()?;
            let (target, expr) =
                read_for_board(line, context).map_err(|failure| failure.in_argument(line))?;
            let offered = record::add(target, expr, context)?;
            context.show(&offered)?;
        }
        Ok(Flow::DONE)
    }
}

impl Board {
    fn additions(&self, context: &Context<'_>) -> Result<Vec<String>, Diagnostic> {
        match (self.add.as_slice(), self.rest.as_slice()) {
            (lines, []) => Ok(lines.to_vec()),
            ([first], rest) => Ok(vec![format!("{first} {}", rest.join(" "))]),
            _ => Err(Diagnostic::usage("`board` takes only options, and each begins with --")
                .with_help(format!("such as {}", context.mode.typed("board --add '44/4 - 4'")))),
        }
    }
}

/// The board of the player and the rules in force.
pub(crate) fn store<'a>(context: &Context<'a>) -> Result<Store<'a, board::Board>, Diagnostic> {
    let rules = context.rules();
    if rules.targets.is_empty() {
        let message = format!("the `{}` rules have no targets, and so no board", rules.name);
        return Err(Diagnostic::usage(message).with_help("choose a puzzle with --rules classic"));
    }
    Ok(context.player()?.board(rules))
}
