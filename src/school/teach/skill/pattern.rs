//! The shapes of questions, and the drawing of numbers for them.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::{Difficulty, Skill};
use crate::{
    lang::{
        operator::Operator::{self, *},
        syntax::{Dialect, Expr, Item, Literal, Notation, Reader, misreading::Misconception},
    },
    school::teach::dice::Dice,
};

/// The short, medium and long patterns of a skill. Each capital is a number, from [`draw_number`].
///
/// A check-up takes the first pattern that can catch a misconception, so that one leaves the least
/// room for any other.
fn patterns(skill: Skill) -> [&'static str; 3] {
    match skill {
        Skill::TwoOperations => [
            "N+S*S L-S*S N+L/S L-L/S",
            "S*S+S*S S*S-L/S L-S*S-N N+L/S-N L/S+S*S",
            "N+S*S+L/S L-S*S-L/S N+S*S-S*S S*S+L/S-N",
        ],
        Skill::EqualPriority => {
            ["L/S*S L-N+N", "L/S*S+N L-N+N-N L/S*S-N L-N-N+N", "L/S*S/S L-N+N-N+N N+L/S*S L-S*S+N"]
        }
        Skill::Brackets => [
            "(N+N)*S S*(N-N) L-(N+N) (L-N)/S L/(S+S)",
            "S*(N+N)-N (L+L)/S+N L-(N-N)*S N+L/(N-N)",
            "(N+N)*(N-N) (L-N)/(S+S) S*(N+S*S) (L-S*S)*S",
        ],
        Skill::NestedBrackets => [
            "S*(L-(N+N)) L-(N-(N-N))",
            "S*(L-(N-N))-N (L-(N+N))/S+N S*(N+S*(N-N))",
            "L-S*(N-(N-N))+N (L-(N+N))*(N-N) ((N+N)*S-N)*S",
        ],
        Skill::Powers => [
            "B^2+N N+B^2 L-B^2 S*B^2",
            "B^2+B^2 N+S*B^2 C^3-N (N-N)^2+N",
            "C^3+B^2-N L-B^2*S+N S*(B^2-N) (N+N)^2-C^3",
        ],
        Skill::Roots => [
            "sqrt(Q+L) sqrt(Q)+S*S L-sqrt(Q) S*sqrt(Q)",
            "sqrt(Q+L)+N S*sqrt(Q+L) sqrt(Q)+sqrt(Q)*S",
            "S*sqrt(Q+L)-N sqrt(Q+S*S)+N (sqrt(Q)+N)*S",
        ],
        Skill::Negatives => [
            "-B^2+L -N+S*S N+S*-S",
            "-B^2-N (-B)^2-N L/-S+N -S*(N-N)",
            "-B^2+S*S -B^2*S+N N--S*-S (N-L)/-S+N",
        ],
        Skill::FractionBars => [
            "(L+L)/S (L-N)/S L/(S+S)",
            "N+(L+L)/S (L+N)/(N-N) L/(N-N)+N",
            "(L+S*S)/S+N (S*S+L)/(N-N) L-(L+L)/(S+S)",
        ],
        Skill::Rpn => [
            "N+S*S (N+N)*S L-N+N L/S-N",
            "S*S+S*S (N-N)*S+N L-(N+N) N+L/S-N",
            "(N+N)*(N-N) S*(L-(N+N)) (L-N)/(S+S)+N",
        ],
    }
}

fn draw_number(letter: char, difficulty: Difficulty, dice: &mut Dice) -> i64 {
    let (least, most) = match letter {
        // A small factor or divisor.
        'S' => (2, [6, 9, 12]),
        // A number to add or take away.
        'N' => (1, [10, 15, 25]),
        // A larger one, to divide or to take from.
        'L' => (8, [40, 60, 100]),
        // One to cube.
        'C' => (2, [3, 4, 5]),
        // One to square, which `Q` then does.
        _ => (2, [6, 9, 12]),
    };
    let number = least + dice.below(most[difficulty as usize] - least + 1);
    (if letter == 'Q' { number * number } else { number }) as i64
}

#[derive(Clone, Copy)]
enum PatternStep {
    /// The number for the letter with this index.
    Drawn(usize),
    Exponent(i64),
    Apply(Operator),
}

pub(super) struct Pattern {
    letters: Vec<char>,
    /// In postfix order.
    steps: Vec<PatternStep>,
    misreadings: Vec<(Misconception, Vec<PatternStep>)>,
    allows_negatives: bool,
}

/// While a pattern is parsed and misread, its letters are the numbers from this one up.
const FIRST_LETTER: usize = 100;

impl Pattern {
    pub fn all(skill: Skill, length: Difficulty) -> &'static [Self] {
        static READ: [[OnceLock<Vec<Pattern>>; 3]; Skill::ALL.len()] =
            [const { [const { OnceLock::new() }; 3] }; Skill::ALL.len()];
        READ[skill as usize][length as usize].get_or_init(|| {
            let read = |text| Self::read(text, skill).expect("every pattern is infix");
            patterns(skill)[length as usize].split(' ').map(read).collect()
        })
    }

    fn read(text: &str, skill: Skill) -> Option<Self> {
        let letters = Vec::from_iter(text.chars().filter(char::is_ascii_uppercase));
        let numbered =
            (FIRST_LETTER..).take(letters.len()).fold(text.to_owned(), |text, number| {
                text.replacen(|c: char| c.is_ascii_uppercase(), &number.to_string(), 1)
            });
        let reader = Reader { notation: Notation::Infix, ..Reader::new(Dialect::default()) };
        let expr = Expr::from_postfix(reader.expression(&numbered).ok()?.expr.items().cloned())?;
        let step = |item: &Item| match item {
            Item::Operator(operator) => Some(PatternStep::Apply(*operator)),
            Item::Literal(literal) => {
                let number: usize = literal.to_string().parse().ok()?;
                Some(
                    number
                        .checked_sub(FIRST_LETTER)
                        .map_or(PatternStep::Exponent(number as i64), PatternStep::Drawn),
                )
            }
        };
        let steps = |expr: &Expr| expr.items().map(step).collect::<Option<Vec<_>>>();
        let misread =
            expr.misreadings().into_iter().map(|it| Some((it.misconception, steps(&it.expr)?)));
        Some(Self {
            letters,
            steps: steps(&expr)?,
            misreadings: misread.collect::<Option<_>>()?,
            allows_negatives: skill == Skill::Negatives,
        })
    }

    pub fn can_catch(&self, misconception: Misconception) -> bool {
        self.misreadings.iter().any(|(own, _)| *own == misconception)
    }

    /// The tests show that every pattern is soon filled.
    pub fn draw(
        &self,
        caught: Option<Misconception>,
        numbers: Difficulty,
        dice: &mut Dice,
    ) -> Expr {
        loop {
            if let Some(expr) = self.try_numbers(caught, numbers, dice) {
                return expr;
            }
        }
    }

    pub fn try_numbers(
        &self,
        caught: Option<Misconception>,
        difficulty: Difficulty,
        dice: &mut Dice,
    ) -> Option<Expr> {
        let mut numbers: SmallVec<[i64; 8]> = SmallVec::new();
        for &letter in &self.letters {
            let number = draw_number(letter, difficulty, dice);
            // A repeated number would make it unclear which step a pupil means.
            numbers.push(Some(number).filter(|number| !numbers.contains(number))?);
        }
        let most = [100, 150, 300][difficulty as usize];
        let is_signed_well = |value: i64| value > 0 || self.allows_negatives && value != 0;
        let right = value(&self.steps, &numbers, &|operator, operands, value| {
            is_signed_well(value) && value.abs() <= most && is_mental(operator, operands, value)
        })?;
        if let Some(caught) = caught {
            // A pupil who met a fraction or a negative number would suspect their own method.
            let (_, steps) = self.misreadings.iter().find(|(own, _)| *own == caught)?;
            let wrong =
                value(steps, &numbers, &|_, _, it| is_signed_well(it) && it.abs() <= 2 * most)?;
            let mut others = self.misreadings.iter().filter(|(own, _)| *own != caught);
            let is_shared = |(_, steps): &(_, Vec<PatternStep>)| {
                value(steps, &numbers, &|_, _, _| true) == Some(wrong)
            };
            if wrong == right || others.any(is_shared) {
                return None;
            }
        }
        let literal = |number: i64| Item::Literal(Literal::whole(number.unsigned_abs()));
        Expr::from_postfix(self.steps.iter().map(|step| match *step {
            PatternStep::Drawn(index) => literal(numbers[index]),
            PatternStep::Exponent(number) => literal(number),
            PatternStep::Apply(operator) => Item::Operator(operator),
        }))
    }
}

/// Whether a step is worth asking, and is in the times tables or near them.
fn is_mental(operator: Operator, operands: [i64; 2], value: i64) -> bool {
    let [left, right] = operands.map(i64::abs);
    let is_fact = |one: i64, other: i64| (2..=12).contains(&one.min(other)) && one.max(other) <= 25;
    match operator {
        Multiply => is_fact(left, right),
        Divide => is_fact(right, value.abs()),
        Power => left > 1,
        _ => true,
    }
}

/// The value of `steps`, if each is whole and `is_wanted`, given its operator, operands and value.
fn value(
    steps: &[PatternStep],
    numbers: &[i64],
    is_wanted: &dyn Fn(Operator, [i64; 2], i64) -> bool,
) -> Option<i64> {
    let mut stack: SmallVec<[i64; 8]> = SmallVec::new();
    for step in steps {
        let value = match *step {
            PatternStep::Drawn(index) => numbers[index],
            PatternStep::Exponent(number) => number,
            PatternStep::Apply(operator) => {
                let right = stack.pop()?;
                let left = if operator.arity() == 2 { stack.pop()? } else { 0 };
                let value = match operator {
                    Add => left.checked_add(right),
                    Subtract | Negate => left.checked_sub(right),
                    Multiply => left.checked_mul(right),
                    Divide => left.checked_div(right).filter(|it| it * right == left),
                    Power => left.checked_pow(right.try_into().ok()?),
                    Sqrt => right.checked_isqrt().filter(|root| root * root == right),
                    _ => None,
                };
                value.filter(|&value| is_wanted(operator, [left, right], value))?
            }
        };
        stack.push(value);
    }
    stack.pop()
}
