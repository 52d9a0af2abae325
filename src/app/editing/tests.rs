use std::path::Path;

use super::{Analysis, Cursor, open_blocks};
use crate::{app::session::testing::InMemory, lang::budget::Budget};

fn analysed(script: &str) -> Analysis {
    let fours = InMemory::with_files(&[("lib.fours", b"let nine = 4/.4_\ncube(n) := n^3\n4 +")]);
    let (settings, budget) = (fours.session.settings(), Budget::unlimited());
    Analysis::of_text(Path::new("a.fours"), script, settings, &fours.host, &budget)
}

/// Each line that ends with `#!` has a mistake, and no other has.
#[track_caller]
fn finds_what_is_marked(script: &str) {
    let analysis = analysed(script);
    let mut found: Vec<_> = analysis.mistakes.iter().map(|it| it.line.number).collect();
    found.dedup();
    let marked = script.lines().zip(1..).filter(|(line, _)| line.ends_with("#!"));
    assert_eq!(found, Vec::from_iter(marked.map(|(_, number)| number)), "{:#?}", analysis.mistakes);
}

#[test]
fn a_line_is_read_as_the_lines_before_it_leave_things() {
    finds_what_is_marked(
        "half(4) #!
        let half(x) = x/√4
        half(ans)
        4/(4-4) #!
        9 = 4+4 #!
        Table 3: 4+4 #!
        for n in 1..3
          :search $n --fours $n
          :serch $n #!
          n+4
        end
        end #!
        4 * #!
        :stack on
        4 +
        :stack off
        :search --al 7 #!
        :rules nonsense #!
        :rules free
        :set notation rpn
        4+4 #!
        1 2 +
        :load lib.fours
        nine 4 +
        print cube(nine)
        :load missing.fours #!
        print anything",
    );
}

#[test]
fn code_is_checked_without_being_run() {
    finds_what_is_marked(
        "f(n) := later(n) + offset
        print later(1) #!
        later(n) :=
          totl := n
          return total #!
        end
        offset := 1
        print f(1, 2) #!
        print abs() #!
        print search(7, sumary: true) #!
        print search(7, summary: true), args, sqrt(4)
        print f(n: 1) #!
        while true
          print 1 + #!
          print 1/0
        end
        break #!
        if offset > 0 #!
        print 1",
    );
}

#[test]
fn a_line_that_depends_on_a_run_is_not_blamed_for_its_stand_in() {
    finds_what_is_marked(
        "for d in 1..9
          :set digits $d$d$d
          let three = d+d+d
          6 = three - 7
        end
        :rules classic
        n := 44
        11 = n/4
        12 = 44/4 #!",
    );
}

#[test]
fn a_hover_gives_the_value_and_a_name_leads_to_its_definition() {
    let script = ":load lib.fours\n7 = 44/4 - 4\nn := 1\nf(n) := cube(n) + gcd(n)\nprint n";
    let analysis = analysed(script);
    let at = |number: usize, column| Cursor {
        file: "a.fours",
        number,
        text: script.lines().nth(number - 1).unwrap(),
        column,
    };
    assert_eq!(analysis.hover(at(2, 5)).unwrap(), "44/4-4 = 7\n\nspends 4 fours");
    assert!(analysis.hover(at(4, 19)).unwrap().contains("greatest common divisor"));
    let defined = |cursor| {
        let mention = analysis.definition(cursor).unwrap();
        (mention.line.file.as_deref().unwrap(), mention.line.number, mention.span.start)
    };
    assert_eq!(defined(at(4, 13)), ("a.fours", 4, 2));
    assert_eq!(defined(at(5, 6)), ("a.fours", 3, 0));
    assert_eq!(defined(at(4, 9)), ("lib.fours", 2, 0));
    assert_eq!(analysis.complete(at(4, 11)).words, ["cube"]);
}

#[test]
fn an_entry_is_whole_once_each_block_has_its_end() {
    assert_eq!(open_blocks("4+4\nfor n in 1..3\n  if n > 1"), Some(2));
    assert_eq!(open_blocks("xs := [1,"), Some(0));
    for whole in ["4+4", "for n in 1..3\nend", "for example", "print (1", "xs := [1,\n2]"] {
        assert_eq!(open_blocks(whole), None, "{whole}");
    }
}
