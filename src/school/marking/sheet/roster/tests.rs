use super::*;

/// Each pupil as `name|group|spellings`, or the cause of the refusal.
fn read(text: &str) -> String {
    let show = |one: &Person| [&*one.name, &one.group, &one.spellings.join(" ")].join("|");
    match ClassList::from_text(text) {
        Ok(list) => Vec::from_iter(list.people.iter().map(show)).join(" / "),
        Err(error) => error.message().to_owned(),
    }
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn a_list_may_have_numbers_bullets_addresses_titles_and_groups() {
    check(&[
        (
            "1. Pupil A\n\n•  Pupil   B\nPupil D <d@example.org>\nE, Pupil",
            "Pupil A|| / Pupil B|| / Pupil D||d@example.org / E, Pupil||",
        ),
        ("A, Pupil\nB, Other", "A, Pupil|| / B, Other||"),
        ("\"A, Pupil\"\n\"B, Other\"", "A, Pupil|| / B, Other||"),
        ("1\tPupil A\ta@example.org\n2\tPupil B\t", "Pupil A||a@example.org / Pupil B||"),
        ("Pupil A, Pupil B, Pupil C", "Pupil A|| / Pupil B|| / Pupil C||"),
        ("Klasse 7B\nPupil A\nPupil B", "Pupil A|| / Pupil B||"),
        ("Class 7B\nName\nPupil A", "Pupil A||"),
        ("Table 1\nTable 2", "Table 1|| / Table 2||"),
        ("Red group:\nMark\n## Blue\nSum", "Mark|Red| / Sum|Blue|"),
        (
            "a@example.org\nb@example.org",
            "a@example.org||a@example.org / b@example.org||b@example.org",
        ),
    ]);
}

#[test]
fn a_table_is_read_by_what_its_columns_hold() {
    check(&[
        (
            "Class 7\nSurname;First name;Born;E-mail;Set;Known as\nA;Pupil;2014;a@example.org;Red;P, PA",
            "Pupil A|Red|a@example.org P PA",
        ),
        ("name,surname\nLeeann,Lee\nJackson,Jack", "Leeann Lee|| / Jackson Jack||"),
        ("name,surname\nPupil A,A\nPupil B,B", "Pupil A|| / Pupil B||"),
        ("Student,Full name\n17,Pupil A\n18,Pupil B", "Pupil A|| / Pupil B||"),
        ("Ad,Soyad,Posta\nAl,Bir,a@example.org\nBo,Iki,", "Al Bir||a@example.org / Bo Iki||"),
        ("Pupil A, Red\nPupil B, Red", "Pupil A|| / Pupil B||"),
        ("name,Parent email\nPupil A,home@example.org", "Pupil A||"),
        ("name,group\n\"Pupil A,Red\nPupil B,Blue", "Pupil A|Red| / Pupil B|Blue|"),
        ("| name | group |\n|---|---|\n| Pupil A | Red |", "Pupil A|Red|"),
    ]);
}

#[test]
fn staff_and_a_gradebook_s_own_rows_are_left_out_with_a_notice() {
    let gradebook = "Student,ID,Login,Quiz\n,,,Manual Posting\nPoints Possible,,,10.00\n\
        \"A, Pupil\",501,a@example.org,9\n\"B, Pupil\",502,b@example.org,8\n\"Student, Test\",599,9f8e7d6c,";
    let users = "role,givenName,familyName\nstudent,Pupil,A\nteacher,Teacher,T\nstudent,Pupil,B";
    for (text, others) in
        [(gradebook, &["Points Possible", "Student, Test"][..]), (users, &["Teacher T"])]
    {
        let list = ClassList::from_text(text).unwrap();
        let others = RosterNotice::NotPupils(others.iter().map(ToString::to_string).collect());
        assert_eq!((list.people.len(), list.notices.last()), (2, Some(&others)));
    }
}

#[test]
fn where_two_readings_fit_it_asks() {
    check(&[
        ("\n", "the list of pupils has no names"),
        ("name,group", "the list of pupils has no names"),
        ("name,group\nA,Red\n,Red", "row 3 of the list of pupils has no name"),
        ("Ad,Soyad\nAl,Bir\nBo,Iki", "is `Ad, Soyad` a pupil, or a heading?"),
        ("Adı\nPupil A\nPupil B\nPupil C\nPupil D\nPupil E", "is `Adı` a pupil, or a heading?"),
        (
            "No,Çocuk,Veli\n1,Pupil A,Parent A\n2,Pupil B,Parent B",
            "are the pupils' names in the column `Çocuk`, in `Veli`, or in both?",
        ),
    ]);
}
