//! `man`.

use std::io;

use crate::app::{
    command::{Command, Context, Flow, definition},
    output::{Document, Failure, InputMode},
};

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours man > fours.1
  fours man | man -l -")]
pub(crate) struct Man;

impl Command for Man {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.show(&Document(page().map_err(Failure::Output)?)).map(|()| Flow::DONE)
    }
}

/// One page for everything, where clap_mangen would refer to a page for each command.
fn page() -> io::Result<String> {
    let fours = definition(InputMode::Shell).subcommand_help_heading("COMMANDS");
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(fours.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    man.render_extra_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned();
    page.push_str(".SH COMMANDS\n");
    for command in fours.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = format!("fours {}", command.get_name());
        let help = command
            .clone()
            .bin_name(&name)
            .term_width(70)
            .disable_help_flag(true)
            .render_long_help()
            .to_string();
        let lines = help
            .lines()
            .map(|line| format!("\\&{}\n", line.replace('\\', r"\e").replace('-', r"\-")));
        page.push_str(&format!(".SS \"{name}\"\n.nf\n{}.fi\n", lines.collect::<String>()));
    }
    Ok(page)
}
