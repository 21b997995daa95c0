//! One iteration of IDA*, breadth first and from both ends: two frontiers that grow towards each other.
//!
//! Invariant: unless the sweep was narrowed, each frontier has every position that a minimal solution within
//! the threshold has at its depth, up to symmetry. `docs/proof-format.md` proves it.

mod growth;

use std::sync::Arc;

use rayon::prelude::*;

use super::certificate::{Action, Against, Stage};
use super::frontier::Frontier;
use super::set::PositionSet;
use super::space::Space;
use crate::board::Word;
use crate::bound::{End, Sieve, Unit};
use crate::run::{Run, Stop};

pub(super) use growth::{Growth, Round};

/// Potentials, ready to be applied to one frontier.
pub(super) struct Filter {
    pub sieve: Sieve,
    /// Their places in their store.
    pub potentials: Vec<usize>,
    pub against: Against,
}

/// One end of a sweep.
#[derive(Clone)]
struct Side<W> {
    frontier: Arc<Frontier<W>>,
    depth: u32,
    /// The frontiers that it grew from, if they are kept.
    earlier: Vec<Arc<Frontier<W>>>,
    /// The pegs of the frontier's position that is furthest from the other end, and of the nearest.
    furthest: u32,
    nearest: u32,
}

/// The frontiers of a sweep whose ends met.
pub(super) struct Meeting<W> {
    /// For each end, its frontiers before the last, from depth 0.
    pub earlier: [Vec<Arc<Frontier<W>>>; 2],
    pub shared: Vec<W>,
}

/// What a sweep must be able to give if its ends meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Yield {
    /// Only the fact. Frontiers are freed as they are left behind.
    Verdict,
    One,
    All,
}

#[derive(Clone)]
pub(super) struct Sweep<W> {
    space: Arc<Space<W>>,
    pub unit: Unit,
    pub yields: Yield,
    /// With more positions than this in its earlier frontiers, it frees them and yields only a verdict.
    pub longest_trail: usize,
    threshold: u32,
    /// The ends are known not to meet in fewer moves.
    lower_bound: u32,
    sides: [Side<W>; 2],
    /// Until the goals are listed, the backward frontier is empty and stands for every position with their pegs.
    has_listed_goals: bool,
    shared: Vec<W>,
    is_narrowed: bool,
    stages: Vec<Stage>,
    /// How many of them came before the threshold was set.
    inherited_stages: usize,
}

impl<W: Word> Sweep<W> {
    /// A sweep for solutions of at most `threshold` units. The start must have no fewer pegs than the goal.
    pub fn new(
        space: &Arc<Space<W>>,
        unit: Unit,
        yields: Yield,
        threshold: u32,
        run: &Run,
    ) -> Result<Sweep<W>, Stop> {
        let (problem, start) = (&space.problem, W::from_holes(space.problem.start()));
        let side = |pegs| Side {
            frontier: Arc::default(),
            depth: 0,
            earlier: Vec::new(),
            furthest: pegs,
            nearest: pegs,
        };
        let mut sweep = Sweep {
            space: Arc::clone(space),
            unit,
            yields,
            longest_trail: usize::MAX,
            threshold,
            lower_bound: 0,
            sides: [side(start.pegs()), side(problem.goal().pegs())],
            has_listed_goals: false,
            shared: Vec::new(),
            is_narrowed: false,
            stages: Vec::new(),
            inherited_stages: 0,
        };
        let representative = |start| space.representative(W::from_holes(start));
        let mut starts: Vec<Vec<W>> = vec![problem.starts().into_iter().map(representative).collect()];
        if let (Some(hole), Unit::Move) = (problem.moving_peg(), unit) {
            let forward = space.generator(End::Forward);
            forward.each_move_from(
                problem.board(),
                (start, hole),
                problem.jumps(),
                &mut |_, positions| {
                    starts.push(positions.iter().map(|&position| space.representative(position)).collect());
                    run.check()
                },
            )?;
        }
        let starts = sweep.distinct(starts.into_iter().collect(), run)?;
        sweep.set_frontier(End::Forward, starts, run)?;
        if let Some(goals) = problem.listed_goals() {
            sweep.list_goals(goals.into_iter().map(W::from_holes).collect(), run)?;
        }
        Ok(sweep)
    }

    fn distinct(&self, positions: Frontier<W>, run: &Run) -> Result<Frontier<W>, Stop> {
        let keep = |some: &[W], kept: &mut Vec<W>| kept.extend(some);
        positions.distinct(&[], &self.space.tuning.sweeping, run, keep)
    }

    /// Makes the backward frontier these, which must be the live goals.
    pub fn list_goals(&mut self, mut goals: Vec<W>, run: &Run) -> Result<(), Stop> {
        self.space.reduce(&mut goals);
        let goals = self.distinct(goals.into(), run)?;
        self.has_listed_goals = true;
        self.set_frontier(End::Backward, goals, run)
    }

    /// The same frontiers, which no potential has pruned, under a threshold above their depths.
    pub fn with_threshold(&self, threshold: u32, lower_bound: u32) -> Sweep<W> {
        Sweep { threshold, lower_bound, inherited_stages: self.stages.len(), ..self.clone() }
    }

    pub fn threshold(&self) -> u32 {
        self.threshold
    }

    pub fn has_listed_goals(&self) -> bool {
        self.has_listed_goals
    }

    /// Whether the invariant holds: nothing has been dropped but by a bound.
    pub fn is_complete(&self) -> bool {
        !self.is_narrowed
    }

    pub fn frontier(&self, end: End) -> &Arc<Frontier<W>> {
        &self.sides[end as usize].frontier
    }

    pub fn depth(&self, end: End) -> u32 {
        self.sides[end as usize].depth
    }

    pub fn total_depth(&self) -> u32 {
        self.depth(End::Forward) + self.depth(End::Backward)
    }

    /// The most units that may lie between the frontiers.
    pub fn left(&self) -> u32 {
        self.threshold - self.total_depth()
    }

    /// The fewest pegs on the forward frontier.
    pub fn pegs(&self) -> u32 {
        self.sides[End::Forward as usize].nearest
    }

    pub fn has_met(&self) -> bool {
        !self.shared.is_empty()
    }

    pub fn is_over(&self) -> bool {
        let is_empty = |end| self.frontier(end).len() == 0;
        self.has_met() || is_empty(End::Forward) || self.has_listed_goals && is_empty(End::Backward)
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Whether `end` has been pruned since the opposite frontier last changed.
    pub fn is_pruned(&self, end: End) -> bool {
        self.stages[self.inherited_stages..].last().is_some_and(|stage| stage.end == end)
    }

    /// Whether nothing has been done since the threshold was set.
    pub fn is_fresh(&self) -> bool {
        self.stages.len() == self.inherited_stages
    }

    pub fn into_meeting(self) -> Option<Meeting<W>> {
        let is_traceable = self.has_met() && self.yields != Yield::Verdict;
        is_traceable.then(|| Meeting { earlier: self.sides.map(|side| side.earlier), shared: self.shared })
    }

    /// The jumps that `pegs` pegs at `end` are short of passing the whole opposite frontier.
    fn room(&self, end: End, pegs: u32) -> Option<u32> {
        let limit = self.sides[end.opposite() as usize].furthest;
        if end == End::Forward { pegs.checked_sub(limit) } else { limit.checked_sub(pegs) }
    }

    /// A test of whether a position of `end` is on the opposite frontier.
    fn is_opposite(&self, end: End, run: &Run) -> Result<impl Fn(W) -> bool + Sync + use<W>, Stop> {
        let pegs = self.space.problem.goal().pegs();
        let set = self.has_listed_goals.then(|| self.frontier(end.opposite()).to_set(run)).transpose()?;
        Ok(move |position: W| {
            set.as_ref().map_or(position.pegs() == pegs, |set: &PositionSet<W>| set.contains(position))
        })
    }

    /// Drops the positions of a frontier that `filter` does, or that have passed the opposite one.
    pub fn prune(&mut self, end: End, filter: Filter, run: &Run) -> Result<(), Stop> {
        // The ends have not met, so with no moves left nothing remains.
        let all_have_room = self.room(end, self.sides[end as usize].nearest).is_some();
        let keep = |some: &[W], kept: &mut Vec<W>| {
            filter.sieve.sift(some, kept);
            kept.retain(|position| {
                self.left() > 0 && (all_have_room || self.room(end, position.pegs()).is_some())
            });
        };
        let tuning = &self.space.tuning;
        let effort = tuning.costs.row * filter.sieve.tables.rows_per_position() as f32;
        let rest = self.frontier(end).filtered(effort, &tuning.sweeping, run, keep)?;
        let Filter { potentials, against, .. } = filter;
        let matters = rest.len() < self.frontier(end).len();
        self.stages.push(Stage {
            action: Action::Prune,
            matters,
            end,
            against,
            size: rest.len(),
            potentials,
        });
        if matters { self.set_frontier(end, rest, run) } else { Ok(()) }
    }

    /// In a sweep by jumps of a complement problem, moves the backward end one jump on, to the depth of the forward
    /// end, whose complement it is.
    pub fn mirror(&mut self, run: &Run) -> Result<(), Stop> {
        let mut mirrored = self.space.complements(self.frontier(End::Forward), run)?;
        if self.left() == 1 {
            mirrored = mirrored.common(self.frontier(End::Forward), &self.space.tuning.sweeping, run)?;
        }
        self.move_on(End::Backward, mirrored, (Action::Mirror, Against::Frontier, Vec::new()), run)
    }

    /// Makes `frontier` that of the next depth, and records how it was made.
    fn move_on(
        &mut self,
        end: End,
        frontier: Frontier<W>,
        (action, against, potentials): (Action, Against, Vec<usize>),
        run: &Run,
    ) -> Result<(), Stop> {
        let side = &mut self.sides[end as usize];
        side.depth += 1;
        side.earlier.push(Arc::clone(&side.frontier));
        let trail: usize =
            self.sides.iter().flat_map(|side| &side.earlier).map(|earlier| earlier.len()).sum();
        if self.yields == Yield::Verdict || trail > self.longest_trail {
            self.yields = Yield::Verdict;
            self.sides.iter_mut().for_each(|side| side.earlier.clear());
        }
        self.stages.push(Stage { action, matters: true, end, against, size: frontier.len(), potentials });
        self.set_frontier(end, frontier, run)
    }

    /// Keeps only `positions` of the forward frontier, so that the sweep becomes a beam.
    pub fn narrow(&mut self, positions: Frontier<W>, run: &Run) -> Result<(), Stop> {
        self.give_up_completeness();
        self.set_frontier(End::Forward, positions, run)
    }

    /// To be called before a filter is used that is stricter than its potentials justify.
    pub fn give_up_completeness(&mut self) {
        self.is_narrowed = true;
    }

    /// Also looks whether the ends now meet.
    fn set_frontier(&mut self, end: End, frontier: Frontier<W>, run: &Run) -> Result<(), Stop> {
        let widest = |(fewest, most): (u32, u32), (low, high): (u32, u32)| (fewest.min(low), most.max(high));
        let range = |piece: &[W]| {
            piece.iter().map(|position| (position.pegs(), position.pegs())).fold((u32::MAX, 0), widest)
        };
        let pieces = frontier.pieces(1.0, &self.space.tuning.sweeping);
        let (fewest, most) = pieces.map(range).reduce(|| (u32::MAX, 0), widest);
        let side = &mut self.sides[end as usize];
        side.frontier = Arc::new(frontier);
        if side.frontier.len() == 0 {
            return Ok(());
        }
        (side.furthest, side.nearest) = if end == End::Forward { (most, fewest) } else { (fewest, most) };
        let [forward, backward] = &self.sides;
        if forward.nearest <= backward.nearest && self.total_depth() >= self.lower_bound {
            let is_forward_larger =
                !self.has_listed_goals || forward.frontier.len() > backward.frontier.len();
            let larger = if is_forward_larger { End::Forward } else { End::Backward };
            let (is_opposite, tuning) = (self.is_opposite(larger, run)?, &self.space.tuning);
            let keep = |some: &[W], kept: &mut Vec<W>| {
                kept.extend(some.iter().filter(|&&position| is_opposite(position)))
            };
            let shared =
                self.frontier(larger).filtered(tuning.costs.successor, &tuning.sweeping, run, keep)?;
            self.shared = shared.iter().collect();
        }
        Ok(())
    }
}
