//! Files as the first release stores them. Later releases add samples, and never edit these.

use serde_json::json;

use crate::support::{Sandbox, script};

const RULES: &str = include_str!("../compat/v1/rules.toml");

#[test]
fn a_rule_file_opens_whole() {
    let run = Sandbox::new().write("r.toml", RULES).run(&["rules", "r.toml", "--format", "json"]);
    let rules = &run.json()[0];
    assert_eq!(rules["name"], "sample");
    assert_eq!(rules["description"], "Every key of format 1");
    assert_eq!(rules["allows"], json!(["+", "-", "*", "^", "!", "%", "joining", "leading-point"]));
    assert_eq!(rules["targets"], "1..9,3/2");
    let kept = [
        "1, 2, 3 and 4, each at most once",
        "Level 2",
        "5!",
        "-1000 and 1000",
        "positive whole",
        "% only",
        "0^0 is 1",
        "10^-6",
        "as near",
        "lowest level",
    ];
    kept.into_iter().fold(run, |run, words| run.shows(words));
}

#[test]
fn a_script_gives_the_same_values() {
    let run = Sandbox::new()
        .feed(&["--format", "json"], include_str!("../compat/v1/script.fours"))
        .exits(0);
    let values: Vec<_> = run.json().iter().map(|result| result["value"].clone()).collect();
    assert_eq!(values, ["7", "7", "7", "81", "20", "112/5"]);
}

#[test]
fn a_configuration_sets_the_defaults_and_options_win() {
    let sandbox = Sandbox::new();
    sandbox
        .write("home/config.toml", include_str!("../compat/v1/config.toml"))
        .write("home/rules.toml", RULES);
    let settings = ["rules sample", "notation rpn", "player A", "color always", "charset ascii"];
    settings.into_iter().fold(sandbox.feed(&[], ":set"), |run, words| run.shows(words));
    sandbox.run(&["eval", "4+4", "--rules", "classic", "--notation", "auto"]).prints("8");
    script(":set").shows("rules classic");
}

#[test]
fn a_newer_or_damaged_configuration_is_refused_and_left_alone() {
    for (text, words) in [
        ("format = 2\ntheme = 1", "newer version"),
        ("colr = 'never'", "did you mean `color`?"),
        ("rules = 'gone.toml'", "mend `rules`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("home/config.toml", text).run(&["eval", "4"]).exits(2).warns(words);
        assert_eq!(sandbox.read("home/config.toml"), text);
    }
}
