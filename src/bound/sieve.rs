//! Drops the positions whose sums pass their limits.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into vector code")]

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::tables::{ABREAST, BLOCK, Block, Narrow, Row, Table, Tables, WIDTH, Wide};
use crate::board::{Word, ones};

/// Positions whose verdicts share a word.
const JUDGED: usize = u64::BITS as usize;

/// Potentials, each with the largest sum that survives it. The first should be those that drop most.
pub(crate) struct Sieve {
    pub tables: Tables,
    limits: Vec<Wide>,
    /// The first few potentials again, in narrow rows, with their limits.
    leaders: Option<(Vec<Table<Narrow>>, Narrow)>,
}

impl Sieve {
    pub fn new(tables: Tables, limits: impl IntoIterator<Item = u16>) -> Sieve {
        let mut rows = vec![Wide([u16::MAX; WIDTH]); tables.vectors.len()];
        rows.iter_mut().flat_map(|row| &mut row.0).zip(limits).for_each(|(lane, limit)| *lane = limit);
        Sieve { tables, limits: rows, leaders: None }
    }

    /// Tries the first few potentials by themselves before the rest. That is quicker if they drop most positions.
    pub fn with_leaders(self) -> Sieve {
        let first = self.tables.vectors.first().zip(self.limits.first());
        let narrow = |table: &Table<Wide>| table.each_ref().map(Narrow::from);
        Sieve {
            leaders: first.map(|(rows, limits)| (rows.0.iter().map(narrow).collect(), limits.into())),
            ..self
        }
    }

    /// Appends to `kept` the positions that no potential drops.
    pub fn sift<W: Word>(&self, positions: &[W], kept: &mut Vec<W>) {
        match self.limits[..] {
            [] => kept.extend_from_slice(positions),
            _ => dispatch!(Level::new(), simd => self.sift_with(simd, positions, kept)),
        }
    }

    #[inline(always)]
    fn sift_with<S: Simd, W: Word>(&self, simd: S, positions: &[W], kept: &mut Vec<W>) {
        let mut block = Block::new(&self.tables.groups, positions.len());
        for positions in positions.chunks(BLOCK) {
            block.load(simd, positions);
            let (known, mut alive) = (kept.len(), positions.len());
            kept.extend_from_slice(positions);
            if let Some((tables, limits)) = &self.leaders {
                alive = pass(simd, (tables, limits), &mut block, &mut kept[known..]);
            }
            for vector in 0..self.limits.len() {
                let (tables, limits) = (&self.tables.vectors[vector].0, &self.limits[vector]);
                alive = pass(simd, (tables, limits), &mut block, &mut kept[known..][..alive]);
            }
            kept.truncate(known + alive);
        }
    }

    /// For each potential, a bit for each of up to 64 samples that it drops.
    pub(super) fn verdicts<W: Word>(&self, samples: &[W]) -> Vec<u64> {
        dispatch!(Level::new(), simd => self.verdicts_with(simd, samples))
    }

    #[inline(always)]
    fn verdicts_with<S: Simd, W: Word>(&self, simd: S, samples: &[W]) -> Vec<u64> {
        let mut block = Block::new(&self.tables.groups, samples.len());
        let (sets, mut verdicts) = (block.load(simd, samples), Vec::with_capacity(self.limits.len() * WIDTH));
        for vector in 0..self.limits.len() {
            // Each lane gathers its own bits, 16 samples to a vector.
            let (mut quarters, none) = ([u16x32::splat(simd, 0); 4], u16x32::splat(simd, 0));
            for set in 0..sets {
                let sums = block.sums(simd, &self.tables.vectors[vector].0, set);
                for i in 0..ABREAST {
                    let (sample, dropped) =
                        (set * ABREAST + i, sums[i].simd_gt(self.limits[vector].get(simd)));
                    quarters[sample / 16] |= dropped.select(u16x32::splat(simd, 1 << (sample % 16)), none);
                }
            }
            for lane in 0..WIDTH {
                let mut bits = 0;
                for quarter in 0..4 {
                    bits |= u64::from(quarters[quarter].as_array()[lane]) << (16 * quarter);
                }
                verdicts.push(bits & u64::MAX >> (64 - samples.len()));
            }
        }
        verdicts
    }
}

/// Moves those of the block's `positions` that are within `limits` to the front, and returns their number.
#[inline(always)]
fn pass<S: Simd, R: Row, W: Word>(
    simd: S,
    (tables, limits): (&[Table<R>], &R),
    block: &mut Block,
    positions: &mut [W],
) -> usize {
    let mut alive = 0;
    for first in (0..positions.len()).step_by(JUDGED) {
        // No branch on a verdict, which cannot be predicted.
        let (judged, mut spared) = (JUDGED.min(positions.len() - first), 0u64);
        for set in (0..judged.div_ceil(ABREAST)).rev() {
            let sums = block.sums(simd, tables, first / ABREAST + set);
            for i in (0..ABREAST).rev() {
                spared = 2 * spared + u64::from(limits.allows(simd, sums[i]));
            }
        }
        for place in ones(spared & u64::MAX >> (JUDGED - judged)) {
            positions[alive] = positions[first + place];
            block.copy(first + place, alive);
            alive += 1;
        }
    }
    alive
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::{Groups, Potential, Windows};
    use super::*;
    use crate::board::{Board, Holes};

    /// Each instruction set that this processor has.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::new(), Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            Level::new()
                .as_avx2()
                .map(Level::Avx2)
                .into_iter()
                .chain(Level::new().as_sse4_2().map(Level::Sse4_2)),
        );
        levels
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_sums() {
        let (random, board) = (&mut fastrand::Rng::with_seed(1), Board::named("square81").unwrap());
        let windows = Windows::new(&board);
        let top = u16::MAX / windows.holes().len() as u16;
        let potential = |_| Potential {
            entries: (0..windows.entries()).map(|_| random.u16(..=top)).collect(),
            step: 0,
            scale: 1.0,
        };
        let potentials: Vec<Potential> = (0..70).map(potential).collect();
        let positions: Vec<u128> = (0..2501).map(|_| random.u128(..) & board.holes().0).collect();
        let sum = |potential: &Potential, position| {
            windows.select(Holes(position)).map(|entry| potential.entries[entry]).sum::<u16>()
        };
        let limit = 37_500;
        let is_kept = |&position: &u128| potentials.iter().all(|potential| sum(potential, position) <= limit);
        let expected: Vec<u128> = positions.iter().copied().filter(is_kept).collect();
        assert!((100..2400).contains(&expected.len()), "{}", expected.len());
        let largest = potentials
            .iter()
            .map(|potential| positions.iter().map(|&position| sum(potential, position)).max().unwrap());

        let sieve =
            Sieve::new(Tables::new(&Arc::new(Groups::new(&board, &windows)), &potentials), [limit; 70]);
        assert_eq!(sieve.tables.largest_sums(&positions), largest.collect::<Vec<_>>());
        let sieve = sieve.with_leaders();
        for level in levels() {
            let mut kept = Vec::new();
            dispatch!(level, simd => sieve.sift_with(simd, &positions, &mut kept));
            assert_eq!(kept, expected);
        }
    }
}
