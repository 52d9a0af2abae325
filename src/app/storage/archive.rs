//! Files in a zip archive, which is how work leaves the page and comes back.

use std::{
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use zip::{CompressionMethod, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use crate::lang::diagnostic::Diagnostic;

/// The most that one archive may unpack to.
const MAX_BYTES: u64 = 128 << 20;

pub(crate) fn pack(
    files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>,
) -> Result<Vec<u8>, Diagnostic> {
    let write = || -> Result<_, ZipError> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (path, contents) in files {
            archive.start_file(path.to_string_lossy(), options)?;
            archive.write_all(&contents)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|error| {
        Diagnostic::file("the archive cannot be made").with_help(error.to_string())
    })
}

/// The files that are wanted, with their paths.
pub(crate) fn unpack(
    bytes: &[u8],
    is_wanted: fn(&Path) -> bool,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
    read(bytes, is_wanted).map_err(|_| {
        Diagnostic::file("that archive cannot be read")
            .with_help("it is cut short, damaged or too large; export it again")
    })
}

fn read(bytes: &[u8], is_wanted: fn(&Path) -> bool) -> Result<Vec<(PathBuf, Vec<u8>)>, ZipError> {
    let (mut archive, mut files, mut room) =
        (ZipArchive::new(Cursor::new(bytes))?, Vec::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let Some(path) = entry.enclosed_name().filter(|path| is_wanted(path)) else { continue };
        let mut contents = Vec::new();
        room -= entry.take(room).read_to_end(&mut contents)? as u64;
        if room == 0 {
            return Err(io::Error::from(io::ErrorKind::FileTooLarge).into());
        }
        files.push((path, contents));
    }
    Ok(files)
}
