//! What Tab offers: commands, options and their values, presets, files, functions and names.

use super::Assistant;
use crate::{
    app::{
        command::{self, CommandFunction},
        help,
        output::InputMode,
    },
    lang::{
        code::{BUILTINS, LineKind, STATEMENT_WORDS, keywords},
        operator::Operator,
        rules::PRESETS,
        syntax::{Names, StackWord},
    },
};

/// What could finish the word before the cursor.
pub(crate) struct Completions {
    /// Where the word to be replaced begins.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether a file name will do, if no word does.
    pub takes_files: bool,
}

impl Assistant {
    /// `typed` is the text up to the cursor.
    pub fn complete(&self, typed: &str) -> Completions {
        let line = typed.rsplit('\n').next().unwrap_or(typed);
        let before = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let word = line[before.len()..].trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let command =
            line.trim_start().strip_prefix(':').or(line.starts_with("help ").then_some(line));
        let (begun, (mut words, takes_files)) = match command {
            Some(_) if before.ends_with('$') || before.ends_with("${") => {
                (word, (self.own_names(), false))
            }
            Some(command) => {
                let (before, begun) = command.rsplit_once(' ').unwrap_or(("", command));
                (begun, for_command(&before.split_whitespace().collect::<Vec<_>>(), begun))
            }
            None if word.is_empty() => (word, (Vec::new(), false)),
            None if LineKind::of(before) == LineKind::Code => {
                (word, (self.for_code(before), false))
            }
            None => (word, (self.for_answer(before), false)),
        };
        words.retain(|word| word.starts_with(begun));
        let mut seen = std::collections::HashSet::new();
        words.retain(|word| seen.insert(word.clone()));
        Completions { start: typed.len() - begun.len(), words, takes_files }
    }

    fn own_names(&self) -> Vec<String> {
        let last = self.names.last_result().map(|_| Names::LAST_RESULT);
        let names = self.names.all().chain(last).map(str::to_owned);
        names.chain(self.assigned.iter().cloned()).collect()
    }

    fn for_answer(&self, before: &str) -> Vec<String> {
        let operators = self.settings.rules.operators().map(|operator| operator.row().ascii);
        let statements = STATEMENT_WORDS.into_iter().chain(["let", "help"]);
        let statements = statements.filter(|_| before.trim().is_empty());
        let words = operators.chain(StackWord::ALL.map(StackWord::name)).chain(statements);
        words.map(str::to_owned).chain(self.own_names()).collect()
    }

    fn for_code(&self, before: &str) -> Vec<String> {
        let operators = Operator::ALL.iter().map(|operator| operator.row().ascii);
        let functions = BUILTINS
            .iter()
            .map(|it| it.name)
            .chain(CommandFunction::all().map(CommandFunction::name));
        let words = operators.chain(functions).chain(keywords()).chain(["args"]).map(str::to_owned);
        let options =
            open_call(before).and_then(CommandFunction::named).map(CommandFunction::options);
        let options = options.into_iter().flatten().map(|option| option + ": ");
        self.own_names().into_iter().chain(options).chain(words).collect()
    }
}

/// The name before the innermost `(` that is open at the end of `code`.
fn open_call(code: &str) -> Option<&str> {
    let mut depth = 0;
    let opens = |c: char| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth < 0
    };
    code[..code.rfind(opens)?].rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()
}

fn for_command(before: &[&str], begun: &str) -> (Vec<String>, bool) {
    let mut definition = command::definition(InputMode::Prompt);
    definition.build();
    let commands = definition.get_subcommands().filter(|command| !command.is_hide_set());
    let commands = commands.map(|command| command.get_name().to_owned());
    let Some(command) = before.first().and_then(|name| definition.find_subcommand(name)) else {
        return (commands.filter(|_| before.is_empty()).collect(), false);
    };
    let option =
        |name: &str| command.get_arguments().find(|option| option.get_long() == Some(name));
    let last_option = before.last().and_then(|last| option(last.strip_prefix("--")?));
    let argument = match (before, last_option.filter(|option| option.get_action().takes_values())) {
        (_, Some(option)) => Some(option),
        _ if begun.starts_with('-') => {
            let options = command.get_arguments().filter_map(|option| option.get_long());
            return (options.map(|name| format!("--{name}")).collect(), false);
        }
        (["help"], _) => {
            let topics = help::TOPICS.into_iter().chain(help::words()).map(str::to_owned);
            return (commands.chain(topics).collect(), false);
        }
        (["set"], _) => return (command::setting_names(), false),
        (["set", name], _) => option(name),
        (["rules"], _) => option("rules"),
        _ => command.get_positionals().next(),
    };
    match argument {
        Some(rules) if rules.get_id() == "rules" => {
            (PRESETS.map(|preset| preset.name.to_owned()).into(), true)
        }
        Some(argument) => {
            let values = argument.get_possible_values();
            let is_path = argument.get_value_hint() == clap::ValueHint::AnyPath;
            (values.iter().map(|value| value.get_name().to_owned()).collect(), is_path)
        }
        None => (Vec::new(), false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::session::testing::InMemory;

    fn after(line: &str, typed: &str) -> Completions {
        let mut fours = InMemory::with_files(&[]);
        fours.enter(line);
        fours.session.assistant().complete(typed)
    }

    fn words(typed: &str) -> Vec<String> {
        after(":rules free", typed).words
    }

    #[test]
    fn completes_from_the_registry() {
        assert_eq!(words(":ru"), ["run", "rules"]);
        assert_eq!(words(":rules blog-r"), ["blog-revised"]);
        assert_eq!(words(":eval 4 --no"), ["--notation"]);
        assert_eq!(words(":eval 4 --use e"), ["exactly"]);
        assert_eq!(words(":set form"), ["format"]);
        assert_eq!(words(":set format j"), ["json"]);
        assert_eq!(words("help whi"), ["while"]);
    }

    #[test]
    fn an_answer_has_the_words_of_its_rules_and_code_has_them_all() {
        assert_eq!(words("4+gam"), ["gamma"]);
        assert_eq!(words("4 du"), ["dup"]);
        assert_eq!(words("4+perm"), [""; 0]);
        assert_eq!(after(":rules basic", "4+gam").words, [""; 0]);
        assert_eq!(after(":rules basic", "x := gam").words, ["gamma"]);
        assert_eq!(words("for n in 1..3\n  print perm"), ["permutations"]);
        assert_eq!(words("print search(max(1, 2), summ"), ["summary: "]);
        assert_eq!(after("top_row := [1]", ":ducci $top_").words, ["top_row"]);
    }

    #[test]
    fn offers_files_only_where_a_file_goes() {
        assert!(after("", ":run ex").takes_files);
        assert!(after("", ":eval 4 --rules ./").takes_files);
        assert!(!after("", ":eval 4").takes_files);
    }
}
