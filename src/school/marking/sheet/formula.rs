//! What a spreadsheet means by a formula, and what it may have done to an answer.
//!
//! | the answer became | `check` |
//! |---|---|
//! | a formula, `=44/4-4` | marks the formula exactly. It knows `FACT`, `FACTDOUBLE`, `SQRT`, `POWER`, `COMBIN`, `LOG10` and `LOG`. |
//! | `=-4^4` or `=2^3^2` | marks it as -256 or 512, with a note that the spreadsheet differs |
//! | `=2/0.2+0+6`, from `=2/.2+0+6` | reads the zeros as the rules need, with a note |
//! | a superscript, or struck-out text | reads a power, or leaves the text out |
//! | a date, an error, or a formula that names other cells | calls it `unreadable`, and says why |
//! | a percentage or a formula's value, in CSV | marks what was saved, with a note |

use super::{
    cell::{Cell, is_date},
    notice::Refusal,
};
use crate::{
    lang::{
        operator::Operator,
        syntax::{Expr, Item, Literal},
    },
    school::marking::{
        line::Side, note::Note, puzzle::Puzzle, target, words::is_among, working::Claim,
    },
};

/// A workbook's `formula` as it was typed, with `=` in front and commas between its operands.
pub(crate) fn as_typed(formula: &str) -> String {
    let formula = formula.trim_start_matches("of:").trim_start_matches('=');
    // Spreadsheets put a `+` before a formula that was started with one.
    let formula = format!("={}", formula.strip_prefix('+').unwrap_or(formula));
    let stored = [("_xlfn.", ""), ("COM.MICROSOFT.", ""), (";", ","), ("\n", " ")];
    stored.iter().fold(formula, |text, (theirs, typed)| text.replace(theirs, typed))
}

/// `formula` with the functions that the puzzle knows by other names. It keeps its length.
pub(super) fn respelt(formula: &str) -> String {
    const NAMES: [(&str, &str); 3] =
        [("FACTDOUBLE(", "     dfact("), ("LOG10(", "   lg("), ("COMBIN(", "choose(")];
    let (mut text, upper) = (formula.to_owned(), formula.to_ascii_uppercase());
    for (theirs, ours) in NAMES {
        upper
            .match_indices(theirs)
            .for_each(|(at, _)| text.replace_range(at..at + ours.len(), ours));
    }
    text
}

/// Why `entry` is no longer what was typed, if a spreadsheet has changed it.
pub(super) fn damage(entry: &str, puzzle: Puzzle) -> Option<Refusal> {
    let is_error = entry.starts_with("Err:")
        || entry
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_uppercase() || c == '#'));
    // A date that has lost its format shows as the days since 1900.
    let is_day_count = entry.parse().is_ok_and(|days: u32| (40_000..55_000).contains(&days));
    let mut words = entry.split(|c: char| !c.is_alphanumeric() && c != '$');
    let refusal = match () {
        () if entry.starts_with('=') && words.any(is_reference) => Refusal::OtherCells,
        () if is_error => Refusal::SavedError,
        () if is_day_count || is_date(entry) => Refusal::SavedDate,
        () => return None,
    };
    (!puzzle.can_spend(entry)).then_some(refusal)
}

/// Whether `word` names a cell, as `B4` and `$B$4` do. `R4` is a root, and `X4` multiplies.
fn is_reference(word: &str) -> bool {
    let column = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let letters = column.trim_matches('$');
    column.len() < word.len()
        && (1..=2).contains(&letters.len())
        && letters.bytes().all(|letter| letter.is_ascii_uppercase())
        && !is_among("r x ln lg sq", column)
}

/// Gives `claim`, which is all of `cell`, the spreadsheet's meaning, or else a note.
pub(super) fn reconcile(claim: &mut Claim, cell: &Cell, puzzle: Puzzle) {
    let entry = cell.entry();
    if !entry.starts_with('=') {
        let is_percentage =
            entry.ends_with(".00%") || entry.starts_with("0.0") && entry.parse::<f64>().is_ok();
        if is_percentage && !puzzle.can_spend(entry) {
            claim.note(Note::SavedPercentage);
        } else if claim.target.is_some() && target::read_number(entry) == claim.target {
            claim.note(Note::SavedValue);
        }
        return;
    }
    let Some(typed) = puzzle.parse(&claim.side.text) else { return };
    let Some(mut expr) = reordered(&typed, false) else { return };
    let value = |expr: &Expr| puzzle.values(expr).pop();
    let (ours, theirs) = (value(&expr), reordered(&typed, true).and_then(|expr| value(&expr)));
    let shown = cell.formula.as_ref().and_then(|_| cell.text.parse::<f64>().ok());
    let differs = |theirs: f64| {
        ours.as_ref()
            .is_none_or(|ours| (ours.to_f64() - theirs).abs() > 1e-9 * theirs.abs().max(1.0))
    };
    if let Some(theirs) = theirs.filter(|theirs| differs(theirs.to_f64())) {
        claim.note(Note::SpreadsheetOrder(theirs.brief()));
    } else if shown.is_some_and(|shown| shown != 0.0 && differs(shown)) {
        claim.note(Note::SpreadsheetValue(cell.text.to_string()));
    }
    if cell.formula.is_some()
        && puzzle.reader.dialect.spends_leading_zero
        && puzzle.rules.check(&expr).is_err()
        && let Some(restored) = with_other_zeros(&expr, puzzle)
    {
        claim.note(Note::ZerosRestored);
        expr = restored;
    }
    if expr != typed {
        claim.side = Side::whole(&puzzle.print(&expr));
    }
}

/// `expr` with the base of `LOG` last, as spreadsheets have it. With `from_left`, a run of `^` is
/// also worked as they work it: from the left, and after any minus in front.
fn reordered(expr: &Expr, from_left: bool) -> Option<Expr> {
    // Each value is a run of operands with `^` between them, until a bracket or a sign ends it.
    let mut stack: Vec<Vec<Vec<Item>>> = Vec::new();
    let ended = |run: Vec<Vec<Item>>| {
        let power = |base: Vec<Item>, exponent| {
            [base, exponent, vec![Item::Operator(Operator::Power)]].concat()
        };
        run.into_iter().reduce(power).unwrap_or_default()
    };
    for (index, node) in expr.nodes().iter().enumerate() {
        let mut operands = stack.split_off(stack.len() - expr.operands(index).len());
        let start = expr.operands(index).first().map_or(node.span.start, |&first| {
            node.span.start.min(expr.nodes()[first].extent.start)
        });
        let is_sign = node.span.range().len() <= 2;
        let run = match node.item.operator() {
            Some(Operator::Power) if from_left && is_sign => {
                let exponent = operands.pop()?;
                [vec![ended(operands.pop()?)], exponent].concat()
            }
            Some(Operator::Negate) if from_left => {
                operands[0][0].push(node.item.clone());
                operands.pop()?
            }
            operator => {
                if operator == Some(Operator::Log) {
                    operands.reverse();
                }
                vec![operands.into_iter().flat_map(ended).chain([node.item.clone()]).collect()]
            }
        };
        stack.push(if node.extent.start < start { vec![ended(run)] } else { run });
    }
    Expr::from_postfix(ended(stack.pop()?))
}

/// A spelling of `expr` that keeps to the rules, of those that a spreadsheet stores alike:
/// it writes `.2` as `0.2`, and `2.0` and `02` as `2`.
fn with_other_zeros(expr: &Expr, puzzle: Puzzle) -> Option<Expr> {
    const MAX_NUMBERS: usize = 6;
    let spellings = |item: &Item| {
        let Item::Literal(number) = item else { return vec![item.clone()] };
        let (digits, decimals) = (number.digits(), number.after_point().len());
        let bare = if number.before_point() == [0] && decimals > 0 { &digits[1..] } else { digits };
        let others = [
            (bare.to_vec(), decimals),
            ([bare, &[0]].concat(), decimals + 1),
            ([&[0], bare].concat(), decimals),
        ];
        let others =
            others.map(|(digits, decimals)| Item::Literal(Literal::new(&digits, decimals, 0)));
        [item.clone()].into_iter().chain(others).collect()
    };
    let mut trials = vec![Vec::new()];
    for item in expr.items().filter(|_| expr.literals().count() <= MAX_NUMBERS) {
        let longer = |start: &Vec<Item>| {
            spellings(item)
                .into_iter()
                .map(|last| [&start[..], &[last]].concat())
                .collect::<Vec<_>>()
        };
        trials = trials.iter().flat_map(longer).collect();
    }
    trials
        .into_iter()
        .filter_map(Expr::from_postfix)
        .find(|trial| puzzle.rules.check(trial).is_ok())
}
