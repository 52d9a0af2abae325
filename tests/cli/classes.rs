//! From a roster to a mark book.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

impl Sandbox {
    /// Runs a command whose words have `|` between them.
    pub fn command_line(&self, words: &str) -> Run {
        self.run(&words.split('|').collect::<Vec<_>>())
    }

    /// Sets each of `names` the targets 7, 8 and 9 in `work.toml`.
    pub fn set_work(&self, names: &str) -> &Self {
        self.write("class.csv", names);
        let words = "worksheet|--targets|7..9|--roster|class.csv|--save|work.toml";
        self.command_line(words).exits(0);
        self
    }

    /// Each pupil's score in `work.toml`; null for one who has not handed in.
    pub fn recorded_scores(&self) -> Value {
        let book = self.command_line("markbook|work.toml|--format|json").exits(0).json();
        let marks = book.iter().map(|line| &line["assignments"][0]);
        marks.map(|it| (it["handed_in"] == true).then(|| it["score"].clone())).collect()
    }
}

fn pupil_lines(run: &Run) -> Vec<Value> {
    run.json().into_iter().filter(|line| line.get("score").is_some()).collect()
}

/// `web/tests/teacher.spec.ts` takes the same files through the page, to the same mark book. The
/// two assignments are of the first format.
#[test]
fn thirty_pupils_go_through_two_homeworks_to_the_mark_book() {
    let sandbox = Sandbox::new();
    for file in fs::read_dir("tests/class").unwrap().map(Result::unwrap) {
        sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    let week1 = "check|week1.csv|--assignment|week1.toml|--format|json";
    let first = sandbox.command_line(&format!("{week1}|--record"));
    let first = first.exits(1).shows("`Puipl 07` at week1.csv:").shows("is it Pupil 07?");
    let absent = pupil_lines(&first).into_iter().filter(|line| line["handed_in"] == false);
    let absent: Vec<Value> = absent.map(|line| line["author"].clone()).collect();
    assert_eq!(absent, ["Pupil 07", "Pupil 29", "Pupil 30"]);
    sandbox.command_line("check|week1-late.txt|--assignment|week1.toml|--record|--late");
    sandbox.command_line(&format!("{week1}|--record|--pupil|Puipl 07=Pupil 07"));
    sandbox.command_line("check|week2.csv|--assignment|week2.toml|--record");

    let book = "markbook|week1.toml|week2.toml";
    let csv = sandbox.command_line(&format!("{book}|--format|csv")).exits(0);
    assert_eq!(csv.stdout, sandbox.read("markbook.csv"));
    // Pupil n has n mod 4 wrong answers in the first week, and n mod 3 in the second.
    let lines = sandbox.command_line(&format!("{book}|--format|json")).json();
    assert_eq!(lines.len(), 30);
    for (line, n) in lines.iter().zip(1..) {
        let set = [6, 10, 12][(n - 1) / 10];
        let first = if n == 30 { 0 } else { set - n % 4 };
        assert_eq!(
            (&line["score"], &line["targets"]),
            (&json!(first + set - n % 3), &json!(2 * set)),
            "{line}"
        );
        assert_eq!(line["assignments"][0]["late"], n == 29);
    }
    let text = sandbox.command_line(book).shows("Pupil 29 Blue late 11/12 10/12 21/24");
    text.shows("Not handed in assignment pupils Week 1 Pupil 30").shows("worked left to right");
    sandbox.command_line(&format!("{book}|--format|html")).shows("missing</td>");
}

#[test]
fn every_kind_of_sheet_is_marked_from_its_own_blank_table() {
    for kind in ["make", "evaluate", "brackets", "rpn", "ducci"] {
        let sandbox = Sandbox::new();
        sandbox.write("class.txt", "Pupil A\nPupil B\n");
        let sheets = format!("worksheet|{kind}|--count|4|--roster|class.txt|--save|work.toml");
        let key = sandbox.command_line(&format!("{sheets}|--format|json")).exits(0).json();
        let blank = sandbox.command_line(&format!("{sheets}|--part|table")).exits(0).stdout;
        let mut rows = blank.lines().map(str::to_owned);
        let heading = rows.next().unwrap();
        // Only the first pupil's rows are filled in.
        let fill = |(row, line): (String, &Value)| match line["name"] == "Pupil A" {
            true => format!("\n{row}\"{}\"", line["answer"].as_str().unwrap()),
            false => format!("\n{row}"),
        };
        sandbox.write("answers.csv", heading + &rows.zip(&key).map(fill).collect::<String>());
        sandbox.command_line("check|answers.csv|--assignment|work.toml|--record").exits(0);
        assert_eq!(sandbox.recorded_scores(), json!([4, null]), "{kind}");
    }
}

#[test]
fn a_doubtful_name_is_put_to_the_teacher_and_never_guessed() {
    let sandbox = Sandbox::new();
    sandbox
        .set_work("name,email,also\nAlpha North,n@example.org,Al\nAlpha South,,Al\nBeta West,,\n");
    let rows = ["Alpha,,7,44/4-4", "Al,,8,4+4+4-4", "Beta,,7,44/4-4", "me,N@example.org,9,4+4+4/4"];
    sandbox.write("form.csv", format!("name,email,target,answer\n{}\n", rows.join("\n")));
    let check = "check|form.csv|--assignment|work.toml|--record";
    let run = sandbox.command_line(check).exits(1).warns("`Al` at form.csv:3 fits more than one");
    run.warns("is it Alpha North or Alpha South?").warns("--pupil \"Beta=Beta West\"");
    assert_eq!(sandbox.recorded_scores(), json!([1, null, null]));

    let choices = "--pupil|Alpha=Alpha South|--pupil|form.csv:3=|--pupil|Beta=Beta West";
    sandbox.command_line(&format!("{check}|{choices}")).exits(0);
    assert_eq!(sandbox.recorded_scores(), json!([1, 1, 1]));
    // Only a spelling that fits nobody else is remembered.
    let again = sandbox.command_line(check).warns("`Alpha` at form.csv:2 is not on the roster");
    assert!(!again.stderr.contains("`Beta`"));
    sandbox.command_line(&format!("{check}|--pupil|Al=Gamma")).exits(2).warns("no pupil of this");
}

#[test]
fn marking_again_adds_to_a_mark_and_says_what_changed() {
    let sandbox = Sandbox::new();
    sandbox.set_work("Pupil A\nPupil B\nPupil C\n");
    sandbox.write("Pupil A.txt", "7 = 44/4-4\n8 = 4+4+4-4\n1 = 44/44\n");
    sandbox.write("Pupil B.txt", "7 = 44/4-4\n");
    let record =
        |file: &str| sandbox.command_line(&format!("check|{file}|--assignment|work.toml|--record"));
    sandbox.command_line("check|Pupil A.txt|--assignment|work.toml").exits(0);
    assert_eq!(sandbox.recorded_scores(), json!([null, null, null]));
    record("Pupil A.txt").exits(0).warns("not on the pupil's own sheet");
    record("Pupil A.txt|Pupil B.txt|--late").exits(0);
    assert_eq!(sandbox.recorded_scores(), json!([2, 1, null]));

    sandbox.write("Pupil B.txt", "7 = 4+4+4+4\n");
    record("Pupil B.txt").exits(1).warns("Pupil B has handed in again, and keeps 1/3");
    sandbox.write("Pupil B.txt", "8 = 4+4+4-4\n");
    record("Pupil B.txt").warns("Pupil B goes from 1/3 to 2/3");
    record("Pupil B.txt|--submission|last").exits(0).warns("Pupil B goes from 2/3 to 1/3");
    record("Pupil B.txt|--submission|best").warns("Pupil B goes from 1/3 to 2/3");
    sandbox.set_work("Pupil A\nPupil B\nPupil C\n");
    sandbox.command_line("markbook|work.toml").shows("Pupil A 2/3 2/3 Pupil B late 2/3");
    let stored = sandbox.command_line("check|--assignment|work.toml|--recorded|--format|json");
    let scores: Vec<_> =
        pupil_lines(&stored).iter().map(|it| json!([it["score"], it["handed_in"]])).collect();
    assert_eq!(json!(scores), json!([[2, true], [2, true], [0, false]]));
}

#[test]
fn a_second_paper_is_told_of_and_one_may_be_chosen() {
    let sandbox = Sandbox::new();
    sandbox.set_work("name,also\nPupil A,PA\n");
    sandbox
        .write("1.txt", "Name: Pupil A\n7 = 44/4-4\n8 = 4+4+4-4\n")
        .write("2.txt", "Name: PA\n9 = 4+4+4/4\n");
    for (which, score) in [("best", 3), ("first", 2), ("last", 1)] {
        let words =
            format!("check|1.txt|2.txt|--assignment|work.toml|--record|--submission|{which}");
        sandbox.command_line(&words).exits(0).warns("Pupil A handed in 2 times");
        assert_eq!(sandbox.recorded_scores(), json!([score]));
    }
}

#[test]
fn saving_again_keeps_every_sheet_and_follows_the_roster() {
    let sandbox = Sandbox::new();
    let set = |names: &str, file: &str| {
        sandbox.write("class.csv", format!("name,email\n{names}"));
        let words = format!("worksheet|evaluate|--roster|class.csv|--save|{file}|--format|json");
        sandbox.command_line(&words).exits(0)
    };
    let first = set("Jon North,\nBeta West,b@example.org\nGamma East,\n", "work.toml").json();
    let answer = first[0]["answer"].as_str().unwrap();
    sandbox.write("sent.txt", format!("Name: Jon North\n1. {answer}\n"));
    sandbox.command_line("check|sent.txt|--assignment|work.toml|--record").exits(0);

    let names = "Alpha South,\nJon North,\nBeta West,b@example.org\nGamma East,\n";
    let again =
        set(names, "work.toml").warns("keeping the 3 sheets of work.toml, and adding 1").json();
    assert_eq!(again[..first.len()], first);
    assert!(again[first.len()..].iter().all(|line| line["name"] == "Alpha South"));

    let names = "Alpha South,\nJohn North,\nBeta West,west@example.org\n";
    let next = set(names, "next.toml")
        .warns("`Jon North` is now called `John North`")
        .warns("`Gamma East` has left");
    assert_ne!(next.json()[0]["seed"], first[0]["seed"]);
    let book = sandbox.command_line("markbook|work.toml|next.toml").exits(0);
    assert!(
        !book
            .shows("John North 1/12 missing 1/24 Beta West missing missing")
            .stdout
            .contains("Gamma")
    );
    sandbox.command_line("check|sent.txt|--assignment|work.toml").exits(0).shows("John North 1/12");
}

#[test]
fn another_class_in_the_same_roster_file_makes_nobody_a_leaver() {
    let sandbox = Sandbox::new();
    sandbox.set_work("Alpha North\nBeta West\n").write("class.csv", "Gamma East\nDelta South\n");
    sandbox.command_line("worksheet|ducci|--roster|class.csv|--save|other.toml").exits(0);
    assert_eq!(sandbox.recorded_scores(), json!([null, null]));
}

#[test]
fn a_settled_spelling_holds_for_the_next_assignment() {
    let sandbox = Sandbox::new();
    sandbox
        .set_work("Alpha North\nBeta West\n")
        .write("sent.txt", "Name: Alhpa North\n7 = 44/4-4\n");
    sandbox
        .command_line(
            "check|sent.txt|--assignment|work.toml|--record|--pupil|Alhpa North=Alpha North",
        )
        .exits(0);
    sandbox.command_line("worksheet|--targets|7..9|--roster|class.csv|--save|next.toml").exits(0);
    sandbox.command_line("check|sent.txt|--assignment|next.toml").exits(0).shows("Alpha North 1/3");
}

#[test]
fn a_list_of_guesses_earns_nothing_and_a_number_can_mean_a_pupils_own_question() {
    let sandbox = Sandbox::new();
    sandbox
        .set_work("Pupil A\n")
        .write("form.csv", "name,Question 1,Question 2\nPupil A,44/4-4,4+4+4-4\n");
    sandbox.command_line("check|form.csv|--assignment|work.toml").exits(0).shows("Pupil A 2/3");
    let key = sandbox
        .command_line("worksheet|evaluate|--roster|class.csv|--save|sums.toml|--format|json")
        .json();
    let right = key[0]["answer"].as_str().unwrap();
    sandbox.write("form.csv", format!("name,number,answer\nPupil A,1,9999\nPupil A,1,{right}\n"));
    sandbox.command_line("check|form.csv|--assignment|sums.toml").exits(1).shows("Pupil A 0/12");
}

#[test]
fn a_roster_is_read_as_people_save_it() {
    let sandbox = Sandbox::new();
    let utf16 = "\u{feff}Name\tGroup\r\nÉlève A\teasy\r\nPupil B\thard\r\n".encode_utf16();
    for roster in [
        b"\xef\xbb\xbfName;Group\r\n\xc3\x89l\xc3\xa8ve A;easy\r\nPupil B;hard\r\n;\r\n".to_vec(),
        utf16.flat_map(u16::to_le_bytes).collect(),
        "```\n| name | group |\n|---|---|\n| Élève A | Easy |\n| Pupil B | Hard |\n```".into(),
        "Year 7\n\n\"First name\",Surname,Group\nÉlève,A,easy\nPupil,B,hard\n".into(),
    ] {
        sandbox.write("class.csv", roster);
        sandbox.command_line("worksheet|ducci|--roster|class.csv|--save|work.toml").exits(0);
        let book = sandbox.command_line("markbook|work.toml|--format|json").json();
        assert_eq!(Vec::from_iter(book.iter().map(|line| &line["author"])), ["Élève A", "Pupil B"]);
        let saved = sandbox.read("work.toml");
        let levels = saved[saved.find("[[pupil]]").unwrap()..]
            .lines()
            .filter_map(|line| line.strip_prefix("difficulty = "));
        assert_eq!(Vec::from_iter(levels), ["\"easy\"", "\"hard\""]);
    }
    let unknown = sandbox.command_line("worksheet|--roster|class.csv|--group|Red=easy");
    unknown.exits(2).warns("its groups are easy and hard");
}

#[test]
fn names_and_titles_stay_text_in_the_mark_book() {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "name\n=A1<b>\n");
    let words = "worksheet|ducci|--roster|class.csv|--save|work.toml|--title|=<i>\u{1b}[2J";
    sandbox.command_line(words).exits(0);
    let book = |format: &str| {
        sandbox.command_line(&format!("markbook|work.toml|--format|{format}")).stdout
    };
    assert!(!book("text").contains('\u{1b}'));
    assert!(book("csv").contains("\n'=A1<b>,") && book("csv").contains(",'=<i>"));
    assert!(book("html").contains("=A1&lt;b&gt;") && !book("html").contains("<i>"));
}
