//! The last stage: the answers in each block of cells.

use std::sync::Arc;

use super::{
    cell::is_date,
    formula,
    marker::Printed,
    notice::{Notice, Refusal},
    options::Options,
    role::{Author, Block, CellRole, HandIn, Role, Roles, SetFor},
    sent::Sent,
};
use crate::{
    lang::{number::Rational, rules::Stock, sort::sort_by_key},
    school::marking::{
        line::{self, ClaimLine, Side},
        note::Note,
        puzzle::Puzzle,
        target,
        words::{has_calculation, has_digit, is_blank},
        working::{self, Claim},
    },
};

/// One answer, as it was found on a sheet. It is blank if its target was not attempted.
#[derive(Clone, Debug, Default)]
pub(crate) struct SheetAnswer {
    pub line: usize,
    pub author: Author,
    pub target: Option<Rational>,
    /// The tiles that the sheet gives for it, in place of the rules' own.
    pub tiles: Option<Arc<Stock>>,
    pub set_for: SetFor,
    pub submission: Sent,
    /// The number in front of it or above it, which under an assignment may count the questions.
    pub(super) number: Option<usize>,
    pub(in crate::school::marking) side: Side,
    /// Whether it says that the target cannot be made.
    pub(in crate::school::marking) is_impossible: bool,
    pub(in crate::school::marking) refusal: Option<Box<Refusal>>,
    pub(in crate::school::marking) notes: Vec<Note>,
}

impl SheetAnswer {
    /// What is to be marked, with its steps joined.
    pub fn expression(&self) -> &str {
        &self.side.text
    }

    /// Whether it is known to be unreadable without being parsed.
    pub fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.side.text.is_empty()
    }
}

/// All that was found in a text file, or on one sheet of a workbook.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// From the top, with the blanks that show a target to be set or a pupil to be there.
    pub answers: Vec<SheetAnswer>,
    /// Every line or cell that is not blank.
    pub cells: Vec<CellRole>,
    /// Each with its line.
    pub notices: Vec<(usize, Notice)>,
    pub hand_ins: Vec<HandIn>,
}

pub(super) fn read(roles: Roles, options: &Options, puzzle: Puzzle) -> Sheet {
    let Roles { cells, blocks, notices, hand_ins } = roles;
    let mut sheet = Sheet { answers: Vec::new(), cells, notices, hand_ins };
    for block in blocks.into_iter().take_while(|_| puzzle.budget.check().is_ok()) {
        puzzle.with_tiles(block.tiles.as_deref(), |dealt| {
            sheet.read_block(&block, options, puzzle, dealt)
        });
    }
    // Above a table or a name, `2026` or `Question 1` is a title, and no target left blank.
    let has_table = sheet.answers.iter().any(|answer| answer.set_for != SetFor::Unknown);
    let has_name = sheet.answers.iter().any(|answer| answer.author.name.is_some());
    sheet.answers.retain(|answer| {
        let is_title = has_table || has_name && answer.author.name.is_none();
        !(answer.is_blank() && answer.set_for == SetFor::Unknown && is_title)
    });
    sort_by_key(&mut sheet.answers, |answer| answer.line);
    let first = sheet.answers.first().map_or(0, |answer| answer.line);
    for cell in &mut sheet.cells {
        let is_title = cell.line < first || !cell.is_in_row && cell.cell.text.starts_with('#');
        let parts = || cell.cell.entry().split("~~");
        if let Some(crossed) = parts()
            .skip(1)
            .step_by(2)
            .find(|part| has_digit(part))
            .filter(|_| cell.role != Role::Answer)
        {
            sheet.notices.push((cell.line, Notice::CrossedOut(crossed.to_owned())));
        }
        if !cell.is_explained && parts().step_by(2).any(holds_calculation) {
            sheet.notices.push((cell.line, Notice::Unmarked(cell.cell.entry().to_string())));
        } else if cell.role == Role::Remark && is_title {
            cell.role = Role::Heading;
        }
    }
    if options.is_numbered {
        // The questions themselves are calculations, and their headings are numbers.
        sheet.notices.retain(|(_, one)| {
            !matches!(one, Notice::UnmarkedColumn(_) | Notice::TargetsFromHeadings)
        });
    }
    sort_by_key(&mut sheet.notices, |(line, _)| *line);
    sheet
}

/// Whether `text` has a calculation that somebody may have meant to be marked. A date is none, nor the
/// `1-20` or `100!` of a sentence.
fn holds_calculation(text: &str) -> bool {
    let is_range = |word: &str| {
        let ends = word
            .split_once(['-', '–'])
            .and_then(|(low, high)| low.parse::<u32>().ok().zip(high.parse().ok()));
        ends.is_some_and(|(low, high)| low < high)
    };
    let is_calculation = |word: &&str| {
        let word = word.trim_matches(|c: char| "()[],.;:".contains(c));
        !is_date(word)
            && !word.contains("://")
            && !is_range(word)
            && word
                .trim_end_matches(['!', '%'])
                .parse::<u32>()
                .ok()
                .is_none_or(|_| !word.ends_with(['!', '%']))
    };
    let text = text.replace('#', " ");
    has_calculation(&text)
        && (text.contains('=')
            || has_calculation(
                &text.split(' ').filter(is_calculation).collect::<Vec<_>>().join(" "),
            ))
}

impl Sheet {
    /// Accounts for the cells that a worksheet printed, which are nobody's work.
    pub(super) fn add_printed(&mut self, printed: Printed) {
        if printed.rows.is_empty() {
            return;
        }
        for row in printed.rows {
            let (line, is_in_row, role) = (row.line, row.width > 1, Role::Heading);
            let heading = |cell| CellRole { line, is_in_row, cell, role, is_explained: true };
            self.cells.extend(row.cells.into_iter().map(heading));
        }
        sort_by_key(&mut self.cells, |cell| cell.line);
        self.notices.extend(printed.key.map(|line| (line, Notice::AnswerKey)));
    }

    /// `puzzle` is `own`, with any tiles that the block has.
    fn read_block(&mut self, block: &Block, options: &Options, own: Puzzle, puzzle: Puzzle) {
        let asked = block.question.as_ref().map(|asked| &asked.target);
        // A target that was only guessed gives way to one that the answer names.
        let has_own = |&(at, _): &(usize, usize)| {
            self.entry(block, at).trim_start_matches(['\'', '=']).contains('=')
        };
        let is_sure = block.question.as_ref().is_some_and(|asked| asked.is_sure);
        let given = asked.filter(|_| is_sure || !block.cells.iter().any(has_own));
        if block.cells.is_empty() && asked.is_some() {
            self.keep(
                block,
                block.line,
                Claim { target: asked.cloned(), ..Claim::default() },
                None,
            );
        }
        let lines = block
            .cells
            .iter()
            .flat_map(|&cell| self.read_cell(block, cell, given, options, puzzle));
        let claims = working::claims(lines, given, puzzle);
        self.answers.reserve(claims.len());
        for mut claim in claims {
            let at = claim.source;
            if !claim.is_blank() {
                self.give(at, Role::Answer);
                if block.is_in_table || self.cells[at].cell.formula.is_some() {
                    formula::reconcile(&mut claim, &self.cells[at].cell, puzzle);
                }
            }
            let line = self.cells[at].line;
            let refusal = match claim.target {
                None => Some(block.refusal.clone().unwrap_or(Refusal::NoTarget)),
                Some(_) if block.is_in_table || claim.is_blank() => None,
                Some(_) => doubt(&claim, line, block, own, puzzle),
            };
            self.keep(block, line, claim, refusal);
        }
    }

    /// The lines of the cell `at`, from its byte `start`. What is not to be read as lines is kept whole.
    fn read_cell(
        &mut self,
        block: &Block,
        (at, start): (usize, usize),
        given: Option<&Rational>,
        options: &Options,
        puzzle: Puzzle,
    ) -> Vec<(usize, ClaimLine)> {
        let (asked, mut lines) = (block.question.as_ref().map(|asked| &asked.target), Vec::new());
        let text = self.entry(block, at);
        if self.cells[at].role == Role::HandIn {
            return lines;
        }
        if options.is_numbered {
            let reply =
                asked.map(|number| (number.clone(), &*text)).or_else(|| numbered(&text[start..]));
            if let Some((number, reply)) = reply {
                self.keep_whole(
                    block,
                    at,
                    Some(&number),
                    if is_blank(reply) { "" } else { reply },
                    None,
                );
            }
            return lines;
        }
        if let Some(refusal) = refusal(&text, block, puzzle) {
            let text = &text[..text.floor_char_boundary(line::MAX_BYTES)];
            self.keep_whole(block, at, asked, text, Some(refusal));
            return lines;
        }
        let text = if text.starts_with('=') { formula::respelt(&text).into() } else { text };
        for part in text.lines() {
            let part =
                if part.len() == text.len() { Arc::clone(&text) } else { part.trim().into() };
            let line = match given {
                Some(target) => {
                    Some(line::read_for(&part, target, puzzle)).filter(|_| !part.is_empty())
                }
                None => line::read(&part, start.min(part.len()), puzzle),
            };
            match line {
                Some(mut line) => {
                    line.label = line.label.or_else(|| asked.filter(|_| given.is_none()).cloned());
                    // It is working, unless an answer turns out to end in it.
                    let has_work = line
                        .chains
                        .iter()
                        .flatten()
                        .any(|side| target::read_number(&side.text).is_none());
                    let role = if has_work {
                        Role::Working
                    } else if block.is_in_table {
                        Role::Remark
                    } else {
                        Role::Target
                    };
                    self.give(at, role);
                    lines.push((at, line));
                }
                None if block.is_in_table && has_digit(&part) => {
                    let refusal = block.refusal.clone().unwrap_or(Refusal::NoTarget);
                    self.keep_whole(block, at, None, &part, Some(refusal));
                }
                None if part.len() < text.len() && holds_calculation(&part) => {
                    self.cells[at].is_explained = true;
                    self.notices.push((self.cells[at].line, Notice::Unmarked(part.to_string())));
                }
                None => {}
            }
        }
        lines
    }

    fn entry(&self, block: &Block, at: usize) -> Arc<str> {
        Arc::clone(block.joined.as_ref().unwrap_or(self.cells[at].cell.entry()))
    }

    /// Once a cell has given an answer, its other lines do not change its role.
    fn give(&mut self, at: usize, role: Role) {
        let cell = &mut self.cells[at];
        (cell.role, cell.is_explained) =
            (if cell.role == Role::Answer { cell.role } else { role }, true);
    }

    fn keep_whole(
        &mut self,
        block: &Block,
        at: usize,
        target: Option<&Rational>,
        text: &str,
        refusal: Option<Refusal>,
    ) {
        self.give(at, if text.is_empty() { Role::Target } else { Role::Answer });
        let claim = Claim { target: target.cloned(), side: Side::whole(text), ..Claim::default() };
        self.keep(block, self.cells[at].line, claim, refusal);
    }

    fn keep(&mut self, block: &Block, line: usize, mut claim: Claim, refusal: Option<Refusal>) {
        block.notes.iter().for_each(|note| claim.note(note.clone()));
        for note in &claim.notes {
            if let Note::CalculationInRemark(text) = note
                && holds_calculation(text)
            {
                self.notices.push((line, Notice::Unmarked(text.clone())));
            }
        }
        let label = claim.target.as_ref().filter(|it| claim.result.is_none() && it.is_int());
        let number = match &claim.target {
            Some(_) => label.and_then(|label| usize::try_from(label.numerator()).ok()),
            None => block.number,
        };
        self.answers.push(SheetAnswer {
            number,
            line,
            author: block.author.clone(),
            target: claim.target,
            tiles: claim.tiles.map(Arc::new).or_else(|| block.tiles.clone()),
            set_for: block.set_for,
            submission: block.submission,
            side: claim.side,
            is_impossible: claim.is_impossible && refusal.is_none(),
            refusal: refusal.map(Box::new),
            notes: claim.notes,
        });
    }
}

/// Why `text` is not to be read at all.
fn refusal(text: &str, block: &Block, puzzle: Puzzle) -> Option<Refusal> {
    if text.len() > line::MAX_BYTES && (block.is_in_table || has_digit(text)) {
        return Some(Refusal::TooLong);
    }
    // Under `Question 1`, a bare `44` is an answer, and no target left blank.
    if block.number.is_some() && block.question.is_none() && target::read_number(text).is_some() {
        return Some(Refusal::NoTarget);
    }
    // With no target in its row, an answer may still give its own.
    let of_row = block.refusal.clone().filter(|why| !matches!(why, Refusal::NotATarget(_)));
    of_row.or_else(|| block.is_in_table.then(|| formula::damage(text, puzzle))?)
}

/// A guess at the puzzle may make an answer right, but never wrong. The guesses are that tiles
/// hold past a break in the work, and that a hand of another size has the target of the `own` rules.
fn doubt(
    claim: &Claim,
    line: usize,
    block: &Block,
    own: Puzzle,
    puzzle: Puzzle,
) -> Option<Refusal> {
    let (tiles, text) = (claim.tiles.as_ref().or(block.tiles.as_deref())?, &claim.side.text);
    let is_bare = claim.is_impossible && !has_digit(&claim.side.typed);
    if claim.tiles.is_none()
        && block.break_at.is_some_and(|at| at <= line)
        && (is_bare || puzzle.lacks(text))
    {
        return Some(Refusal::OtherTiles);
    }
    let is_odd = tiles.pieces().len() != own.rules.stock.pieces().len();
    let is_guess = is_odd && claim.result.is_none() && claim.target == own.only_target();
    (is_guess && puzzle.value(text).is_some_and(|value| Some(value) != claim.target))
        .then_some(Refusal::NoTarget)
}

/// The number and the reply of `3. reply`, `(3) reply` or `Q3: reply`.
fn numbered(text: &str) -> Option<(Rational, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "-*•(#".contains(c));
    let text = ["Question", "question", "Q", "q"]
        .iter()
        .find_map(|word| text.strip_prefix(word))
        .unwrap_or(text);
    let text = text.trim_start();
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    // The point of `3.5` is a decimal one.
    let reply = rest
        .strip_prefix([')', ':'])
        .or_else(|| rest.strip_prefix('.').filter(|reply| !reply.starts_with(char::is_numeric)));
    Some((target::read(number)?, reply?.trim()))
}
