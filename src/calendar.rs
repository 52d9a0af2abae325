//! The one place that reads the date, for the year game and for practice.

use time::{Date, OffsetDateTime};

use crate::lang::rules::Loader;

/// The local date, or the date in UTC where the time zone cannot be read.
pub(crate) fn today() -> Date {
    OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc()).date()
}

impl Loader {
    pub(crate) fn this_year() -> Self {
        Self { year: today().year() }
    }
}
