//! The depth-first search through the choices that a template leaves.

mod prune;

use smallvec::SmallVec;

use super::{
    Way,
    calculator::Calculator,
    memo::{Memo, Sums},
    puzzle::FillPuzzle,
    token::{Pair, TemplateToken, spell},
    verdict::{Aim, Record, Referee, Undecided},
};
use crate::{lang::rules::Usage, solve::known::Known};

/// What keeping a way for the caller counts as, in steps. It also bounds how many are kept at once.
const WAY_STEPS: u64 = 50;

/// One thing to do at a place in the template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// Reads the token that is there.
    Keep,
    /// The index of a digit or tile.
    Piece(u8),
    /// The index of an operator.
    Operator(u8),
    Join,
    Open,
    Close,
}

/// A part of the search.
#[derive(Clone)]
pub(super) struct Path {
    /// Those that lead to it.
    choices: Vec<Choice>,
    /// How much of the whole it would be, if all choices led to equal work.
    pub share: f64,
}

impl Path {
    pub const WHOLE: Self = Self { choices: Vec::new(), share: 1.0 };
}

/// What a walk came to.
#[derive(Default)]
pub(super) struct Findings {
    /// It saturates.
    pub count: u64,
    pub undecided: u64,
    pub ways: Vec<Way>,
    /// The parts that it had no time for, in order.
    pub postponed: Vec<Path>,
}

/// One thread's search.
pub(super) struct Walker<'a> {
    puzzle: &'a FillPuzzle<'a>,
    pub aim: Aim,
    pub keeps_ways: bool,
    pub steps: u64,
    /// After this many steps, all further choices are postponed.
    pub max_steps: u64,
    memo: Memo,
    /// While this is set, the walk only notes what each line comes to.
    gathering: Option<Sums>,
    line: Vec<TemplateToken>,
    /// Its first choices are given, and the first `depth` are made.
    path: Path,
    depth: usize,
    supply: Vec<u8>,
    pairs_added: usize,
    pairs_open: usize,
    /// Lines of the right value, even with an idle pair.
    hits: u64,
    found: Findings,
}

impl<'a> Walker<'a> {
    pub fn new(puzzle: &'a FillPuzzle<'a>) -> Self {
        Self {
            puzzle,
            aim: Aim::Every,
            keeps_ways: false,
            steps: 0,
            max_steps: 0,
            memo: Memo::default(),
            gathering: None,
            line: Vec::new(),
            path: Path::WHOLE,
            depth: 0,
            supply: puzzle.supply.clone(),
            pairs_added: 0,
            pairs_open: 0,
            hits: 0,
            found: Findings::default(),
        }
    }

    /// Searches all that begins with `path`, as far as the steps allow.
    pub fn walk(&mut self, path: &Path) -> Findings {
        self.path.clone_from(path);
        self.line.clear();
        self.walk_from(0, &mut Calculator::new(self.puzzle.has_remainders));
        std::mem::take(&mut self.found)
    }

    /// Reads on from token `at` to the next choice, or to the end.
    fn walk_from(&mut self, mut at: usize, calculator: &mut Calculator) -> Option<()> {
        loop {
            let token = self.puzzle.tokens[at];
            let bracket = self.bracket_before(at, calculator);
            if token.is_hole() || bracket.is_some() {
                self.branch(at, calculator, bracket);
                return None;
            }
            self.read(token, calculator)?;
            if token == TemplateToken::End {
                return self.finish(calculator);
            }
            at += 1;
        }
    }

    #[inline]
    fn read(&mut self, token: TemplateToken, calculator: &mut Calculator) -> Option<()> {
        self.steps += 1;
        self.line.push(token);
        calculator.read(token)
    }

    /// The bracket that may be added before token `at`.
    #[inline]
    fn bracket_before(&self, at: usize, calculator: &Calculator) -> Option<Choice> {
        let FillPuzzle { tokens, ahead, options, .. } = self.puzzle;
        if self.pairs_added < options.brackets && calculator.awaits_operand() {
            let mut opened = calculator.clone();
            opened.read(TemplateToken::Open(Pair::Added))?;
            return (opened.operators_owed() <= ahead[at].operators).then_some(Choice::Open);
        }
        let may_close = self.pairs_open > 0 && tokens[at].follows_value();
        (may_close && calculator.is_in_added_pair()).then_some(Choice::Close)
    }

    fn branch(&mut self, at: usize, calculator: &Calculator, bracket: Option<Choice>) {
        if let Some(&given) = self.path.choices.get(self.depth) {
            self.choose(given, at, calculator);
        } else if self.gathering.is_some() {
            self.try_each(at, calculator, bracket);
        } else {
            self.try_each_unless_known(at, calculator, bracket);
        }
    }

    fn try_each(&mut self, at: usize, calculator: &Calculator, bracket: Option<Choice>) {
        let (choices, share) = (self.choices(at, calculator, bracket), self.path.share);
        self.path.share /= choices.len() as f64;
        for choice in choices {
            self.path.choices.push(choice);
            if self.steps < self.max_steps || self.gathering.is_some() {
                self.choose(choice, at, calculator);
            } else {
                self.found.postponed.push(self.path.clone());
            }
            self.path.choices.pop();
        }
        self.path.share = share;
    }

    fn follows_digit(&self) -> bool {
        self.line.last().is_some_and(|last| last.is_digit())
    }

    fn choices(
        &mut self,
        at: usize,
        calculator: &Calculator,
        bracket: Option<Choice>,
    ) -> SmallVec<[Choice; 12]> {
        let FillPuzzle { tokens, operators, options, .. } = self.puzzle;
        let mut choices = SmallVec::new();
        match tokens[at] {
            TemplateToken::Blank => {
                let left = (0..).zip(&self.supply).filter(|(_, count)| **count > 0);
                choices.extend(left.map(|(index, _)| Choice::Piece(index)));
                if self.should_try_largest_first(at, calculator) {
                    choices.reverse();
                }
            }
            TemplateToken::Sign => {
                choices.extend((0..operators.len() as u8).map(Choice::Operator));
                if options.join && self.follows_digit() && tokens[at + 1].is_digit() {
                    choices.push(Choice::Join);
                }
            }
            TemplateToken::Comma
            | TemplateToken::Close(_)
            | TemplateToken::Equals
            | TemplateToken::End
                if bracket.is_some() => {}
            _ => choices.push(Choice::Keep),
        }
        choices.extend(bracket);
        choices
    }

    /// Makes a choice at token `at`, searches what follows, and takes the choice back.
    fn choose(&mut self, choice: Choice, at: usize, calculator: &Calculator) {
        let FillPuzzle { tokens, operators, pieces, options, .. } = self.puzzle;
        let before = (self.line.len(), self.pairs_added, self.pairs_open);
        let spent = u8::from(options.usage != Usage::Any);
        let (token, next) = match choice {
            Choice::Keep => (Some(tokens[at]), at + 1),
            Choice::Piece(index) => {
                self.supply[usize::from(index)] -= spent;
                (Some(TemplateToken::Piece(pieces[usize::from(index)])), at + 1)
            }
            Choice::Operator(index) => {
                (Some(TemplateToken::Infix(operators[usize::from(index)])), at + 1)
            }
            Choice::Join => (None, at + 1),
            Choice::Open => {
                (self.pairs_added, self.pairs_open) = (self.pairs_added + 1, self.pairs_open + 1);
                (Some(TemplateToken::Open(Pair::Added)), at)
            }
            Choice::Close => {
                self.pairs_open -= 1;
                (Some(TemplateToken::Close(Pair::Added)), at)
            }
        };
        let calculator = &mut calculator.clone();
        self.depth += 1;
        if token.is_none_or(|token| self.read(token, calculator).is_some()) {
            self.walk_from(next, calculator);
        }
        self.depth -= 1;
        if let Choice::Piece(index) = choice {
            self.supply[usize::from(index)] += spent;
        }
        self.line.truncate(before.0);
        (self.pairs_added, self.pairs_open) = (before.1, before.2);
    }

    fn finish(&mut self, calculator: &Calculator) -> Option<()> {
        if let Some(sums) = &mut self.gathering {
            sums.add(calculator.value()?.exact().filter(|_| calculator.is_exact()));
            return Some(());
        }
        let range = calculator.value().filter(|&range| self.aim.may_be_met_by(range))?;
        if self.take_line(calculator, range).is_err() {
            self.found.undecided += 1;
        }
        Some(())
    }

    fn take_line(&mut self, calculator: &Calculator, range: Known) -> Result<(), Undecided> {
        let mut referee = Referee { budget: self.puzzle.budget, steps: &mut self.steps };
        let Some(value) = referee.value(&self.line, calculator)? else { return Ok(()) };
        if !referee.meets(&self.aim, &value)? {
            return Ok(());
        }
        let mut simpler = referee.without_idle_pair(&self.line, range, &value)?;
        if let Aim::Beyond(_, record) = &mut self.aim {
            let mut line = self.line.clone();
            while let Some(shorter) = simpler {
                (simpler, line) = (referee.without_idle_pair(&shorter, range, &value)?, shorter);
            }
            *record = Some(Record { way: Way { infix: spell(&line), value }, range });
            return Ok(());
        }
        self.hits = self.hits.wrapping_add(1);
        if simpler.is_none() {
            self.found.count = self.found.count.saturating_add(1);
            if self.keeps_ways {
                self.steps += WAY_STEPS;
                self.found.ways.push(Way { infix: spell(&self.line), value });
            }
        }
        Ok(())
    }
}
