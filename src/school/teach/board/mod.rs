//! The board: a player's answers to the targets of one puzzle.
//!
//! A board stores text and no verdicts. Each answer is judged again by the rules in force whenever
//! it is looked at, and none is ever dropped, so rules can change without loss or a stale verdict.

mod file;

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::Diagnostic,
        eval,
        number::{Number, Rational},
        rules::RuleSet,
        syntax::{Dialect, Expr, Notation, Reader},
    },
    solve::search::Shape,
};

/// The answers to each target in infix, oldest first.
type Answers = BTreeMap<Rational, Vec<String>>;

/// Past this many answers to one target, only a better one is stored.
const MAX_WAYS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    /// The puzzle in words, for whoever reads the file.
    puzzle: String,
    own: Answers,
    given: Answers,
    /// The furthest hint seen for each target.
    hints: BTreeMap<Rational, u8>,
}

/// Who found an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FoundBy {
    Own,
    /// Shown by a search or a last hint.
    Given,
}

/// Stored answers, as the rules in force judge them.
#[derive(Debug, Default)]
pub(crate) struct Standing {
    /// Of two that are equally good, the older.
    pub best: BTreeMap<Rational, Expr>,
    /// Every answer that counts, oldest first.
    pub ways: BTreeMap<Rational, Vec<Expr>>,
    pub set_aside: Vec<SetAside>,
}

/// A stored answer that does not count under the rules in force.
#[derive(Debug)]
pub(crate) struct SetAside {
    pub target: Rational,
    pub text: String,
    pub why: Diagnostic,
}

/// What became of a right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    New,
    Better {
        than: Expr,
    },
    /// No better than `best`, but the player's way number `count`, and not just a rearrangement.
    AnotherWay {
        best: Expr,
        count: usize,
    },
    NoBetter {
        than: Expr,
    },
    /// The player had been shown it.
    Copied,
}

impl Placing {
    /// Whether the answer adds to what the player has found.
    pub fn counts(&self) -> bool {
        !matches!(self, Self::NoBetter { .. } | Self::Copied)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entered {
    pub placing: Placing,
    /// How many targets the player has made, after this.
    pub solved: usize,
}

impl Board {
    pub fn puzzle(&self) -> &str {
        &self.puzzle
    }

    /// How many targets have a stored answer, which has not been judged.
    pub fn stored(&self, origin: FoundBy) -> usize {
        self.answers(origin).len()
    }

    pub fn standing(
        &self,
        origin: FoundBy,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Standing, Stop> {
        let mut standing = Standing::default();
        for (target, texts) in self.answers(origin) {
            let mut valid = Vec::new();
            for text in texts {
                let judged = stored_answer(text, target, rules, budget);
                // An answer whose judging was cut short is not a wrong one.
                budget.check()?;
                match judged {
                    Ok(expr) => valid.push(expr),
                    Err(why) => {
                        let (target, text) = (target.clone(), text.clone());
                        standing.set_aside.push(SetAside { target, text, why });
                    }
                }
            }
            if let Some(best) = valid.iter().min_by_key(|expr| rules.cost(expr)) {
                standing.best.insert(target.clone(), best.clone());
                standing.ways.insert(target.clone(), valid);
            }
        }
        Ok(standing)
    }

    /// Offers an answer of the player's own, which is stored if it is their best so far, or a new way.
    pub fn enter(
        &mut self,
        target: &Rational,
        expr: &Expr,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Entered, Diagnostic> {
        let text = expr.to_string();
        // Only what reads back may be reported as saved. The labels would point into `text`.
        stored_answer(&text, target, rules, budget)
            .map_err(|error| Diagnostic::new(error.kind(), error.message()))?;
        let Standing { mut best, ways, .. } = self.standing(FoundBy::Own, rules, budget)?;
        let known: BTreeSet<_> = ways.get(target).into_iter().flatten().map(shape).collect();
        let is_given = self.has_given(target, expr, rules);
        let placing = match best.get(target).cloned() {
            Some(than) if rules.cost(&than) <= rules.cost(expr) => {
                if is_given || known.contains(&shape(expr)) {
                    Placing::NoBetter { than }
                } else {
                    Placing::AnotherWay { best: than, count: known.len() + 1 }
                }
            }
            _ if is_given => Placing::Copied,
            Some(than) => Placing::Better { than },
            None => Placing::New,
        };
        if matches!(
            placing,
            Placing::New | Placing::Better { .. } | Placing::AnotherWay { count: ..=MAX_WAYS, .. }
        ) {
            best.entry(target.clone()).or_insert_with(|| expr.clone());
            add(&mut self.own, target, text);
            self.name(rules);
        }
        Ok(Entered { placing, solved: best.len() })
    }

    /// Notes that the player has been shown `expr`.
    pub fn give(&mut self, target: &Rational, expr: &Expr, rules: &RuleSet) {
        add(&mut self.given, target, expr.to_string());
        self.name(rules);
    }

    /// 0 if no hint has been seen.
    pub fn hints_seen(&self, target: &Rational) -> u8 {
        self.hints.get(target).copied().unwrap_or(0)
    }

    pub fn see_hint(&mut self, target: &Rational, step: u8, rules: &RuleSet) {
        self.hints.insert(target.clone(), step.max(self.hints_seen(target)));
        self.name(rules);
    }

    /// Adds all that `other` holds.
    pub fn absorb(&mut self, other: Self) {
        for (ours, theirs) in [(&mut self.own, other.own), (&mut self.given, other.given)] {
            for (target, texts) in theirs {
                texts.into_iter().for_each(|text| add(ours, &target, text));
            }
        }
        for (target, step) in other.hints {
            let seen = self.hints.entry(target).or_default();
            *seen = step.max(*seen);
        }
        self.puzzle = other.puzzle;
    }

    fn name(&mut self, rules: &RuleSet) {
        self.puzzle = puzzle(rules);
    }

    fn answers(&self, origin: FoundBy) -> &Answers {
        match origin {
            FoundBy::Own => &self.own,
            FoundBy::Given => &self.given,
        }
    }

    /// Turning `4+4!` into `4!+4` does not make a shown answer the player's own.
    fn has_given(&self, target: &Rational, expr: &Expr, rules: &RuleSet) -> bool {
        let mut shown = self.given.get(target).into_iter().flatten();
        shown.any(|text| read(text, rules).is_ok_and(|shown| shown.has_the_items_of(expr)))
    }
}

/// Equal for two answers that are the same way, but for their arrangement.
pub(crate) fn shape(expr: &Expr) -> Option<Shape> {
    Shape::of(expr.items())
}

fn add(answers: &mut Answers, target: &Rational, text: String) {
    let texts = answers.entry(target.clone()).or_default();
    if !texts.contains(&text) {
        texts.push(text);
    }
}

/// "classic: at most four 4s".
pub(crate) fn puzzle(rules: &RuleSet) -> String {
    format!("{}: {}", rules.name, rules.spending())
}

/// Printed infix has one meaning whatever the rules are, and this dialect gives it.
fn read(text: &str, rules: &RuleSet) -> Result<Expr, Diagnostic> {
    let dialect = Dialect { double_factorial: true, spends_leading_zero: true, ..rules.dialect() };
    Ok(Reader { notation: Notation::Infix, ..Reader::new(dialect) }.expression(text)?.expr)
}

/// The stored answer `text`, if it makes `target` under `rules`.
pub(crate) fn stored_answer(
    text: &str,
    target: &Rational,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Expr, Diagnostic> {
    if !rules.targets.contains(target) {
        return Err(Diagnostic::rule(format!("{target} is not one of the targets")));
    }
    let expr = read(text, rules)?;
    let result = eval::judge(&expr, &*rules.for_target(target)?, budget)?;
    eval::check_answer(&expr, &result, &Number::rational(target.clone()), budget)?;
    Ok(expr)
}
