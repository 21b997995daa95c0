//! Moves a frontier on by one move: first its successors are offered, and then those that pass are taken.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Filter, Sweep, Yield};
use crate::board::Word;
use crate::bound::{End, Sieve, Unit};
use crate::run::{Run, Stop};
use crate::search::certificate::Action;
use crate::search::frontier::Frontier;
use crate::search::space::Scratch;

/// Successors are sifted about this many at a time.
const SIFTED: usize = 1 << 10;

/// A share of a frontier's positions. A vast frontier is grown in several, so that its successors fit in memory.
#[derive(Clone, Copy)]
pub(in crate::search) struct Round {
    pub end: End,
    pub number: usize,
    pub of: usize,
    /// The successors expected of all the rounds, which guides how the work is shared out.
    pub expected: f32,
}

/// The successors of a round.
pub(in crate::search) struct Growth<W> {
    /// Those that passed the screen, duplicates and all. `None` if the round was given up.
    pub candidates: Option<Frontier<W>>,
    pub successors: usize,
}

/// Why a thread stopped generating successors.
enum Halt<W> {
    Overrun,
    Met(W),
    Stopped(Stop),
}

impl<W: Word> Sweep<W> {
    fn most_jumps(&self, end: End) -> u32 {
        let room = self.room(end, self.sides[end as usize].furthest).unwrap_or(0);
        if self.unit == Unit::Jump { room.min(1) } else { room }
    }

    /// About `most` successors of the frontier, and an estimate of how many there are in all.
    pub fn sample_successors(&self, end: End, most: usize, random: &mut fastrand::Rng) -> (Vec<W>, f32) {
        let (mut samples, mut scratch, mut parents) = (Vec::new(), Vec::new(), 0);
        for some in self.frontier(end).sample(most / 4, random).chunks(4) {
            parents += some.len();
            let full = self.space.generator(end).each_move(
                some,
                self.most_jumps(end),
                &mut scratch,
                &mut |_, positions| {
                    samples.extend_from_slice(positions);
                    if samples.len() < 4 * most { Ok(()) } else { Err(()) }
                },
            );
            if full.is_err() {
                break;
            }
        }
        let successors = samples.len() as f32 / parents.max(1) as f32 * self.frontier(end).len() as f32;
        let mut samples = random.choose_multiple(samples, most);
        self.space.reduce(&mut samples);
        (samples, successors)
    }

    /// Plays every move of a round, and keeps the results that pass `screen`, a quick filter that saves memory.
    /// It gives up if there are more than `budget`.
    pub fn expand(&self, round: Round, screen: &Sieve, budget: usize, run: &Run) -> Result<Growth<W>, Stop> {
        let Round { end, expected, .. } = round;
        let (frontier, tuning) = (self.frontier(end), &self.space.tuning);
        let sure_room = self.room(end, self.sides[end as usize].nearest).unwrap_or(0);
        let is_last = (self.left() == 1).then(|| self.is_opposite(end, run)).transpose()?;
        let successors = AtomicUsize::new(0);
        let screen_some = |some: &mut Vec<W>, kept: &mut Vec<W>| {
            match &is_last {
                Some(is_opposite) => kept.extend(some.iter().filter(|&&position| is_opposite(position))),
                None => screen.sift(some, kept),
            }
            some.clear();
            match kept.first() {
                Some(&position) if is_last.is_some() && self.yields == Yield::One => Err(Halt::Met(position)),
                _ => run.check().map_err(Halt::Stopped),
            }
        };
        let expand = |(scratch, some): &mut (Scratch<W>, Vec<W>), parents: &[W]| {
            let mut kept = Vec::new();
            self.space.each_reduced_move(
                (end, parents),
                self.most_jumps(end),
                scratch,
                &mut |jumps, positions| {
                    if successors.fetch_add(positions.len(), Relaxed) + positions.len() > budget {
                        return Err(Halt::Overrun);
                    }
                    match jumps <= sure_room {
                        true => some.extend_from_slice(positions),
                        false => some.extend(
                            positions.iter().filter(|position| self.room(end, position.pegs()).is_some()),
                        ),
                    }
                    if some.len() < SIFTED { Ok(()) } else { screen_some(some, &mut kept) }
                },
            )?;
            screen_some(some, &mut kept)?;
            kept.shrink_to_fit();
            Ok(kept)
        };
        let effort = tuning.costs.successor * expected / frontier.len() as f32;
        let pieces = frontier.pieces(effort, &tuning.sweeping).skip(round.number).step_by(round.of);
        let blocks = pieces.map_init(Default::default, expand).collect();
        let candidates = match blocks {
            Ok(blocks) => Vec::into_iter(blocks).collect(),
            Err(Halt::Met(position)) => vec![position].into(),
            Err(Halt::Overrun) => return Ok(Growth { candidates: None, successors: budget }),
            Err(Halt::Stopped(stop)) => return Err(stop),
        };
        Ok(Growth { candidates: Some(candidates), successors: successors.into_inner() })
    }

    /// Adds to `taken` those of `candidates` that are new and pass `sieve`.
    pub fn take(
        &self,
        end: End,
        (candidates, sieve): (Frontier<W>, &Sieve),
        taken: &mut Frontier<W>,
        run: &Run,
    ) -> Result<(), Stop> {
        // A jump always changes the number of pegs, so the old frontier has none of them.
        let known: &[_] = if self.unit == Unit::Jump { &[&*taken] } else { &[taken, self.frontier(end)] };
        let keep = |some: &[W], kept: &mut Vec<W>| sieve.sift(some, kept);
        let new = candidates.distinct(known, &self.space.tuning.sweeping, run, keep)?;
        taken.append(new);
        Ok(())
    }

    /// Moves a frontier on to `taken`: all its successors that are new, and passed the screen and the filter.
    pub fn grow(
        &mut self,
        end: End,
        taken: Frontier<W>,
        [screen, filter]: [Filter; 2],
        run: &Run,
    ) -> Result<(), Stop> {
        let potentials = [screen.potentials, filter.potentials].concat();
        self.move_on(end, taken, (Action::Grow, filter.against, potentials), run)
    }
}
