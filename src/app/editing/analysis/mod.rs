//! The one analysis of a script, for `run --check`, the playground's editor and the language server.
//!
//! Code is compiled and never run. Each answer is judged once, by an interpreter of its own that is given
//! only the commands that change how lines are read. Where a line uses a value that only a run would
//! give, a 4 stands in for it, and only mistakes of syntax count.

mod commands;

use std::{
    collections::{HashMap, HashSet},
    mem,
    path::Path,
    sync::Arc,
};

use super::Assistant;
use crate::{
    app::{
        command::{self, CommandFunction},
        host::Host,
        state::{Settings, State},
        storage::Lines,
    },
    lang::{
        budget::Budget,
        code::{
            Block, CodeError, LineError, LineKind, Machine, Mention, MentionKind, SourceLine,
            Value, arity, leading_word,
        },
        diagnostic::{Diagnostic, ErrorKind, Span, closest},
        interpreter::{Event, Origin},
        rules::Stock,
        sort::sort_by_key,
        syntax::{Names, SyntaxError},
    },
};

pub(crate) struct Analysis {
    /// In the order of their lines.
    pub mistakes: Vec<LineError>,
    /// Every name in the code and in each `let`, also in the scripts that this one runs.
    pub(super) mentions: Vec<Mention>,
    /// By the number of its line: what an answer makes, and what it spends.
    pub(super) values: HashMap<usize, String>,
    pub(super) assistant: Assistant,
}

impl Analysis {
    /// `path` is where the script is, or would be.
    pub fn of_text(
        path: &Path,
        text: &str,
        settings: &Settings,
        host: &dyn Host,
        budget: &Budget,
    ) -> Self {
        let mut analyst = Analyst::new(settings, host, budget);
        let source = Box::new(std::io::Cursor::new(text.to_owned()));
        // What was found before the time ran out is still worth showing.
        let _ = analyst.read_file(path, Lines::new(source, path, Some(encoding_rs::UTF_8)));
        analyst.finish()
    }

    pub fn of_file(
        path: &Path,
        lines: Lines,
        settings: &Settings,
        host: &dyn Host,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let mut analyst = Analyst::new(settings, host, budget);
        analyst.read_file(path, lines)?;
        Ok(analyst.finish())
    }
}

struct Analyst<'a> {
    host: &'a dyn Host,
    budget: &'a Budget,
    state: State,
    mistakes: Vec<LineError>,
    mentions: Vec<Mention>,
    values: HashMap<usize, String>,
    /// The names that code gives values, each with its number of parameters if it is only ever one
    /// function.
    assigned: HashMap<String, Option<usize>>,
    /// The names whose values only a run would give.
    uncertain: HashSet<String>,
    /// The mentions inside functions, whose globals may be given their values further down.
    deferred: Vec<Mention>,
    has_uncertain_rules: bool,
    /// Whether a script that could not be read may have defined names.
    may_lack_names: bool,
    depth: usize,
}

impl<'a> Analyst<'a> {
    fn new(settings: &Settings, host: &'a dyn Host, budget: &'a Budget) -> Self {
        let mut state = State::new(settings.clone());
        state.interpreter.begin_script(Origin::Script, Vec::new());
        Self {
            host,
            budget,
            state,
            mistakes: Vec::new(),
            mentions: Vec::new(),
            values: HashMap::new(),
            assigned: HashMap::new(),
            uncertain: HashSet::from([Names::LAST_RESULT.to_owned()]),
            deferred: Vec::new(),
            has_uncertain_rules: false,
            may_lack_names: false,
            depth: 0,
        }
    }

    fn finish(mut self) -> Analysis {
        self.check_functions();
        sort_by_key(&mut self.mistakes, |it| {
            (it.line.number, it.error.span().map(|span| span.start))
        });
        let mut assistant = Assistant::new(&self.state);
        let locals = self.mentions.iter().filter(|it| it.kind == MentionKind::Assigned);
        assistant
            .assigned
            .extend(locals.map(|it| it.name().to_owned()).chain(self.assigned.into_keys()));
        Analysis {
            mistakes: self.mistakes,
            mentions: self.mentions,
            values: self.values,
            assistant,
        }
    }

    fn read_file(&mut self, path: &Path, mut lines: Lines) -> Result<(), Diagnostic> {
        let (file, mut block) = (Some(Arc::from(path.to_string_lossy())), Block::default());
        while let Some(line) = lines.next()? {
            self.budget.check()?;
            block.push(SourceLine { file: file.clone(), number: line.number, text: line.text });
            if !block.is_open() {
                self.read_block(mem::take(&mut block), path);
            }
        }
        self.read_block(block, path);
        Ok(())
    }

    fn read_block(&mut self, mut block: Block, path: &Path) {
        let unread = block.close();
        // A line that cannot be read may have been meant to define a name.
        for line in unread
            .iter()
            .map(|it| &it.line.text)
            .filter(|it| it.contains(":=") || LineKind::first_word(it) == "for")
        {
            let head = line.split(":=").next().unwrap_or(line).split(" in ").next().unwrap_or(line);
            for name in head.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
                self.assigned.insert(name.to_owned(), None);
                self.stand_in_for(name);
            }
        }
        self.mistakes.extend(unread);
        let (mistakes, mentions) = Machine::check(&block);
        self.mistakes.extend(mistakes);
        for mention in mentions
            .iter()
            .filter(|it| matches!(it.kind, MentionKind::Assigned | MentionKind::Defined(_)))
        {
            self.note_assignment(mention);
        }
        let is_conditional = block.lines().nth(1).is_some();
        for line in block.lines() {
            match LineKind::of(&line.text) {
                LineKind::Bare => self.read_bare(line, is_conditional),
                LineKind::Command => self.read_command(line, path, is_conditional),
                LineKind::Code | LineKind::Blank => {}
            }
        }
        let offset = self.mentions.len();
        for mut mention in mentions {
            mention.local = mention.local.map(|position| position + offset);
            if mention.is_in_function && self.depth == 0 {
                self.deferred.push(mention.clone());
            } else {
                self.check_mention(&mention);
            }
            self.mentions.push(mention);
        }
    }

    fn note_assignment(&mut self, mention: &Mention) {
        let name = mention.name();
        let parameters =
            if let MentionKind::Defined(count) = mention.kind { Some(count) } else { None };
        if mention.local.is_none() {
            let known = self.assigned.entry(name.to_owned()).or_insert(parameters);
            *known = known.filter(|_| *known == parameters);
        }
        if parameters.is_none() {
            self.stand_in_for(name);
        }
    }

    fn stand_in_for(&mut self, name: &str) {
        self.state.interpreter.assign(name, Value::Whole(4));
        self.uncertain.insert(name.to_owned());
    }

    fn read_bare(&mut self, line: &Arc<SourceLine>, is_conditional: bool) {
        let text = line.text.split('#').next().unwrap_or_default();
        if text.split_whitespace().next() == Some("help") {
            return;
        }
        let defined =
            text.trim_start().strip_prefix("let ").map(|rest| leading_word(rest.trim_start()));
        let body = defined.and_then(|_| text.split_once('=')).map_or(text, |(_, body)| body);
        let words =
            body.match_indices(char::is_alphabetic).map(|(at, _)| leading_word(&body[at..]));
        let state = &mut self.state;
        let has_stack = state.interpreter.stack().is_some();
        let is_certain = !self.has_uncertain_rules
            && !has_stack
            && !words.into_iter().any(|it| self.uncertain.contains(it));
        let (rules, interpreter) = (Arc::clone(&state.settings.rules), &mut state.interpreter);
        interpreter.set_rules(&rules, state.settings.notation);
        interpreter.enter(SourceLine::clone(line));
        let (mut value, mut failure) = (None, None);
        while let Some(event) = interpreter.step(self.budget) {
            match event {
                Event::Answer(answer) => {
                    let (infix, spent) = (answer.infix(), rules.stock.spent_by(&answer.expr));
                    let spends = (rules.stock != Stock::Anything)
                        .then(|| format!("\n\nspends {}", rules.stock.counted(spent)));
                    value = Some(format!(
                        "{infix} {}{}",
                        answer.result.predicate(),
                        spends.unwrap_or_default()
                    ));
                }
                Event::Defined(defined) => {
                    let (definition, spends) = defined.described(&rules);
                    value = Some(format!("{definition}\n\n{spends}"));
                }
                Event::Failed(error) => failure = Some(error),
                _ => {}
            }
        }
        if let Some(value) = value.filter(|_| is_certain && self.depth == 0) {
            self.values.insert(line.number, value);
        }
        if let Some(name) = defined.filter(|name| !name.is_empty()) {
            let start = text.len() - text.trim_start()["let".len()..].trim_start().len();
            let (line, span) = (Arc::clone(line), Span::new(start, start + name.len()));
            self.mentions.push(Mention {
                line,
                span,
                kind: MentionKind::Assigned,
                local: None,
                is_in_function: false,
            });
            self.assigned.insert(name.to_owned(), None);
            match &failure {
                Some(_) => self.stand_in_for(name),
                None if is_certain && !is_conditional => _ = self.uncertain.remove(name),
                None => _ = self.uncertain.insert(name.to_owned()),
            }
        }
        let Some(error) = failure else { return };
        let is_unknown = matches!(error.syntax_error(), Some(SyntaxError::UnknownWord { .. }));
        let blamed = error.span().and_then(|span| line.text.get(span));
        let counts = match error.kind() {
            // An earlier line may have failed here, and yet give a result in a run.
            _ if is_unknown => {
                !self.may_lack_names && (blamed != Some(Names::LAST_RESULT) || line.number == 1)
            }
            ErrorKind::Syntax => !has_stack,
            _ => is_certain && self.budget.check().is_ok(),
        };
        if counts {
            self.add(command::as_lacking_colon(error, &line.text), line);
        }
    }

    fn check_functions(&mut self) {
        mem::take(&mut self.deferred).iter().for_each(|mention| self.check_mention(mention));
    }

    fn check_mention(&mut self, mention: &Mention) {
        let (name, span) = (mention.name(), mention.span);
        let interpreter = &self.state.interpreter;
        let own = self.assigned.get(name).copied();
        let error = match mention.kind {
            MentionKind::Option { command } => {
                let callee = command.of(&mention.line.text);
                match CommandFunction::named(callee).filter(|_| !self.assigned.contains_key(callee))
                {
                    Some(function) => {
                        function.check_option(name).err().map(|it| it.at(span, "not known"))
                    }
                    None => Some(CodeError::TakesNoOptions(callee.to_owned()).at(span, [span; 2])),
                }
            }
            MentionKind::Read | MentionKind::Changed | MentionKind::Called(_)
                if mention.local.is_some() || self.may_lack_names =>
            {
                None
            }
            MentionKind::Read | MentionKind::Changed | MentionKind::Called(_)
                if own.is_none() && !interpreter.knows(name) =>
            {
                let nearby = self.mentions.iter().rev().take(200).map(Mention::name);
                let known = self
                    .assigned
                    .keys()
                    .map(String::as_str)
                    .chain(nearby)
                    .chain(interpreter.functions());
                let meant = closest(name, known.filter(|known| *known != name)).map(str::to_owned);
                Some(CodeError::Unknown { name: name.to_owned(), meant }.at(span, [span; 2]))
            }
            MentionKind::Called(given) => {
                let takes =
                    own.map_or_else(|| arity(name), |count| count.map(|count| (count, count)));
                let wrong = takes.filter(|(least, most)| !(least..=most).contains(&&given));
                wrong.map(|(least, most)| {
                    CodeError::ArgumentCount { name: name.to_owned(), least, most, given }
                        .at(span, [span; 2])
                })
            }
            MentionKind::Read
            | MentionKind::Changed
            | MentionKind::Assigned
            | MentionKind::Defined(_) => None,
        };
        error.into_iter().for_each(|error| self.add(error, &mention.line));
    }

    fn add(&mut self, error: Diagnostic, line: &Arc<SourceLine>) {
        self.mistakes.push(LineError { error, line: Arc::clone(line) });
    }
}
