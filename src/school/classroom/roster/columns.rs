//! What each cell of a roster holds.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::Pupil;

/// A title and a few remarks may stand above the headings.
const MAX_ROWS_ABOVE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    GivenName,
    FamilyName,
    Email,
    Group,
    Also,
    Other,
}

/// Where two columns could hold the same thing, the heading that stands earlier here is taken.
const HEADINGS: [(Column, &[&str]); 6] = [
    (
        Column::Name,
        &[
            "name",
            "fullname",
            "pupilname",
            "studentname",
            "names",
            "pupil",
            "student",
            "pupils",
            "students",
            "learner",
        ],
    ),
    (Column::GivenName, &["firstname", "forename", "givenname", "first", "legalforename"]),
    (Column::FamilyName, &["lastname", "surname", "familyname", "last", "legalsurname"]),
    (Column::Email, &["email", "emailaddress", "emails", "studentemail", "pupilemail", "mail"]),
    (Column::Group, &["group", "groups", "set", "level", "difficulty"]),
    (
        Column::Also,
        &["also", "otherspellings", "othernames", "knownas", "preferredname", "nickname"],
    ),
];

/// The row of headings, and what its columns hold.
pub(super) fn find_headings(rows: &[Vec<String>]) -> Option<(usize, Vec<Column>)> {
    let rows = rows.iter().take(MAX_ROWS_ABOVE).map(|cells| columns(cells));
    rows.enumerate().find(|(at, columns)| {
        let has_names = columns.contains(&Column::Name) || columns.contains(&Column::GivenName);
        // Lower down, one word alone may be a pupil's name, with more pupils above it.
        has_names && (*at == 0 || columns.len() > 1)
    })
}

/// Whether a row that was to be a pupil's is several headings, though none is for the names.
pub(super) fn are_other_headings(row: &[String]) -> bool {
    let cells = Vec::from_iter(row.iter().flat_map(|cell| cell.split(',')).map(str::to_owned));
    cells.len() > 1
        && columns(&cells).iter().any(|column| matches!(column, Column::Email | Column::Group))
}

fn columns(headings: &[String]) -> Vec<Column> {
    let squeezed =
        |heading: &String| heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let headings: Vec<String> = headings.iter().map(squeezed).collect();
    let mut columns = vec![Column::Other; headings.len()];
    for (column, words) in HEADINGS {
        if let Some(at) = words.iter().find_map(|word| headings.iter().position(|it| it == word)) {
            columns[at] = column;
        }
    }
    columns
}

pub(super) fn pupil_under(columns: &[Column], cells: &[String]) -> Pupil {
    let cell = |wanted: Column| {
        let at = columns.iter().position(|&column| column == wanted);
        at.and_then(|at| cells.get(at)).map_or_else(String::new, |cell| tidied(cell))
    };
    let (name, given, family) =
        (cell(Column::Name), cell(Column::GivenName), cell(Column::FamilyName));
    // Beside `surname`, a column headed `name` may hold the given name or the whole one.
    let name = match () {
        () if name.is_empty() => format!("{given} {family}"),
        () if given.is_empty() && !name.contains(&family) => format!("{name} {family}"),
        () => name,
    };
    let mut pupil = Pupil { group: cell(Column::Group), ..Pupil::named(name.trim()) };
    // With no quotes around them, the spellings of a last column spill into further cells.
    let spilt = cells.iter().skip(columns.len()).filter(|_| columns.last() == Some(&Column::Also));
    for list in [cell(Column::Email), cell(Column::Also)].iter().chain(spilt) {
        let separators = if list.contains([';', '|']) { [';', '|'] } else { [',', '/'] };
        list.split(separators).for_each(|spelling| _ = pupil.add_spelling(spelling));
    }
    pupil
}

/// A name, perhaps with a number or a bullet before it and an email address after it. `None` if
/// more than one cell could be the name.
pub(super) fn pupil_in_list(cells: &[String]) -> Option<Pupil> {
    let (mut names, mut emails) = (Vec::new(), Vec::new());
    for cell in cells {
        let words = cell.split_inclusive(|c: char| c.is_whitespace() || ",;<".contains(c));
        let (addresses, rest): (Vec<&str>, Vec<&str>) = words.partition(|word| word.contains('@'));
        let bare = |text: &str| {
            tidied(text.trim_matches(|c: char| c.is_whitespace() || ",;<>\"".contains(c)))
        };
        emails.extend(addresses.into_iter().map(bare));
        names.extend(Some(bare(without_bullet(&rest.concat()))).filter(|name| !name.is_empty()));
    }
    if names.len() > 1 && names[0].bytes().all(|byte| byte.is_ascii_digit()) {
        names.remove(0);
    }
    let name = names.first().or(emails.first()).cloned().unwrap_or_default();
    (names.len() <= 1).then_some(Pupil { name, emails, ..Pupil::default() })
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim_start();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if after_number == line { &['-', '*', '•'] } else { &['.', ')'] };
    after_number.strip_prefix(marks).unwrap_or(line)
}

/// Whether what follows the commas repeats as groups do, and as given names do not.
pub(super) fn end_in_groups(pupils: &[Pupil]) -> bool {
    let endings = pupils.iter().filter_map(|pupil| Some(pupil.name.split_once([',', ';'])?.1));
    let endings: Vec<&str> = endings.map(str::trim).collect();
    let different = endings.iter().collect::<HashSet<_>>().len();
    endings.len() == pupils.len() && 2 * different <= endings.len()
}

fn tidied(cell: &str) -> String {
    let words = cell.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").nfc().collect()
}
