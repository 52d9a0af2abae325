//! One cell of a table, and what a spreadsheet may have done to it.

use crate::{diagnostic::Diagnostic, marking::line::is_among};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// What the cell shows.
    pub text: String,
    /// Its formula, if a workbook holds one.
    pub formula: Option<String>,
}

impl Cell {
    /// Leaves out the spaces and NULs that pad `text`.
    pub fn typed(text: impl AsRef<str>) -> Self {
        let text = text.as_ref().trim_matches(|c: char| c.is_whitespace() || c == '\0');
        Self { text: text.to_owned(), formula: None }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.formula.is_none()
    }

    /// Whether its formula takes a range of cells, as `COUNT(B2:B9)` does.
    pub(super) fn spans_cells(&self) -> bool {
        self.formula
            .as_deref()
            .is_some_and(|formula| formula.trim_start_matches("of:").contains(':'))
    }

    /// What was typed into it, as far as that can be known.
    pub(in crate::marking) fn entry(&self) -> String {
        const RESPELT: [(&str, &str); 5] = [
            ("_xlfn.", ""),
            ("COM.MICROSOFT.", ""),
            ("FACTDOUBLE", "dfact"),
            (";", ","),
            ("\n", " "),
        ];
        let Some(formula) = &self.formula else { return self.text.clone() };
        let formula = formula.trim_start_matches("of:").trim_start_matches('=');
        // Spreadsheets put a `+` before a formula that was started with one.
        let formula = formula.strip_prefix('+').unwrap_or(formula);
        RESPELT
            .iter()
            .fold(format!("={formula}"), |text, (theirs, ours)| text.replace(theirs, ours))
    }
}

/// Why `entry` is no longer what was typed, if a spreadsheet has changed it.
pub(super) fn damage(entry: &str) -> Option<Diagnostic> {
    let is_error = entry.starts_with("Err:")
        || entry
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_uppercase() || c == '#'));
    // A date that has lost its format shows as the days since 1900.
    let is_day_count = entry.parse().is_ok_and(|days: u32| (40_000..55_000).contains(&days));
    if entry.starts_with('=')
        && entry.split(|c: char| !c.is_alphanumeric() && c != '$').any(is_reference)
    {
        return Some(
            Diagnostic::syntax("this formula takes its numbers from other cells")
                .with_help("write the numbers themselves, as in =44/4-4"),
        );
    }
    let message = match () {
        () if is_error => {
            "the spreadsheet took this answer for a formula, and saved only its error"
        }
        () if is_date(entry) || is_day_count => {
            "the spreadsheet turned this answer into a date or a time"
        }
        () => return None,
    };
    Some(Diagnostic::syntax(message).with_help(
        "format the column as text and type the answer again, or start it with ' as in '4/4",
    ))
}

/// Whether `word` names a cell, as `B4` and `$B$4` do. `R4` is a root, and `X4` multiplies.
fn is_reference(word: &str) -> bool {
    let column = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let letters = column.trim_matches('$');
    column.len() < word.len()
        && (1..=2).contains(&letters.len())
        && letters.bytes().all(|letter| letter.is_ascii_uppercase())
        && !is_among("R X LN LG SQ", column)
}

/// Whether `entry` is what CSV makes of a percentage: `0.04` or `4.00%`.
pub(super) fn may_be_percentage(entry: &str) -> bool {
    entry.ends_with(".00%") || entry.starts_with("0.0") && entry.parse::<f64>().is_ok()
}

/// Whether `text` is a date or a time in the way that spreadsheets write them: `2026-04-04`,
/// `4/4/2026`, `04.04.26`, `4-Apr`, `04:04:00`. `4/4/4` is not.
pub(in crate::marking) fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec april avr abr";
    let text = text.trim();
    if text.len() > 40 || text.contains(['+', '*', '(', '!', '=']) && !text.contains("GMT") {
        return false;
    }
    let is_number = |part: &str| {
        (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_padded = |part: &str| part.len() == 2 && part.starts_with('0');
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let first = text.split([' ', 'T']).next().unwrap_or_default();
    let is_numeric = ['-', '/', '.', ':'].into_iter().any(|separator| {
        let parts: Vec<&str> = first.split(separator).collect();
        let is_telling = |part: &&str| is_padded(part) || is_year(part) && parts.len() == 3;
        let fewest = if separator == '.' { 3 } else { 2 };
        (fewest..=3).contains(&parts.len())
            && parts.iter().all(|part| is_number(part))
            && parts.iter().any(is_telling)
    });
    let parts = || text.split([' ', '-', '/', '.', ',']).filter(|part| !part.is_empty());
    let is_named = parts().any(|part| is_among(MONTHS, part))
        && parts().any(is_number)
        && parts().all(|part| is_number(part) || is_among(MONTHS, part));
    is_numeric || is_named
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_dates_from_sums() {
        for date in [
            "2026-04-04",
            "4/4/2026",
            "04.04.26",
            "4-Apr",
            "Apr-44",
            "04. Apr",
            "04:04:00",
            "04/04",
        ] {
            assert!(is_date(date), "{date}");
        }
        for sum in ["4/4", "4/4/4", "44-4-4", "4444/4/4", "4.04", "4:4", "April"] {
            assert!(!is_date(sum), "{sum}");
        }
    }
}
