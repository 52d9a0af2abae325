//! The reader's invariant, over generated sheets in every layout.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{super::*, read_with};

/// One pupil's answer to one target, and whether it is right.
type Work = (&'static str, u32, &'static str, bool);

const PUPILS: [&str; 3] = ["Ann Lee", "Bo", "Zoë O'Neil"];
const TARGETS: [(u32, [&str; 2]); 5] = [
    (1, ["44/44", "4 ÷ 4"]),
    (4, ["4+4-4", "√4 × √4"]),
    (7, ["44/4 - 4", "4,4!+4/"]),
    (24, ["4 x 4 = 16, 16 + 4 = 20, 20 + 4 = 24", "4*4=16+4=20+4=24"]),
    (1024, ["4^4*4", "4 * 4⁴"]),
];
const WRONG: [&str; 3] = ["4+4", "4!+4", "(44-4)/4"];
const TITLES: [&str; 6] = [
    "Week 3",
    "Set 4,\"warm-up",
    "Four fours, part 2; due 4/4/2026",
    "Questions 1-20",
    "# Homework",
    "a | b",
];
/// Sums that are nobody's answer.
const STRAYS: [&str; 3] = ["Try 4*4*4 next", "Example: 64 = 4*4*4", "# 4*4*4"];
const LAYOUTS: usize = 12;

fn class() -> impl Strategy<Value = Vec<Work>> {
    prop::collection::vec(0..5_usize, PUPILS.len() * TARGETS.len()).prop_map(|choices| {
        let places =
            PUPILS.iter().flat_map(|pupil| TARGETS.iter().map(move |target| (*pupil, target)));
        let work = |((pupil, (target, right)), choice): ((_, &(u32, [&'static str; 2])), usize)| {
            match choice {
                0..4 => (pupil, *target, right[choice % 2], true),
                _ => (pupil, *target, WRONG[*target as usize % 3], false),
            }
        };
        places.zip(choices).map(work).collect()
    })
}

/// The rows of a sheet that holds `class`, each as its cells.
fn laid_out(class: &[Work], layout: usize) -> Vec<Vec<String>> {
    let row = |cells: &[&str]| cells.iter().map(ToString::to_string).collect::<Vec<_>>();
    let claim = |&(_, target, text, _): &Work| match target {
        _ if text.contains('=') => text.to_owned(),
        _ if !layout.is_multiple_of(2) => format!("{target}: {text}"),
        1024 => format!("1,024 = {text}"),
        _ => format!("{target} = {text}"),
    };
    let pupils = class.chunks(TARGETS.len());
    let each = |write: &dyn Fn(&Work) -> Vec<String>| class.iter().map(write).collect::<Vec<_>>();
    let blocks = |head: &dyn Fn(&str) -> String| {
        let block = |work: &[Work]| {
            [head(work[0].0)].into_iter().chain(work.iter().map(claim)).collect::<Vec<_>>()
        };
        pupils.clone().flat_map(block).map(|line| vec![line]).collect::<Vec<_>>()
    };
    let long = each(&|(pupil, target, text, _)| row(&[pupil, &target.to_string(), text]));
    let wide = |start: &'static [&'static str]| {
        pupils.clone().map(move |work| {
            [row(start), row(&[work[0].0]), work.iter().map(|one| one.2.to_owned()).collect()]
                .concat()
        })
    };
    let headings =
        |words: &str| TARGETS.map(|(target, _)| words.replace('#', &target.to_string())).to_vec();
    match layout {
        0 | 1 => blocks(&|name| format!("Name: {name}")),
        2 | 3 => blocks(&str::to_owned),
        4 => blocks(&|name| format!("10:02:11 From {name} to Everyone:")),
        5 => each(&|work| vec![format!("[14/09/2026, 16:02:11] {}: {}", work.0, claim(work))]),
        6 => [vec![row(&["Pupil", "Target", "Answer"])], long].concat(),
        7 => long,
        8 => [[row(&["name"]), headings("#")].concat()].into_iter().chain(wide(&[])).collect(),
        9 => {
            let header = [
                row(&["Timestamp", "What is your full name, please?"]),
                headings("Make # with four 4s"),
            ];
            [header.concat()].into_iter().chain(wide(&["4/4/2026 9:01:02"])).collect()
        }
        10 => {
            [vec![row(&["Name", "Answers"])], each(&|work| row(&[work.0, &claim(work)]))].concat()
        }
        _ => {
            let of_target = |(target, _): (u32, _)| {
                let answers =
                    class.iter().filter(|work| work.1 == target).map(|work| work.2.to_owned());
                [target.to_string()].into_iter().chain(answers).collect()
            };
            [[row(&["target"]), row(&PUPILS)].concat()]
                .into_iter()
                .chain(TARGETS.map(of_target))
                .collect()
        }
    }
}

fn written(row: &[String], separator: &str) -> String {
    let quoted = |cell: &String| {
        if row.len() > 1 && cell.contains(separator) { format!("\"{cell}\"") } else { cell.clone() }
    };
    row.iter().map(quoted).collect::<Vec<_>>().join(separator)
}

/// Every character that is no separator or markup is in exactly one cell, and so has one role.
fn check_accounts_for(text: &str, sheet: &Sheet) {
    let kept = |text: &str| {
        text.chars().filter(|c| c.is_numeric() || "+/!√=".contains(*c)).collect::<String>()
    };
    assert_eq!(
        sheet.cells.iter().map(|cell| kept(&cell.cell.text)).collect::<String>(),
        kept(text)
    );
    assert!(sheet.cells.is_sorted_by(|a, b| (a.line, a.cell.column) < (b.line, b.cell.column)));
    for cell in &sheet.cells {
        let has_verdict =
            sheet.answers.iter().any(|answer| answer.line == cell.line && !answer.is_blank());
        assert!(cell.role != Role::Answer || has_verdict, "{cell:?} in {text:?}");
    }
}

/// What sheets are made of, with a space after each.
const PIECES: &str = "4 44 7 .4 . , ; : = = + - * ** / ! √ ( ) [ ] \\( \\) $ ` ' \" # _ | || -- > -> ~~ ✓ é 🎉 ７ ＝ \
    \u{a0} \0 \n \n \n \t or then x sqrt easy Name: name target answer Make Ann: 10:02 is Step \\frac \\text{ } &= <sup> ... ?";

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_answer_is_marked_for_its_pupil_and_every_other_calculation_is_a_failure(
        class in class(),
        layout in 0..LAYOUTS,
        separator in select(vec![",", ";", "\t", " | ", "   "]),
        titles in prop::collection::vec(select(TITLES.to_vec()), 0..3),
        stray in prop::option::of((select(STRAYS.to_vec()), any::<prop::sample::Index>())),
    ) {
        let mut lines: Vec<String> = titles.iter().map(ToString::to_string).collect();
        lines.extend(laid_out(&class, layout).iter().map(|row| written(row, separator)));
        let stray = stray.map(|(text, place)| (text, if place.index(2) == 0 { 0 } else { lines.len() - place.index(3) }));
        stray.iter().for_each(|&(text, at)| lines.insert(at, text.to_owned()));
        let text = lines.join("\n");
        let (sheet, shown) = read_with("classic", &Options::default(), &text);
        check_accounts_for(&text, &sheet);

        let verdict = |&(pupil, target, _, is_right): &Work| format!("{pupil} {target} {}", if is_right { "correct" } else { "wrong-value" });
        let mut expected: Vec<String> = class.iter().map(verdict).chain(stray.map(|(_, at)| format!("failure on {}", at + 1))).collect();
        let mut found: Vec<&str> = shown.split(", ").filter(|one| !one.starts_with("note")).collect();
        expected.sort();
        found.sort_unstable();
        prop_assert_eq!(found, expected, "{}", text);
    }

    #[test]
    fn any_text_is_accounted_for_and_a_calculation_in_it_is_never_lost(
        pieces in prop::collection::vec((select(PIECES.split(' ').collect::<Vec<_>>()), any::<bool>()), 0..40),
    ) {
        let spaced = |&(piece, is_spaced): &(&'static str, bool)| [piece, if is_spaced { " " } else { "" }];
        let typed: String = pieces.iter().flat_map(spaced).collect();
        for start in ["", "7 = ", "target,answer\n7,", "name,8,1\n"] {
            let text = format!("{start}{typed}\n64 = 4*4*4");
            let (sheet, _) = read_with("classic", &Options::default(), &text);
            check_accounts_for(&text, &sheet);
            let is_marked = sheet.answers.iter().any(|answer| answer.expression().contains("4*4*4"));
            prop_assert!(is_marked || sheet.notices.iter().any(|(_, notice)| notice.is_failure()), "{text:?}");
        }
    }
}
