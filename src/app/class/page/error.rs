//! What the teacher's screens refuse, and why.

use crate::{app::page::Problem, lang::diagnostic::excerpt};

pub(super) enum TeacherError<'a> {
    UnnamedClass,
    NameTaken(&'a str),
    NoSuchClass(&'a str),
    NoPupils,
    NoSuchHomework,
    UnreadableHomework,
    NoWebAddress,
    TooLongForLink,
    TooLongForQrCode,
    NoAnswers { file: &'a str },
    NothingToImport { file: &'a str },
    Unreadable { file: &'a str, cause: Problem },
    NotImported { file: &'a str, cause: Problem },
}

impl From<TeacherError<'_>> for Problem {
    fn from(error: TeacherError<'_>) -> Self {
        match error {
            TeacherError::UnnamedClass => Self::new("The class needs a name."),
            TeacherError::NameTaken(name) => {
                Self::new(format!("There is a class called {} already.", excerpt(name)))
                    .with_help("Give this one another name.")
            }
            TeacherError::NoSuchClass(name) => {
                Self::new(format!("This browser has no class called {}.", excerpt(name)))
                    .with_help("It may have been erased, or made on another computer.")
            }
            TeacherError::NoPupils => {
                Self::new("This class has no pupils.").with_help("Add some under Pupils.")
            }
            TeacherError::NoSuchHomework => {
                Self::new("This class has no such homework. It may have been erased.")
            }
            TeacherError::UnreadableHomework => Self::new("This homework cannot be read."),
            TeacherError::NoWebAddress => {
                Self::new("A link needs the web address of this page, which starts with https://.")
                    .with_help("No website, chat or mail can open a link to a file on a disk.")
            }
            TeacherError::TooLongForLink => Self::new("These sheets are too long for a link.")
                .with_help("Give out the file, or print them."),
            TeacherError::TooLongForQrCode => Self::new("This is too long for a QR code."),
            TeacherError::NoAnswers { file } => {
                Self::new(format!("No answers were found in `{file}`."))
            }
            TeacherError::NothingToImport { file } => {
                Self::new(format!("{} holds no class or homework.", excerpt(file)))
                    .with_help("To use a list of names, choose New class.")
            }
            TeacherError::Unreadable { file, cause } => {
                Self::new(format!("{file} cannot be read.")).with_help(cause.message)
            }
            TeacherError::NotImported { file, cause } => {
                Self::new(format!("{} cannot be imported.", excerpt(file))).with_help(cause.message)
            }
        }
    }
}
