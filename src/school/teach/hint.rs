//! Hints that give away one answer, a little at a time.

use std::collections::BTreeSet;

use super::board::Board;
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Message, math, message},
        eval,
        number::{Number, Rational},
        operator::{Fixity, Operator},
        rules::{Best, Feature, Order, RuleSet, Stock, Usage},
        sort::sort_by_key,
        syntax::{Expr, Item, Literal, Reader},
    },
    solve::search::Outcome,
};

/// The number of the last hint, which is the answer.
pub(crate) const LAST: u8 = 5;

/// `rules`, ranking answers as hints and games do: the plainest wins in place of the shortest.
/// Any other measure is the point of its puzzle, and stays.
pub(crate) fn plain_rules(rules: &RuleSet) -> RuleSet {
    let best = if rules.best == Best::Shortest { Best::Plainest } else { rules.best };
    RuleSet { best, ..rules.clone() }
}

/// The operators of `answer`, a building block, and its shape. The question has `demanded` some
/// features already, besides those that the rules do.
pub(crate) fn clues(
    answer: &Expr,
    demanded: &[Feature],
    rules: &RuleSet,
    budget: &Budget,
) -> [Message; 3] {
    [
        ingredients(answer, demanded, rules),
        building_block(answer, rules, budget),
        shape(answer, rules),
    ]
}

/// Picks the hint to give for `target`: the one `asked` for, or else the next. `board` remembers it,
/// and the last hint gives `answer` away.
pub(crate) fn advance(
    board: &mut Board,
    target: &Rational,
    asked: Option<u8>,
    answer: &Expr,
    rules: &RuleSet,
) -> u8 {
    let step = asked.unwrap_or(board.hints_seen(target).min(LAST - 1) + 1);
    board.see_hint(target, step, rules);
    if step == LAST && rules.targets.contains(target) {
        board.give(target, answer, rules);
    }
    step
}

/// Hint number `step`, from 1. A target without an answer has only the first.
pub(crate) fn hint(
    step: u8,
    target: &Rational,
    outcome: &Outcome,
    rules: &RuleSet,
    budget: &Budget,
) -> Message {
    let Some(answer) = outcome.answer().map(|answer| &answer.expr) else {
        return out_of_reach(target, outcome, rules);
    };
    if step <= 1 && rules.usage == Usage::Exactly {
        return message!("Yes, {target} can be made.");
    }
    if step <= 1 {
        let spent = rules.stock.counted(rules.stock.spent_by(answer));
        return message!("Yes, {target} can be made. One way uses {spent}.");
    }
    let clue = clues(answer, &[], rules, budget).into_iter().nth(usize::from(step) - 2);
    clue.unwrap_or_else(|| message!("{target} = {}", answer))
}

fn out_of_reach(target: &Rational, outcome: &Outcome, rules: &RuleSet) -> Message {
    let verdict = match outcome {
        Outcome::Impossible { .. } => message!("No, {target} cannot be made under these rules."),
        _ => message!("The search found no way to make {target}, though there may be one."),
    };
    match outcome.nearest().first().filter(|_| rules.nearest) {
        Some(near) => message!("{verdict} Aim for {} instead.", &near.value),
        None => verdict,
    }
}

/// "power (^)", "joining digits (as in 44)".
pub(super) fn named(feature: Feature) -> Message {
    match feature {
        Feature::Operator(operator) => message!("{} ({})", feature.name(), operator),
        Feature::Form(_) => message!("{} (as in {})", feature.name(), math(feature.example())),
    }
}

fn ingredients(answer: &Expr, demanded: &[Feature], rules: &RuleSet) -> Message {
    let mut features: BTreeSet<Feature> = answer.items().flat_map(Feature::needed_by).collect();
    if matches!(rules.stock, Stock::Tiles(_)) {
        // The digits of a tile such as 25 were never joined.
        features.retain(|feature| matches!(feature, Feature::Operator(_)));
    }
    let counted = rules.uses.iter().filter(|(_, uses)| uses.least > 0);
    let demanded = demanded.iter().copied().chain(counted.map(|(&operator, _)| operator.into()));
    let has_demands = demanded.filter(|feature| features.remove(feature)).count() > 0;
    // The example of a way to write a number could be the whole answer.
    let is_one_number = answer.root() == 0;
    let named = |&it: &Feature| if is_one_number { it.name().into() } else { named(it) };
    match features.iter().map(named).collect::<Vec<_>>().as_slice() {
        [] if has_demands => "It needs nothing besides what you must use.".into(),
        names if has_demands => message!("It also uses {}.", Message::list(names, "and")),
        [] => "It needs no operator at all.".into(),
        names => message!("It uses {}.", Message::list(names, "and")),
    }
}

/// The largest part that leaves a third of the work to do, and a whole number if there is one.
fn building_block(answer: &Expr, rules: &RuleSet, budget: &Budget) -> Message {
    let (values, _) = eval::trace(answer, rules, budget);
    let parts = values.iter().enumerate().take(answer.root());
    let parts = parts.map(|(node, value)| (answer.part(node), value));
    let worth = |(part, value): &(Expr, &Number)| {
        let size = part.nodes().len();
        (3 * size <= 2 * answer.nodes().len() + 1, value.to_i64().is_some(), size)
    };
    // `44`, `-4` and `4/9` leave nothing to work out.
    let worked = parts.filter(|(part, value)| {
        part.root() > 0 && part.to_string() != value.brief() || is_recurring(part)
    });
    match (worked.max_by_key(worth), answer.literals().next()) {
        (Some((part, value)), _) => {
            message!("A useful piece: {} makes {}.", &part, part.quote(value))
        }
        (None, Some((first, _))) if answer.root() > 0 => {
            if is_only_start(first, rules) {
                "It takes only one step.".into()
            } else {
                message!("It takes only one step, which starts from {first}.")
            }
        }
        _ => "There is nothing to work out: it is a number, just as it is written.".into(),
    }
}

fn is_recurring(part: &Expr) -> bool {
    part.literals().any(|(literal, _)| literal.recurring() > 0)
}

/// Whether `first` is the digit or tile that every answer has to start with.
fn is_only_start(first: &Literal, rules: &RuleSet) -> bool {
    let pieces = rules.stock.pieces();
    let has_no_choice = rules.order == Order::Kept && rules.usage == Usage::Exactly
        || pieces.windows(2).all(|pair| pair[0] == pair[1]);
    has_no_choice && pieces.first().is_some_and(|&piece| first.to_whole() == Some(piece))
}

/// Where every digit is the same, blanks for the digits would hide nothing, so signs are blanked.
fn shape(answer: &Expr, rules: &RuleSet) -> Message {
    let mut text = answer.to_string();
    let arity = answer.operators().map(Operator::arity).max();
    // Reading the text back tells where each sign stands in it.
    let printed = Reader::new(rules.dialect()).expression(&text).ok().filter(|_| arity.is_some());
    let Some(printed) = printed else {
        return message!("Fill each ? to get it: {}", "?".repeat(text.len()));
    };
    let mut nodes = printed.expr.nodes().to_vec();
    sort_by_key(&mut nodes, |node| node.span.start);
    for node in nodes.iter().rev() {
        match node.item {
            Item::Operator(operator) if Some(operator.arity()) == arity => {
                let is_between = matches!(operator.row().fixity, Fixity::Infix(_));
                text.replace_range(node.span.range(), if is_between { " ? " } else { "?" });
            }
            _ => {}
        }
    }
    message!("Put an operator for each ? in: {}", math(text.replace("  ", " ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clues_to(answer: &str) -> [String; 3] {
        let rules = RuleSet::unrestricted();
        let answer = Reader::new(rules.dialect()).expression(answer).unwrap().expr;
        clues(&answer, &[], &rules, &Budget::unlimited()).map(|clue| clue.to_string())
    }

    #[test]
    fn clues_name_the_operators_a_piece_and_the_shape() {
        let expected = [
            "It uses addition (+), division (/) and factorial (!).",
            "A useful piece: 4+4! makes 28.",
            "Put an operator for each ? in: (4 ? 4!) ? 4",
        ];
        assert_eq!(clues_to("(4+4!)/4"), expected);
        assert!(clues_to("root(.4,4) and 44")[2].ends_with(": ?(.4,4) ? 44"));
    }

    #[test]
    fn no_clue_names_what_the_question_demands() {
        let rules = RuleSet::unrestricted();
        let uses = |answer| {
            let answer = Reader::new(rules.dialect()).expression(answer).unwrap().expr;
            ingredients(&answer, &[Operator::Power.into()], &rules).to_string()
        };
        assert_eq!(uses("4^4/4"), "It also uses division (/).");
        assert_eq!(uses("4^4"), "It needs nothing besides what you must use.");
    }

    #[test]
    fn no_clue_holds_even_the_shortest_answer() {
        for answer in ["4", "44", ".4_", "4!", "-4", "sqrt(4)", "sqrt(4)!", "4+4", "44/4"] {
            assert!(clues_to(answer).iter().all(|clue| !clue.contains(answer)), "{answer}");
        }
    }
}
