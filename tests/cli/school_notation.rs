//! Nothing that is printed for a pupil has the signs of a keyboard.

use crate::support::{Sandbox, fours};

const KINDS: &str = "make evaluate brackets mistake operators needless greatest rpn ducci checkup";

/// Looks at the words of a page, without its styles and its tags.
fn assert_school_notation(html: &str, subject: &str) {
    let body = html.split_once("<body").unwrap().1;
    let words: String = body.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    assert!(words.contains(char::is_numeric), "{subject} is empty");
    for sign in ["*", "^", "sqrt", "4_"] {
        assert!(!words.contains(sign), "{subject} has {sign}: {words}");
    }
}

#[test]
fn on_a_worksheet_its_example_or_its_key() {
    for kind in KINDS.split(' ') {
        for difficulty in ["easy", "hard"] {
            let run = fours(&["worksheet", kind, "--example", "--difficulty", difficulty]).exits(0);
            assert_school_notation(&run.stdout, kind);
        }
    }
}

#[test]
fn on_a_feedback_card() {
    let sandbox = Sandbox::new();
    let replies = ["sqrt(4)^4*4", "4**", "4/.4_+4*4", "2 3 ^ 4 *"];
    let rows = (1..=12).map(|number| format!("A,{number},{}\n", replies[number % replies.len()]));
    sandbox
        .write("roster.txt", "A")
        .write("a.csv", format!("name,number,answer\n{}", rows.collect::<String>()));
    for kind in KINDS.split(' ') {
        let file = &format!("{kind}.toml");
        let class = ["--roster=roster.txt", "--seed=1", "--difficulty=hard", "--save", file];
        sandbox.run(&[&["worksheet", kind], &class[..]].concat()).exits(0);
        let run = sandbox.run(&["check", "a.csv", "--assignment", file, "--feedback"]).exits(1);
        assert_school_notation(&run.stdout, kind);
    }
}
