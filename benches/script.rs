//! The whole path of a line through the real binary: read, parse, check, evaluate and print.
#![allow(missing_docs, clippy::unwrap_used)]

use std::{
    fs,
    process::{Command, Stdio},
};

use divan::{Bencher, counter::ItemsCount};
use tempfile::TempDir;

/// Answers as people write them, in both notations: half are claims, and a tenth are irrational.
const LINES: [&str; 20] = [
    "44/4-4",
    "4*4+4/4",
    "(4+4!)/4",
    "4!*4+sqrt(4)+sqrt(4)",
    "(4! + 4.4)/.4",
    "√4*√(√4)*√(√4)",
    "4/.4_ - 4/4",
    "4,4!+4/",
    "4 4 * 4 4 / +",
    "4 + √(4+4)/4",
    "7 = 44/4 - 4",
    "33 = (4-.4)/.4 + 4!",
    "73 = (4!*√4+√.4_)/√.4_",
    "93 = 4!*(4-√√√(√4^-4!))",
    "64 = √√√4^4!",
    "100 = 4!4*4+",
    "31 = 4! + (4!+4)/4",
    "81 = (4 - 4/4)^4",
    "97 = 4*4! + 4/4",
    "√(4!+4+4)/.4",
];

fn main() {
    divan::main();
}

fn run(home: &TempDir, arguments: &[&str]) {
    let mut fours = Command::new(env!("CARGO_BIN_EXE_fours"));
    fours.args(arguments).current_dir(home).env("FOURS_HOME", home.path()).stdout(Stdio::null());
    assert!(fours.status().unwrap().success());
}

fn bench_script(bencher: Bencher, lines: usize, format: &str) {
    let home = TempDir::new().unwrap();
    let script: String = LINES.iter().cycle().take(lines).flat_map(|line| [line, "\n"]).collect();
    fs::write(home.path().join("lines.fours"), script).unwrap();
    bencher
        .counter(ItemsCount::new(lines))
        .bench(|| run(&home, &["lines.fours", "--format", format]));
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 5)]
fn text(bencher: Bencher, lines: usize) {
    bench_script(bencher, lines, "text");
}

#[divan::bench(args = [100_000], sample_count = 5)]
fn json(bencher: Bencher, lines: usize) {
    bench_script(bencher, lines, "json");
}

/// Code, on jobs whose CPython programs are raced by `benches/race.py`.
#[divan::bench(args = ["fib", "ducci", "ducci-lists", "snake"], sample_count = 5)]
fn code(bencher: Bencher, name: &str) {
    let home = TempDir::new().unwrap();
    let script = format!("{}/benches/scripts/{name}.fours", env!("CARGO_MANIFEST_DIR"));
    bencher.bench(|| run(&home, &[&script]));
}

#[divan::bench]
fn start_up(bencher: Bencher) {
    let home = TempDir::new().unwrap();
    bencher.bench(|| run(&home, &["eval", "44/4-4"]));
}
