//! The example scripts that compute. Most are given a smaller range than their own.

use crate::support::{Run, fours};

fn example(name: &str, words: &[&str]) -> Run {
    fours(&[&[&*format!("{}/examples/{name}.fours", env!("CARGO_MANIFEST_DIR"))], words].concat())
        .exits(0)
}

/// A column of the table that was printed as JSON.
fn column(run: &Run, name: &str) -> String {
    let cells = run.json().into_iter().filter_map(|row| Some(row[name].as_str()?.to_owned()));
    cells.collect::<Vec<_>>().join(" ")
}

/// The other examples are run whole by another test.
pub const NAMES: [&str; 6] =
    ["post-table", "tribonacci", "first-gaps", "best-years", "lonely-hands", "complexity"];

#[test]
fn the_posts_table() {
    let run = example("post-table", &["--format=json"]).warns("2 passed, 0 failed");
    assert_eq!(column(&run, "original"), "1 4 4 12 21 30 48 59 69 74 75 76 76");
    assert_eq!(column(&run, "revised"), "1 4 4 12 26 36 56 77 88 96 100 100 101");
}

#[test]
fn the_four_numbers_game_in_code_agrees_with_ducci() {
    example("tribonacci", &[]).warns("80 passed, 0 failed").shows("[81, 149, 274, 504] lasts");
}

#[test]
fn the_first_gap_for_each_digit() {
    // OEIS A171827 lists what four 4s make with + - * /.
    let run = example("first-gaps", &["basic"])
        .shows("four 1s first miss 5 ")
        .shows("four 4s first miss 10 ");
    assert_eq!(run.stdout.lines().count(), 9);
}

#[test]
fn the_best_years() {
    let run = example("best-years", &["2000", "2002", "--format=json"]);
    let made = |year| {
        fours(&["search", "--summary", "--rules=year-game", "--digits", year, "--format=json"])
            .json()[0]["made"]
            .to_string()
    };
    assert_eq!(column(&run, "year"), "2002 2001 2000");
    assert_eq!(column(&run, "made"), ["2002", "2001", "2000"].map(made).join(" "));
}

#[test]
fn the_hands_of_24_with_one_answer() {
    let run = example("lonely-hands", &["6"])
        .shows("[1, 3, 4, 6] 6/(1-3/4)")
        .shows("[1, 5, 5, 5]")
        .shows("of 126 hands");
    // The first has no answer, and the second has both 6+6+6+6 and 6*6-6-6.
    assert!(!run.stdout.contains("[1, 1, 1, 1]") && !run.stdout.contains("[6, 6, 6, 6]"));
}

#[test]
fn a005245_as_a_b_file() {
    const LAST: usize = 200;
    let mut ones = vec![0, 1];
    for n in 2..=LAST {
        let sums = (1..n).map(|part| ones[part] + ones[n - part]);
        let products = (2..n).filter(|part| n % part == 0).map(|part| ones[part] + ones[n / part]);
        ones.push(sums.chain(products).min().unwrap());
    }
    let expected: Vec<_> = (1..=LAST).map(|n| format!("{n} {}", ones[n])).collect();
    example("complexity", &[&LAST.to_string()]).prints(&expected.join("\n"));
}
