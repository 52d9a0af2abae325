//! The class board, under the rules in force. With no `class`, it is the board that the prompt has.

use std::{collections::BTreeSet, path::PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::folder::ClassFolder;
use crate::{
    app::{
        class::{
            board::{self, Credit},
            store::class_board,
        },
        host::Host,
        page::{
            Formula, Page, PageCall, Problem,
            view::{page_names, page_size},
        },
        state::Options,
    },
    lang::{diagnostic::excerpt, number::Rational},
    school::classroom::{Find, Novelty},
};

#[derive(Deserialize, TS)]
pub(crate) struct ShowClassBoard {
    class: Option<String>,
    page: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClassBoardView {
    /// Those of one page.
    cells: Vec<ClassCell>,
    page: usize,
    pages: Vec<String>,
    solved: usize,
    total: usize,
    /// The class's pupils, and anyone else who has found an answer.
    names: Vec<String>,
    can_undo: bool,
}

#[derive(Serialize, TS)]
struct ClassCell {
    target: String,
    /// Oldest first.
    ways: Vec<ClassWay>,
}

#[derive(Serialize, TS)]
struct ClassWay {
    name: String,
    formula: Formula,
}

impl PageCall for ShowClassBoard {
    type Reply = ClassBoardView;

    fn call(self, page: &mut Page) -> Result<ClassBoardView, Problem> {
        let rules = &*page.rules();
        let store = class_board(&page.host, &folder_of(self.class.as_deref(), page)?, rules);
        let (ways, targets) = (store.load()?.ways(rules, &page.budget())?, rules.targets.to_vec());
        let pages = page_names(&targets);
        let shown = self.page.min(pages.len().saturating_sub(1));
        let way = |Find { name, expr }: &Find| ClassWay {
            name: name.clone(),
            formula: Formula::new(expr, rules),
        };
        let cell = |target: &Rational| ClassCell {
            target: target.to_string(),
            ways: ways.get(target).into_iter().flatten().map(way).collect(),
        };
        let mut names = BTreeSet::from_iter(ways.values().flatten().map(|find| find.name.clone()));
        if let Some(class) = &self.class {
            names.extend(
                ClassFolder::open(class, page)?.class()?.present().map(|it| it.name.clone()),
            );
        }
        Ok(ClassBoardView {
            cells: targets
                .chunks(page_size(targets.len()))
                .nth(shown)
                .into_iter()
                .flatten()
                .map(cell)
                .collect(),
            page: shown,
            pages,
            solved: ways.len(),
            total: targets.len(),
            names: names.into_iter().collect(),
            can_undo: page.host.kind(&store.path().with_extension("reset-1")).is_some(),
        })
    }
}

/// Puts an answer on the board in `name`, as `class-board --add` does.
#[derive(Deserialize, TS)]
pub(crate) struct CreditAnswer {
    class: Option<String>,
    name: String,
    typed: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClassCredit {
    target: String,
    formula: Formula,
    page: usize,
    is_new: bool,
    message: String,
}

impl PageCall for CreditAnswer {
    type Reply = ClassCredit;

    fn call(self, page: &mut Page) -> Result<ClassCredit, Problem> {
        let (folder, rules) = (folder_of(self.class.as_deref(), page)?, page.rules());
        let Credit { target, find, novelty, .. } =
            page.with_context(&Options::default(), |context| {
                let found = board::found(&self.name, &self.typed, context)
                    .map_err(|it| it.in_argument(&self.typed))?;
                Ok(board::enter(vec![found], &board::store(&folder, context)?, context)?.remove(0))
            })?;
        // From its first answer on, a class's board keeps its rules whatever else is played or set.
        if let Some(class) = &self.class {
            ClassFolder::open(class, page)?.change_class(|class| {
                class.board_rules.get_or_insert_with(|| rules.as_rule_file());
                Ok(())
            })?;
        }
        let (name, targets) = (excerpt(&find.name), rules.targets.to_vec());
        let (is_new, message) = match novelty {
            Novelty::First => (true, format!("{name} made {target}!")),
            Novelty::AnotherWay(_) => (true, format!("{name} found another way to make {target}!")),
            Novelty::Repeats(first) => {
                (false, format!("Right! {} found that way first.", excerpt(&first.name)))
            }
        };
        Ok(ClassCredit {
            page: targets.iter().position(|it| *it == target).unwrap_or(0)
                / page_size(targets.len()),
            target: target.to_string(),
            formula: Formula::new(&find.expr, &rules),
            is_new,
            message,
        })
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct ChangeClassBoard {
    class: Option<String>,
    change: ClassBoardChange,
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
enum ClassBoardChange {
    TakeDown {
        infix: String,
    },
    /// Empties the board, and keeps a copy.
    Reset,
    /// Adds the last such copy to the board.
    Undo,
}

impl PageCall for ChangeClassBoard {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        let (folder, budget) = (folder_of(self.class.as_deref(), page)?, &page.budget());
        let store = class_board(&page.host, &folder, &page.rules());
        Ok(match self.change {
            ClassBoardChange::TakeDown { infix } => {
                store.update(budget, |board| Ok(board.remove(&infix))).map(drop)
            }
            ClassBoardChange::Reset => store.reset(budget).map(drop),
            ClassBoardChange::Undo => store.undo_reset(budget).map(drop),
        }?)
    }
}

fn folder_of(class: Option<&str>, page: &Page) -> Result<PathBuf, Problem> {
    match class {
        Some(class) => Ok(ClassFolder::open(class, page)?.path),
        None => Ok(page.player()?.folder().to_owned()),
    }
}
