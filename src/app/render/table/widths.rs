//! Fits columns to a line.

/// A column is not wrapped to fewer characters than this.
pub(super) const MIN_WRAPPED: usize = 12;

/// Narrows the widest columns until all of them fit in `room`, or none may be narrower.
pub(super) fn shrink(widths: &mut [usize], room: usize) {
    widths.iter_mut().for_each(|width| *width = room.max(MIN_WRAPPED).min(*width));
    while widths.iter().sum::<usize>() > room {
        let Some(widest) = widths.iter_mut().filter(|width| **width > MIN_WRAPPED).max() else {
            break;
        };
        *widest -= 1;
    }
}
