//! `check`: its reports, and its exit status.

use serde_json::json;

use crate::support::{Run, Sandbox};

const CLASS: &str =
    "name,target,expression\nA,7,44/4-4\nA,3,4+4+4/4\nA,9,\nB,9,4/.4_\nB,3,4+4+4+4+4\nb ,7,(4+4\n";

fn check(sheet: &str, options: &[&str]) -> Run {
    Sandbox::new().write("class.csv", sheet).run(&[&["check", "class.csv"], options].concat())
}

#[test]
fn the_terminal_shows_wrong_answers_and_then_scores() {
    check(CLASS, &[])
        .exits(1)
        .shows("A, target 3 error: this makes 9, not 3")
        .shows("class.csv:3:1")
        .shows("(4+4+4)/4 makes 3")
        .shows("A 1/3 1 3, 9 B 1/3 2 3, 7")
        .shows("5 answers: 2 correct, 1 with a wrong value, 1 against the rules and 1 unreadable");
}

#[test]
fn json_has_a_line_for_every_answer_and_every_pupil() {
    let lines = check(CLASS, &["--format", "json"]).exits(1).json();
    let verdicts: Vec<_> = lines.iter().filter_map(|line| line["verdict"].as_str()).collect();
    assert_eq!(verdicts, ["correct", "wrong-value", "correct", "breaks-rules", "unreadable"]);
    assert_eq!(
        lines[0],
        json!({"file": "class.csv", "line": 2, "author": "A", "target": "7", "expression": "44/4-4",
            "value": "7", "verdict": "correct", "message": null, "slip": null, "notes": []})
    );
    assert_eq!((&lines[1]["value"], &lines[1]["slip"]), (&json!("9"), &json!("left-to-right")));
    assert_eq!(
        lines[6..],
        [
            json!({"author": "B", "score": 1, "targets": 3, "answers": 3, "wrong": 2, "missing": "3,7"})
        ]
    );
}

#[test]
fn the_mark_book_has_a_column_for_each_target() {
    let book = check(CLASS, &["--format", "csv"]).exits(1).stdout;
    assert_eq!(book, "name,score,out of,3,7,9\nA,1,3,0,1,\nB,1,3,0,0,1\n");
}

#[test]
fn a_table_of_answers_reads_back() {
    let sheet = "name,target,expression\nA_1,0,-4+4\nA_1,9,4/.4_\n=B,8,\"4,4+\"\n=B,4,4|4\n";
    let marks = |sheet: &str| check(sheet, &["--answers", "--format", "csv"]).stdout;
    assert!(marks(sheet).contains("A_1,0,'-4+4,correct"));
    for format in ["csv", "markdown"] {
        assert_eq!(marks(&check(sheet, &["--answers", "--format", format]).stdout), marks(sheet));
    }
}

#[test]
fn what_search_prints_reads_back() {
    let sandbox = Sandbox::new();
    for format in ["csv", "markdown"] {
        let table =
            sandbox.run(&["search", "-2..12", "--rules", "basic", "--format", format]).stdout;
        sandbox.feed(&["check", "--rules", "basic"], table).exits(0).shows("13/15 0 10..11");
    }
}

#[test]
fn a_filled_in_worksheet_is_marked_without_its_rules_and_key() {
    let sandbox = Sandbox::new();
    for (format, blank, filled) in [
        ("csv", ",2,", "A,2,√4"),
        ("markdown", "| 2 |  |", "| 2 | √4 |"),
        ("text", "\n2\n", "\n2     √4\n"),
    ] {
        let sheet = sandbox.run(&["worksheet", "--targets", "1..3", "--format", format]).stdout;
        let sheet = sheet.replace("Name:", "Name: A").replacen(blank, filled, 1);
        sandbox.feed(&["check"], sheet).exits(0).shows("A 1/3 0 1, 3").shows("1 answer: 1 correct");
    }
}

#[test]
fn the_page_has_a_grid_slips_and_a_sheet_for_each_pupil() {
    let page = check(CLASS, &["--format", "html"]).exits(1);
    assert_eq!(page.stdout.matches("class=\"sheet\"").count(), 2);
    assert!(!page.stdout.contains("http") && !page.stdout.contains("<script"));
    page.shows(r#"<td class="wrong-value" title="4+4+4/4">✗</td><td class="correct" title="44/4-4">✓</td><td></td>"#)
        .shows("<td>worked left to right</td>")
        .shows("Still to find: 3, 9.");
}

#[test]
fn pupils_text_stays_text() {
    let sheet = "name,target,expression\n=A1<b>\\x\u{1b}[2J,8,\"@4+<i>\"\"\u{1b}[2J\"\n";
    for format in ["text", "json", "csv", "markdown", "latex", "html"] {
        for options in [&["--format", format][..], &["--format", format, "--answers"]] {
            let Run { stdout, stderr, .. } = check(sheet, options).exits(1);
            assert!(!stdout.contains('\u{1b}') && !stderr.contains('\u{1b}'), "{format}");
            let live: &[&str] = match format {
                "csv" => &["\n=", ",@", ",\"@"],
                "html" | "markdown" => &["A1<b>", "<i>"],
                "latex" => &["\\x"],
                _ => &[],
            };
            assert!(!live.iter().any(|live| stdout.contains(live)), "{stdout}");
        }
    }
}

#[test]
fn targets_come_from_the_option_the_table_or_the_rules() {
    let lines = "7 = 44/4-4\n7 = 4+4-4/4\n256 = 4^4\n";
    check(lines, &[]).exits(0).shows("class 1/101 0 0..6, 8..100");
    check(lines, &["--targets", "6..8,256"]).shows("class 2/4 0 6, 8");
    check("target,answer\n7,44/4-4\n8,\n", &[]).exits(0).shows("class 1/2 0 8");
}

#[test]
fn any_rule_set_applies() {
    check("24 = 8/(3-8/3)\n", &["--rules", "24", "--tiles", "3,3,8,8"]).exits(0).shows("1/1");
    check("8 = 4+4\n", &["--rules", "basic"]).exits(1).shows("2 fours too few");
    check("28 = 4! or 4\n", &["--rules", "free"]).exits(0).shows("1 answer: 1 correct");
}

#[test]
fn a_diagnostic_points_into_the_line_as_typed() {
    check("\n• **9** = √4 + 1 (easy)\n", &[]).exits(1).shows("class.csv:2:16");
}

#[test]
fn a_doubtful_reading_is_said_once_for_all_who_share_it() {
    let run = check("8 = 4!!\n8 = 4!!\n- 4 = 4-4-4\n- 8 = 4+4\n", &[]);
    assert_eq!(run.stderr.matches("note:").count(), 2, "{}", run.stderr);
    run.warns("class.csv:1 and 1 more: `!!` was read as two").warns("class.csv:3: the dash");
}

#[test]
fn it_runs_in_a_script() {
    let sandbox = Sandbox::new();
    sandbox.write("in/A.txt", "8 = 4+4").write("in/mark.fours", ":check A.txt --targets 8");
    sandbox.run(&["in/mark.fours"]).exits(0).shows("A 1/1");
}

#[test]
fn what_board_prints_reads_back() {
    let sandbox = Sandbox::new();
    for answer in ["4-4", "44/4-4", "4/.4_", "-4+44", "4*sqrt(4)*4"] {
        sandbox.add(answer).exits(0);
    }
    for format in ["csv", "markdown"] {
        let table = sandbox.run(&["board", "--format", format]).exits(0).stdout;
        let run = sandbox.feed(&["check", "--format", "csv"], table).exits(0);
        assert_eq!(run.stdout, "name,score,out of,0,7,9,32,40\ninput,5,5,1,1,1,1,1\n");
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn pupils_with_different_worksheets_are_scored_on_their_own() {
    let sheet = "name,target,expression\nA,1,4/4\nA,8,4+4\nB,8,4*√4\nB,9,\n";
    check(sheet, &[]).shows("A 2/2 0 B 1/2 0 9").warns("their own rows");
    assert_eq!(
        check(sheet, &["--format", "csv"]).stdout,
        "name,score,out of,1,8,9\nA,2,2,1,1,\nB,1,2,,1,\n"
    );
    check(sheet, &["--format", "html"]).shows("<b>2</b> of 2 targets").shows("<td>·</td>");
    check(sheet, &["--targets", "1,8,9"]).shows("A 2/3 0 9 B 1/3 0 1, 9");
    check(&format!("{sheet}B,1,4/4\n"), &[]).shows("A 2/3 0 9 B 2/3 0 9");
}
