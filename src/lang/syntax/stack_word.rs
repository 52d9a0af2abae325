//! The words of RPN that rearrange the stack.

/// A word that copies, reorders or removes the values at the top of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StackWord {
    Dup,
    Swap,
    Drop,
    Over,
    Rot,
}

impl StackWord {
    pub const ALL: [Self; 5] = [Self::Dup, Self::Swap, Self::Drop, Self::Over, Self::Rot];

    /// Its spelling, how many values it takes, and which of them it puts back, from the bottom.
    fn row(self) -> (&'static str, usize, &'static [usize]) {
        match self {
            Self::Dup => ("dup", 1, &[0, 0]),
            Self::Swap => ("swap", 2, &[1, 0]),
            Self::Drop => ("drop", 1, &[]),
            Self::Over => ("over", 2, &[0, 1, 0]),
            Self::Rot => ("rot", 3, &[1, 2, 0]),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub(super) fn takes(self) -> usize {
        self.row().1
    }

    pub(super) fn leaves(self) -> &'static [usize] {
        self.row().2
    }

    pub(super) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word))
    }
}
