//! A circuit as the learner runs it: forward in 16 bits, and backward through a soft maximum for a gradient.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into vector code")]

use fearless_simd::{f32x16, i16x16, prelude::*};

use super::circuit::{Circuit, MAX_WIDTH, Rank, Sum};
use super::lanes::{
    BITS_PER_E, FIXED_ONE, Fixed, LEAST_POWER, Lanes, from_fixed, rough_exp_of_fixed, to_fixed,
};
use super::potential::End;
use crate::board::ones;
use crate::tuning::Learning;

const FLAGS: usize = u64::BITS as usize;

pub(super) struct Soft<'a> {
    circuit: &'a Circuit,
    end: End,
    values: Vec<Fixed>,
    weights: Vec<Lanes>,
    /// The weight that the first ranks have put on the entries and their negations.
    fixed_weights: Vec<Fixed>,
    /// Whether a node has gathered enough weight to pass on. Most of a large circuit is far from tight and is
    /// skipped; what little weight it gets waits for more.
    due: Vec<bool>,
}

/// How a gate's weight is shared among its sums.
#[derive(Clone, Copy)]
struct Sharing<S: Simd> {
    /// The exponent for each fixed-point unit by which a sum falls short.
    sharpness: i16x16<S>,
    /// A sum that falls short by more gets no less.
    furthest: i16x16<S>,
    least_weight: f32,
}

impl<S: Simd> Sharing<S> {
    #[inline(always)]
    fn new(per_move: f32x16<S>, least_weight: f32) -> Sharing<S> {
        let steepest = -LEAST_POWER * BITS_PER_E;
        let sharpness = to_fixed((per_move * (BITS_PER_E / FIXED_ONE)).max(1.0).min(steepest));
        Sharing { sharpness, furthest: to_fixed(from_fixed(sharpness).recip() * -steepest), least_weight }
    }
}

macro_rules! with_width {
    ($rank:ident, $soft:ident . $pass:ident $arguments:tt) => {
        with_width!($rank, $soft, $pass, $arguments, 1 2 3 4 5 6 7)
    };
    ($rank:ident, $soft:ident, $pass:ident, $arguments:tt, $($width:literal)*) => {
        match $rank.width {
            $($width => $soft.$pass::<_, $width> $arguments,)*
            _ => $soft.$pass::<_, MAX_WIDTH> $arguments,
        }
    };
}

impl<'a> Soft<'a> {
    pub fn new(circuit: &'a Circuit, end: End) -> Soft<'a> {
        let nodes = circuit.nodes;
        let (values, weights) = (vec![Fixed::default(); nodes], vec![Lanes::default(); nodes]);
        let fixed_weights = vec![Fixed::default(); 2 * circuit.entries + 1];
        Soft { circuit, end, values, weights, fixed_weights, due: vec![false; nodes] }
    }

    /// The circuit's output, in moves.
    #[inline(always)]
    pub fn forward<S: Simd>(&mut self, simd: S, entries: &[Fixed]) -> f32x16<S> {
        let (plain, negated) = self.circuit.inputs(self.end);
        for entry in 0..entries.len() {
            self.values[plain + entry] = entries[entry];
            self.values[negated + entry].set(-entries[entry].get(simd));
        }
        for rank in &self.circuit.ranks {
            with_width!(rank, self.forward_rank(simd, rank));
        }
        from_fixed(self.values[self.circuit.output].get(simd)) * (1.0 / FIXED_ONE)
    }

    /// Takes `weight` times the output's gradient from `gradient`. `sharpness` is in powers of e to a move.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        weight: f32x16<S>,
        sharpness: f32x16<S>,
        tuning: &Learning,
        gradient: &mut [Lanes],
    ) {
        self.weights[self.circuit.output].add(simd, weight);
        self.due[self.circuit.output] = true;
        let sharing = Sharing::new(sharpness, tuning.least_weight);
        for rank in self.circuit.ranks.iter().rev() {
            match rank.is_first {
                true => with_width!(rank, self.backward_first_rank(simd, rank)),
                false => with_width!(rank, self.backward_rank(simd, rank, sharing)),
            }
        }
        let (plain, negated) = self.circuit.inputs(self.end);
        for entry in 0..gradient.len() {
            let rising = std::mem::take(&mut self.weights[plain + entry]).get(simd);
            let falling = std::mem::take(&mut self.weights[negated + entry]).get(simd);
            let fixed_rising = std::mem::take(&mut self.fixed_weights[plain + entry]).get(simd);
            let fixed_falling = std::mem::take(&mut self.fixed_weights[negated + entry]).get(simd);
            gradient[entry].add(
                simd,
                from_fixed(fixed_falling - fixed_rising).mul_add(1.0 / FIXED_ONE, falling - rising),
            );
        }
    }

    #[inline(always)]
    fn forward_rank<S: Simd, const WIDTH: usize>(&mut self, simd: S, rank: &Rank) {
        let (inputs, gates) = self.values.split_at_mut(rank.first_gate);
        let sums = rank.sums.as_chunks::<WIDTH>().0;
        let gates = &mut gates[..sums.len()];
        for gate in 0..sums.len() {
            let mut largest = sum(simd, inputs, sums[gate][0]);
            for i in 1..WIDTH {
                largest = largest.max(sum(simd, inputs, sums[gate][i]));
            }
            gates[gate].set(largest);
        }
    }

    #[inline(always)]
    fn backward_rank<S: Simd, const WIDTH: usize>(&mut self, simd: S, rank: &Rank, sharing: Sharing<S>) {
        let (inputs, gates) = self.values.split_at(rank.first_gate);
        let (input_weights, gate_weights) = self.weights.split_at_mut(rank.first_gate);
        let (inputs_due, gates_due) = self.due.split_at_mut(rank.first_gate);
        let sums = rank.sums.as_chunks::<WIDTH>().0;
        for first in (0..sums.len()).step_by(FLAGS) {
            for due in ones(take_flags(&mut gates_due[first..sums.len()])) {
                let gate = first + due;
                let weight = std::mem::take(&mut gate_weights[gate]).get(simd);
                let shares = shares(simd, inputs, &sums[gate], gates[gate].get(simd), weight, sharing);
                for i in 0..WIDTH {
                    for node in sums[gate][i] {
                        let (low, high) = input_weights[node as usize].add(simd, shares[i]).split();
                        inputs_due[node as usize] = low.max(high).simd_gt(sharing.least_weight).any_true();
                    }
                }
            }
        }
    }

    /// A move passes through a dozen windows and the blur of their maxima would add up, so theirs are hard.
    #[inline(always)]
    fn backward_first_rank<S: Simd, const WIDTH: usize>(&mut self, simd: S, rank: &Rank) {
        let (sums, none) = (rank.sums.as_chunks::<WIDTH>().0, i16x16::splat(simd, 0));
        let inputs = &self.values[..self.fixed_weights.len()];
        for first in (0..sums.len()).step_by(FLAGS) {
            for due in ones(take_flags(&mut self.due[rank.first_gate..][first..sums.len()])) {
                let gate = first + due;
                let largest = self.values[rank.first_gate + gate].get(simd);
                let mut weight =
                    to_fixed(std::mem::take(&mut self.weights[rank.first_gate + gate]).get(simd) * FIXED_ONE);
                for i in 0..WIDTH {
                    let is_last = i + 1 == WIDTH;
                    let share = if is_last {
                        weight
                    } else {
                        sum(simd, inputs, sums[gate][i]).simd_eq(largest).select(weight, none)
                    };
                    weight -= share;
                    for node in sums[gate][i] {
                        let gathered = &mut self.fixed_weights[node as usize];
                        gathered.set(gathered.get(simd) + share);
                    }
                }
            }
        }
    }
}

/// Clears the first flags and returns them as bits, since a branch on each could not be predicted.
#[inline(always)]
fn take_flags(flags: &mut [bool]) -> u64 {
    let mut bits = 0;
    for bit in 0..flags.len().min(FLAGS) {
        bits |= u64::from(std::mem::take(&mut flags[bit])) << bit;
    }
    bits
}

#[inline(always)]
fn shares<S: Simd, const WIDTH: usize>(
    simd: S,
    inputs: &[Fixed],
    sums: &[Sum; WIDTH],
    largest: i16x16<S>,
    weight: f32x16<S>,
    sharing: Sharing<S>,
) -> [f32x16<S>; WIDTH] {
    let mut shares = [weight; WIDTH];
    if WIDTH > 1 {
        let mut total = f32x16::splat(simd, 0.0);
        for i in 0..WIDTH {
            let shortfall = sum(simd, inputs, sums[i]).saturating_sub(largest).max(sharing.furthest);
            shares[i] = rough_exp_of_fixed(shortfall * sharing.sharpness);
            total += shares[i];
        }
        // The floor keeps ever smaller shares out of the slow subnormal range.
        let unit = weight.max(1e-12) * total.approximate_recip();
        for i in 0..WIDTH {
            shares[i] *= unit;
        }
    }
    shares
}

#[inline(always)]
fn sum<S: Simd>(simd: S, values: &[Fixed], [a, b]: Sum) -> i16x16<S> {
    values[a as usize].get(simd).saturating_add(values[b as usize].get(simd))
}
