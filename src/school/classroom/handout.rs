//! What the whole class is given: everyone's questions, with no key and no names.
//!
//! A sheet is filed under checksums of its pupil's spellings. Typing a name finds its sheet, but no
//! name can be read from the handout.

use serde::{Deserialize, Serialize};

use super::{
    assignment::{Assignment, Support},
    names::{loose_words, name_key},
};
use crate::{
    lang::{
        diagnostic::{Diagnostic, excerpt},
        toml_file,
    },
    school::teach::worksheet::{Question, SheetKind},
};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Handout {
    format: u32,
    /// The id of the assignment.
    pub id: String,
    pub title: String,
    pub kind: SheetKind,
    /// The text of a rule file.
    pub rules: String,
    pub support: Support,
    sheets: Vec<TaggedSheet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TaggedSheet {
    tags: Vec<u32>,
    questions: Vec<Question>,
}

impl Handout {
    pub fn of(assignment: &Assignment) -> Self {
        let sheets = assignment.sheets.iter().map(|sheet| {
            let tags = sheet.pupil.spellings().flat_map(|name| tags(&assignment.id, name));
            let mut tags: Vec<u32> = tags.collect();
            tags.sort_unstable();
            tags.dedup();
            TaggedSheet { tags, questions: sheet.questions.clone() }
        });
        Self {
            format: FORMAT,
            id: assignment.id.clone(),
            title: assignment.title.clone(),
            kind: assignment.kind,
            rules: assignment.rules.clone(),
            support: assignment.support,
            sheets: sheets.collect(),
        }
    }

    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        toml_file::read_any_size(text, "homework", FORMAT)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a handout holds only what TOML can")
    }

    /// The place and the questions of the sheet that belongs to `name`. Its accents and the order of
    /// its words matter only where they tell two pupils apart.
    pub fn sheet_for(&self, name: &str) -> Result<(usize, &[Question]), Diagnostic> {
        let mut error = Diagnostic::usage(format!("`{}` is not on the class list", excerpt(name)))
            .with_help(
                "type your whole name as your teacher writes it, or your school email address",
            );
        for tag in tags(&self.id, name) {
            let mut owners =
                self.sheets.iter().enumerate().filter(|(_, it)| it.tags.contains(&tag));
            match (owners.next(), owners.next()) {
                (Some((place, sheet)), None) => return Ok((place, &sheet.questions)),
                (None, _) => {}
                _ => {
                    let message = format!("more than one pupil is called `{}`", excerpt(name));
                    error = Diagnostic::usage(message).with_help(
                        "type your school email address, or ask your teacher for your own link",
                    );
                    break;
                }
            }
        }
        Err(error)
    }
}

/// The tag of a name as it is written, and then a looser one. Each assignment has other tags.
fn tags(id: &str, name: &str) -> [u32; 2] {
    [name_key(name), loose_words(name).join("+")]
        .map(|key| crc32fast::hash(format!("{id} {key}").as_bytes()))
}
