//! What the words at the head of a column say about it.

use std::{collections::HashSet, sync::Arc};

use super::{
    cell::{SheetRow, is_date},
    people::Hint,
};
use crate::{
    lang::{number::Rational, rules::Stock},
    school::marking::{
        puzzle::Puzzle,
        target,
        words::{has_digit, has_word, is_among, is_only_calculation, words},
    },
};

/// Words for each kind of column, the surest first. Each may be in the plural.
pub(super) const ANSWERS: &str = "expression infix formula equation calculation solution sum answer response \
    attempt try method working way rpn";
const TARGETS: &str = "target goal number make value result total n";
pub(super) const TILES: &str = "card digit draw hand tile using";
const KEYS: &str = "correct example expected key model right";
/// These make a column the teacher's or the form's own.
pub(super) const ASIDES: &str = "class comment date feedback file friend grade group guardian hint length level \
    marks note parent partner point school score status teacher time timestamp tutor used verdict year";

/// A longer heading is a sentence, which may mention answers and targets without heading them.
const MAX_WORDS: usize = 5;

/// What a heading, or a cell of questions, asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ColumnQuestion {
    pub target: Rational,
    pub tiles: Option<Arc<Stock>>,
    /// False for `Q7`, which may only number a question.
    pub is_sure: bool,
}

/// What a column holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Column {
    /// A name or an address.
    Person,
    Tiles,
    Target,
    /// With the question that its heading asks, if that names a number.
    Answer(Option<ColumnQuestion>),
    /// The same answers in another form: their working, or their RPN.
    Working,
    /// The teacher's own answers.
    Key,
    /// Points, feedback, dates and the like.
    Aside,
    Unknown,
}

fn is_form_of(known: &str, word: &str) -> bool {
    is_among(known, word) || word.strip_suffix(['s', 'S']).is_some_and(|one| is_among(known, one))
}

pub(super) fn mentions(known: &str, text: &str) -> bool {
    words(text).any(|word| is_form_of(known, word))
}

/// Whether `text` has a word that heads columns, and so is nobody's name.
pub(super) fn is_heading_word(text: &str) -> bool {
    [ANSWERS, TARGETS, TILES, KEYS, ASIDES].iter().any(|known| mentions(known, text))
}

/// Whether `text` says what kind of answers stand under it, and so not whose they are.
pub(super) fn names_answers(text: &str) -> bool {
    mentions(ANSWERS, text) || mentions(KEYS, text)
}

/// The place in `known` of the surest word that a short `text` has.
fn rank(known: &str, text: &str) -> Option<usize> {
    let is_short = words(text).count() <= MAX_WORDS && !text.contains(": ");
    known.split_ascii_whitespace().position(|word| is_short && mentions(word, text))
}

/// What one heading says by itself, and how surely: 0 is surest.
fn read(text: &str, puzzle: Puzzle) -> (Column, usize) {
    const OTHER_NUMBERS: &str = "candidate digit fours phone question register roll row seat way";
    let has = |known: &str| mentions(known, text);
    let question = question(text, puzzle);
    // Only a word in front, or a tag at the end, outweighs a question: `Points - Make 7` and
    // `Make 7 [Score]` hold no answers, but `Level 2: make 7 (you may use a point)` does.
    let front = text.split([':', '-', '–', '[', '(']).next().filter(|front| !has_digit(front));
    let tag =
        text.rsplit_once(['[', '(']).map(|(_, tag)| tag).filter(|tag| words(tag).count() == 1);
    let is_sure = question.as_ref().is_some_and(|question| question.is_sure);
    let first =
        words(text).next().filter(|_| text.split(' ').nth(1).is_none_or(|next| !has_digit(next)));
    let is_tagged = |known| {
        let mut tags = first.into_iter().chain(tag).chain(front.filter(|_| has(ANSWERS)));
        if is_sure { tags.any(|part| mentions(known, part)) } else { has(known) }
    };
    let hint = Hint::of(text);
    let asks_how = has("how") && has("make made") && !has_digit(text);
    let kind = if hint == Hint::Address || hint.is_name() && !is_sure {
        Column::Person
    } else if is_tagged(KEYS) {
        Column::Key
    } else if (has(TILES) || puzzle.has_tiles() && has_word("numbers", text))
        && !has_digit(text)
        && !has("of")
        && !has(ANSWERS)
    {
        Column::Tiles
    } else if is_tagged(ASIDES) {
        Column::Aside
    } else if let Some(rank) = rank(ANSWERS, text).or(asks_how.then_some(usize::MAX - 1)) {
        return (Column::Answer(question), rank);
    } else if question.is_some() {
        return (Column::Answer(question), usize::MAX);
    } else if let Some(rank) = rank(TARGETS, text).filter(|_| !has(OTHER_NUMBERS)) {
        return (Column::Target, rank);
    } else {
        Column::Unknown
    };
    (kind, 0)
}

/// What each column holds, if `row` is the header of a table of answers.
pub(super) fn columns(row: &SheetRow, puzzle: Puzzle) -> Option<Vec<Column>> {
    let is_fraction =
        |text: &str| target::read(text).is_some_and(|number| number.to_string() == text);
    let is_claim =
        |text: &str| text.trim_end_matches('=').contains('=') && words(text).next().is_none();
    let is_answer = |text: &str| is_only_calculation(text) && !is_fraction(text) || is_claim(text);
    if row.cells.len() < 2
        || is_sentence(row)
        || row.cells.iter().any(|cell| is_answer(cell.entry()))
    {
        return None;
    }
    let mut ranked = vec![(Column::Unknown, 0); row.width];
    row.cells.iter().for_each(|cell| ranked[cell.column] = read(&cell.text, puzzle));
    let is_sure = |column: &Column| matches!(column, Column::Answer(Some(asked)) if asked.is_sure);
    let surest = |is_kind: fn(&Column) -> bool| {
        ranked.iter().filter(|(column, _)| is_kind(column)).map(|(_, rank)| *rank).min()
    };
    let (answers, targets) =
        (surest(|one| matches!(one, Column::Answer(_)))?, surest(|one| *one == Column::Target));
    // Beside `Target`, the headings `Answer 1` and `Answer 2` only count the tries.
    let sure = ranked.iter().filter(|(column, _)| is_sure(column)).count();
    let has_both = answers < usize::MAX && (targets == Some(0) || targets.is_some() && sure < 2);
    let is_wide = sure > 0 && !has_both;
    let settle = |(index, (column, rank)): (usize, (Column, usize))| match column {
        Column::Answer(_) if is_wide && is_sure(&column) => column,
        Column::Answer(_) | Column::Target if is_wide => Column::Unknown,
        Column::Answer(asked) if rank == answers => {
            Column::Answer(asked.filter(|_| targets.is_none()))
        }
        Column::Answer(_) if mentions("method rpn working", row.text(index)) => Column::Working,
        // Beside an expression, its answer is the number that it makes.
        Column::Answer(None) if targets.is_none() && mentions("answer", row.text(index)) => {
            Column::Target
        }
        Column::Answer(_) => Column::Unknown,
        Column::Target if Some(rank) != targets => Column::Unknown,
        other => other,
    };
    let columns: Vec<Column> = ranked.into_iter().enumerate().map(settle).collect();
    let count = |is_kind: fn(&Column) -> bool| columns.iter().filter(|one| is_kind(one)).count();
    let others = count(|one| matches!(one, Column::Person | Column::Target | Column::Tiles));
    let questions = count(|one| matches!(one, Column::Answer(Some(_))));
    // Two numbers alone may be the row `44,44`, and `Week 3` beside a name is a title.
    let starts_with_number = target::read(row.text(0)).is_some();
    // With no name beside them, numbers make a header only if nothing else could explain them.
    let mut seen = HashSet::new();
    let is_clean = row.cells.iter().all(|cell| match &columns[cell.column] {
        Column::Answer(_) => seen.insert(&cell.text) && !cell.text.starts_with(['(', '[']),
        Column::Unknown => !has_digit(&cell.text),
        _ => true,
    });
    // `Make 7`, or `Faire 7` and `Faire 8`.
    let mut asking =
        row.cells.iter().filter(|cell| matches!(columns[cell.column], Column::Answer(_)));
    let is_worded = asking.next().is_some_and(|first| {
        words(&first.text).next().is_some()
            && asking.all(|cell| words(&cell.text).eq(words(&first.text)))
    });
    let is_header = match (answers < usize::MAX, is_wide) {
        (true, _) => {
            others > 0
                || questions > 1
                || row.cells.iter().any(|cell| mentions("question", &cell.text))
        }
        (false, true) => {
            others > 0
                || is_clean && (is_worded || questions > 2 || questions > 1 && !starts_with_number)
        }
        (false, false) => {
            questions > 1 && (others > 0 || is_clean && is_worded)
                || others > 0 && targets == Some(0)
        }
    };
    is_header.then_some(columns)
}

/// Whether `row` is a sentence, or a line of a program, that was cut at its commas.
fn is_sentence(row: &SheetRow) -> bool {
    let [first, rest @ ..] = &row.cells[..] else { return false };
    let is_clause = |text: &str| text.starts_with(char::is_lowercase) && words(text).count() > 2;
    let is_left_open = |text: &str| {
        text.matches(['(', '[']).count() > text.matches([')', ']']).count()
            || text.matches('`').count() % 2 == 1
    };
    row.cells.iter().any(|cell| is_left_open(&cell.text))
        || !first.text.starts_with(char::is_lowercase)
            && rest.last().is_some_and(|last| last.text.ends_with([':', '.']))
            && rest.iter().any(|cell| is_clause(&cell.text))
}

/// The pupil in `Ann's answer`.
pub(super) fn owner(heading: &str) -> Option<&str> {
    let (owner, _) = heading.split_once("'s ").or_else(|| heading.split_once("’s "))?;
    (!Hint::mentions_pupil(owner) || words(owner).count() > 1).then_some(owner)
}

/// What `7`, `Make 7 with four 4s`, `3. Target: 7`, `Q7` or `Make 24 from 3, 3, 8, 8` asks.
pub(super) fn question(text: &str, puzzle: Puzzle) -> Option<ColumnQuestion> {
    const BEFORE_TARGETS: [&str; 2] = [
        "equal equals for get make makes reach target",
        "answer answers expression number solution",
    ];
    if let Some(target) = target::read_label(text) {
        return Some(ColumnQuestion { target, tiles: None, is_sure: true });
    }
    if !has_digit(text) || is_date(text) {
        return None;
    }
    let is_edge = |c: char| !c.is_alphanumeric() && c != '-';
    let mut tokens: Vec<&str> = Vec::new();
    for token in text.split_whitespace().map(|token| token.trim_matches(is_edge)) {
        if is_among("4s 4's 4’s digits fours", token) {
            tokens.pop_if(|count| *count == "4");
        } else {
            tokens.push(token);
        }
    }
    let after = |known: &str| {
        let mut pairs = tokens.windows(2).filter(|pair| is_among(known, pair[0]));
        pairs.find_map(|pair| target::read(pair[1]))
    };
    let tiles =
        tokens.iter().position(|token| is_among("from use using with", token)).and_then(|at| {
            let list = tokens[at + 1..].iter().skip_while(|token| !has_digit(token));
            let list: Vec<&str> =
                list.take_while(|token| has_digit(token) || **token == "and").copied().collect();
            let is_list = list.len() > 1 || list.first()?.len() > 1;
            target::read_tiles(&list.join(" "), puzzle.rules).filter(|_| is_list).map(Arc::new)
        });
    let numbered = match tokens[..] {
        [q, .., last]
            if tokens.len() < 4 && is_among("q question", q.trim_end_matches(char::is_numeric)) =>
        {
            target::read(last).filter(|_| has_digit(&tokens[..tokens.len() - 1].concat()))
        }
        _ => None,
    };
    if let Some(target) = numbered.or_else(|| BEFORE_TARGETS.into_iter().find_map(after)) {
        return Some(ColumnQuestion { target, tiles, is_sure: true });
    }
    if let Some((tiles, target)) = target::read_tiles(text, puzzle.rules).zip(puzzle.only_target())
    {
        return Some(ColumnQuestion { target, tiles: Some(Arc::new(tiles)), is_sure: true });
    }
    Some(ColumnQuestion {
        target: i64::try_from(number(text)?).ok()?.into(),
        tiles: None,
        is_sure: false,
    })
}

/// The number of the question that `text` heads: its only number, as in `Frage 3`, or the one in
/// front of the question itself, as in `Q3: Work out 2 + 3`.
pub(super) fn number(text: &str) -> Option<usize> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let rest = text[start..].trim_start_matches(|c: char| c.is_ascii_digit());
    let is_in_front = words(&text[..start]).count() <= 1
        && rest.strip_prefix([':', '.', ')']).is_some_and(|question| question.starts_with(' '));
    text[start..text.len() - rest.len()].parse().ok().filter(|_| is_in_front || !has_digit(rest))
}
