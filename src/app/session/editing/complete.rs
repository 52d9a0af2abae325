//! What Tab offers: commands, options and their values, presets, files, functions and names.

use crate::{
    app::{
        command::{self, HELP_TOPICS},
        output::{InputMode, editing::Completions},
    },
    lang::{
        rules::{PRESETS, RuleSet},
        syntax::{Names, StackWord},
    },
};

/// `typed` is the line up to the cursor.
pub(super) fn completions(typed: &str, names: &Names, rules: &RuleSet) -> Completions {
    let (begun, (mut words, takes_files)) = match typed.trim_start().strip_prefix(':') {
        Some(command) => {
            let (before, begun) = command.rsplit_once(' ').unwrap_or(("", command));
            (begun, for_command(&before.split_whitespace().collect::<Vec<_>>(), begun))
        }
        None => {
            let begun = &typed[typed.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
            let operators = rules.operators().map(|operator| operator.row().ascii);
            let last = names.last_result().map(|_| Names::LAST_RESULT);
            let words = operators.chain(StackWord::ALL.map(StackWord::name)).chain(last);
            let known = words.map(str::to_owned).chain(names.all().map(str::to_owned));
            (begun, (known.filter(|_| !begun.is_empty()).collect(), false))
        }
    };
    words.retain(|word| word.starts_with(begun));
    Completions { start: typed.len() - begun.len(), words, takes_files }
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
        (["help"], _) => return (commands.chain(HELP_TOPICS.map(str::to_owned)).collect(), false),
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

    fn words(typed: &str) -> Vec<String> {
        completions(typed, Names::NONE, &RuleSet::unrestricted()).words
    }

    #[test]
    fn completes_from_the_registry() {
        assert_eq!(words(":ru"), ["run", "rules"]);
        assert_eq!(words(":rules blog-r"), ["blog-revised"]);
        assert_eq!(words(":eval 4 --no"), ["--notation"]);
        assert_eq!(words(":eval 4 --use e"), ["exactly"]);
        assert_eq!(words(":set for"), ["format"]);
        assert_eq!(words(":set format j"), ["json"]);
        assert_eq!(words("4+gam"), ["gamma"]);
        assert_eq!(words("4 du"), ["dup"]);
        assert!(
            completions("4+gam", Names::NONE, &RuleSet::preset("basic").unwrap()).words.is_empty()
        );
    }

    #[test]
    fn offers_files_only_where_a_file_goes() {
        assert!(completions(":run ex", Names::NONE, &RuleSet::unrestricted()).takes_files);
        assert!(
            completions(":eval 4 --rules ./", Names::NONE, &RuleSet::unrestricted()).takes_files
        );
        assert!(!completions(":eval 4", Names::NONE, &RuleSet::unrestricted()).takes_files);
    }
}
