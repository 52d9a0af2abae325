//! Classes to and from the teacher's own disk.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    error::TeacherError,
    folder::{ClassFolder, LIST, ROSTER, class_from_table, classes_folder},
};
use crate::{
    app::{
        class::store::{CLASS_BOARDS, is_list, read_assignment},
        host::Host,
        output::{Cell, Format, Table},
        page::{Bytes, Page, PageCall, Problem},
        render::TermStyle,
        storage::{Store, Stored, archive, decode, merged},
    },
    lang::{
        diagnostic::{Diagnostic, counted, excerpt},
        sort::sort,
    },
    school::classroom::{Assignment, Class, ClassBoard, Export, Roster},
};

/// In the order that they are imported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ClassFile {
    List,
    Roster,
    Assignment,
    Board,
}

impl ClassFile {
    fn at(path: &Path) -> Option<Self> {
        let is_hidden =
            path.iter().any(|part| part == "__MACOSX" || part.as_encoded_bytes().starts_with(b"."));
        match path.extension()?.to_str()? {
            _ if is_hidden => None,
            "toml" if path.parent()?.ends_with(CLASS_BOARDS) => Some(Self::Board),
            "toml" if is_list(path) => Some(Self::List),
            "toml" => Some(Self::Assignment),
            _ => path.ends_with(ROSTER).then_some(Self::Roster),
        }
    }
}

/// All that two versions of the file at `path` hold; `None` if it is no file of a class.
pub(crate) fn merge(path: &Path, one: &[u8], other: &[u8]) -> Option<Result<String, Diagnostic>> {
    Some(match ClassFile::at(path)? {
        ClassFile::Board => merged::<ClassBoard>(path, one, other),
        _ if !path.starts_with(classes_folder()) => return None,
        ClassFile::List => merged::<Class>(path, one, other),
        ClassFile::Assignment => merged::<Option<Assignment>>(path, one, other),
        ClassFile::Roster => return None,
    })
}

pub(super) fn roster_table(roster: &Roster) -> String {
    let mut table = Table::new("", Roster::HEADINGS);
    roster.rows().for_each(|row| table.push(row.map(Cell::Text)));
    table.render(Format::Csv, TermStyle::PLAIN) + "\n"
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct ExportState {
    /// When the class was last exported, such as `2027-01-31`.
    day: Option<String>,
    /// Whether it has homework, and has changed since then.
    is_due: bool,
}

impl ExportState {
    pub fn of(folder: &ClassFolder<'_>, class: &Class) -> Self {
        let is_saved =
            class.export.as_ref().is_some_and(|it| it.checksum == checksum(folder, class));
        let day = class.export.as_ref().map(|export| export.day.clone());
        Self { day, is_due: !is_saved && !folder.homework_names().is_empty() }
    }
}

/// Of all that an export holds.
fn checksum(folder: &ClassFolder<'_>, class: &Class) -> u32 {
    let mut unexported = class.clone();
    unexported.export = None;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(unexported.to_toml().as_bytes());
    work_files(folder).for_each(|(_, contents)| checksum.update(&contents));
    checksum.finalize()
}

/// The homework and the boards, by their paths within the folder.
fn work_files<'a>(folder: &'a ClassFolder<'_>) -> impl Iterator<Item = (PathBuf, Vec<u8>)> + 'a {
    folder.files().into_iter().filter_map(|path| {
        let name =
            path.strip_prefix(&folder.path).ok().filter(|it| *it != LIST && *it != ROSTER)?;
        Some((name.to_owned(), folder.contents(name)?))
    })
}

/// Gives the class's folder as a zip archive, which the shell can work in once it is unpacked.
#[derive(Deserialize, TS)]
pub(crate) struct ExportClass {
    class: String,
    /// Today, such as `2027-01-31`.
    day: String,
}

impl PageCall for ExportClass {
    type Reply = Bytes;

    fn call(self, page: &mut Page) -> Result<Bytes, Problem> {
        let folder = ClassFolder::open(&self.class, page)?;
        // A list that cannot be read is exported as it is.
        let class = folder.change_class(|class| {
            class.export = Some(Export { day: self.day, checksum: checksum(&folder, class) });
            Ok(class.clone())
        });
        let table = class.ok().map(|class| roster_table(&class.roster()).into_bytes());
        let lists = [(LIST, folder.contents(LIST)), (ROSTER, table)].into_iter();
        let lists = lists.filter_map(|(name, contents)| Some((PathBuf::from(name), contents?)));
        let in_folder =
            |(name, contents): (PathBuf, _)| (Path::new(&folder.name).join(name), contents);
        Ok(Bytes(archive::pack(lists.chain(work_files(&folder)).map(in_folder))?))
    }
}

/// Adds an exported class, or one assignment, to what is stored. It replaces nothing.
#[derive(Deserialize, TS)]
pub(crate) struct ImportClass {
    /// With none, the class is named after the archive's folder or the file.
    class: Option<String>,
    name: String,
    bytes: Bytes,
}

#[derive(Serialize, TS)]
pub(crate) struct ImportedClass {
    class: String,
    /// Such as "30 pupils" and "Week 1".
    added: Vec<String>,
    /// The pupils that the class did not have, who are kept as leavers.
    strangers: Vec<String>,
}

/// A file of an import that has been read.
enum Imported {
    Pupils(Class),
    Homework(Box<Assignment>),
    Board(PathBuf, ClassBoard),
}

impl PageCall for ImportClass {
    type Reply = ImportedClass;

    fn call(self, page: &mut Page) -> Result<ImportedClass, Problem> {
        let path = Path::new(&self.name);
        let files = if self.bytes.0.starts_with(b"PK") {
            archive::unpack(&self.bytes.0, |path| ClassFile::at(path).is_some())?
        } else {
            vec![(path.to_owned(), self.bytes.0)]
        };
        let mut files = Vec::from_iter(
            files
                .into_iter()
                .filter_map(|(path, bytes)| Some((ClassFile::at(&path)?, path, bytes))),
        );
        sort(&mut files);
        let Some((first_kind, first, _)) =
            files.first().filter(|(kind, ..)| *kind != ClassFile::Board)
        else {
            return Err(TeacherError::NothingToImport { file: &self.name }.into());
        };
        let wanted = files
            .iter()
            .filter(|(kind, ..)| *kind != ClassFile::Roster || *first_kind != ClassFile::List);
        let read: Vec<Imported> =
            wanted.map(|(kind, path, bytes)| read(*kind, path, bytes)).collect::<Result<_, _>>()?;
        let own_name =
            first.parent().and_then(Path::file_name).or(path.file_stem()).unwrap_or_default();
        let folder = ClassFolder::named(
            &self.class.unwrap_or_else(|| own_name.to_string_lossy().into()),
            page,
        )?;
        folder.migrate()?;
        let known = folder.class()?.pupils.len();
        let added =
            read.into_iter().map(|file| file.add_to(&folder, page)).collect::<Result<_, _>>()?;
        let new = folder.class()?.pupils.split_off(known).into_iter();
        let strangers =
            new.filter(|pupil| known > 0 && pupil.has_left).map(|pupil| pupil.name).collect();
        Ok(ImportedClass { class: folder.name, added, strangers })
    }
}

fn read(kind: ClassFile, path: &Path, bytes: &[u8]) -> Result<Imported, Problem> {
    let read = decode(bytes, path, None).and_then(|decoded| {
        let text = &decoded.text;
        Ok(match kind {
            ClassFile::List => Imported::Pupils(Class::read(text)?),
            ClassFile::Roster => Imported::Pupils(class_from_table("", bytes)?),
            ClassFile::Assignment => Imported::Homework(Box::new(read_assignment(text)?)),
            ClassFile::Board => Imported::Board(
                path.file_name().unwrap_or_default().into(),
                ClassBoard::read(text)?,
            ),
        })
    });
    read.map_err(|error| {
        TeacherError::NotImported { file: &path.to_string_lossy(), cause: error.into() }.into()
    })
}

impl Imported {
    /// Gives what it is, in a few words.
    fn add_to(self, folder: &ClassFolder<'_>, page: &Page) -> Result<String, Diagnostic> {
        let add_pupils = |mut theirs: Class| {
            theirs.name.clone_from(&folder.name);
            folder.change_class(|class| {
                class.absorb(theirs);
                Ok(())
            })
        };
        match self {
            Self::Pupils(theirs) => {
                let words = counted(theirs.present().count(), "pupil");
                add_pupils(theirs).map(|()| words)
            }
            Self::Homework(assignment) => {
                if !folder.has_files() {
                    let mut class = Class::new("", &page.host.seed().to_le_bytes());
                    class.id = Some(assignment.class_id.clone())
                        .filter(|id| !id.is_empty())
                        .unwrap_or(class.id);
                    add_pupils(class)?;
                }
                let title = excerpt(&assignment.title);
                folder.add_homework(*assignment).map(|_| title)
            }
            Self::Board(name, theirs) => {
                let store =
                    Store::<ClassBoard>::at(&page.host, folder.path.join(CLASS_BOARDS).join(name));
                store.update(&page.budget(), |board| {
                    board.absorb(theirs);
                    Ok(())
                })?;
                Ok("a class board".to_owned())
            }
        }
    }
}
