//! The Four numbers screen.

use std::iter;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    arguments::{self, Indices, Start},
    label::Labels,
};
use crate::{
    app::page::{Page, PageCall, Problem},
    lang::{
        budget::Budget,
        diagnostic::{Message, counted, math, message},
        number::{Number, with_commas},
        syntax::{Names, Region},
    },
    solve::ducci::{self, Corners, End, Game},
};

/// The most steps that can be watched.
const MAX_STEPS: usize = 1000;

/// An endless game is worked out for at least this many steps, so that it is seen to shrink.
const ENDLESS_STEPS: usize = 12;

/// A longer corner is rounded in the picture.
const LABEL_WIDTH: usize = 12;

#[derive(Deserialize, TS)]
pub(crate) struct PlayFourNumbers {
    start: DucciStart,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum DucciStart {
    Corners(Vec<String>),
    /// The index of the first of four Tribonacci numbers.
    Tribonacci(String),
    /// The largest corner.
    Longest(String),
    Endless,
}

#[derive(Serialize, TS)]
pub(crate) struct DucciView {
    /// In full, as they could be typed.
    start: Vec<String>,
    /// From the start on.
    rows: Vec<Vec<String>>,
    /// An endless game has no score.
    steps: Option<f64>,
    outcome: Message,
}

impl PageCall for PlayFourNumbers {
    type Reply = DucciView;

    fn call(self, page: &mut Page) -> Result<DucciView, Problem> {
        let budget = &page.budget();
        // The help of these errors is about flags.
        let chosen = |start: Start<'_>| {
            start.corners(Names::NONE, budget).map_err(|it| Problem { help: None, ..it.into() })
        };
        let (corners, typed) = match self.start {
            DucciStart::Corners(typed) => (read_boxes(&typed, budget)?, Some(typed)),
            DucciStart::Endless => {
                (chosen(Start::Endless)?, Some(ducci::ENDLESS_SQUARE.map(str::to_owned).to_vec()))
            }
            DucciStart::Tribonacci(term) => match arguments::indices(term.trim()) {
                Ok(Indices::One(index)) => (chosen(Start::Tribonacci(index))?, None),
                _ => return Err(Problem::new("Give a whole number from 0 to 50,000.")),
            },
            DucciStart::Longest(largest) => (chosen(Start::Longest(&largest))?, None),
        };
        let labels = Labels { decimals: corners.has_decimals, unicode: true };
        let game = Game::play(corners.values, budget)?;
        let start = game.start().to_vec();
        let is_endless = game.end() == End::Endless;
        let rows: Vec<Vec<Number>> = if is_endless {
            let steps = ENDLESS_STEPS.max(game.last_step() as usize);
            ducci::unchecked_rows(start.clone(), budget).take(steps + 1).collect()
        } else {
            iter::once(start.clone()).chain(game.rows().take(MAX_STEPS)).collect()
        };
        let in_full = || start.iter().map(|corner| labels.full(corner)).collect();
        Ok(DucciView {
            start: typed.filter(|_| is_endless).unwrap_or_else(in_full),
            rows: rows.iter().map(|row| drawn(row, labels)).collect(),
            steps: (!is_endless).then_some(game.steps() as f64),
            outcome: outcome(&game, labels),
        })
    }
}

fn drawn(row: &[Number], labels: Labels) -> Vec<String> {
    let corners = labels.row_within(LABEL_WIDTH, row);
    corners.iter().map(|corner| Region::current().decimal(corner).into_owned()).collect()
}

/// The corners, if each box holds one number. `t` is the Tribonacci constant.
fn read_boxes(boxes: &[String], budget: &Budget) -> Result<Corners, Problem> {
    let (mut corners, names) = (Corners::default(), ducci::tribonacci_names()?);
    for (text, count) in boxes.iter().zip(1..) {
        // A box holds one corner, so a comma in it separates nothing.
        let has_comma = Region::current().has_decimal_comma();
        let pointed = if has_comma { text.replace(',', ".") } else { text.clone() };
        corners.read(&pointed, &names, budget).map_err(|error| Problem::quoting(&error, text))?;
        if corners.values.len() != count {
            return Err(Problem::new(format!("Corner {count} needs one number."))
                .with_help("It can be like 7, -2, 1.5, 2/3 or √2"));
        }
    }
    Ok(corners)
}

fn outcome(game: &Game, labels: Labels) -> Message {
    if let Some(factor) = game.factor() {
        let (first, again) = (game.steps(), game.last_step());
        let factor = match labels.exact_within(LABEL_WIDTH, factor) {
            Some(exact) => math(&exact).into(),
            None => Message::from(labels.rounded(factor).replace('≈', "about ")),
        };
        return message!(
            "It never ends! Step {again} has the numbers of step {first}, each multiplied by {}. \
             So the shape shrinks for ever, and never reaches zero.",
            factor
        );
    }
    let steps = counted(game.steps() as usize, "step");
    let mut words = match game.period().map(with_commas) {
        None => format!("All zeros after {steps}."),
        Some(period) => {
            format!("Never all zeros! After {steps}, the same {period} shapes come round for ever.")
        }
    };
    if game.last_step() > MAX_STEPS as u64 {
        words += &format!(" You can watch the first {}.", counted(MAX_STEPS, "step"));
    }
    words.into()
}
