use std::{
    fmt,
    io::{self, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use atomic_write_file::AtomicWriteFile;
use memmap2::Mmap;
use serde::{Serialize, de::DeserializeOwned};

const MAGIC: &[u8; 8] = b"GRUNDY\r\n";
const VERSION: u32 = 1;
/// The magic, the version, the kind, and the lengths of the rules, the details and the body.
const FIXED: usize = 32;
/// The body has a checksum for each block, so that a lookup can verify only what it reads.
const BLOCK: usize = 64 << 10;
/// A body up to this size is verified whole when it is opened.
const SMALL_BODY: usize = 16 << 20;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A [`Checkpoint`](super::Checkpoint).
    Checkpoint = 1,
    /// A [`Certificate`](crate::proof::Certificate).
    Certificate = 2,
    /// A whole-board table.
    Table = 3,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["checkpoint", "certificate", "table"][*self as usize - 1])
    }
}

/// A file that could not be used, by name, and why. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    /// Refuses the file at `path` for this cause.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

/// An open file whose header has been verified. It is mapped, not read.
#[derive(Debug)]
pub struct StoredFile {
    path: PathBuf,
    bytes: Mmap,
    header: Header,
    verified: Vec<AtomicBool>,
}

#[derive(Debug)]
struct Header {
    kind: Kind,
    rules: String,
    details: Range<usize>,
    body_start: usize,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        const CUT: &str = "the file is cut short";
        const CORRUPT: &str = "the file is corrupt: its header fails its checksum";
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err("it is not a grundy file".into());
        }
        let number = |at: usize, width: usize| {
            let field = bytes.get(at..at + width).ok_or(CUT)?;
            Ok::<_, &str>(field.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte)))
        };
        let version = number(8, 4)?;
        if version > VERSION.into() {
            return Err(format!(
                "its format version {version} is newer than {VERSION}, the latest that this release reads"
            ));
        }
        let (rules, details, body) = (number(16, 4)?, number(20, 4)?, number(24, 8)?);
        let body_start = FIXED as u128 + rules + details + 4 * body.div_ceil(BLOCK as u128) + 4;
        if body_start + body > bytes.len() as u128 {
            return Err(format!("{CUT} or corrupt: it has {} bytes of {}", bytes.len(), body_start + body));
        }
        let (rules_end, body_start) = (FIXED + rules as usize, body_start as usize);
        if number(body_start - 4, 4)? != crc32fast::hash(&bytes[..body_start - 4]).into()
            || version != VERSION.into()
        {
            return Err(CORRUPT.into());
        }
        if body_start + body as usize != bytes.len() {
            return Err("the file is corrupt: it has bytes after its end".into());
        }
        let code = number(12, 4)?;
        let kind =
            [Kind::Checkpoint, Kind::Certificate, Kind::Table].into_iter().find(|&kind| kind as u128 == code);
        Ok(Self {
            kind: kind.ok_or("it holds a kind of data that this release does not know")?,
            rules: String::from_utf8_lossy(&bytes[FIXED..rules_end]).into(),
            details: rules_end..rules_end + details as usize,
            body_start,
        })
    }
}

impl StoredFile {
    /// Opens a file of any kind. It refuses a newer version, and a file that is cut or corrupt.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = super::map::map(path).map_err(|error| FileError::new(path, error))?;
        let header = Header::read(&bytes).map_err(|cause| FileError::new(path, cause))?;
        let body = bytes.len() - header.body_start;
        let verified = (0..body.div_ceil(BLOCK)).map(|_| false.into()).collect();
        let file = Self { path: path.into(), bytes, header, verified };
        if body <= SMALL_BODY {
            file.body()?;
        }
        Ok(file)
    }

    /// Fails unless the file is of this kind and for these rules.
    pub fn expect(&self, kind: Kind, rules: &str) -> Result<(), FileError> {
        if (self.kind(), self.rules()) == (kind, rules) {
            return Ok(());
        }
        Err(self.refuse(format!("it is a {} for {}, not a {kind} for {rules}", self.kind(), self.rules())))
    }

    /// What it holds.
    pub fn kind(&self) -> Kind {
        self.header.kind
    }

    /// The rules that it belongs to.
    pub fn rules(&self) -> &str {
        &self.header.rules
    }

    /// The description of the body that its writer gave.
    pub fn details<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        self.decode(&self.bytes[self.header.details.clone()])
    }

    /// The length of the body.
    pub fn body_len(&self) -> usize {
        self.bytes.len() - self.header.body_start
    }

    /// The whole body, verified.
    pub fn body(&self) -> Result<&[u8], FileError> {
        (0..self.verified.len()).try_for_each(|block| self.verify(block))?;
        Ok(&self.bytes[self.header.body_start..])
    }

    /// One byte of the body, which must have it. Only the block around it is read and verified.
    pub fn byte(&self, offset: usize) -> Result<u8, FileError> {
        self.verify(offset / BLOCK)?;
        Ok(self.bytes[self.header.body_start + offset])
    }

    /// An error that names this file.
    pub fn refuse(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(&self.path, cause)
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FileError> {
        match postcard::take_from_bytes(bytes) {
            Ok((value, [])) => Ok(value),
            _ => Err(self.refuse(format!(
                "its contents are not those of a {} for {}",
                self.kind(),
                self.rules()
            ))),
        }
    }

    fn verify(&self, block: usize) -> Result<(), FileError> {
        if !self.verified[block].load(Relaxed) {
            let rest = &self.bytes[self.header.body_start + block * BLOCK..];
            let checksum = crc32fast::hash(&rest[..rest.len().min(BLOCK)]).to_le_bytes();
            if self.bytes[self.header.details.end + 4 * block..][..4] != checksum {
                return Err(self.refuse(format!("the file is corrupt: block {block} fails its checksum")));
            }
            self.verified[block].store(true, Relaxed);
        }
        Ok(())
    }

    /// Fails unless [`write`](Self::write) may put a file at `path`: its folder takes new files, and what is
    /// there now is nothing, or empty, or a whole file of the same kind and rules. Call it before long work.
    pub fn check_writable(path: &Path, kind: Kind, rules: &str) -> Result<(), FileError> {
        Self::begin(path, kind, rules).map(drop)
    }

    fn begin(path: &Path, kind: Kind, rules: &str) -> Result<AtomicWriteFile, FileError> {
        if path.metadata().is_ok_and(|found| found.len() > 0 || !found.is_file()) {
            let old =
                Self::open(path).and_then(|old| old.expect(kind, rules).and_then(|()| old.body().map(drop)));
            old.map_err(|error| {
                FileError::new(path, format!("{}, so it will not be overwritten", error.cause))
            })?;
        }
        // Renaming over a symbolic link would replace the link, not the file that it names.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        AtomicWriteFile::open(target).map_err(|error| FileError::new(path, error))
    }

    /// Writes a file atomically: a kill or a full disk leaves what was there before.
    pub fn write(
        path: &Path,
        kind: Kind,
        rules: &str,
        details: &impl Serialize,
        body: &[u8],
    ) -> Result<(), FileError> {
        let details = encode(path, details)?;
        let mut header = MAGIC.to_vec();
        header.extend(
            [VERSION, kind as u32, rules.len() as u32, details.len() as u32]
                .iter()
                .flat_map(|n| n.to_le_bytes()),
        );
        header.extend((body.len() as u64).to_le_bytes());
        header.extend(rules.bytes().chain(details));
        header.extend(body.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes()));
        header.extend(crc32fast::hash(&header).to_le_bytes());
        let mut file = Self::begin(path, kind, rules)?;
        let written: io::Result<()> = file.write_all(&header).and_then(|()| file.write_all(body));
        written.and_then(|()| file.commit()).map_err(|error| FileError::new(path, error))
    }
}

pub(crate) fn encode(path: &Path, value: &impl Serialize) -> Result<Vec<u8>, FileError> {
    postcard::to_stdvec(value).map_err(|error| FileError::new(path, error))
}
