//! Lessons that a teacher writes.

use crate::support::{Run, Sandbox};

fn learn(steps: &str, options: &[&str], replies: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", format!("title = 'Mine'\n[[step]]\n{steps}"));
    sandbox.feed(&[&["learn", "mine.toml"], options].concat(), replies)
}

#[test]
fn a_lesson_follows_the_rules_in_force_unless_it_has_its_own() {
    let step = "make = 20\nanswer = '4+4+4+4+4'";
    learn(step, &["--fours", "5"], "4!-4").shows("at most five 4s").shows("Right!");
    let own = format!("{step}\nrules = {{ extends = 'basic', fours = 5 }}");
    learn(&own, &[], "4!-4").shows("exactly five 4s").shows("do not allow factorial");
}

#[test]
fn a_fault_in_a_lesson_is_pointed_at_before_any_of_it_is_asked() {
    for (steps, line, message) in [
        ("make = 7\nanswer = '4+4'", 4, "would be marked wrong: this makes 8, not 7"),
        ("make = 7", 3, "needs the key `answer`"),
        ("value = '4/0'", 3, "zero"),
        ("value = 'sqrt(2)'", 3, "a pupil cannot type"),
        ("value = '4+4'\nanswer = 9", 4, "only goes in a step with `make`"),
        ("value = '4+4'\nbrackets = '(4+4)*4'", 4, "only one exercise"),
        ("value = '4+4'\nslips.x = 'No'", 4, "not a row of plain numbers"),
        ("valeu = '4+4'", 3, "did you mean `value`?"),
        ("stack = '4 4 +'\nafter = 4", 3, "from 1 to 3"),
        ("outlast = 9\nanswer = '1 2 3 4'", 4, "ends after 5 steps"),
        ("next-row = '1 2'", 3, "corners"),
        ("rules = 'house.toml'", 3, "in a [rules] table"),
        ("rules = 'clasic'", 3, "did you mean `classic`?"),
        ("value = '4+4'\n[[step]]\nvalue = '4+4'", 4, "the same question"),
    ] {
        let run =
            learn(steps, &[], "").exits(2).warns(message).warns(&format!("mine.toml:{line}:"));
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn typing_the_question_back_is_no_answer() {
    learn("value = '6/4'", &[], "6 / 4\n1.5").shows("the question again").shows("Right!");
}

#[test]
fn a_lesson_cannot_send_escapes_to_the_terminal() {
    let steps = r#"say = "a\u001b[2J\n\n  b\u001b[2J"
        value = "4+4"
        ask = "c\u001b[2J"
        hint = "d\u001b[2J""#;
    assert!(!learn(steps, &[], "hint\n\u{1b}[2J").shows("Hint: d").stdout.contains('\u{1b}'));
}

#[test]
fn the_lesson_in_the_manual_can_be_played() {
    let manual = include_str!("../../docs/lessons.md");
    let lesson = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    let run = sandbox.write("halves.toml", lesson).feed(&["learn", "halves.toml"], "2\n8\n5+5");
    run.shows("That is half of 4").shows("Lesson finished!");
}
