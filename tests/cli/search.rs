//! `search`.

mod puzzles;

use serde_json::json;

use crate::support::{Run, fours, script};

fn search(line: &str) -> Run {
    fours(&[&["search"], &line.split(' ').collect::<Vec<_>>()[..]].concat())
}

#[test]
fn one_target_shows_both_notations_and_what_it_spends() {
    search("7").shows("7 = (4!+4)/4 RPN 4!4+4/ (3 fours, length 6)").shows("best within").exits(0);
    search("9 --rules basic").shows("proved the best");
}

#[test]
fn every_printed_answer_reads_back_as_a_true_claim() {
    for rules in ["classic", "blog-revised", "year-game", "tchisla"] {
        let rows = search(&format!("-3..40,3/2 --rules {rules} --format json")).exits(0).json();
        assert_eq!(rows.len(), 45);
        let claims = rows.iter().flat_map(|row| {
            ["infix", "rpn"].map(|notation| {
                let [target, answer] = ["target", notation].map(|key| row[key].as_str().unwrap());
                format!("{target} = {answer}\n")
            })
        });
        script(&format!(":rules {rules}\n{}", claims.collect::<String>())).exits(0);
    }
}

#[test]
fn answers_have_no_idle_signs_or_brackets() {
    for row in search("-30..100 --use exactly --format json").json() {
        let (infix, rpn) = (row["infix"].as_str().unwrap(), row["rpn"].as_str().unwrap());
        assert!(!["--", "+-", "-(-"].iter().any(|idle| infix.contains(idle)), "{infix}");
        assert!(!["NN", "4R!", "++", "**"].iter().any(|idle| rpn.contains(idle)), "{rpn}");
    }
}

#[test]
fn every_merges_nothing_and_only_leaves_lines_out() {
    search("24 --rules 24 --tiles 1,6,9,9 --count").shows("exactly 2 answers");
    search("6 --rules 24 --tiles 2,3 --count --every").shows("exactly 2 answers");
    search("6 --rules 24 --tiles 2,3 --all --every").shows("2*3").shows("3*2").shows("no other");
    search("6 --every").exits(2);
    let targets = |line: &str| {
        let rows = search(&format!("9..12 --rules basic --format json {line}")).json();
        rows.iter().map(|row| row["target"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(targets("--only found"), ["9", "12"]);
    assert_eq!(targets("--only missed"), ["10", "11"]);
    assert_eq!(targets("--only missed --count"), ["10", "11"]);
    search("9..12 --rules basic --only missed").shows("Found 2 of 4").exits(0);
}

#[test]
fn rules_whose_steps_only_grow_need_no_bound() {
    let ones =
        ["search", "1439", "--rules=tchisla", "--digits=1", "--forbid=- / ^ sqrt ! neg joining"];
    fours(&ones).shows("26 digits").shows("proved the best").exits(0);
    let bounded = fours(&[&ones[..], &["--max-digits=9"]].concat()).shows("not found").exits(1);
    assert!(!bounded.stdout.contains("nearest"));
}

#[test]
fn json_has_a_line_for_every_target() {
    let rows = search("9..10 --rules basic --format json").exits(0).json();
    let nine = json!({
        "target": "9", "status": "found", "infix": "4/4+4+4", "rpn": "4,4/4+4+",
        "used": 4, "length": 8, "best": "proved",
    });
    assert_eq!(rows[0], nine);
    assert_eq!(rows[1]["status"], "impossible");
    assert_eq!(rows[1]["nearest"][0], json!({ "value": "9", "infix": "4/4+4+4" }));
    assert_eq!(search("73 --rules wheeler --format json").json()[0]["level"], 2);
}

#[test]
fn a_missed_target_fails_alone_but_not_in_a_range() {
    search("10 --rules basic").shows("10 is impossible").shows("nearest: 9 =").exits(1);
    search("9..12 --rules basic").shows("Found 2 of 4; 2 impossible").exits(0);
}

#[test]
fn not_found_states_the_bounds_and_how_to_widen_them() {
    let run = search("113").shows("113 was not found").shows("nearest: 112 =").exits(1);
    run.warns("does not mean impossible").warns("2^62").warns("--effort 3");
    search("73 --rules tchisla --max-digits 3").warns("a higher --max-digits").exits(1);
    search("7 --max-length 5").warns("length at most 5").exits(1);
}

#[test]
fn countdown_answers_with_the_nearest() {
    search("81..82 --rules countdown --tiles 1,1,2,2,3,3").shows("impossible; 81 = (");
}

#[test]
fn all_lists_different_answers_and_says_whether_there_are_more() {
    let hand = "24 --all --rules 24 --tiles 2,4,6,8";
    search(hand).shows("8 answers: any other is one of these").exits(0);
    let run = search(&format!("{hand} --limit 3 --format json")).warns("raise --limit");
    assert_eq!(run.json().len(), 3);
    search("10 --all --rules basic").shows("impossible").exits(1);
}

#[test]
fn a_range_prints_in_every_format() {
    let in_format = |format| search(&format!("9..10 --rules basic --format {format}")).exits(0);
    in_format("csv").shows("9,found,4/4+4+4,\"4,4/4+4+\",4,8,proved, 10,impossible,,,,,,\"9, 12\"");
    in_format("markdown").shows("| 9 | found | `4/4+4+4` |");
    in_format("latex").shows(r"9 & found & $\frac{4}{4} + 4 + 4$");
    in_format("html").shows("<code>4,4/4+4+</code>");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let on = |threads| search(&format!("200..260 --rules tchisla --threads {threads}")).stdout;
    assert_eq!(on(1), on(3));
}

#[test]
fn a_limit_ends_the_search_with_what_it_has() {
    let hopeless = "44,123456789011 --rules tchisla";
    search(&format!("{hopeless} --timeout 1")).shows("44 44 44").warns("time allowed").exits(0);
    search(&format!("{hopeless} --memory 1")).shows("44 44 44").warns("--memory").exits(0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_found_and_exits_130() {
    use crate::support::{Sandbox, terminal::Terminal};

    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::open(sandbox.command(&["search", "44,123456789011", "--rules", "tchisla"]));
    terminal.sees("trying");
    terminal.press("\x03");
    assert!(terminal.sees("only what was found").contains("Found 1 of 2"));
    assert_eq!(terminal.ends(), 130);
}

#[test]
fn kept_tables_follow_the_rules() {
    script(":search 10\n:search 10 --rules basic\n:set fours 5\n:search 10 --rules basic")
        .shows("10 = 4/.4")
        .shows("10 is impossible")
        .shows("(5 fours");
}

#[test]
fn wrong_usage_names_its_cause() {
    search("9..1").warns("runs backward").exits(2);
    search("seven").warns("is not a target").exits(2);
    search("7 --rules free").warns("nothing to search for").exits(2);
    search("--rules free --digits 44").warns("name no targets").exits(2);
    search("7 --effort 9").warns("--effort").exits(2);
}
