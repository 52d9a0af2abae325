//! `play`.

mod round;

use std::hash::{BuildHasher, RandomState};

use super::{
    Context, Flow, Perform, board,
    dialogue::{CHOICES, Event, ending},
    words::chosen_targets,
};
use crate::{
    console::Failure,
    diagnostic::{Diagnostic, counted},
    number::Rational,
    rules::Targets,
    teach::{
        board::Origin,
        dice::Dice,
        play::{Deck, Effort, FULL_MARKS, Round, pose},
    },
};

/// Play a game: targets from easy to hard, with a score
///
/// The targets are those still open on your board. Under the 24 and countdown rules, each round
/// deals a new hand that can be solved.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours play
  fours play 24
  fours play countdown --rounds 3 --seed 7")]
pub(crate) struct Play {
    /// A preset or a rule file, such as 24 or countdown [default: the rules in force]
    game: Option<String>,
    /// How many targets to pose
    #[arg(long, value_name = "N", default_value_t = 10,
          value_parser = clap::value_parser!(u8).range(1..=50))]
    rounds: u8,
    /// Choose among these, such as 1..20, whatever is on the board
    #[arg(long, value_name = "LIST")]
    targets: Option<String>,
    /// The same seed gives the same game, whatever is on the board
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Perform for Play {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.wants_json()?;
        let Some(name) = &self.game else { return self.play(context) };
        let file =
            context.session.rule_file(name).map_err(|error| match name.parse::<Targets>() {
                Ok(_) => {
                    error.with_help(format!("to play for that, use --targets {}", name.trim()))
                }
                Err(_) => error,
            })?;
        let settings = context.settings.switched(file.rules, context.options)?;
        self.play(&mut context.with_settings(&settings))
    }
}

impl Play {
    fn play(&self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let (rules, count) = (context.rules(), usize::from(self.rounds));
        let deck = Deck::of(rules).filter(|_| context.settings.overrides.stock.is_none());
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let dice = &mut Dice::seeded(seed);
        let follows_board = deck.is_none() && self.seed.is_none() && self.targets.is_none();
        let targets = match follows_board {
            true => open_targets(context)?,
            false => chosen_targets(self.targets.as_deref(), rules)?,
        };
        let rounds = match deck {
            Some(deck) => {
                context.parallel(|budget| deck.deal(rules, &targets, count, dice, budget))
            }
            None => {
                context.with_solver(|solver, budget| pose(solver, targets, count, dice, budget))
            }
        }??;
        if rounds.is_empty() {
            let (which, help) = match follows_board {
                true => ("open targets", "`--seed 1` plays with all the targets"),
                false => ("targets", "choose other targets or other rules"),
            };
            let message = format!("the search can make none of the {which}, so there is no game");
            return Err(Diagnostic::rule(message).with_help(help).into());
        }
        introduce(&rounds, deck, context)?;
        let mut scores = Vec::new();
        let outcome = round::play_all(&rounds, &mut scores, context);
        let (total, most) = (scores.iter().sum::<usize>(), scores.len() * FULL_MARKS);
        let played = counted(scores.len(), "round");
        context.say(Event::Heading, &format!("You scored {total} out of {most}, in {played}."))?;
        if !follows_board {
            context.say(Event::Remark, &format!("--seed {seed} gives this game again."))?;
        }
        ending(outcome)
    }
}

fn open_targets(context: &Context<'_>) -> Result<Vec<Rational>, Diagnostic> {
    let (board, rules) = (board::store(context)?.load()?, context.rules());
    let mut open = rules.targets.to_vec();
    for origin in [Origin::Own, Origin::Given] {
        let answered = board.standing(origin, rules, &context.budget)?.best;
        open.retain(|target| !answered.contains_key(target));
    }
    Ok(open)
}

fn introduce(
    rounds: &[Round],
    deck: Option<Deck>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    let length = counted(rounds.len(), "round");
    context.say(Event::Heading, &format!("{length} under the {} rules", rules.name))?;
    // The first sentence names the tiles, which a deck changes in each round.
    let sentences = rules.in_plain_words().split_off(usize::from(deck.is_some()));
    let best = format!("The best answer {}.", rules.what_is_best());
    context.say(Event::Text, &format!("{} {best}", sentences.join(" ")))?;
    context.say(Event::Text, &format!("{} {CHOICES}", Effort::in_words()))
}

/// Short enough to write down.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
