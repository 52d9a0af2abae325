//! Random programs, in a tree of their own, so that the oracle shares nothing with the parser.

use std::{fmt, slice};

#[derive(Clone, Debug)]
pub(super) enum Term {
    Numeral(&'static str),
    Name(&'static str),
    Unary(&'static str, Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    If(Box<[Self; 3]>),
    Call(&'static str, Vec<Self>),
    List(Vec<Self>),
    Index(Box<[Self; 2]>),
    /// The item, the list and the condition. Its variable is `b`.
    Comprehension(Box<[Self; 3]>),
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Assign(Vec<&'static str>, Term),
    SetItem(Term, Term),
    Print(Term),
    /// Each condition with its steps. The last may be an `else`.
    If(Vec<(Option<Term>, Vec<Self>)>),
    For(&'static str, Term, Vec<Self>),
    /// It counts down a name that nothing else changes.
    While(&'static str, Vec<Self>),
    Break,
    Continue,
    Return(Term),
}

/// The function `f(a, b, n)`, which may call itself while `n` is above 0, and then the main steps.
/// The function has `c` and `xs` of its own, and sees the global `g`.
pub(super) struct Program {
    pub function: Vec<Step>,
    pub main: Vec<Step>,
}

/// Numbers at the edges of a machine word, where small arithmetic must hand over.
const NUMERALS: [&str; 12] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "7",
    "1.5",
    ".4",
    "4294967295",
    "4294967296",
    "3037000500",
    "9223372036854775807",
];

struct Generator<'a> {
    choices: slice::Iter<'a, u8>,
    is_in_function: bool,
    loops: usize,
}

pub(super) fn generate(choices: &[u8]) -> Program {
    use Term::*;
    let mut it = Generator { choices: choices.iter(), is_in_function: true, loops: 0 };
    let list = || Step::Assign(vec!["xs"], List(["3", "1", "2"].map(Numeral).into()));
    let is_last = Binary("<=", Box::new([Name("n"), Numeral("0")]));
    let stop = Step::If(vec![(Some(is_last), vec![Step::Return(Name("a"))])]);
    let mut function = vec![stop, Step::Assign(vec!["c"], Name("g")), list()];
    function.extend(it.steps(1));
    function.push(Step::Return(it.number(2)));
    it.is_in_function = false;
    let names = ["a", "b", "c", "g"];
    let mut main =
        vec![Step::Assign(names.into(), List(["1", "2", "5", "7"].map(Numeral).into())), list()];
    main.extend([it.steps(2), it.steps(2)].concat());
    main.push(Step::Print(List(names.into_iter().chain(["xs"]).map(Name).collect())));
    Program { function, main }
}

impl Generator<'_> {
    /// Once the choices run out, each is the first, which ends every recursion.
    fn below(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |&choice| usize::from(choice) % count)
    }

    fn one_of(&mut self, words: &[&'static str]) -> &'static str {
        words[self.below(words.len())]
    }

    fn steps(&mut self, depth: usize) -> Vec<Step> {
        (0..=self.below(3)).map(|_| self.step(depth)).collect()
    }

    fn in_loop(&mut self, depth: usize) -> Vec<Step> {
        self.loops += 1;
        let steps = self.steps(depth - 1);
        self.loops -= 1;
        steps
    }

    fn step(&mut self, depth: usize) -> Step {
        let name =
            self.one_of(if self.is_in_function { &["a", "b", "c"] } else { &["a", "b", "c", "g"] });
        let plus = |name, more| Term::Binary("+", Box::new([Term::Name(name), more]));
        match self.below(if depth == 0 { 9 } else { 15 }) {
            1 => Step::Assign(vec![name], self.number(3)),
            2 => Step::Assign(vec![name], plus(name, self.number(1))),
            3 => Step::Assign(vec!["a", "b"], Term::List(vec![self.number(1), self.number(1)])),
            4 => Step::Assign(vec!["xs"], plus("xs", self.list(1))),
            5 => Step::SetItem(Term::Numeral(self.one_of(&["1", "3"])), self.number(1)),
            6 => Step::Print(Term::List(vec![self.truth(2), self.list(2)])),
            7 if self.loops > 0 => [Step::Break, Step::Continue][self.below(2)].clone(),
            8 if self.is_in_function => Step::Return(self.number(1)),
            9 | 10 => {
                let mut arms: Vec<_> = (0..=self.below(2))
                    .map(|_| (Some(self.truth(2)), self.steps(depth - 1)))
                    .collect();
                arms.extend((self.below(2) == 1).then(|| (None, self.steps(depth - 1))));
                Step::If(arms)
            }
            11..=13 => Step::For(name, self.list(1), self.in_loop(depth)),
            14 => Step::While(["i", "j"][self.loops], self.in_loop(depth)),
            _ => Step::Print(self.number(3)),
        }
    }

    fn number(&mut self, depth: usize) -> Term {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 3 } else { 14 }) {
            0 => Term::Numeral(self.one_of(&NUMERALS)),
            1 | 2 => Term::Name(self.one_of(&["a", "b", "c", "g"])),
            3 => Term::Unary("-", Box::new(self.number(inner))),
            4 => Term::If(Box::new([self.truth(inner), self.number(inner), self.number(inner)])),
            5 => Term::Call(self.one_of(&["abs", "floor"]), vec![self.number(inner)]),
            6 => Term::Call(self.one_of(&["sum", "len", "len", "max"]), vec![self.list(inner)]),
            7 => {
                let less = Term::Binary("-", Box::new([Term::Name("n"), Term::Numeral("1")]));
                let calls_left = if self.is_in_function { less } else { Term::Numeral("2") };
                Term::Call("f", vec![self.number(inner), self.number(inner), calls_left])
            }
            8 => Term::Index(Box::new([
                Term::Name("xs"),
                Term::Numeral(self.one_of(&["1", "2", "3"])),
            ])),
            9 => {
                let left = Term::Call("floor", vec![self.number(inner)]);
                Term::Binary(self.one_of(&["mod", "^"]), Box::new([left, Term::Numeral("3")]))
            }
            _ => Term::Binary(
                self.one_of(&["+", "-", "*", "/"]),
                Box::new([self.number(inner), self.number(inner)]),
            ),
        }
    }

    fn truth(&mut self, depth: usize) -> Term {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 1 } else { 6 }) {
            1 => Term::Unary("not ", Box::new(self.truth(inner))),
            2 => Term::Binary(
                self.one_of(&["and", "or"]),
                Box::new([self.truth(inner), self.truth(inner)]),
            ),
            3 => Term::Binary("in", Box::new([self.number(inner), self.list(inner)])),
            _ => {
                let comparison = self.one_of(&["<", "<=", "==", "!=", ">", ">="]);
                Term::Binary(comparison, Box::new([self.number(inner), self.number(inner)]))
            }
        }
    }

    fn list(&mut self, depth: usize) -> Term {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 2 } else { 6 }) {
            0 => Term::Binary(
                "..",
                Box::new(
                    [&["1", "2"][..], &["1", "3", "4"]].map(|it| Term::Numeral(self.one_of(it))),
                ),
            ),
            1 => Term::Name("xs"),
            2 => Term::Comprehension(Box::new([
                self.number(inner),
                self.list(inner),
                self.truth(inner),
            ])),
            3 => Term::Call(self.one_of(&["sort", "reverse", "unique"]), vec![self.list(inner)]),
            _ => Term::List((0..=self.below(3)).map(|_| self.number(inner)).collect()),
        }
    }
}

impl Term {
    /// How tightly it holds together, as the manual's table has it.
    fn level(&self) -> u8 {
        match self {
            Self::If(_) => 0,
            Self::Binary("or", _) => 1,
            Self::Binary("and", _) => 2,
            Self::Unary("not ", _) => 3,
            Self::Binary("..", _) => 5,
            Self::Binary("+" | "-", _) => 6,
            Self::Binary("*" | "/" | "mod", _) => 7,
            Self::Unary(..) => 8,
            Self::Binary("^", _) => 9,
            Self::Binary(..) => 4,
            _ => 10,
        }
    }

    /// With only the brackets that it needs, where it must hold at least as tightly as `level`.
    fn within(&self, level: u8) -> String {
        if self.level() < level { format!("({self})") } else { self.to_string() }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed =
            |terms: &[Self]| terms.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Numeral(word) | Self::Name(word) => f.write_str(word),
            Self::Unary(sign, inside) => write!(f, "{sign}{}", inside.within(self.level())),
            Self::Binary(sign, sides) => {
                write!(
                    f,
                    "{} {sign} {}",
                    sides[0].within(self.level()),
                    sides[1].within(self.level() + 1)
                )
            }
            Self::If(parts) => write!(f, "if {} then {} else {}", parts[0], parts[1], parts[2]),
            Self::Call(name, arguments) => write!(f, "{name}({})", listed(arguments)),
            Self::List(items) => write!(f, "[{}]", listed(items)),
            Self::Index(parts) => write!(f, "{}[{}]", parts[0], parts[1]),
            Self::Comprehension(parts) => {
                write!(f, "[{} for b in {} if {}]", parts[0], parts[1], parts[2])
            }
        }
    }
}

fn lines(steps: &[Step]) -> String {
    steps.iter().map(|step| format!("{step}\n")).collect()
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assign(names, value) if names.len() == 1 => write!(f, "{} := {value}", names[0]),
            Self::Assign(names, value) => write!(f, "[{}] := {value}", names.join(", ")),
            Self::SetItem(index, value) => write!(f, "xs[{index}] := {value}"),
            Self::Print(value) => write!(f, "print {value}"),
            Self::If(arms) => {
                for (position, (condition, steps)) in arms.iter().enumerate() {
                    let condition =
                        condition.as_ref().map(|it| format!("if {it}")).unwrap_or_default();
                    write!(
                        f,
                        "{}{condition}\n{}",
                        if position == 0 { "" } else { "else " },
                        lines(steps)
                    )?;
                }
                f.write_str("end")
            }
            Self::For(name, list, steps) => write!(f, "for {name} in {list}\n{}end", lines(steps)),
            Self::While(name, steps) => {
                write!(
                    f,
                    "{name} := 3\nwhile {name} > 0\n{name} := {name} - 1\n{}end",
                    lines(steps)
                )
            }
            Self::Break => f.write_str("break"),
            Self::Continue => f.write_str("continue"),
            Self::Return(value) => write!(f, "return {value}"),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "f(a, b, n) :=\n{}end\n{}", lines(&self.function), lines(&self.main))
    }
}
