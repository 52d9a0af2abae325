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
fn every_key_is_true_and_a_target_s_keeps_the_rules() {
    let puzzles: [&[&str]; 3] =
        [&[], &["--rules", "year-game", "--digits", "2035"], &["--rules", "countdown"]];
    for (puzzle, difficulty) in puzzles.into_iter().zip(["hard", "medium", "easy"]) {
        for kind in KINDS {
            let questions = sheet(&[&[kind, "--difficulty", difficulty], puzzle].concat());
            assert_eq!(questions.iter().map(|pair| &pair.0).collect::<HashSet<_>>().len(), 12);
            let claims: Vec<_> = questions.iter().map(|pair| claim(kind, pair)).collect();
            let rules = if kind == "make" { puzzle } else { &["--rules", "free"] };
            let run = Sandbox::new().feed(rules, claims.join("\n")).exits(0);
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
        let lines =
            Sandbox::new().feed(&["--rules", "free", "--format", "json"], claims.join("\n")).json();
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
fn a_question_is_replaced_and_the_rest_stay() {
    let plain = sheet(&["evaluate"]);
    let changed = sheet(&["evaluate", "--replace", "1", "--replace", "2=20 − 8 ÷ 4"]);
    assert!(!plain.contains(&changed[0]));
    assert_eq!((changed[1].1.as_str(), &changed[2..]), ("18", &plain[2..]));
    assert_eq!(sheet(&["--count", "1", "--replace", "1=40"]), [("40".into(), "44-4".into())]);
}

#[test]
fn a_mixed_sheet_says_what_each_question_asks_and_a_test_prints_no_rule() {
    let options =
        ["worksheet", "evaluate", "--also", "operators", "--part", "questions", "--format", "text"];
    fours(&options).shows("Work out:").shows("Put in the operators:").shows("brackets first");
    assert!(
        !fours(&[&options[..], &["--test"]].concat()).exits(0).stdout.contains("brackets first")
    );
}

#[test]
fn a_key_gives_the_plainest_answer_and_the_likely_wrong_values() {
    assert_eq!(sheet(&["--targets", "40"])[0].1, "44-4");
    assert!(!sheet(&["--targets", "13"])[0].1.contains('_'));
    let options = ["worksheet", "evaluate", "--rules", "free", "--part", "key", "--format", "text"];
    fours(&options).shows("left to right gives");
    fours(&[&options[..], &["--trap", "add-first"]].concat()).shows("adding first gives");
}

#[test]
fn a_title_and_an_example_are_printed_and_a_difficulty_can_be_kept_to_the_key() {
    for format in ["html", "latex", "markdown", "text"] {
        let part = |part| {
            let options = ["brackets", "--title", "Week 2", "--example", "--hide-difficulty"];
            let more = ["--difficulty", "easy", "--format", format, "--part", part];
            fours(&[&["worksheet"], &options[..], &more].concat()).exits(0).shows("Week 2")
        };
        assert!(!part("questions").shows("Example.").stdout.contains("easy"), "{format}");
        part("key").shows(concat!("easy, seed 1 in fours ", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn keys_share_a_section_and_pupils_with_the_same_questions_share_a_key() {
    let class = fours(&["worksheet", "rpn", "--copies", "3", "--part", "key"]).stdout;
    assert_eq!((class.matches("<section").count(), class.matches("<article").count()), (1, 3));
    let alike = fours(&["worksheet", "--targets", "1..3", "--pupils", "A,B,C", "--part", "key"]);
    assert_eq!(
        alike.shows("A, B and C").shows("seeds 1 to 3").stdout.matches("<article").count(),
        1
    );
}

#[test]
fn a_square_s_key_agrees_with_the_game() {
    for (corners, steps) in sheet(&["ducci", "--difficulty", "hard"]) {
        let game = fours(&["ducci", &corners, "--format", "json"]).exits(0).json();
        assert_eq!(format!("{} steps", game[0]["steps"]), steps, "{corners}");
    }
}

#[test]
fn a_blank_square_shows_only_its_corners() {
    let page = fours(&["worksheet", "ducci", "--count", "1", "--part", "questions"]).stdout;
    assert_eq!((page.matches("<circle").count(), page.matches("<text").count()), (24, 4));
}

#[test]
fn every_kind_has_a_blank_table() {
    for (kind, label) in [
        ("evaluate", "evaluate"),
        ("brackets", "brackets"),
        ("rpn", "from RPN"),
        ("ducci", "ducci"),
    ] {
        let table = fours(&["worksheet", kind, "--pupils", "A", "--part", "table"]).exits(0).stdout;
        assert!(
            table.starts_with(&format!("name,number,question,answer\nA,1,{label}: ")),
            "{table}"
        );
        assert!(table.lines().skip(1).all(|row| row.ends_with(',')), "{table}");
    }
}

#[test]
fn a_page_has_no_sign_that_an_ordinary_font_lacks() {
    let page = fours(&["worksheet", "--rules", "free", "--fours", "2", "--targets", "8"]).exits(0);
    let page = page.shows("<mo>xor</mo>").stdout;
    // The stylesheet draws the floor and the ceiling, and the bar over a recurring digit is a border.
    let rare = Vec::from_iter(page.chars().filter(|&c| !c.is_ascii() && !"−×÷Γ⌊⌋⌈⌉‾".contains(c)));
    assert!(rare.is_empty(), "{rare:?}");
}

#[test]
fn latex_says_which_names_it_cannot_print() {
    let run = fours(&["worksheet", "rpn", "--pupils", "Wałęsa,李明", "--format", "latex"]).exits(0);
    assert!(!run.warns("lack letters of 李明:").stderr.contains("Wałęsa"));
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
    fours(&["worksheet", "rpn", "--also", "make"]).exits(2).warns("a sheet of their own");
    fours(&["worksheet", "followup"]).exits(2).warns("--from");
    fours(&["worksheet", "checkup", "--count", "4"]).exits(0).warns("takes 12 questions");
    fours(&["worksheet", "evaluate", "--replace", "13"]).exits(2).warns("has no question 13");
    fours(&["worksheet", "evaluate", "--replace", "1=4/0"]).exits(2).warns("no answer was found");
    fours(&["worksheet", "evaluate", "--replace", "1=7"]).exits(2).warns("this kind of sheet");
    fours(&["worksheet", "rpn", "--targets", "1..9"]).exits(2).warns("only the kind `make`");
    fours(&["worksheet", "--corners", "1..9"]).exits(2).warns("only the kind `ducci`");
    fours(&["worksheet", "ducci", "--corners", "0..1000"]).exits(2).warns("from 0 to 999");
    fours(&["worksheet", "ducci", "--corners", "0"]).exits(2).warns("a wider range");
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

#[test]
fn check_passes_over_a_worked_example() {
    let options = ["worksheet", "--targets", "5", "--example", "--format", "markdown"];
    let sheet = fours(&options).shows("Example.").stdout.replace("| 5 |  |", "| 5 | 4+4/4 |");
    Sandbox::new()
        .write("a.md", sheet)
        .run(&["check", "a.md"])
        .exits(0)
        .shows("1 answer: 1 correct");
}
