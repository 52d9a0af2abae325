//! The prompt, in a pseudo-terminal.
#![cfg(unix)]

use crate::support::{Sandbox, terminal::Terminal};

const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

fn plain(sandbox: &Sandbox) -> Terminal {
    Terminal::at_prompt(sandbox.command(&["--color", "never"]))
}

#[test]
fn the_banner_has_three_lines_and_ctrl_d_leaves() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&[]));
    assert_eq!(terminal.prompt().lines().count(), 3);
    terminal.press(CTRL_D);
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn the_banner_fits_under_rules_that_take_longer_to_say() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&["--rules=countdown", "--color=never"]));
    let banner = terminal.prompt();
    assert!(banner.contains("100..999") && banner.lines().all(|line| line.len() <= 80), "{banner}");
}

#[test]
fn a_session_goes_on_after_an_error() {
    let sandbox = Sandbox::new();
    let mut terminal = plain(&sandbox);
    assert!(terminal.enter("4,4!+4/").contains("7   (4+4!)/4   RPN 4,4!+4/   3 fours"));
    assert!(terminal.enter("4+4+4+4+4").contains("the fifth four"));
    assert!(terminal.enter(":set fours 5").contains("at most five 4s"));
    assert!(terminal.enter("4+4+4+4+4").contains("20"));
    assert!(terminal.enter(":rules basic").contains("exactly four 4s"));
    terminal.press(":quit\r");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn colour_is_on_at_a_terminal_unless_no_color_is_set() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&[]);
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::at_prompt(command);
        terminal.press("4+5\r");
        assert_eq!(terminal.prompt().contains("\x1b[0m"), is_coloured);
    }
}

#[test]
fn tab_completes_commands_presets_and_files() {
    let sandbox = Sandbox::new();
    sandbox.write("my script.fours", "4*44");
    let mut terminal = plain(&sandbox);
    assert!(terminal.enter(":rul\t tch\t").contains("any number of 4s"));
    assert!(terminal.enter(":run my\t").contains("4*44 = 176"));
}

#[test]
fn a_paste_runs_each_line() {
    let sandbox = Sandbox::new();
    let shown = plain(&sandbox).enter("\x1b[200~let a = 44\r\n4+\r\na*a\r\n\x1b[201~");
    assert!(shown.contains("needs 2 values") && shown.contains("1936"), "{shown}");
}

#[test]
fn a_block_is_edited_and_recalled_whole() {
    let sandbox = Sandbox::new();
    assert!(plain(&sandbox).enter("for n in 2..3\rprint 111*n\rend").contains("333"));
    let (left, backspace) = ("\x1b[D".repeat("*n\nend".len()), "\x7f");
    assert!(plain(&sandbox).enter(&format!("{UP}{left}{backspace}2")).contains("336"));
}

#[test]
fn history_keeps_the_lines_of_two_open_windows() {
    let sandbox = Sandbox::new();
    let (mut first, mut second) = (plain(&sandbox), plain(&sandbox));
    first.enter("44*44");
    second.enter("4444");
    first.enter("444*4");
    let mut third = plain(&sandbox);
    assert!(third.enter(&UP.repeat(3)).contains("1936"));
    assert!(third.enter(&UP.repeat(3)).contains("4444"));
}

#[test]
fn ctrl_c_drops_a_line_or_stops_a_script_and_returns_to_the_prompt() {
    let sandbox = Sandbox::new();
    sandbox.write("long.fours", "4^4\n".repeat(1_000_000) + "4444");
    let mut terminal = plain(&sandbox);
    terminal.press(&format!("4+{CTRL_C}"));
    terminal.prompt();
    terminal.press(":run long.fours\r");
    terminal.sees("4^4 = 256");
    terminal.press(CTRL_C);
    let shown = terminal.prompt();
    assert!(shown.contains("interrupted") && !shown.contains("4444"));
    assert!(terminal.enter("4*4").contains("16"));
}

#[test]
fn ctrl_c_in_the_shell_exits_130() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command(&["run", "-"]));
    terminal.press("4*4\n");
    terminal.sees("= 16");
    terminal.press(CTRL_C);
    assert_eq!(terminal.ends(), 130);
}
