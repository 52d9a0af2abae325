//! A list of puzzles, one a line: `25,50,75,100,3,6` or `3 3 8 8: 24`.

use crate::lang::{
    diagnostic::{Diagnostic, Span, excerpt},
    rules::{RuleSet, Stock, Targets},
};

/// What to spend, and what to make with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleLine {
    /// The text before the colon.
    pub name: String,
    pub stock: Stock,
    /// `None` if the line gives none.
    pub targets: Option<Targets>,
}

impl PuzzleLine {
    /// Reads tiles where `rules` have tiles, and otherwise digits. `#` begins a comment.
    /// The label of an error points into `text`.
    pub fn read_all(text: &str, rules: &RuleSet) -> Result<Vec<Self>, Diagnostic> {
        let (mut puzzles, mut start) = (Vec::new(), 0);
        for line in text.split_inclusive(['\n', '\r']) {
            let content = without_comment(line);
            // A spreadsheet puts quotes around a cell with commas, and commas after a short row.
            let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | ',' | ';');
            let (end, puzzle) =
                (content.trim_end_matches(is_padding).len(), content.trim_matches(is_padding));
            if !puzzle.is_empty() {
                let span = Span::new(end - puzzle.len(), end).shifted(start);
                puzzles.push(
                    Self::read(puzzle, rules).map_err(|error| error.at(span, "in this puzzle"))?,
                );
            }
            start += line.len();
        }
        if puzzles.is_empty() {
            return Err(Diagnostic::usage("this list has no puzzles")
                .with_help("write one on each line, such as 25,50,75,100,3,6 or 3 3 8 8: 24"));
        }
        Ok(puzzles)
    }

    fn read(line: &str, rules: &RuleSet) -> Result<Self, Diagnostic> {
        let (name, targets) =
            line.split_once(':').map_or((line, ""), |(name, rest)| (name.trim(), rest.trim()));
        let name = name.replace('"', "");
        let pieces = name.replace(';', ",");
        let stock = match rules.stock {
            Stock::Tiles(_) => Stock::parse_tiles(&pieces)?,
            _ => read_digits(&pieces)?,
        };
        let targets = (!targets.is_empty())
            .then(|| Targets::from_words(targets.split_whitespace()))
            .transpose()?;
        Ok(Self { name, stock, targets })
    }
}

/// A spreadsheet's error is no comment: the puzzle would lose a piece, or vanish, without a word.
fn without_comment(line: &str) -> &str {
    const CELL_ERRORS: [&str; 6] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
    match line.split_once('#') {
        Some((before, after)) if !CELL_ERRORS.iter().any(|error| after.starts_with(error)) => {
            before
        }
        _ => line,
    }
}

/// `2027`, or the same with something between the digits.
fn read_digits(text: &str) -> Result<Stock, Diagnostic> {
    let words: Vec<&str> = text
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect();
    let stock = Stock::of_digits(&words.concat())?;
    match words.iter().find(|word| word.len() > 1) {
        Some(word) if words.len() > 1 => Err(Diagnostic::usage(format!(
            "these rules spend digits, and {} is not one",
            excerpt(word)
        ))
        .with_help("for whole numbers, choose rules with tiles, such as `24` or `countdown`")),
        _ => Ok(stock),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::rules::Loader;

    fn read(preset: &str, text: &str) -> Result<Vec<PuzzleLine>, Diagnostic> {
        PuzzleLine::read_all(text, &Loader { year: 2027 }.preset(preset).unwrap())
    }

    #[test]
    fn reads_lines_as_people_save_them() {
        let puzzles =
            read("24", "# hands\r\n\r\n3 3 8 8 : 24, 1..2\r\"A,2,Q,Q\",,\n1;2\t3:  # none\n")
                .unwrap();
        let stocks: Vec<_> = puzzles.iter().map(|puzzle| puzzle.stock.pieces()).collect();
        assert_eq!(stocks, [vec![3, 3, 8, 8], vec![1, 2, 12, 12], vec![1, 2, 3]]);
        assert_eq!(
            (puzzles[0].name.as_str(), &puzzles[0].targets),
            ("3 3 8 8", &"24,1..2".parse().ok())
        );
        assert_eq!(puzzles[2].targets, None);
        let quoted = read("24", r#""3","8""#).unwrap();
        assert_eq!((quoted[0].name.as_str(), quoted[0].stock.pieces()), ("3,8", vec![3, 8]));
        assert_eq!(
            read("classic", "2 0 2 7").unwrap()[0].stock,
            read("classic", "2027").unwrap()[0].stock
        );
    }

    #[test]
    fn a_faulty_line_is_pointed_at() {
        for (preset, line) in [
            ("24", "3 x 8"),
            ("24", "3 8: many"),
            ("24", ": 24"),
            ("24", "#N/A,3,8"),
            ("classic", "10 2"),
        ] {
            let text = format!("4\n  {line}\n4");
            assert_eq!(&text[read(preset, &text).unwrap_err().span().unwrap()], line);
        }
        assert!(read("24", "# nothing\n").is_err());
    }
}
