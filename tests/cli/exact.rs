//! Verdicts and edges of the exact arithmetic, on the real binary.

use crate::support::{Sandbox, fours};

/// Each row is `line => outcome`: the value, `irrational`, or the kind of error.
#[track_caller]
fn check(rules: &str, table: &str) {
    let rows: Vec<_> = table.lines().map(|row| row.trim().split_once(" => ").unwrap()).collect();
    let script: String = rows.iter().flat_map(|(line, _)| [line, "\n"]).collect();
    let results = Sandbox::new().feed(&["--rules", rules, "--format", "json"], script).json();
    assert_eq!(results.len(), rows.len());
    for ((line, expected), result) in rows.into_iter().zip(results) {
        let outcome = result["error"].as_str().or(result["value"].as_str()).unwrap_or("irrational");
        assert_eq!(outcome, expected, "{line}: {result}");
    }
}

#[test]
fn roots_and_huge_values_cancel_exactly() {
    check(
        "free",
        "√4*√(√4)*√(√4) => 4
         √(.4_) => 2/3
         √√√4^4! => 64
         (√√.4)^-4! => 15625/64
         (4^√√4)^√√4 => 16
         √(3+2*√2) - √2 => 1
         √√√√(4^(4!*4)) => 4096
         ((4!+√4)! - (4!)!)/(4!)! => 649
         444444!/444443! => 444444
         1^4^4^4^4^4 => 1
         0*((4!)!)! => 0
         √8 => irrational",
    );
}

#[test]
fn a_claim_holds_only_when_it_is_proved() {
    check(
        "free",
        "4 = 4 + .4^44 => claim
         4 = 4 + 4^-(4^4) => claim
         4 = 4 + √2*4^-4444 => claim
         12144 = ((4!)!+4)/gamma(4!-√4) => claim
         17550 = gamma(4!+4)/((4!)!-4) => claim
         √2+√3 = √(5+2√6) => irrational
         (3+2√2)^√2 = (1+√2)^√8 => irrational
         ln(3+2√2)^2 = 4*ln(1+√2)^2 => undecided",
    );
}

#[test]
fn a_near_miss_is_called_one_at_any_size() {
    for claim in ["4 = 4 + .4^44", "7^999 = 7^999 + 1"] {
        fours(&["eval", claim, "--rules", "free"]).exits(1).warns("close is not equal");
    }
}

#[test]
fn undecided_says_how_far_the_sides_agree() {
    fours(&["eval", "ln(3+2√2)^2 = 4*ln(1+√2)^2", "--rules", "free"])
        .exits(1)
        .warns("decimal places, but were not proved equal");
}

#[test]
fn the_edges_are_as_documented() {
    check(
        "free",
        "0^0 => domain
         0^-1 => domain
         0! => 1
         0!! => 1
         (-1)! => domain
         .5! => domain
         gamma(.5) => domain
         (-8)^(1/3) => -2
         (-8)^(2/6) => -2
         (-8)^(2/3) => 4
         (-4)^.5 => domain
         (-4)^√2 => domain
         root(3,-8) => -2
         root(4,-16) => domain
         root(.4,4) => 32
         root(0,4) => domain
         log(4,8) => 3/2
         log(1,4) => domain
         -4 and 7 => 4
         -5>>1 => -3
         4<<-1 => domain
         4.4 or 4 => domain
         floor(-√2) => -2
         5!^2 => 14400
         5!-3 => 117
         4/4(4+4) => 8",
    );
    let run = fours(&["eval", "0^0*1*1", "--rules", "year-game", "--digits", "1001"]);
    run.prints("1");
    fours(&["eval", "4/4(4+4)"]).prints("8").warns("read as (a/b)*c");
}

#[test]
fn every_operator_works_in_both_notations() {
    check(
        "free",
        "4N => -4
         4D => 8
         4% => 1/25
         4.4V => 32
         4G => 6
         4S => 16
         44,4& => 4
         44,4@ => 40
         4!4| => 28
         4,4< => 64
         44,4> => 2
         4U => 9
         4P4F => 4
         4P4C => 5
         4,4SL => 2
         1E => 0
         100T => 2
         -4!!+sq(4)*gamma(4)+(4%) => 2201/25
         (44 and 4 xor 1 or 2)<<4>>2 => 28
         subfact(4)+floor(4.4)+ceil(4.4)+lg(100)+ln(1) => 20",
    );
}

#[test]
fn an_operator_that_the_rules_lack_is_a_rule_error() {
    check(
        "classic",
        "gamma(4) => rule
         4G => rule
         sq(4) => rule
         4% => rule
         root(4,4) => rule
         4 xor 4 => rule
         4<<4 => rule
         subfact(4) => rule
         floor(4.4) => rule
         ln(4) => rule",
    );
}

#[test]
fn the_one_tolerance_says_when_it_was_used() {
    let near = "4 = 4 + .4^44";
    fours(&["eval", near, "--fours", "9"]).exits(1);
    fours(&["eval", near, "--fours", "9", "--rules", "blog-revised"])
        .exits(0)
        .warns("not exactly 4");
}

#[test]
fn only_what_is_approximate_is_marked_so() {
    for (line, shown) in [
        ("√(4+4)", "2√2 ≈ 2.828427"),
        ("4/4/4", "1/4 = 0.25"),
        (".4_", "4/9 ≈ 0.444444"),
        ("(4!)!", "620448401733239439360000"),
        ("4^4^4", "≈ 1.340781×10^154 (155 digits)"),
        ("4+.4^44", "≈ 4 + 3.09×10^-18"),
    ] {
        fours(&["eval", line]).prints(shown);
    }
    fours(&["eval", "4√√(4+4)+√(4+√3)", "--rules", "free", "--charset", "ascii"])
        .prints("4*sqrt(sqrt(8)) + sqrt(4 + sqrt(3)) ~ 9.121341");
}

#[test]
fn remainders_binomials_and_joins_are_exact() {
    check(
        "free",
        "-7 mod 4 => 1
         7 mod -4 => -1
         (√2*√8) mod 3 => 1
         7^99999 mod 1000 => 143
         444444! mod 7 => 0
         4.4 mod 4 => domain
         4 mod 0 => domain
         choose(0,0) => 1
         choose(4,5) => 0
         choose(100,50) => 100891344545564193334812497256
         choose(10^20,10^20-2) => 4999999999999999999950000000000000000000
         choose(50000,25000)/choose(49999,24999) => 2
         choose(4^44,4^22) => limit
         choose(-4,4) => domain
         choose(4,.4) => domain
         (4*5*6)||7 => 1207
         0||7||0 => 70
         9||10||999 => 910999
         2^1||0 => 1024
         4||(4-44) => domain
         √2||4 => domain
         4||(4^4^4^4) => limit",
    );
    check("classic", "44 mod 4 => rule\nchoose(4,4) => rule\n4||4 => rule");
}
