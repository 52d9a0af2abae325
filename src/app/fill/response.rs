//! The ways of a template and their count, as text, tables and JSON.

use serde::{Serialize, Serializer};

use crate::{
    app::{
        command::{Context, Flow, Response, Status},
        output::{Cell, Failure, InputMode, Table},
        render::{Renderer, Tone},
    },
    lang::{
        budget::Stop,
        diagnostic::{Diagnostic, ErrorKind},
        number::{Shown, with_commas},
    },
    solve::fill::{Extreme, Unfinished, Way, WayCount},
};

/// Some ways, as soon as they are found.
#[derive(Serialize)]
pub(super) struct Ways(#[serde(serialize_with = "records")] pub Vec<Way>);

#[derive(Serialize)]
struct WayRecord<'a> {
    infix: &'a str,
    /// `None` unless it is a whole number or a fraction.
    value: Option<String>,
    approx: String,
}

fn records<S: Serializer>(ways: &[Way], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(ways.iter().map(|Way { infix, value }| WayRecord {
        infix,
        value: value.as_rational().map(ToString::to_string),
        approx: value.approx(),
    }))
}

impl Response for Ways {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if self.0.is_empty() {
            return Ok(());
        }
        out.print(&self.0.iter().map(with_value).collect::<Vec<_>>().join("\n"))
    }
}

/// The line, and its value unless the line is an equation or is just that value.
pub(super) fn with_value(Way { infix, value }: &Way) -> String {
    if infix.contains('=') {
        return infix.clone();
    }
    match value.shown_briefly() {
        Shown { text, .. } if text == *infix => text,
        Shown { text, is_rounded } => {
            [infix.as_str(), if is_rounded { "≈" } else { "=" }, &text].join(" ")
        }
    }
}

/// How a search for ways ended.
pub(crate) struct Ended {
    pub(super) tally: WayCount,
    pub(super) is_count: bool,
    pub(super) extreme: Option<Extreme>,
    /// The ways, for a format that cannot show them one at a time.
    pub(super) table: Option<Vec<Way>>,
}

#[derive(Serialize)]
struct CountRecord {
    count: u64,
    complete: bool,
    /// Why it is not complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

impl Ended {
    pub(super) fn summary(&self) -> String {
        let WayCount { count, unfinished, .. } = self.tally;
        let ways = format!("{} way{}", with_commas(count), if count == 1 { "" } else { "s" });
        let best =
            self.extreme.map(|it| if it == Extreme::Greatest { "greatest" } else { "least" });
        match best {
            _ if count == 0 && self.tally.is_complete() => "There is no way.".to_owned(),
            _ if count == 0 => "No way was found.".to_owned(),
            _ if unfinished == Some(Unfinished::Enough) => {
                format!("Stopped after {ways}.")
            }
            Some(best) if self.tally.is_complete() => format!("{ways} to make the {best} value."),
            Some(best) => format!("{ways} to make the {best} value that was found."),
            None if self.tally.is_complete() => format!("{ways}."),
            None => format!("At least {ways}."),
        }
    }

    /// Why ways may be missing, unless the user wanted no more.
    pub(super) fn shortfall(&self) -> Option<Diagnostic> {
        match self.tally.unfinished {
            Some(Unfinished::Stopped(stop)) => Some(stop.into()),
            Some(Unfinished::TooLarge) if self.tally.count == u64::MAX => {
                Some(Diagnostic::limit("this template has too many ways to count"))
            }
            Some(Unfinished::TooLarge) => {
                Some(Diagnostic::limit("this template is too large to finish").with_help(
                    "fill in a hole yourself, or give a --timeout to go on for that long",
                ))
            }
            _ => (self.tally.undecided > 0).then(|| {
                let words =
                    "some fillings were left out, since their values are too large to work out";
                Diagnostic::new(ErrorKind::Undecided, words)
            }),
        }
    }
}

impl Serialize for Ended {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let stopped = self.shortfall().map(|why| why.message().to_owned());
        let record = CountRecord { count: self.tally.count, complete: stopped.is_none(), stopped };
        self.is_count.then_some(record).serialize(to)
    }
}

impl Response for Ended {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Some(ways) = &self.table else {
            let summary = self.summary();
            return out.print(&if self.is_count {
                summary
            } else {
                out.style().paint(Tone::Dim, summary)
            });
        };
        let mut table = Table::new("Ways", ["infix", "value"]);
        for Way { infix, value } in ways {
            let exact = value.as_rational().map_or_else(|| value.approx(), ToString::to_string);
            table.push([Cell::Code(infix.clone()), Cell::Value(exact)]);
        }
        out.print_table(&table)
    }

    /// A count says for itself that it is not complete. A list cannot, so there that is an error.
    fn end(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let is_interrupted = self.tally.unfinished == Some(Unfinished::Stopped(Stop::Interrupted));
        match self.shortfall() {
            Some(why) if is_interrupted || !self.is_count => return Err(why.into()),
            Some(why) => {
                let help = why.help().map(|help| format!("; {help}")).unwrap_or_default();
                context.note(format!("{why}{help}"))?;
            }
            None => {}
        }
        let is_missed = self.tally.count == 0 && !self.is_count && context.mode == InputMode::Shell;
        Ok(if is_missed { Flow::Ended(Status::Wrong) } else { Flow::DONE })
    }
}
