//! What a beam keeps.

use std::sync::Arc;

use super::Guide;
use crate::board::Word;
use crate::bound::{End, Unit};
use crate::run::{Run, Stop};
use crate::search::course::{Beam, Course};
use crate::search::handicap::Handicap;
use crate::search::ranking::Ranking;
use crate::search::sweep::Sweep;

impl<W: Word> Guide<W> {
    /// Keeps the forward frontier's most promising positions. Learning from those shows up the ones that only
    /// look promising.
    pub(super) fn narrow(&mut self, course: &mut Course<W>, beam: Beam, run: &Run) -> Result<(), Stop> {
        let (space, sweep) = (Arc::clone(&self.space), &course.sweep);
        let is_gauged = sweep.unit == Unit::Move && self.bounds.potentials(End::Forward) > 0;
        let handicap = &*self
            .handicap
            .get_or_insert_with(|| Handicap::new(&space.problem, sweep.unit, &space.tuning.beaming));
        let mut ranking = Ranking::new(sweep.frontier(End::Forward), handicap);
        let gauging = if is_gauged { self.bounds.effort_per_position(End::Forward) } else { 0.0 };
        self.sweeping += sweep.frontier(End::Forward).len() as f32 * (space.tuning.costs.successor + gauging);
        if is_gauged {
            ranking.apply(
                &self.bounds.gauge_from(sweep, 0, beam.left, run)?,
                space.tuning.beaming.ranking_sharpness,
                run,
            )?;
        }
        let (mut best, mut bar) = ranking.best(beam.width);
        let left = |bar: f32| (beam.left + bar).clamp(0.0, sweep.left() as f32);
        while self.is_lesson_due(course, End::Forward, run)? {
            let known = self.bounds.potentials(End::Forward);
            self.bounds.learn(sweep, End::Forward, (&best, left(bar)), &mut self.random, run)?;
            ranking.apply(
                &self.bounds.gauge_from(sweep, known, beam.left, run)?,
                space.tuning.beaming.ranking_sharpness,
                run,
            )?;
            self.bounds.note_lesson(End::Forward, ranking.share_above(beam.width, bar));
            (best, bar) = ranking.best(beam.width);
        }
        course.beam = Some(Beam { left: left(bar), ..beam });
        course.sweep.narrow(best, run)
    }

    /// The moves left to allow the successors of a beam, so that a few times its width pass. `samples` are
    /// some of the `expected` successors.
    pub(super) fn tighter_left(
        &mut self,
        sweep: &Sweep<W>,
        beam: Beam,
        (samples, expected): (&[W], f32),
        run: &Run,
    ) -> Result<f32, Stop> {
        let (allowed, estimate) = (sweep.left() as f32 - 1.0, (beam.left - 1.0).max(0.0));
        let share = self.space.tuning.beaming.oversampling * beam.width as f32 / expected;
        let passing = (share * samples.len() as f32) as usize;
        if passing >= samples.len() {
            return Ok(allowed);
        }
        let mut excesses = self.bounds.gauge_from(sweep, 0, estimate, run)?.excesses(samples);
        let bar = *excesses.select_nth_unstable_by(passing, f32::total_cmp).1;
        Ok((estimate + bar).clamp(0.0, allowed))
    }
}
