use serde_json::Value;

use crate::support::{Sandbox, fours, script};

fn column(lines: &[Value], field: &str) -> Vec<Value> {
    lines.iter().map(|line| line[field].clone()).collect()
}

#[test]
fn counts_the_targets_of_the_post_by_length() {
    let lines =
        fours(&["coverage", "--rules", "blog-original", "--format", "json"]).exits(0).json();
    assert_eq!(column(&lines, "length"), (1..=13).collect::<Vec<_>>());
    assert_eq!(column(&lines, "solved"), [1, 4, 4, 12, 21, 30, 48, 59, 69, 74, 75, 76, 76]);
    assert_eq!(column(&lines, "strings")[..3], ["8", "64", "512"]);
    assert!(lines.iter().all(|line| line["seconds"].as_f64().unwrap() > 0.0));
}

#[test]
fn rule_sets_share_a_chart_and_the_digits_that_were_set() {
    let run = script(
        ":set digits 33\n:coverage basic classic --max-length 4 --targets 0..9 --format json",
    );
    let lines = run.exits(0).json();
    assert_eq!(column(&lines, "rules"), [["basic"; 4], ["classic"; 4]].concat());
    // 3-3, 3/3, 3+3 and 3*3.
    assert_eq!(column(&lines, "solved")[..4], [0, 0, 0, 4]);
}

#[test]
fn the_bars_fit_and_fall_back_on_ascii() {
    let run = fours(&["coverage", "blog-original,basic", "--charset", "ascii"]).exits(0);
    assert!(run.stdout.is_ascii() && run.stdout.lines().all(|line| line.len() <= 80), "{run:?}");
    run.shows(&format!("13 76 {}", "#".repeat(34))).shows("5.5*10^11");
}

#[test]
fn the_picture_has_a_line_for_each_rule_set_in_each_chart() {
    let sandbox = Sandbox::new();
    sandbox.write("a&b.toml", fours(&["rules", "basic"]).stdout);
    for longest in ["1", "8"] {
        let names = ["blog-original", "a&b.toml"];
        sandbox
            .run(&["coverage", names[0], names[1], "--max-length", longest, "--svg", "c.svg"])
            .exits(0);
        let svg = sandbox.read("c.svg");
        assert!(svg.starts_with("<svg") && svg.contains("a&amp;b (21 targets)"), "{svg}");
        assert_eq!(svg.matches("<circle").count(), 2 * 3 * longest.parse::<usize>().unwrap());
    }
}

#[test]
fn says_what_cannot_be_charted() {
    fours(&["coverage", "free"]).exits(2).warns("name no targets");
    fours(&["coverage", "clasic"]).exits(2).warns("classic");
    fours(&["coverage", "basic", "--svg", "no/such/c.svg"]).exits(2).warns("cannot write");
    fours(&["coverage", "--timeout", "0.000001"]).exits(1).warns("the time allowed ran out");
}
