//! Sorting what was handed in by pupil. A paper is all that one pupil handed in at one time.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    sync::Arc,
};

use super::{
    assignment::Assignment,
    name_index::{NameIndex, NameMatch},
    names::name_key,
};
use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::{Diagnostic, excerpt, listed},
    },
    school::{
        hand_in::HandIn,
        marking::{
            class::{SheetOrigin, SheetPage},
            sheet::{Author, Sent, SheetAnswer, in_order},
        },
    },
};

pub(super) struct Paper<'a> {
    pub origin: &'a Arc<SheetOrigin>,
    pub line: usize,
    /// The name that it came under.
    written: String,
    address: Option<&'a str>,
    sent: Sent,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// Each with the sheet that it is on.
    Answers(Vec<(&'a Arc<SheetOrigin>, &'a SheetAnswer)>),
    HandIn(HandIn),
}

/// The teacher's word on whose work a name stands for.
#[derive(Clone, Debug)]
pub(crate) struct NameChoice {
    /// The name as it was written; `None` for any.
    pub written: Option<String>,
    /// As in [`Unmatched::place`]; `None` for anywhere.
    pub place: Option<String>,
    /// The number of the pupil's sheet. `None` leaves the work out.
    pub sheet: Option<u32>,
}

/// Work that was not marked, since it is not certain whose it is.
#[derive(Clone, Debug)]
pub(crate) struct Unmatched {
    pub written: String,
    pub address: Option<String>,
    /// The file and the line where it starts.
    pub place: String,
    pub answers: usize,
    /// The sheets of the pupils that it may be from, best first.
    pub candidates: Vec<u32>,
    /// Whether each of them has this name or address.
    pub is_shared: bool,
}

/// Why a hand-in was not marked.
#[derive(Clone, Debug)]
pub(crate) enum RefusedHandIn {
    Damaged { place: String, sender: Option<String> },
    ForOtherWork { place: String, name: String },
}

impl From<&RefusedHandIn> for Diagnostic {
    fn from(refused: &RefusedHandIn) -> Self {
        match refused {
            RefusedHandIn::Damaged { place, sender } => {
                let from = sender.as_ref().map(|name| format!(" from `{}`", excerpt(name)));
                let from = from.unwrap_or_default();
                Self::syntax(format!("the hand-in{from} at {place} has been cut short or changed"))
                    .with_help("ask the pupil to send all of it again")
            }
            RefusedHandIn::ForOtherWork { place, name } => {
                let name = excerpt(name);
                Self::syntax(format!("the hand-in from `{name}` at {place} is for other work"))
                    .with_help("mark it with the homework that it answers")
            }
        }
    }
}

/// Something about how the work came in that the teacher should know.
#[derive(Clone, Debug)]
pub(crate) enum PaperNote {
    Repeated {
        name: String,
        places: Vec<String>,
    },
    /// A hand-in counts for the pupil whose sheet it answers, even if a classmate sent it.
    OtherSender {
        place: String,
        sender: String,
        owner: String,
    },
}

impl fmt::Display for PaperNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeated { name, places } => {
                let list = excerpt(&listed(places, "and"));
                write!(f, "{name} handed in {} times ({list})", places.len())
            }
            Self::OtherSender { place, sender, owner } => {
                write!(f, "{place}: {sender} sent the work of {owner}, for whom it counts")
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Papers<'a> {
    /// By the pupil's place in the assignment; each pupil's oldest first.
    pub(super) by_pupil: BTreeMap<usize, Vec<Paper<'a>>>,
    /// The spellings that the teacher settled and that fit no other pupil, with each one's sheet.
    pub new_spellings: Vec<(u32, String)>,
    pub unmatched: Vec<Unmatched>,
    pub refused: Vec<RefusedHandIn>,
    pub notes: Vec<PaperNote>,
}

/// The class, and the teacher's choices, ready to be looked up.
struct Register<'a> {
    assignment: &'a Assignment,
    names: NameIndex,
    /// The place in the assignment of each sheet, by its number.
    places: HashMap<u32, usize>,
    /// The sheet that was chosen for a place, for a name's key, or for both.
    choices: HashMap<(Option<String>, Option<String>), Option<u32>>,
}

impl<'a> Papers<'a> {
    pub fn sort(
        pages: &'a [SheetPage],
        assignment: &Assignment,
        choices: &[NameChoice],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let choice =
            |it: &NameChoice| ((it.place.clone(), it.written.as_deref().map(name_key)), it.sheet);
        let register = Register {
            assignment,
            names: NameIndex::new(assignment.pupils()),
            places: assignment.sheets.iter().map(|sheet| sheet.number).zip(0..).collect(),
            choices: choices.iter().map(choice).collect(),
        };
        let mut sorted = Self::default();
        for paper in sorted.collect(pages, &register) {
            budget.check()?;
            sorted.place(paper, &register);
        }
        for (&pupil, papers) in sorted.by_pupil.iter_mut().filter(|(_, papers)| papers.len() > 1) {
            in_order(papers, |paper| paper.sent);
            let name = assignment.sheets[pupil].pupil.name.clone();
            sorted.notes.push(PaperNote::Repeated {
                name,
                places: papers.iter().map(Paper::place).collect(),
            });
        }
        Ok(sorted)
    }

    /// Rows that were left blank make no paper, so a table that nobody filled in is not handed in.
    fn collect(&mut self, pages: &'a [SheetPage], register: &Register<'_>) -> Vec<Paper<'a>> {
        let mut papers: Vec<Paper<'a>> = Vec::new();
        let mut started = HashMap::new();
        for SheetPage { origin, owner, batch, sheet } in pages {
            for answer in sheet.answers.iter().filter(|answer| !answer.is_blank()) {
                let written = answer.author.name.as_deref().unwrap_or(owner);
                let address = answer.author.address.as_deref();
                let start = || {
                    let (written, content) = (written.to_owned(), Content::Answers(Vec::new()));
                    papers.push(Paper {
                        origin,
                        line: answer.line,
                        written,
                        address,
                        sent: answer.submission,
                        content,
                    });
                    papers.len() - 1
                };
                let at = *started
                    .entry((batch, answer.submission, written, address))
                    .or_insert_with(start);
                if let Content::Answers(answers) = &mut papers[at].content {
                    answers.push((origin, answer));
                }
            }
            for found in &sheet.hand_ins {
                let place = format!("{}:{}", origin.place, found.line);
                let read = HandIn::all_in(&found.text);
                for hand_in in
                    read.filter_map(|it| self.checked(it, &place, &found.author, register))
                {
                    let (written, content) = (hand_in.name.clone(), Content::HandIn(hand_in));
                    papers.push(Paper {
                        origin,
                        line: found.line,
                        written,
                        address: None,
                        sent: found.submission,
                        content,
                    });
                }
            }
        }
        papers
    }

    /// A hand-in that is whole, and answers a sheet of this assignment. Any other is refused.
    fn checked(
        &mut self,
        read: Option<HandIn>,
        place: &str,
        sender: &Author,
        register: &Register<'_>,
    ) -> Option<HandIn> {
        let (place, Register { assignment, names, places, .. }) = (place.to_owned(), register);
        let Some(hand_in) = read else {
            let sender = sender.name.as_deref().map(str::to_owned);
            self.refused.push(RefusedHandIn::Damaged { place, sender });
            return None;
        };
        let Some(&owner) =
            places.get(&hand_in.sheet).filter(|_| hand_in.assignment == assignment.id)
        else {
            self.refused.push(RefusedHandIn::ForOtherWork { place, name: hand_in.name });
            return None;
        };
        let sender =
            names.find(sender.name.as_deref().unwrap_or_default(), sender.address.as_deref());
        if let NameMatch::One(sender) = sender
            && sender != owner
        {
            let [sender, owner] =
                [sender, owner].map(|at| assignment.sheets[at].pupil.name.clone());
            self.notes.push(PaperNote::OtherSender { place, sender, owner });
        }
        Some(hand_in)
    }

    fn place(&mut self, paper: Paper<'a>, register: &Register<'_>) {
        let found = match &paper.content {
            Content::HandIn(hand_in) => NameMatch::One(register.places[&hand_in.sheet]),
            Content::Answers(_) => register.names.find(&paper.written, paper.address),
        };
        let pupil = match (register.choice_for(&paper), found) {
            (Some(sheet), found) => {
                let Some((sheet, &pupil)) =
                    sheet.and_then(|it| Some((it, register.places.get(&it)?)))
                else {
                    return;
                };
                if found == NameMatch::Nobody(vec![pupil]) {
                    self.new_spellings.push((sheet, paper.written.clone()));
                }
                pupil
            }
            (None, NameMatch::One(pupil)) => pupil,
            (None, NameMatch::Several(pupils)) => {
                return self.unmatched.push(paper.unmatched(&pupils, true, register));
            }
            (None, NameMatch::Nobody(likely)) => {
                return self.unmatched.push(paper.unmatched(&likely, false, register));
            }
        };
        let papers = self.by_pupil.entry(pupil).or_default();
        if !papers.last().is_some_and(|earlier| earlier.is_same_hand_in(&paper)) {
            papers.push(paper);
        }
    }
}

impl Register<'_> {
    /// A choice for a place comes before one for a name.
    fn choice_for(&self, paper: &Paper<'_>) -> Option<Option<u32>> {
        let (place, key) = (Some(paper.place()), Some(name_key(&paper.written)));
        let fitting = [(place.clone(), key.clone()), (place, None), (None, key)];
        fitting.iter().find_map(|it| self.choices.get(it)).copied()
    }
}

impl Paper<'_> {
    fn place(&self) -> String {
        format!("{}:{}", self.origin.place, self.line)
    }

    fn is_same_hand_in(&self, other: &Self) -> bool {
        matches!((&self.content, &other.content), (Content::HandIn(one), Content::HandIn(other)) if one == other)
    }

    fn unmatched(self, pupils: &[usize], is_shared: bool, register: &Register<'_>) -> Unmatched {
        let answers = match &self.content {
            Content::Answers(answers) => answers.len(),
            Content::HandIn(hand_in) => hand_in.replies.len(),
        };
        let candidates = pupils.iter().map(|&at| register.assignment.sheets[at].number).collect();
        let (place, address) = (self.place(), self.address.map(str::to_owned));
        Unmatched { written: self.written, address, place, answers, candidates, is_shared }
    }
}
