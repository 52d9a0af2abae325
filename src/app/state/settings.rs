//! The value of every option, from the configuration, the shell and `:set`.

use std::{borrow::Cow, sync::Arc, time::Duration};

use super::Options;
use crate::{
    app::{
        output::Appearance,
        storage::{Config, Encoding, Files},
    },
    lang::{
        diagnostic::Diagnostic,
        rules::{Loader, Overrides, Preset, RuleSet},
        syntax::{Dialect, Names, Notation, Reader, Region},
    },
};

/// A preset or a file of rules, with its text.
pub(crate) struct RuleFile {
    pub rules: RuleSet,
    pub text: Cow<'static, str>,
}

impl RuleFile {
    /// The preset called `name`, or else the file of that name.
    pub fn find(name: &str, files: &mut Files<'_>) -> Result<Self, Diagnostic> {
        let loader = files.loader();
        match Preset::named(name) {
            Ok(preset) => Ok(Self { rules: loader.preset(name)?, text: preset.text.into() }),
            Err(unknown) if !files.is_file_name(name) => Err(unknown),
            Err(_) => {
                let path = files.locate(name);
                let text = files.read_toml(&path)?;
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let rules =
                    loader.read(&stem, &text).map_err(|error| error.in_document(name, &text))?;
                Ok(Self { rules, text: text.into() })
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum RuleChange {
    Overrides(Overrides),
    /// A line of a rule file.
    Key(String),
}

impl RuleChange {
    fn applied_to(&self, rules: RuleSet, loader: Loader) -> Result<RuleSet, Diagnostic> {
        match self {
            Self::Overrides(overrides) => Ok(overrides.applied_to(rules)),
            Self::Key(line) => loader.amend(rules, line).map_err(|error| error.in_argument(line)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// What options have done to the preset or rule file, in order. Other `--rules` get it too.
    changes: Arc<Vec<RuleChange>>,
    /// The latest of each override among those changes.
    pub overrides: Overrides,
    loader: Loader,
    /// The rules in force.
    pub rules: Arc<RuleSet>,
    /// That of the rules, kept since every line needs it.
    dialect: Dialect,
    pub notation: Notation,
    pub region: Region,
    pub appearance: Appearance,
    pub player: Option<String>,
    /// 0 is one for each core.
    pub threads: usize,
    pub timeout: Option<Duration>,
    /// Of the files to read; `None` is a guess.
    pub encoding: Option<Encoding>,
}

impl Settings {
    /// From the configuration file, if there is one, and then `options`.
    pub fn configured(options: &Options, files: &mut Files<'_>) -> Result<Self, Diagnostic> {
        let folder = files.host.home().ok().map(|home| home.config);
        let config = folder.as_deref().map(|folder| Config::load(folder, files));
        let (config, folder) =
            (config.transpose()?.unwrap_or_default(), folder.unwrap_or_default());
        let file = match (&options.rules, &config.rules) {
            (None, Some(name)) => {
                let mut beside = Files { folder: Some(&folder), notes: Vec::new(), ..*files };
                let file = RuleFile::find(name, &mut beside);
                files.notes.append(&mut beside.notes);
                let mend = format!("mend `rules` in {}", folder.join(Config::FILE).display());
                file.map_err(
                    |why| if why.document().is_some() { why } else { why.with_help(mend) },
                )?
            }
            (name, _) => RuleFile::find(name.as_deref().unwrap_or("classic"), files)?,
        };
        let rules = Arc::new(file.rules);
        let configured = Self {
            changes: Arc::default(),
            loader: files.loader(),
            overrides: Overrides::default(),
            dialect: rules.dialect(),
            rules,
            notation: config.notation.unwrap_or_default(),
            region: config.region.unwrap_or_default(),
            appearance: Appearance {
                color: config.color.unwrap_or_default(),
                charset: config.charset.unwrap_or_default(),
                ..Appearance::default()
            },
            player: config.player,
            threads: 0,
            timeout: None,
            encoding: None,
        };
        configured.changed(options, None)
    }

    /// These settings, as changed by `options`.
    pub fn with_options(
        self,
        options: &Options,
        files: &mut Files<'_>,
    ) -> Result<Self, Diagnostic> {
        files.encoding = options.encoding.or(self.encoding);
        let file = options.rules.as_deref().map(|name| RuleFile::find(name, files)).transpose()?;
        self.changed(options, file.map(|file| file.rules))
    }

    /// `base` is what `options.rules` names.
    fn changed(mut self, options: &Options, base: Option<RuleSet>) -> Result<Self, Diagnostic> {
        if let Some(base) = base {
            let apply = |rules, change: &RuleChange| change.applied_to(rules, self.loader);
            self.rules = Arc::new(self.changes.iter().try_fold(base, apply)?);
        }
        for line in options.rule_keys()? {
            self.change_rules(RuleChange::Key(line))?;
        }
        let overrides = options.overrides()?;
        if overrides != Overrides::default() {
            self.overrides = overrides.clone().over(&self.overrides);
            self.change_rules(RuleChange::Overrides(overrides))?;
        }
        self.set_region(options.region.unwrap_or(self.region));
        Ok(Self {
            notation: options.notation.unwrap_or(self.notation),
            appearance: Appearance {
                format: options.format.unwrap_or(self.appearance.format),
                color: options.color.unwrap_or(self.appearance.color),
                charset: options.charset.unwrap_or(self.appearance.charset),
            },
            player: options.player.clone().or(self.player).filter(|name| !name.is_empty()),
            threads: options.threads.unwrap_or(self.threads),
            timeout: options.timeout.or(self.timeout).filter(|allowed| !allowed.is_zero()),
            encoding: options.encoding.or(self.encoding),
            ..self
        })
    }

    /// Changes the region of these settings, and of the program while they are in force.
    pub fn set_region(&mut self, region: Region) {
        region.make_current();
        if region != self.region {
            // Whoever has kept the dialect of the rules takes it again when they are replaced.
            self.rules = Arc::new(RuleSet::clone(&self.rules));
        }
        (self.region, self.dialect) = (region, self.rules.dialect());
    }

    fn change_rules(&mut self, mut change: RuleChange) -> Result<(), Diagnostic> {
        let changes = Arc::make_mut(&mut self.changes);
        // A loop that sets the digits at each pass must not make the list longer each time.
        if let (RuleChange::Overrides(new), Some(RuleChange::Overrides(last))) =
            (&change, changes.last())
        {
            change = RuleChange::Overrides(new.clone().over(last));
            changes.pop();
        }
        self.rules = Arc::new(change.applied_to(RuleSet::clone(&self.rules), self.loader)?);
        changes.retain(|earlier| *earlier != change);
        changes.push(change);
        Ok(())
    }

    /// The lines of a rule file that `--allow`, `--forbid` and `--with` have added, in order.
    pub fn added_keys(&self) -> impl Iterator<Item = &String> {
        self.changes.iter().filter_map(|change| match change {
            RuleChange::Key(line) => Some(line),
            RuleChange::Overrides(_) => None,
        })
    }

    /// Whether options have changed the preset or rule file.
    pub fn has_changed_rules(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Starts afresh from `base`, with only the changes that `options` give.
    pub fn switched(&self, base: RuleSet, options: &Options) -> Result<Self, Diagnostic> {
        let (changes, overrides) = Default::default();
        let fresh = Self { changes, overrides, ..self.clone() }.changed(options, Some(base))?;
        let Self { changes, overrides, rules, dialect, .. } = fresh;
        Ok(Self { changes, overrides, rules, dialect, ..self.clone() })
    }

    pub fn reader<'a>(&self, names: &'a Names) -> Reader<'a> {
        Reader { dialect: self.dialect, notation: self.notation, names }
    }
}
