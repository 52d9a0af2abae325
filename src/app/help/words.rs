//! What each keyword, sign and function means. `help` and an editor's hover both say it.

use crate::lang::{
    code::BUILTINS,
    operator::{Fixity, Operator},
    rules::RuleSet,
    syntax::StackWord,
};

/// The words and signs that it is about, what they do, and an example.
#[rustfmt::skip]
const KEYWORDS: &[(&[&str], &str, &str)] = &[
    (&[":="], "`:=` gives a name a value, or defines a function. What follows it is code.",
        "n := 7\n[a, b] := [1, 2]\nf(x) := x*x"),
    (&["let"], "`let` names an answer, or a function for answers. The name spends its digits at every use.",
        "let nine = 4/.4_\nlet half(x) = x/√4"),
    (&["ans"], "`ans` is the last result, or the answer that `:search` has just found. It spends what that spent.",
        "44/4\nans - 4"),
    (&["="], "`=` makes a claim, which fails unless it is true and keeps the rules.", "7 = 44/4 - 4"),
    (&["if", "else", "then"], "`if` chooses lines, up to its `else` or its `end`. With `then`, it chooses a value.",
        "if 2^10 > 1000\n  print \"more\"\nelse\n  print \"less\"\nend\nprint if 4 > 3 then 1 else 0"),
    (&["for"], "`for` repeats the lines up to its `end`, once for each item of a list. Inside brackets, it makes a list.",
        "for n in 1,5,7..9\n  print n*n\nend\nprint [n*n for n in 1..9 if n > 6]"),
    (&["while"], "`while` repeats the lines up to its `end`, for as long as its condition is true.",
        "n := 1\nwhile n < 1000\n  n := 2*n\nend"),
    (&["break", "continue"], "`break` leaves a loop, and `continue` goes on to its next pass.",
        "for n in 90..100\n  if is_prime(n)\n    print n\n    break\n  end\nend"),
    (&["end"], "`end` closes an `if`, a `for`, a `while` or the body of a function.",
        "for n in 1..3\n  print n\nend"),
    (&["return"], "`return` ends a function, and gives its value.",
        "half(n) :=\n  return n/2\nend"),
    (&["print"], "`print` shows values in full. A list of records is shown as a table.",
        "print \"2^64 is {2^64}\"\nprint [{n: n, square: n*n} for n in 1..3]"),
    (&["assert"], "`assert` fails, as a false claim does, unless its condition is true. The script goes on.",
        "assert sum(1..100) == 5050"),
    (&["in"], "`in` says whether a list has an item, a text a part, or a record a field. It also follows `for`.",
        "print 7 in 1..9"),
    (&["true", "false", "not"], "`true` and `false` are the truths, which `and`, `or` and `not` combine.",
        "print not (1 > 2 or false)"),
    (&["==", "!=", "<", "<=", ">", ">="], "A comparison gives `true` or `false`. It is proved, or else it fails as undecided.",
        "print sqrt(2)*sqrt(3) == sqrt(6)"),
    (&["none"], "`none` is the value of nothing, such as the first gap of a search that has no gaps.",
        "print none == none"),
    (&[".."], "`a..b` is the list of the whole numbers from a to b, with both ends. It takes no memory.",
        "print sum(1..100)"),
    (&["args"], "`args` is the list of the texts after the script's name. `number` reads one as a number.",
        "print len(args)"),
    (&["$"], "In a command, `$name` and `${code}` are replaced by their values.",
        "n := 7\n:search $n..${n + 2}"),
];

const STACK_WORDS: &str = "In RPN, `dup` copies the top value, `swap` exchanges the top two, `drop` \
    removes the top one, `over` copies the second, and `rot` brings the third to the top. A copy \
    spends its digits again.\n\n  4 dup *";

/// Every word that [`about_word`] knows, but for a rule file's own.
pub(crate) fn words() -> impl Iterator<Item = &'static str> {
    let keywords = KEYWORDS.iter().flat_map(|(words, ..)| words.iter().copied());
    let words =
        keywords.chain(BUILTINS.iter().map(|builtin| builtin.name)).chain(Operator::words());
    words
        .chain(StackWord::ALL.map(StackWord::name))
        .filter(|it| it.starts_with(char::is_alphabetic))
}

/// A paragraph, and then an indented example.
pub(crate) fn about_word(word: &str, rules: &RuleSet) -> Option<String> {
    if let Some((_, about, example)) = KEYWORDS.iter().find(|(words, ..)| words.contains(&word)) {
        return Some(format!("{about}\n\n  {}", example.replace('\n', "\n  ")));
    } else if let Some(builtin) = BUILTINS.iter().find(|builtin| builtin.name == word) {
        let (about, (call, shown)) = (builtin.about, builtin.example);
        return Some(format!("In code, `{word}` gives {about}.\n\n  print {call}   # {shown}"));
    } else if StackWord::ALL.iter().any(|known| known.name() == word) {
        return Some(STACK_WORDS.to_owned());
    }
    let is_meant = |operator: &Operator| {
        let row = operator.row();
        [row.ascii, row.unicode].iter().chain(row.words).any(|it| it.eq_ignore_ascii_case(word))
    };
    let dialect = rules.dialect();
    let operator = Operator::ALL.iter().copied().chain(dialect.defined.iter()).find(is_meant)?;
    let row = operator.row();
    let place = match row.fixity {
        Fixity::Infix(_) => "goes between two values",
        Fixity::Prefix => "goes before a value",
        Fixity::Postfix => "goes after a value",
        Fixity::Call(1) => "takes one value",
        Fixity::Call(_) => "takes two values",
    };
    let allowed = if rules.allows(operator) { "allow" } else { "do not allow" };
    let logic = matches!(operator, Operator::And | Operator::Or | Operator::Xor);
    Some(format!(
        "`{}` is {}, and {place}. It is `{}` in spaced RPN, and `{}` in compact RPN. The `{}` rules \
         {allowed} it in an answer, and code always has it.{}\n\n  {} = {}",
        row.ascii,
        row.name,
        operator.key(),
        row.compact,
        rules.name,
        if logic { " In code it also combines two truths." } else { "" },
        row.example.0,
        row.example.1,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        app::session::{Standing, Status, testing::InMemory},
        lang::code::keywords,
    };

    #[test]
    fn every_keyword_is_explained() {
        let rules = RuleSet::unrestricted();
        // These two are commands as well, and have their help from there.
        for word in keywords().chain(words()).filter(|word| !["exit", "quit"].contains(word)) {
            assert!(about_word(word, &rules).is_some(), "{word}");
        }
    }

    #[test]
    fn every_example_runs_and_gives_what_it_says() {
        for (_, _, example) in KEYWORDS {
            let mut fours = InMemory::with_files(&[("a", example.as_bytes())]);
            let shown = fours.enter(":run a");
            assert_eq!(fours.response, Some(Standing::Ended(Status::Fine)), "{example}\n{shown}");
        }
        let mut fours = InMemory::with_files(&[]);
        for (call, shown) in BUILTINS.iter().map(|builtin| builtin.example) {
            assert_eq!(fours.enter(&format!("print {call}")).trim_end(), shown);
        }
    }
}
