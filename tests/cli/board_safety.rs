//! Nothing that the board reported as saved is ever lost.

use std::{fs, process::Stdio};

use crate::{board::CLASSIC, support::Sandbox};

#[test]
fn two_windows_that_save_at_once_keep_each_others_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("ones.toml", "extends = 'free'\ntargets = '1..60'");
    let windows = [1..=30, 31..=60].map(|targets| {
        let name = format!("{}.fours", targets.start());
        sandbox.write(&name, targets.map(|n| format!(":board --add {n}\n")).collect::<String>());
        sandbox.command(&[&name, "--rules", "ones.toml"]).stdout(Stdio::null()).spawn().unwrap()
    });
    assert!(windows.into_iter().all(|mut window| window.wait().unwrap().success()));
    assert_eq!(sandbox.board(&["--rules", "ones.toml"]).len(), 60);
}

#[test]
fn a_save_waits_for_the_lock_but_not_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.add("4+4").exits(0);
    let lock = fs::File::create(sandbox.path(CLASSIC).with_extension("lock")).unwrap();
    lock.lock().unwrap();
    sandbox.run(&["board", "--add", "4", "--timeout", "0.2"]).exits(1).warns("time allowed");
    assert_eq!(sandbox.board(&[]), ["8 = 4+4"]);
}

/// The limit on file size has the kernel kill the process when half of the board is written.
#[cfg(unix)]
#[test]
fn a_kill_in_mid_write_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.add("4+4").exits(0);
    let hints: String = (0..1000).map(|target| format!("{target} = 1\n")).collect();
    let before = sandbox.read(CLASSIC) + &hints;
    sandbox.write(CLASSIC, &before);
    let killed = std::process::Command::new("sh")
        .args(["-c", "ulimit -c 0; ulimit -f 4; exec \"$0\" board --add 4"])
        .arg(env!("CARGO_BIN_EXE_fours"))
        .env("FOURS_HOME", sandbox.path("home"))
        .output()
        .unwrap();
    assert_eq!((killed.status.code(), killed.stdout.len()), (None, 0));
    let draft = fs::read(sandbox.path(CLASSIC).with_extension("draft")).unwrap();
    assert!((1..before.len()).contains(&draft.len()));
    assert_eq!(sandbox.read(CLASSIC), before);
    sandbox.add("4").prints("new: 4, 2 of 101");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.add("4+4").exits(0);
    let draft = sandbox.path(CLASSIC).with_extension("draft");
    let fill = || std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
    fill();
    assert_eq!(sandbox.add("4").exits(2).warns("No space left").stdout, "");

    fill();
    let mut terminal = crate::support::terminal::Terminal::at_prompt(sandbox.command(&[]));
    let shown = terminal.enter("4*4");
    assert!(shown.contains("16") && shown.contains("not saved") && !shown.contains("new:"));
    assert_eq!(sandbox.board(&[]), ["8 = 4+4"]);
}

#[test]
fn a_damaged_file_is_reported_and_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.add("4+4").exits(0);
    let whole = sandbox.read(CLASSIC);
    let cut_short = &whole[..whole.find("[given]").unwrap()];
    let faults =
        ["", "\0\0\0\0", cut_short, &whole.replace("8 =", "x ="), &format!("{whole}[mine]\n")];
    for (index, damaged) in faults.into_iter().enumerate() {
        sandbox.write(CLASSIC, damaged);
        sandbox.run(&["board"]).exits(2).warns("the board is damaged");
        sandbox.add("4").exits(2).warns("board --reset");
        assert_eq!(sandbox.read(CLASSIC), damaged);
        sandbox.run(&["board", "--reset"]).exits(0).shows("The damaged one is kept");
        let aside = CLASSIC.replace("toml", &format!("damaged-{}", index + 1));
        assert_eq!(sandbox.read(&aside), damaged);
    }
}

#[test]
fn each_reset_can_be_undone_and_later_answers_stay() {
    let sandbox = Sandbox::new();
    for answer in ["4+4", "4*4"] {
        sandbox.add(answer).exits(0);
        sandbox.run(&["board", "--reset"]).shows("`fours board --undo` brings it back");
    }
    sandbox.run(&["board", "--reset"]).shows("empty already");
    sandbox.add("4").prints("new: 4, 1 of 101");
    sandbox.run(&["board", "--undo"]).exits(0);
    assert_eq!(sandbox.board(&[]), ["4 = 4", "16 = 4*4"]);
    sandbox.run(&["board", "--undo"]).exits(0);
    assert_eq!(sandbox.board(&[]), ["4 = 4", "8 = 4+4", "16 = 4*4"]);
    sandbox.run(&["board", "--undo"]).exits(2).warns("no reset to undo");
}
