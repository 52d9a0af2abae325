use crate::support::{Run, Sandbox, fours};

fn under(rules: &str, line: &str) -> Run {
    fours(&["eval", line, "--rules", rules])
}

fn with_file(text: &str, line: &str) -> Run {
    Sandbox::new().write("my.toml", text).run(&["eval", line, "--rules", "my.toml"])
}

#[test]
fn every_preset_prints_as_a_file_with_the_same_rules() {
    let presets = fours(&["rules", "--format", "json"]).json();
    assert_eq!(presets.len(), 13);
    for preset in presets {
        let (name, sandbox) = (preset["name"].as_str().unwrap(), Sandbox::new());
        let file = format!("{name}.toml");
        sandbox.write(&file, fours(&["rules", name]).exits(0).stdout);
        let described =
            |rules: &str| sandbox.run(&["rules", rules, "--format", "json"]).exits(0).json();
        assert_eq!(described(&file), described(name));
    }
}

#[test]
fn each_preset_allows_its_own_and_no_more() {
    for (rules, allowed, refused) in [
        ("classic", "-4.4_^√4!", "4%"),
        ("blog-original", "44/√4!", ".4"),
        ("blog-original", "(4+44/4)!", "4^4"),
        ("blog-revised", "44.4_+", "4.4"),
        ("blog-revised", "(4/.4)^4", "-4"),
        ("basic", "4*4-4/4", "44-4-4"),
        ("wheeler", "sq(4) xor 4/4% << 4", "(4+4)%+44"),
        ("tchisla", "4444444^-√4", "4/.4"),
        ("24", "6/(1-3/4)", "6*4"),
        ("countdown", "100*6+75/25", "25/50*100"),
    ] {
        let judged = |line: &str| {
            fours(&["eval", line, "--rules", rules, "--format", "json"]).json().remove(0)
        };
        assert_eq!(judged(allowed).get("error"), None, "{rules}: {allowed}");
        assert_eq!(judged(refused)["error"], "rule", "{rules}: {refused}");
    }
}

#[test]
fn the_year_game_has_its_own_readings() {
    let in_2027 = |line: &str| fours(&["eval", line, "--rules", "year-game", "--digits", "2027"]);
    in_2027("(2-2)^0+7").prints("8");
    in_2027("7!!+2*2*0").prints("105").warns("double factorial");
    in_2027("7/0.2+2").prints("37");
    in_2027("7/.2+2").exits(1).warns("still to use: 0");
    under("free", "0^0").exits(1).warns("no agreed value");
    under("classic", "√4!!").warns("two factorials");
}

#[test]
fn wheeler_gives_the_level() {
    let run = fours(&[
        "eval",
        "113 = gamma(gamma(4))-(4!+4)/4",
        "--rules",
        "wheeler",
        "--format",
        "json",
    ]);
    assert_eq!(run.json()[0]["level"], 4);
}

#[test]
fn a_file_extends_a_preset_or_stands_alone() {
    let extended = "extends = 'basic'\nallow = ['!']\nforbid = ['/']\nuse = 'at-most'";
    with_file(extended, "4!+4").prints("28");
    with_file(extended, "4/4").exits(1).warns("the `my` rules do not allow division");
    with_file("digits = 123\noperators = ['+', '×']", "1+2*3").prints("7");
}

#[test]
fn a_fault_in_a_file_is_pointed_at() {
    for (text, place, words) in [
        ("extends = 'classic'\n\ntragets = '1..9'", "my.toml:3:1", "did you mean `targets`?"),
        ("extends = 'clasic'", "my.toml:1:11", "did you mean `classic`?"),
        ("extends = 'classic'\nallow = ['gama']", "my.toml:2:10", "did you mean `gamma`?"),
        ("extends = 'classic'\nuse = 'exact'", "my.toml:2:7", "did you mean `exactly`?"),
        (
            "extends = 'classic'\n[limits]\nfactorials = 4",
            "my.toml:3:1",
            "did you mean `factorial`?",
        ),
        ("extends = “classic”", "my.toml:1:11", "curly quotes"),
        ("extends\u{a0}= 'classic'", "my.toml:1:", "no-break space"),
        ("format = 2\nnew-key = 1", "my.toml:1:10", "newer version"),
        ("", "my.toml", "does not say what to spend"),
    ] {
        with_file(text, "4").exits(2).warns(place).warns(words);
    }
}

#[test]
fn a_long_description_is_wrapped() {
    let (sandbox, words) = (Sandbox::new(), "word ".repeat(30));
    sandbox.write("house.toml", format!("extends = 'basic'\ndescription = '{words}'"));
    let run = sandbox.run(&["rules", "house.toml", "--show", "words"]).shows(&words);
    assert!(run.stdout.lines().all(|line| line.len() <= 80), "{}", run.stdout);
}

#[test]
fn the_second_sample_file_opens_whole() {
    let sample = include_str!("../compat/puzzles-v1/rules.toml");
    let run = Sandbox::new().write("r.toml", sample).run(&["rules", "r.toml", "--show", "words"]);
    let kept = [
        "the target's own digits, in order, each at most once",
        "gap(a, b) = tri(b)-tri(a)",
        "a zero in front",
        "Use tri at most twice. Use * exactly once. Use + at least once. Use no brackets.",
        "the number alone is no answer",
        "learnt earliest",
    ];
    kept.into_iter().fold(run, |run, words| run.shows(words));
}

#[test]
fn a_defined_operator_spends_only_its_operands() {
    let rules = "extends = 'basic'\n[define]\n'tri(n)' = 'n*(n+1)/2'";
    with_file(rules, "tri(4)*4+4/4").prints("41");
    with_file(rules, "4 tri tri 4 4 + 4 - +").prints("59");
    with_file("extends = 'basic'\n[define]\n'tri(n)' = 'n*(m+1)'", "4")
        .exits(2)
        .warns("my.toml:3:16");
    with_file("extends = 'basic'\n[define]\ntri = '1'", "4").exits(2).warns("my.toml:3:1");
}

#[test]
fn order_and_own_digits_are_rules() {
    under("sequential", "123-45-67+89").prints("100");
    under("sequential", "14587-3629").exits(1).warns("this 7 cannot come after the 8");
    fours(&["eval", "14587-3629", "--rules", "sequential", "--order", "any"]).prints("10958");
    under("friedman", "5^2").prints("25");
    under("friedman", "2^5").exits(1).warns("the digit 5 is not in this puzzle").warns("makes 32");
    under("friedman", "25 = 2^5").exits(1).warns("makes 32, not 25");
    under("friedman", "25").exits(1).warns("only the number itself");
}

#[test]
fn only_a_preset_offers_other_rules() {
    under("basic", "4^4+4+4").warns("the `classic` rules have it");
    for run in [with_file("extends = 'basic'", "4^4+4+4"), under("school", "4+4+4+4+4")] {
        let run = run.exits(1);
        assert!(
            !run.stderr.contains("classic") && !run.stderr.contains("--fours"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn options_change_rules_as_the_keys_of_a_file_do() {
    let file = "extends = 'basic'\nname = 'basic'\nallow = ['!', 'sqrt']\nforbid = ['-']\n\
                brackets = false\ntargets = '1..20'\nuse = 'exactly'\n[limits]\nfactorial = 4";
    let described = ["rules", "--show", "words", "--format", "json", "--rules"];
    let words = |run: Run| run.exits(0).json()[0]["words"].clone();
    let by_file = Sandbox::new().write("a.toml", file).run(&[&described[..], &["a.toml"]].concat());
    let options = ["basic", "--allow", "! sqrt", "--forbid", "-", "--with", "brackets = false"];
    let more = ["--with=targets=1..20", "--with", "use = 'exactly'", "--with=limits.factorial=4"];
    let by_options = fours(&[&described[..], &options, &more].concat());
    assert_eq!(words(by_options), words(by_file));

    fours(&["eval", "4", "--allow", "sqrtt"]).exits(2).warns("did you mean `sqrt`");
    fours(&["eval", "4", "--with", "brakets = false"]).exits(2).warns("did you mean `brackets`");
    fours(&["eval", "4", "--with", "brackets"]).exits(2).warns("needs a key, `=` and a value");
    fours(&["--allow", "gamma", "eval", "4", "--allow", "!!"]).exits(2).warns("on both sides");
    fours(&["rules", "basic", "--allow", "gamma"]).exits(0).shows("\"gamma\"");
}

#[test]
fn set_changes_rules_in_order_until_other_rules_are_chosen() {
    let script = r#":set fours 2
:set with digits = "123"
:set with operators = ["+", "-"] # and no others
:set with define."tri(n)" = "n*(n+1)/2"
:set with uses."-" = 1
:set forbid -
tri(3)+2+1
:set allow *
3*2
3-2
:rules classic
4-4
"#;
    let run = crate::support::script(script).exits(1).warns("subtraction");
    assert_eq!(run.stdout, "tri(3)+2+1 = 9\n3*2 = 6\n4-4 = 0\n", "{}", run.stderr);
}
