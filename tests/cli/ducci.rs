use serde_json::{Value, json};

use crate::support::{Run, Sandbox, fours, script};

fn arguments(line: &str) -> Vec<&str> {
    ["ducci"].into_iter().chain(line.split_whitespace()).collect()
}

fn ducci(line: &str) -> Run {
    fours(&arguments(line))
}

fn game(line: &str) -> Value {
    ducci(&format!("{line} --format json")).exits(0).json().remove(0)
}

#[test]
fn a_game_shows_its_rows_and_its_score() {
    ducci("149 274 504 927").exits(0).shows("1: 125 230 423 778").shows("Score 18:");
    ducci("0 0 0 0").exits(0).shows("Score 0:");
    ducci("7 10 22").exits(0).shows("5: 3 3 0 <- cycle begins").shows("period 3 begins after 5");
}

#[test]
fn json_has_the_fixed_fields() {
    let rows = [["2", "2", "2", "2"], ["0", "0", "0", "0"]];
    let zero = json!({"start": ["-1", "1", "-1", "1"], "steps": 2, "end": "zero", "period": null, "rows": rows});
    assert_eq!(game("-1 1 -1 1"), zero);
    let rows = [["1", "0", "1"], ["1", "1", "0"], ["0", "1", "1"]];
    let cycle =
        json!({"start": ["0", "1", "1"], "steps": 0, "end": "cycle", "period": 3, "rows": rows});
    assert_eq!(game("0,1,1"), cycle);
    let long = game("2 4126087 4126085");
    assert_eq!((&long["steps"], &long["rows"]), (&json!(2_063_044), &Value::Null));
}

#[test]
fn corners_are_exact_and_outside_the_rules() {
    let played = game("0.1 -2/3 25! √8 --rules basic");
    assert_eq!(played["start"], json!(["1/10", "-2/3", "15511210043330985984000000", "2*sqrt(2)"]));
    assert_eq!(played["rows"][0][0], "23/30");
    assert_eq!(game("√2*√2 2 √(3+2√2)-√2+1 2")["steps"], 1);
    ducci("0.1 0.3 -0.25 1/3").exits(0).shows("0: 0.1 0.3 -0.25 1/3 1: 0.2 0.55 7/12 7/30");
    script("let nine = 4/.4_\n:ducci nine root(3, 8) 1 + 2 4").exits(0).shows("0: 9 2 3 4");
}

#[test]
fn standard_input_works_like_the_classic_program() {
    for input in ["5 9 13 7", "\u{feff}5\r\n9\r\n\r\n13, 7\r\n"] {
        Sandbox::new()
            .feed(&arguments("--plain"), input)
            .prints("4 4 6 2\n0 2 4 2\n2 2 2 2\n0 0 0 0");
    }
    script(":ducci\n5 9 13 7\n44/4").exits(0).shows("Score 4:").shows("11");
}

#[cfg(unix)]
#[test]
fn a_terminal_is_asked_and_a_long_game_can_be_interrupted() {
    use crate::support::terminal::Terminal;
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&arguments("--all")));
    terminal.sees("Corners");
    terminal.press(&format!("{}1\r", "0 ".repeat(60)));
    terminal.sees("cycle begins");
    terminal.press("\x03");
    assert_eq!(terminal.ends(), 130);
}

#[test]
fn bad_corners_are_named() {
    for (line, words) in [
        ("", "at least 3 corners, and this has 0"),
        ("1 2", "at least 3 corners, and this has 2"),
        ("1 two 3 4", "`two` is not a number"),
        ("1,,2,3", "a corner is missing"),
        ("1 2 3 4/0", "divide by zero"),
        ("1 2 (3 4", "bracket"),
        ("--steps 99999999999", "limit of 100,000 steps"),
        ("--survey 5001", "up to 5,000"),
    ] {
        assert_eq!(ducci(line).exits(1).warns(words).stdout, "");
    }
    ducci("1,000 2,000").exits(0).warns("every comma separates two corners");
    assert_eq!(ducci("1 x 3 --format json").exits(1).json()[0]["error"], "syntax");
}

#[test]
fn wrong_usage_is_refused() {
    for (line, words) in [
        ("1 2 3 4 --steps 5", "cannot be used with"),
        ("--steps -1", "0 or more"),
        ("--longest 1.5", "cannot be the largest corner"),
        ("--tribonacci 9..2", "such as 0..20"),
        ("--tribonacci 0..9 --squares", "one game"),
        ("1 2 3 --squares", "needs 4 corners"),
        ("1 2 3 4 --plain --format csv", "take no --format"),
        ("--svg 5 9 13 7", "name of a file"),
        ("1 2 3 4 --svg nowhere/game.svg", "cannot write"),
    ] {
        ducci(line).exits(2).warns(words);
    }
}

#[test]
fn a_long_game_shows_its_head_and_tail_unless_all_is_asked_for() {
    let short = ducci("0 1 1000").exits(0).shows("985 steps not shown").shows("cycle begins");
    assert!(short.warns("--all").stdout.lines().count() < 25);
    assert_eq!(ducci("0 1 1000 --all").exits(0).stdout.lines().count(), 1005);
    assert_eq!(ducci("0 1 1000 --plain").exits(0).stdout.lines().count(), 1003);
}

#[test]
fn an_endless_game_is_proved_so() {
    ducci("0 1 √2").exits(0).shows("row 3 has the numbers of row 1 times √2-1");
    ducci("--endless").exits(0).shows("row 1 has the numbers of row 0 times ≈0.8392868");
    ducci("0 1 √2 --format json")
        .shows(r#""steps":1,"end":"endless","period":2,"factor":"sqrt(2)-1""#);
}

#[test]
fn a_game_that_passes_a_limit_shows_its_head_and_stops() {
    ducci("0 1 ln(2)").exits(1).shows("1: 1 1-ln(2) ln(2)").warns("still going after");
    ducci("0 1 10^18 --timeout 0.05").exits(1).warns("time allowed");
}

#[test]
fn text_fits_the_terminal_and_has_an_ascii_form() {
    let sandbox = Sandbox::new();
    let many = format!("{}1", "0 ".repeat(36));
    for line in
        ["10^50 1 2 3", "1/7 √2 10^20 4 --squares", "--tribonacci 0..200", "--survey 30", &many]
    {
        let mut command = sandbox.command(&arguments(line));
        command.env("LC_ALL", "C");
        let text = Run::of(command, "").exits(0).stdout;
        assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80), "{text}");
    }
}

#[test]
fn squares_have_the_differences_on_their_sides() {
    ducci("1 2 4 9 --squares").exits(0).shows("1 ─── 1 ─── 2").shows("9 ─── 5 ─── 4");
}

#[test]
fn the_picture_labels_every_corner_where_no_other_label_is() {
    let sandbox = Sandbox::new();
    for line in ["149 274 504 927", "1/3 -22/7 √2 4!", "7 10 22", "3 1 4 1 5 9 2 6 5 3 5 8"] {
        let rows =
            sandbox.run(&arguments(&format!("{line} --plain --svg game.svg"))).exits(0).stdout;
        let svg = sandbox.read("game.svg");
        for corner in rows.split_whitespace().filter(|corner| !corner.contains("sqrt")) {
            assert!(svg.contains(&format!(">{corner}</text>")), "{corner}");
        }
        for panel in svg.split("<g ").skip(1) {
            let numbers = |tag: &str| -> Vec<f64> {
                tag.split('"').skip(1).step_by(2).take(4).map(|n| n.parse().unwrap()).collect()
            };
            let boxes: Vec<_> = panel.split("<rect").skip(1).map(numbers).collect();
            assert!(boxes.len() >= 3);
            for (index, a) in boxes.iter().enumerate() {
                let meets =
                    |b: &Vec<f64>| (0..2).all(|i| a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);
                assert!(!boxes[..index].iter().any(meets), "{line}");
            }
        }
    }
}

#[test]
fn the_best_starts_are_found_and_last_as_long_when_typed_in() {
    assert_eq!(game("--tribonacci 11")["start"], json!(["149", "274", "504", "927"]));
    assert_eq!(
        [game("--longest 503")["steps"].clone(), game("--longest 504")["steps"].clone()],
        [18, 19]
    );
    let found = game("--steps 1000");
    let start: Vec<_> = found["start"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert_eq!(game(&start.join(" "))["steps"], 1000);
    ducci("--steps 1000").exits(0).shows(start[3]);
}

#[test]
fn surveys_and_ranges_are_tables() {
    let lengths = json!({"0": 1, "1": 9, "2": 170, "3": 1140, "4": 5720, "5": 1152, "6": 1440, "7": 352, "8": 16});
    assert_eq!(game("--survey 9 --threads 1"), json!({ "lengths": lengths }));
    ducci("--survey 0 --format csv").prints("steps,games\n0,1");
    ducci("--tribonacci 11..11 --format csv").prints("k,a,b,c,d,steps\n11,149,274,504,927,18");
    ducci("2 2 2 --format csv").prints("step,corner 1,corner 2,corner 3\n0,2,2,2\n1,0,0,0");
}

#[test]
fn semicolons_separate_and_a_power_of_ten_is_respelt() {
    fours(&["ducci", "5;9; 13;7"]).exits(0).shows("Score 4");
    fours(&["ducci", "1.5e9", "2", "3", "4"]).exits(1).warns("write it as 1.5*10^9");
}
