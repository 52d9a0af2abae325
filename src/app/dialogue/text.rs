//! Lessons and games, as a conversation.

use serde::Serialize;

use crate::{
    app::{
        board::announcement,
        command::{Context, Response},
        output::{Failure, InputMode, Show, Source},
        render::{Renderer, Tone, report, text},
    },
    lang::diagnostic::ErrorKind,
    school::teach::{
        dialogue::{CourseTally, Event, Purpose},
        skill::Skill,
        worked::{Counters, Worked},
    },
};

/// One thing that is said, which is one line of JSON.
#[derive(Serialize)]
pub(super) struct Said {
    event: Purpose,
    text: String,
    #[serde(flatten)]
    question: Option<Asked>,
}

#[derive(Clone, Serialize)]
struct Asked {
    infix: String,
    skill: Skill,
}

impl Said {
    fn new(event: Purpose, text: impl Into<String>) -> Self {
        Self { event, text: text.into(), question: None }
    }
}

/// An event, and all that is said of it.
#[derive(Serialize)]
#[serde(transparent)]
struct Told<'a> {
    #[serde(skip)]
    event: &'a Event,
    lines: Vec<Said>,
}

pub(super) fn tell(event: &Event, context: &mut Context<'_>) -> Result<(), Failure> {
    if let Event::LessonEnded { lesson, .. } = event {
        tips(lesson).iter().try_for_each(|tip| tell(tip, context))?;
    }
    let question = match event {
        Event::PracticeQuestion { skill, expr, .. } => {
            Some(Asked { infix: expr.to_string(), skill: *skill })
        }
        _ => None,
    };
    let own = event.words().into_iter().map(|(purpose, words)| Said {
        question: question.clone(),
        ..Said::new(purpose, words.to_string())
    });
    let lines = own.chain(about_commands(event, context)).collect();
    context.show(&Told { event, lines })
}

impl Response for Told<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match self.event {
            Event::Block(block) => show_block(block, out),
            Event::Counters(counters) => show_counters(*counters, out),
            Event::Example(worked) => out.print("").and_then(|()| show_working(worked, out)),
            Event::Working(worked) => show_working(worked, out),
            Event::Rejected { reply, error } if error.kind() == ErrorKind::Syntax => {
                out.print(&report::to_text(error, Source::typed(reply), out.style()))
            }
            _ => self.lines.iter().try_for_each(|line| line.text(out)),
        }
    }
}

/// A reply that came from a pipe, and so is not on the screen yet.
pub(super) struct Echo<'a> {
    pub prompt: &'a str,
    pub reply: &'a str,
}

impl Show for Echo<'_> {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.is_json() {
            return Ok(());
        }
        out.print(format!("{}{}", self.prompt, text::safe(self.reply)).trim_end())
    }
}

pub(super) fn seed_remark(seed: u64) -> Said {
    Said::new(Purpose::Remark, format!("--seed {seed} gives this game again."))
}

/// What a terminal adds to an event, since it has no keys or buttons.
fn about_commands(event: &Event, context: &Context<'_>) -> Option<Said> {
    let remark = match event {
        Event::LessonBegun { lesson, .. } => typing(lesson)?.to_owned(),
        Event::PracticeOffered { skill, is_next } => {
            let skill = skill.map_or("", Skill::key);
            let command = context.mode.typed(format!("practice {skill}").trim_end());
            let now = if *is_next { "type practice now, or " } else { "use " };
            let later = if *is_next { " later" } else { "" };
            format!("For more questions, {now}`{command}`{later}.")
        }
        Event::CourseLeft(tally) => {
            return Some(Said::new(Purpose::Text, farewell(*tally, context.mode)));
        }
        Event::Entered { target, entered } if entered.placing.counts() => {
            format!("On your board, {}", announcement(target, entered, context.rules()))
        }
        _ => return None,
    };
    Some(Said::new(Purpose::Remark, remark))
}

fn show_block(block: &str, out: &mut Renderer<'_>) -> Result<(), Failure> {
    out.print(&format!("\n{}", out.style().paint(Tone::Number, text::safe_lines(block))))
}

fn show_counters(counters: Counters, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let (full, hollow) = if out.style().unicode { ("● ", "○ ") } else { ("# ", "o ") };
    for (rows, caption) in counters.pictures().into_iter().zip(counters.captions()) {
        let row = |(loose, row): (usize, usize)| {
            let gap = "  ".repeat(counters.loose - loose);
            format!("    {}{gap} {}", full.repeat(loose), hollow.repeat(row).trim_end())
        };
        show_block(&Vec::from_iter(rows.into_iter().map(row)).join("\n"), out)?;
        out.print(&out.style().wrap("    ", &caption))?;
    }
    Ok(())
}

impl Response for Said {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let style = out.style();
        let (gap, lead, tone) = match self.event {
            Purpose::Heading | Purpose::Question => ("\n", "", Some(Tone::Strong)),
            Purpose::Text => ("\n", "", None),
            Purpose::Right => ("", "✓ ", Some(Tone::Good)),
            Purpose::Wrong => ("", "✗ ", Some(Tone::Bad)),
            Purpose::Hint => ("", "Hint: ", None),
            Purpose::Working | Purpose::Answer | Purpose::Score => ("", "", None),
            Purpose::Remark => ("", "", Some(Tone::Dim)),
        };
        let wrapped = style.wrap(&style.spell(lead), &text::safe_lines(&self.text));
        let drawn = tone.map_or(wrapped.clone(), |tone| style.paint(tone, &wrapped));
        out.print(&format!("{gap}{drawn}"))
    }
}

fn show_working(working: &Worked, out: &mut Renderer<'_>) -> Result<(), Failure> {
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

/// How the signs that a built-in lesson brings in are typed. A page has keys for them.
fn typing(lesson: &str) -> Option<&'static str> {
    Some(match lesson {
        "order" => "On a keyboard, * means times and / means divide.",
        "powers" | "towers" => "On a keyboard, a power is typed with ^.",
        "factorials" => "On a keyboard, a square root is typed as sqrt.",
        "decimals" => "On a keyboard, _ after a digit says that it recurs.",
        _ => return None,
    })
}

/// The commands that go with a built-in lesson. Its own text names none, since a page shows it too.
fn tips(lesson: &str) -> Vec<Event> {
    const AT_THE_PROMPT: &str = "When you leave the lessons, type any answer at the fours> prompt. \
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

fn farewell(CourseTally { finished, of, skipped_from }: CourseTally, mode: InputMode) -> String {
    let [learn, list, play] = ["learn", "learn --list", "play"].map(|it| mode.typed(it));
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
