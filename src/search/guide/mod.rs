//! Steers a sweep: when to prune, to learn and to grow, and with which potentials.

mod beam;
mod ends;
mod growth;

use std::sync::Arc;

use super::bounds::Bounds;
use super::course::Course;
use super::frontier::Frontier;
use super::handicap::Handicap;
use super::space::Space;
use super::sweep::{Filter, Sweep};
use crate::board::Word;
use crate::bound::{End, SIEVE_WIDTH, Unit};
use crate::run::{Run, Stop};
use crate::tuning::{Costs, Effort, Sweeping};

pub(super) struct Guide<W> {
    space: Arc<Space<W>>,
    pub bounds: Bounds<W>,
    handicap: Option<Handicap<W>>,
    random: fastrand::Rng,
    /// The effort of growing and pruning.
    sweeping: Effort,
    /// Positions whose moves have been played.
    pub expanded: usize,
    /// Whether every stage uses as few potentials as it can, however small its frontier.
    is_frugal: bool,
}

impl<W: Word> Guide<W> {
    pub fn new(space: &Arc<Space<W>>, bounds: Bounds<W>) -> Guide<W> {
        let random = fastrand::Rng::with_seed(1);
        Guide {
            space: Arc::clone(space),
            bounds,
            handicap: None,
            random,
            sweeping: 0.0,
            expanded: 0,
            is_frugal: false,
        }
    }

    /// A guide whose sweeps make short certificates. They only repeat the search, and do not count as its progress.
    pub fn frugal(space: &Arc<Space<W>>, bounds: Bounds<W>) -> Guide<W> {
        Guide { is_frugal: true, ..Guide::new(space, bounds) }
    }

    fn searching_effort(&self) -> Effort {
        self.sweeping + self.bounds.aiming_effort()
    }

    pub fn effort(&self) -> Effort {
        self.searching_effort() + self.bounds.learning_effort()
    }

    /// Whether the next [`Guide::advance`] may drop a position by a potential.
    pub fn is_about_to_prune(&mut self, course: &Course<W>, run: &Run) -> Result<bool, Stop> {
        if self.is_last_move_next(course) && self.bounds.library.potentials() == 0 {
            return Ok(false);
        }
        Ok(self.bounds.library.potentials() > 0 || self.is_lesson_due(course, End::Forward, run)?)
    }

    /// Runs a sweep to its end.
    pub fn finish(&mut self, course: &mut Course<W>, run: &Run) -> Result<(), Stop> {
        while !course.sweep.is_over() {
            self.advance(course, run)?;
        }
        Ok(())
    }

    /// Prunes the frontiers of a sweep that is not over, and then tries to grow one.
    pub fn advance(&mut self, course: &mut Course<W>, run: &Run) -> Result<(), Stop> {
        let before = self.effort();
        self.prune_and_grow(course, run)?;
        course.effort += self.effort() - before;
        Ok(())
    }

    fn prune_and_grow(&mut self, course: &mut Course<W>, run: &Run) -> Result<(), Stop> {
        if course.sweep.left() == 0 {
            let nothing = self.bounds.no_filter(&course.sweep);
            return course.sweep.prune(End::Forward, nothing, run);
        }
        if self.is_mirror_next(course) {
            return course.sweep.mirror(run);
        }
        self.list_goals_if_few(course, run)?;
        if self.is_last_move_next(course) {
            return self.grow(course, End::Backward, run);
        }
        let was_fresh = course.sweep.is_fresh();
        match course.beam.filter(|beam| course.sweep.frontier(End::Forward).len() > beam.width) {
            Some(beam) => self.narrow(course, beam, run)?,
            None => self.tighten(course, End::Forward, run)?,
        }
        // Only now can it be told what growing will take, so the caller gets to think again.
        if was_fresh && !course.sweep.is_fresh() {
            return Ok(());
        }
        if !course.sweep.is_over() && self.is_backward_worth_pruning(course) {
            self.tighten(course, End::Backward, run)?;
        }
        if course.sweep.is_over() {
            return Ok(());
        }
        self.grow(course, self.end_to_grow(course), run)
    }

    fn is_lesson_due(&mut self, course: &Course<W>, end: End, run: &Run) -> Result<bool, Stop> {
        // Nothing is gained on a backward growth that will not be made.
        let growth = self.growth_effort(course, end).min(self.growth_effort(course, End::Forward));
        // A sweep by jumps has no later threshold, so what it learns thins only its own last growths.
        let growths_left = course.sweep.left().div_ceil(2) as f32;
        let reach = (growths_left / self.space.tuning.schedule.horizon).min(1.0);
        let growth = if course.sweep.unit == Unit::Jump { growth * reach } else { growth };
        Ok(course.may_learn()
            && self.bounds.is_lesson_due(&course.sweep, end, self.searching_effort(), growth, run)?)
    }

    /// Prunes a frontier with the potentials that there are, and with more for as long as they are worth learning.
    fn tighten(&mut self, course: &mut Course<W>, end: End, run: &Run) -> Result<(), Stop> {
        let left = course.sweep.left() as f32;
        if self.bounds.potentials(end) > 0 && !course.sweep.is_pruned(end) {
            let frontier = Arc::clone(course.sweep.frontier(end));
            let filter = self.filter_for(&course.sweep, end, &frontier, left, run)?;
            course.sweep.prune(end, filter, run)?;
        }
        while !course.sweep.is_over() && self.is_lesson_due(course, end, run)? {
            let (known, frontier) = (self.bounds.potentials(end), Arc::clone(course.sweep.frontier(end)));
            self.bounds.learn(&course.sweep, end, (&frontier, left), &mut self.random, run)?;
            let filter = self.bounds.filter_from(&course.sweep, end, known, left, run)?;
            course.sweep.prune(end, filter, run)?;
            let (before, after) = (frontier.len(), course.sweep.frontier(end).len());
            self.bounds.note_lesson(end, 1.0 - after as f32 / before as f32);
            tracing::debug!(?end, before, after, "lesson");
        }
        Ok(())
    }

    fn is_worth_choosing(&self, end: End, positions: f32) -> bool {
        let is_large = positions >= self.space.tuning.sweeping.selection_positions as f32;
        self.bounds.potentials(end) > if self.is_frugal { 0 } else { SIEVE_WIDTH }
            && (is_large || self.is_frugal)
    }

    fn samples_for(&self, positions: f32) -> usize {
        let Sweeping { sampling, selection_samples: [fewest, most], .. } = self.space.tuning.sweeping;
        (positions as usize / sampling).max(fewest).min(most)
    }

    /// The potentials worth evaluating on `positions`.
    fn filter_for(
        &mut self,
        sweep: &Sweep<W>,
        end: End,
        positions: &Frontier<W>,
        left: f32,
        run: &Run,
    ) -> Result<Filter, Stop> {
        let size = positions.len() as f32;
        let filter = if self.is_worth_choosing(end, size) {
            let samples = positions.sample(self.samples_for(size), &mut self.random);
            self.bounds.choose(sweep, (end, left), (&samples, size), usize::MAX, run)?
        } else {
            self.bounds.filter_from(sweep, end, 0, left, run)?
        };
        let Costs { row, sifted_share, .. } = self.space.tuning.costs;
        self.sweeping += size * sifted_share * row * filter.sieve.tables.rows_per_position() as f32;
        Ok(filter)
    }
}
