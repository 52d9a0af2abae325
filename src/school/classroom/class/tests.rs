use super::*;

/// Each pupil is `name|address|group`.
fn roster(pupils: &[&str]) -> Roster {
    let pupil = |line: &&str| {
        let mut cells = line.split('|');
        let mut pupil = Pupil::named(cells.next().unwrap());
        pupil.add_spelling(cells.next().unwrap_or(""));
        Pupil { group: cells.next().unwrap_or("").into(), ..pupil }
    };
    Roster { pupils: pupils.iter().map(pupil).collect() }
}

fn class(pupils: &[&str]) -> Class {
    let mut class = Class::new("7B", b"seed");
    class.follow(roster(pupils));
    class
}

/// For each pupil of the second list, their place on the first.
fn followed(first: &[&str], second: &[&str]) -> Vec<Option<usize>> {
    let (before, mut after) = (class(first), class(first));
    after.follow(roster(second));
    after.present().map(|now| before.pupils.iter().position(|it| it.id == now.id)).collect()
}

#[test]
fn a_corrected_pupil_is_the_same_pupil() {
    for (before, after) in [
        ("Jon North", "John North"),
        ("Zoe North", "Zoë North"),
        ("Alpha North|a@example.org", "Alpha Other|a@example.org"),
        ("Alpha North|a@example.org", "Alpha North|north@example.net"),
        ("Alpha North||Red", "Alpha North||Blue"),
    ] {
        assert_eq!(followed(&["Beta", before], &[after, "Beta"]), [Some(1), Some(0)], "{after}");
    }
}

#[test]
fn another_pupil_is_never_taken_for_a_leaver() {
    for (before, after) in [
        ("Pupil A", "Pupil B"),
        ("Pupil 101", "Pupil 102"),
        ("Tim", "Tom"),
        ("Dan West", "Ian West"),
        ("Jon West|a@example.org", "John West|b@example.org"),
    ] {
        assert_eq!(followed(&["Beta", before], &["Beta", after]), [Some(0), None], "{after}");
    }
}

#[test]
fn a_new_namesake_is_a_new_pupil_wherever_they_are_listed() {
    for (first, newcomer) in [("Al|a@example.org", "Al"), ("Al||easy", "Al||hard")] {
        assert_eq!(followed(&[first], &[newcomer, first]), [None, Some(0)]);
        assert_eq!(followed(&[first, newcomer], &[newcomer, first]), [Some(1), Some(0)]);
    }
    let mut class = class(&["Al||easy", "Al||hard"]);
    class.follow(roster(&["Al||hard", "Al||easy"]));
    let names = class.pupils.iter().map(|it| (it.name.as_str(), it.group.as_str()));
    assert_eq!(Vec::from_iter(names), [("Al (2)", "hard"), ("Al (1)", "easy")]);
}

#[test]
fn the_same_list_again_changes_nothing() {
    let pupils = ["Al|a@example.org", "Al||Red", "Beta"];
    let (before, mut after) = (class(&pupils), class(&pupils));
    assert_eq!(after.follow(roster(&pupils)), []);
    assert_eq!(after.add(roster(&pupils)).len(), 3);
    assert_eq!(Class::from_toml(&after.to_toml()).unwrap(), before);
}

#[test]
fn an_older_copy_brings_back_no_old_name_and_no_leaver() {
    let (older, mut class) = (class(&["Alpha", "Beta"]), class(&["Alpha", "Beta"]));
    class.correct(older.pupils[0].id, Pupil::named("Omega")).unwrap();
    class.set_left(older.pupils[1].id, true).unwrap();
    let before = class.clone();
    class.absorb(older.clone());
    class.absorb(Class { id: "other".into(), ..older });
    assert_eq!(class, before);
}
