//! What stands before the body of every file. `docs/files.md` gives the layout.

use std::{fmt, io::Read};

use super::error::FileFault::{self, Damaged, Other};

const MAGIC: &[u8; 8] = b"GRUNDY\r\n";
pub(super) const VERSION: u32 = 2;
/// The magic, the version, the kind, and the lengths of the rules, the details and the body.
const FIXED: usize = 32;
/// The body has a checksum for each block, so that a lookup can verify only what it reads.
pub(super) const BLOCK: usize = 64 << 10;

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

#[derive(Debug)]
pub(super) struct Header {
    pub(super) version: u32,
    pub(super) kind: Kind,
    pub(super) rules: String,
    pub(super) details: Vec<u8>,
    pub(super) body_len: usize,
    pub(super) checksums: Vec<u32>,
}

impl Header {
    /// The header for a body that is these pieces in a row.
    pub(super) fn new(kind: Kind, rules: &str, details: Vec<u8>, body: &[&[u8]]) -> Self {
        let (mut checksums, mut body_len) = (Vec::new(), 0);
        for mut piece in body.iter().copied() {
            while !piece.is_empty() {
                let so_far = if body_len % BLOCK == 0 { None } else { checksums.pop() };
                let (within, rest) = piece.split_at(piece.len().min(BLOCK - body_len % BLOCK));
                let mut checksum = crc32fast::Hasher::new_with_initial(so_far.unwrap_or(0));
                checksum.update(within);
                checksums.push(checksum.finalize());
                (piece, body_len) = (rest, body_len + within.len());
            }
        }
        Self { version: VERSION, kind, rules: rules.into(), details, body_len, checksums }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let fields = [self.version, self.kind as u32, self.rules.len() as u32, self.details.len() as u32];
        bytes.extend(fields.iter().flat_map(|field| field.to_le_bytes()));
        bytes.extend((self.body_len as u64).to_le_bytes());
        bytes.extend(self.rules.bytes().chain(self.details.iter().copied()));
        bytes.extend(self.checksums.iter().flat_map(|checksum| checksum.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads it from the start of a file of this length.
    pub(super) fn read(file: &mut impl Read, length: u64) -> Result<Self, FileFault> {
        const CUT: &str = "the file is cut short";
        let cut = || Damaged(CUT.into());
        let mut bytes = Vec::new();
        file.take(FIXED as u64).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Err(Damaged("the file is empty".into()));
        }
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(FileFault::Foreign);
        }
        let number = |at: usize, width: usize| {
            let field = bytes.get(at..at + width).ok_or_else(cut)?;
            Ok::<_, FileFault>(field.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte)))
        };
        let version = number(8, 4)? as u32;
        if version > VERSION {
            return Err(FileFault::Newer(version));
        }
        let (code, rules, details, body) = (number(12, 4)?, number(16, 4)?, number(20, 4)?, number(24, 8)?);
        let rest = rules + details + 4 * body.div_ceil(BLOCK as u128) + 4;
        let expected = FIXED as u128 + rest + body;
        if expected > length.into() {
            return Err(Damaged(format!("{CUT} or corrupt: it has {length} bytes of {expected}")));
        }
        file.take(rest as u64).read_to_end(&mut bytes)?;
        let (covered, checksum) =
            bytes.split_last_chunk().filter(|_| bytes.len() == FIXED + rest as usize).ok_or_else(cut)?;
        if *checksum != crc32fast::hash(covered).to_le_bytes() || version == 0 {
            return Err(Damaged("the file is corrupt: its header fails its checksum".into()));
        }
        if expected != length.into() {
            return Err(Damaged("the file is corrupt: it has bytes after its end".into()));
        }
        let kind =
            [Kind::Checkpoint, Kind::Certificate, Kind::Table].into_iter().find(|&kind| kind as u128 == code);
        let (rules, rest) = covered[FIXED..].split_at(rules as usize);
        let (details, checksums) = rest.split_at(details as usize);
        Ok(Self {
            version,
            kind: kind
                .ok_or_else(|| Other("it holds a kind of data that this release does not know".into()))?,
            rules: String::from_utf8_lossy(rules).into(),
            details: details.into(),
            body_len: body.try_into().map_err(|_| Other("it is too large for this machine".into()))?,
            checksums: checksums.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
        })
    }
}
