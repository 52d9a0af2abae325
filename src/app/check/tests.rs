use crate::app::session::testing::InMemory;

#[test]
fn a_marking_run_needs_no_disk() {
    let workbook = include_bytes!("../../../tests/sheets/libreoffice.xlsx");
    let mut session = InMemory::with_files(&[
        ("in/Ann/work.txt", b"4 x 4 = 16\n16 + 4 = 20\n3 = 4+4+4/4\n"),
        ("in/Bo/work.txt", b"3 = 4-4/4\n"),
        ("class.xlsx", workbook),
    ]);
    assert_eq!(
        session.enter(":check in --targets 3,20 --format csv").lines().take(3).collect::<Vec<_>>(),
        ["name,score,out of,3,20", "Ann,1,2,0,1", "Bo,1,2,1,"]
    );
    assert!(session.enter(":check class.xlsx").contains("9 answers: 6 correct"));
}

#[test]
fn answers_can_be_typed_at_the_prompt() {
    let mut session = InMemory::with_files(&[]);
    session.enter(":check - --targets 8");
    session.enter("8 = 4+4");
    assert!(session.send(crate::app::session::Request::End).contains("1 answer: 1 correct"));
}
