//! `ducci`: the four numbers game, as rows, squares, data or a picture.

mod arguments;
mod data;
mod explore;
mod label;
mod lines;
mod listing;
#[cfg(any(test, feature = "web"))]
pub(super) mod page;
mod picture;
mod response;
mod squares;
mod steps;

use std::path::{Path, PathBuf};

use arguments::{Indices, Misuse, Start};
use clap::ArgGroup;
use explore::{Survey, TribonacciScore, TribonacciScores};
use response::{GameLayout, PlayedGame, UnfinishedGame};

use crate::{
    app::{
        command::{Command, Context, Dialogue, Flow, Force, Input},
        output::{AsText, Failure, Format, InputMode},
    },
    lang::{
        budget::Stop,
        diagnostic::{Diagnostic, ErrorKind},
    },
    solve::ducci::{self, Corners, Game},
};

const PROMPT: &str = "Corners, such as 5 9 13 7: ";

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
    #[arg(long, group = "game", value_name = "K", value_parser = arguments::indices)]
    tribonacci: Option<Indices>,
    /// Play a longest game with corners in 0..N
    #[arg(long, group = "game", value_name = "N")]
    longest: Option<String>,
    /// Play the smallest start that lasts exactly S steps
    #[arg(long, group = "game", value_name = "S", value_parser = arguments::count)]
    steps: Option<u32>,
    /// Play the square that never ends: 1, t, t^2, t^3 for the Tribonacci constant t
    #[arg(long, group = "game")]
    endless: bool,
    /// Count the games of each length with corners in 0..N
    #[arg(long, group = "game", value_name = "N", value_parser = arguments::count)]
    survey: Option<u32>,
    /// Draw each step as a square, with the differences on its sides
    #[arg(long, conflicts_with_all = ["survey", "plain"])]
    squares: bool,
    /// Also draw the nested shapes in an SVG file
    #[arg(long, conflicts_with = "survey", value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print only the rows after the start: all of them, in full
    #[arg(long, conflicts_with = "survey")]
    plain: bool,
    /// Print every step of a long game, not only its head and tail
    #[arg(long, conflicts_with = "survey")]
    all: bool,
}

impl Command for Ducci {
    type Response = Flow;

    const NUMBERS: &[&str] = &["start", "rows", "factor"];

    fn gives_list(&self, _was_given_list: bool) -> bool {
        matches!(self.tribonacci, Some(Indices::Many(_)))
    }

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        self.check_usage(context)?;
        let corners = if let Some(largest) = self.survey {
            let counts = &context.parallel(|budget| ducci::survey(largest, budget))??;
            context.show(&Survey { largest, counts })?;
            return Ok(Flow::DONE);
        } else if let Some(Indices::Many(indices)) = &self.tribonacci {
            return tabulate(indices, context).map(|()| Flow::DONE);
        } else if let Some(start) = self.start() {
            start.corners(context.state.interpreter.names(), &context.budget)?
        } else if self.corners.is_empty() {
            let asking = AskingForCorners { command: self, corners: Corners::default() };
            return Ok(Flow::ask(PROMPT, Box::new(asking), context));
        } else {
            let words: Vec<_> = self.corners.iter().map(|word| word.trim()).collect();
            with_line(Corners::default(), &words.join(" "), context)?
        };
        self.play(corners, context).map(|()| Flow::DONE)
    }
}

struct AskingForCorners {
    command: Ducci,
    corners: Corners,
}

impl Dialogue for AskingForCorners {
    fn resume(
        mut self: Box<Self>,
        input: Input<'_>,
        context: &mut Context<'_>,
    ) -> Result<Flow, Failure> {
        match input {
            Input::Interrupt => return Err(Stop::Interrupted.into()),
            Input::End => {}
            Input::Line(line) => {
                self.corners = with_line(self.corners, line, context)?;
                // Elsewhere the lines after the first may be the rest of a script.
                if context.mode == InputMode::Shell && !context.host.is_interactive() {
                    return Ok(Flow::ask(PROMPT, self, context));
                }
            }
        }
        self.command.play(self.corners, context).map(|()| Flow::DONE)
    }
}

fn with_line(
    mut corners: Corners,
    line: &str,
    context: &Context<'_>,
) -> Result<Corners, Diagnostic> {
    let read = corners.read(line, context.state.interpreter.names(), &context.budget);
    read.map(|()| corners).map_err(|error| error.in_argument(line))
}

fn tabulate(indices: &[u32], context: &mut Context<'_>) -> Result<(), Failure> {
    let mut scores = Vec::new();
    for (&index, done) in indices.iter().zip(0..) {
        context.budget.report("playing", done, indices.len() as u64);
        let game = Game::play(ducci::tribonacci_start(index), &context.budget)?;
        scores.push(TribonacciScore { index, game });
        // JSON has a line for each game, and so need not wait for the last.
        if context.settings.appearance.format == Format::Json {
            context.show(&TribonacciScores(&std::mem::take(&mut scores)))?;
        }
    }
    context.show(&TribonacciScores(&scores))
}

impl Ducci {
    fn start(&self) -> Option<Start<'_>> {
        if let Some(Indices::One(index)) = self.tribonacci {
            return Some(Start::Tribonacci(index));
        }
        let longest = self.longest.as_deref().map(Start::Longest);
        longest.or(self.steps.map(Start::Lasting)).or(self.endless.then_some(Start::Endless))
    }

    /// Refuses the mixtures that clap cannot see, before any work is done.
    fn check_usage(&self, context: &Context<'_>) -> Result<(), Diagnostic> {
        let is_text_only = self.plain || self.squares;
        if is_text_only && context.options.format.is_some_and(|format| format != Format::Text) {
            return Err(Misuse::FormatOfText.into());
        }
        if matches!(self.tribonacci, Some(Indices::Many(_))) && (is_text_only || self.svg.is_some())
        {
            return Err(Misuse::RangeAsOneGame.into());
        }
        let is_a_corner = |name: &Path| !name.to_string_lossy().contains(char::is_alphabetic);
        if self.svg.as_deref().is_some_and(is_a_corner) {
            return Err(Misuse::NoFileName.into());
        }
        Ok(())
    }

    fn play(&self, corners: Corners, context: &mut Context<'_>) -> Result<(), Failure> {
        let Corners { values: start, has_decimals, notes } = corners;
        notes.iter().try_for_each(|note| context.note(note))?;
        ducci::check_count(start.len())?;
        if self.squares && start.len() != 4 {
            return Err(Misuse::NotASquare(start.len()).into());
        }
        let layout = match (self.plain, self.squares) {
            (true, _) => GameLayout::Plain,
            (_, true) => GameLayout::Squares,
            _ => GameLayout::Rows,
        };
        let game = &match Game::play(start.iter().cloned(), &context.budget) {
            Ok(game) => game,
            Err(error) => {
                if error.kind() == ErrorKind::Limit {
                    let rows = ducci::unchecked_rows(start, &context.budget);
                    let rows = &rows.take(ducci::KEPT_AT_EACH_END as usize).collect::<Vec<_>>();
                    context.show(&UnfinishedGame { rows, layout, has_decimals })?;
                }
                return Err(error.into());
            }
        };
        let steps = &if self.all { vec![0..=game.last_step()] } else { ducci::excerpts(game) };
        let played = PlayedGame { game, steps, layout, has_decimals };
        if let Some(path) = &self.svg {
            context.write_file(path, &picture::draw(played, &context.budget)?, self.force)?;
        }
        // `--plain` and `--squares` outrank a format that was set earlier.
        if layout == GameLayout::Rows {
            context.show(&played)
        } else {
            context.show(&AsText(&played))
        }
    }
}
