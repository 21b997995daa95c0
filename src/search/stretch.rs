//! Solves a stretch of a solution again. Between two of its positions a search has fewer moves to get right and
//! an exact goal, so a narrow beam does much. A stretch that is only as good is taken too, for the next to build on.

use std::sync::Arc;

use super::bounds::Bounds;
use super::course::Course;
use super::guide::Guide;
use super::space::Space;
use super::store::Library;
use super::sweep::{Sweep, Yield};
use crate::board::{Goal, Move, Position, Solution, Word};
use crate::bound::Unit;
use crate::run::{Run, Stop};
use crate::tuning::Effort;

pub(super) struct Stretcher {
    /// Potentials for goals in the middle of a game would only slow the main search, so they are kept apart.
    library: Library,
    random: fastrand::Rng,
    pub effort: Effort,
}

impl Stretcher {
    pub fn new(library: &Library) -> Stretcher {
        Stretcher { library: library.clone(), random: fastrand::Rng::with_seed(1), effort: 0.0 }
    }

    /// A solution with no more moves than `best`.
    pub fn rework<W: Word>(
        &mut self,
        best: &Solution,
        width: usize,
        space: &Space<W>,
        run: &Run,
    ) -> Result<Solution, Stop> {
        let ((problem, best), tuning) = (space.problem.with_own_start(best), &space.tuning);
        let moves = self.shuffled(&best, problem.start());
        let (shortest, longest) = (tuning.beaming.shortest_stretch, tuning.beaming.longest_stretch);
        let length =
            ((shortest + self.random.f32() * (longest - shortest)) * moves.len() as f32).ceil() as usize;
        let first = self.random.usize(..=moves.len() - length);
        let (before, stretch, after) = (&moves[..first], &moves[first..][..length], &moves[first + length..]);

        let rest = problem.after(&joined([before]));
        let goal = if after.is_empty() {
            problem.goal()
        } else {
            Goal::Exactly(joined([stretch]).play(rest.start()))
        };
        let part = Arc::new(Space::<W>::new(&rest.with_goal(goal), tuning));
        let stores = self.library.stores.each_ref().map(|store| store.best(tuning.schedule.kept_potentials));
        let mut guide = Guide::new(&part, Bounds::new(&part, Library { stores, ..self.library.clone() }));
        let threshold = rest.moves_in(&joined([stretch]));
        let mut beam =
            Course::new(Sweep::new(&part, Unit::Move, Yield::One, threshold, run)?).narrowed(width);
        guide.finish(&mut beam, run)?;
        (self.effort, self.library) =
            (self.effort + beam.effort + tuning.costs.setting_up, guide.bounds.library);

        let found = beam.sweep.into_meeting().map(|meeting| meeting.one_solution(&part, run)).transpose()?;
        tracing::debug!(
            first,
            length,
            found = found.as_ref().map(Solution::len),
            effort = beam.effort,
            "stretch"
        );
        let reworked = joined([before, found.as_ref().map_or(stretch, Solution::moves), after]);
        // The old stretch may have ended in a move that the next one carried on.
        Ok(if problem.moves_in(&reworked) <= problem.moves_in(&best) { reworked } else { best })
    }

    /// The moves in a random order that is still legal, so that a stretch holds others each time.
    fn shuffled(&mut self, solution: &Solution, start: Position) -> Vec<Move> {
        let (mut moves, mut positions) =
            (solution.moves().to_vec(), solution.positions(start).collect::<Vec<_>>());
        let play = |position: Position, one: &Move| {
            one.jumps().iter().try_fold(position, |position, jump| jump.try_play(position))
        };
        for _ in 0..moves.len().saturating_sub(1).pow(2) {
            let place = self.random.usize(1..moves.len());
            let between = play(positions[place - 1], &moves[place]);
            if let Some(between) = between.filter(|&between| play(between, &moves[place - 1]).is_some()) {
                moves.swap(place - 1, place);
                positions[place] = between;
            }
        }
        moves
    }
}

fn joined<const N: usize>(parts: [&[Move]; N]) -> Solution {
    parts.into_iter().flatten().flat_map(Move::jumps).copied().collect()
}
