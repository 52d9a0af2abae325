//! How every command reads and writes its users' files.

use crate::support::Sandbox;

/// `8 = 4*√4`, in an encoding that chardetng does not know.
const MAC_ROMAN: &[u8] = b"8 = 4*\xc34\n";

#[test]
fn a_guess_is_named_and_encoding_overrides_it_for_scripts_and_sheets_alike() {
    let sandbox = Sandbox::new();
    sandbox.write("western.txt", b"16 = 4\xd74\n").write("mac.txt", MAC_ROMAN);
    for command in ["run", "check"] {
        sandbox.run(&[command, "western.txt"]).exits(0).warns("was read as windows-1252");
        sandbox.run(&[command, "mac.txt"]).exits(1).warns("was read as");
        let named = sandbox.run(&[command, "mac.txt", "--encoding", "macintosh"]).exits(0);
        assert!(!named.stderr.contains("was read as"), "{}", named.stderr);
    }
    sandbox.feed(&["--encoding", "macintosh"], MAC_ROMAN).prints("✓ 8 = 4*sqrt(4)");
    sandbox.run(&["run", "mac.txt", "--encoding", "martian"]).exits(2).warns("such as utf-8");
}

#[test]
fn a_rule_file_in_a_code_page_is_read_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", b"extends = 'basic'\nname = 'r\xe8gles de la r\xe9cr\xe9'");
    let run = sandbox.run(&["rules", "--show", "words", "--rules", "old.toml"]).exits(0);
    run.shows("règles de la récré").warns("old.toml: this is not UTF-8");
}

#[cfg(unix)]
mod on_unix {
    use std::{fs, os::unix::fs::PermissionsExt, process::Command};

    use super::*;
    use crate::support::{Run, terminal::Terminal};

    const WRITERS: [&str; 3] =
        ["worksheet -o", "ducci 149 274 504 927 --svg", "coverage --max-length 2 --svg"];

    /// The limit on file size makes a write fail part of the way through.
    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        for writer in WRITERS {
            let sandbox = Sandbox::new();
            sandbox.write("out/old.html", "old");
            let mut limited = Command::new("sh");
            let line =
                format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {writer} out/old.html --force");
            limited.args(["-c", &line, env!("CARGO_BIN_EXE_fours")]).current_dir(sandbox.path(""));
            limited.env("FOURS_HOME", sandbox.path("home"));
            Run::of(limited, "").exits(2).warns("cannot write `out/old.html`");
            assert_eq!(sandbox.read("out/old.html"), "old");
            assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_replaced_file_keeps_its_links_and_permissions() {
        let sandbox = Sandbox::new();
        let (real, link) = (sandbox.path("real.svg"), sandbox.path("link.svg"));
        sandbox.write("real.svg", "old");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        sandbox.run(&["ducci", "5", "9", "13", "7", "--svg", "link.svg", "--force"]).exits(0);
        assert!(link.is_symlink() && sandbox.read("real.svg").starts_with("<svg"));
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        sandbox.run(&["ducci", "5", "9", "13", "7", "--svg", "/dev/stdout"]).shows("<svg");
    }

    #[test]
    fn a_bad_byte_in_the_history_loses_no_line() {
        let sandbox = Sandbox::new();
        sandbox.write("home/history", b"#V2\n4+4\n4\xd74\n44\n");
        let mut terminal = Terminal::at_prompt(sandbox.command(&[]));
        terminal.enter("4*4");
        assert_eq!(sandbox.read("home/history"), "#V2\n4+4\n4\u{fffd}4\n44\n4*4\n");
    }

    #[test]
    fn a_history_that_cannot_be_saved_is_reported_once() {
        let sandbox = Sandbox::new();
        sandbox.write("home/history/in-the-way", "");
        let mut terminal = Terminal::at_prompt(sandbox.command(&[]));
        assert!(terminal.enter("4*4").contains("the history is not being saved"));
        assert!(!terminal.enter("4+4").contains("history"));
    }
}

#[test]
fn no_command_replaces_work_without_force() {
    let sandbox = Sandbox::new();
    let table = ["worksheet", "--targets", "1..3", "--part", "table", "-o", "work.csv"];
    let picture = ["ducci", "1", "2", "3", "4", "--svg", "work.svg"];
    for (words, file) in [(table, "work.csv"), (picture, "work.svg")] {
        sandbox.run(&words).exits(0);
        let written = sandbox.read(file);
        sandbox.run(&words).exits(0);
        let filled_in = written.replacen('1', "1,4/4", 1);
        sandbox.write(file, &filled_in).run(&words).exits(2).warns("add --force");
        assert_eq!(sandbox.read(file), filled_in);
        sandbox.run(&[&words[..], &["--force"]].concat()).exits(0);
        assert_eq!(sandbox.read(file), written);
    }
    sandbox.feed(&[], "4+4\n:save work.csv").exits(1).warns("add --force");
}

#[test]
fn a_document_that_nobody_has_changed_is_written_again() {
    let sandbox = Sandbox::new();
    for file in ["sheet.html", "sheet.tex"] {
        for title in ["First", "Second"] {
            sandbox.run(&["worksheet", "--targets", "8", "--title", title, "-o", file]).exits(0);
            assert!(sandbox.read(file).contains(title));
        }
    }
}

#[test]
fn a_command_that_fails_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "name\nPupil One\n");
    let set = ["worksheet", "--targets", "8", "--roster", "class.csv", "--save"];
    for [saved, sheet] in [
        ["week.toml", "class.csv"],
        ["week.toml", "week.toml"],
        ["week.toml", "nowhere/sheet.html"],
        ["class.csv", "sheet.html"],
    ] {
        sandbox.run(&[&set[..], &[saved, "-o", sheet]].concat()).exits(2);
        let files = std::fs::read_dir(sandbox.path("")).unwrap().map(|it| it.unwrap().file_name());
        let files: Vec<_> =
            files.filter(|name| !name.to_string_lossy().ends_with(".lock")).collect();
        assert_eq!(files, ["class.csv"], "--save {saved} -o {sheet}");
        assert_eq!(sandbox.read("class.csv"), "name\nPupil One\n");
    }
}
