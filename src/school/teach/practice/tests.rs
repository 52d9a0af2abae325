use time::Month;

use super::*;
use crate::{
    lang::{number::Rational, rules::RuleSet},
    school::teach::dialogue::Purpose,
};

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn expr(text: &str) -> Expr {
    Reader::new(RuleSet::unrestricted().dialect()).expression(text).unwrap().expr
}

fn solving(text: &str) -> Solving {
    Solving::new(&expr(text), text.contains(' '), false).unwrap()
}

fn words(events: &[Event]) -> String {
    Vec::from_iter(events.iter().flat_map(Event::words).map(|(_, words)| words.to_string()))
        .join(" | ")
}

fn says(solving: &mut Solving, reply: &str) -> String {
    words(&solving.reply(reply, &Budget::unlimited()))
}

/// Whether doing the sign `at` first keeps the value, whatever the numbers are. This knows nothing of
/// precedence: it lets the parser read both lines, with other numbers in them each time.
fn is_always_right(row: &PracticeRow, at: usize, dice: &mut Dice) -> Option<bool> {
    let is_same = |_| {
        let mut other = row.clone();
        for (place, token) in other.tokens.iter_mut().enumerate() {
            let is_exponent =
                place > 0 && row.sign(place - 1) == Some(crate::lang::operator::Operator::Power);
            if let RowToken::Number(number) = token {
                *number = if is_exponent {
                    2.into()
                } else {
                    Rational::from((2 + dice.below(90)).pow(2))
                };
            }
        }
        let (budget, rules) = (Budget::unlimited(), RuleSet::unrestricted());
        let value = |row: &PracticeRow| {
            Some(crate::lang::eval::evaluate(&row.expr()?, &rules, &budget).ok()?.value.to_f64())
        };
        let read = other.read_with_first(at).and_then(|(read, _)| value(&read));
        read.zip(value(&other)).map(|(one, other)| (one - other).abs() <= 1e-12 * other.abs())
    };
    (0..3).filter_map(is_same).reduce(|one, other| one && other)
}

#[test]
fn every_valid_order_of_steps_is_accepted_and_every_invalid_one_is_named() {
    let (dice, budget) = (&mut Dice::seeded(25), &Budget::unlimited());
    let (mut orders, mut refusals) = (0, 0);
    for (skill, difficulty) in Skill::ALL
        .into_iter()
        .flat_map(|it| DIFFICULTIES.repeat(3).into_iter().map(move |level| (it, level)))
    {
        let mut waiting = vec![Solving::of_skill(&skill.draw(difficulty, dice), skill).unwrap()];
        while let Some(before) = waiting.pop() {
            let row = before.row();
            assert_eq!(row.value().as_ref(), Some(before.value()), "{row}");
            assert_eq!(before.is_solved(), row.next_sign().is_none(), "{row}");
            orders += usize::from(before.is_solved());
            for at in row.signs() {
                let mut tapped = before.clone();
                let said = tapped.choose(at);
                let Some((_, step)) = tapped.chosen() else {
                    assert!(words(&said).starts_with("Not that step yet: "), "{row}");
                    assert_eq!(
                        (tapped.effort.wrong_choices.len(), tapped.effort.slips),
                        (1, 0),
                        "{row}"
                    );
                    // Brackets come first even where they change nothing, and so does a root.
                    let is_plain =
                        !row.is_rpn && !matches!(row.step(at), Err(order::Obstacle::Brackets));
                    assert!(
                        !is_plain || is_always_right(row, at, dice) != Some(true),
                        "{row} at {at}"
                    );
                    refusals += 1;
                    continue;
                };
                assert!(
                    row.is_rpn || is_always_right(row, at, dice) != Some(false),
                    "{row} at {at}"
                );
                let result = step.value().unwrap();
                tapped.reply(&result.to_string(), budget);
                assert!(tapped.row().signs().count() < row.signs().count(), "{row} at {at}");
                // The same step, typed as a step or as the next line, is taken too. RPN has no
                // way to write a fraction but as a step still to do.
                let typed = [format!("{step} = {result}"), tapped.row().to_string()];
                for text in typed.iter().filter(|_| result.is_int()) {
                    let mut other = before.clone();
                    let said = says(&mut other, text);
                    assert!(
                        other.lines().len() > before.lines().len() && other.effort.is_unaided(),
                        "{row}: {text}: {said}"
                    );
                }
                if result.is_int() || dice.below(3) == 0 {
                    waiting.push(tapped);
                }
            }
        }
    }
    assert!(orders > 100 && refusals > 100, "{orders} orders, {refusals} refusals");
}

#[test]
fn a_wrong_choice_shows_both_readings_and_keeps_back_the_value() {
    for (question, reply, misconception, wrong, right) in [
        ("3+4*2", "3+4=7", Misconception::LeftToRight, "(3+4)*2 = 14", "3+(4*2)"),
        ("3+4*2", "7*2", Misconception::LeftToRight, "(3+4)*2 = 14", "3+(4*2)"),
        ("3+4*2", "14", Misconception::LeftToRight, "(3+4)*2 = 14", "3+(4*2)"),
        ("12/2*3", "2*3=6", Misconception::MultiplyFirst, "12/(2*3) = 2", "(12/2)*3"),
        ("10-4+3", "4+3", Misconception::AddFirst, "10-(4+3) = 3", "(10-4)+3"),
        ("(1+2)*3", "2*3=6", Misconception::IgnoresBrackets, "1+(2*3) = 7", "(1+2)*3"),
        ("-4^2", "16", Misconception::MinusFirst, "(-4)^2 = 16", "-(4^2)"),
    ] {
        let mut solving = solving(question);
        let said = says(&mut solving, reply);
        assert!(said.contains(wrong) && said.ends_with(right), "{question}: {said}");
        assert_eq!(
            (&solving.effort.wrong_choices[..], solving.effort.slips),
            (&[Some(misconception)][..], 0)
        );
    }
}

#[test]
fn a_slip_in_arithmetic_is_kept_apart_from_a_wrong_choice() {
    for reply in ["4*2=9", "3+9"] {
        let mut solving = solving("3+4*2");
        assert_eq!(says(&mut solving, reply), "That is the right step to do, but 4*2 is not 9.");
        assert_eq!((solving.effort.slips, solving.effort.is_unaided()), (1, true));
    }
    let mut power = solving("1+4^2");
    says(&mut power, "4^2=8");
    assert_eq!(power.effort.wrong_choices, [Some(Misconception::PowerAsProduct)]);
}

#[test]
fn working_is_taken_however_it_is_written() {
    for (question, replies) in [
        ("3+4*2", &["11"][..]),
        ("3+4*2", &["3+4*2 = 3+8 = 11"]),
        ("3+4*2", &["3+4*2=11"]),
        ("3+4*2", &["2×4 = 8, 3+8 = 11"]),
        ("3+4*2", &["4*2", "8", "= 11"]),
        ("3+4*2", &["4*2=8+3=11"]),
        ("2+7+8", &["2+8=10", "17"]),
        ("10-4-2", &["4+2=6", "10-6=4"]),
        ("(4+4)/2", &["8/2", "8/2=4"]),
        ("2*(1+2*3)", &["1+2*3=7", "14"]),
        ("2*(3+4)", &["6+8", "14"]),
        ("3 4 + 2 *", &["3+4=7", "7*2=14"]),
    ] {
        let mut solving = solving(question);
        let said = Vec::from_iter(replies.iter().map(|reply| says(&mut solving, reply)));
        assert!(solving.is_solved() && solving.effort.is_unaided(), "{question}: {said:?}");
    }
    for reply in ["1+1=99=11", "14 = 11", "11 = 14", "3+4*2", "eleven", "4*2=9, 11", "1/0"] {
        let mut solving = solving("3+4*2");
        assert!(!says(&mut solving, reply).is_empty() && !solving.is_solved(), "{reply}");
    }
}

fn day(day: u8) -> Date {
    Date::from_calendar_date(2027, Month::March, day).unwrap()
}

fn start(skill: Option<Skill>, mastery: Mastery, today: Date) -> (Practice, Vec<Event>) {
    Practice::start(
        Plan { skill, rounds: None, seed: 1, adapts: true, has_bracketing: false, today },
        mastery,
    )
}

fn open(practice: &Practice) -> &Solving {
    let Some((Task::Steps(solving), ..)) = practice.task() else { panic!("no question is open") };
    solving
}

fn answer_rightly(practice: &mut Practice) -> Vec<Event> {
    let events = practice.take(&open(practice).value().to_string(), &Budget::unlimited());
    assert!(events.iter().flat_map(Event::words).any(|(purpose, _)| purpose == Purpose::Right));
    practice.go_on()
}

#[test]
fn help_fades_and_the_next_skill_begins_as_a_pupil_gains() {
    let reminders =
        |events: &[Event]| events.iter().filter(|it| matches!(it, Event::Reminder(_))).count();
    let (mut practice, first) = start(None, Mastery::default(), day(1));
    let mut help = vec![reminders(&first)];
    help.extend((0..5).map(|_| reminders(&answer_rightly(&mut practice))));
    assert_eq!(help, [2, 1, 1, 0, 0, 2]);
    assert_eq!(practice.mastery().of(Skill::TwoOperations).state(), SkillState::Secure);
    assert_eq!(practice.task().unwrap().1, Skill::EqualPriority);
    (0..80).for_each(|_| drop(answer_rightly(&mut practice)));
    assert_eq!(practice.mastery().of(Skill::FractionBars).state(), SkillState::Secure);
}

#[test]
fn a_mistake_comes_back_after_one_day_then_three_then_seven() {
    let mut mastery = Mastery::default();
    let effort = QuestionLog {
        wrong_choices: vec![Some(Misconception::AddFirst)],
        ..QuestionLog::default()
    };
    mastery.record(&Practised { skill: Skill::EqualPriority, effort, review: None }, day(1));
    let mut days = Vec::new();
    for today in (1..=28).map(day) {
        let stored = Mastery::from_toml(&mastery.to_toml().unwrap()).unwrap();
        let (mut practice, events) = start(None, stored, today);
        if words(&events).contains("caught you out") {
            let asked = open(&practice).row().expr().unwrap();
            assert!(Misconception::AddFirst.readings(&asked).next().is_some(), "{asked}");
            answer_rightly(&mut practice);
            mastery = practice.mastery().clone();
            days.push(today.day());
        }
    }
    assert_eq!(days, [2, 5, 12]);
}

#[test]
fn brackets_must_make_the_target_and_change_nothing_else() {
    let (question, budget) = (Bracketing::new(&expr("(3+4)*2-1")).unwrap(), &Budget::unlimited());
    assert_eq!(question.check("((3+4)*2)-1", budget), Ok(()));
    assert_eq!(
        question.check("3+4*(2-1)", budget).unwrap_err().as_str(),
        "3+4*(2-1) makes 7, not 13."
    );
    assert!(question.check("13", budget).is_err());
    assert!(Bracketing::new(&expr("3+(4*2)")).is_none());
}
