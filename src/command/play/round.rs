//! The rounds of a game, one after another.

use crate::{
    command::{
        Context,
        dialogue::{Event, Mending, Reply},
    },
    console::Failure,
    diagnostic::counted,
    marking::Verdict,
    syntax::Expr,
    teach::{
        hint,
        play::{Effort, Round, mark_reply},
    },
};

/// Adds each round's points to `scores`, so that they outlast an interruption.
pub(super) fn play_all(
    rounds: &[Round],
    scores: &mut Vec<usize>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    for (round, number) in rounds.iter().zip(1..) {
        let task = format!("make {} with {}.", round.target, round.rules.spending());
        context.say(Event::Question, &format!("Round {number} of {}: {task}", rounds.len()))?;
        let Some(points) = play(round, context)? else { break };
        scores.push(points);
        let (points, total) = (counted(points, "point"), scores.iter().sum::<usize>());
        context.say(Event::Score, &format!("{points}. Score: {total}."))?;
    }
    Ok(())
}

/// The points won, or `None` if the player stops.
fn play(round: &Round, context: &mut Context<'_>) -> Result<Option<usize>, Failure> {
    let Round { rules, target, best, .. } = round;
    let mut effort = Effort::default();
    loop {
        match context.reply(Some(rules))? {
            Reply::Quit => return Ok(None),
            Reply::Hint => {
                let clues = hint::clues(best, rules, &context.budget);
                context.give_hint(clues.get(effort.hints))?;
                effort.hints = clues.len().min(effort.hints + 1);
            }
            Reply::Skip => {
                context.say(Event::Answer, &format!("One way: {target} = {best}"))?;
                context.concede(target, best, rules)?;
                return Ok(Some(effort.points(None, round)));
            }
            Reply::Answer(text) => {
                let mark = mark_reply(&text, target, rules, &context.reader(), &context.budget);
                context.show_notes(mark.notes())?;
                if let Some(answer) = mark.expr().filter(|_| mark.verdict() == Verdict::Correct) {
                    praise(answer, round, context)?;
                    return Ok(Some(effort.points(Some(answer), round)));
                }
                context.correct(&text, &mark, rules, Mending::Shown)?;
                if let Some((value, _)) = mark.valid_miss() {
                    effort.miss(value, round);
                    offer(&effort, round, context)?;
                }
            }
        }
    }
}

/// A best answer is not shown, so that the player can still find it for the board.
fn praise(answer: &Expr, round: &Round, context: &mut Context<'_>) -> Result<(), Failure> {
    let words = match round.is_matched_by(answer) {
        true => "Right, and as good as mine!",
        false => "Right! There is an even better answer.",
    };
    context.say(Event::Right, words)?;
    context.credit(&round.target, answer, &round.rules)
}

/// Where the nearest value counts, a miss may be near enough for some points.
fn offer(effort: &Effort, round: &Round, context: &mut Context<'_>) -> Result<(), Failure> {
    match effort.points(None, round) {
        0 => Ok(()),
        points => {
            let points = counted(points, "point");
            context.say(Event::Remark, &format!("Try again, or skip and take {points}."))
        }
    }
}
