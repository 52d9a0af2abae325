//! The library: a script through the interpreter, and then the solver and the marker.
//! Run it with `cargo run --example library`.
#![allow(clippy::print_stdout)]

use fours::{Budget, Diagnostic, Event, Interpreter, Number, RuleSet, Solver};

const SCRIPT: &str = r#"
let nine = 4/.4_
81 = nine*nine
80 = nine*nine

for n in 4,44
  n/4 + 4
end

fib(n) := if n < 2 then n else fib(n - 1) + fib(n - 2)
print "the 20th Fibonacci number is {fib(20)}"

:solve ${70 + 3}
"#;

fn main() -> Result<(), Diagnostic> {
    let (rules, budget) = (RuleSet::preset("classic")?, Budget::unlimited());
    let mut interpreter = Interpreter::new(&rules);
    let mut solver = Solver::new(&rules);

    for event in interpreter.run(SCRIPT, &budget) {
        match event {
            Event::Answer(answer) => println!("{} = {}", answer.infix(), answer.value()),
            Event::Printed(printed) => println!("{printed}"),
            Event::Failed(error) => println!("wrong: {error}"),
            Event::Aborted(error) => return Err(error),
            // The interpreter has no commands of its own, so this program can choose what they mean.
            Event::Command(words) => {
                let target: Number = words.trim_start_matches("solve").parse()?;
                let outcomes = solver.solve([target.clone()], &budget)?;
                match outcomes[0].answer() {
                    Some(answer) => println!("{target} = {answer}"),
                    None => println!("{target} was not found"),
                }
            }
            _ => {}
        }
    }
    let tally = interpreter.tally();
    println!("claims: {} passed, {} failed", tally.passed, tally.failed);

    let mark = fours::mark("4 × 4 + 4 ÷ 4", &Number::from(5), &rules, &budget)?;
    let advice = mark.diagnostic().and_then(Diagnostic::help).unwrap_or("well done");
    println!("{}: {advice}", mark.verdict());
    Ok(())
}
