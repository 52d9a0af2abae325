//! Lesson files: TOML to a [`Lesson`], in which every exercise is known to have an answer.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use toml::{Spanned, Table};

use super::{
    Assessment, Exercise, Lesson, LessonStep,
    draft::{Drafter, list},
    exercise::ExerciseTask,
};
use crate::{
    lang::{
        answer::Working,
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind, Message, Remedy, Span},
        rules::{Loader, RuleSet, Stock, Targets, Usage, feature},
        syntax::Notation,
        toml_file::{self, Text},
    },
    school::teach::{skill::Skill, worked::Counters},
};

const FORMAT: u32 = 1;

type Key<T = Text> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    title: String,
    practice: Option<Skill>,
    rules: Key<Rules>,
    step: Vec<Spanned<StepTable>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`rules` is the name of a preset, or a table like a rule file")]
enum Rules {
    Preset(Text),
    File(Table),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StepTable {
    #[serde(default)]
    say: String,
    counters: Key,
    show: Key,
    show_game: Key,
    rules: Key<Rules>,
    digits: Key,

    value: Key,
    brackets: Key,
    to_rpn: Key,
    to_infix: Key,
    stack: Key,
    make: Key,
    next_row: Key,
    count_steps: Key,
    outlast: Key<u64>,

    after: Key<usize>,
    answer: Key,
    using: Key<Vec<Spanned<String>>>,
    notation: Key<Notation>,
    ask: Key<String>,
    hint: Key<String>,
    slips: Key<BTreeMap<String, String>>,
}

impl Lesson {
    /// A lesson that names no rules follows `rules`.
    pub fn read(
        name: &str,
        text: &str,
        rules: &RuleSet,
        loader: Loader,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let file: LessonFile = toml_file::read(text, "lesson", FORMAT)?;
        let rules = chosen(&file.rules, rules, loader)?;
        let (mut steps, mut questions) = (Vec::new(), HashSet::new());
        for table in &file.step {
            budget.check()?;
            let step = table.get_ref().step(&rules, loader, budget)?;
            if step.exercise.as_ref().is_some_and(|it| !questions.insert(it.question.to_string())) {
                return Err(Diagnostic::usage(
                    "this step asks the same question as an earlier one",
                )
                .at(table.span(), "here")
                .with_help("progress is kept by question, so word it in another way with `ask`"));
            }
            steps.push(step);
        }
        Ok(Self { name: name.to_owned(), title: file.title, practice: file.practice, steps })
    }
}

impl StepTable {
    fn step(
        &self,
        rules: &RuleSet,
        loader: Loader,
        budget: &Budget,
    ) -> Result<LessonStep, Diagnostic> {
        let mut rules = chosen(&self.rules, rules, loader)?;
        if let Some(stock) = from(&self.digits, Stock::of_digits)? {
            // With no targets, no feedback speaks of the puzzle that these rules came from.
            rules = RuleSet { stock, usage: Usage::Exactly, targets: Targets::default(), ..rules };
        }
        let drafter = Drafter { rules: &rules, budget };
        let examples = [
            from(&self.show, |text| drafter.show(text))?,
            from(&self.show_game, |corners| drafter.show_game(corners))?,
        ];
        let exercise = self.exercise(&drafter)?;
        self.check_extras(exercise.as_ref().map(|(exercise, _)| exercise))?;
        Ok(LessonStep {
            counters: from(&self.counters, Counters::read)?,
            text: self.say.trim_end().to_owned(),
            example: examples.into_iter().flatten().flatten().collect(),
            exercise: exercise.map(|(it, span)| self.finish(it, span, budget)).transpose()?,
        })
    }

    /// The step's exercise, and where the key that sets it is.
    fn exercise(&self, drafter: &Drafter<'_>) -> Result<Option<(Exercise, Span)>, Diagnostic> {
        let using = self.using.iter().flat_map(Spanned::get_ref).map(feature);
        let using = using.collect::<Result<Vec<_>, _>>()?;
        let notation = self.notation.as_ref().map_or(Notation::Auto, |it| *it.get_ref());
        let answer = || needed(&self.answer, "answer").map(Text::text);
        let kind = |key: &Key, draft: &dyn Fn(&str) -> Result<Exercise, Diagnostic>| {
            key.as_ref().map(|key| (draft(&key.get_ref().text()), key.span()))
        };
        let kinds = [
            kind(&self.value, &|text| drafter.value(text)),
            kind(&self.brackets, &|text| drafter.brackets(text)),
            kind(&self.to_rpn, &|text| drafter.in_rpn(text)),
            kind(&self.to_infix, &|text| drafter.in_infix(text)),
            kind(&self.stack, &|text| drafter.stack(text, *needed(&self.after, "after")?)),
            kind(&self.make, &|target| drafter.make(target, &answer()?, using.clone(), notation)),
            kind(&self.next_row, &|corners| drafter.next_row(corners)),
            kind(&self.count_steps, &|corners| drafter.steps(corners)),
            self.outlast.as_ref().map(|steps| {
                (answer().and_then(|it| drafter.outlast(*steps.get_ref(), &it)), steps.span())
            }),
        ];
        let mut kinds = kinds.into_iter().flatten();
        match (kinds.next(), kinds.next()) {
            (Some((_, one)), Some((_, another))) => {
                Err(Diagnostic::usage("a step has only one exercise")
                    .at(another, "this is one")
                    .at(one, "and so is this")
                    .with_help("start a new step with [[step]]"))
            }
            (Some((drafted, span)), None) => {
                Ok(Some((drafted.map_err(|error| located(&error, span.clone()))?, span.into())))
            }
            (None, _) => Ok(None),
        }
    }

    /// Refuses a key that would be ignored.
    fn check_extras(&self, exercise: Option<&Exercise>) -> Result<(), Diagnostic> {
        fn span<T>(key: &Key<T>) -> Option<Span> {
            key.as_ref().map(|key| key.span().into())
        }
        let (makes, asks) = (self.make.is_some(), exercise.is_some());
        let has_numbers =
            exercise.is_some_and(|it| matches!(it.task, ExerciseTask::Numbers { .. }));
        let extras = [
            (span(&self.after), self.stack.is_some(), "`stack`"),
            (span(&self.answer), makes || self.outlast.is_some(), "`make` or `outlast`"),
            (span(&self.using).or(span(&self.notation)).or(span(&self.digits)), makes, "`make`"),
            (span(&self.ask).or(span(&self.hint)), asks, "an exercise, such as `value`"),
            (span(&self.slips), has_numbers, "`value`, `stack`, `next-row` or `count-steps`"),
        ];
        let stray = extras
            .into_iter()
            .find_map(|(span, fits, needs)| Some((span.filter(|_| !fits)?, needs)));
        stray.map_or(Ok(()), |(span, needs)| {
            Err(Diagnostic::usage(format!("this key only goes in a step with {needs}"))
                .at(span, "here"))
        })
    }

    /// Adds the teacher's own words, and marks the exercise's own answer.
    fn finish(
        &self,
        mut exercise: Exercise,
        span: Span,
        budget: &Budget,
    ) -> Result<Exercise, Diagnostic> {
        exercise.hints.splice(..0, self.hint.iter().map(|hint| Message::from(hint.get_ref())));
        if let Some(question) = &self.ask {
            exercise.question = Message::from(question.get_ref());
        }
        if let (ExerciseTask::Numbers { slips, .. }, Some(table)) =
            (&mut exercise.task, &self.slips)
        {
            for (wrong, words) in table.get_ref() {
                let wrong = list(wrong).map_err(|error| located(&error, table.span()))?;
                slips.insert(0, (wrong, Message::from(words)));
            }
        }
        let why = match exercise.respond(&exercise.answer, &mut Working::default(), budget)? {
            Assessment::Right(_) => return Ok(exercise),
            Assessment::Unfinished => "it is not worked out".to_owned(),
            Assessment::Wrong(words, _) => words.to_string(),
            Assessment::Marked(_, attempt) => {
                attempt.mark.diagnostic().map(ToString::to_string).unwrap_or_default()
            }
        };
        budget.check()?;
        let span = self.answer.as_ref().map_or(span, |answer| answer.span().into());
        Err(Diagnostic::usage(format!("this answer would be marked wrong: {why}")).at(span, "here"))
    }
}

fn chosen(key: &Key<Rules>, otherwise: &RuleSet, loader: Loader) -> Result<RuleSet, Diagnostic> {
    let Some(key) = key else { return Ok(otherwise.clone()) };
    let rules = match key.get_ref() {
        Rules::Preset(name) if name.text().ends_with(".toml") => {
            Err(Diagnostic::usage("a lesson cannot name a rule file")
                .with_help("write its keys in a [rules] table")
                .with_remedy(Remedy::RulesOutsideLesson))
        }
        Rules::Preset(name) => loader.preset(&name.text()),
        Rules::File(table) => loader.read("lesson", &table.to_string()),
    };
    rules.map_err(|error| located(&error, key.span()))
}

fn from<T>(
    key: &Key,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<Option<T>, Diagnostic> {
    let read = |key: &Spanned<Text>| {
        read(&key.get_ref().text()).map_err(|error| located(&error, key.span()))
    };
    key.as_ref().map(read).transpose()
}

fn needed<'a, T>(key: &'a Key<T>, name: &str) -> Result<&'a T, Diagnostic> {
    let missing = || Diagnostic::usage(format!("this exercise needs the key `{name}` too"));
    key.as_ref().map(Spanned::get_ref).ok_or_else(missing)
}

/// `error`, which points into a value, as an error of the file that points at that value.
fn located(error: &Diagnostic, span: impl Into<Span>) -> Diagnostic {
    if error.kind() == ErrorKind::Interrupted {
        return error.clone();
    }
    let moved = Diagnostic::usage(error.message()).at(span, "here");
    let moved = error.help().into_iter().fold(moved, Diagnostic::with_help);
    error.remedy().into_iter().fold(moved, Diagnostic::with_remedy)
}
