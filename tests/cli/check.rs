//! `check`: its reports, and its exit status.

use serde_json::json;

use crate::support::{Run, Sandbox};

const CLASS: &str =
    "name,target,expression\nA,7,44/4-4\nA,3,4+4+4/4\nA,9,\nB,9,4/.4_\nB,3,4+4+4+4+4\nb ,7,(4+4\n";

fn check(sheet: &str, options: &[&str]) -> Run {
    Sandbox::new().write("class.csv", sheet).run(&[&["check", "class.csv"], options].concat())
}

#[test]
fn the_terminal_shows_scores_and_then_a_line_for_each_wrong_answer() {
    let run = check(CLASS, &[]).exits(1);
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("name") && lines.len() <= 10, "{lines:?}");
    let slip = lines[lines.len() - 3];
    assert!(slip.starts_with("A: 3 = 4+4+4/4  this makes 9, not 3;"), "{slip}");
    assert!(slip.ends_with("(4+4+4)/4 makes 3 (class.csv:3)"), "{slip}");
}

#[test]
fn details_give_each_wrong_answer_its_diagnostic() {
    check(CLASS, &["--details"])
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
    check("\n• **9** = √4 + 1 (easy)\n", &["--details"]).exits(1).shows("class.csv:2:16");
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
    check(&format!("{sheet}B,1,4/4\n"), &[]).shows("A 2/2 0 B 2/3 0 9");
    check("Number,Sum,Found by\n1,4/4,A\n8,4+4,B\n", &[]).shows("A 1/2 0 8 B 1/2 0 1");
}

#[test]
fn feedback_slips_can_hold_back_the_corrected_answer() {
    // Pages typeset their mathematics, so it is compared without its tags.
    let shown = |page: String| -> String {
        let text =
            page.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
        text.collect::<String>().replace('÷', "/")
    };
    let slips = shown(check(CLASS, &["--feedback"]).exits(1).stdout);
    assert!(slips.contains("(4+4+4)/4 makes 3") && !slips.contains("Hardest"), "{slips}");
    for options in
        [&["--feedback"][..], &["--format", "html"], &["--format", "json"], &["--answers"], &[]]
    {
        let held =
            check(CLASS, &[options, &["--hold-back"]].concat()).shows("left to right").stdout;
        assert!(!shown(held).contains("(4+4+4)/4"), "{options:?}");
    }
    assert!(
        !check("9 = impossible", &["--hold-back"])
            .shows("9 can be made")
            .stdout
            .contains("one way")
    );
}

#[test]
fn the_reading_gives_each_cell_one_role() {
    let sheet = "Week 3\nname,target,working,answer,note\nA,7,44/4 = 11,44/4-4,hard\n";
    let lines = check(sheet, &["--reading", "--format", "json"]).exits(0).json();
    let roles: Vec<_> = lines.iter().filter_map(|line| line["role"].as_str()).collect();
    assert_eq!(
        roles,
        [&["heading"; 6][..], &["name", "target", "working", "answer", "remark"]].concat()
    );
    assert_eq!(
        lines[9],
        json!({"file": "class.csv", "line": 3, "column": "D", "text": "44/4-4", "role": "answer"})
    );
}

#[test]
fn a_sum_that_is_not_marked_fails_the_run() {
    check("8 = 4+4\nmaybe try 44/4 - 4 next\n", &[]).exits(1).warns("class.csv:2: `maybe try");
    let sheet = "name,target,answer,other\nA,8,4+4,4*4\n";
    check(sheet, &[]).exits(1).warns("--answer-columns");
    check(sheet, &["--answer-columns", "other"]).exits(1).shows("this makes 16, not 8");
    check(sheet, &["--name-column", "Pupil"]).exits(2).warns("there is no column `Pupil`");
}

#[test]
fn the_numbers_of_questions_are_not_taken_for_targets() {
    check("name,number,question,answer\nA,1,4+4/4,5\n", &[]).exits(2).warns("numbered questions");
}

#[test]
fn a_second_submission_is_told_of_and_an_option_chooses() {
    let form = "Name,Make 8,Make 1,Make 0\nAnn,4+4,4*4,4*4\nann,4*4,4/4,4-4\n";
    check(form, &[])
        .shows("Ann 3/3")
        .warns("`Ann` has handed in before")
        .warns("--submission")
        .warns("`Ann` and `ann`");
    check(form, &["--submission", "first"]).shows("Ann 1/3");
    check(form, &["--submission", "last"]).shows("Ann 2/3");
    check("email,name,8\na@x.example,A,4+4\nb@x.example,A,4*4\n", &[])
        .shows("A 1/1 0 A (b@x.example) 0/1")
        .warns("told apart");
}

#[test]
fn each_hand_of_tiles_scores_for_itself() {
    let hands = "tiles,answer\n1 2 3 4,(1+2+3)*4\n3 3 8 8,8/(3-8/3)\n1 3 4 6,\n";
    check(hands, &["--rules", "24"]).exits(0).shows("class 2/3 0 24 from 1 3 4 6");
}
