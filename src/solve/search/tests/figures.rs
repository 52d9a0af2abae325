//! Published figures, and the promises that a report makes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{count_found, preset, solve, targets, with};
use crate::{
    lang::{
        budget::{Budget, Stop},
        operator::Operator,
        rules::{RuleSet, Stock, Usage},
        syntax::Item,
    },
    solve::search::{Halt, Options, Outcome, Report, Solver},
};

fn solve_with(rules: &RuleSet, text: &str, options: &Options) -> Report {
    let options = &Options { nearest: true, ..options.clone() };
    Solver::new(rules).solve(&targets(text), options, &Budget::unlimited()).unwrap()
}

fn nearest(outcome: &Outcome) -> Vec<String> {
    outcome.nearest().iter().map(|neighbour| neighbour.value.to_string()).collect()
}

#[test]
fn four_fours_and_four_operators_make_just_what_oeis_a171827_lists() {
    let report = solve(&preset("basic"), &targets("0..300"));
    let is_possible = |&n: &usize| !matches!(report.results[n], Outcome::Impossible { .. });
    let listed = [
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 20, 24, 28, 32, 36, 48, 60, 64, 68, 80, 128,
        256,
    ];
    assert_eq!((0..=300).filter(is_possible).collect::<Vec<_>>(), listed);
    assert!(report.results.iter().filter_map(Outcome::answer).all(|answer| answer.proved_best));
}

#[test]
fn a_length_bounds_the_search_as_the_post_counted() {
    let original = [1, 4, 4, 12, 21, 30, 48, 59, 69, 74, 75, 76, 76];
    let revised = [1, 4, 4, 12, 26, 36, 56, 77, 88, 96, 100, 100, 101];
    for (name, expected) in [("blog-original", original), ("blog-revised", revised)] {
        // One solver, whose tables must be rebuilt as the length grows.
        let (mut solver, all) = (Solver::new(&preset(name)), targets("0..100"));
        let counts: [usize; 13] = std::array::from_fn(|index| {
            let options = Options { max_length: Some(index + 1), ..Options::default() };
            count_found(&solver.solve(&all, &options, &Budget::unlimited()).unwrap())
        });
        assert_eq!(counts, expected);
    }
}

#[test]
fn a_countdown_draw_reaches_832_targets_and_knows_the_nearest_to_the_rest() {
    let report = solve_with(&preset("countdown"), "100..999", &Options::default());
    assert_eq!(count_found(&report), 832);
    assert!(!report.results.iter().any(|outcome| matches!(outcome, Outcome::NotFound { .. })));
    let small = with("countdown", Stock::Tiles(vec![1, 1, 2, 2, 3, 3]), Usage::AtMost);
    assert_eq!(nearest(&solve_with(&small, "999", &Options::default()).results[0]), ["81"]);
}

#[test]
fn an_endless_space_is_never_called_exhausted() {
    let report = solve_with(&preset("classic"), "113,73,4", &Options::default());
    assert!(matches!(report.results[0], Outcome::NotFound { .. }));
    assert_eq!(nearest(&report.results[0]), ["112", "114"]);
    let proved = |place: usize| report.results[place].answer().unwrap().proved_best;
    assert!(!proved(1) && proved(2));
}

#[test]
fn nor_is_one_whose_values_overflow_or_whose_length_is_bounded() {
    let huge = with("24", Stock::Tiles(vec![u64::MAX, u64::MAX, 24]), Usage::Exactly);
    assert!(matches!(solve(&huge, &targets("24")).results[0], Outcome::NotFound { .. }));
    let short = Options { max_length: Some(5), ..Options::default() };
    assert!(matches!(
        solve_with(&preset("basic"), "9", &short).results[0],
        Outcome::NotFound { .. }
    ));
}

#[test]
fn huge_values_cancel_and_roots_fuse_with_powers() {
    let rules = preset("tchisla");
    let report = solve(&rules, &targets("649,93,1521,4096"));
    let spent = |outcome: &Outcome| rules.stock.spent_by(&outcome.answer().unwrap().expr);
    assert_eq!(report.results.iter().map(spent).collect::<Vec<_>>(), [4, 4, 5, 2]);
    // (√(14!+7!) - √7!) / √7!, where 4159² comes out from under a root.
    let sevens = with("tchisla", Stock::Digits(vec![7]), Usage::Any);
    assert_eq!(spent(&solve(&sevens, &targets("4158")).results[0]), 5);
}

#[test]
fn the_lowest_level_and_the_given_order_win() {
    let (wheeler, year) = (preset("wheeler"), preset("year-game"));
    let level = |outcome: &Outcome| wheeler.level(&outcome.answer().unwrap().expr);
    let levels: Vec<_> = solve(&wheeler, &targets("72,73,113")).results.iter().map(level).collect();
    assert_eq!(levels, [Some(0), Some(2), Some(4)]);
    assert!(year.is_in_order(&solve(&year, &targets("29")).results[0].answer().unwrap().expr));
}

#[test]
fn threads_change_nothing() {
    let (rules, all) =
        (with("classic", Stock::of_fours(5).unwrap(), Usage::Exactly), targets("100..160"));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&rules, &all))
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_search_that_is_stopped_keeps_what_it_has_and_proves_nothing() {
    let polls = AtomicUsize::new(0);
    let budget =
        Budget::stop_when(move || (polls.fetch_add(1, Relaxed) > 30).then_some(Stop::TimedOut));
    // A negation is never a whole step, but it keeps the draw from Countdown's own quick search.
    let mut rules = preset("countdown");
    rules.features.insert(Operator::Negate.into(), 0);
    let (mut solver, all) = (Solver::new(&rules), targets("100,952,340"));
    let options = Options { nearest: true, ..Options::default() };
    let report = solver.solve(&all, &options, &budget).unwrap();
    assert_eq!(report.stopped, Some(Halt::Stopped(Stop::TimedOut)));
    assert!(matches!(
        report.results[..],
        [Outcome::Found(_), Outcome::NotFound { .. }, Outcome::NotFound { .. }]
    ));
    let again = solver.solve(&all, &options, &Budget::unlimited()).unwrap();
    assert!(matches!(
        again.results[..],
        [Outcome::Found(_), Outcome::Found(_), Outcome::Impossible { .. }]
    ));
}

#[test]
fn the_memory_limit_stops_a_search() {
    let options = Options { memory_limit: 100_000, ..Options::default() };
    let report = solve_with(&preset("tchisla"), "44,2957", &options);
    assert_eq!((report.stopped, count_found(&report)), (Some(Halt::OutOfMemory), 1));
}

#[test]
fn a_minus_stands_on_the_first_factor_and_not_around_a_product() {
    let report = solve(&preset("classic"), &targets("-100..-1"));
    assert_eq!(count_found(&report), 100);
    for answer in report.results.iter().filter_map(Outcome::answer) {
        let last: Vec<_> = answer.expr.items().rev().take(2).map(Item::operator).collect();
        let is_around_product = matches!(
            last[..],
            [Some(Operator::Negate), Some(Operator::Multiply | Operator::Divide)]
        );
        assert!(!is_around_product, "{}", answer.expr);
    }
}
