//! Ways out of an error that lie outside the text at fault.

/// A change of settings, or another command, that would get past an error.
///
/// The core names no flag, since a page has none and a pupil may not change the rules. Each front
/// end words a remedy in its own terms, or leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    MoreTime,
    FewerThreads,
    /// Allow this many fours.
    MoreFours(usize),
    /// Let an answer leave some of its digits or tiles unused.
    UseAtMost,
    OtherTiles,
    /// Name the digits or tiles to spend.
    ChooseStock,
    /// This preset allows the operator or the form of number.
    PresetWithFeature(&'static str),
    /// The `free` preset allows any number.
    FreeRules,
    /// Give a word a meaning with `let`.
    Define {
        is_function: bool,
    },
    /// Follow the working, one step at a time.
    Explain,
    /// The `classic` preset sets no limit on the values of steps.
    NoValueLimits,
    /// Ask for the longest four numbers game, rather than a survey of all.
    LongestGame,
    /// Change what a worksheet is drawn from.
    OtherSheet,
    /// Choose the rules outside the lesson file.
    RulesOutsideLesson,
    /// Set a damaged file aside, with the command that it belongs to.
    Reset {
        command: &'static str,
    },
}
