use super::*;

/// `|` parts the cells.
fn read(text: &str) -> Result<(Roster, Vec<String>), Diagnostic> {
    let cells = |line: &str| line.split('|').map(str::to_owned).collect();
    Roster::read(&text.lines().map(cells).collect::<Vec<_>>())
}

#[test]
fn what_is_written_reads_back() {
    let mut roster = read("name|group|email\nPupil|Red|a@example.org\nPupil|Blue|").unwrap().0;
    assert_eq!(roster.pupils[1].name, "Pupil (2)");
    roster.pupils.push(Pupil { also: vec!["C, P".into()], ..Pupil::named("Pupil C") });
    let rows = [Roster::HEADINGS.map(String::from)].into_iter().chain(roster.rows());
    assert_eq!(Roster::read(&rows.map(Vec::from).collect::<Vec<_>>()).unwrap().0, roster);
}

#[test]
fn groups_are_spelt_alike_and_a_repeated_row_is_refused() {
    assert_eq!(read("name|group\nA|Red\nB|red").unwrap().0.groups(), ["Red"]);
    assert_eq!(read("Pupil A\npupil a").unwrap_err().message(), "two pupils are called `pupil a`");
}
