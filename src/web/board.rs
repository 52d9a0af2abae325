//! The puzzle: answers, the board and hints.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    answer::{Answer, reader},
    engine::Engine,
    view::{Formula, Problem, Reply, page_names, page_size, reply, sentence},
};
use crate::{
    app::{
        host::Host,
        output::{Output, board::BoardOutput},
    },
    lang::{
        diagnostic::{Diagnostic, ErrorKind},
        eval,
        number::Rational,
        rules::Targets,
        syntax::Expr,
    },
    school::{
        marking,
        teach::{
            board::{Board, Entry, Origin, Standing},
            hint,
        },
    },
};

/// What became of a valid answer.
#[derive(Serialize, Tsify)]
pub struct Submitted {
    /// Its value.
    target: String,
    formula: Formula,
    /// Whether it went on the board.
    counts: bool,
    message: String,
    notes: Vec<String>,
    /// The page of the board that has its target.
    page: Option<usize>,
}

/// One page of the board.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    cells: Vec<BoardCell>,
    solved: usize,
    total: usize,
    page: usize,
    pages: Vec<String>,
    /// How many stored answers the rules in force do not count.
    set_aside: usize,
    can_undo: bool,
}

#[derive(Serialize, Tsify)]
pub(super) struct BoardCell {
    pub target: String,
    pub state: CellState,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub(super) enum CellState {
    Open,
    Own,
    Given,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TargetView {
    own: Vec<Formula>,
    given: Vec<Formula>,
    /// Those seen so far, but for the last, which is among `given`.
    hints: Vec<String>,
    hints_left: u8,
}

#[wasm_bindgen]
impl Engine {
    /// Puts an answer on the board. A problem's labels point into `typed`.
    pub fn submit(&mut self, typed: &str) -> Reply<Submitted> {
        let rules = &*self.rules();
        let (expr, result, mut notes) = self.judge(typed)?;
        let formula = Formula::new(&expr, rules);
        let targets = rules.targets.to_vec();
        let place = result.made().and_then(|made| targets.iter().position(|it| *it == made));
        let Some(place) = place else {
            let target = expr.quote(&result.value);
            let aside = if targets.is_empty() { "" } else { ", which is not on the board" };
            let message = format!("That makes {target}{aside}.");
            return reply(Submitted { target, formula, counts: false, message, notes, page: None });
        };
        let (add, mut news) = (format!("--add={}", formula.infix()), None);
        notes.extend(self.command(&["board", "--notation=infix", &add], &mut |output, _| {
            if let Output::Board(BoardOutput::Entered { target, entered, .. }) = output {
                news = Some(announcement(target, &entered.entry));
            }
        })?);
        notes.dedup();
        let (counts, message) = news.unwrap_or_default();
        let (target, page) = (targets[place].to_string(), Some(place / page_size(targets.len())));
        reply(Submitted { target, formula, counts, message, notes, page })
    }

    /// A page of the player's board, or the last if there are not so many.
    pub fn board(&self, page: usize) -> Reply<BoardView> {
        let rules = &*self.rules();
        let (_, own, given) = self.standings()?;
        let targets = rules.targets.to_vec();
        let pages = page_names(&targets);
        let page = page.min(pages.len().saturating_sub(1));
        let cell = |target: &Rational| {
            let state = match (own.best.contains_key(target), given.best.contains_key(target)) {
                (true, _) => CellState::Own,
                (_, true) => CellState::Given,
                _ => CellState::Open,
            };
            BoardCell { target: target.to_string(), state }
        };
        let shown = targets.chunks(page_size(targets.len())).nth(page).unwrap_or_default();
        let last_reset = self.player()?.board(rules).path().with_extension("reset-1");
        reply(BoardView {
            cells: shown.iter().map(cell).collect(),
            solved: own.best.len(),
            total: targets.len(),
            page,
            pages,
            set_aside: own.set_aside.len(),
            can_undo: self.host.kind(&last_reset).is_some(),
        })
    }

    /// Empties the board and keeps a copy, or adds the last such copy to it.
    #[wasm_bindgen(js_name = resetBoard)]
    pub fn reset_board(&mut self, is_undo: bool) -> Result<(), Problem> {
        self.command(&["board", if is_undo { "--undo" } else { "--reset" }], &mut |_, _| {})?;
        Ok(())
    }

    /// A target's answers and hints, with one hint more if that is wanted.
    pub fn target(&mut self, target: &str, wants_hint: bool) -> Reply<TargetView> {
        let value = Targets::parse_one(target)?;
        let seen = self.standings()?.0.hints_seen(&value);
        let last = (seen + u8::from(wants_hint)).min(hint::LAST);
        let (mut hints, mut hints_left) = (Vec::new(), hint::LAST - last);
        for step in 1..=last {
            let words = ["hint", target, &format!("--step={step}")];
            self.command(&words, &mut |output, _| {
                if let Output::Board(BoardOutput::Hint { text, can_be_made, .. }) = output {
                    hints.extend((step < hint::LAST).then(|| text.to_owned()));
                    hints_left *= u8::from(can_be_made);
                }
            })?;
        }
        let (rules, (_, own, given)) = (&*self.rules(), self.standings()?);
        let [own, given] = [own, given].map(|standing| {
            let ways = standing.ways.get(&value).into_iter().flatten();
            ways.map(|expr| Formula::new(expr, rules)).collect()
        });
        reply(TargetView { own, given, hints, hints_left })
    }

    /// The targets that the player has neither made nor been shown, if there are any, as a list.
    #[wasm_bindgen(js_name = openTargets)]
    pub fn open_targets(&self) -> Result<Option<String>, Problem> {
        let (_, own, given) = self.standings()?;
        let answered =
            own.best.keys().chain(given.best.keys().filter(|it| !own.best.contains_key(it)));
        let open = self.rules().targets.without(answered);
        Ok((!open.is_empty()).then(|| open.to_string()))
    }
}

impl Engine {
    /// The board, the player's own answers and those that were shown.
    fn standings(&self) -> Result<(Board, Standing, Standing), Problem> {
        let (rules, budget) = (&*self.rules(), &self.budget());
        let board = self.player()?.board(rules).load().map_err(|error| Problem {
            help: Some("Starting again sets it aside, and gives you an empty one.".to_owned()),
            ..error.into()
        })?;
        let own = board.standing(Origin::Own, rules, budget)?;
        let given = board.standing(Origin::Given, rules, budget)?;
        Ok((board, own, given))
    }

    /// The expression in `typed`, if it keeps the rules and makes any target that it claims.
    pub(super) fn judge(
        &self,
        typed: &str,
    ) -> Result<(Expr, eval::Evaluation, Vec<String>), Problem> {
        let (rules, budget) = (&*self.rules(), &self.budget());
        let reader = &reader(rules, self.setup.rpn);
        let Answer { text, target, is_joined, notes } = Answer::read(typed, rules, reader, budget);
        let placed = |error: Diagnostic| match is_joined {
            true => Problem::quoting(&error, &text),
            false => Problem::within(&error, typed),
        };
        if let Some(target) = target {
            let mark = marking::mark(&text, &target, rules, reader, budget);
            if let Some(error) = mark.diagnostic() {
                let mut problem = placed(error.clone());
                if error.kind() == ErrorKind::Claim {
                    let causes = mark.diagnosis().map(|diagnosis| diagnosis.cause()).into_iter();
                    let causes: Vec<_> =
                        causes.chain(notes.iter().map(String::as_str)).map(sentence).collect();
                    problem.help = (!causes.is_empty()).then(|| causes.join(" "));
                }
                return Err(problem);
            }
        }
        let reading = reader.expression(&text).map_err(placed)?;
        let result = eval::judge(&reading.expr, rules, budget).map_err(placed)?;
        let notes = notes.iter().chain(&reading.notes).map(|note| sentence(note)).collect();
        Ok((reading.expr, result, notes))
    }
}

/// Whether the answer was stored, and what to say.
pub(super) fn announcement(target: &Rational, entry: &Entry) -> (bool, String) {
    match entry {
        Entry::New => (true, format!("Yes! You made {target}.")),
        Entry::Better { .. } => (true, format!("Yes! That is your best way yet to make {target}.")),
        Entry::AnotherWay { count, .. } => {
            (true, format!("A new way to make {target}! You have {count} now."))
        }
        Entry::NoBetter { .. } => {
            (false, format!("Right, but you know that way to make {target} already."))
        }
        Entry::Copied => (
            false,
            format!("Right, but you were shown that one. Another way to {target} counts as yours."),
        ),
    }
}
