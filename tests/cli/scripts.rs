mod code;
mod functions;
mod habits;
mod loops;
mod stack;
mod surveys;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::support::{Sandbox, fours, script};

#[test]
fn every_example_runs_without_an_error() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let scripts: Vec<_> = paths.filter(|path| path.ends_with(".fours")).collect();
    assert!(scripts.len() >= 3);
    for path in scripts {
        fours(&["run", "--check", &path]).exits(0);
        if !surveys::NAMES.iter().any(|name| path.ends_with(&format!("{name}.fours"))) {
            assert_ne!(fours(&[&path]).exits(0).stdout, "", "{path}");
        }
    }
}

#[test]
fn all_errors_are_reported_with_their_place_and_the_rest_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fours", "4+4\n√4 + 5\n\n  :nope\n:rules nope\n4*4\n");
    let run = sandbox.run(&["a.fours"]).exits(1);
    assert_eq!(run.stdout, "4+4 = 8\n4*4 = 16\n");
    run.warns("a.fours:2:6").warns("a.fours:4:4").warns("a.fours:5:1");

    let results = sandbox.run(&["run", "a.fours", "--format", "json"]).exits(1).json();
    assert_eq!(
        (results.len(), &results[1]["line"], &results[1]["column"]),
        (5, &2.into(), &6.into())
    );
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let text = "#!/usr/bin/env fours\n\t4×4\t# café\n\n8 = 4+4";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 7] = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        text.chars().map(|latin| latin as u8).collect(),
    ];
    for bytes in saved {
        let sandbox = Sandbox::new();
        sandbox.write("a.fours", &bytes).run(&["a.fours"]).prints("4*4 = 16\n✓ 8 = 4+4");
        sandbox.feed(&["run", "-"], bytes).prints("4*4 = 16\n✓ 8 = 4+4");
    }
}

#[test]
fn a_file_that_cannot_be_run_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("word.fours", "{\\rtf1 4+4}").write("folder/x", "");
    sandbox.run(&["missing.fours"]).exits(2).warns("there is no such file");
    sandbox.run(&["word.fours"]).exits(2).warns("not plain text");
    sandbox.run(&["run", "folder"]).exits(2).warns("cannot read `folder`");
}

#[test]
fn a_name_spends_its_digits_at_every_use() {
    script("let nine = 4/.4_\n81 = nine*nine\nnine nine +").exits(0).shows("= 18");
    script("let nine = 4/.4_\nnine*nine+4").exits(1).warns("this uses 5");
    script(":rules basic\nlet one = 4/4\n2 = one+one").exits(0);
}

#[test]
fn a_failed_line_changes_nothing() {
    let run = script("let a = 4\nlet a = 4/(4-4)\n:rules nope\n:set fours 0\na*44").exits(1);
    assert_eq!(run.stdout, "4*44 = 176\n");
}

#[test]
fn an_option_holds_for_one_command_and_set_makes_it_last() {
    let run = script(":eval 4+44444 --fours 6\n44444\n:set fours 5\n44444\n:rules classic\n44444")
        .exits(1);
    assert_eq!(run.stdout, "4+44444 = 44448\n44444 = 44444\n");
    run.warns("<stdin>:2:").warns("start afresh").warns("<stdin>:6:");
}

#[test]
fn scripts_run_others_beside_them_but_never_themselves() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/a b.fours", "let two = √4")
        .write("in/main.fours", ":run \"a b.fours\"\ntwo\n:quit\n5");
    sandbox.run(&["in/main.fours"]).prints("sqrt(4) = 2");
    sandbox.write("loop.fours", ":run loop.fours\n:run ./loop.fours");
    sandbox.run(&["loop.fours"]).exits(1).warns("running already");
}

#[test]
fn a_result_comes_before_the_next_line_is_read_and_a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut first) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "4+4").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
    while writeln!(input, "4*4").is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), end.status.code(), end.stderr), ("4+4 = 8\n", Some(0), vec![]));
}

#[test]
fn a_name_hides_a_later_word_of_the_language() {
    for name in ["ans", "mod", "dup", "choose", "help", "M"] {
        let lines = format!("let {name} = 44\n4+4\n{name}\n{name} + 4\n4 {name} -\n{name},4/");
        script(&lines).prints("4+4 = 8\n44 = 44\n44+4 = 48\n4-44 = -40\n44/4 = 11");
    }
    for keyword in ["for", "end", "exit", "quit", "in", "print", "none"] {
        script(&format!("let {keyword} = 44")).exits(1).warns("already has a meaning");
    }
}

#[test]
fn a_saved_session_has_the_good_lines_and_gives_the_same_results() {
    let sandbox = Sandbox::new();
    let good = "let f(x) = x+x # twice\nfor n in 4,44\n  f(n)\nend\n:set fours 5\nans+4\n";
    let first = sandbox.feed(&[], format!("4+\n{good}f(444)\n\n:hint 7\n:save s.fours\n")).exits(1);
    assert_eq!(sandbox.read("s.fours"), good);
    let again = sandbox.feed(&[], ":load s.fours\nf(4)").exits(0).stdout;
    assert_eq!(again, "4+4 = 8\n44+44 = 88\n44+44+4 = 92\n4+4 = 8\n");
    assert!(first.stdout.starts_with("4+4 = 8\n44+44 = 88\n44+44+4 = 92\n"));
    sandbox
        .write("own.fours", "4\n:save own.fours")
        .run(&["own.fours"])
        .exits(1)
        .warns("would lose its lines");
    sandbox.feed(&["--rules=24", "--tiles=3 8"], "3*8\n:save t.fours").exits(0);
    sandbox.run(&["t.fours"]).prints("3*8 = 24");
    sandbox.run(&["save", "s.fours"]).exits(2).warns("at the prompt");
}
