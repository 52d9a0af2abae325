//! The errors and notes of the commands that set, mark and show a class's work.

use std::{fmt, path::Path};

use crate::{
    lang::{
        diagnostic::{Diagnostic, counted, excerpt, listed, math, message},
        rules::RuleSet,
    },
    school::classroom::{Assignment, Unmatched},
};

pub(super) enum ClassError<'a> {
    NoSuchGroup {
        name: &'a str,
        groups: &'a [&'a str],
    },
    /// Saving would replace another assignment, and with it any marks that it has.
    Occupied {
        path: &'a Path,
        has_marks: bool,
    },
    ReplacedMeanwhile(&'a Path),
    ConflictingCopy(&'a Path),
    ChoiceWithoutEquals(&'a str),
    NoSuchPupil {
        name: &'a str,
        assignment: &'a Assignment,
    },
    /// `is_only` says that no other unmatched work has the same name.
    Unmatched {
        work: &'a Unmatched,
        candidates: &'a [&'a str],
        is_only: bool,
    },
    NoTargets(&'a RuleSet),
    NoNameAndAnswer,
    NotOnBoard(&'a str),
}

impl From<ClassError<'_>> for Diagnostic {
    fn from(error: ClassError<'_>) -> Self {
        match error {
            ClassError::NoSuchGroup { name, groups } => {
                let help = if groups.is_empty() {
                    "give the roster a column headed `group`".to_owned()
                } else {
                    format!("its groups are {}", excerpt(&listed(groups, "and")))
                };
                Self::usage(format!("the roster has no group `{}`", excerpt(name))).with_help(help)
            }
            ClassError::Occupied { path, has_marks } => {
                let (what, more) = if has_marks {
                    ("the marks of another assignment", "")
                } else {
                    ("another assignment", ", or replace it with --force")
                };
                Self::file(format!("`{}` holds {what}", path.display())).with_help(format!(
                    "it has not been changed; save this one under another name{more}"
                ))
            }
            ClassError::ReplacedMeanwhile(path) => Self::file(format!(
                "`{}` has just been replaced by another assignment, so nothing was stored in it",
                path.display()
            )),
            ClassError::ConflictingCopy(path) => Self::usage(format!(
                "`{}` is a copy of another of these, with other marks",
                path.display()
            ))
            .with_help("name only one of them"),
            ClassError::ChoiceWithoutEquals(text) => {
                Self::usage(format!("--pupil `{}` has no =", excerpt(text)))
                    .with_help("give the name as it was written, =, and the name on the roster")
            }
            ClassError::NoSuchPupil { name, assignment } => {
                Self::usage(format!("no pupil of this assignment is called `{}`", excerpt(name)))
                    .suggesting(name, assignment.pupils().map(|pupil| pupil.name.as_str()))
            }
            ClassError::Unmatched { work, candidates, is_only } => whose(work, candidates, is_only),
            ClassError::NoTargets(RuleSet { name, .. }) => {
                Self::usage(format!("the `{name}` rules have no targets, and so no class board"))
                    .with_help("choose a puzzle with --rules classic")
            }
            ClassError::NoNameAndAnswer => Self::usage("this needs a name, a colon and an answer")
                .with_help("such as 'Table 3: 44/4 - 4'"),
            ClassError::NotOnBoard(infix) => {
                Self::usage(message!("{} is not on the class board", math(excerpt(infix))))
            }
        }
    }
}

fn whose(work: &Unmatched, names: &[&str], is_only: bool) -> Diagnostic {
    let Unmatched { written, address, place, answers, is_shared, .. } = work;
    let address =
        address.as_ref().map(|address| format!(" ({})", excerpt(address))).unwrap_or_default();
    let fault = if *is_shared { "fits more than one pupil" } else { "is not on the roster" };
    let (quoted, answers) = (excerpt(written), counted(*answers, "answer"));
    let likely =
        if names.is_empty() { String::new() } else { format!("is it {}? ", listed(names, "or")) };
    let (key, name) =
        (if is_only { written } else { place }, if let [one] = names { one } else { "NAME" });
    Diagnostic::syntax(format!(
        "`{quoted}`{address} at {place} {fault}, so {answers} went unmarked"
    ))
    .with_help(format!("{likely}say whose it is with --pupil \"{key}={name}\""))
}

pub(super) enum ClassNote<'a> {
    KeepingSheets {
        kept: usize,
        added: usize,
        path: &'a Path,
    },
    OwnRules(&'a RuleSet),
    /// `repeats` of the `pupils` had these marks already.
    Recorded {
        pupils: usize,
        repeats: usize,
        path: &'a Path,
    },
    CountsOnce(&'a Path),
    TookDown(&'a str),
}

impl fmt::Display for ClassNote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::KeepingSheets { kept, added, path } => {
                write!(f, "keeping the {} of {}", counted(kept, "sheet"), path.display())?;
                if added > 0 { write!(f, ", and adding {added}") } else { Ok(()) }
            }
            Self::OwnRules(rules) => {
                write!(f, "the assignment's own rules, `{}`, are used", excerpt(&rules.name))
            }
            Self::Recorded { pupils, repeats, path } => {
                let pupils = counted(pupils, "pupil");
                write!(f, "recorded the marks of {pupils} in {}", path.display())?;
                if repeats > 0 {
                    write!(f, "; {repeats} had been recorded already")
                } else {
                    Ok(())
                }
            }
            Self::CountsOnce(path) => {
                write!(f, "`{}` repeats an assignment, which counts once", path.display())
            }
            Self::TookDown(infix) => write!(f, "took down {}", excerpt(infix)),
        }
    }
}
