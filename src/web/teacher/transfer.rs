//! Classes to and from the teacher's own disk.

use std::{
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;
use zip::{CompressionMethod, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::folder::{ClassFolder, ROSTER, classes_folder};
use crate::{
    app::storage::{Store, Stored, class::CLASS_BOARDS, decode},
    lang::diagnostic::{Diagnostic, counted, excerpt},
    school::classroom::{Assignment, ClassBoard, Roster},
    web::{
        engine::Engine,
        transfer::{merged, unpacked},
        view::Problem,
    },
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ClassFile {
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
            "toml" => Some(Self::Assignment),
            _ => path.ends_with(ROSTER).then_some(Self::Roster),
        }
    }
}

/// All that two versions of the file at `path` hold; `None` if it is no file of a class.
pub(in crate::web) fn merge(
    path: &Path,
    one: &[u8],
    other: &[u8],
) -> Option<Result<String, Diagnostic>> {
    Some(match ClassFile::at(path)? {
        ClassFile::Board => merged::<ClassBoard>(path, one, other),
        _ if !path.starts_with(classes_folder()) => return None,
        ClassFile::Roster => merged::<Roster>(path, one, other),
        ClassFile::Assignment => merged::<Option<Assignment>>(path, one, other),
    })
}

#[wasm_bindgen]
impl Engine {
    /// The class's folder as a zip archive.
    #[wasm_bindgen(js_name = exportClass)]
    pub fn export_class(&self, class: &str) -> Result<Vec<u8>, Problem> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for path in self.existing_class(class)?.files() {
            archive.start_file(
                path.strip_prefix(classes_folder()).unwrap_or(&path).to_string_lossy(),
                options,
            )?;
            archive.write_all(&self.host.files.borrow()[&path]).map_err(ZipError::from)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    /// Adds an exported class, or one assignment, to `class`. With none, the class is named after the
    /// archive's folder or the file. Gives the name of the class, and then what was added.
    #[wasm_bindgen(js_name = importClass)]
    pub fn import_class(
        &mut self,
        class: Option<String>,
        name: &str,
        bytes: &[u8],
    ) -> Result<Vec<String>, Problem> {
        let imported = self.import_into(class, Path::new(name), bytes);
        self.publish_files();
        imported
    }
}

impl Engine {
    fn import_into(
        &self,
        class: Option<String>,
        path: &Path,
        bytes: &[u8],
    ) -> Result<Vec<String>, Problem> {
        let files = match bytes.starts_with(b"PK") {
            true => unpacked(bytes, |path| ClassFile::at(path).is_some())?,
            false => vec![(path.to_owned(), bytes.to_vec())],
        };
        let mut files: Vec<(ClassFile, PathBuf, Vec<u8>)> = files
            .into_iter()
            .filter_map(|(path, bytes)| Some((ClassFile::at(&path)?, path, bytes)))
            .collect();
        files.sort();
        let Some((ClassFile::Roster | ClassFile::Assignment, first, _)) = files.first() else {
            return Err(Problem::new(format!(
                "{} holds no class or homework.",
                excerpt(&path.to_string_lossy())
            ))
            .with_help("To use a list of names, choose New class."));
        };
        let own_name =
            first.parent().and_then(Path::file_name).or(path.file_stem()).unwrap_or_default();
        let folder =
            self.class_folder(&class.unwrap_or_else(|| own_name.to_string_lossy().into()))?;
        let mut said = vec![folder.name.clone()];
        for (kind, path, bytes) in &files {
            let text = decode(bytes, path, None)?.text;
            let added = self.import_class_file(&folder, *kind, path, &text).map_err(|error| {
                let name = excerpt(&path.to_string_lossy());
                Problem::new(format!("{name} cannot be imported."))
                    .with_help(Problem::from(error).message)
            });
            said.push(added?);
        }
        Ok(said)
    }

    fn import_class_file(
        &self,
        folder: &ClassFolder<'_>,
        kind: ClassFile,
        path: &Path,
        text: &str,
    ) -> Result<String, Diagnostic> {
        Ok(match kind {
            ClassFile::Roster => {
                let roster = <Roster as Stored>::read(text)?;
                let words = counted(roster.pupils.len(), "pupil");
                self.add(&folder.roster(), roster)?;
                words
            }
            ClassFile::Assignment => {
                let Some(assignment) = <Option<Assignment> as Stored>::read(text)? else {
                    return Ok(String::new());
                };
                if folder.roster().load()?.pupils.is_empty() {
                    self.add(
                        &folder.roster(),
                        Roster { pupils: assignment.pupils().cloned().collect() },
                    )?;
                }
                let (path, title) =
                    (folder.path.join(folder.name_for(&assignment)), excerpt(&assignment.title));
                self.add(&Store::at(&self.host, path), Some(assignment))?;
                title
            }
            ClassFile::Board => {
                let path =
                    folder.path.join(CLASS_BOARDS).join(path.file_name().unwrap_or_default());
                self.add(&Store::at(&self.host, path), ClassBoard::read(text)?)?;
                "a class board".to_owned()
            }
        })
    }

    fn add<T: Stored>(&self, store: &Store<'_, T>, more: T) -> Result<(), Diagnostic> {
        store.update(&self.budget(), |stored| {
            stored.merge(more);
            Ok(())
        })
    }
}
