//! A player's own rule sets. A board goes by the name of its rules, so no two sets share one.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::title;
use crate::{
    app::{
        page::{Bytes, Page, PageCall, Problem, RuleSource},
        storage::{Player, Shelf, Stored, decode},
    },
    lang::{
        diagnostic::{Diagnostic, Message, excerpt},
        rules::{Loader, PRESETS, RuleSet},
    },
};

/// What a preset is called once it has been changed, so that it has a board of its own.
const OWN_NAME: &str = "House rules";

fn shelf(page: &Page) -> Result<Shelf<'_>, Problem> {
    Ok(Shelf::rules(&page.host, page.player()?.folder()))
}

pub(super) fn source(rules: &RuleSet) -> RuleSource {
    RuleSource { name: rules.name.clone(), text: Some(rules.as_rule_file()) }
}

/// Adds `rules` to `shelf`. If other rules there have their name, they get the next free one.
pub(crate) fn keep(
    rules: RuleSet,
    shelf: &Shelf<'_>,
    loader: Loader,
) -> Result<RuleSet, Diagnostic> {
    let is_same = |name: &str, text: &str| {
        let held = loader.read(name, text);
        held.is_ok_and(|held| RuleSet { name: rules.name.clone(), ..held } == rules)
    };
    let rules = RuleSet { name: shelf.free_name(&rules.name, &is_same)?, ..rules };
    shelf.write(&rules.name, &rules.as_rule_file())?;
    Ok(rules)
}

/// Stores a change to the rules in force. It replaces them only if they are the player's own.
pub(super) fn keep_changed(mut rules: RuleSet, page: &Page) -> Result<RuleSource, Problem> {
    let (shelf, old) = (shelf(page)?, &*page.rules());
    let held = shelf.read(&old.name)?.and_then(|text| page.loader().read(&old.name, &text).ok());
    let (is_preset, is_renamed) = (page.setup.rules.text.is_none(), rules.name != old.name);
    let is_own = !is_preset && held.as_ref() == Some(old);
    if is_preset && rules.description == old.description {
        rules.description.clear();
    }
    if is_renamed {
        let is_same_file = is_own && shelf.path(&rules.name)? == shelf.path(&old.name)?;
        let is_taken = PRESETS.iter().any(|preset| preset.name == rules.name.to_lowercase())
            || !is_same_file && shelf.read(&rules.name)?.is_some();
        if is_taken {
            let message = format!("There are rules called {} already.", excerpt(&rules.name));
            return Err(Problem::new(message).with_help("Give these another name."));
        }
    } else if !is_own {
        let name = if is_preset { OWN_NAME } else { &old.name };
        rules.name = shelf.free_name(name, &|_, _| false)?;
    }
    if rules.name != old.name && (is_renamed || !is_preset) {
        copy_boards(old, &rules.name, page)?;
    }
    if is_own && is_renamed {
        shelf.remove(&old.name)?;
    }
    shelf.write(&rules.name, &rules.as_rule_file())?;
    Ok(source(&rules))
}

/// Everyone who has played under `rules` in this browser finds their board under the new name.
fn copy_boards(rules: &RuleSet, name: &str, page: &Page) -> Result<(), Diagnostic> {
    let renamed = RuleSet { name: name.to_owned(), ..rules.clone() };
    for player in Player::all(&page.host)? {
        let board = player.board(rules).load()?;
        if board != Default::default() {
            player.board(&renamed).update(&page.budget(), |held| {
                held.merge(board);
                Ok(())
            })?;
        }
    }
    Ok(())
}

#[derive(Deserialize, TS)]
pub(crate) struct ListRules {}

#[derive(Serialize, TS)]
pub(crate) struct RuleSets {
    presets: Vec<ListedRules>,
    own: Vec<ListedRules>,
}

#[derive(Serialize, TS)]
struct ListedRules {
    source: RuleSource,
    title: String,
    description: Message,
}

impl PageCall for ListRules {
    type Reply = RuleSets;

    fn call(self, page: &mut Page) -> Result<RuleSets, Problem> {
        let (shelf, mut presets, mut own) = (shelf(page)?, Vec::new(), Vec::new());
        for preset in PRESETS {
            let rules = page.loader().preset(preset.name)?;
            let source = RuleSource { name: rules.name.clone(), text: None };
            presets.push(ListedRules {
                source,
                title: title(&rules),
                description: rules.description.into(),
            });
        }
        for name in shelf.names()? {
            let text = shelf.read(&name)?;
            // Rules that cannot be read are listed too. Choosing them says what is wrong.
            let name = page
                .loader()
                .read(&name, text.as_deref().unwrap_or_default())
                .map_or(name, |it| it.name);
            let (title, description) = (name.clone(), "Your own rules".into());
            own.push(ListedRules { source: RuleSource { name, text }, title, description });
        }
        Ok(RuleSets { presets, own })
    }
}

/// Adds the rules of a link to the player's own, and gives them as they are kept.
#[derive(Deserialize, TS)]
pub(crate) struct KeepRules {
    pub rules: RuleSource,
}

impl PageCall for KeepRules {
    type Reply = RuleSource;

    fn call(self, page: &mut Page) -> Result<RuleSource, Problem> {
        let rules = page.load_rules(&self.rules)?;
        if page.loader().preset(&rules.name).is_ok_and(|preset| preset == rules) {
            return Ok(RuleSource { name: rules.name, text: None });
        }
        Ok(source(&keep(rules, &shelf(page)?, page.loader())?))
    }
}

/// Like [`KeepRules`], for a file that the user has opened.
#[derive(Deserialize, TS)]
pub(crate) struct OpenRules {
    name: String,
    bytes: Bytes,
}

impl PageCall for OpenRules {
    type Reply = RuleSource;

    fn call(self, page: &mut Page) -> Result<RuleSource, Problem> {
        let path = Path::new(&self.name);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let text = Some(decode(&self.bytes.0, path, None)?.text);
        KeepRules { rules: RuleSource { name, text } }.call(page)
    }
}

/// Their board stays, and is there again if the rules come back.
#[derive(Deserialize, TS)]
pub(crate) struct RemoveRules {
    name: String,
}

impl PageCall for RemoveRules {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        Ok(shelf(page)?.remove(&self.name)?)
    }
}
