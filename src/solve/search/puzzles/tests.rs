use super::*;
use crate::lang::rules::{Loader, Stock, Targets};

fn preset(name: &str) -> RuleSet {
    Loader { year: 2027 }.preset(name).unwrap()
}

fn targets(list: &str) -> Vec<Rational> {
    list.parse::<Targets>().unwrap().to_vec()
}

#[test]
fn shared_tables_give_what_the_general_search_gives() {
    let draws =
        [&[1, 2, 3, 4][..], &[2, 3, 4, 100], &[4, 3, 2, 1], &[7], &[0, 5, 5], &[9, 9, 9, 9, 25]];
    let rules = draws.map(|tiles| preset("countdown").with_stock(Stock::Tiles(tiles.to_vec())));
    let (all, budget) = (targets("1..150"), Budget::unlimited());
    let batch = rules.each_ref().map(|rules| Posed { rules, targets: &all });
    let mut solver = BatchSolver::new(&rules[0], Options::default());
    let (summaries, reports) =
        (solver.summarise(&batch, &budget).unwrap(), solver.solve(&batch, &budget).unwrap());
    for ((rules, summary), report) in rules.iter().zip(summaries).zip(reports) {
        // A length to keep to sends the puzzle to the general search.
        let general = Options { max_length: Some(100), ..Options::default() };
        let expected = Solver::new(rules).solve(&all, &general, &budget).unwrap();
        let costs = |report: &Report| -> Vec<_> {
            report
                .results
                .iter()
                .map(|outcome| outcome.answer().map(|answer| rules.cost(&answer.expr)))
                .collect()
        };
        assert_eq!(costs(&report), costs(&expected));
        let expected = summarise(&mut Solver::new(rules), &all, &general, &budget).unwrap();
        assert_eq!(summary, Summary { is_complete: true, ..expected });
    }
}
