//! The teacher's whole job, and the files of earlier releases.

use std::{fs, path::Path};

use super::*;
use crate::app::host::Host;

#[test]
fn a_class_goes_from_a_list_of_names_to_an_exported_mark_book() {
    let mut teacher = Teacher::with_class(
        "name,group,email\nPupil A,easy,a@example.org\nÉlève Bravo,,\nPupil C,,",
    );
    assert_eq!(teacher.ask("showClass", json!({}))["groups"][0]["difficulty"], "easy");
    let file = teacher.set("Week 1", "basic", seven_to_nine());
    let sheets = text(&teacher.ask("printHomework", json!({ "file": file, "wanted": "sheets" })));
    assert!(sheets.contains("Élève Bravo") && !sheets.contains("easy"));

    let link = teacher.links(&file, None).remove(0);
    let helped = |question: &str| json!({ "text": right_answer(question), "firstTry": "4+4/4*4", "hints": 1 });
    let code = teacher.hand_in(&link, "A@example.org", helped);
    teacher.record(&file, &code.to_lowercase(), false, json!([]));
    let work = teacher.ask("pupilWork", json!({ "file": file, "sheet": 0 }));
    let first = &work["questions"][0]["answers"][0];
    assert_eq!(
        json!([first["isCorrect"], first["firstTry"], first["hints"]]),
        json!([true, "4+4/4*4", 1])
    );

    let typed = "Name: Eleve Bravvo\n7 = 4+4-4/4\n8 = 4+4+4+4";
    let asked = teacher.record(&file, typed, true, json!([]))["unmatched"][0].clone();
    assert_eq!(asked["candidates"], json!([1]));
    teacher.record(
        &file,
        typed,
        true,
        json!([{ "written": asked["written"], "place": asked["place"], "sheet": 1 }]),
    );
    assert_eq!(teacher.pupils()[1]["also"], "Eleve Bravvo");
    let tick =
        json!({ "file": file, "sheet": 2, "questions": [0, 2], "tick": { "type": "right" } });
    teacher.ask("tickAnswers", tick);
    let book = ["Pupil A: 3/3", "Élève Bravo: 1/3 late", "Pupil C: 2/3"];
    assert_eq!(teacher.mark_book(), book);

    let slips =
        teacher.ask("printReport", json!({ "file": file, "onlyFeedback": true, "corrects": true }));
    assert!(text(&slips).contains("Élève Bravo"));
    let csv = text(&teacher.ask("printMarkBook", json!({ "isCsv": true })));
    assert!(csv.starts_with("\u{feff}name,") && csv.contains(",a@example.org"));

    teacher.change_class(json!({ "type": "boardRules", "rules": { "name": "basic" } }));
    teacher.set("Week 2", "classic", seven_to_nine());
    let is_due =
        |teacher: &mut Teacher| teacher.ask("showClass", json!({}))["export"]["isDue"] == true;
    assert!(is_due(&mut teacher));
    let archive = teacher.export();
    assert!(!is_due(&mut teacher));
    let mut colleague = Teacher(Page::for_tests());
    colleague.import("7B.zip", &archive);
    assert_eq!(colleague.mark_book(), book.map(|line| format!("{line}, missing")));
    assert_eq!(colleague.ask("showClass", json!({}))["boardRules"]["name"], "basic");
}

#[test]
fn a_link_fits_google_classroom_however_large_the_class() {
    let pupil =
        |n: usize| format!("\nPupil {n},{},p{n}@example.org", ["easy", "medium", "hard"][n % 3]);
    let mut teacher =
        Teacher::with_class(&format!("name,group,email{}", String::from_iter((0..32).map(pupil))));
    for (versions, is_one) in [(Some(3), true), (None, false)] {
        let plan = json!({ "kind": "evaluate", "difficulty": "medium", "versions": versions });
        let file = teacher.set("Week 1", "classic", plan);
        let links = teacher.links(&file, None);
        assert_eq!(links.len() == 1, is_one);
        assert!(links.iter().all(|link| link.len() <= 2024));
        teacher.ask("qrCode", json!({ "text": links[0] }));
        assert!(teacher.links(&file, Some(31))[0].len() < 800);
    }
    let request = json!({ "class": CLASS, "file": "", "address": "file:///fours.html" });
    assert!(teacher.0.ask("homeworkLinks", request).unwrap_err().message.contains("web address"));
}

#[test]
fn every_kind_of_sheet_reaches_the_pupil_as_it_was_previewed() {
    let mut teacher = Teacher::with_class("Pupil A");
    for choice in items(&teacher.ask("workChoices", json!({}))["kinds"]) {
        let is_test = choice["hasSkills"] == true;
        let plan =
            json!({ "kind": choice["kind"], "difficulty": "medium", "count": 4, "test": is_test });
        let draft = json!({ "title": "", "rules": { "name": "basic" }, "plan": plan, "seed": 1 });
        let preview = teacher.ask("previewSheet", json!({ "draft": draft }));
        let file = teacher.set("", "basic", plan);
        let packed = teacher.ask("packHomework", json!({ "file": file }));
        let sheet = teacher.ask("openSheet", json!({ "packed": packed, "name": "Pupil A" }));
        let texts =
            |it: &Value| Vec::from_iter(items(&it["questions"]).iter().map(|it| text(&it["text"])));
        assert_eq!(texts(&sheet), texts(&preview));
        assert!(!is_test || items(&sheet["instructions"]).len() == 1, "{choice}");
    }
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new("tests/compat").join(name)).unwrap()
}

#[test]
fn a_class_that_the_page_stored_in_the_first_format_opens_whole() {
    let mut teacher = Teacher(Page::for_tests());
    let (file, roster) = (
        "001 Week 1 6f8e2d2b.toml",
        "name,group,email,also\nPupil One,Red,p01@example.org,\nPupil 02,Red,,\n",
    );
    let old =
        [("roster.csv", roster.as_bytes().to_vec()), (file, sample("class-v1/assignment.toml"))];
    let old = old.map(|(name, contents)| (Path::new(CLASS).join(name), contents));
    for (path, contents) in &old {
        teacher.0.host.write(&Path::new("home/classes").join(path), contents).unwrap();
    }
    assert_eq!(teacher.mark_book(), ["Pupil One: 2/3 late", "Pupil 02: missing"]);

    let mut renamed = teacher.pupils().remove(1);
    renamed["name"] = "Pupil Two".into();
    teacher.change_class(json!({ "type": "correct", "pupil": renamed }));
    teacher.record(
        file,
        str::from_utf8(&sample("class-v1/hand-in.txt")).unwrap(),
        false,
        json!([]),
    );
    teacher.import("7B.zip", &json!(Bytes(crate::app::storage::archive::pack(old).unwrap())));
    assert_eq!(teacher.mark_book(), ["Pupil One: 2/3 late", "Pupil Two: 1/3"]);
    assert_eq!(teacher.pupils().len(), 3);
}
