//! The four numbers game.

use std::iter;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    engine::{Engine, parse_command},
    view::{Problem, Reply, reply},
};
use crate::{
    app::{
        output::{
            InputMode, Output,
            ducci::{DucciOutput, PlayedGame},
        },
        render::ducci::Labels,
    },
    lang::{
        diagnostic::counted,
        number::{Number, with_commas},
        syntax::Names,
    },
    solve::ducci::Corners,
};

/// The most steps that can be watched.
const MAX_ROWS: usize = 1000;
/// A longer corner is rounded in the picture.
const LABEL_WIDTH: usize = 12;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum DucciStart {
    Corners(Vec<String>),
    /// The index of the first of four Tribonacci numbers.
    Tribonacci(String),
    /// The largest corner.
    Longest(String),
}

#[derive(Serialize, Tsify)]
pub struct DucciView {
    /// In full.
    start: Vec<String>,
    /// From the start on.
    rows: Vec<Vec<String>>,
    steps: f64,
    outcome: String,
}

#[wasm_bindgen]
impl Engine {
    /// Plays a game to its end.
    #[wasm_bindgen(js_name = fourNumbers)]
    pub fn four_numbers(&mut self, start: Ts<DucciStart>) -> Reply<DucciView> {
        let argument = match start.to_rust()? {
            DucciStart::Corners(corners) => self.checked(&corners)?,
            DucciStart::Tribonacci(term) => format!("--tribonacci={term}"),
            DucciStart::Longest(largest) => format!("--longest={largest}"),
        };
        let no_term = || Problem::new("Give a whole number from 0 to 50,000.");
        let request =
            parse_command(&["ducci", &argument], InputMode::Prompt).map_err(|_| no_term())?;
        let mut view = None;
        self.request(request, &mut |output, _| {
            if let Output::Ducci(DucciOutput::Game(played)) = output {
                view = Some(DucciView::new(played));
            }
        })?;
        reply(view.ok_or_else(no_term)?)
    }
}

impl Engine {
    /// The corners as one list, if each box holds one number.
    fn checked(&self, corners: &[String]) -> Result<String, Problem> {
        for (text, number) in corners.iter().zip(1..) {
            let mut read = Corners::default();
            read.read(text, Names::NONE, &self.budget())
                .map_err(|error| Problem::quoting(&error, text))?;
            if read.values.len() != 1 {
                return Err(Problem::new(format!("Corner {number} needs one number."))
                    .with_help("It can be like 7, -2, 1.5, 2/3 or √2"));
            }
        }
        Ok(format!(" {}", corners.join(" ; ")))
    }
}

impl DucciView {
    fn new(PlayedGame { game, has_decimals, .. }: PlayedGame<'_>) -> Self {
        let labels = Labels { decimals: has_decimals, unicode: true };
        let row = |row: Vec<Number>| labels.row_within(LABEL_WIDTH, &row);
        let rows = iter::once(game.start().to_vec()).chain(game.rows().take(MAX_ROWS));
        let steps = counted(game.steps() as usize, "step");
        let mut outcome = match game.period().map(with_commas) {
            None => format!("All zeros after {steps}."),
            Some(period) => format!(
                "Never all zeros! After {steps}, the same {period} shapes come round for ever."
            ),
        };
        if game.last_step() > MAX_ROWS as u64 {
            outcome += &format!(" You can watch the first {}.", counted(MAX_ROWS, "step"));
        }
        Self {
            start: game.start().iter().map(|corner| labels.full(corner)).collect(),
            rows: rows.map(row).collect(),
            steps: game.steps() as f64,
            outcome,
        }
    }
}
