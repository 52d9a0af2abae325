//! The work that has begun and not ended: scripts, loops, and a question.

use std::rc::Rc;

use super::{
    loops::Loop,
    script::{Script, ScriptFile},
};
use crate::{
    app::{
        command::Question,
        output::InputMode,
        state::{Options, Settings},
    },
    lang::budget::Budget,
};

#[derive(Default)]
pub(super) struct Pending {
    /// Outermost first.
    pub frames: Vec<Frame>,
    pub open_loop: Option<OpenLoop>,
    pub question: Option<(Box<Question>, Caller)>,
}

/// Lines that are being run one after another. A failed line does not stop the rest.
pub(super) struct Frame {
    pub lines: LineSource,
    /// The line that began it.
    pub caller: Caller,
    /// It has no timeout, since that counts for each line.
    pub interruptions: Budget,
    pub has_failed: bool,
}

pub(super) enum LineSource {
    Script {
        script: Script,
        /// The settings to go back to, if the script was run with options of its own.
        outer_settings: Option<Settings>,
    },
    Loop(Loop),
}

/// A `for` whose `end` has not come yet.
pub(super) struct OpenLoop {
    /// `None` if it cannot run, so that its lines are only passed over.
    pub collected: Option<Loop>,
    pub caller: Caller,
    /// How many `end`s are still to come, with those of the loops inside it.
    pub depth: usize,
    /// How many lines it has, with its `for`.
    pub length: usize,
}

/// A line, and what it is run under. A command that outlasts its request keeps a copy.
#[derive(Clone)]
pub(super) struct Caller {
    pub mode: InputMode,
    pub script: Option<Rc<ScriptFile>>,
    pub number: usize,
    pub text: String,
    pub options: Options,
    pub settings: Settings,
}

impl Pending {
    /// The scripts that are running, from the outermost.
    pub fn scripts(&self) -> impl DoubleEndedIterator<Item = &Rc<ScriptFile>> {
        self.frames.iter().filter_map(|frame| match &frame.lines {
            LineSource::Script { script, .. } => Some(&script.file),
            LineSource::Loop(_) => None,
        })
    }

    /// The loops that are running, from the outermost.
    pub fn loops(&self) -> Vec<&Loop> {
        let loops = self.frames.iter().filter_map(|frame| match &frame.lines {
            LineSource::Loop(running) => Some(running),
            LineSource::Script { .. } => None,
        });
        loops.collect()
    }

    /// Whether the next line is the session's own: one from the prompt, or from the script that
    /// the shell began.
    pub fn is_outermost(&self) -> bool {
        match &self.frames[..] {
            [] => true,
            [only] => only.caller.mode == InputMode::Shell,
            _ => false,
        }
    }
}
