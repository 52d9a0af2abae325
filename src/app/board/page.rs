//! The puzzle screen: answers, the board and hints.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{hint::Hint, record};
use crate::{
    app::{
        answer,
        command::Within,
        host::Host,
        page::{
            Formula, Page, PageCall, Problem,
            view::{page_names, page_size},
        },
        state::Options,
    },
    lang::{
        answer::Puzzle,
        diagnostic::{Message, message},
        number::Rational,
        rules::Targets,
    },
    school::teach::{
        board::{Board, FoundBy, Placing, Standing},
        hint::LAST,
    },
};

/// Puts what is in the answer box on the board. A problem's labels point into `text`.
#[derive(Deserialize, TS)]
pub(crate) struct Submit {
    text: String,
    /// The target that the player has picked. An answer that makes another is refused.
    #[serde(default)]
    #[ts(optional)]
    aim: Option<String>,
}

/// What became of a valid answer.
#[derive(Serialize, TS)]
pub(crate) struct Submitted {
    /// Its value.
    target: String,
    formula: Formula,
    /// Whether it went on the board.
    counts: bool,
    message: Message,
    notes: Vec<Message>,
    /// The page of the board that has its target.
    page: Option<usize>,
}

impl PageCall for Submit {
    type Reply = Submitted;

    fn call(self, page: &mut Page) -> Result<Submitted, Problem> {
        let (rules, budget) = (&*page.rules(), &page.budget());
        let aim = self.aim.as_deref().map(Targets::parse_one).transpose()?;
        let (answer, result) =
            answer::accepted(&self.text, aim.as_ref(), page.setup.rpn, Puzzle::new(rules, budget))?;
        let notes = answer.all_notes().into_iter().chain(result.tolerance_note(rules));
        let (formula, notes) =
            (Formula::new(&answer.expr, rules), notes.map(Message::sentence).collect());
        let targets = rules.targets.to_vec();
        let Some(place) = result.made().and_then(|made| targets.iter().position(|it| *it == made))
        else {
            let target = answer.expr.quote(&result.value);
            let aside = if targets.is_empty() { "" } else { ", which is not on the board" };
            let message = message!("That makes {target}{aside}.");
            return Ok(Submitted { target, formula, counts: false, message, notes, page: None });
        };
        let target = &targets[place];
        let placing = page
            .with_context(&Options::default(), |context| {
                Ok(record::add(target.clone(), answer.expr, context)?)
            })?
            .entered
            .placing;
        let (counts, message, page) =
            (placing.counts(), praise(target, &placing), place / page_size(targets.len()));
        Ok(Submitted {
            target: target.to_string(),
            formula,
            counts,
            message,
            notes,
            page: Some(page),
        })
    }
}

fn praise(target: &Rational, placing: &Placing) -> Message {
    match placing {
        Placing::New => message!("Yes! You made {target}."),
        Placing::Better { .. } => message!("Yes! That is your best way yet to make {target}."),
        Placing::AnotherWay { count, .. } => {
            message!("A new way to make {target}! You have {count} now.")
        }
        Placing::NoBetter { .. } => {
            message!("Right, but you know that way to make {target} already.")
        }
        Placing::Copied => {
            message!("Right, but you were shown that one. Another way to {target} counts as yours.")
        }
    }
}

/// A page of the player's board, or the last if there are not so many.
#[derive(Deserialize, TS)]
pub(crate) struct ShowBoard {
    page: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BoardView {
    cells: Vec<BoardCell>,
    solved: usize,
    total: usize,
    page: usize,
    pages: Vec<String>,
    /// How many stored answers the rules in force do not count.
    set_aside: usize,
    can_undo: bool,
}

#[derive(Serialize, TS)]
pub(crate) struct BoardCell {
    pub target: String,
    pub state: CellState,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CellState {
    Open,
    Own,
    Given,
}

impl PageCall for ShowBoard {
    type Reply = BoardView;

    fn call(self, page: &mut Page) -> Result<BoardView, Problem> {
        let (rules, (_, own, given)) = (&*page.rules(), standings(page)?);
        let targets = rules.targets.to_vec();
        let pages = page_names(&targets);
        let shown = self.page.min(pages.len().saturating_sub(1));
        let cell = |target: &Rational| {
            let state = match (own.best.contains_key(target), given.best.contains_key(target)) {
                (true, _) => CellState::Own,
                (_, true) => CellState::Given,
                _ => CellState::Open,
            };
            BoardCell { target: target.to_string(), state }
        };
        let last_reset = page.player()?.board(rules).path().with_extension("reset-1");
        Ok(BoardView {
            cells: targets
                .chunks(page_size(targets.len()))
                .nth(shown)
                .into_iter()
                .flatten()
                .map(cell)
                .collect(),
            solved: own.best.len(),
            total: targets.len(),
            page: shown,
            pages,
            set_aside: own.set_aside.len(),
            can_undo: page.host.kind(&last_reset).is_some(),
        })
    }
}

/// Empties the board and keeps a copy, or adds the last such copy to it.
#[derive(Deserialize, TS)]
pub(crate) struct ResetBoard {
    undo: bool,
}

impl PageCall for ResetBoard {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        let (store, budget) = (page.player()?.board(&page.rules()), &page.budget());
        Ok(if self.undo {
            store.undo_reset(budget).map(drop)
        } else {
            store.reset(budget).map(drop)
        }?)
    }
}

/// A target's answers and hints.
#[derive(Deserialize, TS)]
pub(crate) struct ShowTarget {
    target: String,
    /// More than has been seen so far. Asking twice for the same gives no more.
    #[serde(default)]
    #[ts(optional)]
    reveal: Option<Reveal>,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Reveal {
    /// This many hints, which never reach the answer.
    Hints(usize),
    Answer,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TargetView {
    own: Vec<Formula>,
    given: Vec<Formula>,
    /// Those seen so far. The answer is among `given`.
    hints: Vec<Message>,
    has_more_hints: bool,
    can_show_answer: bool,
}

impl PageCall for ShowTarget {
    type Reply = TargetView;

    fn call(self, page: &mut Page) -> Result<TargetView, Problem> {
        let (value, last) = (Targets::parse_one(&self.target)?, usize::from(LAST));
        let seen = usize::from(standings(page)?.0.hints_seen(&value)).max(match self.reveal {
            None => 0,
            Some(Reveal::Hints(count)) => count.min(last - 1),
            Some(Reveal::Answer) => last,
        });
        let (mut hints, mut can_be_made) = (Vec::new(), true);
        for step in 1..=seen.min(last) {
            let hint = page.run(Hint { target: self.target.clone(), step: Some(Within(step)) })?;
            hints.extend((step < last && can_be_made).then_some(hint.text));
            can_be_made = hint.can_be_made;
        }
        let (rules, (_, own, given)) = (&*page.rules(), standings(page)?);
        let [own, given] = [own, given].map(|standing| {
            standing
                .ways
                .get(&value)
                .into_iter()
                .flatten()
                .map(|expr| Formula::new(expr, rules))
                .collect()
        });
        let (has_more_hints, can_show_answer) =
            (can_be_made && seen < last - 1, can_be_made && seen == last - 1);
        Ok(TargetView { own, given, hints, has_more_hints, can_show_answer })
    }
}

/// The board, the player's own answers and those that were shown.
fn standings(page: &Page) -> Result<(Board, Standing, Standing), Problem> {
    let (rules, budget) = (&*page.rules(), &page.budget());
    let board = page.player()?.board(rules).load().map_err(|error| {
        Problem::from(error).with_help("Starting again sets it aside, and gives you an empty one.")
    })?;
    let own = board.standing(FoundBy::Own, rules, budget)?;
    let given = board.standing(FoundBy::Given, rules, budget)?;
    Ok((board, own, given))
}
