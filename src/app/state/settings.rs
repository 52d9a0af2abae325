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
        rules::{Overrides, Preset, RuleSet},
        syntax::{Dialect, Names, Notation, Reader},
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

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The preset or rule file, before the overrides.
    base: Arc<RuleSet>,
    pub overrides: Overrides,
    /// The rules in force.
    pub rules: Arc<RuleSet>,
    /// That of the rules, kept since every line needs it.
    dialect: Dialect,
    pub notation: Notation,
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
            base: Arc::clone(&rules),
            overrides: Overrides::default(),
            dialect: rules.dialect(),
            rules,
            notation: config.notation.unwrap_or_default(),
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
    fn changed(self, options: &Options, base: Option<RuleSet>) -> Result<Self, Diagnostic> {
        let base = base.map_or(self.base, Arc::new);
        let overrides = options.overrides()?.over(&self.overrides);
        let rules = Arc::new(overrides.applied_to(RuleSet::clone(&base)));
        Ok(Self {
            dialect: rules.dialect(),
            rules,
            base,
            overrides,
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
        })
    }

    /// Starts afresh from `base`, with only the overrides that `options` give.
    pub fn switched(&self, base: RuleSet, options: &Options) -> Result<Self, Diagnostic> {
        let overrides = options.overrides()?;
        Self { overrides, ..self.clone() }.changed(&Options::default(), Some(base))
    }

    pub fn reader<'a>(&self, names: &'a Names) -> Reader<'a> {
        Reader { dialect: self.dialect, notation: self.notation, names }
    }
}
