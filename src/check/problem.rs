//! The problem that a log is about, and its symmetries.

use super::board::Board;
use super::log::{Log, WrittenGoal};
use super::rejection::{Rejection, ensure};
use super::set::{Map, Set, holes, only, set_of};
use super::statement::Goal;

#[derive(Clone)]
pub struct Problem {
    pub board: Board,
    pub start: Set,
    pub moving: Option<usize>,
    /// If the claim is about every single vacancy, those that the argument sweeps from.
    pub vacancies: Option<Set>,
    pub goal: Goal,
    /// The identity is first.
    pub symmetries: Vec<Map>,
}

impl Problem {
    pub fn read(log: &Log) -> Result<Problem, Rejection> {
        let (board, start) = Board::read(log.lattice()?, &log.start)?;
        let moving = log.moving.as_ref().map(|name| moving_hole(&board, start, name)).transpose()?;
        let vacancies = log.vacancies.as_ref().map(|names| board.hole_list(names).map(set_of)).transpose()?;
        let has_one_vacancy = (board.full() ^ start).count_ones() == 1 && moving.is_none();
        ensure(vacancies.is_none() || has_one_vacancy, || {
            Rejection::malformed("`vacancies` needs a start with one empty hole and no moving peg")
        })?;
        let goal = match *log.goal {
            WrittenGoal::Holes(ref names) => Goal::Holes(set_of(board.hole_list(names)?)),
            WrittenGoal::Pegs(pegs) if pegs >= 1 && pegs as usize <= board.cells.len() => Goal::Pegs(pegs),
            WrittenGoal::Pegs(_) => return Err(Rejection::malformed("the goal's pegs do not fit the board")),
        };
        let mut symmetries = goal_symmetries(&board, goal);
        for fixed in [vacancies.unwrap_or(start), set_of(moving)] {
            symmetries.retain(|symmetry| symmetry.of(fixed) == fixed);
        }
        Ok(Problem { board, start, moving, vacancies, goal, symmetries })
    }

    /// The positions that the argument sweeps from.
    pub fn starts(&self) -> Vec<Set> {
        let each = |vacancies| holes(vacancies).map(|hole| self.board.full() ^ only(hole)).collect();
        self.vacancies.map_or(vec![self.start], each)
    }

    /// The holes that the claim is about, but that are no image of a vacancy that is swept from.
    pub fn unswept_vacancies(&self) -> Set {
        let Some(vacancies) = self.vacancies else { return 0 };
        let symmetries = goal_symmetries(&self.board, self.goal);
        symmetries.iter().fold(self.board.full(), |unswept, symmetry| unswept & !symmetry.of(vacancies))
    }

    /// Any number of pegs anywhere has the same symmetries.
    pub fn with_one_peg_fewer(&self) -> Option<Problem> {
        let Goal::Pegs(pegs @ 2..) = self.goal else { return None };
        Some(Problem { goal: Goal::Pegs(pegs.strict_sub(1)), ..self.clone() })
    }

    /// Whether there is one start, and the goal is that with pegs and empty holes exchanged.
    pub fn is_complement(&self) -> bool {
        self.vacancies.is_none() && self.goal == Goal::Holes(self.board.full() ^ self.start)
    }

    pub fn goal_pegs(&self) -> u32 {
        match self.goal {
            Goal::Holes(set) => set.count_ones(),
            Goal::Pegs(pegs) => pegs,
        }
    }

    pub fn is_goal(&self, position: Set) -> bool {
        match self.goal {
            Goal::Holes(set) => position == set,
            Goal::Pegs(pegs) => position.count_ones() == pegs,
        }
    }

    /// The jumps in every solution; `None` if the goal has more pegs than the start.
    pub fn jumps_needed(&self) -> Option<u32> {
        self.start.count_ones().checked_sub(self.goal_pegs())
    }

    /// An image of `position` for each symmetry.
    pub fn images(&self, position: Set) -> impl Iterator<Item = Set> {
        let others = self.symmetries[1..].iter().map(move |symmetry| symmetry.of(position));
        std::iter::once(position).chain(others)
    }

    #[inline]
    pub fn representative(&self, position: Set) -> Set {
        self.images(position).fold(position, Set::min)
    }
}

/// The board's symmetries that map the set of goals to itself, the identity first.
fn goal_symmetries(board: &Board, goal: Goal) -> Vec<Map> {
    let fixed = if let Goal::Holes(set) = goal { set } else { 0 };
    let as_map = |images: Vec<usize>| Map::new(&images.into_iter().map(only).collect::<Vec<Set>>());
    board.symmetries().into_iter().map(as_map).filter(|symmetry| symmetry.of(fixed) == fixed).collect()
}

fn moving_hole(board: &Board, start: Set, name: &str) -> Result<usize, Rejection> {
    match board.hole(name) {
        Some(hole) if board.leaving[hole].iter().any(|jump| jump.is_legal(start)) => Ok(hole),
        _ => Err(Rejection::malformed("`moving` is not a hole from which a jump is legal")),
    }
}
