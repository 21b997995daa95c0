//! What a checker needs to repeat a sweep. `docs/proof-format.md` gives each part its meaning.

use crate::board::Holes;
use crate::bound::{End, Potential, Unit};

/// What the potentials of a stage are measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Against {
    /// The opposite frontier.
    Frontier,
    /// The goals and the positions one move before them, which can be too many to list.
    LastMove,
    /// A bound on every position with the goal's number of pegs.
    Gains,
}

/// What a stage does to its frontier before it prunes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Nothing.
    Prune,
    Grow,
    /// Makes it the forward frontier's complement.
    Mirror,
}

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub action: Action,
    /// Whether the frontier changed at all.
    pub matters: bool,
    pub end: End,
    pub against: Against,
    /// The positions that remained.
    pub size: usize,
    /// By their places, the most useful first.
    pub potentials: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    pub unit: Unit,
    pub windows: Vec<Holes>,
    pub stages: Vec<Stage>,
    /// All as the forward end sees them.
    pub potentials: Vec<Potential>,
}

impl Certificate {
    /// The certificate of what needs no sweep.
    pub const BARE: Certificate =
        Certificate { unit: Unit::Move, windows: Vec::new(), stages: Vec::new(), potentials: Vec::new() };
}
