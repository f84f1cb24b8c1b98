#![expect(unsafe_code, reason = "maps a file")]

use std::{fs::File, io, path::Path};

use memmap2::Mmap;

pub(super) fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would block, and a device or a directory cannot be mapped.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    // SAFETY: the mapping is sound while nobody changes the file in place. This crate only ever replaces a
    // file by renaming a new one over it, which leaves an open mapping as it was.
    unsafe { Mmap::map(&file) }
}
