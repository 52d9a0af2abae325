//! Choosing and changing rules.

use super::{Best, Usage};
use crate::lang::{
    diagnostic::Diagnostic,
    rules::{Loader, RuleSet, Stock},
};

impl RuleSet {
    /// One of `classic`, `blog-original`, `blog-revised`, `basic`, `wheeler`, `year-game`,
    /// `tchisla`, `24`, `countdown`, `school`, `sequential`, `friedman` and `free`.
    ///
    /// ```
    /// use fours::{RuleSet, Usage};
    ///
    /// let five_fives = RuleSet::preset("classic")?.with_digits("55555")?.with_usage(Usage::Exactly);
    /// assert_eq!(five_fives.name(), "classic");
    /// # Ok::<(), fours::Diagnostic>(())
    /// ```
    pub fn preset(name: &str) -> Result<Self, Diagnostic> {
        Loader::this_year().preset(name)
    }

    /// Reads the text of a rule file.
    ///
    /// ```
    /// let error = fours::RuleSet::from_toml("extends = 'classic'\nalow = ['%']").unwrap_err();
    /// assert_eq!(error.help(), Some("did you mean `allow`?"));
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        Loader::this_year().read("custom", text)
    }

    /// The text of a rule file that stands alone, and that reads back as these rules.
    ///
    /// ```
    /// use fours::RuleSet;
    ///
    /// let rules = RuleSet::preset("24")?.with_tiles(&[3, 3, 8, 8])?;
    /// assert_eq!(RuleSet::from_toml(&rules.to_toml())?, rules);
    /// # Ok::<(), fours::Diagnostic>(())
    /// ```
    pub fn to_toml(&self) -> String {
        self.as_rule_file()
    }

    /// The name that messages call it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// These rules with other digits to spend, such as `"2027"`.
    pub fn with_digits(self, digits: &str) -> Result<Self, Diagnostic> {
        Ok(self.with_stock(Stock::of_digits(digits)?))
    }

    /// These rules with whole numbers to spend, which never join.
    pub fn with_tiles(self, tiles: &[u64]) -> Result<Self, Diagnostic> {
        Ok(self.with_stock(Stock::of_tiles(tiles)?))
    }

    /// These rules with another demand on how much an answer spends.
    #[must_use]
    pub fn with_usage(self, usage: Usage) -> Self {
        Self { usage: usage.inner(), ..self }
    }

    /// These rules with another choice of which answer wins.
    #[must_use]
    pub fn with_best(self, best: Best) -> Self {
        Self { best: best.inner(), ..self }
    }
}
