//! Lessons and games, as a conversation.

use serde::Serialize;

use crate::{
    app::{
        board::announcement,
        command::Response,
        output::{Failure, Source},
        render::{Renderer, Tone, report, text},
    },
    lang::diagnostic::ErrorKind,
    school::teach::{
        dialogue::{CourseTally, Event, Purpose},
        skill::Skill,
        worked::{Counters, Worked},
    },
};

/// One line of JSON.
#[derive(Serialize)]
struct Said<'a> {
    event: Purpose,
    text: &'a str,
}

#[derive(Serialize)]
struct Asked<'a> {
    #[serde(flatten)]
    said: Said<'a>,
    infix: String,
    skill: Skill,
}

impl Response for Event {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self::PracticeQuestion { skill, expr, .. } = self else { return say_all(self, out) };
        self.words().iter().try_for_each(|(purpose, text)| {
            out.print_json(&Asked {
                said: Said { event: *purpose, text },
                infix: expr.to_string(),
                skill: *skill,
            })
        })
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match self {
            Self::Block(block) => show_block(block, out),
            Self::Counters(counters) => show_counters(*counters, out),
            Self::Example(worked) => out.print("").and_then(|()| show_working(worked, out)),
            Self::Working(worked) => show_working(worked, out),
            Self::Rejected { reply, error } if error.kind() == ErrorKind::Syntax => {
                out.print(&report::to_text(error, Source::typed(reply), out.style()))
            }
            _ => say_all(self, out),
        }
    }
}

/// A reply that came from a pipe, and so is not on the screen yet.
pub(super) struct Echo<'a> {
    pub prompt: &'a str,
    pub reply: &'a str,
}

impl Response for Echo<'_> {
    fn json(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print(format!("{}{}", self.prompt, text::safe(self.reply)).trim_end())
    }
}

/// The seed that gives a game again.
pub(super) struct Seed(pub u64);

impl Response for Seed {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        self.text(out)
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        say(Purpose::Remark, &format!("--seed {} gives this game again.", self.0), out)
    }
}

fn say_all(event: &Event, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if let Event::LessonEnded { lesson, .. } = event {
        for tip in tips(lesson) {
            if out.is_json() { tip.json(out)? } else { tip.text(out)? }
        }
    }
    // Formatting a message puts it in the region's terms.
    event
        .words()
        .iter()
        .try_for_each(|(purpose, words)| say(*purpose, &format!("{words}"), out))?;
    match event {
        Event::LessonBegun { lesson, .. } => {
            typing(lesson).map_or(Ok(()), |how| say(Purpose::Remark, how, out))
        }
        Event::PracticeOffered { skill, is_next } => {
            let command =
                out.mode().typed(format!("practice {}", skill.map_or("", Skill::key)).trim_end());
            let now = if *is_next { "type practice now, or " } else { "use " };
            let later = if *is_next { " later" } else { "" };
            say(Purpose::Remark, &format!("For more questions, {now}`{command}`{later}."), out)
        }
        Event::CourseLeft(standing) => say(Purpose::Text, &farewell(*standing, out), out),
        Event::Entered { target, entered } if entered.placing.counts() => say(
            Purpose::Remark,
            &format!("On your board, {}", announcement(target, entered, out.rules())),
            out,
        ),
        _ => Ok(()),
    }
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

fn say(purpose: Purpose, words: &str, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if out.is_json() {
        return out.print_json(&Said { event: purpose, text: words });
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
