//! Runs every transcript in the manual.

use crate::support::Sandbox;

#[test]
fn transcripts_are_true() {
    let manual = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    // Each page starts with no boards and no progress.
    for page in pages.chain(["README.md".into()]) {
        let sandbox = Sandbox::new();
        let cases = trycmd::TestCases::new();
        cases.env("FOURS_HOME", sandbox.path("home").to_str().unwrap()).env("LC_ALL", "C.UTF-8");
        cases.case(page).run();
    }
}

/// The scripts of the language guide are one script, and their comments are what it prints.
#[test]
fn the_scripts_of_the_language_guide_print_what_they_say() {
    let blocks = include_str!("../../docs/language.md").split("```fours\n").skip(1);
    let script: String = blocks.filter_map(|block| block.split("```").next()).collect();
    let said: Vec<_> = script.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    assert!(said.len() > 20);
    Sandbox::new().feed(&[], &*script).prints(&said.join("\n"));
}
