use serde_json::json;

use crate::support::fours;

#[test]
fn both_notations_are_exact() {
    for (line, value) in [
        ("4,4!+4/", "7"),
        ("4!4*4+", "100"),
        ("444.", "111/250"),
        ("4_4+", "40/9"),
        ("4.4*", "8/5"),
        ("(4+4!)/4", "7"),
        ("4/.4_", "9"),
        ("-4^4", "-256"),
        ("--4", "4"),
    ] {
        assert_eq!(fours(&["eval", line, "--format", "json"]).exits(0).json()[0]["value"], value);
    }
}

#[test]
fn json_has_the_fixed_fields() {
    let expected =
        json!({"value": "7", "approx": "7", "used": 3, "infix": "(4+4!)/4", "rpn": "4,4!+4/"});
    assert_eq!(fours(&["--format=json", "eval", "7 = 4 4 ! + 4 /"]).json(), [expected]);
}

#[test]
fn each_failure_has_its_kind_and_goes_to_standard_output_as_json() {
    for (line, kind) in [
        ("4,4,4+/_", "syntax"),
        ("", "syntax"),
        ("4+4+4+4+4", "rule"),
        ("gamma(4)", "rule"),
        ("4/(4-4)", "domain"),
        ("((4!)!)!", "limit"),
        ("9 = 4+4", "claim"),
        ("44 = 88/2", "rule"),
    ] {
        let run = fours(&["eval", line, "--format", "json"]).exits(1);
        assert_eq!((&run.json()[0]["error"], run.stderr.as_str()), (&json!(kind), ""), "{line}");
    }
}

#[test]
fn options_change_what_may_be_spent() {
    fours(&["eval", "4+4+4+4+4", "--fours", "5"]).prints("20");
    fours(&["--digits", "2027", "eval", "20+2*7"]).prints("34");
    fours(&["eval", "4+4", "--use", "exactly"]).exits(1).warns("all 4 must be used");
    fours(&["eval", "25*3", "--tiles", "25,50,3"]).prints("75");
    fours(&["eval", "253", "--tiles", "25,50,3"]).exits(1).warns("there is no tile 253");
}

#[test]
fn the_target_of_a_claim_may_stand_on_either_side() {
    for claim in [
        "1 = 4/4",
        "4/4 = 1",
        "4!=24",
        "4/9 = 4_",
        "4/44 = 1/11",
        "-9/4 = -4/.4_/4",
        "4/.4_/4 = 9/4",
    ] {
        fours(&["eval", claim]).exits(0).shows("✓");
    }
    fours(&["eval", "--notation", "rpn", "1/11 = 4,44/"]).exits(0);
}

#[test]
fn a_forced_notation_refuses_the_other() {
    fours(&["eval", "4+4", "--notation", "rpn"]).exits(1).warns("the stack has only 1");
    fours(&["eval", "4,4+", "--notation", "infix"]).exits(1).warns("comma");
}

#[test]
fn wrong_usage_exits_2() {
    fours(&["eval"]).exits(2).warns("<EXPR>");
    fours(&["eval", "4", "--format", "csv"]).exits(2).warns("no table");
    fours(&["eval", "4", "--fuors", "5"]).exits(2).warns("did you mean `--fours`?");
    fours(&["eval", "4", "--fours", "5", "--digits", "1"]).exits(2).warns("only one of");
    fours(&["evl", "4"]).exits(2).warns("did you mean `eval`?");
    fours(&["4+4"]).exits(2).warns("fours eval '4+4'");
    assert_eq!(fours(&["eval", "--fours", "x", "--format", "json"]).exits(2).json().len(), 1);
}
