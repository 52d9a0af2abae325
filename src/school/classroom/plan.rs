//! What a teacher asks for when setting work. The shell's options and the page's form both fill it.

use std::{collections::HashMap, fmt, ops::Range, str::FromStr};

use clap::{ValueEnum, builder::RangedU64ValueParser};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{names::name_key, pupil::Pupil};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, excerpt},
        number::Rational,
        rules::{RuleSet, Targets},
        syntax::misreading::Misconception,
    },
    school::teach::{
        skill::Skill,
        worksheet::{
            ClassSet, Difficulty, Recipient, Replacement, SheetKind, SheetOptions, Square,
            Worksheet,
        },
    },
};

pub(crate) const MAX_QUESTIONS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, clap::Args, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub(crate) struct Plan {
    #[arg(default_value = "make")]
    pub kind: SheetKind,
    /// More kinds of question to share the sheet with, such as brackets,mistake
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub also: Vec<SheetKind>,
    /// The skills to ask about, with commas between [default: those of the difficulty]
    #[arg(long, value_name = "SKILLS", value_delimiter = ',')]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub skills: Vec<Skill>,
    /// Print no rule of order and no example
    #[arg(long)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub test: bool,
    /// Draw another question N, or with N=QUESTION set your own, as in '3=20-8/4'
    #[arg(long = "replace", value_name = "N[=QUESTION]")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub replacements: Vec<Replacement>,
    /// How hard the questions are
    #[arg(long, default_value = "medium")]
    pub difficulty: Difficulty,
    /// How many questions [default: 12, or 4 squares, or all of --targets]
    #[arg(long, value_name = "N",
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_QUESTIONS as u64))]
    pub count: Option<usize>,
    /// The targets to make, such as 1..20 [default: those of the rules]
    #[arg(long, value_name = "LIST")]
    pub targets: Option<String>,
    /// For `ducci`, the numbers that corners are drawn from, such as 1..20
    #[arg(long, value_name = "LIST")]
    pub corners: Option<String>,
    /// For `evaluate`, the mistake that every other question catches
    #[arg(long, value_name = "MISTAKE")]
    pub trap: Option<Trap>,
    /// Share this many different sheets among the pupils of each level [default: one each]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub versions: Option<usize>,
    /// A group's difficulty, and after a colon its number of questions, as in Red=easy:6
    #[arg(long = "group", value_name = "NAME=LEVEL", requires = "roster")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "PlannedTrap")]
pub(crate) enum Trap {
    /// 2+3*4 taken for 20
    LeftToRight,
    /// 12/2*3 taken for 2
    MultiplyFirst,
    /// 9-4+3 taken for 2
    AddFirst,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupLevel {
    /// Empty for the pupils who are in no group.
    pub name: String,
    pub difficulty: Difficulty,
    pub count: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PlanError {
    GroupForm,
    Level,
    Count,
    TooManyTargets,
    Corners,
    OnlyFor { option: &'static str, kind: SheetKind },
    NoTargets { rules: String },
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GroupForm => f.write_str("write it as in Red=easy or Red=easy:6"),
            Self::Level => f.write_str("the level is easy, medium or hard"),
            Self::Count => write!(f, "a sheet has from 1 to {MAX_QUESTIONS} questions"),
            Self::TooManyTargets => write!(f, "a sheet has at most {MAX_QUESTIONS} questions"),
            Self::Corners => {
                write!(f, "corners are whole numbers from 0 to {}", Square::MAX_CORNER)
            }
            Self::OnlyFor { option, kind } => write!(f, "only the kind `{kind}` takes {option}"),
            Self::NoTargets { rules } => {
                write!(f, "the `{}` rules name no targets", excerpt(rules))
            }
        }
    }
}

impl std::error::Error for PlanError {}

impl From<PlanError> for Diagnostic {
    fn from(error: PlanError) -> Self {
        let help = match &error {
            PlanError::TooManyTargets => "give a count, to draw that many of these targets",
            PlanError::Corners => "write a range such as 1..20, or a list such as 10,20,30,40,50",
            PlanError::OnlyFor { .. } => "leave it out, or ask for that kind of sheet",
            PlanError::NoTargets { .. } => "give the targets to draw from, such as 1..20",
            _ => return Self::usage(error.to_string()),
        };
        Self::usage(error.to_string()).with_help(help)
    }
}

impl FromStr for GroupLevel {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Self, PlanError> {
        let (name, level) = text.rsplit_once('=').ok_or(PlanError::GroupForm)?;
        let (level, count) =
            level.split_once(':').map_or((level, None), |(it, count)| (it, Some(count)));
        let difficulty = Difficulty::from_str(level.trim(), true).map_err(|_| PlanError::Level)?;
        let count = count.map(|it| it.trim().parse().map_err(|_| PlanError::Count)).transpose()?;
        Ok(Self { name: name.trim().to_owned(), difficulty, count })
    }
}

impl GroupLevel {
    pub fn is_for(&self, group: &str) -> bool {
        name_key(&self.name) == name_key(group)
    }
}

impl Plan {
    /// A pageful of medium questions for everyone.
    pub fn of_kind(kind: SheetKind) -> Self {
        let (difficulty, groups) = (Difficulty::Medium, Vec::new());
        Self {
            kind,
            also: Vec::new(),
            skills: Vec::new(),
            test: false,
            replacements: Vec::new(),
            difficulty,
            count: None,
            targets: None,
            corners: None,
            trap: None,
            versions: None,
            groups,
        }
    }

    /// The level of a group. One called `easy`, `medium` or `hard` needs no other word.
    pub fn level_of(&self, group: &str) -> GroupLevel {
        let chosen = self.groups.iter().rfind(|level| level.is_for(group));
        let named = || Difficulty::from_str(group, true).unwrap_or(self.difficulty);
        GroupLevel {
            name: group.to_owned(),
            difficulty: chosen.map_or_else(named, |level| level.difficulty),
            count: chosen.and_then(|level| level.count).or(self.count),
        }
    }

    /// The sheets of the `wanted` ones among `pupils`. Each different sheet of the class has the
    /// next seed, so a pupil's sheet does not depend on who else is wanted.
    pub fn sheets(
        &self,
        pupils: &[&Pupil],
        wanted: Range<usize>,
        seed: u64,
        has_example: bool,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<ClassSet, Diagnostic> {
        let (versions, places) = self.versions_for(pupils)?;
        let (pupils, places) = (&pupils[wanted.clone()], &places[wanted]);
        let (first, last) = places
            .iter()
            .fold((versions.len(), 0), |(first, last), &at| (first.min(at), last.max(at)));
        let recipients = versions.get(first..=last).unwrap_or_default();
        let set =
            self.generate(recipients, seed.wrapping_add(first as u64), has_example, rules, budget)?;
        let sheet = |(pupil, &at): (&&Pupil, &usize)| {
            let mut sheet: Worksheet = set.sheets[at - first].clone();
            pupil.name_on_paper().clone_into(&mut sheet.recipient.name);
            sheet
        };
        Ok(ClassSet {
            sheets: pupils.iter().zip(places).map(sheet).collect(),
            notices: set.notices.clone(),
        })
    }

    /// A sheet for each of `recipients`, with the teacher's changes made.
    pub(super) fn generate(
        &self,
        recipients: &[Recipient],
        seed: u64,
        has_example: bool,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<ClassSet, Diagnostic> {
        let options = SheetOptions { has_example, ..self.options(seed, rules)? };
        let mut set = options.generate(rules, recipients, budget)?;
        for sheet in &mut set.sheets {
            sheet.replace(&self.replacements, &options, rules, budget)?;
            if self.test {
                sheet.set_as_test();
            }
        }
        Ok(set)
    }

    /// The different sheets that are needed, and the place among them of each pupil's.
    fn versions_for(&self, pupils: &[&Pupil]) -> Result<(Vec<Recipient>, Vec<usize>), PlanError> {
        let (mut versions, mut places) = (Vec::new(), Vec::new());
        let mut dealt: HashMap<_, Vec<usize>> = HashMap::new();
        for pupil in pupils {
            let GroupLevel { difficulty, count, .. } = self.level_of(&pupil.group);
            if count.is_some_and(|count| !(1..=MAX_QUESTIONS).contains(&count)) {
                return Err(PlanError::Count);
            }
            let earlier = dealt.entry((difficulty as u8, count)).or_default();
            let repeated = self.versions.and_then(|most| earlier.len().checked_sub(most.max(1)));
            let place = repeated.map_or(versions.len(), |at| earlier[at]);
            if repeated.is_none() {
                versions.push(Recipient { difficulty, count, ..Recipient::default() });
            }
            earlier.push(place);
            places.push(place);
        }
        Ok((versions, places))
    }

    pub(super) fn options(&self, seed: u64, rules: &RuleSet) -> Result<SheetOptions, Diagnostic> {
        for (option, is_given, kind) in [
            ("targets", self.targets.is_some(), SheetKind::Make),
            ("corners", self.corners.is_some(), SheetKind::Ducci),
            ("a trap", self.trap.is_some(), SheetKind::Evaluate),
        ] {
            if is_given && self.kind != kind && !self.also.contains(&kind) {
                return Err(PlanError::OnlyFor { option, kind }.into());
            }
        }
        Ok(SheetOptions {
            kind: self.kind,
            more_kinds: self.also.clone(),
            skills: self.skills.clone(),
            seed,
            targets: self.chosen_targets(rules)?,
            corners: self.corners.as_deref().map(read_corners).transpose()?,
            trap: self.trap.map(|trap| match trap {
                Trap::LeftToRight => Misconception::LeftToRight,
                Trap::MultiplyFirst => Misconception::MultiplyFirst,
                Trap::AddFirst => Misconception::AddFirst,
            }),
            has_example: false,
        })
    }

    /// `None` for those of the rules, which must then have some.
    fn chosen_targets(&self, rules: &RuleSet) -> Result<Option<Vec<Rational>>, Diagnostic> {
        let Some(list) = &self.targets else {
            let needs_some = self.kind == SheetKind::Make && rules.targets.is_empty();
            return if needs_some {
                Err(PlanError::NoTargets { rules: rules.name.clone() }.into())
            } else {
                Ok(None)
            };
        };
        let targets = list.replace(" to ", "..").parse::<Targets>()?.to_vec();
        let has_counts = self.count.is_some()
            || !self.groups.is_empty() && self.groups.iter().all(|it| it.count.is_some());
        if targets.len() > MAX_QUESTIONS && !has_counts {
            return Err(PlanError::TooManyTargets.into());
        }
        Ok(Some(targets))
    }
}

fn read_corners(list: &str) -> Result<Vec<u32>, PlanError> {
    let corner = |number: &Rational| {
        let whole = u32::try_from(number.numerator()).ok();
        whole.filter(|&whole| number.is_int() && whole <= Square::MAX_CORNER)
    };
    let numbers = list.trim().parse::<Targets>().ok().filter(|numbers| !numbers.is_empty());
    numbers
        .and_then(|numbers| numbers.to_vec().iter().map(corner).collect())
        .ok_or(PlanError::Corners)
}
