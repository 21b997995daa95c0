//! What a verified log says.

/// A column and a row, from 0.
pub type Cell = (i32, i32);

/// The directions of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// Four directions.
    Square,
    /// Eight directions.
    Diagonal,
    /// Six directions.
    Triangular,
}

/// The positions that win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Exactly these pegs: hole `i` is bit `i`.
    Holes(u128),
    /// This many pegs, anywhere.
    Pegs(u32),
}

/// What a log claims about its problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// No solution has fewer moves than this.
    AtLeast(u32),
    /// The shortest solutions have this many moves.
    Minimum(u32),
    /// The shortest solutions have this many moves, and these are their numbers.
    Counts(u32, Counts),
    /// There is no solution.
    Impossible,
}

/// The four ways to count minimal solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// Sequences of jumps.
    pub all: u128,
    /// Rotations and reflections count once.
    pub up_to_symmetry: u128,
    /// The same moves in any order count once too.
    pub up_to_order: u128,
    /// A move counts only by its ends and its captures.
    pub up_to_route: u128,
}

/// The holes that a move visits.
pub type Route = Vec<usize>;

/// What a log proves. Only [`verify`](super::verify) can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The directions of jumps.
    pub lattice: Lattice,
    /// The holes in reading order.
    pub cells: Vec<Cell>,
    /// The start: hole `i` is bit `i`.
    pub start: u128,
    /// The hole of the peg that may go on jumping at no cost, if the start is in mid-move.
    pub moving: Option<usize>,
    /// The goal.
    pub goal: Goal,
    /// The claim.
    pub claim: Claim,
    /// Whether it is also proved that no game leaves fewer pegs than the goal has.
    pub fewest_pegs: bool,
    /// Whether the claim's lower bound, or impossibility, holds from every single vacancy, and not only the start's.
    pub every_vacancy: bool,
    /// Solutions, as the holes that each move visits; a continuation comes first. They are minimal, except
    /// that one beside [`Claim::AtLeast`] is only an upper bound. With counts, each is from another class up to
    /// route, and comes with the size of its class up to symmetry.
    pub solutions: Vec<(Vec<Route>, Option<u128>)>,
}
