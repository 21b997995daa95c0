//! Which end of a sweep to grow, from what each would take.

use super::Guide;
use crate::board::Word;
use crate::bound::{End, Unit};
use crate::run::{Run, Stop};
use crate::search::course::Course;
use crate::tuning::Effort;

/// A checker lists no more goals than this.
const MOST_GOALS: f64 = (1 << 24) as f64;

impl<W: Word> Guide<W> {
    pub(super) fn effort_per_successor(&self) -> Effort {
        let costs = &self.space.tuning.costs;
        let images = costs.image * (self.space.symmetries() - 1) as f32;
        costs.successor + images + costs.row * self.bounds.library.groups.len() as f32
    }

    pub(super) fn successors(&self, course: &Course<W>, end: End) -> f32 {
        let is_last_move = end == End::Backward && course.sweep.depth(end) == 0;
        let last_moves = self.bounds.last_moves().filter(|_| is_last_move).unwrap_or(0.0);
        course.successors(end).max(last_moves * self.space.tuning.costs.routes)
    }

    pub(super) fn growth_effort(&self, course: &Course<W>, end: End) -> Effort {
        self.successors(course, end) * self.effort_per_successor()
    }

    /// What the next [`Guide::advance`] will take, roughly.
    pub fn next_effort(&self, course: &Course<W>) -> Effort {
        let only_prunes = course.sweep.is_fresh() && self.bounds.potentials(End::Forward) > 0;
        if only_prunes || self.is_mirror_next(course) {
            0.0
        } else {
            self.growth_effort(course, self.end_to_grow(course))
        }
    }

    /// The most effort that the backward end may take for a growth.
    pub(super) fn backward_allowance(&self, course: &Course<W>) -> Effort {
        let (forward, tuning) = (self.growth_effort(course, End::Forward), &self.space.tuning.sweeping);
        match course.sweep.unit {
            Unit::Jump => forward,
            Unit::Move => forward.max(tuning.outlook * course.precedent) / tuning.backward_bias,
        }
    }

    pub(super) fn end_to_grow(&self, course: &Course<W>) -> End {
        let is_cheap = self.growth_effort(course, End::Backward) <= self.backward_allowance(course);
        let has_too_many = |last_moves: f32| last_moves > self.space.tuning.sweeping.most_last_moves;
        let stays =
            course.sweep.depth(End::Backward) == 0 && self.bounds.last_moves().is_some_and(has_too_many);
        if course.sweep.has_listed_goals() && !self.is_mirrored(course) && !stays && is_cheap {
            End::Backward
        } else {
            End::Forward
        }
    }

    /// Whether only the forward end is grown, because the backward one is its complement.
    fn is_mirrored(&self, course: &Course<W>) -> bool {
        course.sweep.unit == Unit::Jump && course.beam.is_none() && self.space.problem.is_complement()
    }

    pub(super) fn is_mirror_next(&self, course: &Course<W>) -> bool {
        self.is_mirrored(course) && course.sweep.depth(End::Backward) < course.sweep.depth(End::Forward)
    }

    /// Where the last moves are few, they are listed before anything is learned or pruned against the goals.
    pub(super) fn is_last_move_next(&self, course: &Course<W>) -> bool {
        course.sweep.depth(End::Backward) == 0 && self.end_to_grow(course) == End::Backward
    }

    /// Several pegs anywhere make many goals, but listed they give a tighter bound and a backward end.
    pub(super) fn list_goals_if_few(&mut self, course: &mut Course<W>, run: &Run) -> Result<(), Stop> {
        let (problem, goals) = (&self.space.problem, self.space.problem.goal_count());
        let effort = goals as f32 * self.effort_per_successor();
        if course.sweep.has_listed_goals() || goals > MOST_GOALS || effort > self.backward_allowance(course) {
            return Ok(());
        }
        self.sweeping += effort;
        let goals: Vec<W> = problem.live_goals().map(W::from_holes).collect();
        // A certificate has no way to say that none is live, so such a sweep goes on without them.
        if goals.is_empty() { Ok(()) } else { course.sweep.list_goals(goals, run) }
    }

    pub(super) fn is_backward_worth_pruning(&self, course: &Course<W>) -> bool {
        let images = |end| (course.sweep.frontier(end).len() * self.space.symmetries()) as f32;
        // Each end's potentials must be aimed at the other's frontier again.
        let effort: Effort = End::BOTH
            .into_iter()
            .map(|end| images(end.opposite()) * self.bounds.effort_per_position(end))
            .sum();
        let is_cheap =
            effort < self.space.tuning.sweeping.backward_pruning * self.growth_effort(course, End::Forward);
        let has_potentials = self.bounds.potentials(End::Forward) > 0;
        has_potentials
            && !self.is_mirrored(course)
            && course.sweep.depth(End::Backward) > 0
            && (is_cheap || self.end_to_grow(course) == End::Backward)
    }
}
