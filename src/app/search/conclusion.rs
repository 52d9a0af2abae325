//! What a search can and cannot vouch for, in words.

use std::fmt;

use super::{answers::Answers, proof::ProofRemarks};
use crate::{
    app::{
        output::{Failure, Format, Show},
        render::{Renderer, Tone},
    },
    lang::diagnostic::{counted, listed},
    solve::search::{Extent, Halt, Options, Outcome},
};

/// What is said after the rows. It adds up over the pieces in which they were shown.
pub(super) struct Conclusion<'a> {
    options: &'a Options,
    /// A list of puzzles gets only the notes.
    is_of_list: bool,
    targets: usize,
    pub found: usize,
    proved: usize,
    impossible: usize,
    out_of_order: usize,
    has_plainest: bool,
    /// `None` unless all the answers were asked for.
    listed: Option<Listed>,
    pub stopped: Option<Halt>,
    /// Those of the first search that missed a target and could not prove it impossible.
    bounds: Option<Extent>,
    proofs: ProofRemarks,
}

#[derive(Clone, Copy, Default)]
struct Listed {
    answers: usize,
    has_more: bool,
    is_partial: bool,
}

/// A remark for standard error, in any format.
pub(super) enum Caveat<'a> {
    MoreAnswers,
    Halted(Halt, &'a Options),
    NotExhaustive(Extent, &'a Options),
    ListLeft { at: usize, puzzles: usize },
}

impl<'a> Conclusion<'a> {
    pub fn new(options: &'a Options, is_of_list: bool) -> Self {
        Self {
            options,
            is_of_list,
            targets: 0,
            found: 0,
            proved: 0,
            impossible: 0,
            out_of_order: 0,
            has_plainest: false,
            listed: None,
            stopped: None,
            bounds: None,
            proofs: ProofRemarks::default(),
        }
    }

    pub fn add(&mut self, answers: Answers<'_>) {
        let is_ruled_out = |index: usize| {
            answers.proofs.is_some_and(|all| all.none_up_to(&all.cases[index]).is_some())
        };
        for (index, (target, outcome)) in
            answers.targets.iter().zip(&answers.report.results).enumerate()
        {
            match outcome {
                Outcome::Found(answer) => {
                    self.found += 1;
                    self.proved += usize::from(answer.proved_best);
                    let is_in_order = answers.rules.keeps_preferred_order(target, &answer.expr);
                    self.out_of_order += usize::from(is_in_order == Some(false));
                }
                Outcome::Impossible { .. } => self.impossible += 1,
                Outcome::NotFound { .. } if is_ruled_out(index) => {}
                Outcome::NotFound { .. } => {
                    self.bounds = self.bounds.or(Some(answers.report.bounds))
                }
            }
        }
        for listing in answers.listings.into_iter().flatten() {
            let listed = self.listed.get_or_insert_default();
            let Some(listing) = listing else { continue };
            listed.answers += listing.answers.len();
            listed.has_more |= listing.has_more;
            listed.is_partial |= !listing.is_complete;
        }
        if let Some(proofs) = answers.proofs {
            self.proofs.add(proofs, answers.rules);
        }
        self.targets += answers.targets.len();
        self.has_plainest |= answers.plainest.is_some();
        self.stopped = self.stopped.or(answers.report.stopped);
    }

    fn of_best_answers(&self) -> Option<String> {
        let Self { targets, found, proved, impossible, .. } = *self;
        let limit = if self.stopped.is_some() { "so far" } else { "within the search's bounds" };
        let subject = if self.has_plainest { "The first" } else { "This" };
        let words = match (targets, found, proved) {
            (1, 0, _) => return None,
            (1, _, 1) => format!("{subject} is proved the best."),
            (1, ..) => format!("{subject} is the best {limit}."),
            _ => {
                let gaps =
                    [(impossible, "impossible"), (targets - found - impossible, "not found")];
                let gaps =
                    gaps.iter().filter(|gap| gap.0 > 0).map(|(n, what)| format!("; {n} {what}"));
                let best = match proved {
                    _ if found == 0 => String::new(),
                    0 => format!(" Each answer is the best {limit}."),
                    _ if proved == found => " Each answer is proved the best.".to_owned(),
                    _ => format!(" Proved the best: {proved}. The others are the best {limit}."),
                };
                let missed =
                    self.proofs.of_missed().map(|words| format!(" {words}")).unwrap_or_default();
                format!("Found {found} of {targets}{}.{best}{missed}", gaps.collect::<String>())
            }
        };
        Some(match self.out_of_order {
            0 => words,
            _ if found == 1 => format!("{words} No answer in order was found."),
            count => format!("{words} Answers that are not in order: {count}."),
        })
    }

    fn of_listings(&self, listed: Listed) -> Option<String> {
        let answers = counted(listed.answers, "answer");
        if listed.answers == 0 || listed.has_more {
            None
        } else if listed.is_partial {
            Some(format!("{answers} within the search's bounds."))
        } else if self.options.merges_answers() {
            Some(format!("{answers}: any other is one of these, rearranged."))
        } else {
            Some(format!("{answers}: there is no other."))
        }
    }
}

impl Show for Conclusion<'_> {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let words = match self.listed {
            _ if self.is_of_list => None,
            Some(listed) => self.of_listings(listed),
            None => self.of_best_answers(),
        };
        words.map_or(Ok(()), |words| conclude(&words, out))?;
        let more = self.listed.filter(|listed| listed.has_more).map(|_| Caveat::MoreAnswers);
        let halted = self.stopped.map(|halt| Caveat::Halted(halt, self.options));
        let missed = self.bounds.map(|bounds| Caveat::NotExhaustive(bounds, self.options));
        let caveats = more.into_iter().chain(halted.or(missed)).map(|caveat| caveat.to_string());
        caveats.chain(self.proofs.notes()).try_for_each(|words| out.note(&words))
    }
}

/// A last line, for a person: other formats say the same row by row.
pub(super) fn conclude(words: &str, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if out.format() != Format::Text {
        return Ok(());
    }
    let style = out.style();
    out.print(&style.paint(Tone::Dim, style.wrap("", words)))
}

impl fmt::Display for Caveat<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MoreAnswers => {
                f.write_str("there are more answers than these; raise --limit to see them")
            }
            Self::Halted(halt, options) => {
                write!(f, "{halt}, so this is only what was found by then")?;
                if halt == Halt::OutOfMemory {
                    write!(f, "; allow more than {} MB with --memory", options.memory_limit >> 20)?;
                }
                Ok(())
            }
            Self::NotExhaustive(extent, options) => {
                write!(f, "not found does not mean impossible. The bounds were: {extent}.")?;
                let can_widen = options.effort < Options::MAX_EFFORT && !extent.values.is_widest();
                let remedies = [
                    can_widen.then(|| format!("--effort {}", options.effort + 1)),
                    extent.max_pieces.map(|_| "a higher --max-digits".to_owned()),
                    extent.max_length.map(|_| "a higher --max-length".to_owned()),
                ];
                let remedies: Vec<String> = remedies.into_iter().flatten().collect();
                if !remedies.is_empty() {
                    write!(f, " To look further, try {}.", listed(&remedies, "or"))?;
                }
                Ok(())
            }
            Self::ListLeft { at, puzzles } => {
                write!(f, "the list was left at puzzle {at} of {puzzles}")
            }
        }
    }
}
