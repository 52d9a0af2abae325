use std::collections::HashMap;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;
use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::ErrorKind,
    number::{Natural, Number, Rational},
};

fn play<T: Into<Number>>(corners: impl IntoIterator<Item = T>) -> Game {
    Game::play(corners.into_iter().map(Into::into), &Budget::unlimited()).unwrap()
}

fn fate(game: &Game) -> (u64, Option<u64>) {
    (game.steps(), game.period())
}

fn whole(row: &[Number]) -> Vec<i64> {
    row.iter().map(|corner| corner.to_i64().unwrap()).collect()
}

fn read(line: &str) -> Vec<Number> {
    let mut corners = Corners::default();
    corners.read(line, &tribonacci_names().unwrap(), &Budget::unlimited()).unwrap();
    corners.values
}

/// The rows and the fate, by remembering every row.
fn by_memory(mut row: Vec<i64>) -> (Vec<Vec<i64>>, (u64, Option<u64>)) {
    let (mut seen, mut rows) = (HashMap::new(), Vec::new());
    loop {
        let step = rows.len() as u64;
        if row.iter().all(|&corner| corner == 0) {
            return (rows, (step, None));
        }
        if let Some(first) = seen.insert(row.clone(), step) {
            return (rows, (first, Some(step - first)));
        }
        row = (0..row.len()).map(|at| (row[(at + 1) % row.len()] - row[at]).abs()).collect();
        rows.push(row.clone());
    }
}

/// Every start with corners in `0..=largest`, with its score.
fn every_square(largest: i64) -> impl Iterator<Item = ([i64; 4], usize)> {
    let base = largest + 1;
    (0..base.pow(4)).map(move |code| {
        let start = [0, 1, 2, 3].map(|place| code / base.pow(place) % base);
        let (mut row, mut steps) = (start, 0);
        while let [a, b, c, d] = row
            && row != [0; 4]
        {
            (row, steps) =
                ([(b - a).abs(), (c - b).abs(), (d - c).abs(), (a - d).abs()], steps + 1);
        }
        (start, steps)
    })
}

fn lone_one(corners: i64) -> Game {
    play((1..=corners).map(|at| i64::from(at == corners)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn every_row_agrees_with_a_plain_player(start in vec(-20..60i64, 3..13)) {
        let (game, (rows, expected)) = (play(start.clone()), by_memory(start));
        prop_assert_eq!(fate(&game), expected);
        prop_assert_eq!(&game.rows().map(|row| whole(&row)).collect::<Vec<_>>(), &rows);
        let skipping: Vec<_> = game.rows().step_by(7).map(|row| whole(&row)).collect();
        prop_assert_eq!(skipping, rows.into_iter().step_by(7).collect::<Vec<_>>());
    }

    #[test]
    fn a_repeated_pattern_has_the_fate_of_the_pattern(
        pattern in vec(0..4i64, 3..11),
        times in 2..70usize,
    ) {
        prop_assert_eq!(fate(&play(pattern.repeat(times))), by_memory(pattern).1);
    }

    #[test]
    fn turning_and_mirroring_keep_the_fate(start in vec(-99..999i64, 3..10), turn in 0..3usize) {
        let expected = fate(&play(start.clone()));
        prop_assert_eq!(fate(&play(start.iter().copied().rev())), expected);
        prop_assert_eq!(fate(&play([&start[turn..], &start[..turn]].concat())), expected);
    }

    #[test]
    fn scaling_keeps_the_fate(start in vec(0..40i64, 3..7), by in 0..4usize) {
        let factor = ["7", "2/3", "10^30", "√2"][by];
        let scaled: Vec<_> = start.iter().map(|corner| format!("{corner}*{factor}")).collect();
        prop_assert_eq!(fate(&play(read(&scaled.join(" ")))), fate(&play(start)));
    }

    #[test]
    fn four_whole_corners_always_reach_zero(start in any::<[i128; 4]>()) {
        let game = play(start.map(Number::rational));
        prop_assert_eq!(game.end(), End::Zero);
        prop_assert_eq!(whole(&game.rows().last().unwrap()), [0; 4]);
    }
}

#[test]
fn known_games() {
    assert_eq!(fate(&play([0, 0, 0, 0i64])), (0, None));
    assert_eq!(fate(&play([0, 81, 230, 504i64])), (19, None));
    assert_eq!(fate(&play([0, 653, 1854, 4063i64])), (23, None));
    assert_eq!(fate(&play([2, 4_126_087, 4_126_085i64])), (2_063_044, Some(3)));
    assert_eq!(fate(&play([i64::MIN, i64::MAX, i64::MIN, i64::MAX])), (2, None));
}

#[test]
fn a_lone_one_has_the_longest_period() {
    // OEIS A038553.
    for (corners, period) in [(3, 3), (6, 6), (12, 12), (19, 9709), (29, 475_107), (37, 3_233_097)]
    {
        assert_eq!(lone_one(corners).period(), Some(period));
    }
}

#[test]
fn a_period_too_long_to_walk_is_found_and_closes_the_cycle() {
    let game = lone_one(61);
    assert_eq!(game.period(), Some(61 * ((1 << 30) - 1)));
    let mut rows = game.rows();
    let [first, last] = [game.steps(), game.last_step()]
        .map(|step| whole(&rows.row(step, &Budget::unlimited()).unwrap()));
    assert_eq!(first, last);
}

#[test]
fn a_game_that_cannot_end_meets_a_limit() {
    let lone_one = (0..131).map(|at| i64::from(at == 0).into()).collect();
    for start in [read("0 1 ln(2)"), lone_one, vec![1.into(); 10_001]] {
        assert_eq!(Game::play(start, &Budget::unlimited()).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_game_is_endless_once_a_row_is_a_multiple_of_an_earlier_one() {
    let square = ENDLESS_SQUARE.join(" ");
    for (start, first, period, factor) in [
        ("0 1 √2", 1, 2, 2f64.sqrt() - 1.0),
        ("√2 1 0", 1, 2, 2f64.sqrt() - 1.0),
        ("0 2 1+√5", 1, 1, (5f64.sqrt() - 1.0) / 2.0),
        (&square, 0, 1, 0.839_286_755_214_161),
    ] {
        let game = play(read(start));
        assert_eq!((game.end(), fate(&game)), (End::Endless, (first, Some(period))), "{start}");
        assert!((game.factor().unwrap().to_f64() - factor).abs() < 1e-12, "{start}");
        assert_eq!(game.rows().count() as u64, first + period);
    }
    // Floating point cannot tell this from the endless square.
    let near_miss = play(read("1 1.839286755214161 3.382975767906237 6.222262523120398+√2/10^20"));
    assert_eq!(near_miss.end(), End::Zero);
}

#[test]
fn long_work_obeys_the_budget() {
    let budget = Budget::stop_when(|| Some(Stop::Interrupted));
    let errors = [
        Game::play(read("0 1 10^15"), &budget).unwrap_err(),
        survey(100, &budget).unwrap_err(),
        longest(&Natural::ONE, &budget).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Interrupted; 3]);
}

#[test]
fn the_survey_and_the_longest_game_agree_with_brute_force() {
    for largest in 0..=13 {
        let mut counts = Vec::new();
        for (_, steps) in every_square(largest) {
            counts.resize(counts.len().max(steps + 1), 0);
            counts[steps] += 1;
        }
        assert_eq!(survey(largest as u32, &Budget::unlimited()).unwrap(), counts);
        let start = longest(&Natural::from(largest as u32), &Budget::unlimited()).unwrap();
        assert!(whole(&start).iter().all(|corner| (0..=largest).contains(corner)));
        assert_eq!(play(start).steps() as usize, counts.len() - 1);
    }
}

#[test]
fn only_corners_that_rise_all_the_way_round_last_more_than_six_steps() {
    for (start, _) in every_square(16).filter(|&(_, steps)| steps > 6) {
        let count =
            |order| (0..4).filter(|&at| start[at].cmp(&start[(at + 1) % 4]) == order).count();
        assert!(count(std::cmp::Ordering::Less).min(count(std::cmp::Ordering::Greater)) <= 1);
    }
}

#[test]
fn each_length_has_the_least_start_on_record() {
    // OEIS A065678.
    for (steps, least) in [(0, 0), (4, 1), (6, 3), (7, 4), (8, 9), (13, 44), (19, 504), (30, 55403)]
    {
        assert_eq!(whole(&lasting(steps).unwrap()).into_iter().max(), Some(least));
    }
    for steps in (0..100).chain([1000, 5001]) {
        assert_eq!(fate(&play(lasting(steps).unwrap())), (steps.into(), None));
    }
}

#[test]
fn tribonacci_starts_gain_three_steps_in_two_terms() {
    assert_eq!(whole(&tribonacci_start(0)), [0, 0, 1, 1]);
    assert_eq!(whole(&tribonacci_start(11)), [149, 274, 504, 927]);
    for index in [0, 1, 2, 11, 100, 999] {
        assert_eq!(play(tribonacci_start(index)).steps(), u64::from(3 * (index / 2) + 3));
    }
}

#[test]
fn corners_are_split_only_between_expressions() {
    for (line, expected) in [
        ("1,2, 3 ,4,", "1 2 3 4"),
        ("[1, 2, 3]", "1 2 3"),
        ("(1+1) (2) (3)", "2 2 3"),
        ("1 -2 -3", "1 -2 -3"),
        ("5 - 3 2 * 4 √ 9", "2 8 3"),
        ("root(3, 8),4! .4_ 1.5 # a comment", "2 24 4/9 3/2"),
    ] {
        let values = read(line);
        let values: Vec<_> =
            values.iter().filter_map(Number::as_rational).map(Rational::to_string).collect();
        assert_eq!(values.join(" "), expected, "{line}");
    }
}
