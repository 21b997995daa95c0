//! Sums many potentials on many positions, 32 potentials to a vector.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into vector code")]

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u16x8, u16x32};

use super::groups::{GROUPS_PER_STRIP, Groups, States};
use super::potential::Potential;
use crate::board::Word;

/// Potentials in one vector.
pub(crate) const WIDTH: usize = 32;

/// Positions go through one vector of potentials this many at a time, so that its tables stay in cache.
pub(super) const BLOCK: usize = 1024;
/// Positions summed side by side, each in its own registers.
pub(super) const ABREAST: usize = 4;
/// The rows that a byte can select, and a few more so that the same row of every table is not in one set of the cache.
const TABLE_ROWS: usize = 260;

/// One group's rows, padded so that a byte can index them with no bounds check.
pub(super) type Table<R> = [R; TABLE_ROWS];

/// One number for each of some potentials.
pub(super) trait Row: Copy {
    type Vector<S: Simd>: SimdInt<S, Element = u16>;

    fn get<S: Simd>(&self, simd: S) -> Self::Vector<S>;

    /// Whether no sum is above its limit in this row.
    fn allows<S: Simd>(&self, simd: S, sums: Self::Vector<S>) -> bool;
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Wide(pub [u16; WIDTH]);

impl Row for Wide {
    type Vector<S: Simd> = u16x32<S>;

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn allows<S: Simd>(&self, simd: S, sums: u16x32<S>) -> bool {
        let (low, high) = sums.saturating_sub(self.get(simd)).split();
        (low | high).simd_eq(0).all_true()
    }
}

/// The first quarter of a wide row. Tables of these fit the first-level cache.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Narrow([u16; WIDTH / 4]);

impl From<&Wide> for Narrow {
    fn from(row: &Wide) -> Narrow {
        Narrow(std::array::from_fn(|lane| row.0[lane]))
    }
}

impl Row for Narrow {
    type Vector<S: Simd> = u16x8<S>;

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> u16x8<S> {
        u16x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn allows<S: Simd>(&self, simd: S, sums: u16x8<S>) -> bool {
        sums.saturating_sub(self.get(simd)).simd_eq(0).all_true()
    }
}

/// The group tables of one vector of potentials.
pub(super) struct Rows(pub Vec<Table<Wide>>);

impl Rows {
    fn new(groups: &Groups, potentials: &[&Potential]) -> Rows {
        let mut entries = vec![Wide::default(); groups.entries];
        for (lane, potential) in potentials.iter().enumerate() {
            entries.iter_mut().zip(&potential.entries).for_each(|(row, &entry)| row.0[lane] = entry);
        }
        let add = |sum: Wide, &entry: &u16| {
            let entry = &entries[usize::from(entry)];
            Wide(std::array::from_fn(|lane| sum.0[lane] + entry.0[lane]))
        };
        let mut tables = vec![[Wide::default(); TABLE_ROWS]; groups.len()];
        for (table, group) in tables.iter_mut().zip(&groups.groups) {
            for (row, parts) in table.iter_mut().zip(group.entries.chunks(group.windows)) {
                *row = parts.iter().fold(Wide::default(), add);
            }
        }
        Rows(tables)
    }
}

/// The states of some positions: for each `ABREAST` of them, a strip after another.
pub(super) struct Block<'a> {
    groups: &'a Groups,
    states: Vec<[States; ABREAST]>,
}

impl<'a> Block<'a> {
    pub fn new(groups: &'a Groups, positions: usize) -> Block<'a> {
        Block {
            groups,
            states: vec![Default::default(); positions.min(BLOCK).div_ceil(ABREAST) * groups.strips.len()],
        }
    }

    /// The last position fills any spare places. Returns the number of sets of `ABREAST`.
    #[inline(always)]
    pub fn load<S: Simd, W: Word>(&mut self, simd: S, positions: &[W]) -> usize {
        let (strips, sets) = (&self.groups.strips, positions.len().div_ceil(ABREAST));
        for set in 0..sets {
            let some = &positions[set * ABREAST..];
            let some = match some.first_chunk() {
                Some(&whole) => whole,
                None => std::array::from_fn(|i| some[i.min(some.len() - 1)]),
            };
            for strip in 0..strips.len() {
                strips[strip].states(simd, some, &mut self.states[set * strips.len() + strip]);
            }
        }
        sets
    }

    /// Gives the position at place `to` the states of that at `from`.
    #[inline(always)]
    pub fn copy(&mut self, from: usize, to: usize) {
        let strips = self.groups.strips.len();
        for strip in 0..strips {
            let states = self.states[from / ABREAST * strips + strip][from % ABREAST];
            self.states[to / ABREAST * strips + strip][to % ABREAST] = states;
        }
    }

    #[inline(always)]
    pub fn sums<S: Simd, R: Row>(&self, simd: S, tables: &[Table<R>], set: usize) -> [R::Vector<S>; ABREAST] {
        let (strips, mut sums) = (self.groups.strips.len(), [R::Vector::<S>::splat(simd, 0); ABREAST]);
        for strip in 0..strips {
            let (tables, states) = (&tables[strip * GROUPS_PER_STRIP..], &self.states[set * strips + strip]);
            for group in 0..tables.len().min(GROUPS_PER_STRIP) {
                for i in 0..ABREAST {
                    sums[i] += tables[group][usize::from(states[i].0[group])].get(simd);
                }
            }
        }
        sums
    }
}

/// Potentials laid out for evaluation.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(super) groups: Arc<Groups>,
    pub(super) vectors: Vec<Arc<Rows>>,
    len: usize,
}

impl Tables {
    pub fn new<'p>(groups: &Arc<Groups>, potentials: impl IntoIterator<Item = &'p Potential>) -> Tables {
        let potentials: Vec<&Potential> = potentials.into_iter().collect();
        let vectors = potentials.chunks(WIDTH).map(|some| Arc::new(Rows::new(groups, some))).collect();
        Tables { groups: Arc::clone(groups), vectors, len: potentials.len() }
    }

    /// Catches up with `potentials`, which must begin with those that are here.
    pub fn extend(&mut self, potentials: &[Potential]) {
        self.vectors.truncate(self.len / WIDTH);
        self.vectors.extend(Tables::new(&self.groups, &potentials[self.vectors.len() * WIDTH..]).vectors);
        self.len = potentials.len();
    }

    /// The potentials from place `first` on, and as few before as share a vector with them. Returns how many those are.
    pub fn tail(&self, first: usize) -> (Tables, usize) {
        let (vectors, earlier) = (self.vectors[first / WIDTH..].to_vec(), first % WIDTH);
        (Tables { groups: Arc::clone(&self.groups), vectors, len: self.len - first + earlier }, earlier)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The table rows that one position's sums take.
    pub fn rows_per_position(&self) -> usize {
        self.vectors.len() * self.groups.len()
    }

    /// Each potential's largest sum on `positions`.
    pub fn largest_sums<W: Word>(&self, positions: &[W]) -> Vec<u16> {
        let mut largest = vec![Wide::default(); self.vectors.len()];
        dispatch!(Level::new(), simd => self.raise(simd, positions, &mut largest));
        largest.iter().flat_map(|row| row.0).take(self.len).collect()
    }

    #[inline(always)]
    fn raise<S: Simd, W: Word>(&self, simd: S, positions: &[W], largest: &mut [Wide]) {
        let mut block = Block::new(&self.groups, positions.len());
        for positions in positions.chunks(BLOCK) {
            let sets = block.load(simd, positions);
            for vector in 0..largest.len() {
                let mut top = largest[vector].get(simd);
                for set in 0..sets {
                    for sum in block.sums(simd, &self.vectors[vector].0, set) {
                        top = top.max(sum);
                    }
                }
                largest[vector].0 = top.to_array();
            }
        }
    }
}
