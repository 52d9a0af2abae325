//! Keeps `grammar/` true to the parsers.

mod ebnf;

use serde_json::Value;

use crate::support::{Sandbox, fours, script};

const NOTATIONS: [(&str, &str); 3] = [
    ("infix", include_str!("../../grammar/infix.ebnf")),
    ("rpn", include_str!("../../grammar/compact-rpn.ebnf")),
    ("rpn", include_str!("../../grammar/spaced-rpn.ebnf")),
];
const COMMANDS: &str = include_str!("../../grammar/command.ebnf");

fn examples<'a>(grammar: &'a str, marker: &str) -> Vec<&'a str> {
    let found: Vec<_> = grammar.lines().filter_map(|line| line.strip_prefix(marker)).collect();
    assert!(!found.is_empty(), "no `{marker}` in {grammar}");
    found
}

fn read(line: &str, notation: &str) -> Value {
    let options = ["--rules=free", "--format=json", "--notation", notation];
    fours(&[&["eval", line], &options[..]].concat()).json().remove(0)
}

#[test]
fn the_examples_of_each_notation_mean_what_they_say() {
    for (notation, grammar) in NOTATIONS {
        let meanings =
            examples(grammar, "# ").into_iter().filter_map(|line| line.split_once("  is  "));
        let meanings: Vec<_> = meanings.collect();
        assert!(meanings.len() >= 5);
        for (typed, rpn) in meanings {
            assert_eq!(read(typed, notation)["rpn"], rpn, "{typed}");
            assert_eq!(read(typed, "auto")["rpn"], rpn, "{typed}");
        }
        for typed in examples(grammar, "# error: ") {
            assert_eq!(read(typed, notation)["error"], "syntax", "{typed}");
        }
    }
}

#[test]
fn the_examples_of_scripts_and_commands_run_or_fail() {
    for grammar in [include_str!("../../grammar/script.ebnf"), COMMANDS] {
        for line in examples(grammar, "# runs: ") {
            script(&line.replace(';', "\n")).exits(0);
        }
        for line in examples(grammar, "# error: ") {
            script(&line.replace(';', "\n")).exits(1).warns("<stdin>:1:");
        }
    }
}

#[test]
fn the_examples_of_code_are_true_or_refused() {
    let grammar = include_str!("../../grammar/code.ebnf");
    script(
        &examples(grammar, "# true: ")
            .iter()
            .map(|it| format!("assert {it}\n"))
            .collect::<String>(),
    )
    .exits(0);
    for code in examples(grammar, "# error: ") {
        assert_eq!(read(&format!("print {code}"), "auto")["error"], "syntax", "{code}");
    }
}

#[test]
fn the_precedence_table_is_true() {
    let rows =
        include_str!("../../grammar/README.md").lines().filter(|row| row.contains("| to the"));
    let rows: Vec<Vec<String>> =
        rows.map(|row| row.rsplit('`').map(|cell| cell.replace(r"\|", "|")).collect()).collect();
    assert_eq!(rows.len(), 11);
    for row in rows {
        let (bare, bracketed) = (read(&row[3], "infix"), read(&row[1], "infix"));
        assert!(bare["rpn"].is_string(), "{bare}");
        assert_eq!(bare["rpn"], bracketed["rpn"], "{}", row[3]);
    }
}

#[test]
fn every_sentence_of_each_notation_is_read() {
    const SENTENCES: usize = 300;
    for (notation, grammar) in NOTATIONS {
        let sentences = ebnf::Grammar::read(grammar).sentences("expression", SENTENCES);
        // These rules refuse nearly every sentence, which spares working them out.
        let options = ["--rules=basic", "--format=json", "--notation", notation];
        let results = Sandbox::new().feed(&options, sentences.join("\n")).json();
        assert_eq!(results.len(), SENTENCES);
        for (sentence, result) in sentences.iter().zip(results) {
            assert_ne!(result["error"], "syntax", "{sentence}: {result}");
        }
    }
}

#[test]
fn the_grammar_names_every_command() {
    let help = script(":help").stdout;
    let names: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  :")?.split(' ').next()).collect();
    assert!(names.contains(&"eval"));
    for name in names {
        assert!(COMMANDS.contains(&format!("\"{name}\"")), "{name}");
    }
}

#[test]
fn the_textmate_grammar_colours_every_word() {
    let grammar: Value =
        serde_json::from_str(include_str!("../../grammar/fours.tmLanguage.json")).unwrap();
    let pattern = |rule: &str| grammar["repository"][rule]["match"].as_str().unwrap().to_owned();
    let patterns =
        ["function", "word-operator", "stack-word", "code-function"].map(pattern).concat();
    let coloured: Vec<&str> = patterns.split(['|', '(', ')', ':']).collect();
    let operators = fours(&["help", "operators", "--format=json"]).json();
    let words = operators.iter().map(|row| row["spaced RPN"].as_str().unwrap());
    let words = words.filter(|word| word.starts_with(char::is_alphabetic));
    let functions = fours(&["help", "functions", "--format=json"]).json();
    let words =
        words.chain(functions.iter().filter_map(|row| row["example"].as_str()?.split('(').next()));
    for word in words.chain(["dup", "swap", "drop", "over", "rot"]) {
        assert!(coloured.contains(&word), "{word}");
    }
}
