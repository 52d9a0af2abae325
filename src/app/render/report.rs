//! A diagnostic, drawn under the text that it is about.

use ariadne::{CharSet, Color, Config, IndexType, Label, Report, ReportKind};
use serde::Serialize;

use super::{TermStyle, Tone, remedy, text};
use crate::{
    app::output::{Source, as_object},
    lang::diagnostic::{Diagnostic, ErrorKind, Related, Relation, Span, excerpt},
};

/// Ariadne numbers a line by counting those before it, which takes too long beyond this one.
const LAST_NUMBERED_LINE: usize = 9999;

/// The line of `source` that holds byte `at`, and where it starts in the text.
fn line_at(source: Source<'_>, at: usize) -> (Source<'_>, usize) {
    let before = &source.text[..source.text.floor_char_boundary(at)];
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let text = source.text[start..].lines().next().unwrap_or_default();
    (Source { text, line: source.line + before.matches('\n').count(), ..source }, start)
}

/// The characters of `line` that the bytes of `span` cover.
fn in_characters(span: Span, line: &str) -> Span {
    let characters = |at: usize| line[..line.floor_char_boundary(at)].chars().count();
    Span::new(characters(span.start), characters(span.end.max(span.start)))
}

/// The line that a diagnostic is about, and its labels there, in characters.
struct Located<'a> {
    source: Source<'a>,
    labels: Vec<(Span, &'a str)>,
    /// The script line that led to a fault in another file.
    from: Option<Source<'a>>,
}

fn locate<'a>(error: &'a Diagnostic, line: Source<'a>) -> Located<'a> {
    let (source, shift, from) = match error.document() {
        None => (line, 0, None),
        // A command's expression is shown within the command, where it was typed.
        Some(part) if part.name.is_empty() => match line.text.rfind(&part.text) {
            Some(offset) => (line, offset, None),
            None => (Source::typed(&part.text), 0, Some(line)),
        },
        Some(file) => (Source { file: Some(&file.name), line: 1, text: &file.text }, 0, Some(line)),
    };
    let indent = source.text.len() - source.text.trim_start().len();
    let (source, start) = line_at(source, error.span().map_or(indent, |span| span.start + shift));
    let here = start..=start + source.text.len();
    let labels =
        error.labels().iter().map(|label| (label.span.shifted(shift), label.text.as_str()));
    let labels = labels.filter(|(span, _)| here.contains(&span.start)).map(|(span, text)| {
        let in_line = Span::new(span.start - start, span.end.saturating_sub(start));
        (in_characters(in_line, source.text), text)
    });
    Located { source, labels: labels.collect(), from: from.filter(|line| line.file.is_some()) }
}

impl<'a> Located<'a> {
    fn of_related(related: &'a Related) -> Self {
        let Related { file, line, text, label, .. } = related;
        let (source, start) =
            line_at(Source { file: file.as_deref(), line: *line, text }, label.span.start);
        let span = Span::new(label.span.start - start, label.span.end - start);
        Self { source, labels: vec![(in_characters(span, source.text), &label.text)], from: None }
    }

    fn file(&self) -> String {
        text::safe(self.source.file.unwrap_or("input")).into_owned()
    }

    fn column(&self) -> usize {
        self.labels.first().map_or(0, |(span, _)| span.start) + 1
    }

    fn place(&self) -> String {
        format!("{}:{}:{}", self.file(), self.source.line, self.column())
    }

    /// The part of the line to draw, and how many characters come before it. Ariadne would print
    /// a long line whole, and pass escapes through.
    fn window(&self, style: TermStyle) -> (Vec<char>, usize) {
        const MARGIN: usize = 10;
        // The words of every label stand to the right of the last one.
        let reach = self.labels.iter().map(|(span, _)| span.end).max().unwrap_or(0);
        let words = self.labels.iter().map(|(_, words)| text::width(&style.spell(words))).max();
        let words = words.filter(|words| MARGIN + reach + words > style.width).unwrap_or(0);
        let room = style.width.saturating_sub(MARGIN + words).max(2 * MARGIN);
        let length = self.source.text.chars().count();
        let skipped = (self.column() - 1).saturating_sub(room / 2).min(length.saturating_sub(room));
        let mut shown: Vec<char> =
            self.source.text.chars().skip(skipped).take(room).map(text::visible).collect();
        if skipped > 0 {
            shown[..3].fill('.');
        }
        if skipped + room < length {
            shown[room - 3..].fill('.');
        }
        // A label at the very end needs a character to stand under.
        shown.push(' ');
        (shown, skipped)
    }

    /// `message` after `lead`, and under it the line with its labels.
    fn draw(&self, (lead, tone, color): Lead, message: &str, style: TermStyle) -> String {
        let paragraph = |lead: &str| style.wrap(lead, &text::safe(message));
        let place = format!("   in: {}", self.place());
        if self.labels.is_empty() {
            let heading = paragraph(&format!("{} ", style.paint(tone, format!("{lead}:"))));
            return if self.source.file.is_some() {
                format!("{heading}\n{place}")
            } else {
                heading
            };
        }
        let (shown, skipped) = self.window(style);
        // Ariadne works out the line and the column from the text that it is given, so its heading
        // is put right afterwards.
        let (name, line) = (self.file(), self.source.line);
        let lines_before = if line > LAST_NUMBERED_LINE { 0 } else { line.saturating_sub(1) };
        let placed = |start: usize, end: usize| (&name, lines_before + start..lines_before + end);
        let labels = self.labels.iter().enumerate().filter_map(|(index, (span, message))| {
            let start = span.start.checked_sub(skipped).filter(|&start| start < shown.len())?;
            let end = (span.end - skipped).clamp(start + 1, shown.len());
            let label =
                Label::new(placed(start, end)).with_message(style.spell(&text::safe(message)));
            let label = label.with_color(if index == 0 { color } else { Color::Cyan });
            // From the right, so that no two arrows cross.
            Some(label.with_order(-((start + end) as i32)).with_priority(i32::from(index == 0)))
        });
        let config = Config::new()
            .with_color(style.color)
            .with_index_type(IndexType::Char)
            .with_char_set(style.pick(CharSet::Unicode, CharSet::Ascii));
        let kind = ReportKind::Custom(lead, color);
        let fault = (self.column() - 1 - skipped).min(shown.len() - 1);
        let report = Report::build(kind, placed(fault, fault))
            .with_config(config)
            .with_message(paragraph(&" ".repeat(lead.len() + ": ".len())).trim_start())
            .with_labels(labels);
        let text = "\n".repeat(lines_before) + &String::from_iter(&shown);
        let mut drawn = Vec::new();
        // Writing to memory cannot fail.
        let _ = report.finish().write((&name, ariadne::Source::from(text)), &mut drawn);
        let mut drawn = String::from_utf8_lossy(&drawn);
        if !style.color {
            // Ariadne colours a word of the caller's own, whatever it is told.
            drawn = anstream::adapter::strip_str(&drawn).to_string().into();
        }
        let drawn =
            drawn.replacen(&format!("{name}:{}:{}", lines_before + 1, fault + 1), &self.place(), 1);
        drawn.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

/// The word that begins a report, with its tone, and the same as a colour of ariadne's.
type Lead = (&'static str, Tone, Color);

const ERROR: Lead = ("error", Tone::Bad, Color::Red);
const NOTE: Lead = ("note", Tone::Warning, Color::Yellow);

/// `error`, and then each other mistake that was found with it.
pub(crate) fn to_text(error: &Diagnostic, line: Source<'_>, style: TermStyle) -> String {
    let mut located = locate(error, line);
    // At the prompt the line is just above, so one wrong word needs no picture of it.
    let is_just_typed =
        line.file.is_none() && !line.text.is_empty() && error.variables().is_empty();
    if is_just_typed
        && located.source.file.is_none()
        && error.is_about_one_word()
        && error.others().is_empty()
    {
        located.labels.clear();
    }
    let mut parts = vec![located.draw(ERROR, error.message(), style)];
    if let Some(Source { file: Some(file), line, .. }) = located.from {
        parts.push(format!(" from: {}:{line}:1", text::safe(file)));
    }
    if !error.variables().is_empty() {
        let values: Vec<_> = error
            .variables()
            .iter()
            .map(|(name, value)| format!("{name} = {}", excerpt(value)))
            .collect();
        let place = match (&located.labels[..], line.file) {
            ([], None) => format!(", in line {} of the loop", line.line),
            _ => String::new(),
        };
        parts.push(style.wrap(" when: ", &text::safe(&(values.join(", ") + &place))));
    }
    parts.extend(error.related().iter().map(|related| {
        let heading = match related.relation {
            Relation::Definition => "the function is defined here",
            Relation::Call => "it was called from here",
        };
        Located::of_related(related).draw(NOTE, heading, style)
    }));
    let lead = format!("{} ", style.paint(Tone::Good, " help:"));
    parts.extend(remedy::help(error).map(|help| style.wrap(&lead, &text::safe(&help))));
    parts.extend(error.others().iter().map(|other| to_text(other, line, style)));
    parts.join("\n")
}

/// The published fields of an error.
#[derive(Serialize)]
pub(super) struct ErrorRecord<'a> {
    error: &'static str,
    message: &'a str,
    help: Option<String>,
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    definition: Option<Place<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    calls: Vec<Place<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_object")]
    variables: &'a [(String, String)],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<Self>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> From<Located<'a>> for Place<'a> {
    fn from(located: Located<'a>) -> Self {
        let Source { file, line, .. } = located.source;
        let is_known = file.is_some() || !located.labels.is_empty();
        Self { file, line: is_known.then_some(line), column: is_known.then(|| located.column()) }
    }
}

impl<'a> ErrorRecord<'a> {
    pub fn new(error: &'a Diagnostic, line: Source<'a>) -> Self {
        let places = |relation| {
            let related =
                error.related().iter().filter(move |related| related.relation == relation);
            related.map(|related| Place::from(Located::of_related(related)))
        };
        Self {
            error: match error.kind() {
                ErrorKind::Syntax | ErrorKind::Usage => "syntax",
                ErrorKind::Rule => "rule",
                ErrorKind::Domain => "domain",
                ErrorKind::Limit | ErrorKind::Interrupted => "limit",
                ErrorKind::Claim => "claim",
                ErrorKind::Undecided => "undecided",
                ErrorKind::File => "file",
            },
            message: error.message(),
            help: remedy::help(error),
            place: locate(error, line).into(),
            definition: places(Relation::Definition).next(),
            calls: places(Relation::Call).collect(),
            variables: error.variables(),
            others: error.others().iter().map(|other| Self::new(other, line)).collect(),
        }
    }
}
