use serde_json::json;

use crate::support::{Run, Sandbox};

fn free(lines: &str) -> Run {
    Sandbox::new().feed(&["--rules=free"], lines)
}

#[test]
fn a_loop_takes_any_list_and_its_variable_is_a_numeral() {
    free("for n in 1..2, -4, 3/2, 1.5 # each\n  n^2\nend")
        .prints("1^2 = 1\n2^2 = 4\n(-4)^2 = 16\n(3/2)^2 = 9/4 = 2.25\n1.5^2 = 9/4 = 2.25");
    let found = Sandbox::new().feed(&["--format=json"], "for n in 44,444\nn+n\nend").json();
    assert_eq!((&found[0]["used"], &found[1]["error"]), (&json!(4), &json!("rule")));
}

#[test]
fn loops_nest_and_give_the_name_back() {
    free("let a = 9\nfor a in 1..2\nfor b in 1..a\n:eval $a${b}0\nend\nend\na")
        .prints("110 = 110\n210 = 210\n220 = 220\n9 = 9");
    free("for a in 1\nend\na").exits(1).warns("not a function or a name");
}

#[test]
fn an_error_names_its_line_and_the_variables_and_the_loop_goes_on() {
    let lines = "for a in 5\nfor b in -1..1\n\na/b\nend\nend";
    let run = free(lines).exits(1).warns("<stdin>:4:3").warns("a = 5, b = 0");
    assert_eq!(run.stdout, "5/-1 = -5\n5/1 = 5\n");
    let found = Sandbox::new().feed(&["--rules=free", "--format=json"], lines).json();
    assert_eq!(found[1]["variables"], json!({"a": "5", "b": "0"}));
}

#[test]
fn a_faulty_loop_is_one_error_and_ends_the_script_before_its_lines_run() {
    for (lines, words) in [
        ("for 4 in 1..9\n44\nend", "cannot be a name"),
        ("end", "no block to close"),
        ("for n in 1..9\nn", "has no `end`"),
        ("for example", "`in` should follow"),
        ("for n in true\nn\nend", "a list is needed"),
        (&format!("{}n\n{}", "for n in 1,2\n".repeat(33), "end\n".repeat(33)), "32 deep"),
        (&format!("for n in 1\n{}end", ("#".repeat(100_000) + "\n").repeat(10)), "1,000,000 bytes"),
    ] {
        let run = free(&format!("4\n{lines}\n5")).exits(1).warns(words);
        assert_eq!((run.stderr.matches("error:").count(), &*run.stdout), (1, "4 = 4\n"), "{words}");
    }
    free("for n in 9..1\nn\nend\n4").prints("4 = 4");
}

#[test]
fn quit_in_a_loop_ends_the_script_with_its_status() {
    assert_eq!(free("for n in 0..9\n4/n\n:quit\nend\n4").exits(1).stdout, "");
}
