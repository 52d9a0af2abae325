use crate::support::{Run, Sandbox, fours, script};

fn free(line: &str) -> Run {
    fours(&["eval", line, "--rules=free"])
}

#[test]
fn a_spelling_with_two_readings_gets_the_likely_one_or_is_refused_with_both() {
    for (line, value) in [
        ("log10(100)", "2"),
        (r"2\frac{1}{2}", "5/2 = 2.5"),
        ("3 4/5", "19/5 = 3.8"),
        ("2½", "5/2 = 2.5"),
    ] {
        free(line).prints(value);
    }
    for (line, one, other) in [
        ("0x44", "68", "0*44"),
        ("(20+3)%(4+1)", "(20+3) mod (4+1)", "(20+3)%*(4+1)"),
        ("1000+5%", "1000*(1+5%)", "1000+(5%)"),
        ("7!!!", "7*4*1", "(3!!)!"),
    ] {
        assert_eq!(free(line).exits(1).warns(one).warns(other).stdout, "");
    }
    fours(&["eval", "2+0x26", "--rules=year-game", "--digits=2026"]).prints("2");
    free("4+4+4+4=").prints("16");
}

#[test]
fn any_other_habit_is_named() {
    for (line, words) in [
        ("23%5", "23 mod 5"),
        ("23 % 5", "23 mod 5"),
        ("2,000*4", "thousands"),
        ("1/2.5e-3", "scientific"),
        ("1E6", "scientific"),
        ("0xFF", "another base"),
        ("4//4", "floor(a/b)"),
        ("binomial(4,2)", "`choose`"),
        ("nCr(4,2)", "`choose`"),
        ("cos(0)", "no trigonometry"),
    ] {
        let run = free(line).exits(1).warns(words);
        assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn no_message_suggests_an_operator_that_the_rules_forbid() {
    for (line, operator) in [
        ("gama(4)", "gamma"),
        ("4%4", "mod"),
        ("4//4", "floor"),
        ("nCr(4,4)", "choose"),
        ("4?4", "^"),
    ] {
        assert!(free(line).stderr.contains(operator), "{line}");
        assert!(!fours(&["eval", line, "--rules=basic"]).stderr.contains(operator), "{line}");
    }
}

#[test]
fn exit_ends_a_script() {
    Sandbox::new().feed(&[], "4\nexit\n44").prints("4 = 4");
}

#[test]
fn the_other_mistakes_of_a_line_are_a_field_of_the_first() {
    let found = fours(&["eval", "(4+*4)+(4 4", "--format=json"]).exits(1).json();
    let columns: Vec<_> =
        found[0]["others"].as_array().unwrap().iter().map(|other| &other["column"]).collect();
    assert_eq!((found.len(), &found[0]["column"]), (1, &4.into()));
    assert_eq!(columns, [11, 8]);
}

#[test]
fn a_habit_from_python_is_told_the_code_to_write() {
    for (line, code) in [
        ("y = 5", "`y := 5`"),
        ("n = n + 1", "`n := n + 1`"),
        ("n += 1", "`n := n + 1`"),
        ("n *= 1+2", "`n := n * (1+2)`"),
        ("n", "`print n`"),
        ("n == 2", "`print n == 2`"),
        ("print 1 if true else 2", "`if c then a else b`"),
        ("print search(7, count=true)", "count: true"),
    ] {
        script(&format!("n := 2\n{line}")).exits(1).warns(code);
    }
    assert!(!script("n := 44\nn = 4+4").exits(1).stderr.contains(":="));
    let run = script("if false\nprint 1\nelif true\nprint 2\nend\nprint 3");
    assert_eq!(run.exits(1).warns("`else if` is written as two words").stdout, "");
}

#[test]
fn code_gets_all_the_answers_or_an_error() {
    let count = |more: &str| script(&format!("print len(search(24, all: true, {more}))"));
    count("rules: \"24\", tiles: [1, 1, 1, 1]").prints("0");
    count("rules: \"24\", tiles: [1, 3, 4, 6]").prints("1");
    count("rules: \"basic\", digits: \"12345\", every: true").exits(1).warns("more than 100");
    count("rules: \"basic\", digits: \"12345\", every: true, limit: 7").prints("7");
}

#[test]
fn tiles_with_spaces_are_not_taken_for_targets() {
    fours(&["search", "24", "--rules=24", "--tiles", "1", "2", "3", "4"]).exits(2).warns("commas");
}

#[test]
fn a_truth_in_a_table_is_a_truth_in_json() {
    let run = fours(&["eval", "print [{n: 1, odd: false}]", "--format=json"]);
    run.prints(r#"{"n":"1","odd":false}"#);
}
