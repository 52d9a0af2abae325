use super::*;
use crate::{
    lang::{budget::Budget, rules::Loader, syntax::Reader},
    school::marking::working,
};

/// Each answer as `target=expression`, with a `~` for each note that a right answer would get.
fn found(line: &str) -> String {
    let rules = &Loader::this_year().preset("classic").unwrap();
    let puzzle =
        Puzzle { rules, reader: Reader::new(rules.dialect()), budget: &Budget::unlimited() };
    let show = |claim: &working::Claim| {
        let target = claim.target.as_ref().map_or("?".to_owned(), ToString::to_string);
        assert!(claim.side.typed.is_char_boundary(claim.side.start), "{line}");
        let notes =
            "~".repeat(claim.notes.iter().filter(|note| !note.is_settled_if_right()).count());
        format!("{target}={}{notes}", claim.side.text.replace(' ', ""))
    };
    let lines = read(&line.into(), 0, puzzle).map(|line| (0, line));
    working::claims(lines, None, puzzle).iter().map(show).collect::<Vec<_>>().join(" ")
}

/// Each row is `typed ==> found`.
fn check(table: &str) {
    let differs = |row: &str| {
        let (typed, expected) = row.trim().split_once(" ==>").unwrap();
        let found = found(typed);
        (found != expected.trim()).then(|| format!("{typed} gave {found}"))
    };
    assert_eq!(table.lines().filter_map(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_way_to_give_the_target() {
    let lines = r#"7 = 44/4-4
        44/4-4 = 7
        44/4-4=7.
        7.0 == 44/4-4
        7: 44/4-4
        7:44/4-4
        7 : 44/4-4
        7. 44/4-4
        7\. 44/4-4
        7) 44/4-4
        (7) 44/4-4
        #7: 44/4-4
        Q7. 44/4-4
        No. 7 = 44/4-4
        Target 7: 44/4-4 = 7
        1. Make 7: 44/4-4
        a) 7 = 44/4-4
        7 (2) = 44/4-4
        7 (2): 44/4-4
        7 44/4-4
        7, 44/4-4
        7 – 44/4-4
        7 -> 44/4-4
        7 => 44/4-4
        44/4-4 → 7
        44/4-4 makes 7
        7 is 44/4-4
        7.44/4-4
        7 = 44/4-4 xx
        7 = 44/4-4 <3
        44/4-4 IS 7
        The answer to 7 is 44/4-4
        7 can be made with 44/4-4
        for 7 I did 44/4-4
        7: 44/4-4 is my answer
        7: 44/4-4 makes sense
        44/4-4 = 7!!
        7. 44/4-4=7!
        ⑦ 44/4-4
        7️⃣ 44/4-4
        7️⃣ = 44/4-4
        ７ ＝ 44/4-4
        - 7 = 44/4-4
        > * [x] 7 = 44/4-4
        • 7: 44/4-4
        **7** = `44/4-4`
        - **7:** 44/4-4
        **7 = 44/4-4**
        _7 = 44/4-4_
        $$7 = 44/4-4$$
        "7 = 44/4-4",,
        \(7 = 44/4-4\)
        \item \[ 7 = 44/4-4 \]
        seven = 44/4-4
        Seven is 44/4-4
        print 'Seven is', 44/4-4
        7 \= 44/4-4
        \(7\) \(=\) 44/4-4
        7 &= 44/4-4 \\"#;
    for line in lines.lines() {
        assert_eq!(found(line), "7=44/4-4", "{line}");
    }
}

#[test]
fn a_number_in_front_may_be_a_part_of_the_answer() {
    check(
        "4:4 + 4 = 5 ==> 5=4:4+4
         4 : 4 = 1 ==> 1=4:4
         4: 4+4-4 ==> 4=4+4-4
         4:4+4-4 ==> 4=4+4-4~
         4: 3 = (4+4+4)/4 ==> 3=(4+4+4)/4~
         8. 44/4-4 = 7 ==> 7=44/4-4~
         (4) (4) = 16 ==> 16=(4)(4)
         4 (4) = 16 ==> 16=4(4)
         4444 (0) = 4444 ==> 4444=4444
         4/4 = 1 ==> 1=4/4
         3/2 = 4!/4/4 ==> 3/2=4!/4/4
         -4 = 4-4-4 ==> -4=4-4-4
         4 = 4 ==> 4=4
         4: 4 ==> 4=4
         4 - 4/4 ==> ?=4-4/4
         4 4 + ==> ?=44+",
    );
}

#[test]
fn chains_and_working() {
    check(
        "8 = 4+4 = 4*√4 ==> 8=4+4 8=4*√4
         4+4 = 4*√4 = 8 ==> 8=4+4 8=4*√4
         8 = 4+4 or 4*√4; 4!/4+√4 ==> 8=4+4 8=4*√4 8=4!/4+√4
         7 = 44/4-4 = 11-4 = 7 ==> 7=44/4-4~
         5 = 4*4+4/4 = 20/4 ==> 5=4*4+4/4~
         6. (44-4)/4=10! ==> 10=(44-4)/4~
         120. (4+4/4)! = 5! ==> 120=(4+4/4)!~
         8 = 4+4 and 9 = 4/.4_ then 1 = 4/4 ==> 8=4+4 9=4/.4_ 1=4/4
         4+4 = 8 and 4/4 = 1 ==> 8=4+4 1=4/4
         8 = 4+4 / 1 = 4/4 | 4 = 4 ==> 8=4+4 1=4/4 4=4
         1 = 4*4/(4*4) = 16 / 16 = 1 ==> 1=4*4/(4*4)~
         8 is 4+4, 1 is 4/4 ==> 8=4+4 1=4/4
         3: (4+4+4)/4 (4+4+4 is 12) ==> 3=(4+4+4)/4~
         8 = 4+4 or maybe 4*√4 ==> 8=4+4 8=4*√4
         4.4+4 ==> ?=4.4+4
         4 = 44 and 4 ==> 4=44and4
         ~~8 = 4*4~~ 8 = 4+4 ==> 8=4+4~
         8 = ~~4*4~~ 4+4 ==> 8=4+4~
         16 = 4*4 = 4² ==> 16=4*4 16=4²
         28 = 4! or 4 ==> 28=4!or4
         1 = 4/4, and 8 = 4+4;0 = 4-4 ==> 1=4/4 8=4+4 0=4-4
         4/4 = 1    4 + 4 = 8 ==> 1=4/4 8=4+4
         7 = 4,4!+4/ = 44 4 / 4 - ==> 7=4,4!+4/ 7=444/4-",
    );
}

#[test]
fn remarks_are_left_off_and_mathematics_never_is() {
    check(
        "8 = 4+4. ==> 8=4+4
         8 = 4+4 (my favourite) ==> 8=4+4
         8 = 4+4 (2 fours) ==> 8=4+4~
         8 = 4+4 (since 4 = 8/2) ==> 8=4+4~
         8 = 4+4 easy! ==> 8=4+4
         8 = 4+4, I think ==> 8=4+4
         8 = 4+4. That was easy ==> 8=4+4
         8 = 4+4 - found at home ==> 8=4+4
         8 = 4+4 // easy ==> 8=4+4
         8 = 4+4 # easy ==> 8=4+4
         8 = 4+4 ✓ ==> 8=4+4
         8 = 4+4 :) ==> 8=4+4
         8 = 4+4 🎉 ==> 8=4+4
         8 = 4+4 легко ==> 8=4+4
         8 = 4,4+ in RPN ==> 8=4,4+
         4+4 = 8 (easy) ==> 8=4+4
         I got 8 = 4+4 ==> 8=4+4~
         9 = 4/.4... nice ==> 9=4/.4...
         9 = 4/.4 recurring ==> 9=4/.4recurring
         4 = 4. ==> 4=4
         4 = 4 squared ==> 4=4squared
         4 = 4 - sqr(4) ==> 4=4-sqr(4)
         4 = 4 - π ==> 4=4-π
         4 = 4 divided by 4 ==> 4=4dividedby4
         sqr(4) = 2 ==> 2=sqr(4)",
    );
}

#[test]
fn blanks_titles_and_sentences() {
    check(
        "7 = ==> 7=
         7: ? ==> 7=
         7. ________ ==> 7=
         7 = no idea ==> 7=
         7 = couldn’t do it, sorry ==> 7=
         ### Make 7 ==> 7=
         ## Week 7 ==>
         7 is hard ==>
         Question 1 is 5 marks ==>
         7 = four plus three ==> 7=fourplusthree
         Four fours, week 3 ==>
         4 fours homework ==>
         # 7 = 44/4-4 ==>
         1. Use at most four 4s. ==>
         Example: 7 = 44/4-4 ==>
         You may use factorial (4! = 24) and roots. ==>",
    );
}

#[test]
fn a_note_stays_with_its_own_answer_and_is_not_repeated() {
    check(
        "7 = 44/4-4 = 11-4; 8 = 4+4 ==> 7=44/4-4~ 8=4+4
         7 = 44/4-4 = 11-4. ==> 7=44/4-4~
         7 = 44/4-4 = 11-4 = 11-4 ==> 7=44/4-4~",
    );
    let steps: String = (50..99).map(|step| format!(" = {step}-4")).collect();
    assert_eq!(found(&format!("7 = 44/4-4{steps}")).matches('~').count(), 12);
}
