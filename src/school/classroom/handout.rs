//! What pupils are given: their questions, with no key and no list of names.
//!
//! A sheet is filed under checksums of its pupil's spellings, its *tags*. Typing a name finds its
//! sheet, but no name can be read from the handout.
//!
//! A handout travels in a link, as TOML that is compressed and written in base 64. Format 2 is made
//! short: questions that several pupils share stand once, and a question's label is left off when
//! the one before has the same.

use std::{
    collections::HashMap,
    io::{Read, Write},
};

use data_encoding::BASE64URL_NOPAD;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::{
    assignment::{Assignment, PupilSheet, Support},
    names::{loose_words, name_key},
    pupil::is_default,
};
use crate::{
    lang::{
        diagnostic::{Diagnostic, excerpt},
        sort::sort,
        toml_file,
    },
    school::teach::worksheet::{Question, SheetKind},
};

const FORMAT: u32 = 2;
/// The most that a link may unpack to.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Handout {
    /// The id of the assignment.
    pub id: String,
    pub title: String,
    pub kind: SheetKind,
    /// The text of a rule file.
    pub rules: String,
    pub support: Support,
    /// Whether the rule of order is left out of the instructions.
    pub is_test: bool,
    /// The name of the pupil, if the handout is for one pupil and has only their sheet.
    pub owner: Option<String>,
    sheets: Vec<TaggedSheet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaggedSheet {
    /// Format 1 has none, and goes by the sheet's place.
    #[serde(skip)]
    pub number: u32,
    tags: Vec<u32>,
    pub questions: Vec<Question>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HandoutFile {
    format: u32,
    id: String,
    title: String,
    kind: SheetKind,
    rules: String,
    owner: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    test: bool,
    /// A line for each different list of questions, with semicolons between them.
    #[serde(default)]
    papers: String,
    /// A line for each sheet, in hexadecimal: its number, its paper's line from 0, and its tags.
    #[serde(default)]
    pupils: String,
    support: Support,
    /// Format 1 has these in place of `papers` and `pupils`.
    #[serde(default, skip_serializing)]
    sheets: Vec<TaggedSheet>,
}

#[derive(Debug, PartialEq, Eq)]
enum HandoutError {
    Damaged,
    NotListed(String),
    SharedName(String),
}

impl From<HandoutError> for Diagnostic {
    fn from(error: HandoutError) -> Self {
        let (message, help) = match error {
            HandoutError::Damaged => (
                "a part of the link is missing or has been changed".to_owned(),
                "ask for the whole link again",
            ),
            HandoutError::NotListed(name) => (
                format!("`{}` is not on the class list", excerpt(&name)),
                "type your whole name as your teacher writes it, or your school email address",
            ),
            HandoutError::SharedName(name) => (
                format!("more than one pupil is called `{}`", excerpt(&name)),
                "type your school email address, or ask your teacher for your own link",
            ),
        };
        Self::usage(message).with_help(help)
    }
}

impl Handout {
    /// The handout for everyone who is still in the class.
    pub fn for_class(assignment: &Assignment) -> Self {
        let present = || assignment.sheets.iter().filter(|sheet| !sheet.pupil.has_left);
        let all_tags = |sheet: &PupilSheet| {
            Vec::from_iter(sheet.pupil.spellings().map(|name| tags(&assignment.id, name)))
        };
        let mut uses: HashMap<u32, usize> = HashMap::new();
        present().flat_map(all_tags).for_each(|[_, loose]| *uses.entry(loose).or_default() += 1);
        let sheets = present().map(|sheet| {
            // The stricter tag is needed only where the looser one fits two pupils.
            let needed =
                |[strict, loose]: [u32; 2]| [Some(loose), (uses[&loose] > 1).then_some(strict)];
            let mut tags = Vec::from_iter(all_tags(sheet).into_iter().flat_map(needed).flatten());
            sort(&mut tags);
            tags.dedup();
            TaggedSheet { number: sheet.number, tags, questions: sheet.questions.clone() }
        });
        Self::new(assignment, None, sheets.collect())
    }

    /// A handout that opens on one pupil's sheet, and has no other.
    pub fn for_pupil(assignment: &Assignment, sheet: &PupilSheet) -> Self {
        let PupilSheet { number, pupil, questions, .. } = sheet;
        let only = TaggedSheet { number: *number, tags: Vec::new(), questions: questions.clone() };
        Self::new(assignment, Some(pupil.name_on_paper().to_owned()), vec![only])
    }

    fn new(assignment: &Assignment, owner: Option<String>, sheets: Vec<TaggedSheet>) -> Self {
        let Assignment { id, title, kind, rules, support, .. } = assignment;
        let [id, title, rules] = [id, title, rules].map(String::clone);
        let is_test = assignment.plan.as_ref().is_some_and(|plan| plan.test);
        Self { id, title, kind: *kind, rules, support: *support, is_test, owner, sheets }
    }

    pub fn sheets(&self) -> &[TaggedSheet] {
        &self.sheets
    }

    /// The sheet that belongs to `name`. Its accents and the order of its words matter only where
    /// they tell two pupils apart.
    pub fn sheet_for(&self, name: &str) -> Result<&TaggedSheet, Diagnostic> {
        if let (Some(_), [only]) = (&self.owner, &self.sheets[..]) {
            return Ok(only);
        }
        for tag in tags(&self.id, name) {
            let mut owners = self.sheets.iter().filter(|sheet| sheet.tags.contains(&tag));
            match (owners.next(), owners.next()) {
                (Some(sheet), None) => return Ok(sheet),
                (None, _) => {}
                _ => return Err(HandoutError::SharedName(name.to_owned()).into()),
            }
        }
        Err(HandoutError::NotListed(name.to_owned()).into())
    }

    /// The handout in as few parts as pack to at most `room` characters each, sharing the sheets
    /// evenly and in order. `None` if one sheet alone is too long.
    pub fn parts(&self, room: usize) -> Option<Vec<Self>> {
        let count = self.sheets.len().max(1);
        let mut wanted = self.packed().len().div_ceil(room.max(1)).min(count);
        loop {
            let size = count.div_ceil(wanted);
            let head = Self { sheets: Vec::new(), ..self.clone() };
            let part = |sheets: &[TaggedSheet]| Self { sheets: sheets.to_vec(), ..head.clone() };
            let parts = Vec::from_iter(self.sheets.chunks(size).map(part));
            if parts.iter().all(|part| part.packed().len() <= room) {
                return Some(parts);
            } else if size == 1 {
                return None;
            }
            wanted += wanted.div_ceil(8);
        }
    }

    /// As it stands in a link. The compression has a checksum, so a link cut short is known.
    pub fn packed(&self) -> String {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
        let written = encoder.write_all(self.to_toml().as_bytes()).and_then(|()| encoder.finish());
        BASE64URL_NOPAD.encode(&written.expect("a vector takes any bytes"))
    }

    pub fn unpack(packed: &str) -> Result<Self, Diagnostic> {
        let bytes = BASE64URL_NOPAD.decode(packed.as_bytes()).map_err(|_| HandoutError::Damaged)?;
        let mut text = String::new();
        let read = ZlibDecoder::new(&bytes[..]).take(MAX_BYTES).read_to_string(&mut text);
        read.ok().filter(|&length| length > 0).ok_or(HandoutError::Damaged)?;
        Self::from_toml(&text)
    }

    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        let file: HandoutFile = toml_file::read_any_size(text, "homework", FORMAT)?;
        let papers: Vec<_> = file.papers.lines().map(read_paper).collect::<Result<_, _>>()?;
        let listed = file.pupils.lines().map(|line| read_sheet(line, &papers));
        let placed =
            file.sheets.into_iter().zip(0..).map(|(it, number)| Some(TaggedSheet { number, ..it }));
        let sheets = placed.chain(listed).collect::<Option<_>>().ok_or(HandoutError::Damaged)?;
        let HandoutFile { id, title, kind, rules, support, test: is_test, owner, .. } = file;
        Ok(Self { id, title, kind, rules, support, is_test, owner, sheets })
    }

    pub fn to_toml(&self) -> String {
        let (mut papers, mut pupils, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for TaggedSheet { number, tags, questions } in &self.sheets {
            let place = *places.entry(paper_line(questions)).or_insert_with_key(|line| {
                papers.push(line.clone());
                papers.len() as u32 - 1
            });
            let numbers = [number, &place].into_iter().chain(tags).map(|it| format!("{it:x}"));
            pupils.push(Vec::from_iter(numbers).join(" "));
        }
        let Self { id, title, kind, rules, support, is_test: test, owner, .. } = self.clone();
        let (format, papers, pupils, sheets) =
            (FORMAT, papers.join("\n"), pupils.join("\n"), Vec::new());
        let file = HandoutFile {
            format,
            id,
            title,
            kind,
            rules,
            owner,
            test,
            papers,
            pupils,
            support,
            sheets,
        };
        toml::to_string(&file).expect("a handout holds only what TOML can")
    }
}

fn paper_line(questions: &[Question]) -> String {
    let mut last_label = String::new();
    let shortened = |question: &Question| {
        let text = question.to_string();
        let (label, body) = text.split_once(": ").unwrap_or_default();
        let is_repeated = std::mem::replace(&mut last_label, label.to_owned()) == label;
        if is_repeated && !body.contains(": ") { body.to_owned() } else { text }
    };
    Vec::from_iter(questions.iter().map(shortened)).join(";")
}

fn read_paper(line: &str) -> Result<Vec<Question>, Diagnostic> {
    let mut label = "";
    let question = |text| {
        let body;
        (label, body) = str::split_once(text, ": ").unwrap_or((label, text));
        format!("{label}: {body}").parse()
    };
    line.split(';').map(question).collect()
}

fn read_sheet(line: &str, papers: &[Vec<Question>]) -> Option<TaggedSheet> {
    let mut numbers = line.split(' ').map(|word| u32::from_str_radix(word, 16).ok());
    let (number, paper) = (numbers.next()??, numbers.next()??);
    let questions = papers.get(paper as usize)?.clone();
    Some(TaggedSheet { number, tags: numbers.collect::<Option<_>>()?, questions })
}

/// The tag of a name as it is written, and then a looser one. Each assignment has other tags.
fn tags(id: &str, name: &str) -> [u32; 2] {
    [name_key(name), loose_words(name).join("+")]
        .map(|key| crc32fast::hash(format!("{id} {key}").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::school::classroom::{
        assignment::tests::{class_of, set_for, two_pupils},
        pupil::Pupil,
    };

    fn numbers<const N: usize>(handout: &Handout, names: [&str; N]) -> [Option<u32>; N] {
        names.map(|name| handout.sheet_for(name).map(|sheet| sheet.number).ok())
    }

    #[test]
    fn a_handout_opens_each_sheet_and_holds_no_name_or_key() {
        let mut set = set_for(&class_of(two_pupils()), "Week 1");
        let mixed = ["evaluate: 4+4", "evaluate: 4-4", "to RPN: 4+4", "make: 7", "make: 1/2"];
        set.sheets[1].questions = mixed.map(|text| text.parse().unwrap()).into();
        let given = Handout::for_class(&set);
        for secret in ["first", "second", "example", "44/4-4"] {
            assert!(!given.to_toml().to_lowercase().contains(secret), "{secret}");
        }
        assert_eq!(Handout::unpack(&given.packed()).unwrap(), given);
        let names = ["eleve \"first\"", "Second, Pupil", "SECOND@example.org", "Pupil", ""];
        assert_eq!(numbers(&given, names), [Some(0), Some(1), Some(1), None, None]);
        let own = Handout::unpack(&Handout::for_pupil(&set, &set.sheets[1]).packed()).unwrap();
        assert_eq!((own.sheets.len(), numbers(&own, [""])), (1, [Some(1)]));
    }

    #[test]
    fn accents_tell_two_pupils_apart() {
        let set = set_for(&class_of(["Zoe A", "Zoë A"].map(Pupil::named)), "Week 1");
        assert_eq!(
            numbers(&Handout::for_class(&set), ["zoë a", "Zoe A", "A Zoe"]),
            [Some(1), Some(0), None]
        );
    }

    #[test]
    fn a_link_that_is_cut_short_is_refused() {
        let packed = Handout::for_class(&set_for(&class_of(two_pupils()), "Week 1")).packed();
        assert!((0..packed.len()).all(|end| Handout::unpack(&packed[..end]).is_err()));
    }

    #[test]
    fn parts_fit_their_room_and_hold_every_sheet_once() {
        let pupils = Vec::from_iter((0..60).map(|n| Pupil::named(&format!("Pupil {n}"))));
        let whole = Handout::for_class(&set_for(&class_of(pupils), "Week 1"));
        let parts = whole.parts(1000).unwrap();
        assert!(parts.len() > 1 && parts.iter().all(|part| part.packed().len() <= 1000));
        assert!(parts.iter().flat_map(|part| &part.sheets).eq(&whole.sheets));
        assert_eq!((whole.parts(100), whole.parts(9999).map(|it| it.len())), (None, Some(1)));
    }

    #[test]
    fn a_handout_of_the_second_format_opens() {
        let packed = include_str!("../../../tests/compat/class-v2/handout.txt");
        let handout = Handout::unpack(packed.trim()).unwrap();
        let names = ["p01@example.org", "03 Pupil", "Pupil 04"];
        assert_eq!(numbers(&handout, names), [Some(0), Some(2), None]);
        assert_eq!(handout.sheets[2].questions[2], Question::Make(9.into()));
    }

    #[test]
    fn a_handout_of_the_first_format_opens_by_the_same_names() {
        let sample = include_str!("../../../tests/compat/class-v1/handout.toml");
        let names = ["p01@example.org", "Pupil 02", "03 Pupil", "Pupil 04"];
        assert_eq!(
            numbers(&Handout::from_toml(sample).unwrap(), names),
            [Some(0), Some(1), Some(2), None]
        );
    }
}
