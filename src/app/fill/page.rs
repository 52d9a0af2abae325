//! Filling holes on the Solve screen.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Fill, list,
    response::{Ended, with_value},
};
use crate::{
    app::{
        command::Within,
        page::{Page, PageCall, Problem, Streaming, sentence},
        state::Options,
    },
    lang::{
        diagnostic::{Message, math},
        rules::Usage,
    },
    solve::fill::{FillPuzzle, Rounds, Unfinished},
};

/// The rest are only counted.
const MAX_SHOWN: usize = 500;

#[derive(Deserialize, TS)]
pub(crate) struct FillHoles {
    template: String,
    operators: Vec<String>,
    join: bool,
    brackets: Within<0, 100>,
    /// Digits, or tiles with spaces or commas between them.
    pieces: String,
    reuse: bool,
    wanted: WantedWays,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum WantedWays {
    All,
    Greatest,
    Least,
}

#[derive(Serialize, TS)]
pub(crate) struct FilledHoles {
    summary: String,
    /// Why ways may be missing.
    warning: Option<String>,
}

impl Streaming for FillHoles {
    /// The next ways.
    type Piece = Vec<Message>;
}

impl PageCall for FillHoles {
    type Reply = FilledHoles;

    fn call(self, page: &mut Page) -> Result<FilledHoles, Problem> {
        let pieces = Some(self.pieces.trim().to_owned()).filter(|pieces| !pieces.is_empty());
        let are_tiles = pieces.as_ref().is_some_and(|pieces| pieces.contains([' ', ',']));
        let (digits, tiles) = if are_tiles { (None, pieces) } else { (pieces, None) };
        let given = Options {
            digits,
            tiles,
            usage: self.reuse.then_some(Usage::Any),
            ..Options::default()
        };
        let command = Fill {
            template: self.template.into(),
            operators: self.operators.join(" "),
            join: self.join,
            brackets: self.brackets,
            max: self.wanted == WantedWays::Greatest,
            min: self.wanted == WantedWays::Least,
            count: false,
            limit: None,
        };
        let browser = Rc::clone(&page.browser);
        let ended = page.with_context(&given, |context| {
            let ((template, options), budget) = (command.read(context)?, context.budget.clone());
            let puzzle = FillPuzzle::new(&template, &options, &budget)?;
            let mut tally = list(&puzzle, MAX_SHOWN, context, &mut |ways, _| {
                let lines = ways.iter().map(|way| math(with_value(way)).into());
                Self::send(&*browser, &lines.collect());
                Ok(())
            })?;
            if tally.unfinished == Some(Unfinished::Enough) {
                tally = Rounds::counting(&puzzle).finish();
            }
            Ok(Ended { tally, is_count: false, extreme: options.extreme, table: None })
        })?;
        let mut summary = ended.summary();
        if ended.tally.count > MAX_SHOWN as u64 {
            summary += &format!(" The first {MAX_SHOWN} are shown.");
        }
        Ok(FilledHoles { summary, warning: ended.shortfall().map(|why| sentence(why.message())) })
    }
}
