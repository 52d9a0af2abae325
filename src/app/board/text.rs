//! A board as a grid of targets and a table of answers.

use super::{grid, listing::BoardListing, table};
use crate::{
    app::{
        command::Response,
        output::{Failure, Format, InputMode},
        render::{Renderer, Tone, text},
    },
    lang::{
        diagnostic::{counted, excerpt},
        number::Rational,
        rules::Best,
        syntax::Expr,
    },
    school::teach::board::{FoundBy, SetAside, Standing},
};

const KEY: &str = "length counts the characters of the RPN; best_ is for the best answer known.";

impl Response for BoardListing {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { table, standing, given, best } = self;
        if out.format() != Format::Text {
            return out.print_table(table);
        }
        out.print(&match given {
            Some(given) => overview(&table.title, standing, given, out),
            None => {
                format!("Answers were given away for {}.", counted(standing.best.len(), "target"))
            }
        })?;
        if standing.best.is_empty() {
            return Ok(());
        }
        out.print("")?;
        let (rules, style) = (out.rules(), out.style());
        if rules.best == Best::Plainest {
            out.print_table(&table::plain(&standing.best, best.as_ref(), rules))?;
        } else {
            out.print_table(table)?;
            if best.is_some() {
                out.print(&style.paint(Tone::Dim, style.wrap("", KEY)))?;
            }
        }
        other_ways(standing, out)
    }

    fn notes(&self) -> Vec<String> {
        const MAX_NAMED: usize = 5;
        let answers = &self.standing.set_aside;
        let named = answers.iter().take(MAX_NAMED).map(|SetAside { target, text, why }| {
            format!("{target} = {} is kept, but does not count: {why}", excerpt(text))
        });
        let more = answers.len().saturating_sub(MAX_NAMED);
        let rest =
            (more > 0).then(|| format!("the same goes for {}", counted(more, "more answer")));
        named.chain(rest).collect()
    }
}

/// The answers that count, besides the best to each target.
fn other_ways(standing: &Standing, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let style = out.style();
    let line = |((target, ways), best): ((&Rational, &Vec<Expr>), &Expr)| {
        let others = ways.iter().filter(|way| *way != best).map(|way| excerpt(&way.to_string()));
        let others = others.collect::<Vec<_>>().join(" = ");
        (!others.is_empty()).then(|| style.wrap(&format!("  {target} = "), &others))
    };
    let lines: Vec<_> = standing.ways.iter().zip(standing.best.values()).filter_map(line).collect();
    if lines.is_empty() {
        Ok(())
    } else {
        out.print(&format!("\nOther ways:\n{}", lines.join("\n")))
    }
}

fn overview(title: &str, own: &Standing, given: &Standing, out: &Renderer<'_>) -> String {
    let (rules, style) = (out.rules(), out.style());
    let solver_of = |target: &Rational| {
        if own.best.contains_key(target) {
            Some(FoundBy::Own)
        } else {
            given.best.contains_key(target).then_some(FoundBy::Given)
        }
    };
    let targets = rules.targets.to_vec();
    let only_given = given.best.keys().filter(|target| !own.best.contains_key(target)).count();
    let mut key = format!(
        "{}: {} of {}",
        grid::marked("made by you", Some(FoundBy::Own), style),
        own.best.len(),
        targets.len()
    );
    if only_given > 0 {
        let label = grid::marked("given away", Some(FoundBy::Given), style);
        key += &format!("   {label}: {only_given}");
    }
    if own.best.is_empty() {
        key += &match out.mode() {
            InputMode::Prompt => "\nType an expression that makes one of these numbers.".to_owned(),
            mode => format!("\n`{}` records an answer.", mode.typed("board --add EXPR")),
        };
    }
    let title = style.paint(Tone::Strong, style.wrap("", &text::safe(title)));
    format!("{title}\n\n{}\n\n{key}", grid::draw(&targets, solver_of, style))
}
