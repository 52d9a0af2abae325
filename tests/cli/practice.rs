//! `practice`.

use serde_json::Value;

use crate::{
    play::said,
    support::{Run, Sandbox, fours},
};

const STORED: &str = include_str!("../compat/practice-v1/practice.toml");

fn practise(sandbox: &Sandbox, options: &str, replies: &str) -> Run {
    let words = Vec::from_iter(
        ["practice", "--format", "json"].into_iter().chain(options.split_whitespace()),
    );
    sandbox.feed(&words, replies).exits(0)
}

fn questions(run: &Run) -> Vec<Value> {
    run.json().into_iter().filter(|line| line["event"] == "question").collect()
}

fn skills(sandbox: &Sandbox) -> Vec<Value> {
    practise(sandbox, "--list", "").json()
}

#[test]
fn a_seed_gives_the_same_questions_whatever_the_replies_and_their_values_are_right() {
    let (sandbox, options) = (Sandbox::new(), "brackets --seed 3 --rounds 8");
    let asked = questions(&practise(&sandbox, options, &"skip\n".repeat(9)));
    assert_eq!((asked.len(), &asked[0]["skill"]), (8, &"brackets".into()));
    let value = |question: &Value| {
        let infix = question["infix"].as_str().unwrap();
        let result = fours(&["eval", infix, "--rules", "free", "--format", "json"]).json();
        format!("{}\n", result[0]["value"].as_str().unwrap())
    };
    assert_eq!(skills(&sandbox)[2]["state"], "learning");
    let run = practise(&sandbox, options, &asked.iter().map(value).collect::<String>());
    assert_eq!((questions(&run), said(&run, "right").len()), (asked, 8));
    let states = Vec::from_iter(
        skills(&sandbox).iter().map(|it| format!("{} {}", it["skill"], it["state"])),
    );
    assert_eq!(states[1..3], [r#""equal-priority" "new""#, r#""brackets" "secure""#]);
}

#[test]
fn stored_skills_open_whole_and_a_mistake_that_is_due_comes_first() {
    let sandbox = Sandbox::new();
    sandbox.write("home/practice.toml", STORED);
    let first = &skills(&sandbox)[0];
    assert_eq!((&first["state"], &first["arithmetic_slips"]), (&"secure".into(), &2.into()));
    let run = practise(&sandbox, "", "quit\n").shows("caught you out before");
    assert_eq!(questions(&run)[0]["skill"], "equal-priority");
    practise(&sandbox, "roots --rounds 1", "skip\n");
    let saved = sandbox.read("home/practice.toml");
    assert!(STORED.split("\n\n").all(|table| saved.contains(table.trim())), "{saved}");

    sandbox.run(&["practice", "--reset"]).exits(0);
    assert_eq!(skills(&sandbox)[0]["state"], "new");
    sandbox.run(&["practice", "--undo"]).exits(0);
    assert_eq!(skills(&sandbox)[0]["state"], "secure");
    sandbox.write("home/practice.toml", STORED.replace("format = 1", "format = 2"));
    sandbox.run(&["practice"]).exits(2).warns("from a newer version of fours");
}

#[test]
fn a_lesson_leads_into_practice_of_its_skill() {
    let run = Sandbox::new()
        .feed(&["learn", "grouping", "--format", "json"], "skip\nskip\nskip\npractice\n");
    assert_eq!(questions(&run).last().unwrap()["skill"], "equal-priority");
}

#[test]
fn an_unknown_skill_is_refused_with_the_known_ones() {
    fours(&["practice", "bracket"]).exits(2).warns("brackets");
}
