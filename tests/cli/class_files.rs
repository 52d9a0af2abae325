//! Recorded marks are never lost, and the files of a class keep opening.

use std::{fs, process::Stdio};

use serde_json::json;

use crate::support::Sandbox;

const RECORD: &str = "check|Pupil B.txt|--assignment|work.toml|--record";

/// Pupil A's mark is recorded, and Pupil B's work is ready to be.
fn half_marked() -> Sandbox {
    let sandbox = Sandbox::new();
    let others: String = (1..=60).map(|n| format!("Other {n}\n")).collect();
    sandbox.set_work(&format!("Pupil A\nPupil B\n{others}"));
    sandbox.write("Pupil A.txt", "7 = 44/4-4\n").write("Pupil B.txt", "7 = 44/4-4\n");
    sandbox.command_line("check|Pupil A.txt|--assignment|work.toml|--record").exits(0);
    sandbox
}

#[test]
fn writers_that_record_at_once_keep_each_others_marks() {
    let sandbox = Sandbox::new();
    let names: Vec<String> = (1..=8).map(|n| format!("Pupil {n}")).collect();
    sandbox.set_work(&names.join("\n"));
    let start = |name: &String| {
        let file = format!("{name}.txt");
        sandbox.write(&file, format!("Name: {name}\n7 = 44/4-4\n"));
        let mut command =
            sandbox.command(&["check", &file, "--assignment", "work.toml", "--record"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let writers: Vec<_> = names.iter().map(start).collect();
    assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
    assert_eq!(sandbox.recorded_scores(), json!([1; 8].to_vec()));
}

/// The limit on file size has the kernel kill the process when a part of the file is written.
#[cfg(unix)]
#[test]
fn a_kill_in_mid_write_loses_nothing() {
    let sandbox = half_marked();
    let before = sandbox.read("work.toml");
    let killed = std::process::Command::new("sh")
        .args(["-c", "ulimit -c 0; ulimit -f 4; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_fours")])
        .args(RECORD.split('|'))
        .current_dir(sandbox.path(""))
        .env("FOURS_HOME", sandbox.path("home"))
        .output()
        .unwrap();
    assert_eq!(killed.status.code(), None);
    assert!((1..before.len()).contains(&sandbox.read(".work.toml.draft").len()));
    assert_eq!(sandbox.read("work.toml"), before);
    sandbox.command_line(RECORD).exits(0).warns("recorded the marks of 1 pupil");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let sandbox = half_marked();
    let before = sandbox.read("work.toml");
    std::os::unix::fs::symlink("/dev/full", sandbox.path(".work.toml.draft")).unwrap();
    let run = sandbox.command_line(RECORD).exits(2).warns("No space left");
    assert!(!run.stderr.contains("recorded"));
    assert_eq!(sandbox.read("work.toml"), before);
}

#[test]
fn nothing_overwrites_marks_or_another_kind_of_file() {
    let sandbox = half_marked();
    let whole = sandbox.read("work.toml");
    for (text, complaint) in [
        (whole.clone(), "holds the marks of another assignment"),
        (whole.replacen("format = 2", "format = 3", 1), "from a newer version"),
        (whole.replacen("\"correct\"", "\"fine\"", 1), "the assignment is damaged"),
        (whole.replacen("late =", "lat =", 1), "the assignment is damaged"),
        ("extends = 'basic'\n".to_owned(), "this file is not an assignment"),
    ] {
        sandbox.write("work.toml", &text);
        let save = sandbox.command_line("worksheet|ducci|--roster|class.csv|--save|work.toml");
        assert!(!save.exits(2).warns(complaint).stderr.contains("--reset"));
        assert_eq!(sandbox.read("work.toml"), text);
    }
    let other = "worksheet|ducci|--roster|class.csv|--save|new.toml";
    sandbox.command_line(other).exits(0);
    sandbox.command_line(&format!("{other}|--count|2|-o|sheets.html")).exits(2).warns("--force");
    assert!(!sandbox.path("sheets.html").exists());
    sandbox.command_line(&format!("{other}|--count|2|--force")).exits(0);
    sandbox.command_line("markbook|absent.toml").exits(2).warns("there is no such file");
}

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    let sample = |name: &str| fs::read_to_string(format!("tests/compat/class-v1/{name}")).unwrap();
    sandbox.write("work.toml", sample("assignment.toml")).write("code.txt", sample("hand-in.txt"));
    sandbox.write("home/class-boards/classic_at-most_4444.toml", sample("class-board.toml"));
    sandbox
}

#[test]
fn the_first_formats_open_whole() {
    let sandbox = with_samples();
    let before = sandbox.read("work.toml");
    assert_eq!(sandbox.recorded_scores(), json!([2, null, null]));
    sandbox.command_line("check|code.txt|--assignment|work.toml|--record").exits(1);
    assert_eq!(sandbox.recorded_scores(), json!([2, 1, null]));
    let after = sandbox.read("work.toml");
    assert!(after.starts_with("format = 2"));
    assert!(before.lines().all(|line| after.contains(line) || line == "revision = 1"));
    sandbox.run(&["class-board"]).exits(0).shows("7 44/4-4 Pupil 01 7 4+4-4/4 Table 3");
}

#[test]
fn the_second_formats_open_whole() {
    let sandbox = Sandbox::new();
    let sample = |name: &str| fs::read_to_string(format!("tests/compat/class-v2/{name}")).unwrap();
    sandbox.write("work.toml", sample("assignment.toml")).write("code.txt", sample("hand-in.txt"));
    sandbox.write("7B.pupils.toml", sample("7B.pupils.toml"));
    sandbox.command_line("check|code.txt|--assignment|work.toml|--record");
    sandbox.command_line("markbook|work.toml").exits(0).shows("Pupil One Red late 2/3");
    assert_eq!(sandbox.recorded_scores(), json!([2, 1, null]));
    let after = sandbox.read("work.toml");
    assert!(sample("assignment.toml").lines().all(|line| after.contains(line)));
    assert!(after.contains("first_try = \"4*4-4-4\", hints = 2"));
}

#[test]
fn a_hand_in_is_found_in_a_chat_or_a_form_and_a_damaged_one_is_told_of() {
    let sandbox = with_samples();
    let code = sandbox.read("code.txt").trim().to_owned();
    let check = |text: String| {
        sandbox.write("sent.txt", text);
        sandbox.command_line("check|sent.txt|--assignment|work.toml")
    };
    check(format!(
        "12/03/2026, 18:04 - Home: here it is {code}\n12/03/2026, 18:05 - Home: {code}\n"
    ))
    .shows("Pupil 02 1/3");
    let form =
        check(format!("Timestamp,Your name,Your answers\n2026-03-12 18:04,Pupil 03,{code}\n"));
    form.shows("Pupil 02 1/3").warns("Pupil 03 sent the work of Pupil 02");
    check(code[..code.len() - 5].to_owned()).exits(1).warns("cut short or changed");
    sandbox.write("work.toml", sandbox.read("work.toml").replacen("id = \"", "id = \"x", 1));
    check(code).exits(1).warns("is for other work");
}
