//! Reading the files that a teacher drops on the page, and showing how they were read.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::error::TeacherError;
use crate::{
    app::{
        host::MemoryHost,
        page::{Bytes, Problem},
        storage::sheet::{self, Listed},
    },
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, excerpt},
        rules::RuleSet,
        syntax::Reader,
    },
    school::marking::{
        Puzzle,
        class::{SheetPage, check_count, pages},
        sheet::{CellRole, ColumnName, Options, Sheet, column_letter},
    },
};

/// Enough of a sheet to see what its columns hold.
const ROWS_SHOWN: usize = 40;
const COLUMNS_SHOWN: usize = 128;

#[derive(Deserialize, TS)]
pub(super) struct UploadedFile {
    /// With the folders that it was dropped in.
    name: String,
    bytes: Bytes,
    columns: ColumnChoices,
}

/// What the teacher says that a file's columns hold. They count from 0.
#[derive(Deserialize, TS)]
struct ColumnChoices {
    name: Option<usize>,
    target: Option<usize>,
    answers: Vec<usize>,
}

impl ColumnChoices {
    fn options(&self, is_numbered: bool) -> Options {
        // A plain number could be a heading as well, and a heading would come first.
        let column = |&index: &usize| ColumnName(format!("+{}", index + 1));
        Options {
            name_column: self.name.as_ref().map(column),
            target_column: self.target.as_ref().map(column),
            answer_columns: self.answers.iter().map(column).collect(),
            is_numbered,
            ..Options::default()
        }
    }
}

/// What a homework's answers are read under.
pub(super) fn puzzle<'a>(rules: &'a RuleSet, budget: &'a Budget) -> Puzzle<'a> {
    Puzzle { rules, reader: Reader::new(rules.dialect()), budget }
}

pub(super) struct Dropped {
    pub pages: Vec<SheetPage>,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

/// Takes from a folder the same files as `check` does. One bad file does not stop the rest.
pub(super) fn read_uploads(
    uploads: Vec<UploadedFile>,
    is_numbered: bool,
    puzzle: Puzzle<'_>,
) -> Result<Dropped, Diagnostic> {
    let (mut host, mut options, mut roots) = (MemoryHost::new(0), HashMap::new(), Vec::new());
    let mut seen = BTreeSet::new();
    for UploadedFile { name, bytes, columns } in uploads {
        let path = PathBuf::from(name);
        roots
            .extend(path.iter().next().map(PathBuf::from).filter(|root| seen.insert(root.clone())));
        options.insert(path.clone(), columns.options(is_numbered));
        host.files.get_mut().insert(path, bytes.0.into());
    }
    let (mut files, mut problems, mut notes, mut count) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let named = |path: &Path| excerpt(&path.to_string_lossy());
    for listed in roots.iter().flat_map(|root| sheet::list(&host, root)) {
        let read = match listed {
            Listed::Sheet(path) => sheet::load(&host, &path)
                .and_then(|bytes| sheet::read(&bytes, &path, None, &options[&path], puzzle)),
            Listed::Unreadable(error) => Err(error),
            Listed::Other(path) => {
                notes.push(format!(
                    "`{}` was left out; drop it in by itself to have it read.",
                    named(&path)
                ));
                continue;
            }
        };
        puzzle.budget.check()?;
        match read {
            Err(error) => problems.push(error.into()),
            Ok(file) => {
                let has_work = |sheet: &Sheet| {
                    !sheet.hand_ins.is_empty() || sheet.answers.iter().any(|it| !it.is_blank())
                };
                if !file.sheets.iter().any(|(_, sheet)| has_work(sheet)) {
                    problems.push(TeacherError::NoAnswers { file: &named(&file.path) }.into());
                }
                count += file.sheets.iter().map(|(_, sheet)| sheet.answers.len()).sum::<usize>();
                check_count(count)?;
                files.push(file);
            }
        }
    }
    Ok(Dropped { pages: pages(files), problems, notes })
}

/// The top of one sheet, with the role of each cell.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct SheetReading {
    file: String,
    /// The file, and the tab of a workbook.
    place: String,
    /// One for each column.
    letters: Vec<String>,
    rows: Vec<ReadRow>,
    more_rows: usize,
}

#[derive(Serialize, TS)]
struct ReadRow {
    line: usize,
    cells: Vec<ReadCell>,
}

#[derive(Serialize, TS)]
struct ReadCell {
    column: usize,
    text: String,
    role: String,
}

impl SheetReading {
    pub fn new(SheetPage { origin, sheet, .. }: &SheetPage) -> Self {
        let cell = |CellRole { cell, role, .. }: &CellRole| ReadCell {
            column: cell.column,
            text: excerpt(cell.entry()),
            role: role.to_string(),
        };
        let mut lines = sheet.cells.chunk_by(|one, next| one.line == next.line);
        let row = |cells: &[CellRole]| ReadRow {
            line: cells[0].line,
            cells: cells.iter().take(COLUMNS_SHOWN).map(cell).collect(),
        };
        let rows: Vec<ReadRow> = lines.by_ref().take(ROWS_SHOWN).map(row).collect();
        let width = sheet.cells.iter().map(|it| it.cell.column + 1).max().unwrap_or(1);
        Self {
            file: origin.file.clone(),
            place: origin.place.clone(),
            letters: (0..width.min(COLUMNS_SHOWN)).map(column_letter).collect(),
            rows,
            more_rows: lines.count(),
        }
    }
}
