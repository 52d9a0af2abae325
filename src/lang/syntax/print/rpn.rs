//! Expressions to the two kinds of RPN.

use crate::lang::{
    operator::Operator,
    syntax::{Dialect, Expr, Item},
};

impl Expr {
    /// Compact RPN, the dialect in which an answer's length is counted.
    pub fn rpn(&self, dialect: Dialect) -> String {
        let mut text = String::with_capacity(2 * self.nodes().len());
        for item in self.items() {
            match item {
                Item::Literal(literal) => {
                    if text.ends_with(|last: char| last.is_ascii_digit()) {
                        text.push(',');
                    }
                    literal.write_compact(&mut text);
                }
                Item::Operator(operator) => text.push(operator.row().compact),
            }
        }
        // `4!!` alone is also infix, where this dialect would take it for a double factorial.
        if dialect.double_factorial
            && text.trim_start_matches(char::is_numeric).trim_matches(['!', '%']).is_empty()
        {
            return text.replacen("!!", "!,!", 1);
        }
        text
    }

    /// The number of characters in its compact RPN.
    pub fn length(&self) -> usize {
        self.rpn(Dialect::default()).len()
    }

    /// RPN as on a calculator: `4 4 ! + 4 /`.
    pub fn spaced_rpn(&self) -> String {
        self.items().map(Item::spaced_rpn).collect::<Vec<_>>().join(" ")
    }
}

impl Item {
    /// Its word in spaced RPN.
    pub fn spaced_rpn(&self) -> String {
        match self {
            Self::Literal(literal) => literal.to_string(),
            Self::Operator(Operator::DoubleFactorial) => "dfact".to_owned(),
            Self::Operator(operator) => operator.key().to_owned(),
        }
    }
}
