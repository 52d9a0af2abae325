//! Changes to a rule set that are made by option rather than by file.

use super::{Best, Order, RuleSet, Stock, Usage};

/// The parts of a rule set that can be changed without a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overrides {
    pub stock: Option<Stock>,
    pub usage: Option<Usage>,
    pub order: Option<Order>,
    pub best: Option<Best>,
}

impl Overrides {
    /// These, and `earlier` where these are silent.
    pub fn over(self, earlier: &Self) -> Self {
        Self {
            stock: self.stock.or_else(|| earlier.stock.clone()),
            usage: self.usage.or(earlier.usage),
            order: self.order.or(earlier.order),
            best: self.best.or(earlier.best),
        }
    }

    pub fn applied_to(&self, mut rules: RuleSet) -> RuleSet {
        if let Some(stock) = &self.stock {
            rules = rules.with_stock(stock.clone());
        }
        rules.usage = self.usage.unwrap_or(rules.usage);
        rules.order = self.order.unwrap_or(rules.order);
        rules.best = self.best.unwrap_or(rules.best);
        rules
    }
}
