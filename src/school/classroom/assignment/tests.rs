use super::*;
use crate::school::{
    classroom::{
        roster::Roster,
        work::{MarkedAnswer, MarkedPaper},
    },
    marking::Slip,
};

pub(in crate::school::classroom) fn class_of(pupils: impl Into<Vec<Pupil>>) -> Class {
    let mut class = Class::new("7B", b"seed");
    class.follow(Roster { pupils: pupils.into() });
    class
}

pub(in crate::school::classroom) fn two_pupils() -> [Pupil; 2] {
    let emails = vec!["second@example.org".into()];
    [Pupil::named("Élève \"First\""), Pupil { emails, ..Pupil::named("Pupil Second") }]
}

/// The first pupil has the targets 7 and 8, the second 9 and 10, and so on.
pub(in crate::school::classroom) fn set_for(class: &Class, title: &str) -> Assignment {
    let rules = Loader { year: 2026 }.preset("classic").unwrap();
    let mut assignment = Assignment::new(title, class, Plan::of_kind(SheetKind::Make), &rules, 0);
    assignment.add_sheets(class.present().zip((7..).step_by(2)).map(|(pupil, first): (_, i64)| {
        PupilSheet {
            number: 0,
            pupil: pupil.clone(),
            difficulty: Difficulty::Easy,
            seed: u64::MAX,
            questions: [first, first + 1].map(|target| Question::Make(target.into())).into(),
            key: vec!["44/4-4".into(), "4+4".into()],
            work: Work::default(),
        }
    }));
    assignment
}

/// Each answer is to a target, and is wrong if it has a slip.
pub(in crate::school::classroom) fn paper(answers: &[(i64, Option<Slip>)]) -> MarkedPaper {
    let answer = |&(target, slip): &(i64, Option<Slip>)| {
        let verdict = if slip.is_some() { Verdict::WrongValue } else { Verdict::Correct };
        let text = format!("4 \"+\"\n\\4\u{1b} {verdict}");
        MarkedAnswer { slip, ..MarkedAnswer::new(Some(target.into()), &text, verdict) }
    };
    MarkedPaper { answers: answers.iter().map(answer).collect(), ..MarkedPaper::default() }
}

const WRONG: Option<Slip> = Some(Slip::LeftToRight);

fn week() -> Assignment {
    set_for(&class_of(two_pupils()), "Week '''1'''")
}

#[test]
fn a_file_reads_back_whole() {
    let mut set = week();
    let mut helped = MarkedPaper { is_late: true, ..paper(&[(7, None), (8, WRONG)]) };
    (helped.answers[0].first_try, helped.answers[0].hints) = (Some("4".into()), 2);
    set.sheets[0].work.add(helped);
    set.sheets[0].work.add(paper(&[]));
    set.sheets[0].work.choose(|place| Some(place == 0));
    set.sheets[1].work.tick(&9.into(), paper(&[(9, None)]).answers.pop());
    set.follows = Some("0a1b2c3d".into());
    set.plan.as_mut().unwrap().groups.push("Red=easy:6".parse().unwrap());
    assert_eq!(Assignment::from_toml(&set.to_toml()).unwrap(), set);
}

#[test]
fn a_later_paper_never_lowers_a_mark_and_each_question_scores_once() {
    let sheet = &mut week().sheets[0];
    assert_eq!(sheet.score(), None);
    for (answers, score) in [
        (&[(7, None), (7, None), (9, None), (8, WRONG)][..], 1),
        (&[(8, None)], 2),
        (&[], 2),
        (&[(7, WRONG), (20, None)], 2),
    ] {
        sheet.work.add(paper(answers));
        assert_eq!(sheet.score(), Some(score), "{answers:?}");
    }
    assert_eq!(sheet.work.papers.len(), 4);
}

#[test]
fn only_a_new_answer_is_late() {
    let work = &mut Work::default();
    let late = |answers: &[_]| MarkedPaper { is_late: true, ..paper(answers) };
    work.add(paper(&[(7, None), (8, WRONG)]));
    work.add(late(&[(8, WRONG), (7, None)]));
    work.add(late(&[(7, None)]));
    assert!(!work.is_late());
    work.add(late(&[(8, None)]));
    assert!(work.is_late());
}

#[test]
fn the_teachers_verdict_stands_through_new_papers_and_older_copies() {
    let mut set = week();
    let wrong = paper(&[(7, None)]).answers.remove(0);
    set.sheets[0].work.add(paper(&[(7, None)]));
    let mut other = set.clone();
    set.sheets[0].work.overrule(wrong.label.as_ref(), &wrong.text, false);
    set.sheets[0].work.add(paper(&[(7, None), (8, WRONG)]));
    other.sheets[0].work.add(paper(&[(7, None), (8, None)]));
    other.sheets[1].work.add(paper(&[(9, None)]));
    for (mut one, other) in [(set.clone(), other.clone()), (other, set)] {
        one.absorb(other);
        assert_eq!(Vec::from_iter(one.sheets.iter().map(PupilSheet::score)), [Some(1), Some(1)]);
    }
}

#[test]
fn the_first_format_is_read_whole_and_written_as_the_second() {
    let old = include_str!("../../../../tests/compat/class-v1/assignment.toml");
    let read = Assignment::from_toml(old).unwrap();
    let first = &read.sheets[0];
    assert_eq!((first.score(), first.work.is_late(), first.work.slips().len()), (Some(2), true, 1));
    assert_eq!(Vec::from_iter(read.sheets.iter().map(|sheet| sheet.number)), [0, 1, 2]);
    let new = read.to_toml();
    assert_eq!(Assignment::from_toml(&new).unwrap(), read);
    let is_kept = |line: &&str| new.contains(line);
    assert_eq!(Vec::from_iter(old.lines().filter(|line| !is_kept(line))), ["revision = 1"]);
}
