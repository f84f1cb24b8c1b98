//! The manual's commands print what it says, and its Rust is code that is compiled.

use std::{fs, path::PathBuf};

use crate::{Folder, root};

fn read_all(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = root().join(folder).read_dir().unwrap().map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    [read_all(".", "md"), read_all("docs", "md")].concat()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// `[..]` stands for any text.
fn matches(expected: &str, found: &str) -> bool {
    match expected.split_once("[..]") {
        None => expected == found,
        Some((start, rest)) => found.strip_prefix(start).is_some_and(|found| {
            (0..=found.len()).filter_map(|skip| found.get(skip..)).any(|tail| matches(rest, tail))
        }),
    }
}

#[test]
fn every_command_prints_what_is_shown() {
    let cargo =
        format!("{} run --quiet --manifest-path {}", env!("CARGO"), root().join("Cargo.toml").display());
    let mut commands = 0;
    for (path, page) in pages() {
        let folder = Folder::new().with("examples", "examples");
        for step in blocks(&page, "console").flat_map(|block| block[2..].split("\n$ ")) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            let script =
                command.replace("cargo run --release -- ", "grundy ").replace("cargo run --release", &cargo);
            let found = folder.shell(&format!("({script}) 2>&1")).out;
            assert!(
                matches(expected.trim_end(), found.trim_end()),
                "{}: {command} prints\n{found}",
                path.display()
            );
            commands += 1;
        }
    }
    assert!(commands > 20);
}

#[test]
fn every_piece_of_rust_is_from_an_example() {
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    let examples: Vec<_> = read_all("examples", "rs").iter().map(|(_, code)| squeezed(code)).collect();
    for (path, page) in pages() {
        for code in blocks(&page, "rust") {
            assert!(
                examples.iter().any(|example| example.contains(&squeezed(code))),
                "{}:\n{code}",
                path.display()
            );
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
    }
}
