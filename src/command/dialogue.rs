//! Asking and answering, for lessons and games.

use serde_json::json;

use super::{Context, Flow, Place, Status, board};
use crate::{
    console::Failure,
    diagnostic::{Diagnostic, ErrorKind},
    marking::{Mark, Slip},
    number::Rational,
    render::{
        Format, Tone,
        report::{self, Source},
        text,
    },
    rules::RuleSet,
    syntax::Expr,
    teach::{
        board::Outcome,
        lesson::{Working, working},
    },
};

pub(super) const CHOICES: &str =
    "Type your answer. Or type hint for a clue, skip to be shown the answer, or quit to stop.";

pub(super) enum Reply {
    Answer(String),
    Hint,
    Skip,
    Quit,
}

/// Whether feedback on a slip shows the answer with the slip put right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mending {
    Shown,
    /// In a lesson, that would answer the question.
    Withheld,
}

/// What a line of the dialogue is. JSON gives it as `event`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Event {
    Heading,
    Text,
    Working,
    Question,
    Right,
    Wrong,
    Hint,
    Answer,
    Score,
    Remark,
}

impl Context<'_> {
    pub(super) fn say(&mut self, event: Event, words: &str) -> Result<(), Failure> {
        let look = self.look();
        let (gap, lead, tone) = match event {
            Event::Heading | Event::Question => ("\n", "", Some(Tone::Strong)),
            Event::Text => ("\n", "", None),
            Event::Right => ("", "✓ ", Some(Tone::Good)),
            Event::Wrong => ("", "✗ ", Some(Tone::Bad)),
            Event::Hint => ("", "Hint: ", None),
            Event::Working | Event::Answer | Event::Score => ("", "", None),
            Event::Remark => ("", "", Some(Tone::Dim)),
        };
        let wrapped = look.wrap(&look.spell(lead), &text::safe_lines(words));
        let drawn = tone.map_or(wrapped.clone(), |tone| look.paint(tone, &wrapped));
        self.emit(event, words, &format!("{gap}{drawn}"))
    }

    fn emit(&mut self, event: Event, words: &str, drawn: &str) -> Result<(), Failure> {
        match self.settings.format {
            Format::Json => self.console.print_json(&json!({ "event": event, "text": words })),
            _ => self.console.print(drawn),
        }
    }

    /// Paragraphs are wrapped anew, but one that is indented keeps its lines.
    pub(super) fn narrate(&mut self, prose: &str) -> Result<(), Failure> {
        let lines: Vec<&str> = prose.lines().collect();
        for paragraph in lines.split(|line| line.trim().is_empty()) {
            match paragraph.first() {
                None => {}
                Some(first) if first.starts_with(char::is_whitespace) => {
                    let block = paragraph.join("\n");
                    let drawn = self.look().paint(Tone::Number, text::safe_lines(&block));
                    self.emit(Event::Text, &block, &format!("\n{drawn}"))?;
                }
                Some(_) => self.say(Event::Text, &paragraph.join(" "))?,
            }
        }
        Ok(())
    }

    pub(super) fn show_example(&mut self, working: &Working) -> Result<(), Failure> {
        if self.settings.format != Format::Json {
            self.console.print("")?;
        }
        self.show_working(working)
    }

    /// `None` when the hints have run out.
    pub(super) fn give_hint(&mut self, hint: Option<&String>) -> Result<(), Failure> {
        match hint {
            Some(hint) => self.say(Event::Hint, hint),
            None => {
                self.say(Event::Remark, "There are no more hints. Type skip to see the answer.")
            }
        }
    }

    pub(super) fn show_working(&mut self, working: &Working) -> Result<(), Failure> {
        let look = self.look();
        let width = working.iter().map(|(left, _)| left.len()).max().unwrap_or(0).min(30);
        working.iter().try_for_each(|(left, right)| {
            let left = look.spell(left);
            let gap = " ".repeat(width.saturating_sub(text::width(&left)));
            let lead = format!("    {}{gap}   ", look.paint(Tone::Number, &left));
            let drawn = if right.is_empty() { lead } else { look.wrap(&lead, right) };
            self.emit(Event::Working, format!("{left}   {right}").trim_end(), drawn.trim_end())
        })
    }

    /// The next line, or `None` when the input ends. A transcript from a pipe shows it too.
    pub(super) fn listen(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        let line = self.console.ask(prompt)?;
        self.renew_budget();
        let is_unseen = !self.console.has_keyboard() && self.settings.format != Format::Json;
        if let Some(line) = line.as_ref().filter(|_| is_unseen) {
            self.console.print(format!("{prompt}{}", text::safe(line)).trim_end())?;
        }
        Ok(line.map(|line| line.trim().to_owned()))
    }

    /// Waits for a reply to a question that is asked under `rules`.
    pub(super) fn reply(&mut self, rules: Option<&RuleSet>) -> Result<Reply, Failure> {
        while let Some(line) = self.listen("answer> ")? {
            let word = line.trim_start_matches(':').split_whitespace().next().unwrap_or_default();
            match (word.to_lowercase().as_str(), rules) {
                ("hint" | "h" | "clue", _) => return Ok(Reply::Hint),
                ("skip" | "s" | "pass" | "next", _) => return Ok(Reply::Skip),
                _ if means_quit(word) => break,
                ("rules", Some(rules)) => {
                    self.say(Event::Remark, &rules.in_plain_words().join(" "))?
                }
                ("" | "help" | "?" | "rules", _) => self.say(Event::Remark, CHOICES)?,
                _ if line.starts_with(':') => {
                    self.say(Event::Remark, "Commands work once you have typed quit.")?;
                }
                _ => return Ok(Reply::Answer(line)),
            }
        }
        Ok(Reply::Quit)
    }

    /// Says what is wrong with `reply`. Advice on options is left out: they cannot be changed here.
    /// A valid reply that makes another target still goes on the board.
    pub(super) fn correct(
        &mut self,
        reply: &str,
        mark: &Mark,
        rules: &RuleSet,
        mending: Mending,
    ) -> Result<(), Failure> {
        self.stop_if_interrupted(mark)?;
        let Some(error) = mark.diagnostic() else { return Ok(()) };
        if error.kind() == ErrorKind::Syntax {
            let drawn = report::to_text(error, Source::typed(reply), self.look());
            self.emit(Event::Wrong, error.message(), &drawn)?;
            return if reply.contains(char::is_numeric) {
                Ok(())
            } else {
                self.say(Event::Remark, CHOICES)
            };
        }
        self.say(Event::Wrong, &sentence(error.message()))?;
        if let Some(expr) = mark.expr().filter(|_| error.kind() == ErrorKind::Claim) {
            // Too long an answer goes without its working.
            let steps = working::steps(expr, rules, &self.budget).unwrap_or_default();
            if steps.len() > 2 {
                self.show_working(&steps)?;
            }
        }
        let advice = match (mark.slip(), error.kind()) {
            (None, ErrorKind::Claim) => None,
            (None, ErrorKind::Rule) => {
                Some(format!("Use {}. Type rules to see what is allowed.", rules.spending()))
            }
            (Some(slip), _) if mending == Mending::Withheld && slip != Slip::Close => {
                // The mended answer follows a colon.
                error.help().and_then(|help| help.split(':').next()).map(sentence)
            }
            _ => error.help().map(sentence),
        };
        advice.map_or(Ok(()), |advice| self.say(Event::Answer, &advice))?;
        mark.valid_miss().map_or(Ok(()), |(value, expr)| self.credit(value, expr, rules))
    }

    fn stop_if_interrupted(&self, mark: &Mark) -> Result<(), Diagnostic> {
        let stop = mark.diagnostic().filter(|error| error.kind() == ErrorKind::Interrupted);
        stop.cloned().map_or(Ok(()), Err)
    }

    /// Whether an answer for `target`, made under `rules`, belongs on the board.
    fn is_for_board(&self, target: &Rational, rules: &RuleSet) -> bool {
        self.place != Place::Script && rules == self.rules() && rules.targets.contains(target)
    }

    /// Notes on the board that an answer was shown, if it belongs there.
    pub(super) fn concede(
        &mut self,
        target: &Rational,
        expr: &Expr,
        rules: &RuleSet,
    ) -> Result<(), Failure> {
        if self.is_for_board(target, rules) {
            board::keep(self, |board, _| {
                board.give(target, expr, rules);
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Puts a valid answer on the board, if it belongs there.
    pub(super) fn credit(
        &mut self,
        target: &Rational,
        expr: &Expr,
        rules: &RuleSet,
    ) -> Result<(), Failure> {
        if !self.is_for_board(target, rules) {
            return Ok(());
        }
        let entered = board::keep(self, |board, budget| board.enter(target, expr, rules, budget))?;
        match entered.filter(|entered| !matches!(entered.outcome, Outcome::NoBetter { .. })) {
            Some(entered) => {
                let news = board::announcement(target, &entered, self);
                self.say(Event::Remark, &format!("On your board, {news}"))
            }
            None => Ok(()),
        }
    }
}

/// Ctrl-C is one of the ways to leave a dialogue, and no error.
pub(super) fn ending(outcome: Result<(), Failure>) -> Result<Flow, Failure> {
    match outcome {
        Err(Failure::Diagnostic(error)) if error.kind() == ErrorKind::Interrupted => {
            Ok(Flow::Ended(Status::Interrupted))
        }
        _ => outcome.map(|()| Flow::DONE),
    }
}

pub(super) fn means_quit(word: &str) -> bool {
    let word = word.trim_start_matches(':').to_lowercase();
    matches!(word.as_str(), "quit" | "q" | "exit" | "stop")
}

/// A message with a capital and a full stop.
fn sentence(words: &str) -> String {
    let stop = if words.ends_with(['?', '!', '.']) { "" } else { "." };
    text::capitalised(words) + stop
}
