//! The class board.

use std::collections::BTreeMap;

use serde_json::json;

use crate::{
    app::{
        output::{Cell, Failure, Format, InputMode, Table},
        render::{Renderer, Tone, board::grid, text},
    },
    lang::{diagnostic::excerpt, number::Rational, syntax::Expr},
    school::{
        classroom::{Find, Novelty},
        teach::board::{Origin, puzzle},
    },
};

pub(super) fn show(
    ways: &BTreeMap<Rational, Vec<Find>>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (rules, style) = (out.rules(), out.style());
    let title = format!("The class board, {}", puzzle(rules));
    let mut table = Table::new(&title, ["target", "answer", "name"]);
    for (target, finds) in ways {
        for Find { name, expr } in finds {
            table.push([
                Cell::Value(target.to_string()),
                Cell::Expr(expr.clone()),
                Cell::Text(name.clone()),
            ]);
        }
    }
    if out.format() != Format::Text {
        return out.print_table(&table);
    }
    let targets = rules.targets.to_vec();
    let grid =
        grid::draw(&targets, |target| ways.contains_key(target).then_some(Origin::Own), style);
    let title = style.paint(Tone::Strong, style.wrap("", &text::safe(&title)));
    out.print(&format!("{title}\n\n{grid}\n\n{} of {} made.", ways.len(), targets.len()))?;
    match out.mode() {
        _ if !ways.is_empty() => out.print("").and_then(|()| out.print_table(&table)),
        InputMode::Shell => {
            out.print("`fours class-board --add 'NAME: ANSWER'` records an answer.")
        }
        _ => out.print("Type a name, a colon and an answer."),
    }
}

pub(super) fn show_credit(
    name: &str,
    target: &Rational,
    expr: &Expr,
    novelty: &Novelty,
    solved: usize,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let all = out.rules().targets.to_vec().len();
    let (outcome, tone, news) = match novelty {
        Novelty::First if solved == all => {
            ("new", Tone::Good, "the class board is full!".to_owned())
        }
        Novelty::First => ("new", Tone::Good, format!("{solved} of {all} on the class board")),
        Novelty::AnotherWay(count) => {
            ("another-way", Tone::Good, format!("way number {count} to {target}"))
        }
        Novelty::Repeats(first) => {
            ("repeated", Tone::Dim, format!("{} found that way first", first.name))
        }
    };
    let (target, infix) = (target.to_string(), expr.to_string());
    if out.is_json() {
        let line = json!({ "name": name, "target": target, "infix": infix, "outcome": outcome, "solved": solved });
        return out.print_json(&line);
    }
    let words = format!("{name} made {target} = {}: {news}", excerpt(&infix));
    out.print(&out.style().paint(tone, out.style().wrap("", &text::safe(&words))))
}
