mod exports;
mod generated;

use super::*;
use crate::{
    lang::{
        budget::Budget,
        rules::{Loader, Stock},
        syntax::Reader,
    },
    school::marking::class::mark_all,
};

fn read_with(preset: &str, options: &Options, text: &str) -> (Sheet, String) {
    let rules = &Loader::this_year().preset(preset).unwrap();
    let puzzle =
        Puzzle { rules, reader: Reader::new(rules.dialect()), budget: &Budget::unlimited() };
    let sheet = read_text(text, options, puzzle).unwrap();
    let outcomes = mark_all(&sheet.answers.iter().collect::<Vec<_>>(), puzzle).unwrap();
    let show =
        |(answer, outcome): (&SheetAnswer, Option<crate::school::marking::class::MarkOutcome>)| {
            if let Some(fault) = outcome.as_ref().and_then(|outcome| outcome.fault.as_ref()) {
                assert!(
                    fault.typed.get(fault.diagnostic.span().unwrap_or_default()).is_some(),
                    "{answer:?}"
                );
            }
            let target = answer.target.as_ref().map_or("?".to_owned(), ToString::to_string);
            let outcome = outcome.map_or("blank".to_owned(), |outcome| outcome.verdict.to_string());
            format!("{} {target} {outcome}", answer.author.name.as_deref().unwrap_or("-"))
        };
    let notice = |(line, notice): &(usize, Notice)| {
        format!("{} on {line}", if notice.is_failure() { "failure" } else { "note" })
    };
    let shown: Vec<_> = sheet
        .answers
        .iter()
        .zip(outcomes)
        .map(show)
        .chain(sheet.notices.iter().map(notice))
        .collect();
    let shown = shown.join(", ");
    (sheet, shown)
}

/// Each answer's author, target and verdict, and then the lines that have notices.
fn marked(text: &str) -> String {
    read_with("classic", &Options::default(), text).1
}

/// Each row is a sheet and what is found in it.
fn check(preset: &str, cases: &[(&str, &str)]) {
    let differs = |(text, expected): &(&str, &str)| {
        let found = read_with(preset, &Options::default(), text).1;
        (found != *expected).then(|| format!("{text:?} gave {found}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(differs).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_layout_gives_the_same_answers() {
    let layouts = [
        "name,target,expression\nA,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "Week 3\n,,\nANSWER,Pupil,Target,Notes\n4+4,A,8,\n4*4,A,1,hm\n\n4*√4,B,8\n4/4,B,1\n,Total,18",
        "Set 4,\"warm-up\nname,target,expression\nA,8,4+4\nA,1,4*4\nB,8,\"4,4+\"\nB,1,4/4",
        "Student name,Sum,Answer\nA,4+4,8\n,4*4,1\nB,4*√4,8\n,4/4,1",
        "name,target,answer,target,answer\nA,8,4+4,1,4*4\nB,8,4*√4,1,4/4",
        "name,8,1\nA,4+4,4*4\nB,4*√4,4/4",
        ",8,1\nA,4+4,4*4\nB,4*√4,4/4",
        "Timestamp,Email,Your name,Make 8 with four 4s,Points - Make 8,2. Target: 1\n\
         2026/04/04 9:00:00,a@b.example,A,4+4,1,4*4\n2026/04/04 9:05:00,b@b.example,B,4*√4,1,4/4",
        "name,answers\nA,8 = 4+4\nA,1 = 4*4\nB,4*√4 = 8\nB,1: 4/4",
        "name,answers\nA,\"8 = 4+4\n1 = 4*4\"\nB,\"4*√4 = 8, 4/4 = 1\"",
        "A,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "1,A,8,4+4\n2,A,1,4*4\n3,B,8,4*√4\n4,B,1,4/4",
        "2026-04-04,A,8,2,4+4\n2026-04-04,A,1,2,4*4\n2026-04-04,B,8,2,4*√4\n2026-04-04,B,1,2,4/4",
        "Nom,Cible,Calcul\nA,8,'=4+4\nA,1,1 = 4*4\nB,8,4*√4\nB,1,4/4",
        "name,Question 1: 8,Make 4 fours equal 1\nA,4+4,4*4\nB,4*√4,4/4\n```",
        "name,Level 2: make 8,Make 1 (you may use a point)\nA,4+4,4*4\nB,4*√4,4/4",
        "name,Answer 8,Answer 1,Total\nA,4+4,4*4,1\nB,4*√4,4/4,2\nCorrect,2,1,3",
        "name,target,working,answer\nA,8,4+4,8\nA,1,4*4,\nB,8,,4*√4\nB,1,4/4,1",
        "Parent name,Child,Number of fours,Result,Sum\nP,A,2,8,4+4\nP,,2,1,4*4\nQ,B,2,8,4*√4\nQ,,2,1,4/4",
        "name,Which number did you make?,How did you make it?\nA,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "ID,Please type your full name in this box,Make 8,Make 1\n1,A,4+4,4*4\n2,B,4*√4,4/4",
        "Name,Question 1,Response 1,Question 2,Response 2\nA,Make 8,4+4,Make 1,4*4\nB,Make 8,4*√4,Make 1,4/4",
        "2026\nname,target,expression\nA,8,4+4\nA,1,4*4\nB,8,4*√4\nB,1,4/4",
        "Name,A\ntarget,answer\n8,4+4\n1,4*4\nName:,B\ntarget,answer\n8,4*√4\n1,4/4",
        "A\n8 = 4+4\n1 = 4*4\n\n## B\n8 = 4*√4\n1 = 4/4",
        "Name - A\n8: 4+4      1: 4*4\nname=B\n8: 4*√4     1: 4/4",
        "A: 8 = 4+4\nA: 1 = 4*4\nB: 8 = 4*√4\n1 = 4/4",
        "4/4/26, 9:01 PM - A: 8 = 4+4\n4/4/26, 9:02 PM - A: 1 = 4*4\n4/4/26, 9:03 PM - B: 8 = 4*√4\n1 = 4/4",
        "A — Today at 10:02\n8 = 4+4\n1 = 4*4\nB  10:03 AM\n8 = 4*√4\n[10:04] <B> 1 = 4/4",
    ];
    let expected = "A 8 correct, A 1 wrong-value, B 8 correct, B 1 correct";
    check("classic", &layouts.map(|layout| (layout, expected)));
}

#[test]
fn a_comma_or_a_quote_makes_no_table() {
    check(
        "classic",
        &[
            ("1,024 = 4!", "- 1024 wrong-value"),
            ("1,000 = 4^4*4-4!\n1,024 = 4^4*4", "- 1000 correct, - 1024 correct"),
            ("0,5 = √4/4", "- 1/2 correct"),
            ("10 = 44/4,4", "- 10 unreadable"),
            ("4,4+ = 8\n4,4* = 16", "- 8 correct, - 16 correct"),
            ("Set 4,\"warm-up\n1 = 44/44\n2 = 4/4+4/4", "- 1 correct, - 2 correct"),
            (
                "Write your name, target and answer\n7 = 4,4!+4/\n1,024 = 4^4*4",
                "- 7 correct, - 1024 correct",
            ),
            ("target,answer\n8,\"4+4\n1,4/4", "- 8 correct, - 1 correct"),
        ],
    );
}

#[test]
fn lists_that_programs_print_are_read_or_refused_but_not_misjudged() {
    check(
        "classic",
        &[
            ("print(\"Seven is\", (44/4)-4)\nZero is 0", "- 7 correct"),
            ("puts Math.fac(4) - 4 - 4/4", "- ? unreadable"),
            ("3: 20 solutions. First: add(4,4)\n5 = no solution found", "- 5 blank, failure on 1"),
            ("1 --->\n\t44/44\n\t4/4", "- 1 correct, - 1 correct"),
            ("(0,0,3,8)   (0,0,4,6)\n(0,1,3,7)   (0,1,3,8)", ""),
            (
                "8 = 4+4   // easy\n1 = 4/4   // too easy\nSee https://example.org/4/4.html",
                "- 8 correct, - 1 correct",
            ),
        ],
    );
    check(
        "tchisla",
        &[("2#5 (5+5)/5\n22#2 22\n7#5: 5+5/5", "- 2 correct, - 22 correct, - 7 wrong-value")],
    );
    check(
        "24",
        &[(
            "Input: 4 4 6 8\n4 + 8 = 12 (left: 4 6 12)\n6 - 4 = 2\n2 * 12 = 24\n10 14\n10 + 14 = 24",
            "- 24 correct, - 24 correct",
        )],
    );
}

#[test]
fn two_readings_that_fit_are_told_of_and_an_option_chooses() {
    let text = "1,5 = 4+4";
    assert_eq!(marked(text), "- 3/2 wrong-value, note on 1");
    let commas = Options { split: Some(Split::Commas), ..Options::default() };
    assert_eq!(read_with("classic", &commas, text).1, "- 5 wrong-value");
}

#[test]
fn options_name_the_columns() {
    let text = "Parent name,Who,Aim,First go,Second go\nP,A,8,4*4,4+4";
    let column = |name: &str| ColumnName(name.to_owned());
    let options = Options {
        name_column: Some(column("a")),
        target_column: Some(column("3")),
        answer_columns: vec![column("second go")],
        ..Options::default()
    };
    assert_eq!(read_with("classic", &options, text).1, "P 8 correct, failure on 2");
    let nameless = Options { name_column: Some(column("none")), ..Options::default() };
    assert_eq!(read_with("classic", &nameless, "Maybe Title\n8 = 4+4").1, "- 8 correct");
}

#[test]
fn markdown_tables_and_name_lines() {
    let sheet = "# Four fours\n\n**Name:** A   Date: 4/4/2026\n\n| target | answer |\n|--:|---|\n\
        | 16 | `4*4` |\n| 9 | 4/.4\\_ |\n| 3 | |\n\nName: B\n\n8 | 4+4\n--|--\n1 | 4/4\n\n7 =\n44/4-4\n= 4+4-4/4";
    check(
        "classic",
        &[
            (
                sheet,
                "A 16 correct, A 9 correct, A 3 blank, B 8 correct, B 1 correct, B 7 correct, B 7 correct",
            ),
            ("Name: ________\n8 = 4+4", "- 8 correct"),
            (
                "<!-- fours:given -->\nMake 8: 4+4\n| working | |\n| 4+4 | add |\n[fours:end]\n| target | answer |\n| 1 | 4/4 |",
                "- 1 correct",
            ),
            ("### 8\n`4+4`", "- 8 correct"),
            ("Four Fours\nMy Answers\nQuestions 1-20, due 4/4/2026\n8 = 4+4", "- 8 correct"),
        ],
    );
}

#[test]
fn nothing_like_an_answer_is_dropped_in_silence() {
    check(
        "classic",
        &[
            ("Try 44/4 - 4 next\n# 8 = 4+4\n4+4", "- ? unreadable, failure on 1, failure on 2"),
            ("8 = 4+4 easy, 1 = 4/4\n4 = 4", "- 8 correct, - 4 correct, failure on 1"),
            ("8 = 4+4 # 1 = 4/4", "- 8 correct, failure on 1"),
            ("~~8 = 4*4~~\n1 = 4/4", "- 1 correct, note on 1"),
            ("target,answer\n#DIV/0!,4+4\n,4*4", "- ? unreadable, - ? unreadable"),
            ("target,answer,other\n8,,4+4", "- 8 blank, failure on 2"),
            ("target,answer\n8,4,4+", "- 8 correct"),
            ("answer,target\n4,4+,8", "- ? unreadable"),
            ("target,answer\n1,04-Apr\n8,#NAME?", "- 1 unreadable, - 8 unreadable"),
            ("name,answers\nA,\"8 = 4+4\ntry 4/4 next\"", "A ? unreadable, A 8 correct"),
            ("name,target,answer,Model answer\nA,8,4*4,4+4", "A 8 wrong-value, note on 2"),
            ("name,target,answer,Mark\nA,8,4*4,4+4", "A 8 wrong-value, failure on 2"),
            ("name,target,answer,\nA,8,4*4,4+4", "A 8 wrong-value, failure on 2"),
            ("name,target,answer,feedback\nA,8,4*4,Try 4+4", "A 8 wrong-value"),
        ],
    );
}

#[test]
fn a_number_in_a_heading_is_a_target_only_if_the_answers_bear_that_out() {
    check(
        "classic",
        &[
            ("name,Q8,Q1\nA,4+4,", "A 8 correct, A 1 blank, note on 1"),
            ("name,Response 1,Response 2\nA,44/4-4,8 = 4+4", "A ? unreadable, A 8 correct"),
            ("ID,Name,Answer\n1,A,4+4", "A ? unreadable"),
            (
                "Number,Name,Target,Attempt 1,Attempt 2\n1,A,8,4*4,4+4",
                "A 8 wrong-value, A 8 correct",
            ),
            ("Number,Name,Target,Answer 1,Answer 2\n1,A,8,4*4,4+4", "A 8 wrong-value, A 8 correct"),
            ("Number,Name,Target,Go 1,Go 2\n1,A,8,4*4,4+4", "A 8 wrong-value, A 8 correct"),
        ],
    );
}

#[test]
fn each_answer_goes_to_its_own_pupil() {
    let rows = "target,answer,,target,answer\n1,4/4,,1,4+4";
    check(
        "classic",
        &[
            (&format!("A,,,B\n{rows}"), "A 1 correct, B 1 wrong-value, note on 2"),
            (&format!("Homework\n{rows}"), "- 1 correct, - 1 wrong-value"),
            (
                ",A,B,Notes\n8,4+4,,easy\n1,4/4,4*4\nTotal,2,0",
                "A 8 correct, B 8 blank, A 1 correct, B 1 wrong-value, note on 1",
            ),
            ("target,A,Mark,B\n8,,4+4,", "A 8 blank, Mark 8 correct, B 8 blank, note on 1"),
            ("target,A's answer,B’s answer\n8,4+4,", "A 8 correct, B 8 blank"),
            (",Nom,Cible,Calcul\n1,A,8,4+4", "A 8 correct"),
            ("Pupil A,6,sqrt(4)+4", "Pupil A 6 correct"),
            (
                "Horodateur,Tu t'appelles ?,Faire 8,Faire 1\n04/04/2026 09:01:02,A,4+4,4/4",
                "A 8 correct, A 1 correct, note on 1, note on 1",
            ),
            (
                "Timestamp,What should we call you?,Make 7\n4/4/2026 9:01:02,ann,44/4-4",
                "ann 7 correct, note on 1",
            ),
            (
                "ann: 8 = 4+4\nbo: 1 = 4/4\nWill Page\n4 = 4\n0 = 4-4",
                "ann 8 correct, bo 1 correct, Will Page 4 correct, Will Page 0 correct",
            ),
            ("Name: Ann\n8 = 4+4\nFractions\n1 = 4/4", "Ann 8 correct, Ann 1 correct, note on 3"),
            ("name,8\nA,4+4\nname,1\nA,4/4", "A 8 correct, A 1 correct"),
            ("Surname,First name,8\nZ,A,4+4", "A Z 8 correct"),
            (
                "Timestamp,Make 8,Make 1\n4/4/2026 9:01:02,4+4,4/4\n4/4/2026 9:01:03,4+4,",
                "row 2 8 correct, row 2 1 correct, row 3 8 correct",
            ),
            ("Number,Calculation,Found by\n1,4/4,A\n8,4+4,", "A 1 correct, - 8 correct"),
        ],
    );
}

#[test]
fn a_sheet_may_name_its_own_tiles() {
    check(
        "24",
        &[
            (
                "cards,answer\n1 2 3 4,(1+2+3)*4\n3 3 8 8,6/(1-3/4)\nlots,4*6",
                "- 24 correct, - 24 breaks-rules, - 24 unreadable",
            ),
            (
                "name,\"Make 24 from 1, 2, 3 and 4\",3 3 8 8\nA,1*2*3*4,8/(3-8/3)",
                "A 24 correct, A 24 correct",
            ),
            ("[1, 2, 3, 4] -> (1+2+3)*4\n3 3 8 8: 8/(3-8/3)", "- 24 correct, - 24 correct"),
            ("1. 6/(1-3/4)\nCards: 1 1 1 1\nimpossible", "- 24 correct, - 24 correct"),
        ],
    );
    check(
        "24",
        &[
            ("1 1 1 1: no solution", "- 24 correct"),
            ("1,1,1,8,(1+1+1)*8\n1,1,2,6,(1+1+2)*6", "- 24 correct, - 24 correct"),
        ],
    );
    check(
        "countdown",
        &[
            ("Round 1: 25 50 3 6 7 8, target 358\n50*7+8 = 358", "- 358 correct"),
            ("25 50 3 6 7 8 -> 358: 50*7+8", "- 358 correct"),
            ("numbers,target,solution\n\"25,50,3,6,7,8\",358,50*7+8", "- 358 correct"),
            ("target,answer\n219,75x3=225\n,225-6=219", "- 219 correct"),
            (
                "106 = 100+6\n106 x 3 = 318\n318 x 75 = 23,850\n23,850 - 50 = 23,800\n23,800 / 25 = 952",
                "- 952 correct",
            ),
        ],
    );
    let (sheet, shown) =
        read_with("countdown", &Options::default(), "Target: 459\nNumbers: 2 4 5 7 9 50\n50*9+5+4");
    assert_eq!(shown, "- 459 correct");
    assert_eq!(sheet.answers[0].tiles.as_deref(), Some(&Stock::Tiles(vec![2, 4, 5, 7, 9, 50])));
}

#[test]
fn tiles_are_found_among_words_and_without_a_heading() {
    check(
        "24",
        &[
            ("My cards were 3, 3, 8 and 8.\n8/(3-8/3)", "- 24 correct"),
            ("> solve(3,4,5,8)\n4*8-(3+5)", "- 24 correct"),
            ("3 3 8 8\t1\t8/(3-8/3)\n1 5 5 5\t1\t5*(5-1/5)", "- 24 correct, - 24 correct"),
        ],
    );
    for sheet in ["2#5: (5+5)/5", "2#5 (3) (5+5)/5", "2#5 (3): (5+5)/5", "2#5 (3)\n(5+5)/5"] {
        check("tchisla", &[(sheet, "- 2 correct")]);
    }
}

#[test]
fn a_guess_at_the_puzzle_makes_no_answer_wrong() {
    check(
        "24",
        &[
            ("Tiles: 3 3 8 8\n8/(3-8/3)\n\n5*(5-1/5)", "- 24 correct, - 24 unreadable"),
            ("Tiles: 3 3 8 8\n8/(3-8/3)\n5*(5-1/5)", "- 24 correct, - 24 breaks-rules"),
            ("1 1 1 1\nno solution\n\nno solution", "- 24 correct, - 24 unreadable"),
            ("1 2 3 4 5: 1+2+3+4+5", "- 24 unreadable"),
        ],
    );
}

#[test]
fn an_answer_may_be_followed_by_its_typeset_copy() {
    assert_eq!(marked(r"8 = 4+4 $4+4$"), "- 8 correct, - 8 correct");
}

#[test]
fn impossible_and_the_nearest_value_are_settled_by_the_search() {
    check(
        "basic",
        &[(
            "10 = impossible\n9: can't be done\n11 = no idea",
            "- 10 correct, - 9 wrong-value, - 11 blank",
        )],
    );
    let tiles = "Using: 1 1 2 2 3 3\nTarget: 100\n";
    check(
        "countdown",
        &[
            (&format!("{tiles}(1+2)*(1+2)*3*3 = 81"), "- 100 correct"),
            (&format!("{tiles}(1+1+2)*2*3*3"), "- 100 wrong-value"),
            ("601 = 100*6", "- 601 wrong-value"),
        ],
    );
}

#[test]
fn formulas_mean_what_the_spreadsheet_means() {
    check(
        "free",
        &[(
            "target,answer\n2,\"=LOG(4*4,4)\"\n2,=LOG10(4/4%)\n1/2,\"LOG(4*4,4)\"",
            "- 2 correct, - 2 correct, - 1/2 correct",
        )],
    );
    for (formula, value) in [
        ("=-4^4", Some("256")),
        ("=2^3^2", Some("64")),
        ("=-(4^4)", None),
        ("=2^(3^2)", None),
        ("=4-4^4", None),
    ] {
        let (sheet, _) =
            read_with("free", &Options::default(), &format!("target,answer\n1,{formula}"));
        let expected = value
            .map(|value| crate::school::marking::note::Note::SpreadsheetOrder(value.to_owned()));
        assert_eq!(sheet.answers[0].notes.first(), expected.as_ref(), "{formula}");
    }
}

#[test]
fn the_year_game_does_not_blame_a_pupil_for_the_zeros_that_were_stored() {
    let rules = &Loader::this_year()
        .preset("year-game")
        .unwrap()
        .with_stock(Stock::of_digits("2026").unwrap());
    let puzzle =
        Puzzle { rules, reader: Reader::new(rules.dialect()), budget: &Budget::unlimited() };
    for (stored, typed) in
        [("=2/0.2+0+6", "2/.2+0+6"), ("=2+26", "2+26.0"), ("=2/0.2+6", "2/0.2+6")]
    {
        let formula = Cell { column: 1, text: "".into(), formula: Some(stored.into()) };
        let row = SheetRow {
            cells: vec![Cell::new(0, "16").unwrap(), formula],
            ..SheetRow::of(1, ["", ""])
        };
        let sheet = read_cells(vec![row], &Options::default(), puzzle).unwrap();
        assert_eq!(sheet.answers[0].expression(), typed);
    }
}

#[test]
fn numbered_questions_keep_their_whole_replies() {
    let options = Options { is_numbered: true, ..Options::default() };
    for text in [
        "Name: A\n1. 5\nQ2: (4+4)*4 = 32",
        "Name: A\n|  | question | answer |\n|---|---|---|\n| (1) | 4+4/4 | 5 |\n| (2) | 4+4*4 = 32 | (4+4)*4 = 32 |",
        "name,number,question,answer\nA,1,4+4/4,5\nA,2,4+4*4 = 32,(4+4)*4 = 32",
        "name,Q1,Q2\nA,5,(4+4)*4 = 32",
    ] {
        let (sheet, _) = read_with("classic", &options, text);
        let show = |one: &SheetAnswer| {
            format!(
                "{} {} {}",
                one.author.name.as_ref().unwrap(),
                one.target.as_ref().unwrap(),
                one.expression()
            )
        };
        assert_eq!(
            sheet.answers.iter().map(show).collect::<Vec<_>>(),
            ["A 1 5", "A 2 (4+4)*4 = 32"],
            "{text}"
        );
        assert_eq!(sheet.notices, [], "{text}");
    }
}

#[test]
fn a_hand_in_is_found_among_other_lines() {
    let (sheet, shown) = read_with(
        "classic",
        &Options::default(),
        "[10:02] A: here FOURS1ABCDEFGH23456789XYZ\n8 = 4+4",
    );
    assert_eq!((shown.as_str(), sheet.cells[0].role), ("A 8 correct", Role::HandIn));
    assert_eq!(sheet.hand_ins[0].author.name.as_deref(), Some("A"));
    let form = "Timestamp,Your name,Code\n2026-03-12 18:04,Bo,FOURS1ABCDEFGH23456789XYZ";
    let (sheet, _) = read_with("classic", &Options::default(), form);
    assert_eq!(sheet.hand_ins[0].author.name.as_deref(), Some("Bo"));
}
