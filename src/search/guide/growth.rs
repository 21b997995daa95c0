//! How a frontier is grown: behind which screen, in how many rounds, and when the attempt is given up.

use super::Guide;
use crate::board::Word;
use crate::bound::{End, SIEVE_WIDTH, Unit};
use crate::run::{Run, Stop};
use crate::search::course::{Beam, Course};
use crate::search::frontier::Frontier;
use crate::search::sweep::{Filter, Growth, Round};
use crate::tuning::Sweeping;

impl<W: Word> Guide<W> {
    fn plan_growth(&mut self, course: &mut Course<W>, end: End, run: &Run) -> Result<Plan, Stop> {
        let (expected, allowed) = (self.successors(course, end), course.sweep.left() as f32 - 1.0);
        let mut plan = Plan { screen: self.bounds.no_filter(&course.sweep), expected, left: allowed };
        let beam = course.beam.filter(|_| end == End::Forward && course.sweep.unit == Unit::Move);
        // Most successors by jumps are duplicates, and few are dropped, so a screen would cost more than it saves.
        let is_large = course.sweep.unit == Unit::Move
            && expected >= self.space.tuning.sweeping.selection_positions as f32;
        if allowed == 0.0 || self.bounds.potentials(end) == 0 || !is_large && beam.is_none() {
            return Ok(plan);
        }
        let (samples, expected) =
            course.sweep.sample_successors(end, self.samples_for(0.0), &mut self.random);
        plan.expected = expected;
        if let Some(beam) = beam {
            plan.left = self.tighter_left(&course.sweep, beam, (&samples, expected), run)?;
            course.beam = Some(Beam { left: plan.left, ..beam });
            if plan.left < allowed {
                course.sweep.give_up_completeness();
            }
        }
        if is_large {
            plan.screen = self.bounds.choose(
                &course.sweep,
                (end, plan.left),
                (&samples, expected),
                SIEVE_WIDTH,
                run,
            )?;
        }
        Ok(plan)
    }

    /// The most successors that a growth may have before it is given up.
    fn budget(&self, course: &Course<W>, end: End, expected: f32) -> usize {
        let Sweeping { overrun, least_overrun, last_move_overrun, .. } = self.space.tuning.sweeping;
        let mut budget = overrun * course.successors(end).max(expected);
        if end == End::Backward && course.sweep.depth(end) == 0 && course.sweep.unit == Unit::Move {
            budget =
                budget.min(last_move_overrun * self.backward_allowance(course) / self.effort_per_successor());
        }
        budget.max(least_overrun[end as usize]) as usize
    }

    /// Leaves the frontier as it is if it has far more successors than expected. The next attempt will expect more.
    pub(super) fn grow(&mut self, course: &mut Course<W>, end: End, run: &Run) -> Result<(), Stop> {
        let Sweeping { overrun, round_successors, .. } = self.space.tuning.sweeping;
        let Plan { mut screen, expected, left } = self.plan_growth(course, end, run)?;
        screen.sieve = screen.sieve.with_leaders();
        let budget = self.budget(course, end, expected);
        let (parents, rounds) =
            (course.sweep.frontier(end).len(), 1 + (expected / round_successors) as usize);
        let (mut taken, mut filter, mut successors) = (Frontier::default(), None, 0);
        for round in (0..rounds).map(|number| Round { end, number, of: rounds, expected }) {
            let Growth { candidates, successors: more } =
                course.sweep.expand(round, &screen.sieve, budget.saturating_sub(successors), run)?;
            successors += more;
            self.sweeping += more as f32 * self.effort_per_successor();
            course.branching[end as usize] = (successors as f32 / parents as f32).max(1.0);
            let Some(candidates) = candidates else {
                // A forward growth will have to be made. A backward one can be put off for long.
                match end {
                    End::Forward => course.has_overrun = true,
                    End::Backward => course.branching[end as usize] *= overrun,
                }
                return Ok(());
            };
            let chosen = match filter.take() {
                Some(chosen) => chosen,
                None if left > 0.0 => self.filter_for(&course.sweep, end, &candidates, left, run)?,
                None => self.bounds.no_filter(&course.sweep),
            };
            tracing::trace!(candidates = candidates.len(), potentials = chosen.potentials.len(), "round");
            course.sweep.take(end, (candidates, &chosen.sieve), &mut taken, run)?;
            filter = Some(chosen);
        }
        course.sweep.grow(end, taken, [screen, filter.expect("there is always a round")], run)?;
        self.expanded += parents;
        if course.may_learn() {
            self.bounds.note_growth();
        }
        let (depth, size) = (course.sweep.depth(end), course.sweep.frontier(end).len());
        tracing::debug!(?end, depth, parents, successors, size, "growth");
        let mut progress = run.report();
        progress.pegs = course.sweep.pegs();
        progress.expanded += if self.is_frugal { 0 } else { parents as u64 };
        Ok(())
    }
}

/// How to grow a frontier.
struct Plan {
    /// What a successor must pass before it takes up memory.
    screen: Filter,
    /// The successors expected.
    expected: f32,
    /// The moves left that they are allowed.
    left: f32,
}
