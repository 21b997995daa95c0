//! Steers a sweep: which end to grow, when to prune and learn, and what a beam keeps.

use std::sync::Arc;

use super::bounds::Bounds;
use super::course::{Beam, Course};
use super::frontier::Frontier;
use super::handicap::Handicap;
use super::ranking::Ranking;
use super::space::Space;
use super::sweep::{Filter, Growth, Round, Sweep};
use crate::board::Word;
use crate::bound::{End, SIEVE_WIDTH, Unit};
use crate::run::{Run, Stop};
use crate::tuning::{Costs, Effort, Sweeping};

/// A checker lists no more goals than this.
const MOST_GOALS: f64 = (1 << 24) as f64;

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

    fn effort_per_successor(&self) -> Effort {
        let costs = &self.space.tuning.costs;
        let images = costs.image * (self.space.symmetries() - 1) as f32;
        costs.successor + images + costs.row * self.bounds.library.groups.len() as f32
    }

    fn successors(&self, course: &Course<W>, end: End) -> f32 {
        let is_last_move = end == End::Backward && course.sweep.depth(end) == 0;
        let last_moves = self.bounds.last_moves().filter(|_| is_last_move).unwrap_or(0.0);
        course.successors(end).max(last_moves * self.space.tuning.costs.routes)
    }

    fn growth_effort(&self, course: &Course<W>, end: End) -> Effort {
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
    fn backward_allowance(&self, course: &Course<W>) -> Effort {
        let (forward, tuning) = (self.growth_effort(course, End::Forward), &self.space.tuning.sweeping);
        match course.sweep.unit {
            Unit::Jump => forward,
            Unit::Move => forward.max(tuning.outlook * course.precedent) / tuning.backward_bias,
        }
    }

    fn end_to_grow(&self, course: &Course<W>) -> End {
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

    fn is_mirror_next(&self, course: &Course<W>) -> bool {
        self.is_mirrored(course) && course.sweep.depth(End::Backward) < course.sweep.depth(End::Forward)
    }

    /// Where the last moves are few, they are listed before anything is learned or pruned against the goals.
    fn is_last_move_next(&self, course: &Course<W>) -> bool {
        course.sweep.depth(End::Backward) == 0 && self.end_to_grow(course) == End::Backward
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

    /// Several pegs anywhere make many goals, but listed they give a tighter bound and a backward end.
    fn list_goals_if_few(&mut self, course: &mut Course<W>, run: &Run) -> Result<(), Stop> {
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

    fn is_backward_worth_pruning(&self, course: &Course<W>) -> bool {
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

    /// Keeps the forward frontier's most promising positions. Learning from those shows up the ones that only
    /// look promising.
    fn narrow(&mut self, course: &mut Course<W>, beam: Beam, run: &Run) -> Result<(), Stop> {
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

    /// The moves left to allow the successors of a beam, so that a few times its width pass. `samples` are
    /// some of the `expected` successors.
    fn tighter_left(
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
    fn grow(&mut self, course: &mut Course<W>, end: End, run: &Run) -> Result<(), Stop> {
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
