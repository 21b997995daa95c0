//! The minimal solutions of a problem, held as the graph of the positions on them.
//!
//! Solutions can be far too many to list, but this graph is small, so counts and classes are worked out on it.

mod classes;
mod history;
mod listing;

use std::sync::OnceLock;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rayon::prelude::*;

pub use classes::Class;
pub use history::{Finder, History};
pub use listing::Listing;

use crate::board::{Levels, Move, Position, Problem, Solution};
use crate::check::Counts;
use crate::hash::Map;
use crate::run::{Phase, Run, Stop};
use classes::Classes;

/// When two solutions count as the same. Each is coarser than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpTo {
    /// They are the same sequence of jumps: every solution counts.
    Identity,
    /// A symmetry of the problem maps one to the other.
    Symmetry,
    /// After some symmetry, they have the same moves in some order.
    Order,
    /// The same, but a move counts only by where it starts, where it ends and what it captures.
    Route,
}

impl UpTo {
    /// From finest to coarsest.
    pub const ALL: [UpTo; 4] = [UpTo::Identity, UpTo::Symmetry, UpTo::Order, UpTo::Route];
}

/// A move's place in [`Solutions::distinct_moves`].
pub type MoveId = u32;

/// A set of the problem's symmetries, one bit each.
type Group = u16;

/// How the symmetries act on one move.
struct Action {
    images: Vec<MoveId>,
    fixed_by: Group,
    lowered_by: Group,
}

impl Action {
    /// Of the solutions that symmetries map to each other we follow the least. If `group` fixes the moves so
    /// far, this move keeps to it unless one of them lowers it. Returns the group that fixes this move too.
    fn narrow(&self, group: Group) -> Option<Group> {
        (group & self.lowered_by == 0).then_some(group & self.fixed_by)
    }
}

/// Every minimal solution of a problem.
pub struct Solutions {
    problem: Problem,
    minimum: u32,
    /// Node 0 is the start, and the goals are those with no edges out. A node's edges come in increasing order.
    graph: DiGraph<Position, MoveId>,
    /// In increasing order, so that nothing depends on how the search met them.
    moves: Vec<Move>,
    actions: Vec<Action>,
    symmetries: u32,
    by_order: OnceLock<Classes>,
    by_route: OnceLock<Classes>,
}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions")
            .field("problem", &self.problem)
            .field("minimum", &self.minimum)
            .finish_non_exhaustive()
    }
}

impl Solutions {
    pub(crate) fn new(problem: &Problem, minimum: u32, levels: Levels, run: &Run) -> Result<Solutions, Stop> {
        run.report().phase = Phase::Classifying;
        let mut ids: Map<&Move, MoveId> = Map::default();
        for edges in levels.iter().flat_map(|level| level.chunks(1 << 14)) {
            run.check()?;
            ids.extend(edges.iter().map(|(_, one, _)| (one, 0)));
        }
        let mut moves: Vec<Move> = ids.keys().map(|&one| one.clone()).collect();
        moves.par_sort_unstable();
        (0..).zip(&moves).for_each(|(id, one)| *ids.get_mut(one).expect("it came from there") = id);

        let mut graph = DiGraph::new();
        let mut nodes = Map::from_iter([(problem.start(), graph.add_node(problem.start()))]);
        for level in &levels {
            run.reserve(96 * level.len())?;
            let mut edges: Vec<_> =
                level.par_iter().map(|(before, one, after)| (*before, ids[one], *after)).collect();
            edges.par_sort_unstable();
            // petgraph yields a node's edges last first.
            for &(before, id, after) in edges.iter().rev() {
                let [before, after] =
                    [before, after].map(|end| *nodes.entry(end).or_insert_with(|| graph.add_node(end)));
                graph.add_edge(before, after, id);
            }
        }

        let symmetries = problem.symmetries();
        let action = |(id, one): (MoveId, &Move)| {
            let images: Vec<MoveId> = symmetries.iter().map(|symmetry| ids[&symmetry.step(one)]).collect();
            let those = |test: fn(&MoveId, &MoveId) -> bool| {
                images.iter().enumerate().map(|(bit, image)| Group::from(test(image, &id)) << bit).sum()
            };
            Action { fixed_by: those(MoveId::eq), lowered_by: those(MoveId::lt), images }
        };
        tracing::info!(
            positions = graph.node_count(),
            moves = graph.edge_count(),
            "graph of minimal solutions"
        );
        Ok(Solutions {
            problem: problem.clone(),
            minimum,
            graph,
            actions: (0..).zip(&moves).map(action).collect(),
            moves,
            symmetries: symmetries.len() as u32,
            by_order: OnceLock::new(),
            by_route: OnceLock::new(),
        })
    }

    /// The number of moves in each solution, not counting a continuation.
    pub fn minimum(&self) -> u32 {
        self.minimum
    }

    /// Every move that some minimal solution has.
    pub fn distinct_moves(&self) -> &[Move] {
        &self.moves
    }

    /// The most jumps in any move of a minimal solution: Bell's longest sweep.
    pub fn longest_sweep(&self) -> u32 {
        self.moves.iter().map(|one| one.jumps().len() as u32).max().unwrap_or(0)
    }

    /// The most jumps in the last move of a minimal solution.
    pub fn longest_finishing_sweep(&self) -> u32 {
        let last = self.graph.edge_references().filter(|edge| self.is_goal(edge.target()));
        last.map(|edge| self.moves[*edge.weight() as usize].jumps().len() as u32).max().unwrap_or(0)
    }

    /// The positions on minimal solutions and the moves between them. Node 0 is the start.
    pub fn graph(&self) -> DiGraph<Position, Move> {
        self.graph.map(|_, &position| position, |_, &id| self.moves[id as usize].clone())
    }

    /// The first solution in the order of [`Solutions::list`].
    pub fn first(&self) -> Solution {
        Listing::paths(self, 0).next().expect("there is a solution")
    }

    /// One solution of each class, in an order that depends only on the problem.
    ///
    /// # Errors
    ///
    /// If the run meets a limit or is cancelled, or a count does not fit in 128 bits.
    pub fn list(&self, up_to: UpTo, run: &Run) -> Result<Listing<'_>, Stop> {
        Ok(match up_to {
            UpTo::Identity => Listing::paths(self, 0),
            UpTo::Symmetry => Listing::paths(self, self.whole_group()),
            UpTo::Order | UpTo::Route => Listing::classes(self, self.classified(up_to, run)?),
        })
    }

    /// The number of classes.
    ///
    /// # Errors
    ///
    /// If the run meets a limit or is cancelled, or a count does not fit in 128 bits.
    pub fn count(&self, up_to: UpTo, run: &Run) -> Result<u128, Stop> {
        match up_to {
            UpTo::Identity => self.count_paths(0),
            UpTo::Symmetry => self.count_paths(self.whole_group()),
            UpTo::Order | UpTo::Route => Ok(self.classified(up_to, run)?.len() as u128),
        }
    }

    /// The counts in the order of [`UpTo::ALL`]. A limit may leave some known and others not.
    pub fn each_count(&self, run: &Run) -> [Result<u128, Stop>; 4] {
        let count = |up_to| self.count(up_to, run);
        let (order, (all, symmetry, route)) = rayon::join(
            || count(UpTo::Order),
            || (count(UpTo::Identity), count(UpTo::Symmetry), count(UpTo::Route)),
        );
        [all, symmetry, order, route]
    }

    /// The four counts.
    ///
    /// # Errors
    ///
    /// If the run meets a limit or is cancelled, or a count does not fit in 128 bits.
    pub fn counts(&self, run: &Run) -> Result<Counts, Stop> {
        all_four(self.each_count(run))
    }

    fn whole_group(&self) -> Group {
        (1 << self.symmetries) - 1
    }

    /// The solution with these moves, from [`Listing::next_moves`].
    pub fn solution(&self, moves: &[MoveId]) -> Solution {
        Solution(moves.iter().map(|&id| self.moves[id as usize].clone()).collect())
    }

    /// The moves from `node` that keep a solution the least of its images under `group`, with where they lead.
    fn onward(&self, node: NodeIndex, group: Group) -> impl Iterator<Item = (MoveId, NodeIndex, Group)> + '_ {
        self.graph.edges(node).filter_map(move |edge| {
            Some((*edge.weight(), edge.target(), self.actions[*edge.weight() as usize].narrow(group)?))
        })
    }

    fn count_paths(&self, group: Group) -> Result<u128, Stop> {
        let mut ways = Map::from_iter([((NodeIndex::new(0), group), 1u128)]);
        let mut total = 0;
        while !ways.is_empty() {
            for ((node, group), count) in std::mem::take(&mut ways) {
                add(&mut total, if self.is_goal(node) { count } else { 0 })?;
                for (_, next, group) in self.onward(node, group) {
                    add(ways.entry((next, group)).or_default(), count)?;
                }
            }
        }
        Ok(total)
    }

    /// Solutions that begin with a continuation get there one edge later than the others.
    fn is_goal(&self, node: NodeIndex) -> bool {
        self.graph.edges(node).next().is_none()
    }
}

/// The results of [`Solutions::each_count`], if none is missing.
pub(crate) fn all_four([all, symmetry, order, route]: [Result<u128, Stop>; 4]) -> Result<Counts, Stop> {
    Ok(Counts { all: all?, up_to_symmetry: symmetry?, up_to_order: order?, up_to_route: route? })
}

fn add(total: &mut u128, count: u128) -> Result<(), Stop> {
    *total = total.checked_add(count).ok_or(Stop::Overflow)?;
    Ok(())
}
