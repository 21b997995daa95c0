//! Grows a frontier by one move.

use rayon::prelude::*;

use super::frontier::{Frontier, Gatherer, Hand, Word};
use super::log::{End, Unit};
use super::moves::Moves;
use super::problem::Problem;
use super::set::Set;
use super::watch::{Halted, Watch};

/// Results are tested this many at a time, so that the processor can overlap the tests.
const TESTED_TOGETHER: usize = 256;

/// The representatives of the starts and, by moves, of the result of every continuation.
pub fn starts<W: Word>(problem: &Problem, unit: Unit, watch: Watch) -> Result<Frontier<W>, Halted> {
    let gatherer = Gatherer::new(watch);
    let mut results = Results { problem, keep: |_| true, waiting: Vec::new(), hand: gatherer.hand(), watch };
    problem.starts().into_iter().try_for_each(|start| results.add(start))?;
    if let (Some(hole), Unit::Move) = (problem.moving, unit) {
        let moves = Moves::new(&problem.board, End::Forward, unit, problem.goal_pegs());
        moves.each_result_from(problem.start, hole, |result| results.add(result))?;
    }
    results.finish()?;
    gatherer.finish()
}

/// The representatives of the positions one move from `frontier`, if they pass `keep`.
pub fn grow<W: Word>(
    problem: &Problem,
    frontier: &Frontier<W>,
    moves: &Moves,
    keep: impl Fn(Set) -> bool + Sync + Copy,
    watch: Watch,
) -> Result<Frontier<W>, Halted> {
    gather(problem, frontier, keep, watch, |position, results| {
        moves.each_result(position, |result| results.add(result))
    })
}

/// The representatives of the positions of `frontier` with pegs and empty holes exchanged, if they pass `keep`.
pub fn mirror<W: Word>(
    problem: &Problem,
    frontier: &Frontier<W>,
    keep: impl Fn(Set) -> bool + Sync + Copy,
    watch: Watch,
) -> Result<Frontier<W>, Halted> {
    let full = problem.board.full();
    gather(problem, frontier, keep, watch, |position, results| results.add(position ^ full))
}

/// What `add_results` makes of each position of `frontier`.
fn gather<W: Word, K: Fn(Set) -> bool + Sync + Copy>(
    problem: &Problem,
    frontier: &Frontier<W>,
    keep: K,
    watch: Watch,
    add_results: impl Fn(Set, &mut Results<W, K>) -> Result<(), Halted> + Sync,
) -> Result<Frontier<W>, Halted> {
    let gatherer = Gatherer::new(watch);
    frontier.tasks().try_for_each(|task| {
        let mut results = Results { problem, keep, waiting: Vec::new(), hand: gatherer.hand(), watch };
        let mut pulse = watch.pulse();
        for position in task.positions() {
            pulse.beat()?;
            add_results(position, &mut results)?;
        }
        results.finish()
    })?;
    gatherer.finish()
}

/// One thread's results, on their way to a frontier.
struct Results<'a, W, K> {
    problem: &'a Problem,
    keep: K,
    waiting: Vec<Set>,
    hand: Hand<'a, W>,
    watch: Watch<'a>,
}

impl<W: Word, K: Fn(Set) -> bool> Results<'_, W, K> {
    #[inline]
    fn add(&mut self, result: Set) -> Result<(), Halted> {
        self.waiting.push(result);
        if self.waiting.len() < TESTED_TOGETHER { Ok(()) } else { self.test() }
    }

    fn test(&mut self) -> Result<(), Halted> {
        for position in &mut self.waiting {
            *position = self.problem.representative(*position);
        }
        let mut kept = [false; TESTED_TOGETHER];
        for (kept, &position) in kept.iter_mut().zip(&self.waiting) {
            *kept = (self.keep)(position);
        }
        for (position, kept) in self.waiting.drain(..).zip(kept) {
            if kept {
                self.hand.add(position)?;
            }
        }
        self.watch.go_on()
    }

    fn finish(mut self) -> Result<(), Halted> {
        self.test()?;
        self.hand.finish()
    }
}
