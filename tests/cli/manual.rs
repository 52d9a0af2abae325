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
