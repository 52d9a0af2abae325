//! The options of `worksheet` that set work for a class.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::{
    app::{command::Context, output::Failure, storage::class::AssignmentFile},
    lang::diagnostic::{Diagnostic, excerpt, listed},
    school::{
        classroom::{Assignment, PupilSheet, Roster},
        teach::worksheet::{Difficulty, Recipient, Worksheet},
    },
};

const MAX_QUESTIONS: usize = 500;

#[derive(Debug, clap::Args)]
pub(crate) struct ClassOptions {
    /// A sheet for each pupil in this list of names, or table with name, email, group and also
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pupils", "copies"])]
    roster: Option<PathBuf>,
    /// A group's difficulty, and after a colon its number of questions, as in Red=easy:6
    #[arg(long, value_name = "NAME=LEVEL", requires = "roster", value_parser = GroupLevel::parse)]
    group: Vec<GroupLevel>,
    /// Also write the assignment, which `check` marks under and `markbook` reads
    #[arg(long, value_name = "FILE", requires = "roster")]
    save: Option<PathBuf>,
}

#[derive(Clone, Debug)]
struct GroupLevel {
    name: String,
    difficulty: Difficulty,
    count: Option<usize>,
}

impl GroupLevel {
    fn parse(text: &str) -> Result<Self, String> {
        let (name, level) = text.rsplit_once('=').ok_or("write it as in Red=easy or Red=easy:6")?;
        let (level, count) =
            level.split_once(':').map_or((level, None), |(it, count)| (it, Some(count)));
        let difficulty = Difficulty::from_str(level.trim(), true)
            .map_err(|_| "the level is easy, medium or hard")?;
        let read = |count: &str| {
            let count =
                count.trim().parse().ok().filter(|count| (1..=MAX_QUESTIONS).contains(count));
            count.ok_or(format!("a sheet has from 1 to {MAX_QUESTIONS} questions"))
        };
        Ok(Self { name: name.trim().to_owned(), difficulty, count: count.map(read).transpose()? })
    }

    fn is_for(&self, group: &str) -> bool {
        self.name.to_lowercase() == group.to_lowercase()
    }
}

/// A roster, with what was asked for it.
pub(crate) struct Class<'a> {
    options: &'a ClassOptions,
    roster: Roster,
}

impl ClassOptions {
    /// `None` without a roster.
    pub fn read(&self, context: &mut Context<'_>) -> Result<Option<Class<'_>>, Failure> {
        let Some(path) = &self.roster else { return Ok(None) };
        let roster = context.read_files(|files| files.read_roster(&files.locate(path)))?;
        let groups = roster.groups();
        if let Some(level) =
            self.group.iter().find(|it| !groups.iter().any(|group| it.is_for(group)))
        {
            let help = match groups.is_empty() {
                true => "give the roster a column headed `group`".to_owned(),
                false => format!("its groups are {}", excerpt(&listed(&groups, "and"))),
            };
            let message = format!("the roster has no group `{}`", excerpt(&level.name));
            return Err(Diagnostic::usage(message).with_help(help).into());
        }
        Ok(Some(Class { options: self, roster }))
    }
}

impl Class<'_> {
    /// Whom each sheet is for. `difficulty` and `count` hold where a pupil's group says nothing else.
    pub fn recipients(&self, difficulty: Difficulty, count: Option<usize>) -> Vec<Recipient> {
        let recipients = self.roster.pupils.iter().map(|pupil| {
            let level = self.options.group.iter().rfind(|level| level.is_for(&pupil.group));
            let named = || Difficulty::from_str(&pupil.group, true).unwrap_or(difficulty);
            Recipient {
                name: pupil.name.clone(),
                difficulty: level.map_or_else(named, |level| level.difficulty),
                count: level.and_then(|level| level.count).or(count),
            }
        });
        recipients.collect()
    }

    /// Writes the assignment, if that was asked for. With no `title`, it is called as its file is.
    /// The sheets themselves are to be written to `printed`.
    pub fn save(
        &self,
        title: Option<&str>,
        sheets: &[Worksheet],
        printed: Option<&Path>,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        let (Some(path), Some(first)) = (&self.options.save, sheets.first()) else { return Ok(()) };
        if printed
            .is_some_and(|printed| context.host.resolve(printed) == context.host.resolve(path))
        {
            return Err(Diagnostic::usage("--save and --output name the same file")
                .with_help("the assignment needs a file of its own, such as week1.toml")
                .into());
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let pupils = self.roster.pupils.iter().cloned().zip(sheets);
        let sheets = pupils.map(|(pupil, sheet)| PupilSheet::new(pupil, sheet)).collect();
        let assignment =
            Assignment::new(title.unwrap_or(&stem), first.kind, context.rules(), sheets);
        AssignmentFile::at(context.host, path).create(assignment, &context.budget)?;
        context.note(&format!("wrote the assignment {}", path.display()))
    }
}
