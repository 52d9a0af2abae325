use serde_json::json;

use crate::support::{fours, script};

const ENDLESS: &str = "_?_?_?_?_?_?_?_?_ = 100";

#[test]
fn json_has_a_line_for_each_way_and_nothing_else() {
    let ways = fours(&["fill", "1 ? 2", "--operators", "/ -", "--format", "json"]).exits(0).json();
    let fields: Vec<_> = ways.iter().map(|way| [&way["infix"], &way["value"]]).collect();
    assert_eq!(fields, [["1/2", "1/2"], ["1-2", "-1"]]);
    let count = fours(&["fill", "4?4?4?4 = 7", "--count", "--format", "json"]).exits(0).json();
    assert_eq!(count, [json!({"count": 2, "complete": true})]);
    fours(&["fill", "_+1", "--digits", "12", "--format", "csv"]).shows("infix,value 1+1,2 2+1,3");
}

#[test]
fn blanks_take_the_digits_or_tiles_given_and_not_those_of_the_rules() {
    fours(&["fill", "_/(_-_/_) = 24", "--tiles", "3,3,8,8"]).prints("8/(3-8/3) = 24\n1 way.");
    let european = ["fill", "_,_ = 3:2", "--region", "europe", "--format", "json"];
    assert_eq!(fours(&european).json()[0]["infix"], "1.5 = 3/2");
    fours(&["fill", "__", "--digits", "01", "--use", "any"]).prints("10\n11\n2 ways.");
    script(":set digits 44\n:fill -_ = -3 --rules 24").prints("-3 = -3\n1 way.");
    fours(&["fill", "_+_", "--use", "exactly"]).exits(2).warns("2 blanks for 9 digits");
}

#[test]
fn code_gets_a_list_of_ways_or_one_count() {
    let lines = [
        r#"print fill("_/_", max: true)[1].value + 1"#,
        r#"print len(fill("4 ? 4 = 7"))"#,
        r#"print fill("_?_ = 24", tiles: [3, 8], count: true).count"#,
    ];
    script(&lines.join("\n")).prints("10\n0\n2");
}

#[test]
fn a_template_with_no_way_fails_in_the_shell() {
    fours(&["fill", "4 ? 4 = 7"]).exits(1).shows("There is no way.");
}

#[test]
fn a_list_or_a_count_that_is_cut_short_says_so() {
    fours(&["fill", ENDLESS, "--limit", "2"]).exits(0).shows("Stopped after 2 ways.");
    fours(&["fill", "4?4 = 8", "--limit", "1"]).prints("4+4 = 8\n1 way.");
    fours(&["fill", ENDLESS, "--timeout", "0.01"]).exits(1).warns("the time allowed ran out");
    let count =
        fours(&["fill", ENDLESS, "--count", "--timeout", "0.01", "--format", "json"]).json();
    assert_eq!(count[0]["complete"], false);
    let towers = fours(&["fill", "9?9?9", "--operators", "+ ^", "--count"]);
    towers.shows("At least 3 ways.").warns("too large to work out");
}

#[test]
fn a_mistake_is_shown_in_the_template_as_it_was_typed() {
    fours(&["fill", "4 = (_ ? 4"]).exits(1).warns("4 = (_ ? 4");
    fours(&["fill", "3 + ? = 7"]).exits(1).warns("a missing number is written `_`");
}
