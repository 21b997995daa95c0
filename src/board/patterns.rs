//! Finds which of many small patterns of pegs a position has, with a look-up for each byte and 64 patterns.

use super::{Board, ByteMap, Holes, MAX_HOLES, Word, ones};

/// Some holes, and those of them that must have a peg. The others must be empty.
pub(crate) struct Pattern {
    pub holes: Holes,
    pub pegs: Holes,
}

/// For each 64 patterns, a bit for each that a position lacks.
pub(crate) struct Patterns(Vec<ByteMap<u64>>);

impl Patterns {
    pub fn new(board: &Board, patterns: impl IntoIterator<Item = Pattern>) -> Patterns {
        let lacking = |word: &[Pattern]| {
            let mut by_hole = [[0u64; 2]; MAX_HOLES];
            for (bit, pattern) in word.iter().enumerate() {
                for hole in pattern.holes {
                    by_hole[hole.index()][usize::from(!pattern.pegs.contains(hole))] |= 1 << bit;
                }
            }
            let unused = !(u64::MAX >> (64 - word.len()));
            ByteMap::new(board, unused, |lacking, hole, peg| {
                lacking | by_hole[hole.index()][usize::from(peg)]
            })
        };
        Patterns(patterns.into_iter().collect::<Vec<_>>().chunks(64).map(lacking).collect())
    }

    /// Visits the place of each pattern that `position` has, in order.
    #[inline(always)]
    pub fn each_in(&self, position: impl Word, mut visit: impl FnMut(usize)) {
        for (word, lacking) in self.0.iter().enumerate() {
            for bit in ones(!lacking.fold(position, 0, |all, bits| all | bits)) {
                visit(word * 64 + bit);
            }
        }
    }
}
