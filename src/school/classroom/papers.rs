//! Sorting what was handed in by pupil. A paper is all that one pupil handed in at one time.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{
    assignment::Assignment,
    names::{NameIndex, NameMatch, name_key},
};
use crate::{
    lang::diagnostic::{Diagnostic, excerpt, listed},
    school::{
        hand_in::HandIn,
        marking::{
            class::{Origin, Page, Submission},
            sheet::{Answer, Author},
        },
    },
};

pub(super) struct Paper<'a> {
    pub origin: &'a Arc<Origin>,
    pub line: usize,
    /// The name that it came under.
    written: String,
    address: Option<&'a str>,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// Each with the sheet that it is on.
    Answers(Vec<(&'a Arc<Origin>, &'a Answer)>),
    HandIn(HandIn),
}

/// The teacher's word on whose work a name stands for.
#[derive(Clone, Debug)]
pub(crate) struct NameChoice {
    /// The name as it was written; `None` for any.
    pub written: Option<String>,
    /// As in [`Unmatched::place`]; `None` for anywhere.
    pub place: Option<String>,
    /// `None` leaves the work out.
    pub pupil: Option<usize>,
}

/// Work that was not marked, since it is not certain whose it is.
#[derive(Clone, Debug)]
pub(crate) struct Unmatched {
    pub written: String,
    pub address: Option<String>,
    /// The sheet and the line where it starts.
    pub place: String,
    pub answers: usize,
    /// The pupils that it may be from, best first.
    pub candidates: Vec<usize>,
    /// Whether each of them has this name or address.
    pub is_shared: bool,
}

#[derive(Default)]
pub(crate) struct Papers<'a> {
    /// By the pupil's place in the assignment.
    pub(super) by_pupil: BTreeMap<usize, Vec<Paper<'a>>>,
    /// The spellings that the teacher settled, and that fit no other pupil.
    pub(super) new_spellings: Vec<(usize, String)>,
    pub unmatched: Vec<Unmatched>,
    /// Hand-ins that are damaged, or are for other work.
    pub refused: Vec<Diagnostic>,
    pub notes: Vec<String>,
    /// Whether any pupil handed in more than once.
    pub has_repeats: bool,
}

impl<'a> Papers<'a> {
    pub fn sort(
        pages: &'a [Page],
        assignment: &Assignment,
        choices: &[NameChoice],
        submission: Submission,
    ) -> Self {
        let (mut sorted, index) = (Self::default(), NameIndex::new(assignment.pupils()));
        for paper in sorted.collect(pages, assignment, &index) {
            sorted.place(paper, assignment, &index, choices);
        }
        for (&pupil, papers) in sorted.by_pupil.iter_mut().filter(|(_, papers)| papers.len() > 1) {
            let (name, places) =
                (&assignment.sheets[pupil].pupil.name, papers.iter().map(Paper::place));
            let places = excerpt(&listed(&places.collect::<Vec<_>>(), "and"));
            let counts = match submission {
                Submission::Best => "the best answer to each question counts",
                Submission::First => "the first counts",
                Submission::Last => "the last counts",
            };
            sorted
                .notes
                .push(format!("{name} handed in {} times ({places}); {counts}", papers.len()));
            sorted.has_repeats = true;
            match submission {
                Submission::Best => {}
                Submission::First => papers.truncate(1),
                Submission::Last => drop(papers.drain(..papers.len() - 1)),
            }
        }
        sorted
    }

    /// Rows that were left blank make no paper, so a table that nobody filled in is not handed in.
    fn collect(
        &mut self,
        pages: &'a [Page],
        assignment: &Assignment,
        index: &NameIndex,
    ) -> Vec<Paper<'a>> {
        let mut papers: Vec<Paper<'a>> = Vec::new();
        let mut started = HashMap::new();
        for Page { origin, owner, batch, sheet } in pages {
            for answer in sheet.answers.iter().filter(|answer| !answer.is_blank()) {
                let written = answer.author.name.as_deref().unwrap_or(owner);
                let address = answer.author.address.as_deref();
                let at = *started
                    .entry((batch, answer.submission, written, address))
                    .or_insert_with(|| {
                        let (written, content) = (written.to_owned(), Content::Answers(Vec::new()));
                        papers.push(Paper { origin, line: answer.line, written, address, content });
                        papers.len() - 1
                    });
                if let Content::Answers(answers) = &mut papers[at].content {
                    answers.push((origin, answer));
                }
            }
            for found in &sheet.hand_ins {
                let place = format!("{}:{}", origin.place, found.line);
                for read in HandIn::all_in(&found.text) {
                    match checked(read, &place, &found.author, assignment) {
                        Ok(hand_in) => {
                            self.notes.extend(other_sender(
                                &hand_in,
                                &place,
                                &found.author,
                                assignment,
                                index,
                            ));
                            let (written, content) =
                                (hand_in.name.clone(), Content::HandIn(hand_in));
                            papers.push(Paper {
                                origin,
                                line: found.line,
                                written,
                                address: None,
                                content,
                            });
                        }
                        Err(error) => self.refused.push(error),
                    }
                }
            }
        }
        papers
    }

    fn place(
        &mut self,
        paper: Paper<'a>,
        assignment: &Assignment,
        index: &NameIndex,
        choices: &[NameChoice],
    ) {
        let found = match &paper.content {
            Content::HandIn(hand_in) if assignment.is_signed(hand_in) => {
                NameMatch::One(hand_in.sheet as usize)
            }
            Content::HandIn(hand_in) => NameMatch::Nobody(vec![(hand_in.sheet as usize)]),
            Content::Answers(_) => index.find(&paper.written, paper.address),
        };
        let fitting = choices.iter().filter(|choice| choice.fits(&paper));
        let pupil = match (fitting.max_by_key(|choice| choice.place.is_some()), found) {
            (Some(NameChoice { pupil: None, .. }), _) => return,
            (Some(&NameChoice { pupil: Some(pupil), .. }), found) => {
                if found == NameMatch::Nobody(vec![pupil]) {
                    self.new_spellings.push((pupil, paper.written.clone()));
                }
                pupil
            }
            (None, NameMatch::One(pupil)) => pupil,
            (None, NameMatch::Several(pupils)) => {
                return self.unmatched.push(paper.unmatched(pupils, true));
            }
            (None, NameMatch::Nobody(likely)) => {
                return self.unmatched.push(paper.unmatched(likely, false));
            }
        };
        let papers = self.by_pupil.entry(pupil).or_default();
        if !papers.iter().any(|earlier| earlier.is_same_hand_in(&paper)) {
            papers.push(paper);
        }
    }
}

impl NameChoice {
    fn fits(&self, paper: &Paper<'_>) -> bool {
        self.place.as_ref().is_none_or(|place| *place == paper.place())
            && self
                .written
                .as_ref()
                .is_none_or(|written| name_key(written) == name_key(&paper.written))
    }
}

impl Paper<'_> {
    fn place(&self) -> String {
        format!("{}:{}", self.origin.place, self.line)
    }

    fn is_same_hand_in(&self, other: &Self) -> bool {
        matches!((&self.content, &other.content), (Content::HandIn(one), Content::HandIn(other)) if one == other)
    }

    fn unmatched(self, candidates: Vec<usize>, is_shared: bool) -> Unmatched {
        let answers = match &self.content {
            Content::Answers(answers) => answers.len(),
            Content::HandIn(hand_in) => {
                hand_in.replies.iter().filter(|it| !it.text.is_empty()).count()
            }
        };
        let (place, address) = (self.place(), self.address.map(str::to_owned));
        Unmatched { written: self.written, address, place, answers, candidates, is_shared }
    }
}

/// A hand-in that is whole, and answers a sheet of this assignment.
fn checked(
    read: Option<HandIn>,
    place: &str,
    sender: &Author,
    assignment: &Assignment,
) -> Result<HandIn, Diagnostic> {
    let Some(hand_in) = read else {
        let from = sender
            .name
            .as_ref()
            .map(|name| format!(" from `{}`", excerpt(name)))
            .unwrap_or_default();
        return Err(Diagnostic::syntax(format!(
            "the hand-in{from} at {place} has been cut short or changed"
        ))
        .with_help("ask the pupil to send all of it again"));
    };
    if hand_in.assignment == assignment.id && (hand_in.sheet as usize) < assignment.sheets.len() {
        return Ok(hand_in);
    }
    let name = excerpt(&hand_in.name);
    Err(Diagnostic::syntax(format!("the hand-in from `{name}` at {place} is for other work"))
        .with_help("mark it under the assignment that it answers"))
}

/// A hand-in counts for the pupil whose sheet it answers, even if a classmate sent it.
fn other_sender(
    hand_in: &HandIn,
    place: &str,
    sender: &Author,
    assignment: &Assignment,
    index: &NameIndex,
) -> Option<String> {
    let sender = index.find(sender.name.as_deref().unwrap_or_default(), sender.address.as_deref());
    let NameMatch::One(sender) = sender else { return None };
    let [sender, owner] =
        [sender, (hand_in.sheet as usize)].map(|pupil| &assignment.sheets[pupil].pupil.name);
    (sender != owner)
        .then(|| format!("{place}: {sender} sent the work of {owner}, for whom it counts"))
}
