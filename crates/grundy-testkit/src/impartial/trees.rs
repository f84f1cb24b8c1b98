//! Game trees, numbered so that two have the same number exactly when they are the same tree.

use ahash::AHashMap;

use crate::plain::{PLAIN_DEPTH, Stop};

pub(super) type Tree = usize;
pub(super) const FINISHED: Tree = 0;

struct Node {
    options: Vec<Tree>,
    nimber: u64,
    misere_value: u64,
}

pub(super) struct Trees {
    nodes: Vec<Node>,
    numbers: AHashMap<Vec<Tree>, Tree>,
    sums: AHashMap<(Tree, Tree), Tree>,
    /// How much more may be computed for the present question.
    pub(super) budget: usize,
}

fn mex(values: Vec<u64>) -> u64 {
    (0..).find(|value| !values.contains(value)).expect("a list is finite")
}

impl Trees {
    pub(super) fn new() -> Self {
        let finished = Node { options: Vec::new(), nimber: 0, misere_value: 1 };
        Self {
            nodes: vec![finished],
            numbers: AHashMap::from([(Vec::new(), FINISHED)]),
            sums: AHashMap::new(),
            budget: 0,
        }
    }

    pub(super) fn nimber(&self, tree: Tree) -> u64 {
        self.nodes[tree].nimber
    }

    pub(super) fn misere_value(&self, tree: Tree) -> u64 {
        self.nodes[tree].misere_value
    }

    pub(super) fn describe(&self, tree: Tree) -> String {
        format!(
            "nimber {}, misere value {}, {} distinct options",
            self.nimber(tree),
            self.misere_value(tree),
            self.nodes[tree].options.len()
        )
    }

    pub(super) fn spend(&mut self, depth: usize) -> Result<(), Stop> {
        self.budget = self.budget.checked_sub(1).filter(|_| depth < PLAIN_DEPTH).ok_or(Stop::TooLarge)?;
        Ok(())
    }

    pub(super) fn with_options(&mut self, mut options: Vec<Tree>) -> Tree {
        options.sort_unstable();
        options.dedup();
        *self.numbers.entry(options).or_insert_with_key(|options| {
            let values = |value: fn(&Node) -> u64| {
                mex(options.iter().map(|&option| value(&self.nodes[option])).collect())
            };
            let (nimber, misere_value) = (values(|node| node.nimber), values(|node| node.misere_value));
            self.nodes.push(Node { options: options.clone(), nimber, misere_value });
            self.nodes.len() - 1
        })
    }

    /// The tree of two games side by side, move by move, with no appeal to nim sums.
    pub(super) fn add(&mut self, a: Tree, b: Tree, depth: usize) -> Result<Tree, Stop> {
        let (a, b) = (a.min(b), a.max(b));
        if a == FINISHED {
            return Ok(b);
        }
        if let Some(&sum) = self.sums.get(&(a, b)) {
            return Ok(sum);
        }
        self.spend(depth)?;
        let pairs = self.nodes[a]
            .options
            .iter()
            .map(|&a| (a, b))
            .chain(self.nodes[b].options.iter().map(|&b| (a, b)));
        let options = pairs
            .collect::<Vec<_>>()
            .into_iter()
            .map(|(a, b)| self.add(a, b, depth + 1))
            .collect::<Result<_, _>>()?;
        let sum = self.with_options(options);
        self.sums.insert((a, b), sum);
        Ok(sum)
    }
}
