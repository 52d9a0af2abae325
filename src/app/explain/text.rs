//! The parts of an explanation, as text that fits the terminal.

use clap::ValueEnum;

use super::{Explained, Section, tree};
use crate::{
    app::{
        output::{Cell, Format, Table},
        render::{TermStyle, Tone, text},
    },
    lang::{
        diagnostic::{Span, excerpt},
        operator::Operator,
        syntax::{Dialect, Item, Markup},
    },
    school::teach::explain::{Explanation, Traps, WorkedStep},
};

const MARGIN: &str = "  ";

pub(super) fn written(explained: &Explained, dialect: Dialect, style: TermStyle) -> String {
    let Explained { explanation, traps, typed, parts: chosen, .. } = explained;
    let explanation = &explanation.in_markup(style.pick(Markup::Unicode, Markup::Ascii));
    let writer = Writer { explanation, style };
    let parts = match chosen.as_slice() {
        [] if explanation.outcome.is_err() => &[Section::Steps],
        [] => Section::value_variants(),
        chosen => chosen,
    };
    let written = parts.iter().filter_map(|part| match part {
        Section::Steps => Some(writer.steps()),
        Section::Traps => writer.traps(traps, typed, !chosen.is_empty()),
        Section::Tree => Some(writer.tree()),
        Section::Stack => Some(writer.stack(dialect)),
    });
    written.collect::<Vec<_>>().join("\n\n")
}

struct Writer<'a> {
    explanation: &'a Explanation,
    style: TermStyle,
}

impl Writer<'_> {
    fn steps(&self) -> String {
        let (explanation, style) = (self.explanation, self.style);
        let steps = explanation.steps();
        let mut lines: Vec<String> = (steps.iter().enumerate())
            .map(|(index, step)| self.step(if index == 0 { MARGIN } else { "= " }, step))
            .collect();
        if steps.is_empty() {
            let number = explanation.printer().print(explanation.expr());
            lines.push(style.wrap(MARGIN, &format!("{number} is a number already.")));
        } else if let Ok(result) = &explanation.outcome {
            let last = style.wrap("", &explanation.predicate(&result.value));
            lines.push(style.paint(Tone::Strong, last));
        }
        self.section("Step by step", lines)
    }

    /// The line, and under it the mark on the next part, with its result and its rule.
    fn step(&self, lead: &str, step: &WorkedStep) -> String {
        let style = self.style;
        let [before, part, after] = self.window(&step.line, step.part);
        let indent = " ".repeat(lead.len() + text::width(&before));
        let mark = style.paint(Tone::Operator, style.pick("━", "^").repeat(text::width(&part)));
        let result = step.result.as_deref().unwrap_or("this cannot be done");
        let (mark, rule) = (format!("{indent}{mark}"), format!("({})", step.rule));
        let fits = |line: &String| text::width(&style.spell(line)) <= style.width;
        let below = |words: &str| style.wrap(&MARGIN.repeat(2), words);
        let layouts = [format!("{mark} {result}   {rule}"), format!("{mark} {result}")];
        let under = match layouts {
            [both, _] if fits(&both) => both,
            [_, first] if fits(&first) => format!("{first}\n{}", below(&rule)),
            _ => format!("{mark}\n{}\n{}", below(result), below(&rule)),
        };
        format!("{lead}{before}{}{after}\n{under}", style.paint(Tone::Strong, part))
    }

    /// `line` before, in and after `part`, with its ends cut off if it is too wide.
    fn window(&self, line: &str, part: Span) -> [String; 3] {
        const CUT: &str = "...";
        let spelt = |piece: &str| self.style.spell(piece).chars().collect::<Vec<char>>();
        let (before, after) = (spelt(&line[..part.start]), spelt(&line[part.end..]));
        let (part, mut room) = (spelt(part.of(line)), self.style.width - MARGIN.len());
        let start_of = |piece: &[char], room: usize| {
            if piece.len() <= room {
                return String::from_iter(piece);
            }
            String::from_iter(&piece[..room - CUT.len()]) + CUT
        };
        let least = |piece: &[char]| piece.len().min(CUT.len());
        let part = start_of(&part, room - least(&before) - least(&after));
        room -= part.chars().count();
        let room_before = (room / 2).max(room.saturating_sub(after.len()));
        let room_before = room_before.clamp(least(&before), room - least(&after));
        let backward: Vec<char> = before.into_iter().rev().collect();
        let before: String = start_of(&backward, room_before).chars().rev().collect();
        let after = start_of(&after, room - before.chars().count());
        [before, part, after]
    }

    /// `None` if there are none, unless they were `asked` for.
    fn traps(&self, traps: &Traps, typed: &str, asked: bool) -> Option<String> {
        let brackets = |pairs: &[Span], verdict: &str| -> Vec<String> {
            let quoted = |pair: &Span| excerpt(&text::safe(pair.of(typed)));
            pairs.iter().map(|pair| format!("The brackets of {} {verdict}", quoted(pair))).collect()
        };
        let mut remarks: Vec<String> =
            traps.misreadings.iter().map(|trap| self.explanation.describe(trap)).collect();
        remarks.extend(brackets(&traps.brackets.same_steps, "change nothing."));
        remarks.extend(brackets(
            &traps.brackets.same_value,
            "change the order of the steps, but here not the value.",
        ));
        remarks.dedup();
        if remarks.is_empty() && asked {
            remarks.push("There is nothing to trip over here.".to_owned());
        }
        let lines = remarks.iter().map(|remark| self.style.wrap(MARGIN, remark));
        (!remarks.is_empty()).then(|| self.section("Worth noticing", lines))
    }

    /// With the value of each operator beside it, if there is room.
    fn tree(&self) -> String {
        let (explanation, style) = (self.explanation, self.style);
        let label = |node: usize, item: &Item, with_value: bool| {
            let operator = match item {
                Item::Literal(literal) => return literal.to_string(),
                Item::Operator(operator) => *operator,
            };
            let sign = match operator {
                Operator::Negate => operator.key(),
                _ => explanation.printer().sign(operator),
            };
            match explanation.shown(node).filter(|_| with_value) {
                Some(value) => style.spell(&format!("{sign} [{value}]")).into_owned(),
                None => sign.to_owned(),
            }
        };
        let drawn = [true, false].into_iter().find_map(|with_values| {
            let items = explanation.expr().items().enumerate();
            let labels: Vec<_> = items.map(|(node, item)| label(node, item, with_values)).collect();
            tree::draw(explanation.expr(), &labels, style.width - MARGIN.len())
        });
        let too_wide = || vec![format!("It is too wide for {} columns.", style.width)];
        let lines = drawn.unwrap_or_else(too_wide).into_iter();
        self.section(
            "The tree, worked from the bottom up",
            lines.map(|line| format!("{MARGIN}{line}")),
        )
    }

    fn stack(&self, dialect: Dialect) -> String {
        let (expr, style) = (self.explanation.expr(), self.style);
        let mut table = Table::new("", ["read", "the stack, with its top on the right"]);
        for (word, stack) in self.explanation.stacks() {
            table.push([Cell::Code(word), Cell::Text(stack.join("   "))]);
        }
        let table =
            table.render(Format::Text, TermStyle { width: style.width - MARGIN.len(), ..style });
        let forms = [("spaced:  ", expr.spaced_rpn()), ("compact: ", expr.rpn(dialect))];
        let forms = forms.map(|(name, rpn)| style.wrap(&format!("{MARGIN}{name}"), &rpn));
        let rows = table.lines().map(|row| format!("{MARGIN}{row}"));
        self.section("In RPN", forms.into_iter().chain([String::new()]).chain(rows))
    }

    fn section(&self, heading: &str, lines: impl IntoIterator<Item = String>) -> String {
        let heading = self.style.paint(Tone::Strong, heading);
        [heading].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}
