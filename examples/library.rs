//! The library, from rules to a marked answer. Run it with `cargo run --example library`.
#![allow(clippy::print_stdout)]

use fours::{Budget, Diagnostic, Expression, Game, Number, RuleSet, Solver, Usage};

fn main() -> Result<(), Diagnostic> {
    let rules = RuleSet::preset("classic")?.with_usage(Usage::Exactly);
    let budget = Budget::unlimited();

    let expression = Expression::parse("44,4/4-", &rules)?;
    println!("{expression} = {}", expression.evaluate(&rules, &budget)?);

    let targets = 70..=75;
    for (target, outcome) in targets.clone().zip(Solver::new(&rules).solve(targets, &budget)?) {
        match outcome.answer() {
            Some(answer) => println!("{target} = {answer}"),
            None => println!("{target}: {outcome:?}"),
        }
    }

    let mark = fours::mark("4 × 4 + 4 ÷ 4", &Number::from(5), &rules, &budget)?;
    let advice = mark.diagnostic().and_then(Diagnostic::help).unwrap_or("well done");
    println!("{}: {advice}", mark.verdict());

    let game = Game::play([149, 274, 504, 927].map(Number::from), &budget)?;
    println!("149 274 504 927 lasts {} steps", game.steps());
    Ok(())
}
