use super::*;

/// `|` parts the cells.
fn read(text: &str) -> Result<(Roster, Vec<String>), Diagnostic> {
    let cells = |line: &str| line.split('|').map(str::to_owned).collect();
    Roster::read(&text.lines().map(cells).collect::<Vec<_>>())
}

fn rows(text: &str) -> Vec<String> {
    read(text).unwrap().0.rows().map(|row| row.join("|")).collect()
}

#[test]
fn a_list_may_have_numbers_bullets_and_addresses() {
    let list =
        "1. Pupil A\n\n•  Pupil   B\n3|Pupil C|c@example.org\nPupil D <d@example.org>\nE, Pupil";
    let expected = [
        "Pupil A|||",
        "Pupil B|||",
        "Pupil C||c@example.org|",
        "Pupil D||d@example.org|",
        "E, Pupil|||",
    ];
    assert_eq!(rows(list), expected);
}

#[test]
fn a_table_is_read_by_its_headings() {
    let table = "Class 7\nSurname|First name|Born|E-mail|Set|Known as\n\
                 A|Pupil|2014|a@example.org|Red|P, PA\nB|Pupil|2014||red|";
    assert_eq!(rows(table), ["Pupil A|Red|a@example.org|P; PA", "Pupil B|Red||"]);
    assert_eq!(read(table).unwrap().1, ["the list of pupils was read without `Born`"]);
    assert_eq!(rows("name|surname\nPupil|A\nPupil B|B"), ["Pupil A|||", "Pupil B|||"]);
}

#[test]
fn what_is_written_reads_back() {
    let mut roster = read("name|group|email\nPupil|Red|a@example.org\nPupil|Blue|").unwrap().0;
    assert_eq!(roster.pupils[1].name, "Pupil (Blue)");
    roster.pupils.push(Pupil { also: vec!["C, P".into()], ..Pupil::named("Pupil C") });
    let rows = [Roster::HEADINGS.map(String::from)].into_iter().chain(roster.rows());
    assert_eq!(Roster::read(&rows.map(Vec::from).collect::<Vec<_>>()).unwrap().0, roster);
}

#[test]
fn what_cannot_be_told_is_refused() {
    for (text, expected) in [
        ("\n", RosterError::Empty),
        ("name|group", RosterError::Empty),
        ("name|group\nA|Red\n|Red", RosterError::NoName { row: 3 }),
        ("Pupil A|Red", RosterError::NoHeadings),
        ("group,email\nRed,a@example.org", RosterError::NoHeadings),
        ("Pupil A, Red\nPupil B, Red", RosterError::NoHeadings),
        ("Pupil A\npupil a", RosterError::Twice { name: "pupil a".into() }),
    ] {
        assert_eq!(read(text).unwrap_err().cause(), Some(&expected), "{text}");
    }
}
