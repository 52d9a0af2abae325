//! A board as a grid of targets and a table of answers.

use super::{
    grid,
    table::{self, Answers},
};
use crate::{
    app::{
        output::{Cell, Failure, Format, InputMode, Table},
        render::{Renderer, Tone, text},
    },
    lang::{
        diagnostic::{counted, excerpt},
        number::Rational,
        rules::Best,
        syntax::Expr,
    },
    school::teach::board::{self, Board, Origin, SetAside, Standing},
};

pub(super) fn own(
    player: Option<&str>,
    own: &Standing,
    given: &Standing,
    best: Option<&Answers>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let title = title(player, out);
    print(&overview(&title, own, given, out), title, own, best, out)
}

pub(super) fn given(
    player: Option<&str>,
    given: &Standing,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let opening = format!("Answers were given away for {}.", counted(given.best.len(), "target"));
    print(&opening, title(player, out), given, None, out)
}

pub(super) fn boards(boards: &[(String, Board)], out: &mut Renderer<'_>) -> Result<(), Failure> {
    let mut table = Table::new("Boards", ["puzzle", "own", "given", "file"]);
    for (file, board) in boards {
        table.push([
            Cell::Text(board.puzzle().to_owned()),
            Cell::Count(board.stored(Origin::Own)),
            Cell::Count(board.stored(Origin::Given)),
            Cell::Code(file.clone()),
        ]);
    }
    out.print_table(&table)
}

/// Only text has the `opening`.
fn print(
    opening: &str,
    title: String,
    standing: &Standing,
    best: Option<&Answers>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    if out.format() != Format::Text {
        table::print(&standing.best, best, title, out)?;
    } else if standing.best.is_empty() {
        out.print(opening)?;
    } else {
        out.print(&format!("{opening}\n"))?;
        match out.rules().best {
            Best::Plainest => table::print_plainly(&standing.best, best, title, out)?,
            _ => table::print(&standing.best, best, title, out)?,
        }
        other_ways(standing, out)?;
    }
    report_set_aside(&standing.set_aside, out)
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

fn title(player: Option<&str>, out: &Renderer<'_>) -> String {
    let whose = player.map(|name| format!("{name}'s board, "));
    whose.unwrap_or_default() + &board::puzzle(out.rules())
}

fn overview(title: &str, own: &Standing, given: &Standing, out: &Renderer<'_>) -> String {
    let (rules, style) = (out.rules(), out.style());
    let solver_of = |target: &Rational| {
        if own.best.contains_key(target) {
            Some(Origin::Own)
        } else {
            given.best.contains_key(target).then_some(Origin::Given)
        }
    };
    let targets = rules.targets.to_vec();
    let only_given = given.best.keys().filter(|target| !own.best.contains_key(target)).count();
    let mut key = format!(
        "{}: {} of {}",
        grid::marked("made by you", Some(Origin::Own), style),
        own.best.len(),
        targets.len()
    );
    if only_given > 0 {
        let label = grid::marked("given away", Some(Origin::Given), style);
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

fn report_set_aside(answers: &[SetAside], out: &mut Renderer<'_>) -> Result<(), Failure> {
    const MAX_NAMED: usize = 5;
    for SetAside { target, text, why } in answers.iter().take(MAX_NAMED) {
        out.note(&format!("{target} = {} is kept, but does not count: {why}", excerpt(text)))?;
    }
    match answers.len().saturating_sub(MAX_NAMED) {
        0 => Ok(()),
        more => out.note(&format!("the same goes for {}", counted(more, "more answer"))),
    }
}
