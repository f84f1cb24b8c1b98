//! Lists of edges, on one line or one to a line.

use smallvec::SmallVec;

use super::{
    QUOTES,
    graphs::{Graph, Label, Reader},
    is_digits,
    lists::refuse_thousands,
    numbers::parse_number,
    unpadded,
};
use crate::error::ParseError;

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const HEADERS: [[&str; 2]; 4] = [["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"]];

fn words(text: &str) -> Vec<&str> {
    let divides = |mark: char| {
        mark.is_whitespace()
            || ",;".contains(mark)
            || OPENING.contains(&mark)
            || CLOSING.contains(&mark)
            || QUOTES.contains(&mark)
    };
    text.split(divides).filter(|word| !word.is_empty()).collect()
}

fn is_header(words: &[&str]) -> bool {
    let has = |name: &&str| words.iter().any(|word| word.eq_ignore_ascii_case(name));
    words.len() == 2 && HEADERS.iter().any(|header| header.iter().all(has))
}

pub(super) fn is_comment(line: &str) -> bool {
    let is_spreadsheet_error = line.starts_with("#N/A")
        || line.split([',', ';', '\t', ' ']).next().is_some_and(|cell| cell.ends_with(['!', '?']));
    line.starts_with(['#', '%']) && !is_spreadsheet_error
}

/// The vertices on a line that is one row of a table of edges, rather than a whole graph.
pub(super) fn row(line: &str) -> Option<Vec<&str>> {
    // NetworkX writes each edge's attributes after it.
    let line = unpadded(line.split_once(" {").map_or(line, |(edge, _)| edge));
    if let Some((from, to)) = line.split_once("->").or(line.split_once("--")) {
        return Some([words(from), words(to)].concat()).filter(|ends| ends.len() == 2 && !to.contains('-'));
    }
    if line.contains(['-', ':', '+']) {
        return None;
    }
    let has_pairs = line.contains([',', ';']) && line.split([',', ';']).any(|field| words(field).len() > 1);
    let has_groups = line.matches(OPENING).count() > 1 || (line.contains(',') && line.contains(';'));
    let is_encoded = line.bytes().all(|byte| (63..127).contains(&byte)) || line.starts_with('>');
    (!has_pairs && !has_groups && !is_encoded).then(|| words(line))
}

impl Reader {
    /// The vertices are those that the list names.
    pub(super) fn edges(&self, text: &str) -> Result<Graph, ParseError> {
        let is_plain =
            text.bytes().all(|byte| byte.is_ascii_digit() || b"-,".contains(&byte)) && !text.contains("--");
        // Nearly every list is plain, and needs no tidying.
        let walks = if is_plain && text.contains('-') {
            walks(text.split(',').map(|walk| walk.split('-')))?
        } else {
            tidied(text)?
        };
        let mut labels: Vec<_> = walks.iter().flatten().cloned().collect();
        labels.sort_unstable();
        labels.dedup();
        self.checked(labels.len() as u64)?;
        if let [Label::Number(number), .., Label::Name(name)] = &labels[..] {
            return Err(ParseError::new(format!(
                "{name:?} could be a vertex, or a header or a slip among numbers such as {number}: use numbers alone or names alone"
            )));
        }
        let vertex = |label: &Label| labels.partition_point(|other| other < label);
        let edges = walks.iter().flat_map(|walk| walk.windows(2)).map(|ends| match ends[0] == ends[1] {
            true => Err(ParseError::expected("an edge between two vertices", &format!("{0}-{0}", ends[0]))),
            false => Ok((vertex(&ends[0]), vertex(&ends[1]))),
        });
        Ok(Graph { edges: edges.collect::<Result<_, _>>()?, labels })
    }
}

type Walk = SmallVec<[Label; 2]>;

fn walks<'a>(items: impl IntoIterator<Item: IntoIterator<Item = &'a str>>) -> Result<Vec<Walk>, ParseError> {
    items.into_iter().map(|item| item.into_iter().map(label).collect()).collect()
}

fn tidied(text: &str) -> Result<Vec<Walk>, ParseError> {
    let lines: Vec<_> =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).collect();
    match lines[..] {
        [line] if is_header(&words(line)) => Err(ParseError::new("the graph has a header and no edges")),
        [line] if !line.contains(" {") => {
            let dashed = line.replace("->", "-").replace("--", "-").replace('–', "-");
            walks(inline(&dashed.split('-').map(str::trim).collect::<Vec<_>>().join("-"))?)
        }
        _ => walks(table(&lines)?),
    }
}

fn label(word: &str) -> Result<Label, ParseError> {
    match word {
        _ if is_digits(word) || word.contains(['.', '+']) => {
            parse_number(word, "a vertex number").map(Label::Number)
        }
        _ if !word.is_empty() && word.chars().all(|mark| mark.is_alphanumeric() || mark == '_') => {
            Ok(Label::Name(word.into()))
        }
        _ => Err(ParseError::expected("a vertex's number or name", word)),
    }
}

fn pair_or_vertex<'a>(ends: Vec<&'a str>, text: &str) -> Result<Vec<&'a str>, ParseError> {
    let several = "several edges; write each edge as 0-1, with commas between";
    if ends.len() <= 2 {
        Ok(ends)
    } else {
        Err(ParseError::ambiguous(text.trim(), "an edge with a weight", several))
    }
}

/// Each item is a lone vertex, an edge, or a walk such as `0-1-2`.
fn inline(text: &str) -> Result<Vec<Vec<&str>>, ParseError> {
    refuse_thousands(text, true)?;
    let dividers: &[char] = match text {
        _ if text.contains('-') => &[',', ';'],
        _ if text.contains(CLOSING) => &CLOSING,
        _ if text.contains(';') && text.contains(',') => &[';'],
        _ => &[',', ';'],
    };
    let mut items = Vec::new();
    for field in text.split(dividers) {
        let words = words(field);
        if field.contains('-') && words.iter().filter(|word| !word.contains('-')).count() <= 1 {
            items.extend(words.iter().map(|walk| walk.split('-').collect()));
        } else {
            items.push(pair_or_vertex(words, field)?);
        }
    }
    Ok(items)
}

fn table<'a>(lines: &[&'a str]) -> Result<Vec<Vec<&'a str>>, ParseError> {
    let read = |&line: &&'a str| {
        if unpadded(line).is_empty() {
            return Err(ParseError::ambiguous(
                line,
                "the end of the graph",
                "a gap in it; make it a blank line, or delete it",
            ));
        }
        if line.starts_with([',', ';']) && words(line).len() == 1 {
            return Err(ParseError::expected("an edge: its first vertex is missing", line));
        }
        let lone_name = || Some(words(line)).filter(|_| label(line).is_ok());
        let ends = row(line).or_else(lone_name);
        pair_or_vertex(
            ends.ok_or_else(|| ParseError::expected("a pair of vertices: a blank line ends a graph", line))?,
            line,
        )
    };
    let end = lines.iter().rposition(|line| !unpadded(line).is_empty()).map_or(0, |last| last + 1);
    let mut rows = lines[..end].iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let Some((first, rest)) = rows.split_first() else {
        return Err(ParseError::new("the graph has only comments"));
    };
    if is_header(first) {
        rows.remove(0);
    } else if could_be_counts(first, rest) {
        let meant = if first.len() == 2 { "an edge" } else { "a vertex" };
        let counts = "a count of what follows; delete it, or put the line \"source target\" above it";
        return Err(ParseError::ambiguous(lines[0], meant, counts));
    }
    Ok(rows)
}

/// Contests begin a graph with the number of its vertices, of its edges, or both.
fn could_be_counts(first: &[&str], rest: &[Vec<&str>]) -> bool {
    let bounds_vertices = |count: u64| {
        rest.iter().flatten().all(|word| word.parse::<u64>().map_or(true, |vertex| vertex <= count))
    };
    match first.iter().map(|word| word.parse().ok()).collect::<Option<Vec<u64>>>().as_deref() {
        Some(&[count]) => count == rest.len() as u64 || bounds_vertices(count),
        Some(&[vertices, edges]) => {
            !rest.is_empty() && edges == rest.len() as u64 && bounds_vertices(vertices)
        }
        _ => false,
    }
}
