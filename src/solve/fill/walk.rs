//! The depth-first search through the choices that a template leaves.

use smallvec::SmallVec;

use super::{
    Extreme, Options, Template, Way,
    calculator::Calculator,
    error::FillError,
    memo::{Key, Memo},
    token::{Pair, Token, spell},
    verdict::{Aim, Record, Referee, Undecided},
};
use crate::{
    lang::{budget::Budget, operator::Operator, rules::Usage},
    solve::known::Known,
};

/// With fewer holes left, trying them costs less than a look at the memo or at the range ahead.
const MIN_HOLES_TO_PRUNE: usize = 3;

/// What keeping a way for the caller counts as, in steps. It also bounds how many are kept at once.
const WAY_STEPS: u64 = 50;

/// What the template still has, from one token on.
#[derive(Clone, Copy, Default)]
struct Ahead {
    holes: usize,
    signs: usize,
    /// Those before the next `=`.
    operators: usize,
}

/// A template and its options, as every walk shares them.
pub(super) struct Puzzle<'a> {
    tokens: &'a [Token],
    ahead: Vec<Ahead>,
    operators: Vec<Operator>,
    /// The different digits or tiles, rising, and how many there are of each.
    pieces: Vec<u64>,
    supply: Vec<u8>,
    has_remainders: bool,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

impl<'a> Puzzle<'a> {
    pub fn new(
        template: &'a Template,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self, FillError> {
        let tokens = &template.tokens[..];
        let mut ahead = vec![Ahead::default(); tokens.len() + 1];
        for (at, &token) in tokens.iter().enumerate().rev() {
            let Ahead { holes, signs, operators } = ahead[at + 1];
            ahead[at] = Ahead {
                holes: holes + usize::from(token.is_hole()),
                signs: signs + usize::from(token == Token::Sign),
                operators: match token {
                    Token::Equals => 0,
                    _ => operators + usize::from(token.is_operator()),
                },
            };
        }
        let mut operators = Vec::new();
        for operator in &options.operators {
            operators.extend(Some(*operator).filter(|one| !operators.contains(one)));
        }
        let mut all = options.stock.pieces();
        all.sort_unstable();
        let (pieces, supply) = all.chunk_by(u64::eq).map(|run| (run[0], run.len() as u8)).unzip();
        let has_remainders = operators.contains(&Operator::Modulo)
            || tokens.contains(&Token::Infix(Operator::Modulo));
        let puzzle =
            Self { tokens, ahead, operators, pieces, supply, has_remainders, options, budget };
        puzzle.check(all.len())?;
        Ok(puzzle)
    }

    fn check(&self, pieces: usize) -> Result<(), FillError> {
        let Ahead { holes, signs, .. } = self.ahead[0];
        let (blanks, Options { join, usage, stock, .. }) = (holes - signs, self.options);
        if signs > 0 && self.operators.is_empty() && !join {
            return Err(FillError::NoOperators);
        }
        if *usage != Usage::Any && blanks > pieces || *usage == Usage::Exactly && blanks < pieces {
            return Err(FillError::WrongNumberOfPieces { blanks, pieces, noun: stock.noun() });
        }
        let touches = |other: Token| {
            other.is_digit() || other == Token::Point || other == Token::Sign && *join
        };
        let has_touching_blank = self.tokens.windows(2).any(|pair| {
            pair[0] == Token::Blank && touches(pair[1])
                || pair[1] == Token::Blank && touches(pair[0])
        });
        if has_touching_blank && self.pieces.last() > Some(&9) {
            return Err(FillError::TilesTouch);
        }
        Ok(())
    }
}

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

/// The choices that lead to a part of the search.
pub(super) type Path = Vec<Choice>;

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
    puzzle: &'a Puzzle<'a>,
    pub aim: Aim,
    pub keeps_ways: bool,
    pub steps: u64,
    /// After this many steps, all further choices are postponed.
    pub max_steps: u64,
    memo: Memo,
    line: Vec<Token>,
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
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self {
            puzzle,
            aim: Aim::Every,
            keeps_ways: false,
            steps: 0,
            max_steps: 0,
            memo: Memo::default(),
            line: Vec::new(),
            path: Path::new(),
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
            if token == Token::End {
                return self.finish(calculator);
            }
            at += 1;
        }
    }

    #[inline]
    fn read(&mut self, token: Token, calculator: &mut Calculator) -> Option<()> {
        self.steps += 1;
        self.line.push(token);
        calculator.read(token)
    }

    /// The bracket that may be added before token `at`.
    #[inline]
    fn bracket_before(&self, at: usize, calculator: &Calculator) -> Option<Choice> {
        let Puzzle { tokens, ahead, options, .. } = self.puzzle;
        if self.pairs_added < options.brackets && calculator.awaits_operand() {
            let mut opened = calculator.clone();
            opened.read(Token::Open(Pair::Added))?;
            return (opened.operators_owed() <= ahead[at].operators).then_some(Choice::Open);
        }
        let may_close = self.pairs_open > 0 && tokens[at].follows_value();
        (may_close && calculator.is_in_added_pair()).then_some(Choice::Close)
    }

    fn branch(&mut self, at: usize, calculator: &Calculator, bracket: Option<Choice>) {
        let Puzzle { ahead, options, .. } = self.puzzle;
        if let Some(&given) = self.path.get(self.depth) {
            return self.choose(given, at, calculator);
        }
        let mut key = None;
        if ahead[at].holes >= MIN_HOLES_TO_PRUNE {
            if calculator.is_exact() {
                // Whether a `?` can join depends on the bracket that may stand before it.
                let follows_digit = self.line.last().is_some_and(|last| last.is_digit());
                let state =
                    Key::of(&(at, calculator, &self.supply, self.pairs_added, follows_digit));
                if let Some(ways) = self.memo.ways_from(&state) {
                    self.hits = self.hits.wrapping_add(ways);
                    self.found.count = self.found.count.saturating_add(ways);
                    return;
                }
                key = Some(state);
            }
            if !self.is_promising(at, calculator) {
                return;
            }
        }
        let (hits, count) = (self.hits, self.found.count);
        let (undecided, postponed) = (self.found.undecided, self.found.postponed.len());
        for choice in self.choices(at, calculator, bracket) {
            self.path.push(choice);
            if self.steps < self.max_steps {
                self.choose(choice, at, calculator);
            } else {
                self.found.postponed.push(self.path.clone());
            }
            self.path.pop();
        }
        let is_settled =
            (undecided, postponed) == (self.found.undecided, self.found.postponed.len());
        // Whether a pair is idle depends on the whole line, which the state does not hold.
        let only_counts = !self.keeps_ways && options.brackets == 0 && self.found.count < u64::MAX;
        if let Some(key) = key.filter(|_| is_settled && (only_counts || self.hits == hits)) {
            self.memo.record(key, self.found.count - count);
        }
    }

    fn choices(
        &mut self,
        at: usize,
        calculator: &Calculator,
        bracket: Option<Choice>,
    ) -> SmallVec<[Choice; 12]> {
        let Puzzle { tokens, operators, options, .. } = self.puzzle;
        let mut choices = SmallVec::new();
        match tokens[at] {
            Token::Blank => {
                let left = (0..).zip(&self.supply).filter(|(_, count)| **count > 0);
                choices.extend(left.map(|(index, _)| Choice::Piece(index)));
                if self.should_try_largest_first(at, calculator) {
                    choices.reverse();
                }
            }
            Token::Sign => {
                choices.extend((0..operators.len() as u8).map(Choice::Operator));
                let follows_digit = self.line.last().is_some_and(|last| last.is_digit());
                if options.join && follows_digit && tokens[at + 1].is_digit() {
                    choices.push(Choice::Join);
                }
            }
            Token::Comma | Token::Close(_) | Token::Equals | Token::End if bracket.is_some() => {}
            _ => choices.push(Choice::Keep),
        }
        choices.extend(bracket);
        choices
    }

    /// Makes a choice at token `at`, searches what follows, and takes the choice back.
    fn choose(&mut self, choice: Choice, at: usize, calculator: &Calculator) {
        let Puzzle { tokens, operators, pieces, options, .. } = self.puzzle;
        let before = (self.line.len(), self.pairs_added, self.pairs_open);
        let spent = u8::from(options.usage != Usage::Any);
        let (token, next) = match choice {
            Choice::Keep => (Some(tokens[at]), at + 1),
            Choice::Piece(index) => {
                self.supply[usize::from(index)] -= spent;
                (Some(Token::Piece(pieces[usize::from(index)])), at + 1)
            }
            Choice::Operator(index) => (Some(Token::Infix(operators[usize::from(index)])), at + 1),
            Choice::Join => (None, at + 1),
            Choice::Open => {
                (self.pairs_added, self.pairs_open) = (self.pairs_added + 1, self.pairs_open + 1);
                (Some(Token::Open(Pair::Added)), at)
            }
            Choice::Close => {
                self.pairs_open -= 1;
                (Some(Token::Close(Pair::Added)), at)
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

    /// Whether only digits are left to choose from token `at` on.
    fn has_fixed_shape(&self, at: usize) -> bool {
        let Puzzle { ahead, options, .. } = self.puzzle;
        ahead[at].signs == 0 && self.pairs_open == 0 && self.pairs_added == options.brackets
    }

    /// The least and the greatest piece that is left.
    fn piece_bounds(&self) -> Option<[Known; 2]> {
        let least = self.supply.iter().position(|&count| count > 0)?;
        let greatest = self.supply.iter().rposition(|&count| count > 0)?;
        Some([least, greatest].map(|index| self.puzzle.pieces[index].into()))
    }

    /// The range of the whole line, with any of `pieces` in each blank from token `at` on.
    fn range_ahead(
        &mut self,
        at: usize,
        mut calculator: Calculator,
        pieces: Known,
    ) -> Option<Known> {
        for &token in &self.puzzle.tokens[at..] {
            self.steps += 1;
            if token == Token::Blank {
                calculator.read_piece(pieces)
            } else {
                calculator.read(token)
            }?;
        }
        calculator.value()
    }

    fn is_promising(&mut self, at: usize, calculator: &Calculator) -> bool {
        let bounds = self.piece_bounds().filter(|_| self.has_fixed_shape(at));
        let Some([least, greatest]) = bounds else { return true };
        let range = self.range_ahead(at, calculator.clone(), least.hull(greatest));
        range.is_some_and(|range| self.aim.may_be_met_by(range))
    }

    /// A good record prunes more, so the search for one starts where the range looks best.
    fn should_try_largest_first(&mut self, at: usize, calculator: &Calculator) -> bool {
        let (&Aim::Beyond(extreme, _), Some([least, greatest])) = (&self.aim, self.piece_bounds())
        else {
            return false;
        };
        if !self.has_fixed_shape(at) || self.puzzle.ahead[at].holes < MIN_HOLES_TO_PRUNE {
            return extreme == Extreme::Greatest;
        }
        let [with_least, with_greatest] = [least, greatest].map(|piece| {
            let mut calculator = calculator.clone();
            calculator.read_piece(piece)?;
            let range = self.range_ahead(at + 1, calculator, least.hull(greatest))?.interval();
            Some(if extreme == Extreme::Greatest { range.high } else { -range.low })
        });
        with_greatest > with_least
    }

    fn finish(&mut self, calculator: &Calculator) -> Option<()> {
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
