use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::rules::Loader;

fn with_sheet(read: impl FnOnce(&mut Sheet<'_>)) -> String {
    let (rules, budget) = (Loader::this_year().preset("classic").unwrap(), Budget::unlimited());
    let reader = Reader::new(rules.dialect());
    let mut sheet = Sheet::new(&rules, reader, &budget);
    read(&mut sheet);
    let findings = sheet.turn();
    let show = |answer: &Answer| {
        let mark = answer.mark(&rules, &reader, &budget);
        let span = mark.diagnostic().and_then(Diagnostic::span).unwrap_or_default();
        assert!(answer.typed.get(span).is_some(), "{answer:?}");
        let verdict = mark.verdict();
        let target = answer.target.as_ref().map_or("?".to_owned(), ToString::to_string);
        let outcome = if answer.is_blank() { "blank".to_owned() } else { verdict.to_string() };
        format!("{} {target} {outcome}", answer.author.as_deref().unwrap_or("-"))
    };
    let notes = findings.notes.iter().map(|(line, _)| format!("note on {line}"));
    findings.answers.iter().map(show).chain(notes).collect::<Vec<_>>().join(", ")
}

fn text(text: &str) -> String {
    with_sheet(|sheet| sheet.read_text(text).unwrap())
}

/// Rows end at `\n`, and cells at `,`.
fn table(text: &str) -> String {
    with_sheet(|sheet| {
        for (line, row) in (1..).zip(text.lines()) {
            let cells: Vec<Cell> = row.split(',').map(Cell::typed).collect();
            sheet.read_row(line, &cells, Some(',')).unwrap();
        }
    })
}

#[test]
fn tables_side_by_side_belong_to_the_names_above_them() {
    let rows = "target,answer,,target,answer\n1,4/4,,1,4+4";
    assert_eq!(table(&format!("A,,,B\n{rows}")), "A 1 correct, B 1 wrong-value, note on 2");
    assert_eq!(table(&format!("Homework\n{rows}")), "- 1 correct, - 1 wrong-value");
}

#[test]
fn every_layout_gives_the_same_answers() {
    for layout in [
        "name,target,expression\nA,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "Week 3\n,,\nANSWER,Pupil,Target,Notes\n4+4,A,8,\n4*4,A,1,hm\n\n4*√4,B,8\n4/4,B,1\n,Total,18",
        "Student name,Sum,Answer\nA,4+4,8\n,4*4,1\nB,4*√4,8\n,4/4,1",
        "name,target,answer,target,answer\nA,8,4+4,1,4*4\nB,8,4*√4,1,4/4",
        "name,8,1\nA,4+4,4*4\nB,4*√4,4/4",
        "Timestamp,Email,Your name,Make 8 with four 4s,Points - Make 8,2. Target: 1\n\
         2026/04/04 9:00:00,a@b.example,A,4+4,1,4*4\n2026/04/04 9:05:00,b@b.example,B,4*√4,1,4/4",
        "name,answers\nA,8 = 4+4\nA,1 = 4*4\nB,4*√4 = 8\nB,1: 4/4",
        "A,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "Nom,Cible,Calcul\nA,8,'=4+4\nA,1,1 = 4*4\nB,8,4*√4\nB,1,4/4",
        "name,Question 1: 8,Make 4 fours equal 1\nA,4+4,4*4\nB,4*√4,4/4\n```",
        "name,Level 2: make 8,Make 1 (you may use a point)\nA,4+4,4*4\nB,4*√4,4/4",
        "name,Answer 8,Answer 1,Total\nA,4+4,4*4,1\nB,4*√4,4/4,2\nCorrect,2,1,3",
        "name,target,working,answer\nA,8,4+4,8\nA,1,4*4,\nB,8,,4*√4\nB,1,4/4,1",
        "Parent name,Child,Number of fours,Result,Sum\nP,A,2,8,4+4\nP,,2,1,4*4\nQ,B,2,8,4*√4\nQ,,2,1,4/4",
        "name,Which number did you make?,How did you make it?\nA,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "2026\nname,target,expression\nA,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "Name,A\ntarget,answer\n8,4+4\n1,4*4\nName:,B\ntarget,answer\n8,4*√4\n1,4/4",
    ] {
        assert_eq!(
            table(layout),
            "A 8 correct, A 1 wrong-value, B 8 correct, B 1 correct",
            "{layout}"
        );
    }
    assert_eq!(table("Pupil A,6,sqrt(4)+4"), "Pupil A 6 correct");
    assert_eq!(table("name,Q8,Q1\nA,4+4,"), "A 8 correct, A 1 blank, note on 1");
    assert_eq!(table("name,8\nA,4+4\nname,1\nA,4/4"), "A 8 correct, A 1 correct");
    assert_eq!(table("target,A,B\n8,4+4,"), "A 8 correct, B 8 blank");
    assert_eq!(table("First name,Last name,8\nA,Z,4+4"), "A Z 8 correct");
}

#[test]
fn markdown_tables_and_name_lines() {
    let sheet = "# Four fours\n\n**Name:** A   Date: 4/4/2026\n\n| target | answer |\n|--:|---|\n\
        | 16 | `4*4` |\n| 9 | 4/.4\\_ |\n| 3 | |\n\nName: B\n\n8 | 4+4\n--|--\n1 | 4/4\n\n7 =\n44/4-4\n= 4+4-4/4";
    assert_eq!(
        text(sheet),
        "A 16 correct, A 9 correct, A 3 blank, B 8 correct, B 1 correct, B 7 blank, B 7 correct, B 7 correct"
    );
    assert_eq!(text("Name: ________\n8 = 4+4"), "- 8 correct");
}

#[test]
fn nothing_like_an_answer_is_dropped_in_silence() {
    assert_eq!(text("Try 44/4 - 4 next\n# 8 = 4+4\n4+4"), "- ? unreadable, note on 1, note on 2");
    assert_eq!(table("target,answer\nn/a,4+4\n,4*4"), "- ? unreadable, - ? unreadable");
    assert_eq!(table("target,answer,other\n8,,4+4"), "- 8 blank, note on 2");
    assert_eq!(table("target,answer\n8,4,4+"), "- 8 correct");
    assert_eq!(table("answer,target\n4,4+,8"), "- ? unreadable");
    assert_eq!(table("target,answer\n1,04-Apr\n8,#NAME?"), "- 1 unreadable, - 8 unreadable");
}

#[test]
fn a_numbered_try_is_no_target() {
    for word in ["Attempt", "Answer", "Go"] {
        let sheet = format!("Number,Name,Target,{word} 1,{word} 2\n1,A,8,4*4,4+4");
        assert_eq!(table(&sheet), "A 8 wrong-value, A 8 correct", "{word}");
    }
}

#[test]
fn each_answer_goes_to_its_own_pupil() {
    assert_eq!(
        table(",A,B,Notes\n8,4+4,,easy\n1,4/4,4*4\nTotal,2,0"),
        "A 8 correct, B 8 blank, A 1 correct, B 1 wrong-value"
    );
    assert_eq!(table(",Nom,Cible,Calcul\n1,A,8,4+4"), "A 8 correct");
    assert_eq!(table("target,A,Mark,B\n8,,4+4,"), "A 8 blank, Mark 8 correct, B 8 blank");
    assert_eq!(
        table("email,name,8\na@x.example,A,4+4\nb@x.example,a,4*4\nA@x.example,A,4*√4"),
        "A 8 correct, a (b@x.example) 8 wrong-value, A 8 correct"
    );
    assert_eq!(table("target,A's answer,B’s answer\n8,4+4,"), "A 8 correct, B 8 blank");
    assert_eq!(text("Name - A\n8 = 4+4\nname=B\n1 = 4/4"), "A 8 correct, B 1 correct");
    assert_eq!(text("### 8\n`4+4`"), "- 8 blank, - 8 correct");
}

#[test]
fn a_column_of_sums_is_marked_or_named() {
    for heading in ["Model answer", "Response", "Bonus: 1 or 2", "Mark", ""] {
        let sheet = format!("name,target,answer,{heading}\nA,8,4*4,4+4");
        assert_eq!(table(&sheet), "A 8 wrong-value, note on 2", "{heading}");
    }
    assert_eq!(table("name,target,answer,verdict\nA,44,44,correct"), "A 44 correct");
}

/// What sheets are made of, with a space after each.
const PIECES: &str = "4 44 7 .4 . , ; : = = + - * ** / ! √ ( ) [ ] \\( \\) $ ` ' # _ | || -- > -> ✓ é 🎉 ７ ＝ \
    \u{a0} \0 \n \n \t or x sqrt easy Name: name target answer Make \\frac \\text{ } &= <sup> ... ?";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_and_its_faults_point_into_it(
        pieces in prop::collection::vec((prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), any::<bool>()), 0..40),
    ) {
        let spaced = |&(piece, is_spaced): &(&'static str, bool)| [piece, if is_spaced { " " } else { "" }];
        let typed: String = pieces.iter().flat_map(spaced).collect();
        text(&typed);
        text(&format!("7 = {typed}"));
        table(&typed);
        table(&format!("target,answer\n7,{typed}"));
    }
}
