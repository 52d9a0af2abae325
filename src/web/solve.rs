//! Searches for a list of targets.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    engine::{Engine, parse_command},
    rules::targets_in_words,
    view::{Formula, Problem, Reply, page_names, page_size, reply, sentence},
};
use crate::{
    app::{
        output::{
            Appearance, Format, InputMode, Output, Scope, Sink, Source,
            search::{Answers, SearchOutput},
        },
        render::{Stream, Transcript},
    },
    lang::{
        budget::Budget,
        number::Rational,
        rules::{Best, RuleSet, Stock, Targets},
    },
    solve::search::{Options, Outcome, Report},
};

/// A browser gives a worker less memory than a terminal has.
pub(super) const MEMORY: &str = "--memory=1000";

#[derive(Deserialize, Tsify)]
pub struct SolveRequest {
    /// A list, such as `0..100`.
    targets: String,
    effort: u8,
    /// Whether the plainest answer is wanted, rather than the best by the rules.
    plainest: bool,
    /// After which it gives what it has; 0 for never.
    seconds: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solved {
    summary: String,
    is_stopped: bool,
    count: usize,
    pages: Vec<String>,
    /// The first page.
    rows: SolvedRows,
}

#[derive(Serialize, Tsify)]
pub struct SolvedRows(Vec<SolvedRow>);

#[derive(Serialize, Tsify)]
struct SolvedRow {
    target: String,
    formula: Option<Formula>,
    /// What the answer spends, or why there is none.
    remark: String,
    nearest: Vec<(String, Formula)>,
}

/// How many of the rules' targets can be made.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    made: usize,
    total: usize,
    is_lower_bound: bool,
    missing: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Csv,
    Html,
    Markdown,
    Latex,
    Json,
}

#[wasm_bindgen]
impl Engine {
    /// What it shows is marked on the board as shown.
    pub fn solve(&mut self, request: Ts<SolveRequest>) -> Reply<Solved> {
        let SolveRequest { targets, effort, plainest, seconds } = request.to_rust()?;
        let (effort, timeout) = (format!("--effort={effort}"), format!("--timeout={seconds}"));
        let options = [&effort, &timeout, "--best=plainest"];
        let options = &options[..2 + usize::from(plainest)];
        let (targets, report) = self.search(&targets, options, InputMode::Prompt)?;
        let solved = Solved {
            summary: summary(&report),
            is_stopped: report.stopped.is_some(),
            count: targets.len(),
            pages: page_names(&targets),
            rows: rows(&targets, &report, 0, &self.rules()),
        };
        self.found = Some((targets, report));
        reply(solved)
    }

    /// A page of the last search's results.
    #[wasm_bindgen(js_name = solvedPage)]
    pub fn solved_page(&self, page: usize) -> Reply<SolvedRows> {
        let (targets, report) = self.found.as_ref().ok_or_else(search_again)?;
        reply(rows(targets, report, page, &self.rules()))
    }

    /// The last search's results, as the terminal would print them.
    #[wasm_bindgen(js_name = exportSolved)]
    pub fn export_solved(&self, format: Ts<ExportFormat>) -> Result<String, Problem> {
        let (targets, report) = self.found.as_ref().ok_or_else(search_again)?;
        let format = match format.to_rust()? {
            ExportFormat::Csv => Format::Csv,
            ExportFormat::Html => Format::Html,
            ExportFormat::Markdown => Format::Markdown,
            ExportFormat::Latex => Format::Latex,
            ExportFormat::Json => Format::Json,
        };
        let (rules, options) = (&*self.rules(), &Options::default());
        let answers = Answers {
            puzzle: None,
            rules,
            targets,
            options,
            report,
            listings: None,
            plainest: None,
        };
        let scope = Scope {
            rules,
            appearance: Appearance { format, ..Appearance::default() },
            mode: InputMode::Script,
            source: Source::typed(""),
            budget: &Budget::unlimited(),
        };
        let mut transcript = Transcript::default();
        transcript.show(Output::Search(SearchOutput::Answers(answers)), scope)?;
        let results =
            transcript.entries.into_iter().filter(|(stream, _)| *stream == Stream::Results);
        Ok(results.map(|(_, lines)| lines + "\n").collect())
    }

    /// It gives up after a few seconds, and shows no answer.
    pub fn reach(&mut self) -> Reply<Reach> {
        let rules = self.rules();
        if rules.targets.is_empty() || rules.stock == Stock::Anything {
            return Err(Problem::new("There is nothing to count: these rules set no puzzle."));
        }
        let (targets, report) =
            self.search(&rules.targets.to_string(), &["--timeout=5"], InputMode::Script)?;
        let missing =
            targets.iter().zip(&report.results).filter(|(_, outcome)| outcome.answer().is_none());
        let is_proved =
            missing.clone().all(|(_, outcome)| matches!(outcome, Outcome::Impossible { .. }));
        let made = targets.len() - missing.clone().count();
        let list = targets_in_words(
            &Targets::in_ranges(missing.map(|(target, _)| target.clone())).to_string(),
        );
        let missing = match (made == targets.len(), report.stopped, is_proved) {
            (true, ..) => None,
            (_, Some(_), _) => Some(
                "That is as far as a quick search gets. Solve can go on for longer.".to_owned(),
            ),
            (.., true) => Some(format!("Impossible: {list}")),
            _ => Some(format!("Not found: {list}")),
        };
        reply(Reach { made, total: targets.len(), is_lower_bound: !is_proved, missing })
    }
}

impl Engine {
    fn search(
        &mut self,
        list: &str,
        options: &[&str],
        mode: InputMode,
    ) -> Result<(Vec<Rational>, Report), Problem> {
        let list = list.trim().parse::<Targets>()?.to_string();
        let words = [&["search", &list, MEMORY], options].concat();
        let mut found = None;
        self.request(parse_command(&words, mode)?, &mut |output, _| {
            if let Output::Search(SearchOutput::Answers(answers)) = output {
                found = Some((answers.targets.to_vec(), answers.report.clone()));
            }
        })?;
        found.ok_or_else(search_again)
    }
}

fn search_again() -> Problem {
    Problem::new("Those answers are no longer here. Please search again.")
}

fn rows(targets: &[Rational], report: &Report, page: usize, rules: &RuleSet) -> SolvedRows {
    let size = page_size(targets.len());
    let rows = targets.iter().zip(&report.results).skip(page * size).take(size);
    let row = |(target, outcome): (&Rational, &Outcome)| SolvedRow {
        target: target.to_string(),
        formula: outcome.answer().map(|answer| Formula::new(&answer.expr, rules)),
        remark: match outcome {
            Outcome::Found(answer)
                if rules.best == Best::InOrder && !rules.is_in_order(&answer.expr) =>
            {
                "Not in order".to_owned()
            }
            Outcome::Found(answer) => rules.stock.counted(rules.stock.spent_by(&answer.expr)),
            Outcome::Impossible { .. } => "Impossible".to_owned(),
            Outcome::NotFound { .. } => "Not found".to_owned(),
        },
        nearest: (outcome.nearest().iter())
            .map(|near| (near.value.to_string(), Formula::new(&near.expr, rules)))
            .collect(),
    };
    SolvedRows(rows.map(row).collect())
}

fn summary(report: &Report) -> String {
    let count =
        |wanted: fn(&Outcome) -> bool| report.results.iter().filter(|it| wanted(it)).count();
    let found = count(|outcome| outcome.answer().is_some());
    let impossible = count(|outcome| matches!(outcome, Outcome::Impossible { .. }));
    let all = report.results.len();
    let mut words = vec![format!("Found {found} of {all}.")];
    words.extend((impossible > 0).then(|| format!("Proved impossible: {impossible}.")));
    words.extend(match report.stopped {
        Some(halt) => Some(sentence(&format!("the search did not finish: {halt}"))),
        None => (found + impossible < all).then(|| {
            "What was not found may still have an answer that this search cannot reach.".to_owned()
        }),
    });
    words.join(" ")
}
