//! How well a position is set up for long moves. Potentials are sums over windows, and hardly see this.

use crate::board::{Board, Jump, Pattern, Patterns, Word};

/// A *link* is a peg between two empty holes in a line, which a peg that comes to either can jump.
pub(super) struct Readiness<W> {
    links: Patterns,
    /// The two ends of each line.
    ends: Vec<W>,
}

pub(super) struct Links {
    pub count: u32,
    /// The empty holes at which two or more meet, so that a move can go on.
    pub joints: u32,
}

impl<W: Word> Readiness<W> {
    pub fn new(board: &Board) -> Readiness<W> {
        let lines: Vec<Jump> = board.jumps().iter().copied().filter(|jump| jump.from < jump.to).collect();
        let pattern = |line: &Jump| Pattern { holes: line.holes(), pegs: line.over.into() };
        Readiness {
            links: Patterns::new(board, lines.iter().map(pattern)),
            ends: lines.iter().map(|line| W::from_holes(line.holes() - line.over)).collect(),
        }
    }

    pub fn of(&self, position: W) -> Links {
        let (mut count, mut once, mut twice) = (0, W::EMPTY, W::EMPTY);
        self.links.each_in(position, |line| {
            twice = twice | once & self.ends[line];
            once = once | self.ends[line];
            count += 1;
        });
        Links { count, joints: twice.pegs() }
    }
}
