//! What a pupil means by a line, in a lesson or a game.

use super::Event;
use crate::lang::rules::RuleSet;

pub(crate) enum Reply<'a> {
    Answer(&'a str),
    Hint,
    Skip,
    Quit,
    /// Something that is dealt with by this event, and leaves the question open.
    Aside(Event),
}

impl<'a> Reply<'a> {
    /// `rules` are those that the question is asked under, if any.
    pub fn read(line: &'a str, rules: Option<&RuleSet>) -> Self {
        let line = line.trim();
        match (first_word(line).as_str(), rules) {
            ("hint" | "h" | "clue", _) => Self::Hint,
            ("skip" | "s" | "pass" | "next", _) => Self::Skip,
            ("give", _) if line.to_lowercase().ends_with("up") => Self::Skip,
            (word, _) if means_quit(word) => Self::Quit,
            ("rules", Some(rules)) => Self::Aside(Event::Rules(Box::new(rules.clone()))),
            ("" | "help" | "?" | "rules", _) => Self::Aside(Event::Choices),
            _ if says_stuck(line) => Self::Aside(Event::Choices),
            _ if line.starts_with(':') => Self::Aside(Event::CommandRefused),
            _ => Self::Answer(line),
        }
    }
}

/// The reply to an offer of another lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Yes,
    No,
    Practice,
    Skip,
    Quit,
}

impl Choice {
    pub fn read(line: &str) -> Self {
        match first_word(line.trim()).as_str() {
            "n" | "no" => Self::No,
            "skip" | "s" => Self::Skip,
            "practice" | "practise" | "p" => Self::Practice,
            word if means_quit(word) => Self::Quit,
            _ => Self::Yes,
        }
    }
}

fn first_word(line: &str) -> String {
    line.trim_start_matches(':').split_whitespace().next().unwrap_or_default().to_lowercase()
}

fn says_stuck(line: &str) -> bool {
    let line = line.to_lowercase();
    ["idk", "dunno", "know", "stuck"]
        .iter()
        .any(|word| line.trim_end_matches(['.', '!']).ends_with(word))
}

fn means_quit(word: &str) -> bool {
    matches!(word, "quit" | "q" | "exit" | "stop")
}
