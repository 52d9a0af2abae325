//! Finding lessons.

use std::path::Path;

use crate::{
    app::{command::Context, output::Failure},
    lang::diagnostic::{Diagnostic, excerpt},
    school::teach::lesson::{COURSE, Lesson},
};

pub(super) fn all(context: &Context<'_>) -> Result<Vec<Lesson>, Diagnostic> {
    COURSE.iter().map(|(name, text)| read(name, name, text, context)).collect()
}

/// The lesson that `name` stands for, as a place among the lessons that go with it.
pub(super) fn find(name: &str, context: &mut Context<'_>) -> Result<(Vec<Lesson>, usize), Failure> {
    let is_meant = |place: &usize| {
        COURSE[*place].0.eq_ignore_ascii_case(name) || name.parse() == Ok(place + 1)
    };
    if let Some(place) = (0..COURSE.len()).find(is_meant) {
        return Ok((all(context)?, place));
    }
    let path = context.files().locate(name);
    if !context.files().is_file_name(name) {
        let list = context.mode.typed("learn --list");
        return Err(Diagnostic::usage(format!("there is no lesson `{}`", excerpt(name.trim())))
            .with_help(format!("give a number from 1 to {}; `{list}` lists them", COURSE.len()))
            .suggesting(name, COURSE.map(|(name, _)| name))
            .into());
    }
    let text = context.read_files(|files| files.read_toml(&path))?;
    Ok((vec![from_file(name, &text, context)?], 0))
}

/// The lesson that a teacher wrote in the file `name`.
pub(super) fn from_file(
    name: &str,
    text: &str,
    context: &Context<'_>,
) -> Result<Lesson, Diagnostic> {
    // No built-in lesson has a name like this, and it stays the same when the file is moved.
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    read(&format!("{stem}.toml"), name, text, context)
}

fn read(name: &str, file: &str, text: &str, context: &Context<'_>) -> Result<Lesson, Diagnostic> {
    Lesson::read(name, text, context.rules(), context.files().loader(), &context.budget)
        .map_err(|error| error.in_document(file, text))
}
