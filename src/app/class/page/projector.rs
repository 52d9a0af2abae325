//! What is shown to a whole class: a starter, and what helps the teacher to run the class board.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::page::{Formula, Page, PageCall, Problem, RuleSource, sentence, view::page_size},
    lang::{
        diagnostic::{Message, math},
        rules::{Feature, RuleSet},
        syntax::{Markup, Printer},
    },
    school::classroom::{Plan, Starter, StarterChoice},
    solve::search::{self, Outcome, Solver},
};

#[derive(Deserialize, TS)]
pub(crate) struct DrawStarter {
    plan: Plan,
    seed: u32,
}

#[derive(Serialize, TS)]
pub(crate) struct StarterView {
    formula: Formula,
    choices: Vec<OfferedValue>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct OfferedValue {
    value: String,
    is_right: bool,
    /// The misconception that gives it.
    cause: Option<String>,
}

impl PageCall for DrawStarter {
    type Reply = StarterView;

    fn call(self, page: &mut Page) -> Result<StarterView, Problem> {
        let starter =
            Starter::draw(&self.plan, self.seed.into(), &RuleSet::unrestricted(), &page.budget())?;
        let offered = |StarterChoice { value, misconception }: &StarterChoice| OfferedValue {
            value: value.to_string().replace('-', "−"),
            is_right: *value == starter.value,
            cause: misconception.map(|it| sentence(it.doing())),
        };
        // A fraction bar would give the order away.
        let printer = Printer::school(Markup::MathMl);
        let choices = starter.choices.iter().map(offered).collect();
        Ok(StarterView { formula: Formula::printed(&starter.expr, printer), choices })
    }
}

/// The targets on one page of the class board that are proved to have no answer.
#[derive(Deserialize, TS)]
pub(crate) struct ImpossibleTargets {
    page: usize,
}

impl PageCall for ImpossibleTargets {
    type Reply = Vec<String>;

    fn call(self, page: &mut Page) -> Result<Vec<String>, Problem> {
        let (rules, all) = (&*page.rules(), page.rules().targets.to_vec());
        let targets = all.chunks(page_size(all.len())).nth(self.page).unwrap_or_default();
        let outcomes = Solver::new(rules)
            .solve(targets, &search::Options::default(), &page.budget())?
            .finished()?;
        let impossible =
            targets.iter().zip(outcomes).filter(|(_, it)| matches!(it, Outcome::Impossible { .. }));
        Ok(impossible.map(|(target, _)| target.to_string()).collect())
    }
}

/// The signs of the classic puzzle that the rules in force do not allow.
#[derive(Deserialize, TS)]
pub(crate) struct LockedSigns {}

#[derive(Serialize, TS)]
pub(crate) struct LockedSign {
    name: String,
    example: Message,
    /// The rules with it allowed. They have the same name, and so the same board.
    rules: RuleSource,
}

impl PageCall for LockedSigns {
    type Reply = Vec<LockedSign>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        let (rules, classic) = (page.rules(), page.loader().preset("classic")?);
        let unlocked = |&feature: &Feature| {
            let mut rules = RuleSet::clone(&rules);
            rules.features.insert(feature, 0);
            let rules = RuleSource { name: rules.name.clone(), text: Some(rules.as_rule_file()) };
            // One sign may need another, as a recurring digit needs a point.
            page.load_rules(&rules).ok()?;
            let example = math(feature.example()).into();
            Some(LockedSign { name: feature.name().to_owned(), example, rules })
        };
        Ok(classic
            .features
            .keys()
            .filter(|&&feature| !rules.allows(feature))
            .filter_map(unlocked)
            .collect())
    }
}
