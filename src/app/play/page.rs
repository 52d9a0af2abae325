//! Starting a game on the page.

use serde::Deserialize;
use ts_rs::TS;

use super::Play;
use crate::{
    app::{
        command::Within,
        dialogue::page::{Turn, begin},
        page::{Page, PageCall, Problem},
    },
    lang::rules::Preset,
};

/// Its numbers are text, as they stand in a link.
#[derive(Deserialize, TS)]
pub(crate) struct BeginGame {
    /// A preset, or else the rules in force.
    game: Option<String>,
    seed: String,
    rounds: String,
    targets: Option<String>,
}

impl PageCall for BeginGame {
    type Reply = Turn;

    fn call(self, page: &mut Page) -> Result<Turn, Problem> {
        let request = || {
            let game = self.game.as_deref().map(Preset::named).transpose().ok()?;
            Some(Play {
                game: game.map(|preset| preset.name.to_owned()),
                rounds: Within::try_from(self.rounds.parse::<usize>().ok()?).ok()?,
                seed: Some(self.seed.parse().ok()?),
                targets: self.targets.clone(),
            })
        };
        let game =
            page.run(request().ok_or_else(|| Problem::new("That link does not lead to a game."))?)?;
        Ok(begin(game, page))
    }
}
