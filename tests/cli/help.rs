use crate::support::{fours, script};

fn commands() -> Vec<String> {
    let help = fours(&["-h"]).exits(0).stdout;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_that_fit_in_the_shell_and_at_the_prompt() {
    assert!(commands().contains(&"rules".to_owned()));
    for name in commands() {
        let help =
            fours(&[&name, "--help"]).exits(0).shows("Examples:").shows(&format!("fours {name}"));
        assert!(help.stdout.lines().all(|line| line.chars().count() <= 80), "{}", help.stdout);
        script(&format!(":help {name}")).exits(0).shows(&format!("Usage: :{name}"));
    }
}

#[test]
fn the_manual_page_and_completions_cover_every_command() {
    let documents = [
        vec!["man"],
        vec!["completions", "bash"],
        vec!["completions", "zsh"],
        vec!["completions", "powershell"],
    ];
    for arguments in documents {
        commands()
            .iter()
            .fold(fours(&arguments).exits(0).shows("timeout"), |run, name| run.shows(name));
    }
}

#[test]
fn each_example_in_the_table_of_operators_is_true() {
    let rows = fours(&["help", "operators", "--format", "json"]).json();
    let claims: Vec<_> = rows.iter().map(|row| row["example"].as_str().unwrap()).collect();
    let run = script(&format!(":rules free\n{}", claims.join("\n"))).exits(0);
    assert!(claims.iter().any(|claim| claim.contains("sqrt")));
    assert_eq!(run.stdout.lines().count(), claims.len());
}

#[test]
fn a_command_without_its_colon_is_recognised() {
    script("help\nsave a\nfours search 7")
        .exits(1)
        .shows("Type one of these")
        .warns("`:save a`")
        .warns("`:search 7`");
}

#[test]
fn help_knows_the_words_and_signs_of_the_language() {
    let run = script(":help sqrt\nhelp for\nhelp :=\nhelp min\nhelp !\nhelp code\nhelp functions")
        .exits(0);
    run.shows("square root")
        .shows("`for` repeats")
        .shows("`:=` gives")
        .shows("the smallest")
        .shows("factorial");
    fours(&["help", "sqr"]).exits(2).warns("did you mean `sqrt`?");
}

#[test]
fn the_version_is_the_crates() {
    fours(&["--version"]).prints(concat!("fours ", env!("CARGO_PKG_VERSION")));
}
