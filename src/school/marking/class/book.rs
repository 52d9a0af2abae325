//! The marked answers of a class, by pupil and by question.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use hashbrown::{HashMap, HashSet};

use super::{
    outcome::{Fault, MarkOutcome},
    page::SheetOrigin,
};
use crate::{
    lang::{
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Targets},
        sort::{sort, sort_by_key},
    },
    school::marking::{mark::Verdict, slip::Slip},
};

/// The most places in a grid of pupils by targets, and the most gaps in all the lists of targets.
const MAX_PLACES: usize = 5_000_000;

/// One answer, or one target that was left blank.
#[derive(Clone, Debug)]
pub(crate) struct BookEntry {
    pub origin: Arc<SheetOrigin>,
    pub line: usize,
    /// The same text for all of one pupil's entries.
    pub author: Arc<str>,
    /// On a sheet of numbered questions, the number.
    pub target: Option<Rational>,
    /// The tiles that its sheet gives, with spaces between them.
    pub tiles: Option<Arc<str>>,
    /// What was asked, if that was more than to make a target.
    pub question: Option<Box<str>>,
    pub expression: Box<str>,
    /// `None` for a blank.
    pub outcome: Option<MarkOutcome>,
}

impl BookEntry {
    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.as_ref().map(|outcome| outcome.verdict)
    }

    pub fn is_correct(&self) -> bool {
        self.verdict() == Some(Verdict::Correct)
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.outcome.as_ref()?.fault.as_deref()
    }

    pub fn notes(&self) -> &[String] {
        self.outcome.as_ref().map_or(&[], |outcome| &outcome.notes)
    }

    pub fn task(&self) -> Option<MarkedTask> {
        Some(MarkedTask { target: self.target.clone()?, tiles: self.tiles.clone() })
    }
}

/// What scores one mark: a target, which is another task with other tiles.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MarkedTask {
    pub target: Rational,
    pub tiles: Option<Arc<str>>,
}

impl fmt::Display for MarkedTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.target)?;
        self.tiles.iter().try_for_each(|tiles| write!(f, " from {tiles}"))
    }
}

/// Which targets were set.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Set<'a> {
    These(&'a Targets),
    /// All that are in the entries, blank or not.
    AllSeen,
    /// For each pupil, those in their own entries.
    EachTheirOwn,
}

/// A pupil of a roster, with the targets that they were set.
pub(crate) struct ClassPupil {
    pub name: Arc<str>,
    pub targets: Vec<Rational>,
    pub handed_in: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Pupil {
    pub name: Arc<str>,
    /// Known only for a pupil of a roster.
    pub handed_in: Option<bool>,
    /// Indices into the book's entries, without the blanks.
    attempts: Vec<usize>,
    /// Each of the book's tasks that was tried, by its index, with the best attempt at it.
    best: BTreeMap<usize, usize>,
    /// The indices of the tasks that they were set, if not all were.
    own: Option<BTreeSet<usize>>,
}

#[derive(Debug)]
pub(crate) struct Book<'a> {
    /// The class and the homework, where an assignment names them.
    pub title: Option<String>,
    pub rules: &'a RuleSet,
    entries: Vec<BookEntry>,
    /// In the order that they first appear.
    pub pupils: Vec<Pupil>,
    /// Those that were set, in rising order.
    pub tasks: Vec<MarkedTask>,
    /// Their targets, as ranges.
    pub ranges: Targets,
    /// Whether each target is only the number of a question.
    pub is_numbered: bool,
    /// Whether any task has tiles of its own.
    pub has_tiles: bool,
    /// Whether some pupil was not set every task.
    pub has_own_targets: bool,
}

/// How the class did at one task.
pub(crate) struct Difficulty<'a> {
    pub task: &'a MarkedTask,
    pub made: usize,
    pub wrong: usize,
    pub not_tried: usize,
}

/// A kind of slip, how many answers show it, and the first of them.
pub(crate) struct CommonSlip<'a> {
    pub slip: Slip,
    pub count: usize,
    pub example: &'a BookEntry,
}

impl<'a> Book<'a> {
    pub fn new(entries: Vec<BookEntry>, set: Set, rules: &'a RuleSet) -> Result<Self, Diagnostic> {
        let seen = || {
            entries.iter().filter_map(BookEntry::task).collect::<HashSet<MarkedTask>>().into_iter()
        };
        let tasks: Vec<MarkedTask> = match set {
            Set::These(targets) if entries.iter().all(|entry| entry.tiles.is_none()) => targets
                .to_vec()
                .into_iter()
                .map(|target| MarkedTask { target, tiles: None })
                .collect(),
            Set::These(targets) => seen().filter(|task| targets.contains(&task.target)).collect(),
            Set::AllSeen | Set::EachTheirOwn => seen().collect(),
        };
        let own = matches!(set, Set::EachTheirOwn).then(BTreeSet::new);
        Self::of(entries, tasks, Vec::new(), own, rules)
    }

    /// The book of a roster's `pupils`, in that order. Each is scored on their own targets.
    pub fn for_class(
        pupils: Vec<ClassPupil>,
        entries: Vec<BookEntry>,
        is_numbered: bool,
        rules: &'a RuleSet,
    ) -> Result<Self, Diagnostic> {
        let task = |target: &Rational| MarkedTask { target: target.clone(), tiles: None };
        let tasks: BTreeSet<MarkedTask> =
            pupils.iter().flat_map(|pupil| &pupil.targets).map(task).collect();
        let places: HashMap<&Rational, usize> =
            tasks.iter().map(|task| &task.target).zip(0..).collect();
        let pupil = |one: ClassPupil| Pupil {
            own: Some(one.targets.iter().map(|target| places[target]).collect()),
            name: one.name,
            handed_in: Some(one.handed_in),
            ..Pupil::default()
        };
        let pupils = pupils.into_iter().map(pupil).collect();
        drop(places);
        Ok(Self { is_numbered, ..Self::of(entries, tasks, pupils, None, rules)? })
    }

    /// Any author who is not among the `pupils` joins them, with `own` tasks to add to.
    fn of(
        entries: Vec<BookEntry>,
        tasks: impl IntoIterator<Item = MarkedTask>,
        mut pupils: Vec<Pupil>,
        own: Option<BTreeSet<usize>>,
        rules: &'a RuleSet,
    ) -> Result<Self, Diagnostic> {
        let mut tasks: Vec<MarkedTask> = tasks.into_iter().collect();
        sort(&mut tasks);
        tasks.dedup();
        let places: HashMap<&MarkedTask, usize> = tasks.iter().zip(0..).collect();
        let mut numbers: HashMap<Arc<str>, usize> =
            pupils.iter().map(|one| Arc::clone(&one.name)).zip(0..).collect();
        for (index, entry) in entries.iter().enumerate() {
            let number = *numbers.entry(Arc::clone(&entry.author)).or_insert_with(|| {
                pupils.push(Pupil {
                    name: Arc::clone(&entry.author),
                    own: own.clone(),
                    ..Pupil::default()
                });
                pupils.len() - 1
            });
            let pupil = &mut pupils[number];
            let place = entry.task().and_then(|task| places.get(&task).copied());
            if let Some(listed) = pupil.own.as_mut().filter(|_| own.is_some()) {
                listed.extend(place);
            }
            if entry.outcome.is_some() {
                pupil.attempts.push(index);
                if let Some(place) = place.filter(|&place| pupil.was_set(place)) {
                    let best = pupil.best.entry(place).or_insert(index);
                    *best = if entry.verdict() < entries[*best].verdict() { index } else { *best };
                }
            }
        }
        drop(places);
        let ranges = targets_of(tasks.iter());
        check_places(pupils.len(), ranges.run_count())?;
        let has_tiles = tasks.iter().any(|task| task.tiles.is_some());
        let has_own_targets =
            pupils.iter().flat_map(|pupil| &pupil.own).any(|own| own.len() < tasks.len());
        Ok(Self {
            title: None,
            rules,
            entries,
            pupils,
            tasks,
            ranges,
            is_numbered: false,
            has_tiles,
            has_own_targets,
        })
    }

    /// How many tasks the pupil was set.
    pub fn out_of(&self, pupil: &Pupil) -> usize {
        pupil.own.as_ref().map_or(self.tasks.len(), BTreeSet::len)
    }

    /// Refuses a grid that is too large to print.
    pub fn check_grid(&self) -> Result<(), Diagnostic> {
        check_places(self.pupils.len(), self.tasks.len())
    }

    /// Every answer that is not blank, in the order of the sheets.
    pub fn attempts(&self) -> impl Iterator<Item = &BookEntry> {
        self.entries.iter().filter(|entry| entry.outcome.is_some())
    }

    pub fn faults(&self) -> impl Iterator<Item = &BookEntry> {
        self.entries.iter().filter(|entry| entry.fault().is_some())
    }

    pub fn attempts_of(&self, pupil: &Pupil) -> impl Iterator<Item = &BookEntry> + Clone {
        pupil.attempts.iter().map(|&index| &self.entries[index])
    }

    /// The pupil's best attempt at the task with the index `place`.
    pub fn best(&self, pupil: &Pupil, place: usize) -> Option<&BookEntry> {
        pupil.best.get(&place).map(|&index| &self.entries[index])
    }

    /// The indices of the tasks that the pupil did, in rising order.
    fn solved(&self, pupil: &Pupil) -> impl Iterator<Item = usize> {
        let solved = pupil.best.iter().filter(|(_, index)| self.entries[**index].is_correct());
        solved.map(|(&place, _)| place)
    }

    /// One for each task that was set and done, however many answers it had.
    pub fn score(&self, pupil: &Pupil) -> usize {
        self.solved(pupil).count()
    }

    pub fn wrong(&self, pupil: &Pupil) -> usize {
        self.attempts_of(pupil).filter(|entry| !entry.is_correct()).count()
    }

    /// The tasks that the pupil was set and has not done.
    pub fn missing_tasks(&self, pupil: &Pupil) -> impl Iterator<Item = &MarkedTask> {
        let all = 0..if pupil.own.is_some() { 0 } else { self.tasks.len() };
        let set = all.chain(pupil.own.iter().flatten().copied());
        set.filter(|&place| !self.best(pupil, place).is_some_and(BookEntry::is_correct))
            .map(|place| &self.tasks[place])
    }

    /// Their targets. A class may be set a million, so the ranges are cut rather than listed.
    pub fn missing(&self, pupil: &Pupil) -> Targets {
        if pupil.own.is_some() || self.has_tiles {
            return targets_of(self.missing_tasks(pupil));
        }
        self.ranges.without(self.solved(pupil).map(|place| &self.tasks[place].target))
    }

    /// How many answers got each verdict.
    pub fn tally(&self) -> BTreeMap<Verdict, usize> {
        let mut tally = BTreeMap::new();
        self.entries
            .iter()
            .filter_map(BookEntry::verdict)
            .for_each(|verdict| *tally.entry(verdict).or_default() += 1);
        tally
    }

    /// The tasks that the most pupils missed; of those alike, the ones that the most tried.
    pub fn hardest(&self) -> Vec<Difficulty<'_>> {
        let present = || self.pupils.iter().filter(|pupil| pupil.handed_in != Some(false));
        let difficulty = |(place, task)| {
            let tried = present().filter_map(|pupil| self.best(pupil, place));
            let (made, wrong): (Vec<_>, Vec<_>) = tried.partition(|entry| entry.is_correct());
            let set = present().filter(|pupil| pupil.was_set(place)).count();
            Difficulty {
                task,
                made: made.len(),
                wrong: wrong.len(),
                not_tried: set - made.len() - wrong.len(),
            }
        };
        let mut ranked: Vec<_> = self.tasks.iter().enumerate().map(difficulty).collect();
        ranked.retain(|one| one.wrong + one.not_tried > 0);
        sort_by_key(&mut ranked, |one| Reverse((one.wrong + one.not_tried, one.wrong)));
        ranked
    }

    /// The commonest first.
    pub fn common_slips(&self) -> Vec<CommonSlip<'_>> {
        let mut slips: BTreeMap<Slip, CommonSlip> = BTreeMap::new();
        for example in self.faults() {
            if let Some(slip) = example.fault().and_then(|fault| fault.slip) {
                slips.entry(slip).or_insert(CommonSlip { slip, count: 0, example }).count += 1;
            }
        }
        let mut ranked: Vec<_> = slips.into_values().collect();
        sort_by_key(&mut ranked, |one| Reverse(one.count));
        ranked
    }
}

impl Pupil {
    /// Whether they were set the task with the index `place`.
    pub fn was_set(&self, place: usize) -> bool {
        self.own.as_ref().is_none_or(|own| own.contains(&place))
    }
}

/// The targets of `tasks`, which are in rising order, each once.
fn targets_of<'a>(tasks: impl Iterator<Item = &'a MarkedTask>) -> Targets {
    let mut targets: Vec<Rational> = tasks.map(|task| task.target.clone()).collect();
    targets.dedup();
    Targets::in_ranges(targets)
}

fn check_places(pupils: usize, targets: usize) -> Result<(), Diagnostic> {
    if pupils.saturating_mul(targets) <= MAX_PLACES {
        return Ok(());
    }
    Err(Diagnostic::limit(format!(
        "{pupils} pupils by {targets} targets pass the limit of 5,000,000 places"
    ))
    .with_help("say which targets were set, or mark fewer sheets together"))
}
