//! Gives one end its lessons: says when one is worth its cost, and picks what it is learned from.

use rayon::prelude::*;

use super::aim::{Aim, Mark};
use super::frontier::Frontier;
use super::pool::Pool;
use super::space::Space;
use super::store::Library;
use crate::board::Word;
use crate::bound::{End, LANES, Learner, Lesson, Potential, Unit};
use crate::run::{Run, Stop};
use crate::tuning::{Effort, Schedule, Tuning};

/// One vector of the sieve.
const FEWEST_BATCHES: usize = 2;

/// Each batch draws its pool from the opposite frontier, and then the new potentials are aimed at it.
const PASSES: usize = 4;

#[derive(Clone)]
pub(super) struct Tutor {
    end: End,
    /// See [`Schedule::advance`](crate::tuning::Schedule::advance).
    advance: Effort,
    batches: usize,
    spent: Effort,
    /// The share of a frontier that the next lesson is expected to drop.
    promise: f32,
    /// The lessons in a row that have dropped nothing from this frontier.
    failures: usize,
}

impl Tutor {
    /// A store that has potentials from another problem needs no first lesson.
    pub fn new(end: End, library: &Library, tuning: &Tuning) -> Tutor {
        let is_empty = library.store(end).potentials().is_empty();
        Tutor {
            end,
            advance: if is_empty { tuning.schedule.advance } else { 0.0 },
            batches: if is_empty { 0 } else { 1 },
            spent: 0.0,
            promise: 1.0,
            failures: 0,
        }
    }

    pub fn spent(&self) -> Effort {
        self.spent
    }

    pub fn note_lesson(&mut self, dropped: f32, tuning: &Tuning) {
        let Schedule { least_promise, fading, .. } = tuning.schedule;
        self.promise = dropped.max(least_promise.min(fading * self.promise));
        self.failures = if dropped > 0.0 { 0 } else { self.failures + 1 };
    }

    /// A new frontier has positions unlike those that have been learned from.
    pub fn note_growth(&mut self, tuning: &Tuning) {
        self.promise = (self.promise * tuning.schedule.recovery).clamp(tuning.schedule.least_promise, 1.0);
        self.failures = 0;
    }

    fn ticks(&self, tuning: &Tuning) -> usize {
        if self.batches == 0 {
            return tuning.schedule.cold_ticks as usize;
        }
        (tuning.schedule.first_ticks * (1.0 + self.batches as f32).powf(tuning.schedule.tick_growth)) as usize
    }

    /// How fine the steps of one batch of the next lesson are: see [`Schedule::refinements`].
    fn grain(&self, batch: usize, rule_sums: usize, schedule: &Schedule) -> f32 {
        let age = 1.0 + self.batches as f32 / schedule.refinement_batches;
        let size = (rule_sums as f32 / schedule.coarse_sums).max(1.0);
        age.powf(-schedule.refinements[batch % 2]) * size.powf(-schedule.size_refinement)
    }

    fn batches_at_once(&self, tuning: &Tuning) -> usize {
        (self.batches / tuning.schedule.batches_per_thread)
            .min(rayon::current_num_threads())
            .max(FEWEST_BATCHES)
    }

    fn total_ticks(&self, tuning: &Tuning) -> f32 {
        (self.batches_at_once(tuning) * self.ticks(tuning)) as f32
    }

    /// What a lesson takes beside its ticks: passes over the frontier, and over the opposite one's images.
    pub fn effort_of_passes(positions: usize, images: usize, library: &Library, tuning: &Tuning) -> Effort {
        (positions + PASSES * images) as f32 * tuning.costs.row * library.groups.len() as f32
    }

    /// The most sums that the circuits of the next lesson can have for it to be worth giving, after `searched`
    /// has gone into the search and with a frontier whose growth would take `growth`.
    pub fn affordable_sums(
        &self,
        (searched, growth): (Effort, Effort),
        passes: Effort,
        library: &Library,
        tuning: &Tuning,
    ) -> usize {
        let Tuning { schedule, costs, .. } = tuning;
        // By jumps the two ends are alike. By moves the backward end branches far more, and does less.
        let share = if self.end == End::Forward || library.unit == Unit::Jump {
            schedule.forward_share
        } else {
            schedule.backward_share
        };
        let at_stake = schedule.horizon * growth;
        let allowed = (share * (searched + at_stake + self.advance) - self.spent)
            .min(self.promise * at_stake / schedule.payback);
        let allowed = if self.failures < schedule.patience {
            allowed.max(schedule.free_effort - self.spent)
        } else {
            allowed
        };
        let per_tick = (allowed - passes) / self.total_ticks(tuning)
            - costs.window * library.windows.holes().len() as f32;
        (per_tick / costs.sum) as usize
    }

    /// The sums in the circuit of a lesson's target, roughly.
    pub fn target_sums<W: Word>(mark: &Mark<W>, space: &Space<W>) -> usize {
        match mark {
            Mark::Frontier(opposite) => Pool::<W>::sums(opposite.len() * space.symmetries(), &space.tuning),
            Mark::Circuit(_, target) => target.sums(),
        }
    }

    /// Learns a few batches side by side, to drop positions of `frontier` that have `left` moves left.
    pub fn teach<W: Word>(
        &mut self,
        (library, aim): (&Library, &Aim<W>),
        (frontier, left): (&Frontier<W>, f32),
        space: &Space<W>,
        random: &mut fastrand::Rng,
        run: &Run,
    ) -> Result<Vec<Potential>, Stop> {
        let (tuning, rule) = (&space.tuning, library.rule.get().expect("a lesson waits for the rule"));
        let sums = rule.sums() + Tutor::target_sums(aim.mark, space);
        let per_tick =
            tuning.costs.sum * sums as f32 + tuning.costs.window * library.windows.holes().len() as f32;
        let images = aim.mark.frontier().map_or(0, |opposite| opposite.len() * space.symmetries());
        let (batches, passes) =
            (self.batches_at_once(tuning), Tutor::effort_of_passes(frontier.len(), images, library, tuning));
        // Where the passes over vast frontiers take most of a lesson, it may as well be a thorough one.
        let ticks =
            self.ticks(tuning).max((tuning.schedule.ticks_share * passes / per_tick) as usize / batches);
        let samples = frontier.sample(batches * ticks * tuning.schedule.samples_per_tick, random);
        let gauge = aim.gauge_from(0, left);
        let learn = |batch: usize| {
            // A small frontier is not split, but each batch takes other seeds from it.
            let own = samples.len().min(ticks * tuning.schedule.samples_per_tick);
            let first = batch * samples.len() / batches;
            let samples: Vec<W> = samples.iter().copied().cycle().skip(first).take(own).collect();
            let seeds: Vec<W> = samples.iter().copied().cycle().take(LANES).collect();
            let closest = if aim.store.potentials().is_empty() { Vec::new() } else { gauge.closest(&seeds) };
            let pool = aim
                .mark
                .frontier()
                .map(|opposite| Pool::new(opposite, aim, &closest, space, run))
                .transpose()?;
            let lesson = Lesson {
                windows: &library.windows,
                rule,
                end: self.end,
                anchor: pool
                    .as_ref()
                    .map_or_else(|| aim.mark.circuit().expect("it is no frontier").anchor, Pool::anchor),
                samples: &samples.iter().map(|sample| sample.holes()).collect::<Vec<_>>(),
                left: aim.mark.moves_before(left),
                starts: &closest.iter().map(|&place| &aim.store.potentials()[place]).collect::<Vec<_>>(),
                ticks,
                tuning: &tuning.learning.finer(self.grain(batch, rule.sums(), &tuning.schedule)),
            };
            let mut learner = Learner::new(&lesson);
            match pool {
                Some(pool) => pool.teach(&mut learner, library, tuning, run)?,
                None => learner.study(aim.mark.circuit().expect("it is no frontier"), 1.0, run)?,
            }
            Ok(learner.finish())
        };
        let learned: Vec<Vec<Potential>> =
            (0..batches).into_par_iter().map(learn).collect::<Result<_, Stop>>()?;
        self.spent += (batches * ticks) as f32 * per_tick + passes;
        self.batches += batches;
        Ok(learned.concat())
    }
}
