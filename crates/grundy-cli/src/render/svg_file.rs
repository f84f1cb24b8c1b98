use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use grundy::file::Replacement;

use crate::{exit::Exit, signals};

/// Where a picture will go: over another picture, but over nothing else.
pub struct SvgFile<'a> {
    path: &'a Path,
    /// Whether it is a pipe or a device, which takes the text as it comes.
    is_stream: bool,
}

impl<'a> SvgFile<'a> {
    /// Fails if no picture can be written there, so make it before the work.
    pub fn new(path: &'a Path) -> Result<Self, Exit> {
        let found = path.metadata().ok();
        let is_named_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        let holds_data = found.as_ref().is_some_and(|found| found.is_file() && found.len() > 0);
        let starts_with = |expected| {
            File::open(path)
                .and_then(|file| io::read_to_string(file.take(4)))
                .is_ok_and(|start| start == expected)
        };
        if holds_data && (starts_with("GRUN") || !(is_named_svg || starts_with("<svg"))) {
            return Err(
                Exit::usage("it is not an SVG file, so it will not be overwritten").at(path.display())
            );
        }
        let is_stream =
            path.starts_with("/dev") || found.is_some_and(|found| !found.is_file() && !found.is_dir());
        if !is_stream {
            Replacement::open(path)?;
        }
        Ok(Self { path, is_stream })
    }

    pub fn save(&self, svg: &str) -> Result<(), Exit> {
        if self.is_stream {
            return fs::write(self.path, svg).map_err(|error| Exit::usage(error).at(self.path.display()));
        }
        // The work may have put a checkpoint there since.
        Self::new(self.path)?;
        Ok(signals::uninterrupted(|| Replacement::open(self.path)?.commit(&[svg.as_bytes()]))?)
    }
}
