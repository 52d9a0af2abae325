//! The four numbers game.

mod data;
mod explore;
mod label;
mod lines;
mod listing;
mod picture;
mod squares;
mod steps;

pub(crate) use label::Labels;
pub(crate) use picture::draw as picture;

use super::Renderer;
use crate::app::output::{
    Failure, Format,
    ducci::{DucciOutput, Layout},
};

pub(super) fn show(output: DucciOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let (unicode, format) = (out.style().unicode, out.format());
    let is_listed =
        |layout| layout == Layout::Squares || (layout, format) == (Layout::Rows, Format::Text);
    match output {
        DucciOutput::Game(played) => {
            let labels = Labels { decimals: played.has_decimals, unicode };
            match (played.layout, format) {
                (layout, _) if is_listed(layout) => listing::print(played, labels, out),
                (Layout::Plain, _) => data::print_plain(played.game, labels, out),
                (_, Format::Json) => data::print_json(played.game, out),
                _ => data::print_table(played.game, out),
            }
        }
        DucciOutput::Unfinished { rows, layout, has_decimals } if is_listed(layout) => {
            listing::print_head(rows, Labels { decimals: has_decimals, unicode }, out)
        }
        // A program would take a part of a game for the whole.
        DucciOutput::Unfinished { .. } => Ok(()),
        DucciOutput::Tribonacci(games) => explore::tabulate(games, out),
        DucciOutput::Survey { largest, counts } => explore::survey(largest, counts, out),
    }
}
