//! Teaching: marking answers, lessons, games, worksheets and classes.

#[cfg(feature = "session")]
pub(crate) mod classroom;
#[cfg(feature = "session")]
pub(crate) mod hand_in;
pub(crate) mod marking;
#[cfg(feature = "session")]
pub(crate) mod teach;
