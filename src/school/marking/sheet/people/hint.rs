//! What a heading suggests about a column that describes people. The cells have the first word.

use crate::school::marking::{
    sheet::heading::{ANSWERS, ASIDES, mentions},
    words::{has_digit, words},
};

/// Words for a whole name, or for the person who has it.
const NAMES: &str = "name fullname pupil student author player learner \
    nom élève schüler naam leerling nome aluno alunno nombre alumno navn namn nimi név jméno \
    ученик фио учень όνομα 名前 氏名 姓名 이름";
/// These head names too, but are also surnames or common words.
const LOOSE_NAMES: &str = "child who by finder solver";
const GIVEN: &str = "forename firstname givenname prénom vorname voornaam förnamn fornavn etunimi \
    imię имя";
const FAMILY: &str = "surname lastname familyname nachname familienname achternaam cognome \
    apellido sobrenome efternamn etternavn efternavn sukunimi nazwisko příjmení фамилия 姓";
const ADDRESSES: &str = "email mail username";
const GROUPS: &str = "group set level difficulty gruppe gruppen groupe grupo gruppo groep";
const SPELLINGS: &str = "also spelling known preferred nickname";
/// Words that go with the others, as in `Your full legal name`.
const FILLERS: &str = "first given last family full legal other your the of as e address";

/// A longer heading is a sentence, which may mention a pupil without asking for one.
const MAX_WORDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::school::marking::sheet) enum Hint {
    Name,
    GivenName,
    FamilyName,
    /// Whoever found an answer for the class, and was set no targets of their own.
    Finder,
    /// An email address, a user name or a pupil's number.
    Address,
    OtherSpellings,
    Group,
    Attempt,
    /// The column is about something else, or somebody else: `Score`, `Parent's email`.
    Aside,
    Unknown,
}

impl Hint {
    pub fn of(heading: &str) -> Self {
        let has = |known: &str| mentions(known, heading);
        let (is_short, has_part) = (words(heading).count() <= MAX_WORDS, has(GIVEN) || has(FAMILY));
        // `Your name and class` is a name, and `Parent's name` and `Name of school` are not.
        let start = heading.split_once(" and ").map_or(heading, |(start, _)| start);
        let is_aside = start.split([',', '(', '/', '&']).take(1).any(|it| mentions(ASIDES, it));
        let has_pupil = Self::mentions_pupil(heading);
        let is_name = has("name") || has_part || has_pupil && is_short && !has(ANSWERS);
        let is_numbered = has_digit(heading) && (!has("name") || has("pupil student"));
        let is_bare = |known: &str| words(heading).count() == 1 && has(known);
        if has(ADDRESSES) || has_pupil && has("id number") && !has("name by who") {
            if has("parent guardian teacher tutor") { Self::Aside } else { Self::Address }
        } else if is_short && (has(SPELLINGS) || has("other") && has("name")) {
            Self::OtherSpellings
        } else if is_name && !is_aside && !is_numbered || is_bare("first last") {
            match (has(GIVEN) || has("first given"), has(FAMILY) || has("last family")) {
                (true, false) => Self::GivenName,
                (false, true) => Self::FamilyName,
                _ if has("by finder solver") => Self::Finder,
                _ => Self::Name,
            }
        } else if has(GROUPS) && words(heading).count() <= 2 && !has_digit(heading) {
            Self::Group
        } else if has("attempt try") && is_short && !has_digit(heading) {
            Self::Attempt
        } else if has(ASIDES) {
            Self::Aside
        } else {
            Self::Unknown
        }
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::GivenName | Self::FamilyName | Self::Finder)
    }

    /// Whether `text` has only the words of a heading, as `First name` has and `Pupil A` has not.
    pub fn is_plain_heading(text: &str) -> bool {
        let vocabulary = [NAMES, GIVEN, FAMILY, ADDRESSES, FILLERS];
        let hint = Self::of(text);
        (hint.is_name() || hint == Self::Address)
            && !has_digit(text)
            && !text.contains('@')
            && words(text).all(|word| vocabulary.iter().any(|known| mentions(known, word)))
    }

    /// Whether `text` has a word for a pupil, as `Student's answer` has.
    pub fn mentions_pupil(text: &str) -> bool {
        mentions(NAMES, text) || mentions(LOOSE_NAMES, text)
    }
}
