//! The page gets the response as it is.

use super::{Convert, Converted};
use crate::app::page::{Page, PageCall, Problem};

impl PageCall for Convert {
    type Reply = Converted;

    fn call(self, page: &mut Page) -> Result<Converted, Problem> {
        page.run(self)
    }
}
