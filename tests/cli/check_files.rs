//! `check`: every way of saving a sheet, bad files, and the limits.

use std::{
    fs,
    io::{Cursor, Read, Write},
};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::support::{Run, Sandbox};

fn marked(name: &str, bytes: impl AsRef<[u8]>) -> Run {
    Sandbox::new().write(name, bytes).run(&["check", name, "--format", "json"])
}

/// Each answer's line, author, target and verdict.
fn verdicts(run: &Run) -> String {
    let show = |line: &serde_json::Value| {
        let text = |key: &str| line[key].as_str();
        Some(format!(
            "{} {} {} {}",
            line["line"],
            text("author")?,
            text("target")?,
            text("verdict")?
        ))
    };
    run.json().iter().filter_map(show).collect::<Vec<_>>().join(", ")
}

fn saved(name: &str) -> Vec<u8> {
    fs::read(format!("tests/sheets/{name}")).unwrap()
}

/// A saved workbook, with one of its parts changed.
fn edited(name: &str, part: &str, from: &str, to: &str) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(saved(name))).unwrap();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let mut xml = String::new();
    archive.by_name(part).unwrap().read_to_string(&mut xml).unwrap();
    assert!(xml.contains(from), "{xml}");
    let changed = archive.index_for_name(part);
    for index in (0..archive.len()).filter(|&index| Some(index) != changed) {
        writer.raw_copy_file(archive.by_index(index).unwrap()).unwrap();
    }
    writer.start_file(part, SimpleFileOptions::default()).unwrap();
    writer.write_all(xml.replacen(from, to, 1).as_bytes()).unwrap();
    writer.finish().unwrap().into_inner()
}

#[test]
fn every_separator_encoding_and_line_ending() {
    let clean = "Week 3\n\nName,Target,Answer\nélève,17,4×4+4÷4\n,,\nB,7,\"4,4!+4/\"\nB,3,4+4\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let separated =
        |separator: &str| clean.replace(',', separator).replace(&format!("4{separator}4!"), "4,4!");
    let files: [Vec<u8>; 9] = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        separated(";").into(),
        separated("\t").into(),
        separated(", ").into(),
        utf16(&format!("\u{feff}{}", separated("\t")), u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        clean.chars().map(|latin| u8::try_from(latin).unwrap()).collect(),
    ];
    for bytes in files {
        let expected = "4 élève 17 correct, 6 B 7 correct, 7 B 3 wrong-value";
        assert_eq!(verdicts(&marked("class.txt", &bytes)), expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn commas_of_rpn_make_no_table() {
    let run = marked("A.csv", "7 = 4,4!+4/\n8: 4,4+\n4,4,4++ = 12\n");
    assert_eq!(verdicts(&run), "1 A 7 correct, 2 A 8 correct, 3 A 12 correct");
}

#[test]
fn workbooks_are_marked_by_their_formulas() {
    for name in ["openpyxl.xlsx", "libreoffice.xlsx", "libreoffice.ods"] {
        let run = marked(name, saved(name));
        assert_eq!(
            verdicts(&run),
            "4 A 7 correct, 5 A 26 correct, 6 A 64 correct, 7 A 44 correct, 8 A 9 correct, \
             10 B 1 unreadable, 11 B 3 wrong-value, 12 B 0 wrong-value, 13 B 10 correct",
            "{name}"
        );
        run.shows("turned this answer into a date");
    }
    let piped = Sandbox::new().feed(&["check", "-"], saved("libreoffice.ods"));
    piped.shows("9 answers: 6 correct");
}

#[test]
fn a_percentage_is_marked_as_typed_and_a_reference_is_named() {
    for name in ["percentages.xlsx", "percentages.ods"] {
        let sandbox = Sandbox::new();
        let run = sandbox
            .write(name, saved(name))
            .run(&["check", name, "--rules", "free", "--format", "json"]);
        let expressions: Vec<_> =
            run.json().iter().filter_map(|line| line.get("expression").cloned()).collect();
        assert_eq!(expressions[..5], ["4%", "4.4%", "4.4%", "0.04", "4/4%"], "{name}");
        assert_eq!(
            verdicts(&run),
            "2 A 1/25 correct, 3 A 11/250 correct, 4 B 11/250 correct, 5 B 1/25 correct, 6 B 100 correct, 7 B 8 unreadable"
        );
        run.shows("takes its numbers from other cells");
    }
    for saved in ["0.04", "4.00%"] {
        marked("A.csv", format!("target,answer\n1,{saved}\n")).shows("if this was typed with %");
    }
}

#[test]
fn rich_text_keeps_its_powers_and_crossings_out_and_a_hidden_sheet_is_left_out() {
    for name in ["rich.xlsx", "rich-libreoffice.xlsx", "rich.ods"] {
        let run = marked(name, saved(name));
        assert_eq!(
            verdicts(&run),
            "2 A 256 correct, 3 A 8 correct, 5 A 16 correct, 6 A 44 correct",
            "{name}"
        );
        run.exits(0)
            .warns("the hidden sheet `Key`")
            .warns("was read as crossed out, and not marked");
    }
}

#[test]
fn a_tab_or_a_title_that_several_files_share_merges_no_pupils() {
    let sandbox = Sandbox::new();
    sandbox.write("in/ann.xlsx", saved("tabs.xlsx")).write("in/bo.xlsx", saved("tabs.xlsx"));
    sandbox
        .write("in/cy.txt", "Quatre Quatre\n8 = 4+4")
        .write("in/di.txt", "Quatre Quatre\n1 = 4/4");
    sandbox.write("in/scan.txt", "Eve Ng\n1 = 4/4");
    let run = sandbox.run(&["check", "in", "--targets", "1,8", "--format", "csv"]).exits(0);
    let names: Vec<_> = run.stdout.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(names, ["name", "ann", "ann (Zed)", "bo", "bo (Zed)", "cy", "di", "Eve Ng"]);
    assert_eq!(
        verdicts(&marked("ann.xlsx", saved("tabs.xlsx"))),
        "1 ann 8 correct, 1 Zed 1 correct"
    );
}

#[test]
fn a_very_long_name_is_cut_and_a_very_wide_table_costs_only_its_cells() {
    let rows =
        format!("name,target,answer\n{},8,4+4\n{}", "A".repeat(100_000), ",1,4/4\n".repeat(200));
    let run = Sandbox::new().feed(&["check", "--answers", "--format", "csv"], rows).exits(0);
    assert!(run.warns("was cut short").stdout.len() < 30_000);
    let headings: String = (1..=2_000).map(|target| format!(",{target}")).collect();
    let pupils: String = (0..2_000).map(|pupil| format!("P{pupil},4/4\n")).collect();
    let run =
        Sandbox::new().feed(&["check", "--format", "json"], format!("name{headings}\n{pupils}"));
    run.exits(0).shows(r#""author":"P1999","score":1,"targets":2000"#);
}

#[test]
fn what_saving_does_to_numbers_is_named() {
    let run = marked("A.csv", "target;answer\n1.024;4^4*4\n1;46116\n44444;44444\n");
    assert_eq!(verdicts(&run), "2 A 1024 correct, 3 A 1 unreadable, 4 A 44444 unreadable");
    run.shows("into a date");
    marked("A.csv", "target,answer\n1.024,4^4*4\n")
        .shows("read as a decimal point; write thousands with nothing");
    let spendable = ["check", "--fours", "5", "--format", "json"];
    Sandbox::new().feed(&spendable, "target,answer\n44444,44444\n").exits(0);
}

#[test]
fn trailing_nuls_are_no_part_of_an_answer() {
    for (text, expected) in
        [("8 = 4+4", "1 A 8 correct"), ("target,answer\n8,4+4", "2 A 8 correct")]
    {
        for end in ["\0", "\0\0\0", "\n\0\0\0"] {
            assert_eq!(verdicts(&marked("A.txt", format!("{text}{end}"))), expected, "{end:?}");
        }
    }
}

#[test]
fn a_folder_has_a_file_for_each_pupil_and_a_bad_one_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("in/A.txt", "8 = 4+4").write("in/B.xlsx", &saved("openpyxl.xlsx")[..900]);
    sandbox
        .write("in/c.md", "Name: C\n1 = 4/4")
        .write("in/photo.png", "?")
        .write("in/~$B.xlsx", "?");
    sandbox.write("in/D/work.txt", "8 = 4+4").write("in/E/work.txt", "8 = 4+4");
    let run = sandbox.run(&["check", "in", "gone.txt", "--targets", "1,8"]).exits(2);
    assert!(!run.stderr.contains("~$"), "{run:?}");
    run.shows("A 1/2 0 1 C 1/2 0 8 D 1/2 0 1 E 1/2 0 1")
        .warns("B.xlsx` is a damaged workbook")
        .warns("photo.png` was left out")
        .warns("cannot read `gone.txt`");
}

#[test]
fn a_file_with_no_answers_says_what_was_expected() {
    for text in
        ["", "Dear class,\nsee you on Monday.\n", "name,target,expression\n", "7 =\n8 = ?\n"]
    {
        marked("A.txt", text)
            .exits(1)
            .shows("there are no answers in `A.txt`")
            .shows("7 = 44/4 - 4");
    }
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    marked("A.pdf", "%PDF-1.7").exits(2).shows("is a document");
    marked("A.xls", b"\xd0\xcf\x11\xe0").exits(2).shows("save it as xlsx");
    marked("A.txt", b"2 = ?4\n").exits(1).shows("a root sign becomes ?");
}

#[test]
fn a_cell_far_from_the_table_is_refused() {
    let far = r#"<row r="900000"><c r="XFD900000"><v>4</v></c></row></sheetData>"#;
    let xlsx = edited("openpyxl.xlsx", "xl/worksheets/sheet1.xml", "</sheetData>", far);
    marked("A.xlsx", xlsx).exits(2).shows("limit of 5,000,000 cells");

    let repeated = r#"<table:table-row table:number-rows-repeated="90000"><table:table-cell
        table:number-columns-repeated="1000" office:value-type="float" office:value="4"/>
        </table:table-row></table:table>"#;
    let ods = edited("libreoffice.ods", "content.xml", "</table:table>", repeated);
    marked("A.ods", ods).exits(2).shows("limit of 5,000,000 cells");
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused() {
    const SIZE_IN_DIRECTORY: usize = 24;
    let mut xlsx = saved("openpyxl.xlsx");
    let entry = xlsx.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    xlsx[entry + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    marked("A.xlsx", xlsx).exits(2).shows("limit of 256 MB");
}

#[test]
fn a_long_file_or_line_is_refused() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("A.txt")).unwrap().set_len(65 << 20).unwrap();
    sandbox.run(&["check", "A.txt"]).exits(2).warns("limit of 64 MB");
    let run = marked("A.txt", format!("4 = {}4\n8 = 4+4\n", "4-4+".repeat(2000)));
    run.exits(1).shows("at most 4,000 bytes").shows(r#""verdict":"correct""#);
}
