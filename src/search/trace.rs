//! Recovers solutions from a sweep whose ends met, working outward from where they did.
//!
//! A sweep stores no parents. A position of the frontier before that is one move from a position on a
//! solution is on a solution itself.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::frontier::Frontier;
use super::space::{Scratch, Space};
use super::sweep::Meeting;
use crate::board::{Board, Edge, Holes, Jump, Levels, Move, Position, Solution, Word};
use crate::bound::End;
use crate::run::{Run, Stop};

/// A source with this many moves of one length is traced at once, where limits are looked at.
const MANY_MOVES: usize = 1 << 10;
/// Limits are looked at once in this many chains.
const CHAINS_PER_CHECK: u64 = 1 << 14;

impl<W: Word> Meeting<W> {
    pub fn one_solution(&self, space: &Space<W>, run: &Run) -> Result<Solution, Stop> {
        let mut halves = [Vec::new(), Vec::new()];
        for end in End::BOTH {
            let (moves, mut position) = (&mut halves[end as usize], self.shared[0]);
            for frontier in self.earlier[end as usize].iter().rev() {
                let link;
                (position, link) = neighbour(frontier, position, end, space, run)?;
                moves.push(link);
            }
            if end == End::Forward && !space.problem.starts().contains(&position.holes()) {
                let continuation = continuations(space, &|next| next == position.holes(), run)?.pop();
                moves.push(continuation.expect("the first frontier holds the start and its continuations").1);
            }
        }
        let [earlier, later] = halves;
        Ok(earlier.iter().rev().chain(&later).flat_map(Move::jumps).copied().collect())
    }

    /// The moves of every solution. The sweep must have been complete. Positions here are not reduced by symmetry.
    pub fn all_solutions(self, space: &Space<W>, run: &Run) -> Result<Levels, Stop> {
        let Meeting { earlier: [mut forward, mut backward], shared } = self;
        let (mut levels, mut targets) = (Vec::new(), Frontier::from(shared.clone()));
        while let Some(frontier) = forward.pop() {
            let sources = one_move_before(
                &frontier,
                &targets,
                space.tuning.sweeping.undoing * frontier.len(),
                space,
                run,
            )?;
            let level = edges(sources.as_ref().unwrap_or(&frontier), &targets, space, run)?;
            targets = representatives(level.iter().map(|&(before, ..)| before), space);
            levels.push(level);
        }
        levels.reverse();
        let mut sources = Frontier::from(shared);
        while let Some(frontier) = backward.pop() {
            let level = edges(&sources, &frontier, space, run)?;
            sources = representatives(level.iter().map(|&(.., after)| after), space);
            levels.push(level);
        }
        let firsts = targets.to_set(run)?;
        let continued =
            continuations(space, &|next| firsts.contains(space.representative(W::from_holes(next))), run)?;
        match levels.first_mut() {
            Some(first) => first.extend(continued),
            None => levels.push(continued),
        }
        Ok(levels)
    }
}

fn representatives<W: Word>(positions: impl Iterator<Item = Position>, space: &Space<W>) -> Frontier<W> {
    let mut all: Vec<W> = positions.map(|position| space.representative(W::from_holes(position))).collect();
    all.par_sort_unstable();
    all.dedup();
    all.into()
}

/// An image of a position of `frontier`, which is of `end` and one move short of `position`, and that move.
fn neighbour<W: Word>(
    frontier: &Frontier<W>,
    position: W,
    end: End,
    space: &Space<W>,
    run: &Run,
) -> Result<(W, Move), Stop> {
    let in_order = |ours: W, theirs: W| if end == End::Forward { (ours, theirs) } else { (theirs, ours) };
    // A move only adds a peg where it ends.
    let is_near =
        |(before, after): (W, W)| (after ^ (after & before)).pegs() <= 1 && before.pegs() > after.pegs();
    let images = space.all_images(&[position]);
    let search = |piece: &[W]| {
        let near = piece.iter().filter(|&&ours| images.iter().any(|&image| is_near(in_order(ours, image))));
        for ours in
            near.flat_map(|&ours| space.images(ours)).filter(|&ours| is_near(in_order(ours, position)))
        {
            let (before, after) = in_order(ours, position);
            let (before, after) = (before.holes(), after.holes());
            let chains = Chains {
                board: space.problem.board(),
                capturable: before - after,
                fewest_pegs: after.len(),
                run,
            };
            if let Some(link) = chains.first(before, after)? {
                return Ok(Some((ours, link)));
            }
        }
        run.check().map(|()| None)
    };
    let pieces = frontier.pieces(space.symmetries() as f32, &space.tuning.sweeping);
    pieces.find_map_first(|piece| search(piece).transpose()).expect("a stored position has a stored parent")
}

/// Every continuation of the problem's moving peg whose result is `wanted`.
fn continuations<W: Word>(
    space: &Space<W>,
    wanted: &impl Fn(Position) -> bool,
    run: &Run,
) -> Result<Vec<Edge>, Stop> {
    let (problem, mut found) = (&space.problem, Vec::new());
    let chains = Chains {
        board: problem.board(),
        capturable: problem.start(),
        fewest_pegs: problem.goal().pegs(),
        run,
    };
    chains.collect(problem.start(), problem.moving_peg().into_iter().collect(), wanted, &mut found)?;
    Ok(found)
}

/// The positions of `frontier` from which a move reaches one of `targets`, found by undoing moves. `None` if there
/// are more than `budget` of those, as there can be where few pegs are left on an open board.
pub(super) fn one_move_before<W: Word>(
    frontier: &Frontier<W>,
    targets: &Frontier<W>,
    budget: usize,
    space: &Space<W>,
    run: &Run,
) -> Result<Option<Frontier<W>>, Stop> {
    let most_pegs = frontier.iter().map(W::pegs).max().unwrap_or(0);
    let most_jumps = most_pegs.saturating_sub(targets.iter().map(W::pegs).min().unwrap_or(0));
    let (tuning, undone) = (&space.tuning, AtomicUsize::new(0));
    let undo = |scratch: &mut Scratch<W>, piece: &[W]| {
        let mut before = Vec::new();
        space.each_reduced_move((End::Backward, piece), most_jumps, scratch, &mut |_, positions| {
            before.extend_from_slice(positions);
            let is_affordable = undone.fetch_add(positions.len(), Relaxed) <= budget;
            run.check().map_err(Some).and(if is_affordable { Ok(()) } else { Err(None) })
        })?;
        Ok(before)
    };
    let effort = tuning.costs.successor * space.problem.board().holes().len() as f32;
    match targets
        .pieces(effort, &tuning.sweeping)
        .map_init(Scratch::default, undo)
        .collect::<Result<Vec<_>, Option<Stop>>>()
    {
        Ok(before) => Frontier::from_iter(before).common(frontier, &tuning.sweeping, run).map(Some),
        Err(stop) => stop.map_or(Ok(None), Err),
    }
}

/// Every move from an image of one of `sources` to an image of one of `targets`.
fn edges<W: Word>(
    sources: &Frontier<W>,
    targets: &Frontier<W>,
    space: &Space<W>,
    run: &Run,
) -> Result<Vec<Edge>, Stop> {
    let (board, fewest_pegs) = (space.problem.board(), targets.iter().map(W::pegs).min().unwrap_or(0));
    let (targets, symmetries) = (targets.to_set(run)?, space.problem.symmetries());
    let wanted = |next: Position| targets.contains(space.representative(W::from_holes(next)));
    // The generator keeps no routes, but is much the quicker way to see which pegs have such a move.
    let movers = |source: W, scratch: &mut Vec<_>| {
        let (most_jumps, mut movers) = (source.pegs().saturating_sub(fewest_pegs), W::EMPTY);
        let mut look = |_, positions: &[W]| {
            for &next in positions.iter().filter(|&&next| targets.contains(space.representative(next))) {
                // A peg that does not come back to its hole leaves it empty.
                let has_moved = source | next != source;
                movers = movers | if has_moved { source ^ (source & next) } else { source };
            }
            if positions.len() > MANY_MOVES { Err(()) } else { Ok(()) }
        };
        let has_many =
            space.generator(End::Forward).each_move(&[source], most_jumps, scratch, &mut look).is_err();
        if has_many { source } else { movers }
    };
    let trace = |piece: &[W]| {
        let (mut found, mut scratch) = (Vec::new(), Vec::new());
        for &source in piece {
            let (movers, source, first) = (movers(source, &mut scratch).holes(), source.holes(), found.len());
            // What is captured goes too, so it is among them.
            let chains = Chains { board, capturable: movers, fewest_pegs, run };
            chains.collect(source, movers, &wanted, &mut found)?;
            let (own, mut images) = (first..found.len(), Vec::new());
            for symmetry in symmetries[1..].iter().filter(|_| !own.is_empty()) {
                let image = symmetry.holes(source);
                if image != source && !images.contains(&image) {
                    images.push(image);
                    for edge in own.clone() {
                        let link = symmetry.step(&found[edge].1);
                        found.push((image, link.clone(), link.play(image)));
                    }
                }
            }
        }
        run.check().map(|()| found)
    };
    let effort = space.tuning.costs.successor * board.holes().len() as f32;
    let found: Vec<Vec<Edge>> =
        sources.pieces(effort, &space.tuning.sweeping).map(trace).collect::<Result<_, _>>()?;
    Ok(found.into_iter().flatten().collect())
}

/// Follows chains one at a time, with their routes, which the generator does not keep.
struct Chains<'a> {
    board: &'a Board,
    /// No other pegs are captured.
    capturable: Holes,
    /// No chain leaves fewer.
    fewest_pegs: u32,
    run: &'a Run,
}

impl Chains<'_> {
    /// Visits the result and the route of every move from `source` by a peg in `movers`, until `visit` is false.
    fn each(
        &self,
        source: Position,
        movers: Holes,
        mut visit: impl FnMut(Position, &[Jump]) -> bool,
    ) -> Result<(), Stop> {
        let most_jumps = source.len().saturating_sub(self.fewest_pegs) as usize;
        let (mut open, mut route, mut tried) = (Vec::new(), Vec::new(), 0u64);
        let go_on = |open: &mut Vec<_>, position: Position, hole, played: usize| {
            for &jump in self.board.jumps_from(hole) {
                let can_capture = (position & self.capturable).contains(jump.over);
                if can_capture && !position.contains(jump.to) && played < most_jumps {
                    open.push((position ^ jump.holes(), jump, played));
                }
            }
        };
        movers.iter().for_each(|hole| go_on(&mut open, source, hole, 0));
        while let Some((position, jump, played)) = open.pop() {
            route.truncate(played);
            route.push(jump);
            if !visit(position, &route) {
                break;
            }
            go_on(&mut open, position, jump.to, played + 1);
            tried += 1;
            if tried.is_multiple_of(CHAINS_PER_CHECK) {
                self.run.check()?;
            }
        }
        Ok(())
    }

    fn collect(
        &self,
        source: Position,
        movers: Holes,
        wanted: &impl Fn(Position) -> bool,
        found: &mut Vec<Edge>,
    ) -> Result<(), Stop> {
        self.each(source, movers, |position, route| {
            found.extend(wanted(position).then(|| (source, Move(route.to_vec()), position)));
            true
        })
    }

    fn first(&self, source: Position, target: Position) -> Result<Option<Move>, Stop> {
        let mut found = None;
        self.each(source, source, |position, route| {
            found = (position == target).then(|| Move(route.to_vec()));
            found.is_none()
        })?;
        Ok(found)
    }
}
