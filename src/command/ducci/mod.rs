//! `ducci`.

mod data;
mod explore;
mod input;
mod label;
mod lines;
mod listing;
mod picture;
mod squares;

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::{Context, Flow, Perform};
use crate::{
    console::Failure,
    diagnostic::{Diagnostic, ErrorKind},
    ducci::{self, Corners, Game},
    render::Format,
    storage,
};
use explore::Indices;
use label::Labels;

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
    /// Draw each step as a square, with the differences on its sides
    #[arg(long, conflicts_with_all = ["survey", "plain"])]
    squares: bool,
    /// Also draw the nested shapes in an SVG file
    #[arg(long, conflicts_with = "survey", value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print only the rows after the start: all of them, in full
    #[arg(long, conflicts_with = "survey")]
    plain: bool,
    /// Print every step of a long game, not only its head and tail
    #[arg(long, conflicts_with = "survey")]
    all: bool,
}

impl Perform for Ducci {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        self.check_usage(context)?;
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
    /// Refuses the mixtures that clap cannot see, before any work is done.
    fn check_usage(&self, context: &Context<'_>) -> Result<(), Diagnostic> {
        let is_text_only = self.plain || self.squares;
        if is_text_only && context.options.format.is_some_and(|format| format != Format::Text) {
            return Err(Diagnostic::usage("--plain and --squares are text, and take no --format"));
        }
        if matches!(self.tribonacci, Some(Indices::Many(_))) && (is_text_only || self.svg.is_some())
        {
            return Err(Diagnostic::usage(
                "--plain, --squares and --svg show one game, not a range",
            )
            .with_help("give --tribonacci one number"));
        }
        let is_a_corner = |name: &Path| !name.to_string_lossy().contains(char::is_alphabetic);
        if self.svg.as_deref().is_some_and(is_a_corner) {
            return Err(Diagnostic::usage("--svg needs the name of a file")
                .with_help("write it as --svg game.svg"));
        }
        Ok(())
    }

    fn play(&self, corners: Corners, context: &mut Context<'_>) -> Result<(), Failure> {
        let Corners { values: start, has_decimals, .. } = corners;
        ducci::check_count(start.len())?;
        if self.squares && start.len() != 4 {
            let message = format!("--squares needs 4 corners, and this game has {}", start.len());
            return Err(Diagnostic::usage(message).with_help("--svg FILE draws any shape").into());
        }
        let labels = Labels { decimals: has_decimals, unicode: context.look().unicode };
        let format =
            if self.plain || self.squares { Format::Text } else { context.settings.format };
        let game = match Game::play(start.iter().cloned(), &context.budget) {
            Ok(game) => game,
            Err(error) => {
                if error.kind() == ErrorKind::Limit && format == Format::Text && !self.plain {
                    listing::print_head(start, labels, context)?;
                }
                return Err(error.into());
            }
        };
        let runs = if self.all { vec![0..=game.last_step()] } else { listing::excerpts(&game) };
        if let Some(path) = &self.svg {
            let labels = Labels { unicode: true, ..labels };
            storage::write_output(path, &picture::draw(&game, &runs, labels, &context.budget)?)?;
        }
        match format {
            Format::Text if self.plain => data::print_plain(&game, labels, context),
            Format::Text => listing::print(&game, &runs, labels, self.squares, context),
            Format::Json => data::print_json(&game, context),
            _ => data::print_table(&game, context),
        }
    }
}
