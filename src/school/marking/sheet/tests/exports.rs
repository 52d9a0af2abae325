//! A generated class comes back whole from every layout of roster and export, with headings in any
//! language, or is refused with the cause.

use std::collections::BTreeSet;

use super::{super::*, check, read_with};
use crate::school::teach::dice::Dice;

/// The headings for a name, its two parts, an address, a group, a time, a number and `Make`.
const LANGUAGES: [[&str; 8]; 7] = [
    ["Name", "First name", "Surname", "Email", "Group", "Timestamp", "ID", "Make"],
    ["Name", "Vorname", "Nachname", "E-Mail-Adresse", "Gruppen", "Zeitstempel", "Nr", "Bilde"],
    ["Élève", "Prénom", "Nom", "Courriel", "Équipe", "Horodateur", "Numéro", "Faire"],
    ["ФИО", "Имя", "Фамилия", "Почта", "Группа", "Время", "Номер", "Получите"],
    // No word of these is in any list of headings.
    ["Öğrenci", "Ad", "Soyad", "Posta", "Küme", "Zaman", "Sıra", "Yap"],
    ["Mwanafunzi", "Jina", "Ukoo", "Barua", "Kundi", "Muda", "Namba", "Tengeneza"],
    ["学生", "名字", "姓氏", "邮箱", "小组", "时间", "编号", "算出"],
];
const GIVEN: &str = "Al Bo Cy Di Ed Flo Gus Ida Jo Kit Mark Sum Zoë Total Will Анна";
const FAMILY: &str =
    "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Page Child O'Mu Альфа";
/// Each target, with a right answer.
const QUESTIONS: [(u32, &str); 3] = [(7, "44/4-4"), (10, "(44-4)/4"), (17, "4*4+4/4")];

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Name,
    Given,
    Family,
    Email,
    Group,
    Time,
    Number,
}

struct Table {
    text: String,
    /// Each pupil's name, with its words in alphabetical order.
    names: Vec<BTreeSet<String>>,
    has_emails: bool,
}

fn words_of(name: &str) -> BTreeSet<String> {
    name.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A class in a random layout. In an export, every third answer is wrong.
fn table(seed: u64, is_export: bool) -> Table {
    let dice = &mut Dice::seeded(seed);
    let [mut given, mut family] = [GIVEN, FAMILY].map(|list| Vec::from_iter(list.split(' ')));
    dice.shuffle(&mut given);
    dice.shuffle(&mut family);
    let names =
        [&[Field::Name][..], &[Field::Given, Field::Family], &[Field::Family, Field::Given]];
    let mut runs = vec![names[dice.below(3)]];
    let others = [&[Field::Email], &[Field::Group], &[Field::Time], &[Field::Number]];
    runs.extend(others.into_iter().filter(|_| dice.below(2) == 0).map(|run| &run[..]));
    dice.shuffle(&mut runs);
    let (fields, headings) = (runs.concat(), LANGUAGES[dice.below(LANGUAGES.len())]);
    let (count, spells_emails) = (8 + dice.below(7), dice.below(2) == 0);
    let questions = if is_export { &QUESTIONS[..] } else { &[] };
    let mut rows = Vec::from_iter((dice.below(3) == 0).then(|| vec!["7B, 2026".replace(',', "")]));
    if is_export || dice.below(4) > 0 {
        let asked = questions.iter().map(|(target, _)| format!("{} {target}", headings[7]));
        rows.push(fields.iter().map(|&it| headings[it as usize].to_owned()).chain(asked).collect());
    }
    for at in 0..count {
        let cell = |field: &Field| match field {
            Field::Name => format!("{} {}", given[at], family[at]),
            Field::Given => given[at].to_owned(),
            Field::Family => family[at].to_owned(),
            Field::Email if spells_emails => format!("{}@example.org", family[at].to_lowercase()),
            Field::Email => format!("p{at}@example.org"),
            Field::Group => ["Red", "Blue"][at % 2].to_owned(),
            Field::Time => format!("15.02.2027 20:{at:02}:00"),
            Field::Number => (at + 501).to_string(),
        };
        let answer = |(place, (_, right)): (usize, &(u32, &str))| {
            if (at + place) % 3 == 0 { "4+4+4" } else { right }.to_owned()
        };
        rows.push(
            fields.iter().map(cell).chain(questions.iter().enumerate().map(answer)).collect(),
        );
    }
    let separator = [",", ";", "\t", " | "][dice.below(4)];
    Table {
        text: Vec::from_iter(rows.iter().map(|row| row.join(separator))).join("\n"),
        names: (0..count).map(|at| words_of(&format!("{} {}", given[at], family[at]))).collect(),
        has_emails: fields.contains(&Field::Email),
    }
}

#[test]
fn a_class_comes_back_whole_from_any_roster_or_a_question_is_asked() {
    const SEEDS: u64 = 400;
    let mut asked = 0;
    for Table { text, names, has_emails } in (0..SEEDS).map(|seed| table(seed, false)) {
        match ClassList::from_text(&text) {
            Ok(list) => {
                let found = Vec::from_iter(list.people.iter().map(|one| words_of(&one.name)));
                assert_eq!(found, names, "{text}");
                let has_email = |one: &roster::Person| one.spellings.len() == 1;
                assert!(list.people.iter().all(|one| has_email(one) == has_emails), "{text}");
            }
            Err(error) => {
                assert!(error.message().ends_with('?'), "{error}: {text}");
                asked += 1;
            }
        }
    }
    assert!(asked < SEEDS / 10, "{asked} rosters were refused");
}

#[test]
fn a_class_comes_back_whole_from_any_export() {
    for Table { text, names, has_emails } in (0..150).map(|seed| table(seed, true)) {
        let (sheet, shown) = read_with("classic", &Options::default(), &text);
        assert!(!shown.contains("failure"), "{shown}: {text}");
        assert_eq!(sheet.answers.len(), names.len() * QUESTIONS.len(), "{text}");
        for (index, answer) in sheet.answers.iter().enumerate() {
            let (at, place) = (index / QUESTIONS.len(), index % QUESTIONS.len());
            let (target, right) = QUESTIONS[place];
            let name = words_of(answer.author.name.as_deref().unwrap_or_default());
            assert_eq!(name, names[at], "{text}");
            assert_eq!(answer.author.address.is_some(), has_emails, "{text}");
            assert_eq!(answer.target, Some(target.into()), "{text}");
            assert_eq!(answer.expression() == right, (at + place) % 3 != 0, "{text}");
        }
    }
}

#[test]
fn points_and_totals_are_told_from_answers_and_pupils_by_their_cells() {
    check(
        "classic",
        &[
            (
                "name,101: Make 8,1.0,102: Make 1,1.0\nA,4+4,1.0,4*4,0.0",
                "A 8 correct, A 1 wrong-value",
            ),
            ("name,Make 8,Mark - Make 8\nA,4+4,1", "A 8 correct"),
            (",MARK,Bo\n8,4+4,4*4", "MARK 8 correct, Bo 8 wrong-value, note on 1"),
            ("name,email,Make 4\nSum,s@example.org,4\nTotal,,1", "Sum 4 correct"),
            ("target;answer\n1.024;4^4*4", "- 1024 correct"),
            ("name,Make 4\nSum Li,4", "Sum Li 4 correct"),
        ],
    );
    let numbered = Options { is_numbered: true, ..Options::default() };
    let (sheet, _) =
        read_with("classic", &numbered, "name,Q1: Work out 2 + 3,Q2: What is 8?\nSum,5,8");
    let read = |one: &SheetAnswer| (one.author.name.clone(), one.target.clone());
    let expected = [1, 2].map(|number| (Some("Sum".into()), Some(number.into())));
    assert_eq!(Vec::from_iter(sheet.answers.iter().map(read)), expected);
}

#[test]
fn submissions_go_by_their_time_or_attempt_and_not_by_their_rows() {
    for text in [
        "name,submitted,Make 8\nA,2026-09-25 20:01:01 UTC,4+4\nA,2026-09-25 9:55:15 UTC,4*4",
        "name,Zeit,Make 8\nA,1/10/2026 9:00 AM,4+4\nA,30/9/2026 9:00 PM,4*4",
        "name,attempt,Make 8\nA,3,4+4\nA,2,4*4",
        "name,Versuch,Make 8\nA,2,4+4\nA,1,4*4",
        "name,attempt,target,answer\nA,2,8,4+4\nA,1,8,4*4",
    ] {
        let mut answers = read_with("classic", &Options::default(), text).0.answers;
        in_order(&mut answers, |answer| answer.submission);
        assert_eq!(
            Vec::from_iter(answers.iter().map(SheetAnswer::expression)),
            ["4*4", "4+4"],
            "{text}"
        );
    }
}

#[test]
fn under_an_assignment_a_number_may_count_the_pupil_s_own_questions() {
    let rules = &crate::lang::rules::RuleSet::preset("classic").unwrap();
    let reader = crate::lang::syntax::Reader::new(rules.dialect());
    let puzzle = Puzzle { rules, reader, budget: &crate::lang::budget::Budget::unlimited() };
    for (text, targets, expected) in [
        ("1. 44/4-4\n2. 4+4", [7, 44], [7, 44]),
        ("1. 4+4\n2. 4+4", [7, 44], [7, 44]),
        ("1. 4/4+4/4\n2. 4/4", [2, 1], [2, 1]),
        ("1. 4/4\n2. 4/4+4/4", [2, 1], [1, 2]),
        ("1. 44 = 44\n7: 44/4-4", [7, 44], [44, 7]),
        ("name,Question 1,Question 2\nA,44/4-4,44", [7, 44], [7, 44]),
        ("name,Frage 1,Frage 2\nA,4/4,8 = 4+4", [7, 8], [7, 8]),
        ("name,number,answer\nA,1,44/4-4\nA,2,4+4", [7, 8], [7, 8]),
    ] {
        let sheet = read_text(text, &Options::default(), puzzle).unwrap();
        let found = labels(&Vec::from_iter(&sheet.answers), &targets.map(Into::into), puzzle);
        assert_eq!(found, expected.map(|target| Some(target.into())), "{text}");
    }
}

#[test]
fn a_worksheet_s_printed_parts_are_passed_over_in_this_format_and_the_first() {
    let sheet = include_str!("../../../../../tests/compat/v1/worksheet.md");
    check(
        "classic",
        &[
            (sheet, "A 5 correct, A 7 wrong-value, B 5 correct, B 7 blank, note on 69"),
            (
                "8 = 4+4\n<!-- fours:key -->\n1 = 4/4\n[fours:end]\n0 = 4-4",
                "- 8 correct, - 0 correct, note on 2",
            ),
            ("[fours:given]\n8 = 4+4", "- 8 correct"),
        ],
    );
}
