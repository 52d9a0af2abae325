//! The terminal, or the pipes that stand in for it.

mod input;
mod interrupt;
mod plain;
mod watch;

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Write},
    sync::Arc,
    time::Duration,
};

pub(crate) use input::{Entry, Keyboard, Purpose};
pub(crate) use interrupt::{catch_interrupts, forget_interrupt};
use serde::Serialize;
use watch::{ProgressLine, Watch};

use crate::{
    budget::{Budget, Stop},
    diagnostic::Diagnostic,
    render::{
        Format, Look, Tone,
        report::{self, Source},
        text,
    },
    storage::{Charset, ColorChoice},
};

/// Why a command or a line did not finish.
#[derive(Debug)]
pub(crate) enum Failure {
    Diagnostic(Diagnostic),
    /// Standard output cannot be written, so nothing can go on.
    Output(io::Error),
}

impl Failure {
    /// See [`Diagnostic::in_argument`].
    pub fn in_argument(self, text: &str) -> Self {
        match self {
            Self::Diagnostic(error) => error.in_argument(text).into(),
            closed @ Self::Output(_) => closed,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Diagnostic(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Diagnostic(stop.into())
    }
}

pub(crate) struct Console {
    out: BufWriter<Box<dyn Write>>,
    out_is_terminal: bool,
    out_look: Look,
    error_look: Look,
    progress: Arc<ProgressLine>,
    input: input::Input,
}

impl Console {
    pub fn new() -> Self {
        let out_is_terminal = io::stdout().is_terminal();
        // On a terminal this stream also makes an old Windows console understand colours.
        let out: Box<dyn Write> = match out_is_terminal {
            true => Box::new(anstream::AutoStream::always(io::stdout())),
            false => Box::new(io::stdout()),
        };
        let mut console = Self {
            out: BufWriter::with_capacity(64 << 10, out),
            out_is_terminal,
            out_look: Look::PLAIN,
            error_look: Look::PLAIN,
            progress: Arc::default(),
            input: input::Input::default(),
        };
        console.restyle(ColorChoice::Auto, Charset::Auto);
        console
    }

    pub fn restyle(&mut self, color: ColorChoice, charset: Charset) {
        self.out_look = look(self.out_is_terminal, color, charset);
        self.error_look = look(io::stderr().is_terminal(), color, charset);
    }

    /// What standard output can show.
    pub fn look(&self) -> Look {
        self.out_look
    }

    /// A budget that obeys Ctrl-C and `timeout`, from now, and shows progress on a terminal.
    pub fn budget(&self, timeout: Option<Duration>) -> Budget {
        Budget::watched_by(Arc::new(Watch::start(timeout, Arc::clone(&self.progress))))
    }

    /// Prints lines for a person to read, in ASCII where need be. Pass users' text through
    /// [`text::safe`] first.
    pub fn print(&mut self, lines: &str) -> Result<(), Failure> {
        self.print_verbatim(&self.out_look.spell(lines))
    }

    /// Prints a document, or anything else that a program may read.
    pub fn print_verbatim(&mut self, lines: &str) -> Result<(), Failure> {
        self.progress.clear();
        (self.out.write_all(lines.as_bytes()).and_then(|()| self.out.write_all(b"\n")))
            .map_err(Failure::Output)?;
        if self.out_is_terminal { self.flush() } else { Ok(()) }
    }

    pub fn print_json(&mut self, object: &impl Serialize) -> Result<(), Failure> {
        let json = serde_json::to_string(object).map_err(|error| Failure::Output(error.into()))?;
        self.print_verbatim(&text::safe_json(&json))
    }

    /// Prints to standard error, after all the results so far.
    pub fn print_aside(&mut self, lines: &str) -> Result<(), Failure> {
        self.flush()?;
        write_aside(lines);
        Ok(())
    }

    /// A remark that is no result and no error.
    pub fn note(&mut self, words: &str) -> Result<(), Failure> {
        let look = self.error_look;
        self.print_aside(
            &look.wrap(&format!("{} ", look.paint(Tone::Warning, "note:")), &text::safe(words)),
        )
    }

    /// Shows an error: as JSON among the results, or drawn on standard error.
    pub fn report(
        &mut self,
        error: &Diagnostic,
        source: Source<'_>,
        format: Format,
    ) -> Result<(), Failure> {
        match format {
            Format::Json => self.print_json(&report::to_json(error, source)),
            _ => self.print_aside(&report::to_text(error, source, self.error_look)),
        }
    }

    /// Shows an error when standard output has failed.
    pub fn complain(&self, error: &Diagnostic) {
        write_aside(&report::to_text(error, Source::typed(""), self.error_look));
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.progress.clear();
        self.out.flush().map_err(Failure::Output)
    }
}

fn write_aside(lines: &str) {
    // With standard error closed, the results are still worth having.
    let _ = anstream::AutoStream::always(io::stderr()).write_all(format!("{lines}\n").as_bytes());
}

fn look(is_terminal: bool, color: ColorChoice, charset: Charset) -> Look {
    let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    let is_dumb = is_terminal && variable("TERM").is_some_and(|kind| kind == "dumb");
    let color = match color {
        ColorChoice::Auto => is_terminal && !is_dumb && variable("NO_COLOR").is_none(),
        choice => choice == ColorChoice::Always,
    };
    let unicode = match charset {
        Charset::Auto => {
            let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
            !is_dumb && locale.is_none_or(|locale| locale.to_lowercase().contains("utf"))
        }
        choice => choice == Charset::Unicode,
    };
    let columns = is_terminal.then(terminal_size::terminal_size).flatten();
    let width = columns.map_or(Look::PLAIN.width, |(columns, _)| usize::from(columns.0).max(40));
    Look { color, unicode, width }
}
