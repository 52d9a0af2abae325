//! A class's homework, side by side.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::homework::{HomeworkSummary, PupilMarks, SlipRow};
use crate::{
    app::{
        output::Format,
        render::{self, TermStyle, class::mark_book},
    },
    school::classroom::{Assignment, MarkBook},
    web::{
        engine::Engine,
        view::{Problem, Reply, reply},
    },
};

#[derive(Serialize, Tsify)]
pub struct MarkBookView {
    homeworks: Vec<HomeworkSummary>,
    pupils: Vec<PupilMarks>,
    slips: Vec<SlipRow>,
    /// Why some homework is left out.
    problems: Vec<Problem>,
}

#[wasm_bindgen]
impl Engine {
    /// All the homework of a class that can be read.
    #[wasm_bindgen(js_name = markBook)]
    pub fn mark_book(&self, class: &str) -> Reply<MarkBookView> {
        let (mut files, mut assignments, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for (file, read) in self.existing_class(class)?.assignments() {
            match read {
                Ok(assignment) => {
                    files.push(file);
                    assignments.push(assignment);
                }
                Err(error) => problems.push(
                    Problem::new(format!("{file} cannot be read."))
                        .with_help(Problem::from(error).message),
                ),
            }
        }
        let book = MarkBook::new(&assignments);
        let homeworks = files
            .into_iter()
            .zip(&assignments)
            .map(|(file, it)| HomeworkSummary::new(file, it))
            .collect();
        reply(MarkBookView {
            homeworks,
            pupils: PupilMarks::all(&book),
            slips: SlipRow::all(book.slips()),
            problems,
        })
    }

    /// The mark book as CSV, or else as a page to print.
    #[wasm_bindgen(js_name = markBookDocument)]
    pub fn mark_book_document(&self, class: &str, is_csv: bool) -> Result<String, Problem> {
        let folder = self.existing_class(class)?;
        let assignments: Vec<Assignment> =
            folder.assignments().filter_map(|(_, read)| read.ok()).collect();
        let book = &MarkBook::new(&assignments);
        Ok(match is_csv {
            true => mark_book::spreadsheet(book).render(Format::Csv, TermStyle::PLAIN) + "\n",
            false => render::class::mark_book_page(book),
        })
    }
}
