//! Help with the commands and the language.

pub(crate) enum HelpOutput<'a> {
    /// What a prompt opens with.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Banner,
    /// The kinds of line, and each command's name with what it does.
    Overview(&'a [(String, String)]),
    /// The help of one command, or the version.
    Command(&'a str),
    Rpn,
}
