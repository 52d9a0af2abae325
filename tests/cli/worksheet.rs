use std::collections::HashSet;

use serde_json::Value;

use crate::support::{Sandbox, fours, script};

const KINDS: [&str; 4] = ["make", "evaluate", "brackets", "rpn"];
const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];

/// Each question and its answer, in ASCII.
fn sheet(options: &[&str]) -> Vec<(String, String)> {
    let lines = fours(&[&["worksheet", "--format", "json"], options].concat()).exits(0).json();
    let text = |line: &Value, field: &str| line[field].as_str().unwrap().to_owned();
    lines.iter().map(|line| (text(line, "question"), text(line, "answer"))).collect()
}

/// The claim that holds if `answer` answers `question`.
fn claim(kind: &str, (question, answer): &(String, String)) -> String {
    match kind {
        "make" => format!("{question} = {answer}"),
        "evaluate" => format!("{answer} = {question}"),
        "brackets" => answer.clone(),
        _ => format!("{} = {answer}", question.split_once(": ").unwrap().1),
    }
}

#[test]
fn every_key_is_true_and_keeps_the_rules() {
    let puzzles: [&[&str]; 3] =
        [&[], &["--rules", "year-game", "--digits", "2035"], &["--rules", "countdown"]];
    for (puzzle, difficulty) in puzzles.into_iter().zip(["hard", "medium", "easy"]) {
        for kind in KINDS {
            let questions = sheet(&[&[kind, "--difficulty", difficulty], puzzle].concat());
            assert_eq!(questions.iter().map(|pair| &pair.0).collect::<HashSet<_>>().len(), 12);
            let claims: Vec<_> = questions.iter().map(|pair| claim(kind, pair)).collect();
            let run = Sandbox::new().feed(puzzle, claims.join("\n")).exits(0);
            assert_eq!(run.stdout.matches('✓').count(), 12);
        }
    }
}

#[test]
fn a_brackets_question_is_false_until_its_brackets_are_in() {
    for difficulty in DIFFICULTIES {
        let questions = sheet(&["brackets", "--difficulty", difficulty]);
        for (question, answer) in &questions {
            assert_eq!(question.replace(['(', ')'], ""), answer.replace(['(', ')'], ""));
        }
        let claims: Vec<_> = questions.into_iter().map(|pair| pair.0).collect();
        let lines = Sandbox::new().feed(&["--format", "json"], claims.join("\n")).json();
        assert_eq!(lines.iter().filter(|line| line["error"] == "claim").count(), 12);
    }
}

#[test]
fn an_easy_sheet_needs_only_the_four_signs() {
    for kind in ["evaluate", "brackets"] {
        for (question, _) in sheet(&[kind, "--difficulty", "easy"]) {
            assert!(!question.contains(['s', '!', '^', '.']), "{question}");
        }
    }
    assert_eq!(sheet(&["--targets", "3"])[0].1, "4-4/4");
}

#[test]
fn sets_only_targets_that_can_be_made() {
    let options = ["--rules", "basic", "--targets", "8..14"];
    let targets: Vec<_> = sheet(&options).into_iter().map(|pair| pair.0).collect();
    assert_eq!(targets, ["8", "9", "12"]);
    fours(&[&["worksheet"], &options[..]].concat()).warns("no way was found: 10, 11, 13 and 14");
}

#[test]
fn a_seed_repeats_a_sheet_and_each_pupil_gets_the_next() {
    for kind in KINDS {
        let class = sheet(&[kind, "--seed", "7", "--pupils", "Ann,Bo"]);
        assert_eq!(class[12..], sheet(&[kind, "--seed", "8", "--threads", "1"]));
        assert_ne!(class[..12], class[12..]);
    }
}

#[test]
fn the_key_has_its_own_page_and_can_be_kept_back() {
    let page = |part| fours(&["worksheet", "--targets", "9", "--part", part]).exits(0).stdout;
    let (all, questions, key) = (page("all"), page("questions"), page("key"));
    assert_eq!(all.matches("<section").count(), 2);
    assert!(questions.contains("Use at most four 4s") && !questions.contains("Answer key"));
    assert!(key.contains("<mfrac><mn>4</mn><mn>4</mn></mfrac>") && !key.contains("Name:"));
}

#[test]
fn the_name_of_the_file_gives_the_format_and_a_name_stays_text() {
    let sandbox = Sandbox::new();
    for (file, start, name) in [
        ("a.html", "<!DOCTYPE html>", "&lt;b&gt;_"),
        ("a.tex", r"\documentclass", r"\textless{}b\textgreater{}\_"),
        ("a.md", "# Make each target", r"Name: &lt;b&gt;\_"),
        ("a.csv", "name,target,expression", "<b>_,1,"),
    ] {
        sandbox.run(&["worksheet", "--targets", "1", "--pupils", "<b>_", "-o", file]).exits(0);
        let written = sandbox.read(file);
        assert!(written.starts_with(start) && written.contains(name), "{written}");
    }
}

#[test]
fn a_script_gets_text_that_fits() {
    let run = script(":set charset ascii\n:worksheet rpn --difficulty hard").exits(0);
    assert!(run.stdout.is_ascii() && run.stdout.lines().all(|line| line.len() <= 80), "{run:?}");
    run.shows("From RPN:").shows("Answer key");
}

#[test]
fn says_what_cannot_be_set() {
    fours(&["worksheet", "--rules", "free"]).exits(2).warns("name no targets");
    fours(&["worksheet", "brackets", "--fours", "1"]).exits(2).warns("no question of this kind");
    fours(&["worksheet", "rpn", "--part", "table"]).exits(2).warns("only a `make` sheet");
    fours(&["worksheet", "-o", "a.pdf"]).exits(2).warns("from a browser");
    fours(&["worksheet", "--rules", "24"]).exits(0).warns("only 1 question");
}

/// Fills in the blank rows of a two-pupil table, whose targets are 5 and 7, with one wrong answer.
fn filled(blank: &str, blank_cell: &str, cell: impl Fn(&str) -> String) -> String {
    let answers = ["4+4/4", "44/4-4", "(4+4)/4", "4+4-4/4"];
    let filled = answers
        .into_iter()
        .fold(blank.to_owned(), |text, answer| text.replacen(blank_cell, &cell(answer), 1));
    assert!(!filled.contains(blank_cell), "{filled}");
    filled
}

#[test]
fn check_marks_a_table_or_a_markdown_sheet_once_it_is_filled_in() {
    let sandbox = Sandbox::new();
    for (file, part) in
        [("a.csv", "table"), ("a.md", "table"), ("b.md", "questions"), ("c.md", "all")]
    {
        let set =
            ["worksheet", "--targets", "5,7", "--pupils", "A_1,B", "--part", part, "-o", file];
        sandbox.run(&set).exits(0);
        let answered = match file {
            "a.csv" => filled(&sandbox.read(file), ",\n", |answer| format!(",{answer}\n")),
            _ => filled(&sandbox.read(file), "|  |\n", |answer| format!("| {answer} |\n")),
        };
        let run = sandbox.write(file, answered).run(&["check", file, "--format", "json"]);
        let marks: Vec<_> = (run.exits(1).json().iter())
            .filter(|line| line.get("verdict").is_some())
            .map(|line| {
                ["author", "target", "verdict"]
                    .map(|key| line[key].to_string())
                    .join(" ")
                    .replace('"', "")
            })
            .collect();
        assert_eq!(
            marks,
            ["A_1 5 correct", "A_1 7 correct", "B 5 wrong-value", "B 7 correct"],
            "{file}"
        );
    }
}
