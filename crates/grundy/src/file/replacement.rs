use std::{
    io::Write,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::error::FileError;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// A file that takes the place of whatever is at its path once it is whole, and otherwise leaves no trace.
#[derive(Debug)]
pub struct Replacement {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl Replacement {
    /// Begins one. It fails if the folder is missing or takes no new files, so try it before long work.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        // Renaming over a symbolic link would replace the link, not the file that it names, which need not exist.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let mut links = std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS);
        let target = links.find(|target| !target.is_symlink());
        let target = target.ok_or_else(|| FileError::new(path, "its symbolic links never reach a file"))?;
        if target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(FileError::new(path, "it names a folder"));
        }
        let file = AtomicWriteFile::open(target).map_err(|error| FileError::of(path, error))?;
        Ok(Self { path: path.into(), file })
    }

    /// Writes these pieces in a row, syncs them, and puts the file in place.
    pub fn commit(mut self, pieces: &[&[u8]]) -> Result<(), FileError> {
        let written = pieces.iter().try_for_each(|piece| self.file.write_all(piece));
        written.and_then(|()| self.file.commit()).map_err(|error| FileError::of(&self.path, error))
    }
}
