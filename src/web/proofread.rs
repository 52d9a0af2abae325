//! The mistakes of a script that show without running it, for the editor to underline.

use crate::{
    app::{
        command::{self, AnyCommand, Invocation, Parsed, class::Credited},
        host::Host,
        output::{Failure, InputMode, Output, Scope, Sink},
        session::{Request, Session},
        state::Options,
    },
    lang::{
        diagnostic::{Diagnostic, ErrorKind, Span},
        syntax::{Definition, Expr, Names, Reader, Statement, SyntaxError},
    },
};

/// Only a run can tell what is on the stack, so each line is given this many values to draw on.
const STACK_DEPTH: usize = 32;

/// Follows what changes how a line is read: names, loops, the rules, the notation and the stack.
pub(super) struct Proofreader<'a> {
    host: &'a dyn Host,
    /// It is given only the commands that change settings.
    session: Session,
    names: Names,
    /// For a value that only a run would give.
    stand_in: Expr,
    has_stack: bool,
    /// Whether a file that was not read may have defined names.
    may_lack_names: bool,
    /// The variable of each open loop, with its earlier meaning.
    loops: Vec<(String, Option<Definition>)>,
}

impl<'a> Proofreader<'a> {
    pub fn new(options: &Options, host: &'a dyn Host) -> Result<Self, Failure> {
        let session = Session::start(options, host, &mut FirstError(None))?;
        let stand_in = Reader::new(session.settings().rules.dialect()).expression("4")?.expr;
        let mut names = Names::default();
        names.set_last_result(stand_in.clone());
        let (has_stack, may_lack_names, loops) = (false, false, Vec::new());
        Ok(Self { host, session, names, stand_in, has_stack, may_lack_names, loops })
    }

    pub fn read(&mut self, line: &str) -> Result<(), Diagnostic> {
        let stack = [&self.stand_in; STACK_DEPTH];
        let reader = self.session.settings().reader(&self.names);
        match reader.statement_on(line, self.has_stack.then_some(&stack)) {
            Ok(statement) => self.follow(statement, line),
            Err(_) if Credited::in_line(line, &reader).is_some() => Ok(()),
            Err(error) => {
                let is_unknown = matches!(error.cause(), Some(SyntaxError::UnknownWord { .. }));
                if reader.loop_nesting(line) > 0 {
                    self.loops.push((String::new(), None));
                }
                match error.kind() != ErrorKind::Syntax || is_unknown && self.may_lack_names {
                    true => Ok(()),
                    false => Err(command::as_lacking_colon(error, line)),
                }
            }
        }
    }

    fn follow(&mut self, statement: Statement<'_>, line: &str) -> Result<(), Diagnostic> {
        let stand_in = Definition::Value(self.stand_in.clone());
        match statement {
            Statement::Let { name, .. } => _ = self.names.replace(name, stand_in)?,
            Statement::Function(new) => {
                let name = new.name;
                self.names.replace(name, Definition::Function(new.defined_at(None, 0)))?;
            }
            Statement::For { variable, .. } => {
                let earlier = self.names.replace(variable, stand_in)?;
                self.loops.push((variable.to_owned(), earlier));
            }
            Statement::End(span) => {
                let stray = || Diagnostic::syntax("this `end` has no loop to close").at(span, "");
                let (variable, earlier) = self.loops.pop().ok_or_else(stray)?;
                self.names.restore(&variable, earlier);
            }
            // A loop puts in the value of `$n` before the command is read.
            Statement::Command(_) if !self.loops.is_empty() && line.contains('$') => {}
            Statement::Command(span) => self.read_command(span, line)?,
            _ => {}
        }
        Ok(())
    }

    fn read_command(&mut self, span: Span, line: &str) -> Result<(), Diagnostic> {
        let (text, mode) = (span.of(line), InputMode::Script);
        let spans = command::split(text).map_err(|error| error.shifted(span.start))?;
        let words: Vec<&str> = spans.iter().map(|word| word.of(text)).collect();
        let invocation = match Invocation::parse(words.iter().map(Into::into), mode)? {
            Parsed::Invocation(invocation) => invocation,
            Parsed::Text(_) => return Ok(()),
            Parsed::UnknownCommand(word) => {
                let name = spans.first().map_or(span, |name| name.shifted(span.start));
                return Err(command::unknown_command(&word, mode).at(name, "not known"));
            }
        };
        match invocation.command.as_ref().map(AnyCommand::name) {
            Some("set" | "rules") => return self.change_settings(invocation),
            Some("stack") => {
                self.has_stack = words.contains(&"on") || self.has_stack && !words.contains(&"off");
            }
            Some("run" | "eval") => self.may_lack_names = true,
            _ => {}
        }
        Ok(())
    }

    fn change_settings(&mut self, invocation: Box<Invocation>) -> Result<(), Diagnostic> {
        let (request, mut sink) =
            (Request::Command(invocation, InputMode::Script), FirstError(None));
        // Only a sink can make this fail, and this one never does.
        let _ = self.session.handle(request, self.host, &mut sink);
        match sink.0 {
            // A run looks for the file beside its script as well.
            Some(error) if error.kind() == ErrorKind::File => self.may_lack_names = true,
            Some(error) => return Err(error),
            None => {}
        }
        Ok(())
    }
}

struct FirstError(Option<Diagnostic>);

impl Sink for FirstError {
    fn show(&mut self, output: Output<'_>, _: Scope<'_>) -> Result<(), Failure> {
        if let Output::Error(error) = output {
            self.0.get_or_insert_with(|| error.clone());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::host::MemoryHost;

    fn faulty_lines(script: &str) -> Vec<&str> {
        let host = MemoryHost::new(2026);
        let mut proofreader = Proofreader::new(&Options::default(), &host).unwrap();
        script.lines().filter(|line| proofreader.read(line).is_err()).collect()
    }

    #[test]
    fn a_line_is_read_as_the_lines_before_it_leave_things() {
        let script = "half(4)\nlet half(x) = x/2\nhalf(ans)\n4/(4-4)\nTable 3: 4+4\n\
            for n in 1..3\n:search $n --fours $n\nn+1\nend\nn+2\nend\n\
            4 *\n:stack on\n4 +\n:stack off\n4 -\n\
            :serch 7\n:search --al 7\n:rules nonsense\n:set notation rpn\n4+4\n4 4 +\n\
            :load other.fours\nnine 4 +";
        let faulty = [
            "half(4)",
            "n+2",
            "end",
            "4 *",
            "4 -",
            ":serch 7",
            ":search --al 7",
            ":rules nonsense",
            "4+4",
        ];
        assert_eq!(faulty_lines(script), faulty);
    }

    #[test]
    fn the_examples_have_no_mistakes() {
        for entry in std::fs::read_dir("examples").unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|ending| ending == "fours") {
                let script = std::fs::read_to_string(&path).unwrap();
                assert_eq!(faulty_lines(&script), [""; 0], "{}", path.display());
            }
        }
    }
}
