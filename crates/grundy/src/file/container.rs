use std::{
    borrow::Cow,
    fmt,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    error::{FileError, FileFault},
    header::{BLOCK, Header, Kind},
    replacement::Replacement,
};
use crate::memory::Allowance;

/// A body up to this size is verified whole when it is opened.
const SMALL_BODY: usize = 16 << 20;

/// An open file whose header has been verified.
///
/// The body is read as it is needed, and each block is held against the checksum that the header had when it
/// was opened. So a file that is changed meanwhile gives what it held, or an error.
#[derive(Debug)]
pub struct StoredFile {
    path: PathBuf,
    file: Mutex<File>,
    header: Header,
    body_start: u64,
    whole_body: OnceLock<Vec<u8>>,
    /// The blocks that lookups have read, as far as the allowance goes.
    blocks: Vec<OnceLock<Vec<u8>>>,
    allowance: Allowance,
}

impl StoredFile {
    /// Opens a file of any kind. It refuses a newer version, and a file that is cut or corrupt.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let failed = |error: io::Error| FileError::of(path, error);
        // Opening a pipe would block.
        if !path.metadata().map_err(failed)?.is_file() {
            return Err(FileError::new(path, "it is not a regular file"));
        }
        let mut file = File::open(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        let header = Header::read(&mut file, length).map_err(|fault| FileError::of(path, fault))?;
        let file = Self {
            path: path.into(),
            file: file.into(),
            body_start: length - header.body_len as u64,
            whole_body: OnceLock::new(),
            blocks: header.checksums.iter().map(|_| OnceLock::new()).collect(),
            allowance: Allowance::default(),
            header,
        };
        if file.body_len() <= SMALL_BODY {
            file.verify()?;
        }
        Ok(file)
    }

    /// Fails unless the file is of this kind and for these rules.
    pub fn expect(&self, kind: Kind, rules: &str) -> Result<(), FileError> {
        if (self.kind(), self.rules()) == (kind, rules) {
            return Ok(());
        }
        let (found, expected) = ((self.kind(), self.rules().into()), (kind, rules.into()));
        Err(FileError::of(&self.path, FileFault::Mismatch { found, expected }))
    }

    /// What it holds.
    pub fn kind(&self) -> Kind {
        self.header.kind
    }

    /// The rules that it belongs to.
    pub fn rules(&self) -> &str {
        &self.header.rules
    }

    /// The version of the format that it was written in.
    pub fn version(&self) -> u32 {
        self.header.version
    }

    /// The description of the body that its writer gave.
    pub fn details<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        decode(&self.header.details).ok_or_else(|| self.refuse_contents())
    }

    /// The length of the body.
    pub fn body_len(&self) -> usize {
        self.header.body_len
    }

    /// The whole body, verified.
    pub fn body(&self) -> Result<&[u8], FileError> {
        if let Some(body) = self.whole_body.get() {
            return Ok(body);
        }
        let body = self.read(0..self.body_len())?;
        Ok(self.whole_body.get_or_init(|| body))
    }

    /// A part of the body, which must have it. Only the blocks around it are read and verified.
    pub fn read(&self, range: Range<usize>) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(range.len()).map_err(|_| self.refuse("it does not fit in memory"))?;
        self.for_each_block(range.start / BLOCK..range.end.div_ceil(BLOCK), |start, block| {
            bytes.extend_from_slice(
                &block[range.start.saturating_sub(start)..block.len().min(range.end - start)],
            );
        })?;
        Ok(bytes)
    }

    /// One byte of the body, which must have it. The block around it is kept for the next.
    pub fn byte(&self, offset: usize) -> Result<u8, FileError> {
        Ok(self.block(offset / BLOCK)?[offset % BLOCK])
    }

    /// An error that names this file.
    pub fn refuse(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(&self.path, cause)
    }

    pub(crate) fn refuse_contents(&self) -> FileError {
        self.damaged(format!("its contents are not those of a {} for {}", self.kind(), self.rules()))
    }

    fn damaged(&self, cause: String) -> FileError {
        FileError::of(&self.path, FileFault::Damaged(cause))
    }

    #[inline]
    fn block(&self, number: usize) -> Result<Cow<'_, [u8]>, FileError> {
        if let Some(kept) = self.blocks[number].get() {
            return Ok(kept.into());
        }
        let block = self.read(number * BLOCK..self.body_len().min((number + 1) * BLOCK))?;
        Ok(if self.allowance.take(BLOCK) {
            self.blocks[number].get_or_init(|| block).into()
        } else {
            block.into()
        })
    }

    fn verify(&self) -> Result<(), FileError> {
        self.for_each_block(0..self.blocks.len(), |_, _| {})
    }

    /// Gives `visit` each verified block, with its offset in the body.
    fn for_each_block(
        &self,
        numbers: Range<usize>,
        mut visit: impl FnMut(usize, &[u8]),
    ) -> Result<(), FileError> {
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged("the file was cut short after it was opened".into()),
            _ => FileError::of(&self.path, error),
        };
        let mut file = self.file.lock().expect("reading does not panic");
        file.seek(SeekFrom::Start(self.body_start + (numbers.start * BLOCK) as u64)).map_err(failed)?;
        let mut buffer = vec![0; self.body_len().min(BLOCK)];
        for number in numbers {
            let block = &mut buffer[..(self.body_len() - number * BLOCK).min(BLOCK)];
            file.read_exact(block).map_err(failed)?;
            if crc32fast::hash(block) != self.header.checksums[number] {
                return Err(self.damaged(format!(
                    "the file is corrupt, or was changed after it was opened: block {number} fails its checksum"
                )));
            }
            visit(number * BLOCK, block);
        }
        Ok(())
    }

    /// Fails unless [`write`](Self::write) may put a file at `path`: its folder takes new files, and what is
    /// there now is nothing, or empty, or a whole file of the same kind and rules. Call it before long work.
    pub fn check_writable(path: &Path, kind: Kind, rules: &str) -> Result<(), FileError> {
        Self::begin(path, kind, rules).map(drop)
    }

    /// Opens the file at `path`, unless there is none yet. An empty one, such as `mktemp` makes, counts as none.
    pub fn open_if_written(path: &Path) -> Result<Option<Self>, FileError> {
        let is_written = path.metadata().is_ok_and(|found| found.len() > 0 || !found.is_file());
        is_written.then(|| Self::open(path)).transpose()
    }

    fn begin(path: &Path, kind: Kind, rules: &str) -> Result<Replacement, FileError> {
        let is_replaceable = |old: Self| old.expect(kind, rules).and_then(|()| old.verify());
        Self::open_if_written(path)
            .and_then(|old| old.map_or(Ok(()), is_replaceable))
            .map_err(|error| FileError::of(path, FileFault::NotOverwritten(error.fault.into())))?;
        Replacement::open(path)
    }

    /// Writes a file atomically: a kill or a full disk leaves what was there before.
    pub fn write(
        path: &Path,
        kind: Kind,
        rules: &str,
        details: &impl Serialize,
        body: &[u8],
    ) -> Result<(), FileError> {
        Self::write_pieces(path, kind, rules, encode(path, details)?, &[body])
    }

    pub(super) fn write_pieces(
        path: &Path,
        kind: Kind,
        rules: &str,
        details: Vec<u8>,
        body: &[&[u8]],
    ) -> Result<(), FileError> {
        let header = Header::new(kind, rules, details, body).to_bytes();
        Self::begin(path, kind, rules)?.commit(&[&[&header[..]], body].concat())
    }
}

pub(super) fn encode(path: &Path, value: &impl Serialize) -> Result<Vec<u8>, FileError> {
    postcard::to_stdvec(value).map_err(|error| FileError::new(path, error))
}

/// The value that takes up exactly these bytes.
pub(super) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::take_from_bytes(bytes)
        .ok()
        .and_then(|(value, rest): (T, &[u8])| rest.is_empty().then_some(value))
}
