//! A script that is being run.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    vec,
};

use super::{Status, runner::Caller};
use crate::{
    app::{
        command::Context,
        state::Settings,
        storage::{Line, Lines, cannot},
    },
    lang::{budget::Budget, diagnostic::Diagnostic},
};

const MAX_NESTED: usize = 16;

pub(super) struct Script {
    pub lines: ScriptLines,
    /// `None` for the argument of `eval`.
    pub file: Option<Rc<ScriptFile>>,
    /// The command that began it.
    pub caller: Caller,
    /// The settings to go back to, if the command had options of its own.
    pub outer_settings: Option<Settings>,
    /// The budget of the statement that the command is in.
    pub outer_budget: Budget,
    /// The worst that has happened in it.
    pub status: Status,
}

pub(super) enum ScriptLines {
    File(Box<Lines>),
    /// They come as requests.
    StandardInput,
    Given(vec::IntoIter<Line>),
}

pub(super) struct ScriptFile {
    pub path: PathBuf,
    /// What messages call it.
    pub name: Arc<str>,
}

impl ScriptFile {
    /// `-` is standard input. `outer` are the scripts that are running.
    pub fn open(
        path: PathBuf,
        outer: &[Rc<Self>],
        context: &Context<'_>,
    ) -> Result<(Self, ScriptLines), Diagnostic> {
        let host = context.host;
        if outer.iter().any(|running| host.resolve(&running.path) == host.resolve(&path)) {
            return Err(Diagnostic::limit(format!("`{}` is running already", path.display()))
                .with_help("a script that ran itself would never end"));
        }
        if outer.len() >= MAX_NESTED {
            let message = format!("scripts can run each other at most {MAX_NESTED} deep");
            return Err(Diagnostic::limit(message));
        }
        if path == Path::new("-") {
            return Ok((Self { path, name: "<stdin>".into() }, ScriptLines::StandardInput));
        }
        let source = host.open(&path).map_err(|error| cannot("read", &path, &error))?;
        let lines = Box::new(Lines::new(source, &path, context.settings.encoding));
        Ok((Self { name: path.display().to_string().into(), path }, ScriptLines::File(lines)))
    }
}
