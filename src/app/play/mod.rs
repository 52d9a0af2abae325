//! `play`: a scored game.

#[cfg(any(test, feature = "web"))]
pub(crate) mod page;

use crate::{
    app::{
        board,
        command::{Command, Context, Within, chosen_targets},
        dialogue::Conversation,
        output::Failure,
        state::RuleFile,
    },
    lang::{
        diagnostic::Diagnostic,
        rules::{Stock, Targets},
    },
    school::teach::{
        dice::Dice,
        play::{Deck, ScoredGame, open_targets, pose, prefer_plainest},
    },
};

/// Play a game: targets from easy to hard, with a score
///
/// The targets are the easiest of those still open on your board. Under the 24 and countdown rules,
/// each round deals a new hand that can be solved.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours play
  fours play 24
  fours play countdown --rounds 3 --seed 7")]
pub(crate) struct Play {
    /// A preset or a rule file, such as 24 or countdown [default: the rules in force]
    game: Option<String>,
    /// How many targets to pose
    #[arg(long, value_name = "N", default_value = "10")]
    rounds: Within<1, 50>,
    /// Choose among these, such as 1..20, whatever is on the board
    #[arg(long, value_name = "LIST")]
    targets: Option<String>,
    /// The same seed gives the same game, whatever is on the board
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Command for Play {
    type Response = Conversation;

    fn run(self, context: &mut Context<'_>) -> Result<Conversation, Failure> {
        context.require_text_or_json()?;
        let Some(name) = &self.game else { return self.play(context) };
        let file = context.read_files(|files| {
            RuleFile::find(name, files).map_err(|error| match name.parse::<Targets>() {
                Ok(_) => {
                    error.with_help(format!("to play for that, use --targets {}", name.trim()))
                }
                Err(_) => error,
            })
        })?;
        let settings = context.settings.switched(file.rules, context.options)?;
        self.play(&mut context.with_settings(&settings))
    }
}

impl Play {
    fn play(&self, context: &mut Context<'_>) -> Result<Conversation, Failure> {
        let (rules, count) = (context.rules(), self.rounds.0);
        let deck = Deck::of(rules).filter(|_| context.settings.overrides.stock.is_none());
        // Short enough to write down.
        let seed = self.seed.unwrap_or_else(|| context.host.seed() % 1_000_000);
        let dice = &mut Dice::seeded(seed);
        let follows_board = deck.is_none() && self.seed.is_none() && self.targets.is_none();
        let targets = if follows_board {
            open_targets(&board::store(context)?.load()?, rules, count, &context.budget)?
        } else {
            chosen_targets(self.targets.as_deref(), rules)?
        };
        let mut rounds = match deck {
            Some(deck) => {
                context.parallel(|budget| deck.deal(rules, &targets, count, dice, budget))
            }
            None => {
                context.with_solver(|solver, budget| pose(solver, targets, count, dice, budget))
            }
        }??;
        if rounds.is_empty() {
            let (which, help) = if follows_board {
                ("open targets", "`--seed 1` plays with all the targets")
            } else {
                ("targets", "choose other targets or other rules")
            };
            let message = format!("the search can make none of the {which}, so there is no game");
            return Err(Diagnostic::rule(message).with_help(help).into());
        }
        if context.settings.overrides.best.is_none() {
            context.parallel(|budget| prefer_plainest(&mut rounds, budget))??;
        }
        let is_dealt = deck.is_some() || rules.stock == Stock::Target;
        let (game, events) = ScoredGame::start(rounds, is_dealt);
        let mut game = Conversation::new(game, events, context);
        game.seed = (!follows_board).then_some(seed);
        Ok(game)
    }
}
