//! What counts against a position in a beam, besides its potentials. A bound is hopeful about every peg that is
//! left, and most about those that have strayed.

use super::readiness::{Links, Readiness};
use crate::board::{Board, ByteMap, Cell, Goal, Hole, Holes, Lattice, Problem, Word};
use crate::bound::Unit;
use crate::tuning::Beaming;

pub(super) struct Handicap<W> {
    /// For a set of pegs: the sum of their own weights, and the holes beside them.
    pegs: ByteMap<(f32, W)>,
    /// By moves only: jumps gain nothing from being chained.
    readiness: Option<Readiness<W>>,
    tuning: Beaming,
}

impl<W: Word> Handicap<W> {
    pub fn new(problem: &Problem, unit: Unit, tuning: &Beaming) -> Handicap<W> {
        let (board, start) = (problem.board(), problem.start());
        let mean =
            |axis: usize| start.iter().map(|hole| place(board, hole)[axis]).sum::<f32>() / start.len() as f32;
        let goal = if let Goal::Exactly(pegs) = problem.goal() { pegs } else { Holes::EMPTY };
        // Pegs should gather in the middle, or where the goal has one.
        let homes: Vec<[f32; 2]> =
            goal.iter().map(|hole| place(board, hole)).chain([[mean(0), mean(1)]]).collect();
        // Where the goal has few of the start's pegs, they arrive last, and one that is there early means little.
        let share_left = goal.len() as f32 / start.len() as f32;
        let of_peg = |hole: Hole| {
            let [x, y] = place(board, hole);
            let squared_distance =
                homes.iter().map(|[u, v]| (x - u).powi(2) + (y - v).powi(2)).fold(f32::MAX, f32::min);
            let beside = board
                .lattice()
                .directions()
                .iter()
                .filter_map(|&way| board.hole_at(board.cell(hole).offset(way)));
            let placed = if goal.contains(hole) { tuning.placed * share_left } else { 0.0 };
            (
                tuning.peg + tuning.spreads[unit as usize] * squared_distance - placed,
                W::from_holes(beside.collect()),
            )
        };
        let each: Vec<(f32, W)> = board.holes().iter().map(of_peg).collect();
        let pegs =
            ByteMap::new(
                board,
                (0.0, W::EMPTY),
                |all, hole, peg| if peg { add(all, &each[hole.index()]) } else { all },
            );
        Handicap { pegs, readiness: (unit == Unit::Move).then(|| Readiness::new(board)), tuning: *tuning }
    }

    /// In moves. `scratch` is room to work in.
    pub fn of(&self, position: W, scratch: &mut Vec<W>) -> f32 {
        let (weight, beside) = self.pegs.fold(position, (0.0, W::EMPTY), add);
        let accompanied = position & beside;
        let (halo, isolated) = ((beside ^ accompanied).pegs(), (position ^ accompanied).pegs());
        let tuning = &self.tuning;
        let credit = self.readiness.as_ref().map_or(0.0, |readiness| {
            let Links { joints, largest_web, openings } = readiness.of(position, scratch);
            tuning.joint * joints as f32 + tuning.web * largest_web as f32 + tuning.opening * openings as f32
        });
        weight + tuning.halo * halo as f32 + tuning.isolation * isolated as f32 - credit
    }
}

fn add<W: Word>((weight, beside): (f32, W), other: &(f32, W)) -> (f32, W) {
    (weight + other.0, beside | other.1)
}

/// Where a hole is drawn.
fn place(board: &Board, hole: Hole) -> [f32; 2] {
    let Cell { row, column } = board.cell(hole);
    let (row, column) = (row as f32, column as f32);
    if board.lattice() == Lattice::Triangular {
        [column - row / 2.0, row * 0.75f32.sqrt()]
    } else {
        [column, row]
    }
}
