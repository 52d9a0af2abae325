//! Rules whose steps only grow, against the general search and published figures.

use super::{changed, solve, targets};
use crate::{
    lang::{budget::Budget, rules::RuleSet},
    solve::search::{Options, Outcome, Solver, puzzles::summarise},
};

fn repeated(keys: &str) -> RuleSet {
    changed("basic", &format!("use = 'any'\n{keys}"))
}

#[test]
fn the_fewest_ones_are_those_of_oeis_a005520() {
    let rules = repeated("digits = '1'\noperators = ['+', '*']\nbest = 'fewest-digits'");
    let report = solve(&rules, &targets("1..1439"));
    let mut records = Vec::new();
    for (target, outcome) in (1..).zip(&report.results) {
        let answer = outcome.answer().unwrap();
        assert!(answer.proved_best);
        records.extend((rules.stock.spent_by(&answer.expr) > records.len()).then_some(target));
    }
    let published = [
        1, 2, 3, 4, 5, 7, 10, 11, 17, 22, 23, 41, 47, 59, 89, 107, 167, 179, 263, 347, 467, 683,
        719, 1223, 1438, 1439,
    ];
    assert_eq!(records, published);
}

#[test]
fn agrees_with_the_general_search() {
    let (all, budget) = (targets("0..130,7/2,-2"), Budget::unlimited());
    // A limit on the pieces sends a puzzle to the general search.
    let general = Options { max_pieces: Some(6), ..Options::default() };
    for keys in [
        "digits = '2'\noperators = ['+', '*']",
        "digits = '1'\noperators = ['+', '*', '^']\nnumbers = ['joining']",
        "digits = '3'\noperators = ['+', '^', '!']\nlimits.factorial = 4\nlimits.power = 50",
        "digits = '27'\noperators = ['*']\nnumbers = ['joining']",
        "tiles = [5, 12]\noperators = ['+', '*']",
    ] {
        for best in ["shortest", "fewest-digits"] {
            let rules = repeated(&format!("best = '{best}'\n{keys}"));
            let expected = Solver::new(&rules).solve(&all, &general, &budget).unwrap().results;
            let results = solve(&rules, &all).results;
            let summary = summarise(&mut Solver::new(&rules), &all, &Options::default(), &budget);
            assert_eq!(summary.unwrap().made, results.iter().filter_map(Outcome::answer).count());
            for (ours, theirs) in results.iter().zip(&expected) {
                assert!(!matches!(ours, Outcome::NotFound { .. }), "{keys}");
                let cost = |one: &Outcome| one.answer().map(|answer| rules.cost(&answer.expr));
                match ours.answer().filter(|answer| rules.stock.spent_by(&answer.expr) > 6) {
                    Some(_) => assert!(cost(theirs).is_none() || cost(ours) < cost(theirs)),
                    None => assert_eq!(cost(ours), cost(theirs), "{keys}, {best}: {theirs:?}"),
                }
            }
        }
    }
}
