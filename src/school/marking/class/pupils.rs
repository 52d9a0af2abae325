//! One name for each pupil, and which of a pupil's submissions count.

use std::{collections::HashMap, sync::Arc};

use unicode_normalization::UnicodeNormalization;

use super::page::SheetPage;
use crate::school::marking::sheet::{Notice, Sent, in_order};

/// What counts where a pupil has handed in more than once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Submission {
    /// Only the first, by its time or its attempt
    First,
    /// Only the last
    Last,
    /// All are marked, and the best answer for each target counts
    #[default]
    Best,
}

/// One pupil's name is the same in any letter case, spacing and form of its accents.
fn identity(name: &str) -> String {
    let folded: String = name.nfkc().flat_map(char::to_lowercase).collect();
    folded.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name and an address, as they were written.
type Signature = (Arc<str>, Option<Arc<str>>);

/// Gives every answer its pupil's one name, and tells of each merging and parting of names.
pub(crate) fn name_pupils(pages: &mut [SheetPage]) {
    // The first spelling of each name, and the first address seen with it.
    let mut pupils: HashMap<String, (Arc<str>, Option<String>)> = HashMap::new();
    let mut known: HashMap<Signature, Arc<str>> = HashMap::new();
    for SheetPage { owner, sheet, .. } in pages {
        for answer in &mut sheet.answers {
            let written = (
                answer.author.name.take().unwrap_or_else(|| Arc::clone(owner)),
                answer.author.address.clone(),
            );
            let name = known.entry(written).or_insert_with_key(|(written, address)| {
                let spelling: String = written.nfc().collect();
                let (name, first) = pupils
                    .entry(identity(written))
                    .or_insert_with(|| (spelling.as_str().into(), None));
                let address = address.as_deref().map(str::to_lowercase);
                let mut tell = |notice| sheet.notices.push((answer.line, notice));
                if let Some(address) = address
                    .filter(|address| first.get_or_insert_with(|| address.clone()) != address)
                {
                    tell(Notice::Namesakes(name.to_string()));
                    return format!("{name} ({address})").into();
                }
                if **name != *spelling {
                    tell(Notice::OnePupil(name.to_string(), spelling));
                }
                Arc::clone(name)
            });
            answer.author.name = Some(Arc::clone(name));
        }
    }
}

/// Tells of each second submission, and leaves out those that do not count. Every answer must
/// have its pupil's name.
pub(crate) fn choose_submissions(pages: &mut [SheetPage], choice: Submission) {
    let mut submissions: HashMap<Arc<str>, Vec<(usize, Sent)>> = HashMap::new();
    for SheetPage { batch, sheet, .. } in &mut *pages {
        for answer in sheet.answers.iter().filter(|answer| !answer.is_blank()) {
            let Some(name) = &answer.author.name else { continue };
            let (all, this) =
                (submissions.entry(Arc::clone(name)).or_default(), (*batch, answer.submission));
            if !all.iter().rev().any(|known| *known == this) {
                sheet.notices.extend(
                    all.first().map(|_| (answer.line, Notice::SecondSubmission(name.to_string()))),
                );
                all.push(this);
            }
        }
    }
    submissions.values_mut().for_each(|all| in_order(all, |&(_, sent)| sent));
    for SheetPage { batch, sheet, .. } in pages {
        sheet.answers.retain(|answer| {
            let all = answer.author.name.as_ref().and_then(|name| submissions.get(name));
            let chosen = match choice {
                Submission::First => all.and_then(|all| all.first()),
                Submission::Last => all.and_then(|all| all.last()),
                Submission::Best => None,
            };
            answer.is_blank() || chosen.is_none_or(|chosen| *chosen == (*batch, answer.submission))
        });
    }
}
