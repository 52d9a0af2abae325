//! From a check-up, through the follow-up, to a second check-up.

use serde_json::Value;

use crate::support::Sandbox;

/// Records the answers of the pupils to the assignment `name`. Those in `hasty` work from left to
/// right wherever the key says what that gives.
fn hand_in(sandbox: &Sandbox, setting: &str, name: &str, hasty: &[&str]) {
    let key =
        sandbox.command_line(&format!("{setting}|--save|{name}|--part|key|--format|markdown"));
    let (mut table, mut rows) = ("name,number,answer\n".to_owned(), Vec::new());
    for line in key.exits(0).stdout.lines() {
        if let Some((pupil, _)) = line.strip_prefix("for ").and_then(|label| label.split_once(':'))
        {
            for (number, row) in (1..).zip(rows.drain(..)) {
                let cells: Vec<&str> = str::split(row, " | ").collect();
                let wrong = cells[3]
                    .strip_prefix("left to right gives ")
                    .filter(|_| hasty.contains(&pupil));
                let answer =
                    wrong.map_or(cells[2], |wrong| wrong.split([' ', ';']).next().unwrap());
                table += &format!("{pupil},{number},{answer}\n");
            }
        } else if line.starts_with("| (") {
            rows.push(line);
        }
    }
    sandbox.write("answers.csv", table);
    sandbox
        .command_line(&format!("check|answers.csv|--assignment|{name}|--record"))
        .warns("recorded");
}

fn diagnosed(sandbox: &Sandbox, files: &str) -> Vec<Value> {
    sandbox.command_line(&format!("diagnose|{files}|--format|json")).exits(0).json()
}

#[test]
fn a_misconception_is_found_followed_up_and_seen_to_go() {
    let sandbox = Sandbox::new();
    sandbox.write("7B.csv", "Pupil A\nSum\n");
    let first = "worksheet|checkup|--roster|7B.csv|--seed|1";
    sandbox.command_line(&format!("{first}|--save|one.toml")).exits(0);
    sandbox
        .command_line("worksheet|followup|--from|one.toml")
        .exits(2)
        .warns("nobody has handed in");
    assert_eq!(diagnosed(&sandbox, "one.toml")[0]["misconceptions"]["left-to-right"], "not-tested");

    hand_in(&sandbox, first, "one.toml", &["Sum"]);
    let lines = diagnosed(&sandbox, "one.toml");
    let state = |line: &Value| {
        ["left-to-right", "add-first", "power-as-product"]
            .map(|it| line["misconceptions"][it].clone())
    };
    assert_eq!(state(&lines[0]), ["secure", "secure", "not-tested"]);
    assert_eq!(state(&lines[1]), ["holds", "secure", "not-tested"]);
    assert_eq!(lines[1]["author"], "Sum");

    let slips = |more: &str| {
        sandbox
            .command_line(&format!("check|--recorded|--assignment|one.toml|--feedback{more}"))
            .stdout
    };
    let (full, held_back) = (slips(""), slips("|--hold-back"));
    let counts = |page: &str| {
        ["ou worked from left", "The answer is", "Put right.", "class=\"try\""]
            .map(|it| page.matches(it).count())
    };
    assert_eq!((counts(&full), counts(&held_back)), ([1, 3, 1, 2], [1, 0, 0, 2]));
    assert!(full.contains("7B: one"));

    let follow = "worksheet|followup|--from|one.toml|--save|next.toml|--format|markdown";
    let sheets = sandbox.command_line(follow).exits(0).shows("Example.").stdout;
    let key = sheets.rsplit("# Answer key").next().unwrap();
    assert_eq!(key.matches("left to right gives").count(), 8, "{key}");
    assert_eq!(sandbox.command_line(follow).exits(0).warns("keeping the 2 sheets").stdout, sheets);

    hand_in(&sandbox, "worksheet|checkup|--from|one.toml", "two.toml", &[]);
    let after = &diagnosed(&sandbox, "one.toml|two.toml")[1];
    assert_eq!(
        [&after["before"]["left-to-right"], &after["misconceptions"]["left-to-right"]],
        ["holds", "secure"]
    );
    sandbox
        .command_line("diagnose|one.toml|two.toml")
        .shows("secure (was holds)")
        .shows("0 (was 1)");
}

#[test]
fn a_form_s_question_numbers_are_each_pupil_s_own_targets() {
    let sandbox = Sandbox::new();
    sandbox.set_work("Pupil A\nPupil B\n");
    sandbox.write("form.csv", "Name,Question 1,Question 2,Question 3\nPupil A,44/4-4,4+4,4+4\n");
    sandbox.write("Pupil B.txt", "1. 44/4-4\n2. 4+4\n3. 4+4+4/4\n");
    let run = sandbox.command_line("check|form.csv|Pupil B.txt|--assignment|work.toml");
    run.shows("Pupil A 2/3").shows("Pupil B 3/3");
}

#[test]
fn a_card_leaves_out_what_the_pupil_has_put_right() {
    let sandbox = Sandbox::new();
    sandbox.write("7B.csv", "Pupil A\n");
    let set = "worksheet|evaluate|--count|2|--replace|1=3+4*2|--replace|2=9-4+3|--roster|7B.csv";
    sandbox.command_line(&format!("{set}|--save|one.toml")).exits(0);
    for answers in ["Pupil A,1,14\nPupil A,2,2", "Pupil A,1,11"] {
        sandbox.write("a.csv", format!("name,number,answer\n{answers}"));
        sandbox.command_line("check|a.csv|--assignment|one.toml|--record").warns("recorded");
    }
    let card = sandbox.command_line("check|--recorded|--assignment|one.toml|--feedback").stdout;
    assert!(card.contains("<td>(2) ") && !card.contains("<td>(1) "), "{card}");
    sandbox.command_line("markbook|7B.pupils.toml|one.toml").exits(0).shows("1/2");
}
