//! Finds a graph's symmetries from its edges alone, so that a typed list gains as much as a named family.

use super::vertices::Vertices;

/// Each costs a pass over every part, so only a few are kept.
const MAX_AUTOMORPHISMS: usize = 7;
const MAX_TRIALS: usize = 200_000;
/// A smaller graph is solved in less time than it takes to find its symmetries.
const MIN_VERTICES: usize = 14;

#[derive(Debug, Default)]
pub(super) struct Symmetry<const WORDS: usize> {
    /// Lowering every vertex's number by this keeps the edges, as on a path, a cycle or a grid.
    slide: Option<usize>,
    /// For each automorphism and each byte of a set, the image of every value of that byte.
    automorphisms: Vec<Vec<[Vertices<WORDS>; 256]>>,
}

impl<const WORDS: usize> Symmetry<WORDS> {
    /// `closed[v]` holds v and its neighbours.
    pub(super) fn of(closed: &[Vertices<WORDS>]) -> Self {
        let count = closed.len();
        if count < MIN_VERTICES {
            return Self::default();
        }
        let slide = (1..=count / 2).find(|&by| {
            let kept: Vertices<WORDS> = (0..count - by).collect();
            (by..count).all(|vertex| closed[vertex].lowered(by) == closed[vertex - by].common(kept))
        });
        let mut search =
            Search { closed, images: Vec::new(), used: Vertices::NONE, trials: 0, found: Vec::new() };
        search.extend();
        let of_byte = |images: &[u8]| {
            let mut sets = [Vertices::NONE; 256];
            (1..1usize << images.len()).for_each(|byte| {
                sets[byte] = sets[byte & (byte - 1)].with(images[byte.trailing_zeros() as usize].into())
            });
            sets
        };
        Self {
            slide,
            automorphisms: search
                .found
                .iter()
                .map(|images| images.chunks(8).map(of_byte).collect())
                .collect(),
        }
    }

    /// Takes the least image again and again, since the automorphisms kept need not form a group.
    #[inline]
    pub(super) fn least(&self, vertices: Vertices<WORDS>) -> Vertices<WORDS> {
        let slid = |set: Vertices<WORDS>| match self.slide.zip(set.first()) {
            Some((by, first)) => set.lowered(first - first % by),
            None => set,
        };
        let mut least = slid(vertices);
        loop {
            let image = |bytes: &Vec<[_; 256]>| {
                bytes
                    .iter()
                    .zip(0..)
                    .fold(Vertices::NONE, |set, (sets, place)| set.union(sets[least.byte(place)]))
            };
            let images = self.automorphisms.iter().map(image).map(slid);
            match images.min() {
                Some(lesser) if lesser < least => least = lesser,
                _ => return least,
            }
        }
    }
}

/// Backtracking over the image of each vertex in turn.
struct Search<'a, const WORDS: usize> {
    closed: &'a [Vertices<WORDS>],
    images: Vec<u8>,
    used: Vertices<WORDS>,
    trials: usize,
    found: Vec<Vec<u8>>,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    fn extend(&mut self) {
        let vertex = self.images.len();
        if vertex == self.closed.len() {
            if !self.images.is_sorted() {
                self.found.push(self.images.clone());
            }
            return;
        }
        let earlier = self.closed[vertex].iter().take_while(|&neighbour| neighbour < vertex);
        let needed: Vertices<WORDS> = earlier.map(|neighbour| self.images[neighbour].into()).collect();
        let all = (0..self.closed.len()).collect();
        let (used, candidates) = (self.used, needed.first().map_or(all, |neighbour| self.closed[neighbour]));
        for image in candidates.without(used).iter() {
            self.trials += 1;
            if self.trials > MAX_TRIALS || self.found.len() == MAX_AUTOMORPHISMS {
                return;
            }
            if self.closed[image].common(used) == needed
                && self.closed[image].len() == self.closed[vertex].len()
            {
                self.images.push(image as u8);
                self.used = used.with(image);
                self.extend();
                self.images.pop();
            }
        }
    }
}
