//! `ducci`.

mod data;
mod explore;
mod input;
mod label;
mod listing;

use clap::ArgGroup;

use super::{Context, Flow, Perform};
use crate::{
    console::Failure,
    diagnostic::Diagnostic,
    ducci::{self, Corners, Game},
    render::Format,
};
use explore::Indices;
use label::Labels;
use listing::{Layout, Listing};

/// Play the four numbers game: take the differences of neighbours until all are 0
///
/// Each step turns a b c d into |b-a| |c-b| |d-c| |a-d|. The score is the number of steps to all
/// zeros. When the number of corners is no power of two, most games end in a cycle instead.
#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("game")))]
#[command(after_help = "Examples:
  fours ducci 5 9 13 7
  fours ducci 1/2 -3 4! √2 --squares
  fours ducci 149 274 504 927 --svg game.svg
  fours ducci 7 10 22
  fours ducci --longest 1000
  fours ducci --tribonacci 0..20
  fours ducci --survey 99")]
pub(crate) struct Ducci {
    /// Numbers or expressions, in order round the shape; without any, they are asked for or read
    /// from standard input
    #[arg(group = "game", value_name = "CORNER")]
    corners: Vec<String>,
    /// Play four Tribonacci numbers from the Kth; a range such as 0..20 tabulates the scores
    #[arg(long, group = "game", value_name = "K", value_parser = explore::indices)]
    tribonacci: Option<Indices>,
    /// Play a longest game with corners in 0..N
    #[arg(long, group = "game", value_name = "N")]
    longest: Option<String>,
    /// Play the smallest start that lasts exactly S steps
    #[arg(long, group = "game", value_name = "S", value_parser = explore::count)]
    steps: Option<u32>,
    /// Count the games of each length with corners in 0..N
    #[arg(long, group = "game", value_name = "N", value_parser = explore::count)]
    survey: Option<u32>,
    /// Print only the rows after the start: all of them, in full
    #[arg(long, conflicts_with = "survey")]
    plain: bool,
    /// Print every step of a long game, not only its head and tail
    #[arg(long, conflicts_with = "survey")]
    all: bool,
}

impl Perform for Ducci {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        if self.plain && context.options.format.is_some_and(|format| format != Format::Text) {
            return Err(Diagnostic::usage("--plain is text, so it takes no other --format").into());
        }
        let chosen = |values| Corners { values, ..Corners::default() };
        let corners = if let Some(largest) = self.survey {
            return explore::survey(largest, context).map(|()| Flow::DONE);
        } else if let Some(Indices::Many(indices)) = &self.tribonacci {
            return explore::tabulate(indices, context).map(|()| Flow::DONE);
        } else if let Some(Indices::One(index)) = self.tribonacci {
            chosen(ducci::tribonacci_start(index))
        } else if let Some(largest) = &self.longest {
            chosen(ducci::longest(&explore::largest(largest, context)?, &context.budget)?)
        } else if let Some(steps) = self.steps {
            chosen(ducci::lasting(steps)?)
        } else {
            input::corners(&self.corners, context)?
        };
        self.play(corners, context).map(|()| Flow::DONE)
    }
}

impl Ducci {
    fn play(&self, corners: Corners, context: &mut Context<'_>) -> Result<(), Failure> {
        let labels = Labels { decimals: corners.has_decimals, unicode: context.look().unicode };
        let game = Game::play(corners.values, &context.budget)?;
        match context.settings.format {
            _ if self.plain => data::print_plain(&game, labels, context),
            Format::Text => {
                Listing { game: &game, labels, layout: Layout::Rows, all: self.all }.print(context)
            }
            Format::Json => data::print_json(&game, context),
            _ => data::print_table(&game, context),
        }
    }
}
