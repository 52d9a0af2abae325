//! Lessons and games, as a conversation.

use serde_json::json;

use super::{Renderer, Tone, board, report, text};
use crate::{
    app::output::{Cell, Failure, Source, Table, dialogue::DialogueOutput},
    lang::diagnostic::ErrorKind,
    school::teach::{
        event::{CourseTally, Event, Purpose},
        lesson::{Lesson, Progress, Working},
    },
};

pub(super) fn show(output: DialogueOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match output {
        DialogueOutput::Event(event) => show_event(event, out),
        DialogueOutput::Echo { .. } if out.is_json() => Ok(()),
        DialogueOutput::Echo { prompt, reply } => {
            out.print(format!("{prompt}{}", text::safe(reply)).trim_end())
        }
        DialogueOutput::Entered { target, entered } => {
            let news = board::announcement(target, entered, out.rules());
            say(Purpose::Remark, &format!("On your board, {news}"), out)
        }
        DialogueOutput::Course { lessons, progress } => out.print_table(&course(lessons, progress)),
        DialogueOutput::AnswerKey(lesson) => out.print_table(&answer_key(lesson)),
        DialogueOutput::Seed(seed) => {
            say(Purpose::Remark, &format!("--seed {seed} gives this game again."), out)
        }
    }
}

fn show_event(event: &Event, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if let Event::LessonEnded { lesson, .. } = event {
        tips(lesson).into_iter().try_for_each(|tip| show_event(&tip, out))?;
    }
    match event {
        Event::Note(words) => out.note(words),
        Event::CourseLeft(standing) => say(Purpose::Text, &farewell(*standing, out), out),
        Event::Block(block) if !out.is_json() => {
            out.print(&format!("\n{}", out.style().paint(Tone::Number, text::safe_lines(block))))
        }
        Event::Example(working) if !out.is_json() => {
            out.print("")?;
            show_working(working, out)
        }
        Event::Working(working) if !out.is_json() => show_working(working, out),
        Event::Rejected { reply, error } if error.kind() == ErrorKind::Syntax && !out.is_json() => {
            out.print(&report::to_text(error, Source::typed(reply), out.style()))
        }
        _ => event.words().iter().try_for_each(|(purpose, words)| say(*purpose, words, out)),
    }
}

fn say(purpose: Purpose, words: &str, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if out.is_json() {
        return out.print_json(&json!({ "event": purpose, "text": words }));
    }
    let style = out.style();
    let (gap, lead, tone) = match purpose {
        Purpose::Heading | Purpose::Question => ("\n", "", Some(Tone::Strong)),
        Purpose::Text => ("\n", "", None),
        Purpose::Right => ("", "✓ ", Some(Tone::Good)),
        Purpose::Wrong => ("", "✗ ", Some(Tone::Bad)),
        Purpose::Hint => ("", "Hint: ", None),
        Purpose::Working | Purpose::Answer | Purpose::Score => ("", "", None),
        Purpose::Remark => ("", "", Some(Tone::Dim)),
    };
    let wrapped = style.wrap(&style.spell(lead), &text::safe_lines(words));
    let drawn = tone.map_or(wrapped.clone(), |tone| style.paint(tone, &wrapped));
    out.print(&format!("{gap}{drawn}"))
}

fn show_working(working: &Working, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let style = out.style();
    let width = working.iter().map(|line| line.subject.len()).max().unwrap_or(0).min(30);
    working.iter().try_for_each(|line| {
        let (left, right) = (style.spell(&line.subject), &line.remark);
        let gap = " ".repeat(width.saturating_sub(text::width(&left)));
        let lead = format!("    {}{gap}   ", style.paint(Tone::Number, &left));
        let drawn = if right.is_empty() { lead } else { style.wrap(&lead, right) };
        out.print(drawn.trim_end())
    })
}

/// The commands that go with a built-in lesson. Its own text names none, since a page shows it too.
fn tips(lesson: &str) -> Vec<Event> {
    const AT_THE_PROMPT: &str = "When you leave the lessons, type any sum at the fours> prompt. \
        If it makes a number from 0 to 100, it goes on your board.";
    const COMMANDS: &str = "    :board      shows the numbers that you have made
    :hint 73    helps with 73, a little more each time
    :play       is a game with a score";
    const DUCCI: &str = "When you leave the lessons, :ducci 5 9 13 7 plays the game with any \
        numbers that you like.";
    match lesson {
        "puzzle" => vec![Event::Paragraph(AT_THE_PROMPT.into()), Event::Block(COMMANDS.into())],
        "ducci" => vec![Event::Paragraph(DUCCI.into())],
        _ => Vec::new(),
    }
}

fn course(lessons: &[Lesson], progress: &Progress) -> Table {
    let mut table = Table::new("Lessons", ["lesson", "name", "title", "right", "exercises"]);
    for (lesson, number) in lessons.iter().zip(1..) {
        let (passed, all) = progress.tally(lesson);
        table.push([
            Cell::Count(number),
            Cell::Text(lesson.name.clone()),
            Cell::Text(lesson.title.clone()),
            Cell::Count(passed),
            Cell::Count(all),
        ]);
    }
    table
}

fn answer_key(lesson: &Lesson) -> Table {
    let mut table = Table::new(&lesson.title, ["question", "answer"]);
    for exercise in lesson.exercises() {
        table.push([Cell::Text(exercise.question.clone()), Cell::Code(exercise.answer.clone())]);
    }
    table
}

fn farewell(CourseTally { finished, of, skipped_from }: CourseTally, out: &Renderer<'_>) -> String {
    let [learn, list, play] = ["learn", "learn --list", "play"].map(|it| out.mode().typed(it));
    match skipped_from {
        _ if finished == of => format!(
            "You have finished all {of} lessons. Well done! Now try `{play}`, or `{learn} 3` to take lesson 3 again."
        ),
        Some(first) => format!(
            "You have finished all but the lessons on RPN. Now try `{play}`, or `{learn} {first}` to take those."
        ),
        None => format!(
            "You have finished {finished} of the {of} lessons. `{learn}` goes on, and `{list}` shows them all."
        ),
    }
}
