use serde_json::{Value, json};

use crate::support::{Sandbox, fours};

fn searched(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let words: Vec<&str> =
        ["search", "--format", "json"].into_iter().chain(arguments.split(' ')).collect();
    sandbox.run(&words).json()
}

fn with_rules(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", format!("format = 1\n{keys}"));
    sandbox
}

#[test]
fn answers_are_proved_and_gaps_are_ruled_out() {
    let arguments = "30..33 --rules blog-original --max-length 9";
    let rows = searched(&Sandbox::new(), &format!("{arguments} --prove"));
    assert!(rows[..3].iter().all(|row| row["best"] == "proved"));
    assert_eq!((&rows[3]["status"], &rows[3]["none_up_to"]), (&json!("not-found"), &json!(9)));
    assert_eq!(searched(&Sandbox::new(), arguments)[3].get("none_up_to"), None);
}

/// The search holds no irrational exponent, so (5^√3)^√3 is hidden from it.
#[test]
fn an_answer_that_the_search_cannot_see_is_caught() {
    let sandbox = with_rules("tiles = [5, 3, 3]\nuse = 'exactly'\noperators = ['^', 'sqrt']");
    assert_eq!(searched(&sandbox, "125 --rules own.toml --max-length 9")[0]["status"], "not-found");
    let row = &searched(&sandbox, "125 --rules own.toml --max-length 9 --prove")[0];
    assert_eq!((&row["infix"], &row["best"]), (&json!("(5^sqrt(3))^sqrt(3)"), &json!("proved")));
}

#[test]
fn what_is_undecided_is_listed_and_never_called_proved() {
    let keys = "digits = '44'\noperators = ['^', '!']\nnumbers = ['leading-point']\ntolerance = 8";
    let (sandbox, arguments) = (with_rules(keys), "0 --rules own.toml --max-length 5 --prove");
    let row = &searched(&sandbox, arguments)[0];
    assert_eq!(row["undecided"], json!([{"infix": ".4^4!", "why": "within-tolerance"}]));
    assert_eq!((row.get("none_up_to"), &row["checked_up_to"]), (None, &json!(4)));
    let words: Vec<&str> = ["search"].into_iter().chain(arguments.split(' ')).collect();
    sandbox.run(&words).warns("0 is not proved. Undecided: .4^4!");
}

#[test]
fn a_proof_that_cannot_be_made_says_why() {
    fours(&["search", "7", "--prove", "--best", "fewest-digits"]).warns("--best shortest");
    fours(&["search", "33", "--prove", "--rules", "blog-original"]).warns("give --max-length");
    let row = &searched(&Sandbox::new(), "73 --prove --threads 1 --timeout 0.2")[0];
    assert!(row["best"] != "proved" && row["stopped"].is_string());
}

#[test]
fn each_puzzle_of_a_list_is_proved() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "44: 12\n33: 12\n");
    let rows = searched(&sandbox, "--puzzles list.txt --prove");
    assert!(rows.len() == 2 && rows.iter().all(|row| row["best"] == "proved"));
}

#[cfg(unix)]
#[test]
fn one_target_at_the_prompt_is_proved_unasked() {
    let sandbox = Sandbox::new();
    let mut terminal = crate::support::terminal::Terminal::at_prompt(sandbox.command(&[]));
    assert!(terminal.enter(":search 7").contains("proved the best"));
    assert!(terminal.enter(":search 73").contains("within the search's bounds"));
}
