//! The one place where rules meet the clock: the year game spends this year's digits.

use crate::rules::Loader;

impl Loader {
    /// Takes the year in UTC, since a local time zone cannot be read safely on every platform.
    pub(crate) fn this_year() -> Self {
        Self { year: time::OffsetDateTime::now_utc().year() }
    }
}
