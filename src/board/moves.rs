//! Jumps, moves and solutions.

use super::{Hole, Holes, Position};

/// A peg hops from `from` over `over` into `to`, and the peg in `over` is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump {
    /// Where the peg starts.
    pub from: Hole,
    /// The peg that it captures.
    pub over: Hole,
    /// Where it lands.
    pub to: Hole,
}

impl Jump {
    /// The three holes, which are exactly those that the jump changes.
    pub fn holes(self) -> Holes {
        self.pegs() | self.to
    }

    /// The two holes that must hold a peg.
    pub fn pegs(self) -> Holes {
        Holes::from(self.from) | self.over
    }

    /// Whether the jump can be played in `position`.
    pub fn is_legal(self, position: Position) -> bool {
        position & self.holes() == self.pegs()
    }

    /// The position after the jump, if it is legal in `position`.
    pub fn try_play(self, position: Position) -> Option<Position> {
        self.is_legal(position).then(|| position ^ self.holes())
    }
}

/// One or more consecutive jumps by the same peg.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub(crate) Vec<Jump>);

impl Move {
    /// The jumps, of which there is at least one.
    pub fn jumps(&self) -> &[Jump] {
        &self.0
    }

    /// Where the peg starts.
    pub fn from(&self) -> Hole {
        self.0[0].from
    }

    /// Where the peg ends.
    pub fn to(&self) -> Hole {
        self.0[self.0.len() - 1].to
    }

    /// The starting hole, then each landing.
    pub fn route(&self) -> impl Iterator<Item = Hole> + '_ {
        std::iter::once(self.from()).chain(self.0.iter().map(|jump| jump.to))
    }

    /// The pegs that the move removes.
    pub fn captures(&self) -> Holes {
        self.0.iter().map(|jump| jump.over).collect()
    }

    /// The position after the move, which must be legal in `position`.
    pub fn play(&self, position: Position) -> Position {
        (position - self.from() - self.captures()) | self.to()
    }
}

/// A move, between the positions before and after it.
pub(crate) type Edge = (Position, Move, Position);

/// The moves of some solutions: the first ones, then the second, and so on. Any continuations are among the first.
pub(crate) type Levels = Vec<Vec<Edge>>;

/// A line of play. Consecutive jumps by one peg always form one move.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(crate) Vec<Move>);

impl Solution {
    /// The moves in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The number of moves.
    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// Whether there are no moves, as when the start is already a goal.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The jumps in order.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> + '_ {
        self.0.iter().flat_map(|one| one.0.iter().copied())
    }

    /// Adds a jump, to the last move if the same peg makes it.
    pub fn push(&mut self, jump: Jump) {
        match self.0.last_mut() {
            Some(last) if last.to() == jump.from => last.0.push(jump),
            _ => self.0.push(Move(vec![jump])),
        }
    }

    /// `start`, then the position after each move.
    pub fn positions(&self, start: Position) -> impl Iterator<Item = Position> + '_ {
        std::iter::once(start).chain(self.0.iter().scan(start, |position, one| {
            *position = one.play(*position);
            Some(*position)
        }))
    }

    /// The position after the last move.
    pub fn play(&self, start: Position) -> Position {
        self.0.iter().fold(start, |position, one| one.play(position))
    }
}

impl FromIterator<Jump> for Solution {
    fn from_iter<I: IntoIterator<Item = Jump>>(jumps: I) -> Solution {
        let mut solution = Solution::default();
        jumps.into_iter().for_each(|jump| solution.push(jump));
        solution
    }
}
