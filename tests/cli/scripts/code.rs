//! Code as the program runs it. The language itself is tested beside the interpreter.

use serde_json::json;

use crate::support::{Sandbox, fours, script};

#[test]
fn a_command_is_a_function_that_prints_and_changes_nothing() {
    let lines = r#"44/4
        hand := [3, 3, 8, 8]
        print search(24, rules: "24", tiles: hand, count: true).count + 1
        print search(7).target + 1, len(search([7])), [r.status for r in search(1..2, max_length: 1)]
        print ducci(5, 9, 13, 7).steps, ducci(hand).start[3] / 16
        print len(fill("4 ? 4 ? 4 ? 4 = 7")), fill("4 ? 4 ? 4 ? 4 = 7", count: true).count
        print eval("4/.4_").value * 2, convert("4+4", to: "rpn").rpn
        ans"#;
    script(lines)
        .prints("44/4 = 11\n2\n8 1 [\"not-found\", \"not-found\"]\n4 1/2\n2 2\n18 4,4+\n44/4 = 11");
    script("print search(7, sumary: true)\nprint 1").exits(1).warns("did you mean `summary`?");
    script("print eval(\"4+5\")").exits(1).warns("the digit 5").warns("<stdin>:1:7");
}

#[test]
fn a_command_with_nothing_to_work_on_does_not_fall_back_on_its_defaults() {
    script("print search(5..4), search([], count: true)").prints("[] []");
    script("print search([], summary: true)").exits(1).warns("empty list");
    script("print ducci()").exits(1).warns("cannot ask");
}

#[test]
fn a_rounded_field_is_a_number_too() {
    let lines = "assert eval(\"√√4\").approx < 1.42\nassert eval(\".4^44\").approx < 10^-17";
    script(lines).exits(0).warns("2 passed");
}

#[test]
fn print_gives_json_and_tables() {
    let lines = "print \"a\", 3/2\nprint [{n: n, half: n/2} for n in 1..2]";
    let printed = |format| Sandbox::new().feed(&["--format", format], lines);
    let rows = [
        json!({"text": "a 3/2"}),
        json!({"n": "1", "half": "1/2"}),
        json!({"n": "2", "half": "1"}),
    ];
    assert_eq!(printed("json").json(), rows);
    printed("csv").shows("n,half 1,1/2 2,1");
    assert!(!script("print \"\u{1b}[2J\"").exits(0).stdout.contains('\u{1b}'));
}

#[test]
fn a_script_gets_the_words_after_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fours", "print args, [number(word) for word in args]");
    sandbox.run(&["a.fours", "-4", "3/2", "--rules", "free"]).prints(r#"["-4", "3/2"] [-4, 3/2]"#);
    sandbox.feed(&[], ":run a.fours 7\nprint args").prints("[\"7\"] [7]\n[]");
}

#[test]
fn a_script_ends_with_its_count_of_claims() {
    let run = script("8 = 4+4\n9 = 4+4\nassert 1 < 2\nassert 2 + 2 == 5\n4+4").exits(1);
    assert!(run.stderr.ends_with("note: 2 passed, 2 failed\n"), "{run:?}");
    assert!(run.warns("4 == 5 is false").stdout.ends_with("4+4 = 8\n"));
    assert_eq!(script("4+4\nprint 1").stderr + &fours(&["eval", "8 = 4+4"]).stderr, "");
}

#[test]
fn an_error_in_code_ends_only_its_own_script() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.fours", "f(n) := 1/n\nprint f(0)\nprint \"lost\"");
    let found = sandbox
        .feed(&["--format=json"], ":load lib.fours\nprint f(2)\nprint g\nprint 1")
        .exits(1)
        .json();
    assert_eq!(found[0]["calls"], json!([{"file": "lib.fours", "line": 2, "column": 7}]));
    assert_eq!(
        (&found[1], &found[2]["error"], found.len()),
        (&json!({"text": "1/2"}), &json!("syntax"), 3)
    );
}

#[test]
fn a_timeout_ends_a_whole_loop() {
    for body in ["", "4+4", ":eval 4", "x := search(7)"] {
        let lines = format!("while true\n{body}\nend\nprint \"after\"");
        let run = Sandbox::new().feed(&["--timeout=0.05"], lines).exits(1).warns("time allowed");
        assert!(!run.stdout.contains("after"));
    }
}

#[test]
fn a_value_in_a_command_is_bracketed_where_it_must_be() {
    script("for n in 3/2, -2\n:eval $n^2 --rules free\nend")
        .prints("(3/2)^2 = 9/4 = 2.25\n(-2)^2 = 4");
    script("n := -4\n:search $n..${n + 1} --format csv").exits(0).shows("-4,").shows("-3,");
}

#[test]
fn a_word_of_code_in_an_answer_points_to_print() {
    let run = script("min(1,2)\nfactor(2027)\nxs := [4]\nxs + 4").exits(1);
    run.warns("`print min(1,2)`").warns("`print factors(2027)`").warns("`xs` is a list");
}

#[test]
fn check_reports_every_mistake_and_runs_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fours", "print \"ran\"\n:save b.fours\nprint 1 +\nprint totl\n4+5\n");
    let found = sandbox
        .run(&["run", "--check", "a.fours", "--format=json"])
        .exits(1)
        .warns("3 mistakes")
        .json();
    assert_eq!(found.iter().map(|it| it["line"].as_u64().unwrap()).collect::<Vec<_>>(), [3, 4, 5]);
    assert!(!sandbox.path("b.fours").exists());
    sandbox.feed(&["run", "--check", "-"], "while true\nend").prints("").warns("no mistakes");
}
