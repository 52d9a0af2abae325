//! Marking a class through the real binary: read the sheet, mark, find the slips and report.
#![allow(missing_docs, clippy::unwrap_used)]

use std::{
    fmt::Write,
    fs,
    path::Path,
    process::{Command, Stdio},
};

use divan::{Bencher, counter::ItemsCount};
use fours::{Budget, RuleSet, Solver};
use tempfile::TempDir;

const TARGETS: usize = 100;

fn main() {
    divan::main();
}

/// A row for each answer. A fifth are wrong: they are right for another target, so every small
/// change is tried on them.
fn class(pupils: usize) -> String {
    let rules = RuleSet::preset("classic").unwrap();
    let outcomes = Solver::new(&rules).solve(1..=TARGETS as i64, &Budget::unlimited()).unwrap();
    let mut sheet = "name,target,expression\n".to_owned();
    for pupil in 0..pupils {
        for target in 0..TARGETS {
            let offset = if (pupil + target) % 5 == 0 { 1 + pupil % (TARGETS - 1) } else { 0 };
            let answer = outcomes[(target + offset) % TARGETS].answer().unwrap();
            writeln!(sheet, "pupil {pupil},{},{answer}", target + 1).unwrap();
        }
    }
    sheet
}

fn check(home: &TempDir, file: &Path, options: [&str; 2]) {
    let mut fours = Command::new(env!("CARGO_BIN_EXE_fours"));
    fours.arg("check").arg(file).args(options).env("FOURS_HOME", home.path());
    let status = fours.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(status.code(), Some(1), "some answers are wrong");
}

fn bench_class(bencher: Bencher, pupils: usize, format: &str) {
    let home = TempDir::new().unwrap();
    let file = home.path().join("class.csv");
    fs::write(&file, class(pupils)).unwrap();
    bencher
        .counter(ItemsCount::new(pupils * TARGETS))
        .bench(|| check(&home, &file, ["--format", format]));
}

#[divan::bench(args = [300, 3000], sample_count = 5)]
fn text(bencher: Bencher, pupils: usize) {
    bench_class(bencher, pupils, "text");
}

#[divan::bench(args = [300, 3000], sample_count = 5)]
fn html(bencher: Bencher, pupils: usize) {
    bench_class(bencher, pupils, "html");
}

/// Wheeler's key is no part of the project. With a copy:
/// `WHEELER_KEY=FILE cargo bench --bench check`.
#[divan::bench(sample_count = 10, ignore = std::env::var_os("WHEELER_KEY").is_none())]
fn wheeler(bencher: Bencher) {
    let (home, key) = (TempDir::new().unwrap(), std::env::var_os("WHEELER_KEY").unwrap());
    bencher.bench(|| check(&home, Path::new(&key), ["--rules", "wheeler"]));
}
