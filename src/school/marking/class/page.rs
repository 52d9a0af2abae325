//! Sheets with the files that they came from, and whose work each is where it does not say.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::school::marking::{
    sheet::{Author, Notice, Role, Sheet, is_generic, is_name},
    words::{has_digit, has_word, words},
};

/// What standard input is called among files.
pub(crate) const STANDARD_INPUT: &str = "-";

/// The sheet that an answer came from.
#[derive(Debug)]
pub(crate) struct SheetOrigin {
    pub file: String,
    /// Only for a workbook with answers on several tabs.
    pub tab: Option<String>,
    /// Both, as messages name it.
    pub place: String,
}

impl SheetOrigin {
    pub fn new(path: &Path, tab: Option<String>) -> Self {
        let file = path.display().to_string();
        let place = tab.as_ref().map_or_else(|| file.clone(), |tab| format!("{file}[{tab}]"));
        Self { file, tab, place }
    }
}

/// A file that has been read: a text, or the tabs of a workbook with their names.
pub(crate) struct File {
    pub path: PathBuf,
    pub sheets: Vec<(Option<String>, Sheet)>,
}

#[derive(Debug)]
pub(crate) struct SheetPage {
    pub origin: Arc<SheetOrigin>,
    /// The author of the answers that name none.
    pub owner: Arc<str>,
    /// Pages with the same number were handed in together: one workbook, or one pupil's folder.
    pub batch: usize,
    pub sheet: Sheet,
}

/// The sheets of `files`, each with its owner.
pub(crate) fn pages(files: Vec<File>) -> Vec<SheetPage> {
    let paths: Vec<&Path> = files.iter().map(|file| file.path.as_path()).collect();
    let owners = owners(&paths);
    // What stands in several files is more likely a title than a name.
    let mut seen: HashMap<String, HashSet<usize>> = HashMap::new();
    for (file, (_, batch)) in files.iter().zip(&owners) {
        for (tab, sheet) in &file.sheets {
            for name in tab.as_deref().into_iter().chain(only_guess(sheet)) {
                seen.entry(name.to_owned()).or_default().insert(*batch);
            }
        }
    }
    let is_title = |name: &str| seen.get(name).is_some_and(|batches| batches.len() > 1);
    let mut pages = Vec::new();
    for (File { path, sheets }, (owner, batch)) in files.into_iter().zip(owners) {
        let is_divided = sheets.iter().filter(|(_, sheet)| !sheet.answers.is_empty()).count() > 1;
        for (tab, mut sheet) in sheets {
            let tab = tab.filter(|_| is_divided);
            let owner: Arc<str> = match tab.as_deref().filter(|tab| !is_default_tab(tab)) {
                None => owner.as_str().into(),
                // Either the tab or the file may be the pupil's, so neither is merged with another.
                Some(tab) if is_title(tab) && !is_generic(&owner) => {
                    format!("{owner} ({tab})").into()
                }
                Some(tab) => tab.into(),
            };
            // A lone name gives way to that of a file which is plainly named after a pupil.
            let yields = only_guess(&sheet).is_some_and(|name| is_title(name) || is_name(&owner));
            settle_guesses(&mut sheet, yields);
            pages.push(SheetPage {
                origin: Arc::new(SheetOrigin::new(&path, tab)),
                owner,
                batch,
                sheet,
            });
        }
    }
    pages
}

/// The name that `sheet` gives to all of its answers, if that was only guessed.
fn only_guess(sheet: &Sheet) -> Option<&str> {
    let mut authors =
        sheet.answers.iter().map(|answer| &answer.author).filter(|one| one.name.is_some());
    let first = authors.next().filter(|first| first.is_guess)?;
    first.name.as_deref().filter(|_| authors.all(|other| other == first))
}

fn settle_guesses(sheet: &mut Sheet, are_titles: bool) {
    let mut told = HashSet::new();
    for answer in sheet.answers.iter_mut().filter(|answer| answer.author.is_guess) {
        if are_titles {
            answer.author = Author::default();
        } else if let Some(name) =
            answer.author.name.as_ref().filter(|name| told.insert(Arc::clone(name)))
        {
            sheet.notices.push((answer.line, Notice::NameFromLine(name.to_string())));
        }
    }
    if are_titles {
        let names = sheet.cells.iter_mut().filter(|cell| cell.role == Role::Name);
        names.for_each(|cell| cell.role = Role::Heading);
    }
}

/// In every language, a spreadsheet names a new tab with a word and a number.
fn is_default_tab(tab: &str) -> bool {
    const SPACED: &str =
        "ark arkusz blad feuille foglio folha full hoja list página sayfa tabellenblatt лист";
    let word = tab.trim_end_matches(|c: char| c.is_numeric());
    let is_numbered = word.len() < tab.len() && !has_word("p player pupil s student team", word);
    is_numbered && (word.chars().all(char::is_alphabetic) || has_word(SPACED, word))
        || is_generic(tab) && words(tab).any(|word| word.len() > 1)
}

/// Whose a file is, by its path.
struct Owner<'a> {
    name: String,
    /// The file or folder that gives the name.
    source: &'a Path,
    /// The pupil's number in Moodle or Canvas.
    number: Option<&'a str>,
}

/// Whose work each file is, and the number of the first file that was handed in with it.
fn owners(paths: &[&Path]) -> Vec<(String, usize)> {
    let mut sizes: HashMap<Option<&Path>, usize> = HashMap::new();
    paths.iter().for_each(|path| *sizes.entry(path.parent()).or_default() += 1);
    let found: Vec<Owner> = paths.iter().map(|path| owner(path, &sizes)).collect();
    let mut places: HashMap<&str, HashSet<_>> = HashMap::new();
    for Owner { name, source, number } in &found {
        places.entry(name).or_default().insert((source.parent(), number));
    }
    let mut batches = HashMap::new();
    let named = found.iter().enumerate().map(|(index, Owner { name, source, number })| {
        // Namesakes are told apart by their numbers, or by their folders.
        let name = match number {
            _ if places[name.as_str()].len() == 1 => name.clone(),
            Some(number) => format!("{name} ({number})"),
            None => source.with_file_name(name).display().to_string(),
        };
        let batch = if number.is_some() { source.parent() } else { Some(*source) };
        (name, *batches.entry((batch, number)).or_insert(index))
    });
    named.collect()
}

/// `sizes` has the number of sheets in each folder.
fn owner<'a>(path: &'a Path, sizes: &HashMap<Option<&Path>, usize>) -> Owner<'a> {
    let name_of = |path: &'a Path| path.file_name().and_then(|name| name.to_str());
    // Moodle's downloads are named as `Ann Lee_101_assignsubmission_file`.
    let moodle = |source: &'a Path| {
        let (name, number) =
            name_of(source)?.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
        Some(Owner { name: name.to_owned(), source, number: Some(number) })
    };
    // Canvas's are named as `leeann_3401_20801_homework.txt`, with `LATE` after the name if it is.
    let canvas = || {
        let mut parts = name_of(path)?.split('_').filter(|&part| part != "LATE");
        let [name, number, file, _] = [parts.next()?, parts.next()?, parts.next()?, parts.next()?];
        let is_id = |part: &str| part.len() > 2 && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_canvas = name.chars().all(char::is_lowercase) && is_id(number);
        (is_canvas && (is_id(file) || file == "text")).then(|| Owner {
            name: name.to_owned(),
            source: path,
            number: Some(number),
        })
    };
    if let Some(owner) = path.ancestors().find_map(moodle).or_else(canvas) {
        return owner;
    }
    let stem = path.file_stem().unwrap_or_default().display().to_string();
    let is_anyones = is_generic(&stem) && stem.chars().count() > 1;
    let is_alone = sizes[&path.parent()] == 1;
    let is_pupil = |name: &str| {
        if is_name(name) {
            return is_anyones || is_alone;
        }
        !is_generic(name) && (is_anyones || is_alone && !is_name(&stem) && !has_digit(name))
    };
    let folders = path.ancestors().skip(1).take(if is_anyones { 2 } else { 1 });
    let folder = folders
        .filter_map(|folder| Some((name_of(folder)?, folder)))
        .find(|(name, _)| is_pupil(name));
    // One folder that holds every sheet is the class's.
    let is_shared = |folder: &Path| {
        sizes.keys().all(|other| other.is_some_and(|other| other.starts_with(folder)))
    };
    let (name, source) = match folder.filter(|(_, folder)| !is_shared(folder)) {
        _ if path == Path::new(STANDARD_INPUT) => ("input".to_owned(), path),
        Some((name, folder)) => (name.to_owned(), folder),
        None => (stem, path),
    };
    Owner { name, source, number: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_belongs_to_its_name_or_its_folder_and_namesakes_stay_apart() {
        for (paths, names) in [
            ("in/Ann.txt,in/Bo.txt,-", "Ann,Bo,input"),
            ("in/Ann/homework.txt,in/Ann/page 2.txt,in/bo/Untitled.txt", "Ann,Ann,bo"),
            ("in/Ann Lee/Fractions.txt,in/Bo/Fractions.txt", "Ann Lee,Bo"),
            ("in/Ann/week 1/work.txt,in/Bo/week 1/work.txt", "Ann,Bo"),
            ("Oak/ann.txt,Oak/bo.txt,Elm/cy.txt,Elm/ann.txt", "Oak/ann,bo,cy,Elm/ann"),
            (
                "al_101_900_a.txt,al_LATE_101_901_b.txt,al_102_text_c.html",
                "al (101),al (101),al (102)",
            ),
            ("Oak/scan1.txt,Oak/scan2.txt", "scan1,scan2"),
            ("Oak/week 1/scan1.txt,Oak/week 2/scan2.txt", "scan1,scan2"),
            ("A_1_assignsubmission_file/x.txt,B_2_assignsubmission_file_x.txt", "A,B"),
            ("A_1_assignsubmission_file/x.txt,A_2_assignsubmission_file/x.txt", "A (1),A (2)"),
        ] {
            let found = owners(&paths.split(',').map(Path::new).collect::<Vec<_>>());
            let found: Vec<_> =
                found.into_iter().map(|(name, _)| name.replace('\\', "/")).collect();
            assert_eq!(found.join(","), names);
        }
    }

    #[test]
    fn a_new_tab_has_no_pupils_name_in_any_language() {
        for tab in
            ["Sheet1", "Feuil1", "Hoja 1", "Tabelle2", "Лист1", "工作表1", "Form Responses 1"]
        {
            assert!(is_default_tab(tab), "{tab}");
        }
        for tab in ["Ann", "Pupil 1", "A"] {
            assert!(!is_default_tab(tab), "{tab}");
        }
    }
}
