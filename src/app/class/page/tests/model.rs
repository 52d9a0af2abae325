//! Random things that a teacher and pupils do, against a model in which no mark is lost or moved.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::school::teach::dice::Dice;

const TARGETS: [&str; 3] = ["7", "8", "9"];

/// One of the model's pupils, who is known by their place in its list.
struct Child {
    id: Value,
    has_left: bool,
}

#[derive(Default)]
struct Homework {
    file: String,
    /// For each pupil who has a sheet: its number, and a link to it that was given out at once.
    sheets: BTreeMap<usize, (u64, String)>,
    /// The targets that each pupil has given the right answer for.
    made: BTreeMap<usize, BTreeSet<&'static str>>,
    /// The right answers that the teacher has marked wrong.
    overruled: BTreeSet<(usize, &'static str)>,
}

struct Model {
    teacher: Teacher,
    dice: Dice,
    children: Vec<Child>,
    homeworks: Vec<Homework>,
    /// What has been pasted, with the homework's place, and what has been exported.
    pasted: Vec<(usize, String)>,
    exports: Vec<Value>,
    /// Each name and address has a new number.
    count: usize,
}

impl Model {
    fn row(&mut self, child: usize) -> Value {
        let id = self.children[child].id.clone();
        self.teacher.pupils().into_iter().find(|row| row["id"] == id).unwrap()
    }

    fn fresh(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    /// Half of the joiners have a classmate's name, or a leaver's.
    fn join(&mut self) {
        let (number, other) = (self.fresh(), self.dice.below(2 * self.children.len() + 1));
        let name = if other < self.children.len() {
            text(&self.row(other)["name"])
        } else {
            format!("Pupil {number}")
        };
        let name = name.split(" (").next().unwrap();
        self.teacher.change_class(
            json!({ "type": "add", "text": format!("name,email\n{name},p{number}@example.org") }),
        );
        let id = self.teacher.pupils().pop().unwrap()["id"].clone();
        self.children.push(Child { id, has_left: false });
    }

    fn correct(&mut self, child: usize) {
        let (mut row, number) = (self.row(child), self.fresh());
        if self.dice.below(2) == 0 {
            (row["name"], row["also"]) = (format!("Renamed {number}").into(), "".into());
        } else {
            row["email"] = format!("new{number}@example.org").into();
        }
        self.teacher.change_class(json!({ "type": "correct", "pupil": row }));
    }

    fn leave_or_return(&mut self, child: usize) {
        let Child { id, has_left } = &mut self.children[child];
        *has_left = !*has_left;
        self.teacher.change_class(
            json!({ "type": if *has_left { "remove" } else { "bringBack" }, "id": id }),
        );
    }

    /// Every homework has the same title, targets and seed.
    fn set_homework(&mut self) {
        if self.children.iter().any(|child| !child.has_left) {
            let file = self.teacher.set("Week", "basic", seven_to_nine());
            self.homeworks.push(Homework { file, ..Homework::default() });
            self.give_out(self.homeworks.len() - 1);
        }
    }

    fn give_out(&mut self, week: usize) {
        let file = self.homeworks[week].file.clone();
        self.teacher.change_homework(&file, json!({ "type": "giveToJoiners" }));
        let rows = items(&self.teacher.ask("showHomework", json!({ "file": file }))["pupils"]);
        for child in 0..self.children.len() {
            if self.children[child].has_left || self.homeworks[week].sheets.contains_key(&child) {
                continue;
            }
            let name = self.row(child)["name"].clone();
            let sheet = rows.iter().find(|row| row["name"] == name).unwrap()["mark"]["sheet"]
                .as_u64()
                .unwrap();
            let link = self.teacher.links(&file, Some(sheet)).remove(0);
            self.homeworks[week].sheets.insert(child, (sheet, link));
        }
    }

    /// The work comes as a code from the first link, or typed under the pupil's present address.
    fn hand_in(&mut self, week: usize, child: usize) {
        let Some((_, link)) = self.homeworks[week].sheets.get(&child).cloned() else { return };
        let answers = TARGETS
            .map(|target| (target, [right_answer(target), "4+4+4+4", ""][self.dice.below(3)]));
        let answer_to =
            |question: &str| reply(answers.iter().find(|it| question.ends_with(it.0)).unwrap().1);
        let pasted = if self.dice.below(2) == 0 || answers.iter().all(|it| it.1.is_empty()) {
            self.teacher.hand_in(&link, "anyone", answer_to)
        } else {
            let email = text(&self.row(child)["email"]);
            let rows = answers.map(|(target, answer)| format!("\n{email},{target},{answer}"));
            format!("email,target,answer{}", rows.concat())
        };
        let right = answers.into_iter().filter(|(target, answer)| *answer == right_answer(target));
        self.homeworks[week].made.entry(child).or_default().extend(right.map(|it| it.0));
        self.paste(week, &pasted);
        self.pasted.push((week, pasted));
    }

    fn paste(&mut self, week: usize, pasted: &str) {
        self.teacher.record(&self.homeworks[week].file, pasted, false, json!([]));
    }

    /// Old work is pasted again, and a code may go under another week.
    fn paste_again(&mut self, other_week: usize) {
        if let Some((week, pasted)) = self.dice.pick(&self.pasted).cloned() {
            self.paste(if pasted.starts_with("FOURS") { other_week } else { week }, &pasted);
        }
    }

    fn overrule(&mut self, week: usize, child: usize) {
        let Homework { file, sheets, made, overruled } = &mut self.homeworks[week];
        let Some(&target) = made.get(&child).and_then(BTreeSet::first) else { return };
        let is_right = overruled.remove(&(child, target)) || !overruled.insert((child, target));
        let (sheet, text) = (sheets[&child].0, right_answer(target));
        let change = json!({ "type": "overrule", "sheet": sheet, "label": target, "text": text, "isRight": is_right });
        self.teacher.change_homework(file, change);
    }

    fn import_older(&mut self) {
        if let Some(archive) = self.dice.pick(&self.exports) {
            self.teacher.import("7B.zip", archive);
        }
    }

    fn move_to_another_computer(&mut self) {
        let (archive, seed) = (self.teacher.export(), self.teacher.0.host.seed.get());
        self.teacher = Teacher(Page::for_tests());
        self.teacher.0.host.seed.set(seed);
        self.teacher.import("7B.zip", &archive);
        self.exports.push(archive);
    }

    fn act(&mut self) {
        let (child, week) =
            (self.dice.below(self.children.len()), self.dice.below(self.homeworks.len()));
        match self.dice.below(16) {
            0 => self.join(),
            1 | 2 => self.correct(child),
            3 => self.leave_or_return(child),
            4 => self.set_homework(),
            5 => self.give_out(week),
            6 => self.paste_again(week),
            7 | 8 => self.overrule(week, child),
            9 => self.import_older(),
            10 => self.move_to_another_computer(),
            _ => self.hand_in(week, child),
        }
    }

    fn expected_book(&mut self) -> BTreeSet<String> {
        let mut lines = BTreeSet::new();
        for child in 0..self.children.len() {
            let cell = |Homework { sheets, made, overruled, .. }: &Homework| match made.get(&child)
            {
                Some(made) => format!(
                    "{}/3",
                    made.iter().filter(|it| !overruled.contains(&(child, it))).count()
                ),
                None if sheets.contains_key(&child) && !self.children[child].has_left => {
                    "missing".to_owned()
                }
                None => "-".to_owned(),
            };
            let cells = Vec::from_iter(self.homeworks.iter().map(cell));
            if cells.iter().any(|cell| cell != "-") {
                lines.insert(format!("{}: {}", text(&self.row(child)["name"]), cells.join(", ")));
            }
        }
        lines
    }
}

#[test]
fn no_mark_is_lost_or_moved() {
    for seed in 0..8 {
        let mut teacher = Teacher::with_class("name,email\nPupil 0,p0@example.org");
        let children = vec![Child { id: teacher.pupils()[0]["id"].clone(), has_left: false }];
        let (dice, homeworks, pasted, exports) =
            (Dice::seeded(seed), Vec::new(), Vec::new(), Vec::new());
        let mut model = Model { teacher, dice, children, homeworks, pasted, exports, count: 0 };
        model.join();
        model.set_homework();
        for step in 0..50 {
            model.act();
            let mut book = model.teacher.mark_book();
            book.sort();
            assert_eq!(book, Vec::from_iter(model.expected_book()), "seed {seed}, step {step}");
            assert_eq!(model.teacher.pupils().len(), model.children.len());
        }
    }
}
