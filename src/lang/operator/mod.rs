//! The one table of operators: spellings, arity, precedence and help.

mod defined;

use crate::lang::sort::sort_by_key;
use std::{cmp::Reverse, sync::LazyLock};

pub(crate) use defined::{BodyStep, Defined, DefinedOperators, NoRoom};

/// How tightly a piece of infix holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Precedence {
    Or = 1,
    Xor,
    And,
    Shift,
    Sum,
    Product,
    Negation,
    Power,
    Join,
    /// `√4` and other functions written without a bracket.
    Prefix,
    Postfix,
    /// A number, a call or a bracket.
    Atom,
}

/// Where an operator stands in infix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixity {
    /// Between two operands. Only `^` groups to the right.
    Infix(Precedence),
    /// The leading minus.
    Prefix,
    Postfix,
    /// A name and this many operands in brackets.
    Call(usize),
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct OperatorRow {
    pub fixity: Fixity,
    /// As printed in infix.
    pub ascii: &'static str,
    /// As printed in mathematical text.
    pub unicode: &'static str,
    /// Its one character in compact RPN.
    pub compact: char,
    /// Names that infix, spaced RPN and rule files accept, in any letter case.
    pub words: &'static [&'static str],
    /// What a message calls it.
    pub name: &'static str,
    /// An expression and its value.
    pub example: (&'static str, &'static str),
}

macro_rules! operators {
    ($($variant:ident: $fixity:expr, $ascii:literal, $unicode:literal, $compact:literal,
       $words:expr, $name:literal, $example:literal => $value:literal;)*) => {
        /// Something done to one or two values.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Operator {
            $($variant,)*
            /// An operator from a rule file.
            Defined(Defined),
        }

        impl Operator {
            /// Every operator that is built in.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// How many of those take one operand.
            pub const UNARY_COUNT: usize = {
                use {Fixity::*, Precedence::{And, Join, Or, Power, Product, Shift, Sum, Xor}};
                0 $(+ matches!($fixity, Prefix | Postfix | Call(1)) as usize)*
            };

            /// A number below [`Self::COUNT`] that no other operator of the same rule set has.
            #[inline]
            pub const fn index(self) -> usize {
                enum Position { $($variant),* }
                match self {
                    $(Self::$variant => Position::$variant as usize,)*
                    Self::Defined(defined) => Self::ALL.len() + defined.position(),
                }
            }

            #[inline]
            pub fn row(self) -> &'static OperatorRow {
                use {Fixity::*, Precedence::{And, Join, Or, Power, Product, Shift, Sum, Xor}};
                const ROWS: &[OperatorRow] = &[$(OperatorRow {
                    fixity: $fixity,
                    ascii: $ascii,
                    unicode: $unicode,
                    compact: $compact,
                    words: &$words,
                    name: $name,
                    example: ($example, $value),
                }),*];
                match self {
                    Self::Defined(defined) => defined.row(),
                    _ => &ROWS[self.index()],
                }
            }
        }
    };
}

// The parsers, printers, rule files and help all read this table. docs/architecture.md gives the
// steps for adding a row. The columns are those of `OperatorRow`: fixity, ASCII, Unicode, compact
// letter, words, name, example => value.
operators! {
    Add: Infix(Sum), "+", "+", '+', ["plus", "add"], "addition", "4+4" => "8";
    Subtract: Infix(Sum), "-", "−", '-', ["minus", "subtract"], "subtraction", "44-4" => "40";
    Multiply: Infix(Product), "*", "×", '*', ["times", "multiply"], "multiplication", "4*4" => "16";
    Divide: Infix(Product), "/", "÷", '/', ["divide"], "division", "44/4" => "11";
    Power: Infix(Power), "^", "^", '^', ["power", "pow"], "power", "4^4" => "256";
    Negate: Prefix, "-", "−", 'N', ["neg", "negate", "negation"], "negation", "-4" => "-4";
    Sqrt: Call(1), "sqrt", "√", 'R', ["sqrt"], "square root", "sqrt(4)" => "2";
    Factorial: Postfix, "!", "!", '!', ["fact", "factorial"], "factorial", "4!" => "24";
    DoubleFactorial: Postfix, "!!", "!!", 'D', ["dfact"], "double factorial", "4!!" => "8";
    Percent: Postfix, "%", "%", '%', ["percent"], "per cent", "4%" => "1/25";
    Root: Call(2), "root", "root", 'V', ["root"], "nth root", "root(.4,4)" => "32";
    Gamma: Call(1), "gamma", "Γ", 'G', ["gamma"], "gamma", "gamma(4)" => "6";
    Square: Call(1), "sq", "sq", 'S', ["sq", "square"], "square", "sq(4)" => "16";
    And: Infix(And), "and", "∧", '&', ["and"], "bitwise and", "44 and 4" => "4";
    Xor: Infix(Xor), "xor", "⊕", '@', ["xor"], "bitwise exclusive or", "44 xor 4" => "40";
    Or: Infix(Or), "or", "∨", '|', ["or"], "bitwise or", "4! or 4" => "28";
    ShiftLeft: Infix(Shift), "<<", "≪", '<', ["shl"], "left shift", "4<<4" => "64";
    ShiftRight: Infix(Shift), ">>", "≫", '>', ["shr"], "right shift", "44>>4" => "2";
    Subfactorial: Call(1), "subfact", "subfact", 'U', ["subfact", "subfactorial"], "subfactorial",
        "subfact(4)" => "9";
    Floor: Call(1), "floor", "floor", 'F', ["floor"], "floor", "floor(4.4)" => "4";
    Ceiling: Call(1), "ceil", "ceil", 'C', ["ceil", "ceiling"], "ceiling", "ceil(4.4)" => "5";
    Log: Call(2), "log", "log", 'L', ["log"], "logarithm", "log(4,4*4)" => "2";
    Ln: Call(1), "ln", "ln", 'E', ["ln"], "natural logarithm", "ln(4/4)" => "0";
    Lg: Call(1), "lg", "lg", 'T', ["lg"], "base-ten logarithm", "lg(4/.4)" => "1";
    Modulo: Infix(Product), "mod", "mod", 'M', ["mod", "modulo"], "remainder", "44 mod 4!" => "20";
    Choose: Call(2), "choose", "choose", 'B', ["choose"], "binomial coefficient",
        "choose(4+4,4)" => "70";
    Join: Infix(Join), "||", "‖", 'J', ["concat"], "joining results", "4!||4" => "244";
}

impl Operator {
    /// The most operators that one rule set can have.
    pub const COUNT: usize = Self::ALL.len() + DefinedOperators::MAX;

    /// How many operands it takes. `root` takes the degree first, and `log` the base.
    #[inline]
    pub fn arity(self) -> usize {
        match self.row().fixity {
            Fixity::Infix(_) => 2,
            Fixity::Prefix | Fixity::Postfix => 1,
            Fixity::Call(operands) => operands,
        }
    }

    /// How tightly its printed ASCII form holds together.
    #[inline]
    pub fn precedence(self) -> Precedence {
        match self.row().fixity {
            Fixity::Infix(precedence) => precedence,
            Fixity::Prefix => Precedence::Negation,
            Fixity::Postfix => Precedence::Postfix,
            Fixity::Call(_) => Precedence::Atom,
        }
    }

    /// Its name in spaced RPN and in rule files, where `-` can only mean subtraction.
    pub fn key(self) -> &'static str {
        if self == Self::Negate { self.row().words[0] } else { self.row().ascii }
    }

    /// Whether `let` may not take its names. A user's name hides any operator that stands after
    /// `lg` in the table, so that a new row breaks no script.
    pub fn is_reserved(self) -> bool {
        self.index() <= Self::Lg.index()
    }

    pub fn from_word(word: &str) -> Option<Self> {
        let is_named = |operator: &Self| {
            operator.row().words.iter().any(|known| known.eq_ignore_ascii_case(word))
        };
        Self::ALL.iter().copied().find(is_named)
    }

    /// The operator whose longest infix spelling `letters` begin with, and the length of that.
    pub fn starting(letters: &str) -> Option<(Self, usize)> {
        // For each letter of the alphabet, the words that begin with it, longest first.
        static WORDS: LazyLock<[Vec<(Operator, &str)>; 26]> = LazyLock::new(|| {
            let mut lists: [Vec<(Operator, &str)>; 26] = Default::default();
            for &operator in Operator::ALL {
                for word in operator.row().words {
                    lists[usize::from(word.as_bytes()[0] - b'a')].push((operator, word));
                }
            }
            lists.iter_mut().for_each(|list| sort_by_key(list, |(_, word)| Reverse(word.len())));
            lists
        });
        let initial = letters.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
        let longest = WORDS.get(usize::from(initial))?.iter().copied().find(|(_, word)| {
            letters.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        longest.map(|(operator, word)| (operator, word.len())).or(match letters.bytes().next() {
            Some(b'R') => Some((Self::Sqrt, 1)),
            Some(b'x' | b'X') => Some((Self::Multiply, 1)),
            _ => None,
        })
    }

    /// Every word that names an operator.
    pub fn words() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().flat_map(|operator| operator.row().words).copied()
    }
}

/// Some operators of one rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OperatorSet(u64);

const _: () = assert!(Operator::COUNT <= u64::BITS as usize);

impl OperatorSet {
    #[cfg(any(test, fuzzing))]
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn contains(self, operator: Operator) -> bool {
        self.0 >> operator.index() & 1 == 1
    }
}

impl FromIterator<Operator> for OperatorSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Operator>>(operators: I) -> Self {
        Self(operators.into_iter().fold(0, |bits, operator| bits | 1 << operator.index()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::syntax::{Dialect, Reader};

    #[test]
    fn each_row_has_its_own_letter_and_words_and_an_example_that_uses_it() {
        let dialect = Dialect { double_factorial: true, ..Dialect::default() };
        // `P` is the point of compact RPN, and rule files have the other five.
        let rows = Operator::ALL.iter().map(|operator| operator.row().compact);
        let taken: String = rows.chain("PWYZHK".chars()).collect();
        let unused: String = ('A'..='Z').filter(|&letter| !taken.contains(letter)).collect();
        for &operator in Operator::ALL {
            let row = operator.row();
            let is_free = taken.matches(row.compact).count() == 1;
            assert!(is_free, "the letter of {operator:?} is taken; unused: {unused}");
            assert!(row.words.iter().all(|word| Operator::from_word(word) == Some(operator)));
            let example = Reader::new(dialect).expression(row.example.0).unwrap().expr;
            assert!(example.operators().any(|used| used == operator), "{operator:?}");
        }
    }
}
