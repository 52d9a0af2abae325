//! Puzzles with holes, and proofs, through the real binary.
#![allow(missing_docs, clippy::unwrap_used)]

use std::process::{Command, Stdio};

use tempfile::TempDir;

fn main() {
    divan::main();
}

fn fours(arguments: &[&str]) {
    let (home, mut command) = (TempDir::new().unwrap(), Command::new(env!("CARGO_BIN_EXE_fours")));
    command
        .args(arguments)
        .env("FOURS_HOME", home.path())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    assert!(command.status().unwrap().success());
}

#[divan::bench(sample_count = 20)]
fn count_the_snake() {
    fours(&["fill", "_+13*_/_+_+12*_-_-11+_*_/_-10 = 66", "--count"]);
}

#[divan::bench(args = [9, 12, 15], sample_count = 5)]
fn count_signs_between_numbers(last: usize) {
    let numbers: Vec<String> = (1..=last).map(|number| number.to_string()).collect();
    fours(&["fill", &numbers.join("?"), "= 100", "--count"]);
}

#[divan::bench(sample_count = 5)]
fn count_signs_and_brackets() {
    fours(&["fill", "1?2?3?4?5?6?7 = 100", "--brackets", "5", "--count"]);
}

#[divan::bench(sample_count = 20)]
fn greatest_product() {
    fours(&["fill", "_____*____", "--max"]);
}

#[divan::bench(args = ["classic", "blog-revised"], sample_count = 3)]
fn prove_to_100(rules: &str) {
    fours(&["search", "0..100", "--prove", "--rules", rules]);
}

#[divan::bench(sample_count = 5)]
fn rule_out_the_original_gaps() {
    fours(&["search", "0..100", "--prove", "--rules", "blog-original", "--max-length", "14"]);
}
