//! A frontier's positions in order of promise, for a beam to keep the best.

use rayon::prelude::*;

use super::frontier::Frontier;
use super::handicap::Handicap;
use crate::board::Word;
use crate::bound::Gauge;
use crate::run::{Run, Stop};

/// Positions gauged as one piece of work.
const PIECE: usize = 1 << 10;

#[derive(Clone, Copy)]
struct Ranked<W> {
    position: W,
    /// The largest so far: see [`Gauge`].
    excess: f32,
    /// A soft maximum of the excesses, before its logarithm is taken.
    pressure: f32,
    /// What counts against it besides.
    handicap: f32,
    rank: f32,
}

pub(super) struct Ranking<W>(Vec<Ranked<W>>);

impl<W: Word> Ranking<W> {
    /// Until a gauge is applied, positions rank by their handicaps alone.
    pub fn new(frontier: &Frontier<W>, handicap: &Handicap<W>) -> Ranking<W> {
        let ranked = |scratch: &mut Vec<W>, position: W| {
            let handicap = handicap.of(position, scratch);
            Ranked { position, excess: f32::MIN, pressure: f32::MIN_POSITIVE, handicap, rank: handicap }
        };
        let positions: Vec<W> = frontier.iter().collect();
        Ranking(positions.into_par_iter().with_min_len(PIECE).map_init(Vec::new, ranked).collect())
    }

    pub fn apply(&mut self, gauge: &Gauge, sharpness: f32, run: &Run) -> Result<(), Stop> {
        self.0.par_chunks_mut(PIECE).try_for_each(|piece| {
            let positions: Vec<W> = piece.iter().map(|ranked| ranked.position).collect();
            for (ranked, (excess, pressure)) in piece.iter_mut().zip(gauge.pressures(&positions, sharpness)) {
                (ranked.excess, ranked.pressure) = (excess.max(ranked.excess), ranked.pressure + pressure);
                ranked.rank = ranked.pressure.ln() / sharpness + ranked.handicap;
            }
            run.check()
        })
    }

    /// The `width` best, which must be fewer than all, and the largest excess among them.
    pub fn best(&mut self, width: usize) -> (Frontier<W>, f32) {
        let best = self.0.select_nth_unstable_by(width, |a, b| a.rank.total_cmp(&b.rank)).0;
        let bar = best.iter().map(|ranked| ranked.excess).fold(f32::MIN, f32::max);
        (best.iter().map(|ranked| ranked.position).collect::<Vec<_>>().into(), bar)
    }

    /// Of the `width` that were last the best, the share whose excess is now above `bar`.
    pub fn share_above(&self, width: usize, bar: f32) -> f32 {
        self.0[..width].iter().filter(|ranked| ranked.excess > bar).count() as f32 / width as f32
    }
}
