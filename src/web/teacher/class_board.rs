//! The class board, under the rules in force.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{
    app::{
        host::Host,
        storage::{Store, class::class_board},
    },
    lang::{diagnostic::excerpt, number::Rational},
    school::classroom::{ClassBoard, Find, Novelty},
    web::{
        engine::Engine,
        view::{Formula, Problem, Reply, page_names, page_size, reply},
    },
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClassBoardView {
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

#[derive(Serialize, Tsify)]
struct ClassCell {
    target: String,
    /// Oldest first.
    ways: Vec<Way>,
}

#[derive(Serialize, Tsify)]
struct Way {
    name: String,
    formula: Formula,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Credit {
    target: String,
    formula: Formula,
    page: usize,
    is_new: bool,
    message: String,
}

#[wasm_bindgen]
impl Engine {
    /// A page of the board. With no `class`, it is the board that the playground's prompt has.
    #[wasm_bindgen(js_name = classBoard)]
    pub fn class_board(&self, class: &str, page: usize) -> Reply<ClassBoardView> {
        let (rules, store) = (&*self.rules(), self.class_board_store(class)?);
        let (ways, targets) = (store.load()?.ways(rules, &self.budget())?, rules.targets.to_vec());
        let pages = page_names(&targets);
        let page = page.min(pages.len().saturating_sub(1));
        let way = |Find { name, expr }: &Find| Way {
            name: name.clone(),
            formula: Formula::new(expr, rules),
        };
        let cell = |target: &Rational| ClassCell {
            target: target.to_string(),
            ways: ways.get(target).into_iter().flatten().map(way).collect(),
        };
        let mut names: BTreeSet<String> =
            ways.values().flatten().map(|find| find.name.clone()).collect();
        if !class.is_empty() {
            names.extend(
                self.existing_class(class)?.roster().load()?.pupils.into_iter().map(|it| it.name),
            );
        }
        let shown = targets.chunks(page_size(targets.len())).nth(page).unwrap_or_default();
        reply(ClassBoardView {
            cells: shown.iter().map(cell).collect(),
            page,
            pages,
            solved: ways.len(),
            total: targets.len(),
            names: names.into_iter().collect(),
            can_undo: self.host.kind(&store.path().with_extension("reset-1")).is_some(),
        })
    }

    /// Puts an answer on the board in `name`. A problem's labels point into `typed`.
    #[wasm_bindgen(js_name = creditAnswer)]
    pub fn credit_answer(&mut self, class: &str, name: &str, typed: &str) -> Reply<Credit> {
        let (rules, budget, name) = (&*self.rules(), &self.budget(), name.trim());
        let ((expr, result, _), targets) = (self.judge(typed)?, rules.targets.to_vec());
        let place =
            result.made().and_then(|made| targets.iter().position(|target| *target == made));
        let place = place.ok_or_else(|| {
            Problem::new(format!(
                "That makes {}, which is not on the board.",
                expr.quote(&result.value)
            ))
        })?;
        let (target, store) = (&targets[place], self.class_board_store(class)?);
        let (novelty, _) =
            store.update(budget, |board| board.enter(name, target, &expr, rules, budget))?;
        self.publish_files();
        let name = excerpt(name);
        let (is_new, message) = match novelty {
            Novelty::First => (true, format!("{name} made {target}!")),
            Novelty::AnotherWay(_) => (true, format!("{name} found another way to make {target}!")),
            Novelty::Repeats(first) => {
                (false, format!("Right! {} found that way first.", excerpt(&first.name)))
            }
        };
        reply(Credit {
            target: target.to_string(),
            formula: Formula::new(&expr, rules),
            page: place / page_size(targets.len()),
            is_new,
            message,
        })
    }

    /// Takes down one answer.
    #[wasm_bindgen(js_name = removeFind)]
    pub fn remove_find(&mut self, class: &str, infix: &str) -> Result<(), Problem> {
        self.class_board_store(class)?.update(&self.budget(), |board| Ok(board.remove(infix)))?;
        self.publish_files();
        Ok(())
    }

    /// Empties the board and keeps a copy, or adds the last such copy to it.
    #[wasm_bindgen(js_name = resetClassBoard)]
    pub fn reset_class_board(&mut self, class: &str, is_undo: bool) -> Result<(), Problem> {
        let (store, budget) = (self.class_board_store(class)?, &self.budget());
        if is_undo { store.undo_reset(budget).map(drop) } else { store.reset(budget).map(drop) }?;
        self.publish_files();
        Ok(())
    }
}

impl Engine {
    fn class_board_store(&self, class: &str) -> Result<Store<'_, ClassBoard>, Problem> {
        let folder = match class {
            "" => self.player()?.folder().to_owned(),
            _ => self.existing_class(class)?.path,
        };
        Ok(class_board(&self.host, &folder, &self.rules()))
    }
}
