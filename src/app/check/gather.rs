//! From the files named to their sheets. One bad file does not stop the rest.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use crate::{
    app::{
        command::{Context, Status},
        output::{Failure, InputMode},
        storage::sheet::{self, Listed},
    },
    lang::diagnostic::Diagnostic,
    school::marking::{
        Puzzle,
        class::{self, File, STANDARD_INPUT, SheetPage},
        sheet::Options,
    },
};

pub(crate) struct Gathered {
    pub pages: Vec<SheetPage>,
    /// The worst that befell a file.
    pub status: Status,
}

/// Reads `files`, and reports those that cannot be read. `typed` stands for standard input.
pub(crate) fn gather(
    files: &[PathBuf],
    typed: Option<&str>,
    options: &Options,
    puzzle: Puzzle,
    context: &mut Context<'_>,
) -> Result<Gathered, Failure> {
    let (mut read, mut count, mut status) = (Vec::new(), 0, Status::Fine);
    let mut report = |error: Diagnostic, context: &mut Context<'_>| {
        status = status.max((&error).into());
        context.report(&error)
    };
    let mut seen = HashSet::new();
    for listed in list(files, context)? {
        let path = match listed {
            Listed::Sheet(path) if seen.insert(path.clone()) => path,
            Listed::Sheet(_) => continue,
            Listed::Other(path) => {
                context
                    .note(format!("`{}` was left out; name it to have it read", path.display()))?;
                continue;
            }
            Listed::Unreadable(error) => {
                report(error, context)?;
                continue;
            }
        };
        let bytes = match typed {
            _ if path != Path::new(STANDARD_INPUT) => sheet::load(context.host, &path),
            Some(typed) => Ok(typed.into()),
            None => sheet::load_stdin(context.host),
        };
        let file = bytes.and_then(|bytes| {
            sheet::read(&bytes, &path, context.settings.encoding, options, puzzle)
        });
        puzzle.budget.check()?;
        if let Err(error) = file.as_ref().map_err(Clone::clone).and_then(check_has_answers) {
            report(error, context)?;
        }
        count += file
            .iter()
            .flat_map(|file| &file.sheets)
            .map(|(_, sheet)| sheet.answers.len())
            .sum::<usize>();
        class::check_count(count)?;
        read.extend(file);
    }
    Ok(Gathered { pages: class::pages(read), status })
}

fn list(files: &[PathBuf], context: &Context<'_>) -> Result<Vec<Listed>, Diagnostic> {
    if !files.is_empty() {
        let list_one = |file: &PathBuf| {
            if file == STANDARD_INPUT {
                return vec![Listed::Sheet(file.clone())];
            }
            sheet::list(context.host, &context.files().locate(file))
        };
        return Ok(files.iter().flat_map(list_one).collect());
    }
    if context.mode != InputMode::Shell || context.host.is_interactive() {
        let help =
            format!("name a file or a folder, as in `{}`", context.mode.typed("check class.csv"));
        return Err(Diagnostic::usage("there is nothing to mark").with_help(help));
    }
    Ok(vec![Listed::Sheet(STANDARD_INPUT.into())])
}

fn check_has_answers(file: &File) -> Result<(), Diagnostic> {
    let sheets = || file.sheets.iter().map(|(_, sheet)| sheet);
    let mut answers = sheets().flat_map(|sheet| &sheet.answers).peekable();
    let why = if answers.peek().is_some() { ": every one is blank" } else { "" };
    if answers.any(|answer| !answer.is_blank()) || sheets().any(|sheet| !sheet.hand_ins.is_empty())
    {
        return Ok(());
    }
    let is_input = file.path == Path::new(STANDARD_INPUT);
    let name =
        if is_input { "standard input".to_owned() } else { format!("`{}`", file.path.display()) };
    Err(Diagnostic::syntax(format!("there are no answers in {name}{why}")).with_help(
        "expected lines such as 7 = 44/4 - 4, a table with the columns name, target and expression, \
         or one with a row for each pupil and a column for each target",
    ))
}
