use super::*;
use crate::school::classroom::{MarkBook, handout::Handout};

fn sheet(pupil: Pupil, targets: [i64; 2]) -> PupilSheet {
    let questions = targets.map(|target| Question::Make(target.into())).into();
    let key = vec!["44/4-4".into(), "4+4".into()];
    PupilSheet { pupil, difficulty: Difficulty::Easy, seed: u64::MAX, questions, key, work: None }
}

fn assignment(title: &str, pupils: [Pupil; 2]) -> Assignment {
    let sheets = pupils.into_iter().zip([[7, 8], [9, 10]]).map(|(pupil, set)| sheet(pupil, set));
    let rules = Loader { year: 2026 }.preset("classic").unwrap();
    Assignment::new(title, SheetKind::Make, &rules, sheets.collect())
}

fn two_pupils() -> [Pupil; 2] {
    let emails = vec!["second@example.org".into()];
    [Pupil::named("Élève \"First\""), Pupil { emails, ..Pupil::named("Pupil Second") }]
}

fn answer(target: i64, slip: Option<Slip>) -> MarkedAnswer {
    let verdict = if slip.is_some() { Verdict::WrongValue } else { Verdict::Correct };
    MarkedAnswer { label: Some(target.into()), text: "4 \"+\"\n\\4\u{1b}".into(), verdict, slip }
}

#[test]
fn a_file_reads_back_whole() {
    let mut set = assignment("Week '''1'''", two_pupils());
    set.sheets[0].record(vec![answer(7, None), answer(8, Some(Slip::LeftToRight))], true);
    set.sheets[1].record(Vec::new(), false);
    assert_eq!(Assignment::from_toml(&set.to_toml()).unwrap(), set);
}

#[test]
fn only_a_pupils_own_questions_score_and_each_once() {
    let mut sheet = sheet(Pupil::named("A"), [7, 8]);
    assert_eq!(sheet.score(), None);
    sheet.record(vec![answer(7, None), answer(7, None), answer(9, None)], true);
    assert_eq!(sheet.score(), Some(1));
    sheet.record(vec![answer(7, None), answer(8, None)], false);
    assert_eq!((sheet.score(), sheet.is_late()), (Some(2), true));
}

#[test]
fn two_copies_join_with_each_pupils_newer_work() {
    let mut one = assignment("Week 1", two_pupils());
    one.sheets[0].record(vec![answer(7, None)], false);
    let mut other = one.clone();
    one.sheets[0].record(vec![answer(7, None), answer(8, None)], false);
    other.sheets[1].record(vec![answer(9, None)], false);
    one.absorb(other);
    assert_eq!(one.sheets.iter().map(PupilSheet::score).collect::<Vec<_>>(), [Some(2), Some(1)]);
}

#[test]
fn a_handout_opens_each_sheet_and_holds_no_name_or_key() {
    let text = Handout::of(&assignment("Week 1", two_pupils())).to_toml();
    for secret in ["first", "second", "example", "44/4-4"] {
        assert!(!text.to_lowercase().contains(secret), "{secret}");
    }
    let handout = Handout::from_toml(&text).unwrap();
    let place = |name| handout.sheet_for(name).map(|(place, _)| place).ok();
    let names = ["eleve \"first\"", "Second, Pupil", "SECOND@example.org", "Pupil", ""];
    assert_eq!(names.map(place), [Some(0), Some(1), Some(1), None, None]);
    assert_eq!(handout.sheet_for("Pupil Second").unwrap().1[0], Question::Make(9.into()));
}

#[test]
fn a_mark_book_follows_a_renamed_pupil_and_counts_slips_over_time() {
    let [first, second] = two_pupils();
    let renamed = Pupil { name: "Pupil Renamed".into(), ..second.clone() };
    let mut weeks =
        [assignment("1", [first, second]), assignment("2", [renamed, Pupil::named("Pupil New")])];
    weeks[0].sheets[1].record(vec![answer(9, Some(Slip::LeftToRight)); 2], false);
    weeks[1].sheets[0].record(vec![answer(7, None), answer(8, Some(Slip::LeftToRight))], false);
    let book = MarkBook::new(&weeks);
    let rows = book.rows.iter().map(|row| (row.pupil.name.as_str(), row.score(), row.out_of()));
    let expected = [("Élève \"First\"", 0, 2), ("Pupil Renamed", 1, 4), ("Pupil New", 0, 2)];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert_eq!((&book.slips()[0].answers, &book.slips()[0].pupils), (&vec![2, 1], &vec![1, 1]));
}

#[test]
fn a_handout_of_the_first_format_opens_by_the_same_names() {
    let sample = include_str!("../../../../tests/compat/class-v1/handout.toml");
    let handout = Handout::from_toml(sample).unwrap();
    let place = |name| handout.sheet_for(name).map(|(place, _)| place).ok();
    let names = ["p01@example.org", "Pupil 02", "03 Pupil", "Pupil 04"];
    assert_eq!(names.map(place), [Some(0), Some(1), Some(2), None]);
}
