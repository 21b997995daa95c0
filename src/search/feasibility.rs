//! Whether there is any solution at all. That is a question about single jumps, whose potentials are pagoda
//! functions and prune far more than a bound on moves does.

use std::sync::Arc;

use super::bounds::Bounds;
use super::certify::Record;
use super::course::Course;
use super::guide::Guide;
use super::space::Space;
use super::store::Library;
use super::sweep::{Meeting, Sweep, Yield};
use crate::board::{Solution, Word};
use crate::bound::Unit;
use crate::run::{Run, Stop};
use crate::tuning::Effort;

/// Ever wider beams look for a solution, in turns with the one complete sweep that can show that there is none.
pub(super) struct Feasibility<W> {
    space: Arc<Space<W>>,
    pub guide: Guide<W>,
    complete: Option<Course<W>>,
    width: f32,
    beaming: Effort,
    /// The sweep that showed that there is no solution.
    pub refutation: Option<Record>,
}

impl<W: Word> Feasibility<W> {
    pub fn new(space: &Arc<Space<W>>, library: Library) -> Feasibility<W> {
        let (guide, width) =
            (Guide::new(space, Bounds::new(space, library)), space.tuning.beaming.jump_width as f32);
        Feasibility { space: Arc::clone(space), guide, complete: None, width, beaming: 0.0, refutation: None }
    }

    fn begin(&self, yields: Yield, run: &Run) -> Result<Course<W>, Stop> {
        Sweep::new(&self.space, Unit::Jump, yields, self.space.problem.jumps(), run).map(Course::new)
    }

    fn complete_effort(&self) -> Effort {
        let next = self.complete.as_ref().map_or(0.0, |course| self.guide.next_effort(course));
        self.guide.effort() - self.beaming + next
    }

    /// Each beam takes a little more than all those before it.
    fn beams_effort(&self) -> Effort {
        self.beaming * self.space.tuning.beaming.widening
    }

    fn is_beam_next(&self) -> bool {
        let (sharing, complete) = (&self.space.tuning.sharing, self.complete_effort());
        self.beams_effort() <= complete.min(sharing.even_beams).max(sharing.feasibility_beams * complete)
    }

    /// The effort so far, and that of the next turn.
    pub fn effort_after_turn(&self) -> Effort {
        match self.is_beam_next() {
            true => self.guide.effort() - self.beaming + self.beams_effort(),
            false => self.complete_effort() + self.beaming,
        }
    }

    /// Runs a beam, or takes the complete sweep a stage further. Returns a solution if that found one.
    pub fn take_turn(&mut self, run: &Run) -> Result<Option<Solution>, Stop> {
        let course = if self.is_beam_next() {
            self.beam(run)?
        } else {
            let mut course = self.complete.take().map_or_else(|| self.begin(Yield::One, run), Ok)?;
            if !course.sweep.is_over() {
                self.guide.advance(&mut course, run)?;
            }
            if !course.sweep.is_over() {
                self.complete = Some(course);
                return Ok(None);
            }
            course
        };
        let (complete, met) = (course.sweep.is_complete(), course.sweep.has_met());
        tracing::info!(complete, met, expanded = self.guide.expanded, "sweep by jumps");
        self.refutation = (complete && !met).then(|| Record::of(&course));
        self.complete.take_if(|_| complete || met);
        course.sweep.into_meeting().map(|meeting| meeting.one_solution(&self.space, run)).transpose()
    }

    /// Where the ends of a complete sweep that keeps everything meet, if they do.
    pub fn meet(&mut self, run: &Run) -> Result<Option<Meeting<W>>, Stop> {
        let mut course = self.begin(Yield::All, run)?;
        self.guide.finish(&mut course, run)?;
        Ok(course.sweep.into_meeting())
    }

    fn beam(&mut self, run: &Run) -> Result<Course<W>, Stop> {
        let mut course = self.begin(Yield::One, run)?.narrowed(self.width as usize);
        self.guide.finish(&mut course, run)?;
        self.beaming += course.effort;
        self.width *= self.space.tuning.beaming.widening;
        Ok(course)
    }
}
