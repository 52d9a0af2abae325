//! The class board as text and JSON.

use serde::{Serialize, Serializer};

use super::{ClassFinds, Credit};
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
        teach::board::{FoundBy, puzzle},
    },
};

impl ClassFinds {
    fn table(&self, title: &str) -> Table {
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

impl Serialize for ClassFinds {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.table("").serialize(to)
    }
}

impl Response for ClassFinds {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let table = self.table(&format!("The class board, {}", puzzle(out.rules())));
        let (Self(ways), style) = (self, out.style());
        if out.format() != Format::Text {
            return out.print_table(&table);
        }
        let targets = out.rules().targets.to_vec();
        let grid =
            grid::draw(&targets, |target| ways.contains_key(target).then_some(FoundBy::Own), style);
        let title = style.paint(Tone::Strong, style.wrap("", &text::safe(&table.title)));
        out.print(&format!("{title}\n\n{grid}\n\n{} of {} made.", ways.len(), targets.len()))?;
        match out.mode() {
            _ if !ways.is_empty() => out.print("").and_then(|()| out.print_table(&table)),
            InputMode::Prompt => out.print("Type a name, a colon and an answer."),
            _ => out.print("`fours class-board --add 'NAME: ANSWER'` records an answer."),
        }
    }
}

#[derive(Serialize)]
struct CreditRecord<'a> {
    name: &'a str,
    target: String,
    infix: String,
    outcome: &'static str,
    solved: usize,
}

impl Serialize for Credit {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { target, find: Find { name, expr }, novelty, solved } = self;
        let outcome = match novelty {
            Novelty::First => "new",
            Novelty::AnotherWay(_) => "another-way",
            Novelty::Repeats(_) => "repeated",
        };
        let (target, infix) = (target.to_string(), expr.to_string());
        CreditRecord { name, target, infix, outcome, solved: *solved }.serialize(to)
    }
}

impl Response for Credit {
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
