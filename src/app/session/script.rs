//! A script that is being run. Every line is run, and every error is reported.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use crate::{
    app::{
        command::Context,
        storage::{Lines, cannot},
    },
    lang::diagnostic::Diagnostic,
};

const MAX_NESTED: usize = 16;

pub(super) struct Script {
    pub file: Rc<ScriptFile>,
    /// `None` for standard input, whose lines come as requests.
    pub lines: Option<Lines>,
}

pub(super) struct ScriptFile {
    pub path: PathBuf,
    /// Where the files that it names are looked for.
    pub folder: Option<PathBuf>,
    /// What messages call it.
    pub name: String,
}

impl Script {
    /// `-` is standard input. `outer` are the scripts that are running.
    pub fn open<'a>(
        path: PathBuf,
        outer: impl Iterator<Item = &'a Path>,
        context: &Context<'_>,
    ) -> Result<Self, Diagnostic> {
        let host = context.host;
        let outer: Vec<_> = outer.map(|running| host.resolve(running)).collect();
        if outer.contains(&host.resolve(&path)) {
            return Err(Diagnostic::limit(format!("`{}` is running already", path.display()))
                .with_help("a script that ran itself would never end"));
        }
        if outer.len() >= MAX_NESTED {
            let message = format!("scripts can run each other at most {MAX_NESTED} deep");
            return Err(Diagnostic::limit(message));
        }
        let (lines, name) = if path == Path::new("-") {
            (None, "<stdin>".to_owned())
        } else {
            let source = host.open(&path).map_err(|error| cannot("read", &path, &error))?;
            (Some(Lines::new(source, &path, context.settings.encoding)), path.display().to_string())
        };
        let file = Rc::new(ScriptFile { folder: path.parent().map(Path::to_owned), path, name });
        Ok(Self { file, lines })
    }
}
