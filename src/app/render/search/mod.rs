//! The results of a search.

mod closest;
mod json;
mod notes;
mod rows;
mod totals;
mod written;

use super::Renderer;
use crate::app::output::{
    Failure,
    search::{Batch, SearchOutput},
};

pub(super) fn show(output: SearchOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match output {
        SearchOutput::Answers(answers) => {
            rows::show(Batch { items: &[answers], is_first: true }, out)?;
            match answers.listings {
                Some(listings) => notes::listed(listings, out)?,
                None => notes::tally(answers, out)?,
            }
            notes::caveats(answers.report, answers.options, out)
        }
        SearchOutput::Puzzles(batch) => {
            rows::show(batch, out)?;
            notes::of_puzzles(batch, out)
        }
        SearchOutput::Counts(batch) => totals::counts(batch, out),
        SearchOutput::Summaries(batch) => totals::summaries(batch, out),
        SearchOutput::Closest { target, found } => closest::show(target, found, out),
    }
}
