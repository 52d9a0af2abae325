//! The class board as text and JSON.

use serde_json::json;

use super::{Credit, Ways};
use crate::{
    app::{
        board::grid,
        command::Response,
        output::{Cell, Failure, Format, InputMode, Table},
        render::{Renderer, Tone, text},
    },
    lang::diagnostic::excerpt,
    school::{
        classroom::{Find, Novelty},
        teach::board::{Origin, puzzle},
    },
};

impl Ways {
    fn table(&self, out: &Renderer<'_>) -> Table {
        let title = format!("The class board, {}", puzzle(out.rules()));
        let mut table = Table::new(title, ["target", "answer", "name"]);
        for (target, finds) in &self.0 {
            for Find { name, expr } in finds {
                table.push([
                    Cell::Value(target.to_string()),
                    Cell::Expr(expr.clone()),
                    Cell::Text(name.clone()),
                ]);
            }
        }
        table
    }
}

impl Response for Ways {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print_table(&self.table(out))
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let (Self(ways), table, style) = (self, self.table(out), out.style());
        if out.format() != Format::Text {
            return out.print_table(&table);
        }
        let targets = out.rules().targets.to_vec();
        let grid =
            grid::draw(&targets, |target| ways.contains_key(target).then_some(Origin::Own), style);
        let title = style.paint(Tone::Strong, style.wrap("", &text::safe(&table.title)));
        out.print(&format!("{title}\n\n{grid}\n\n{} of {} made.", ways.len(), targets.len()))?;
        match out.mode() {
            _ if !ways.is_empty() => out.print("").and_then(|()| out.print_table(&table)),
            InputMode::Prompt => out.print("Type a name, a colon and an answer."),
            _ => out.print("`fours class-board --add 'NAME: ANSWER'` records an answer."),
        }
    }
}

impl Response for Credit {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { target, find: Find { name, expr }, novelty, solved } = self;
        let outcome = match novelty {
            Novelty::First => "new",
            Novelty::AnotherWay(_) => "another-way",
            Novelty::Repeats(_) => "repeated",
        };
        let (target, infix) = (target.to_string(), expr.to_string());
        out.print_json(&json!({ "name": name, "target": target, "infix": infix, "outcome": outcome, "solved": solved }))
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { target, find: Find { name, expr }, novelty, solved } = self;
        let all = out.rules().targets.to_vec().len();
        let (tone, news) = match novelty {
            Novelty::First if *solved == all => (Tone::Good, "the class board is full!".to_owned()),
            Novelty::First => (Tone::Good, format!("{solved} of {all} on the class board")),
            Novelty::AnotherWay(count) => (Tone::Good, format!("way number {count} to {target}")),
            Novelty::Repeats(first) => (Tone::Dim, format!("{} found that way first", first.name)),
        };
        let words = format!("{name} made {target} = {}: {news}", excerpt(&expr.to_string()));
        out.print(&out.style().paint(tone, out.style().wrap("", &text::safe(&words))))
    }
}
