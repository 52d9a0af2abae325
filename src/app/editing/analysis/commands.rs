//! The commands of a script that is being analysed.

use std::{mem, path::Path, sync::Arc};

use super::Analyst;
use crate::{
    app::{
        command::{self, AnyCommand, Context, Invocation, Parsed},
        output::{self, InputMode, Source},
        render::Transcript,
        storage::{Files, Lines, cannot},
    },
    lang::{
        code::{LineKind, SourceLine, holes},
        diagnostic::ErrorKind,
    },
};

/// How deep the scripts that a script runs are read, for the names that they define.
const MAX_NESTED: usize = 4;

impl Analyst<'_> {
    pub(super) fn read_command(
        &mut self,
        line: &Arc<SourceLine>,
        path: &Path,
        is_conditional: bool,
    ) {
        let words = line.text.split_once(':').map_or("", |(_, words)| words);
        let is_name =
            |name: &str| self.uncertain.contains(name) || self.assigned.contains_key(name);
        // Only a run can fill these in, so nothing but the command's name can be checked.
        let has_holes =
            holes(&line.text).iter().any(|it| it.is_code || is_name(it.inside.of(&line.text)));
        let invocation = match command::parse_line(&line.text, words, InputMode::Script) {
            Ok(Parsed::Invocation(invocation)) => Some(invocation),
            Err(error) if !has_holes || error.is_about_one_word() && !words.starts_with('$') => {
                return self.add(error, line);
            }
            _ => None,
        };
        let own_name = invocation.as_ref().and_then(|it| it.command.as_ref()).map(AnyCommand::name);
        match (own_name.unwrap_or(LineKind::first_word(words)), invocation.filter(|_| !has_holes)) {
            (name @ ("set" | "rules" | "stack"), Some(invocation)) => {
                self.has_uncertain_rules =
                    is_conditional || self.has_uncertain_rules && name != "rules";
                self.change_settings(*invocation, line, path);
            }
            ("set" | "rules", None) => self.has_uncertain_rules = true,
            ("run", Some(_)) => self.follow_script(line, words, path),
            ("run" | "load", None) => self.may_lack_names = true,
            ("eval", _) => self.may_lack_names |= words.contains("let ") || words.contains(":="),
            _ => {}
        }
    }

    fn change_settings(&mut self, invocation: Invocation, line: &Arc<SourceLine>, path: &Path) {
        let outcome = self.run_quietly(invocation, path.parent());
        let is_of_stack = line.text.contains("stack");
        if let Err(output::Failure::Diagnostic(error)) = outcome
            && !(is_of_stack && error.kind() == ErrorKind::Usage)
        {
            self.has_uncertain_rules = true;
            self.add(error, line);
        }
    }

    fn run_quietly(
        &mut self,
        invocation: Invocation,
        folder: Option<&Path>,
    ) -> Result<(), output::Failure> {
        let (Invocation { command, options }, lasting) = (invocation, self.state.settings.clone());
        let mut context = Context {
            state: &mut self.state,
            host: self.host,
            sink: &mut Transcript::default(),
            mode: InputMode::Script,
            source: Source::typed(""),
            folder,
            options: &options,
            settings: &lasting,
            budget: self.budget.clone(),
        };
        let settings = context.settings_with(&options)?;
        command
            .map(|command| command.run(&mut context.with_settings(&settings)))
            .transpose()
            .map(drop)
    }

    /// Reads a script that this one runs, for its names and its settings. Its mistakes are its own.
    fn follow_script(&mut self, line: &Arc<SourceLine>, words: &str, outer: &Path) {
        let spans = command::split(words).unwrap_or_default();
        let name = spans.get(1).map(|it| it.of(words)).filter(|it| !it.starts_with('-'));
        let Some(name) = name.filter(|_| self.depth < MAX_NESTED && spans.len() == 2) else {
            return self.may_lack_names = true;
        };
        let encoding = self.state.settings.encoding;
        let path = Files { host: self.host, folder: outer.parent(), encoding, notes: Vec::new() }
            .locate(name);
        let own = mem::take(&mut self.mistakes);
        self.depth += 1;
        let source = self.host.open(&path).map_err(|error| cannot("read", &path, &error));
        let read =
            source.and_then(|source| self.read_file(&path, Lines::new(source, &path, encoding)));
        self.depth -= 1;
        self.mistakes = own;
        if let Err(error) = read {
            self.may_lack_names = true;
            if error.kind() == ErrorKind::File {
                self.add(error, line);
            }
        }
    }
}
