//! The one place where rules meet the clock: the year game spends this year's digits.

use time::OffsetDateTime;

use crate::lang::rules::Loader;

impl Loader {
    /// Takes the local year, or the year in UTC where the time zone cannot be read.
    pub(crate) fn this_year() -> Self {
        let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
        Self { year: now.year() }
    }
}
