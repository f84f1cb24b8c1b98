//! Lists of edges, on one line or one to a line.

use smallvec::SmallVec;

use super::{
    CLOSING, OPENING, QUOTES, graph6,
    graphs::{Graph, Label, Reader},
    is_digits,
    lists::refuse_thousands,
    numbers::parse_number,
    open_brackets, unpadded,
};
use crate::error::ParseError;

const HEADERS: [[&str; 2]; 4] = [["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"]];
/// Names of columns that vertices may have too.
const DOUBTFUL_HEADERS: [[&str; 2]; 8] = [
    ["u", "v"],
    ["i", "j"],
    ["start", "end"],
    ["parent", "child"],
    ["id1", "id2"],
    ["node_1", "node_2"],
    ["vertex1", "vertex2"],
    ["origin", "destination"],
];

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

fn is_among(headers: &[[&str; 2]], words: &[&str]) -> bool {
    let has = |name: &&str| words.iter().any(|word| word.eq_ignore_ascii_case(name));
    words.len() == 2 && headers.iter().any(|header| header.iter().all(has))
}

pub(super) fn is_comment(line: &str) -> bool {
    let is_spreadsheet_error = line.starts_with("#N/A")
        || line.split([',', ';', '\t', ' ']).next().is_some_and(|cell| cell.ends_with(['!', '?']));
    line.starts_with(['#', '%']) && !is_spreadsheet_error
}

/// Whether a list of edges such as `0-1,1-2,` goes on in the next line.
pub(super) fn is_wrapped(line: &str) -> bool {
    line.ends_with(',') && !line.ends_with(",,") && line.contains('-') && !line.contains(['"', ':', '>'])
}

/// The vertices on a line that is one row of a table of edges, rather than a whole graph.
pub(super) fn row(line: &str) -> Option<Vec<&str>> {
    if line.contains(" {") && line.starts_with(OPENING) {
        return None;
    }
    // NetworkX writes each edge's attributes after it, and people a comment.
    let line = unpadded(line.split_once(" {").or(line.split_once(" #")).map_or(line, |(edge, _)| edge));
    if let Some((from, to)) = line.split_once("->").or(line.split_once("--")) {
        return Some([words(from), words(to)].concat()).filter(|ends| ends.len() == 2 && !to.contains('-'));
    }
    if line.contains(['-', ':', '+']) {
        return None;
    }
    let has_pairs = line.contains([',', ';']) && line.split([',', ';']).any(|field| words(field).len() > 1);
    let has_groups = line.matches(OPENING).count() > 1 || (line.contains(',') && line.contains(';'));
    let is_encoded = graph6::is_encoded(line) || line.starts_with('>');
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
        if let Some(Label::Name(name)) = labels.first()
            && walks.iter().all(|walk| walk.len() < 2)
            && !text.contains(OPENING)
        {
            return Err(ParseError::ambiguous(
                name,
                &format!("a lone vertex, written ({name}),"),
                "a family, written like cycle:5",
            ));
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
        [line] if is_among(&HEADERS, &words(line)) => {
            Err(ParseError::new("the graph has a header and no edges"))
        }
        [first, ..]
            if open_brackets(first) > 0
                || is_wrapped(first)
                || (lines.len() == 1 && (first.starts_with(OPENING) || !first.contains(" {"))) =>
        {
            let list = lines.join(" ").replace(", {}", "");
            if open_brackets(&list) != 0 {
                return Err(ParseError::expected("a whole list: its brackets do not match", &list));
            }
            let dashed = list.replace("->", "-").replace("--", "-").replace('–', "-");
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
        _ if text.contains(' ') && text.split(' ').all(|pair| pair.trim_matches(',').contains(',')) => &[' '],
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
    let has = |length| items.iter().any(|item| item.len() == length);
    if !text.contains('-') && has(1) && has(2) {
        let other = "lists of neighbours, or names with spaces; write each edge as 0-1";
        return Err(ParseError::ambiguous(text, "edges and lone vertices", other));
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
    if is_among(&HEADERS, first) {
        rows.remove(0);
    } else if is_among(&DOUBTFUL_HEADERS, first)
        && !rest.is_empty()
        && !rest.iter().flatten().any(|word| first.contains(word))
    {
        return Err(ParseError::ambiguous(
            lines[0],
            "an edge",
            "a header; delete it, or put the line \"source target\" above it",
        ));
    } else if could_be_counts(&rows) {
        let meant = if first.len() == 2 { "an edge" } else { "a vertex" };
        let counts = "a count of what follows; delete it, or put the line \"source target\" above it";
        return Err(ParseError::ambiguous(lines[0], meant, counts));
    }
    Ok(rows)
}

/// Contests begin a file with one count, or each graph with the numbers of its vertices and edges.
fn could_be_counts(mut rows: &[Vec<&str>]) -> bool {
    let numbers = |row: &[&str]| row.iter().map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>();
    if let [first, _, ..] = rows
        && numbers(first).is_some_and(|counts| counts.len() == 1)
    {
        return true;
    }
    while let [first, rest @ ..] = rows {
        let Some(&[vertices, edges @ (1..)]) = numbers(first).as_deref() else { return false };
        let Some((graph, after)) = rest.split_at_checked(edges) else { return false };
        if graph.iter().flatten().any(|word| word.parse().is_ok_and(|vertex: usize| vertex > vertices)) {
            return false;
        }
        rows = after;
    }
    true
}
