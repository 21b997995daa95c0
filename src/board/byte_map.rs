//! Functions of a position that can be put together from its bytes.

use super::{Board, Hole, Word};

/// One table for each byte of a position, so that a function of the holes costs a look-up for every eight.
pub(crate) struct ByteMap<T>(Vec<[T; 256]>);

impl<T: Copy> ByteMap<T> {
    /// Each row is `blank` passed through `add` once for each hole of its byte, with whether it holds a peg.
    pub fn new(board: &Board, blank: T, add: impl Fn(T, Hole, bool) -> T) -> ByteMap<T> {
        let mut tables = vec![[blank; 256]; board.cells().len().div_ceil(8)];
        for hole in board.holes().iter() {
            let (table, bit) = (&mut tables[hole.index() / 8], 1 << (hole.index() % 8));
            for low in 0..bit {
                table[bit + low] = add(table[low], hole, true);
                table[low] = add(table[low], hole, false);
            }
        }
        ByteMap(tables)
    }

    /// Folds the rows that the bytes of `position` select.
    #[inline(always)]
    pub fn fold<A>(&self, mut position: impl Word, mut all: A, join: impl Fn(A, &T) -> A) -> A {
        for table in &self.0 {
            let (byte, rest) = position.split_byte();
            (all, position) = (join(all, &table[usize::from(byte)]), rest);
        }
        all
    }

    /// The same for several positions side by side, which share the cost of the loop.
    #[inline(always)]
    pub fn fold_each<A: Copy, W: Word, const N: usize>(
        &self,
        positions: [W; N],
        first: A,
        join: impl Fn(A, &T) -> A,
    ) -> [A; N] {
        let (bytes, mut all) = (positions.map(W::bytes), [first; N]);
        for (table, place) in self.0.iter().zip(0..size_of::<W>()) {
            for (all, bytes) in all.iter_mut().zip(&bytes) {
                *all = join(*all, &table[usize::from(bytes.as_ref()[place])]);
            }
        }
        all
    }
}
